//! A2.

use hexmarch::{
    game::{
        Order,
        armies::{CommandChange, Contact, Plan},
    },
    rules::{Fate, Strategy},
};

use crate::support::Table;

const ROAD: &str = "........";
const GUARD: &str = r#"Blue Guard 1.1 commander: (name: "Maren", charisma: 2, ranks: 10)"#;
const FOE: &str = "Red Orcs 8.1";

fn levy(at: &str) -> String {
    format!(r#"Blue Levy {at} morale: 1; led_by: "Maren""#)
}

fn bonus(table: &Table, name: &str) -> i32 {
    table.view().morale_check(table.id(name)).total()
}

#[test]
fn contact_reaches_the_next_hex_or_any_distance_with_message_magic() {
    let magic = GUARD.replace("ranks", "message_magic: true, ranks");
    let cut_off = levy("1.1") + ", cut_off: true";
    for (guard, levy, contact, expected) in [
        (GUARD, levy("2.1"), Contact::InContact, 5),
        (GUARD, levy("3.1"), Contact::TooFar(2), 1),
        (&magic, levy("7.1"), Contact::InContact, 5),
        (&magic, cut_off, Contact::CutOff, 1),
    ] {
        let table = Table::on_map(ROAD, &[guard, &levy, FOE], "");
        assert_eq!((table.army("Levy").contact, bonus(&table, "Levy")), (contact, expected));
    }
}

#[test]
fn out_of_contact_an_army_finishes_its_march_and_takes_no_new_orders() {
    let mut table = Table::on_map(ROAD, &[GUARD, &levy("2.1"), FOE], "");
    table.march("Levy", "6.1");
    assert!(table.refusal(Order::Rest { force: table.id("Levy") }).contains("Maren is 3 hexes away"));
    table.end_turns(3);
    assert_eq!(table.at("Levy"), "6.1");
}

#[test]
fn out_of_contact_it_fights_at_standard_and_cannot_withdraw() {
    let mut table = Table::on_map(ROAD, &[GUARD, &levy("3.1"), "Red Orcs 3.1"], "");
    table.end_turns(1);
    let plan = Plan { withdraw: true, strategy: Strategy::Reckless, ..Plan::default() };
    assert!(table.refusal(Order::Plan { army: table.id("Levy"), plan }).contains("takes no orders"));
    table.fight(&[12, 2]);
    assert_eq!(table.hp("Orcs"), 25);
}

#[test]
fn a_commander_is_lost_with_its_army_and_the_others_fall_to_their_officers() {
    let guard = GUARD.replace("1.1 ", "3.1 current_hp: 1, ");
    let mut table = Table::on_map(ROAD, &[&guard, &levy("7.1"), "Red Orcs 3.1"], "");
    table.end_turns(1);
    table.fight(&[2, 11]);
    assert_eq!(table.fate("Guard"), Some(Fate::Defeated));
    assert_eq!((table.army("Levy").contact, bonus(&table, "Levy")), (Contact::OwnOfficers, 1));
}

#[test]
fn a_commander_changes_armies_once_a_turn_and_before_marching() {
    let mut table = Table::on_map(ROAD, &[GUARD, "Blue Levy 1.1", "Blue Bows 2.1", FOE], "");
    let ride = |table: &Table, name| {
        Order::Command(CommandChange::Ride { commander: table.commander("Maren"), army: table.id(name) })
    };
    assert!(table.refusal(ride(&table, "Bows")).contains("same hex"));
    table.order(ride(&table, "Levy"), &[]);
    assert_eq!([bonus(&table, "Levy"), bonus(&table, "Guard")], [4, 4]);
    assert!(table.refusal(ride(&table, "Guard")).contains("already"));
    table.end_turns(2);
    table.march("Levy", "2.1");
    assert!(table.refusal(ride(&table, "Bows")).contains("already marched"));
    table.end_turns(2);
    table.order(ride(&table, "Bows"), &[]);
}

#[test]
fn a_commander_takes_over_armies_that_no_other_rides_with_and_hands_them_back() {
    let mut table =
        Table::on_map(ROAD, &[GUARD, "Blue Levy 1.1", r#"Blue Bows 1.1 commander: (name: "Odo")"#, FOE], "");
    let (commander, army) = (table.commander("Maren"), table.id("Levy"));
    assert!(
        table
            .refusal(Order::Command(CommandChange::TakeOver { commander, army: table.id("Bows") }))
            .contains("Odo rides")
    );
    table.order(Order::Command(CommandChange::TakeOver { commander, army }), &[]);
    assert_eq!(bonus(&table, "Levy"), 4);
    table.order(Order::Command(CommandChange::HandOver { commander, army }), &[]);
    assert_eq!(table.army("Levy").contact, Contact::OwnOfficers);
}

#[test]
fn an_event_cuts_contact_and_another_restores_it() {
    let events = r#"events: [(when: Day(2), cut_off: ["Levy"]), (when: Day(3), reconnect: ["levy"])]"#;
    let mut table = Table::on_map(ROAD, &[GUARD, &levy("1.1"), FOE], events);
    for contact in [Contact::InContact, Contact::CutOff, Contact::InContact] {
        assert_eq!(table.army("Levy").contact, contact);
        table.end_turns(2);
    }
}
