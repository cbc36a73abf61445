//! How the primitives combine, and their limits.

use hexmarch::{
    game::{Order, armies::Plan},
    level::{Options, QuickBattle},
    rules::{Catalogue, Fate, Faults, Strategy, Weather},
};

use crate::support::{Table, army};

fn duel(own: &[&str], foe: &[&str]) -> Table {
    Table::battle([army("Orcs").has(own)], [army("Elves").has(foe)])
}

fn om(table: &Table) -> i32 {
    table.army("Orcs").kit.om(&table.view().boons(table.id("Orcs"))).total()
}

#[test]
fn the_standard_catalogue_passes_the_checks_that_house_rules_must() {
    let (catalogue, mut faults) = (Catalogue::standard(), Faults::default());
    catalogue.entries.iter().for_each(|entry| catalogue.check(entry, &mut faults));
    assert_eq!(faults.finish(()), Ok(()));
}

#[test]
fn a_stated_figure_includes_its_bonuses_and_loot_comes_on_top() {
    let armed = |stated, loot: &[&str]| {
        let orcs = army("Orcs")
            .has(&["Improved Weapons", "Pounce"])
            .with(|army| (army.om, army.gained) = (stated, loot.iter().map(|&name| name.into()).collect()));
        om(&Table::battle([orcs], [army("Elves")]))
    };
    assert_eq!([armed(None, &[]), armed(Some(9), &[])], [7, 9]);
    assert_eq!(
        [armed(None, &["Magic Weapons"]), armed(Some(9), &["Magic Weapons"]), armed(Some(9), &["Mounts"])],
        [8, 10, 11]
    );
    assert_eq!(om(&duel(&["Animal Companion", "Eidolon"], &[])), 6);
}

#[test]
fn the_first_tactic_is_free_and_a_change_takes_a_check() {
    let mut table = duel(&["Full Defense", "Relentless Brutality"], &[]);
    table.plan("Orcs", table.using("Full Defense"));
    table.fight(&[15, 15]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [26, 26]);
    table.plan("Orcs", table.using("Relentless Brutality"));
    table.fight(&[14, 15, 15]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [25, 25]);
    table.fight(&[15, 15, 15]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [16, 16]);
}

#[test]
fn a_tactic_must_be_known_and_suit_the_army() {
    let mut table = duel(&["Cavalry Experts"], &[]);
    for (tactic, reason) in [("Taunt", "does not know"), ("Cavalry Experts", "not the kind of army")] {
        assert!(table.refusal(Order::Plan { army: table.id("Orcs"), plan: table.using(tactic) }).contains(reason));
    }
}

#[test]
fn rage_bars_care_and_a_mindless_army_fights_at_standard() {
    let mut table = duel(&["Rage"], &["Mindless"]);
    table.plan("Orcs", Plan { strategy: Strategy::Cautious, ..table.triggering("Orcs") });
    table.fight(&[10, 10]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [26, 25]);
    let refused = [
        ("Orcs", Plan { withdraw: true, ..Plan::default() }),
        ("Elves", Plan { strategy: Strategy::Reckless, ..Plan::default() }),
    ]
    .map(|(name, plan)| table.refusal(Order::Plan { army: table.id(name), plan }));
    assert_eq!(refused, ["Rage bars Withdraw.", "Mindless bars the Reckless strategy."]);
}

#[test]
fn a_use_runs_out_and_heals_no_further_than_full() {
    let mut table = Table::battle([army("Orcs").hp(12).has(&["Healing Potions"])], [army("Elves")]);
    for hp in [22, 27] {
        table.plan("Orcs", table.triggering("Orcs"));
        table.fight(&[2]);
        assert_eq!(table.hp("Orcs"), hp);
    }
    assert!(table.refusal(Order::Plan { army: table.id("Orcs"), plan: table.triggering("Orcs") }).contains("used up"));
}

#[test]
fn halved_damage_and_healing_are_at_least_1() {
    let foggy = QuickBattle { weather: Weather::Fog, ..QuickBattle::default() };
    let mut table =
        Table::battle_on(foggy, [army("Orcs").hp(20).has(&["Fast Healing 1"])], [army("Elves").has(&["Swarm"])]);
    table.fight(&[11, 2]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [21, 26]);
}

#[test]
fn a_reroll_can_save_an_army() {
    let mut table = Table::battle([army("Orcs").hp(8).has(&["Hold the Line"])], [army("Elves")]);
    table.fight(&[2, 15, 3, 18]);
    assert_eq!((table.hp("Orcs"), table.fate("Orcs")), (3, None));
}

#[test]
fn fear_costs_an_attack_and_a_second_failure_routs() {
    let mut table = duel(&["Fear"], &[]);
    table.fight(&[11, 2, 14]);
    table.fight(&[2]);
    assert_eq!(table.fate("Elves"), None);
    table.fight(&[11, 2, 14, 2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Routed));
}

#[test]
fn two_passes_end_a_taunt() {
    let mut table = duel(&["Taunt"], &[]);
    table.plan("Orcs", table.using("Taunt"));
    [&[15, 10, 10][..], &[15, 10, 10], &[10, 10]].into_iter().for_each(|dice| table.fight(dice));
    assert_eq!(table.hp("Elves"), 27);
}

#[test]
fn a_troll_gets_up_when_it_falls_with_its_last_enemy() {
    let mut table = Table::battle([army("Trolls").hp(1).has(&["Regeneration 2"])], [army("Elves").hp(3)]);
    table.fight(&[15, 15]);
    assert_eq!(table.winner().as_deref(), Some("Attackers"));
}

#[test]
fn strategy_damage_adds_half_again_of_the_strategys_om() {
    let bloody =
        QuickBattle { options: Options { strategy_damage: true, ..Options::default() }, ..QuickBattle::default() };
    let mut table = Table::battle_on(bloody, [army("Orcs")], [army("Elves")]);
    table.plan("Orcs", Plan { strategy: Strategy::Reckless, ..Plan::default() });
    table.plan("Elves", Plan { strategy: Strategy::Cautious, ..Plan::default() });
    table.fight(&[10, 10]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [26, 19]);
}
