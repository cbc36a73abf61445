//! H5.

use hexmarch::{
    game::{Audience, Order, heroes::ClashOrder},
    level::SideId,
    rules::Gambit,
};

use super::{BLUE, RED, battle};
use crate::support::Table;

const PARTY: &str = r#"heroes: [(name: "One", level: 7), (name: "Two", level: 3)]"#;

fn parties(points: [i32; 2]) -> Table {
    battle(&format!("points: {}, {PARTY}", points[0]), &format!("points: {}, {PARTY}", points[1]))
}

fn round(table: &mut Table, picks: [Gambit; 2], dice: &[u8]) {
    for (side, gambit) in picks.into_iter().enumerate() {
        table.order(Order::Clash(ClashOrder::Pick { side: SideId(side), gambit }), &[]);
    }
    table.fight(dice);
}

#[test]
fn every_pick_beats_one_other_and_loses_to_the_third_so_none_is_best() {
    use Gambit::{Feint, Guard, Strike};
    for (winner, loser) in [(Guard, Strike), (Strike, Feint), (Feint, Guard)] {
        for (picks, heroes, stamina, left) in [
            ([winner, loser], [10, 12], [6, 5], [10, 9]),
            ([loser, winner], [12, 10], [5, 6], [9, 10]),
            ([winner, winner], [10, 10], [6, 6], [10, 10]),
        ] {
            let mut table = parties([10, 10]);
            round(&mut table, picks, &[heroes, [5, 5]].concat());
            assert_eq!(([BLUE, RED].map(|team| table.rank(team).stamina), table.left()), (stamina, left));
        }
    }
}

#[test]
fn a_pick_is_secret_and_lasts_one_round() {
    let mut table = parties([10, 10]);
    table.order(Order::Clash(ClashOrder::Pick { side: SideId(0), gambit: Gambit::Feint }), &[]);
    assert_eq!(table.game.view(Audience::Side(SideId(1))).clash().unwrap().1.ranks[0].gambit, None);
    table.fight(&[20, 1, 5, 5]);
    assert_eq!((table.rank(BLUE).gambit, table.rank(BLUE).prowess), (None, Some(8)));
}

#[test]
fn a_party_facing_a_rampant_host_fights_at_a_penalty_and_can_still_win() {
    let (mut table, level) = (parties([2, 4]), [Gambit::Guard; 2]);
    round(&mut table, level, &[10, 10, 1, 20]);
    round(&mut table, level, &[19, 10]);
    assert_eq!(table.rank(BLUE).stamina, 3, "19 − 10 is under 10");
    (0..4).for_each(|_| round(&mut table, level, &[20, 9]));
    table.fight(&[]);
    assert_eq!(table.winner().unwrap(), "Blue");
}

#[test]
fn unopposed_heroes_earn_the_bonus_every_round_but_have_no_fight_to_win() {
    let mut table = battle(&format!("points: 4, {PARTY}"), "points: 4");
    table.fight(&[6, 10]);
    assert_eq!(table.left(), [4, 3]);
    table.fight(&[1, 20]);
    table.fight(&[1, 20]);
    assert_eq!(table.winner().unwrap(), "Red");
}
