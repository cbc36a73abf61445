//! The Withdraw tactic.

use hexmarch::{
    game::{Order, armies::Plan},
    rules::Fate,
};

use crate::support::{Table, army};

fn withdraw() -> Plan {
    Plan { withdraw: true, ..Plan::default() }
}

#[test]
fn winning_every_check_leaves_before_the_attacks_with_nothing_changed() {
    let mut table = Table::battle([army("Orcs").hp(2)], [army("Elves")]);
    table.plan("Orcs", withdraw());
    table.fight(&[11, 10]);
    assert_eq!((table.fate("Orcs"), table.hp("Orcs"), table.army("Orcs").morale.get()), (Some(Fate::Withdrawn), 2, 0));
    assert_eq!(table.fate("Elves"), Some(Fate::Victorious));
}

#[test]
fn a_tie_loses_and_the_army_fights_at_minus_two() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    table.plan("Orcs", withdraw());
    table.fight(&[10, 10, 15, 15]);
    assert_eq!((table.fate("Orcs"), table.hp("Orcs"), table.hp("Elves")), (None, 20, 24));
}

#[test]
fn winning_some_checks_is_attacked_and_then_leaves_with_no_rout_check() {
    let mut table = Table::battle([army("Orcs").hp(7)], [army("Elves"), army("Men")]);
    table.plan("Orcs", withdraw());
    table.fight(&[15, 5, 5, 15, 10, 10]);
    assert_eq!((table.fate("Orcs"), table.hp("Orcs")), (Some(Fate::Withdrawn), 3));
}

#[test]
fn an_army_that_nobody_targets_leaves_unrolled() {
    let mut table = Table::battle([army("Orcs"), army("Trolls").hp(20)], [army("Elves")]);
    table.plan("Orcs", withdraw());
    table.fight(&[2, 2]);
    assert_eq!(table.fate("Orcs"), Some(Fate::Withdrawn));
}

#[test]
fn an_army_whose_target_has_left_attacks_its_default_target() {
    let mut table = Table::battle([army("Orcs").hp(10), army("Trolls")], [army("Elves")]);
    table.plan("Orcs", withdraw());
    table.fight(&[15, 5, 2, 14]);
    assert_eq!([table.hp("Orcs"), table.hp("Trolls")], [10, 23]);
}

#[test]
fn when_both_withdraw_both_leave_unrolled_and_nobody_wins() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    table.plan("Orcs", withdraw());
    table.plan("Elves", withdraw());
    table.fight(&[]);
    assert_eq!([table.fate("Orcs"), table.fate("Elves")], [Some(Fate::Withdrawn); 2]);
    assert_eq!(table.winner(), None);
}

#[test]
fn it_needs_somewhere_to_retreat_to() {
    let mut table = Table::on_map("..", &["Blue Orcs 1.1", "Red Elves 2.1"], "");
    table.march("Orcs", "2.1");
    table.end_turns(1);
    assert!(table.refusal(Order::Plan { army: table.id("Elves"), plan: withdraw() }).contains("nowhere to retreat"));
}
