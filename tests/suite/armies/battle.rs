//! A3.

use hexmarch::{
    game::{
        Audience, Awaiting, Order,
        armies::{Plan, Pursuit},
    },
    level::{QuickBattle, SideId},
    rules::{Fate, Phase, Strategy, Weather},
};

use crate::support::{Table, army};

#[test]
fn an_attack_deals_its_excess_over_the_dv() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    table.fight(&[14, 10]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [27, 23]);
}

#[test]
fn damage_lands_together_so_two_armies_can_destroy_each_other() {
    let mut table = Table::battle([army("Orcs").hp(4)], [army("Elves").hp(4)]);
    table.fight(&[14, 14]);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Defeated); 2]);
    assert_eq!(table.winner(), None);
}

#[test]
fn a_natural_20_always_wounds_and_the_screen_can_warn_that_nothing_else_does() {
    let walled = |name| army(name).with(|army| army.dv = Some(24));
    let mut table = Table::battle([walled("Orcs").with(|army| army.dv = Some(40))], [walled("Elves")]);
    assert!(table.view().is_deadlocked());
    table.fight(&[19, 20]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [26, 27]);
    table.plan("Orcs", Plan { strategy: Strategy::Aggressive, ..Plan::default() });
    assert!(!table.view().is_deadlocked());
}

#[test]
fn a_natural_1_is_resolved_and_then_costs_the_next_phase() {
    let mut table = Table::battle([army("Orcs").with(|army| army.om = Some(16))], [army("Elves")]);
    table.fight(&[1, 2]);
    assert_eq!(table.hp("Elves"), 25);
    table.fight(&[12]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [25, 25]);
    table.fight(&[2, 2]);
    assert_eq!(table.hp("Elves"), 22);
}

#[test]
fn an_army_that_is_set_back_takes_no_parting_shot() {
    let mut table = Table::battle([army("Orcs"), army("Trolls")], [army("Elves").hp(6)]);
    table.fight(&[1, 11, 2, 3, 12]);
    assert_eq!(table.fate("Elves"), Some(Fate::Routed));
}

#[test]
fn only_ranged_armies_attack_in_the_ranged_phase_and_at_standard() {
    let mut table = Table::battle([army("Orcs")], [army("Elves").with(|army| army.ranged_om = Some(8))]);
    table.plan("Orcs", Plan { strategy: Strategy::Reckless, ..Plan::default() });
    table.fight(&[10]);
    assert_eq!(table.hp("Orcs"), 24, "10 + 8 against DV 15");
    assert_eq!(table.view().field().unwrap().1.phase, Phase::Melee(1));
    table.fight(&[10, 10]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [20, 23], "any strategy is free in the first Melee phase");
}

#[test]
fn only_ranged_armies_take_parting_shots_in_the_ranged_phase() {
    let mut table = Table::battle([army("Bows").ranged(), army("Pikes")], [army("Orcs").hp(6)]);
    table.fight(&[11, 2, 15]);
    assert_eq!(table.fate("Orcs"), Some(Fate::Defeated));
}

#[test]
fn the_default_target_has_the_fewest_hp_and_is_the_first_listed_on_a_tie() {
    let mut table = Table::battle([army("Orcs")], [army("Elves"), army("Men").hp(20), army("Dwarves").hp(20)]);
    table.fight(&[12, 2, 2, 2]);
    assert_eq!([table.hp("Elves"), table.hp("Men"), table.hp("Dwarves")], [27, 18, 20]);
    table.plan("Orcs", Plan { target: Some(table.id("Elves")), ..Plan::default() });
    table.fight(&[12, 2, 2, 2]);
    table.fight(&[12, 2, 2, 2]);
    assert_eq!(table.hp("Elves"), 23, "orders stand until changed");
}

#[test]
fn a_rout_check_needs_damage_in_this_phase_and_hp_at_the_acr() {
    let mut table = Table::battle([army("Orcs").hp(3)], [army("Elves").hp(7)]);
    table.fight(&[11, 2]);
    table.fight(&[11, 2, 15]);
    assert_eq!((table.hp("Elves"), table.fate("Elves")), (5, None));
    table.fight(&[11, 2, 14, 2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Routed));
}

#[test]
fn an_army_with_no_enemy_left_makes_no_rout_check() {
    let mut table = Table::battle([army("Orcs").hp(6)], [army("Elves").hp(1)]);
    table.fight(&[11, 14]);
    assert_eq!(table.fate("Orcs"), Some(Fate::Victorious));
}

#[test]
fn when_the_last_armies_rout_together_nobody_shoots_or_wins() {
    let mut table = Table::battle([army("Orcs").hp(6)], [army("Elves").hp(6)]);
    table.fight(&[11, 11, 2, 2]);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Routed); 2]);
    assert_eq!(table.winner(), None);
}

#[test]
fn parting_shots_land_together_with_the_phases_modifiers() {
    let mut table = Table::battle([army("Orcs"), army("Trolls")], [army("Elves").hp(6)]);
    table.plan("Elves", Plan { strategy: Strategy::Reckless, ..Plan::default() });
    table.fight(&[7, 2, 2, 2, 11, 2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Defeated), "11 + 5 against DV 11 takes its last 5 hp");
}

#[test]
fn a_parting_shot_goes_at_the_weakest_unless_ordered_otherwise() {
    for (pursuit, shot, fates) in [
        (Pursuit::Weakest, &[20][..], [Fate::Routed, Fate::Defeated]),
        (Pursuit::Target, &[20], [Fate::Defeated, Fate::Routed]),
        (Pursuit::Nobody, &[], [Fate::Routed, Fate::Routed]),
    ] {
        let mut table = Table::battle([army("Orcs"), army("Trolls")], [army("Elves").hp(6), army("Men").hp(4)]);
        table.plan("Orcs", Plan { target: Some(table.id("Elves")), pursuit, ..Plan::default() });
        table.plan("Trolls", Plan { pursuit: Pursuit::Nobody, ..Plan::default() });
        table.fight(&[&[11, 11, 2, 2, 2, 2], shot].concat());
        assert_eq!([table.fate("Elves"), table.fate("Men")], fates.map(Some));
    }
}

#[test]
fn three_teams_fight_until_one_is_left() {
    let armies = ["Blue Orcs 2.2", "Red Elves 2.2 current_hp: 1", "Gold Men 2.2 current_hp: 8"];
    let mut table = Table::on_map(".../.../...", &armies, r#"sides: [(name: "Blue"), (name: "Red"), (name: "Gold")]"#);
    table.end_turns(1);
    table.fight(&[2, 12, 11]);
    assert_eq!((table.fate("Elves"), table.hp("Men")), (Some(Fate::Defeated), 6));
    table.fight(&[16, 2]);
    assert_eq!(table.winner().unwrap(), "Blue");
}

#[test]
fn at_nightfall_attackers_withdraw_and_defenders_hold() {
    let dusk = QuickBattle {
        options: hexmarch::level::Options { nightfall: Some(2), ..Default::default() },
        ..QuickBattle::default()
    };
    let mut table = Table::battle_on(dusk, [army("Orcs").ranged()], [army("Elves").hp(3)]);
    table.fight(&[2]);
    table.fight(&[2, 2]);
    assert_eq!(table.fate("Orcs"), None, "the Ranged phase does not count");
    table.fight(&[2, 2]);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Withdrawn), Some(Fate::Held)]);
    assert_eq!((table.winner(), table.hp("Elves")), (None, 3));
}

#[test]
fn night_falls_after_500_phases_with_no_new_low() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    table.fight(&[11, 2]);
    (0..499).for_each(|_| table.fight(&[2, 2]));
    assert_eq!(table.fate("Elves"), None);
    table.fight(&[2, 2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Held));
}

#[test]
fn weather_spoils_shooting_and_halves_damage() {
    let in_weather = |weather| {
        Table::battle_on(QuickBattle { weather, ..QuickBattle::default() }, [army("Bows").ranged()], [army("Orcs")])
    };
    for (weather, hp) in [(Weather::Rain, 22), (Weather::Snow, 25), (Weather::Fog, 23), (Weather::StrongWind, 20)] {
        let mut table = in_weather(weather);
        table.fight(&[19]);
        assert_eq!(table.hp("Orcs"), hp, "{weather}");
    }
    assert_eq!(in_weather(Weather::Windstorm).view().field().unwrap().1.phase, Phase::Melee(1));
}

#[test]
fn no_side_sees_anothers_picks_before_the_dice() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    let seen_by = |table: &Table, audience| format!("{:?}", table.game.view(audience));
    let before = [Audience::Side(SideId(1)), Audience::Public].map(|audience| seen_by(&table, audience));
    table.plan("Orcs", Plan { strategy: Strategy::Reckless, withdraw: true, ..Plan::default() });
    assert_eq!([Audience::Side(SideId(1)), Audience::Public].map(|audience| seen_by(&table, audience)), before);

    table.order(Order::Seal(SideId(0)), &[]);
    assert_eq!(table.game.awaiting(), Awaiting::BattleOrders(SideId(1)));
    assert!(table.game.undo().is_err(), "undo would show the sealed picks");
    assert!(table.refusal(Order::Plan { army: table.id("Orcs"), plan: Plan::default() }).contains("sealed"));
    table.fight(&[2, 20, 2, 2]);
    let view = table.game.view(Audience::Side(SideId(1)));
    assert_eq!(view.field().unwrap().1.fighters[&table.id("Orcs")].strategy, Some(Strategy::Reckless));
}
