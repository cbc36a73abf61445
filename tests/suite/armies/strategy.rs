//! A4.

use hexmarch::{game::armies::Plan, rules::Strategy};

use crate::support::{Table, army};

fn at(strategy: Strategy) -> Plan {
    Plan { strategy, ..Plan::default() }
}

fn in_force(table: &Table) -> Strategy {
    table.view().field().unwrap().1.fighters[&table.id("Orcs")].strategy.unwrap()
}

#[test]
fn each_strategy_trades_dv_for_om() {
    for (&strategy, lost) in Strategy::ALL.iter().zip([1, 3, 5, 7, 9]) {
        let mut table = Table::battle([army("Orcs")], [army("Elves")]);
        table.plan("Orcs", at(strategy));
        table.fight(&[15, 15]);
        assert_eq!([table.hp("Orcs"), table.hp("Elves")], [27 - lost; 2], "{strategy}");
    }
}

#[test]
fn one_step_is_free_and_a_longer_move_takes_a_dc_20_morale_check() {
    let mut table = Table::battle([army("Orcs").morale(1).led(2, 9)], [army("Elves")]);
    table.fight(&[2, 2]);
    table.plan("Orcs", at(Strategy::Cautious));
    table.fight(&[2, 2]);
    assert_eq!(in_force(&table), Strategy::Cautious);
    table.plan("Orcs", at(Strategy::Aggressive));
    table.fight(&[15, 2, 2]);
    assert_eq!(in_force(&table), Strategy::Cautious, "15 + 1 Morale + 2 Cha + 1 for 9 ranks is 19");
    table.fight(&[16, 2, 2]);
    assert_eq!(in_force(&table), Strategy::Aggressive);
}

#[test]
fn a_natural_20_is_nothing_special_on_a_morale_check() {
    let mut table = Table::battle([army("Orcs").morale(-1)], [army("Elves")]);
    table.fight(&[2, 2]);
    table.plan("Orcs", at(Strategy::Reckless));
    table.fight(&[20, 2, 2]);
    assert_eq!(in_force(&table), Strategy::Standard);
}
