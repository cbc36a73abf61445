//! A5, and retreat (M4).

use hexmarch::{
    game::{Order, armies::Plan},
    rules::Fate,
};

use crate::support::{Table, army, hex};

/// The Orcs hit for 1, the Elves miss and fail their rout check, and the parting shot misses.
const ELVES_ROUT: [u8; 4] = [11, 2, 2, 2];

fn attack(map: &str, others: &[&str], rest: &str) -> Table {
    let mut table = Table::on_map(map, &[&["Blue Orcs 2.3", "Red Elves 3.3 current_hp: 4"], others].concat(), rest);
    table.march("Orcs", "3.3");
    table.end_turns(1);
    table
}

const OPEN: &str = "...../...../...../...../.....";

#[test]
fn victors_and_the_routed_regroup_to_their_acr_and_a_rout_costs_morale() {
    let mut table = Table::battle([army("Orcs").hp(2)], [army("Elves").hp(3)]);
    table.fight(&ELVES_ROUT);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Victorious), Some(Fate::Routed)]);
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [5, 5]);
    assert_eq!([table.army("Orcs").morale.get(), table.army("Elves").morale.get()], [0, -1]);
}

#[test]
fn hp_never_rise_past_the_maximum() {
    let mut table = Table::battle([army("Orcs").with(|army| army.hp = Some(3)).hp(1)], [army("Elves").hp(1)]);
    table.fight(&[11, 2]);
    assert_eq!(table.hp("Orcs"), 3);
}

#[test]
fn an_army_that_routs_at_minus_four_disbands() {
    let mut table = Table::battle([army("Orcs")], [army("Elves").hp(3).morale(-4)]);
    table.fight(&ELVES_ROUT);
    assert_eq!((table.fate("Elves"), table.army("Elves").morale.get()), (Some(Fate::Disbanded), -5));
    assert_eq!(table.view().on_map().count(), 1);
}

#[test]
fn with_nowhere_to_retreat_to_it_is_captured_and_not_shot_at() {
    let mut table = attack("~~~~~/~~~~~/...~~/~~~~~/~~~~~", &[], "");
    table.fight(&[11, 2, 2]);
    assert_eq!(table.fate("Elves"), Some(Fate::Captured));
}

#[test]
fn a_retreat_goes_nearest_a_friendly_site_then_to_the_lowest_hex_with_no_enemy() {
    let camp = r#"sites: [(name: "Camp", kind: "camp", at: "5.3", holder: "Red")]"#;
    for (others, rest, refuge) in [(&[][..], camp, "4.3"), (&[], "", "2.2"), (&["Blue Trolls 2.2"], "", "2.4")] {
        let mut table = attack(OPEN, others, rest);
        table.fight(&ELVES_ROUT);
        assert_eq!(table.at("Elves"), refuge);
    }
}

#[test]
fn an_attacker_goes_back_the_way_it_came() {
    let mut table = attack(OPEN, &[], r#"sites: [(name: "Camp", kind: "camp", at: "5.3", holder: "Blue")]"#);
    table.plan("Orcs", Plan { withdraw: true, ..Plan::default() });
    table.fight(&[20, 1]);
    assert_eq!(table.at("Orcs"), "2.3");
}

#[test]
fn a_hex_taken_in_retreat_is_closed_to_enemies() {
    let mut table = Table::on_map("..", &["Blue Orcs 1.1 current_hp: 4", "Red Elves 1.1 current_hp: 4"], "");
    table.end_turns(1);
    table.fight(&[11, 11, 2, 2]);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Routed), Some(Fate::Captured)]);
}

#[test]
fn attackers_who_cannot_retreat_hold_at_nightfall_and_fight_again_next_turn() {
    let mut table = Table::on_map(".", &["Blue Orcs 1.1", "Red Elves 1.1"], "options: (nightfall: 1)");
    for _ in 0..2 {
        table.end_turns(1);
        table.fight(&[2, 2]);
        assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Held); 2]);
        table.order(Order::LeaveField, &[]);
    }
}

#[test]
fn a_routed_army_starts_no_battle_until_it_rallies() {
    let mut table = attack(OPEN, &[], "");
    table.fight(&ELVES_ROUT);
    table.order(Order::LeaveField, &[15]);
    let (view, elves) = (table.view(), table.id("Elves"));
    assert!(view.route(&view.forces[&elves], hex("3.3")).is_err(), "15 − 1 fails DC 15");
    table.order(Order::March { force: elves, route: vec![hex("3.2"), hex("3.3")] }, &[]);
    assert_eq!(table.at("Elves"), "3.2", "it stops a hex short");
    table.end_turns(1);
    table.order(Order::EndTurn, &[16]);
    table.march("Elves", "3.3");
    assert_eq!(table.at("Elves"), "3.3");
}
