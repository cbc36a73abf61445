//! H2, H3 and H4.

use hexmarch::{
    game::{
        Order,
        heroes::{ClashOrder, Word},
    },
    level::TeamId,
};

use super::{BLUE, RED, battle, on_map};

const BLUE_WINS: [u8; 2] = [20, 1];
const RED_WINS: [u8; 2] = [1, 20];

#[test]
fn the_lower_total_loses_a_point_and_a_tie_costs_nothing() {
    let mut table = battle("points: 10", "points: 12");
    table.call(Word::Neither, &[12, 10]);
    assert_eq!(table.left(), [10, 12]);
    table.call(Word::Bonus(BLUE), &[8, 10]);
    assert_eq!(table.left(), [10, 11]);
    table.call(Word::Bonus(RED), &[15, 10]);
    assert_eq!(table.left(), [9, 11], "each rolls with the points that it has left");
}

#[test]
fn a_host_routs_at_half_rounded_up_and_reforms_by_its_size() {
    for (start, losses, reformed) in [(1, 1, 0), (2, 1, 1), (3, 2, 2), (4, 2, 3), (7, 4, 6), (10, 5, 8), (19, 10, 16)] {
        let mut table = battle("points: 10", &format!("points: {start}"));
        for _ in 0..losses {
            assert!(!table.rank(RED).routed);
            table.call(Word::Neither, &BLUE_WINS);
        }
        assert!(table.rank(RED).routed);
        table.call(Word::Bonus(RED), &[]);
        table.call(Word::Enough, &[]);
        assert_eq!(
            (table.winner().unwrap().as_str(), table.reformed()),
            ("Blue", vec![10, reformed]),
            "a host of {start}"
        );
    }
}

#[test]
fn a_host_that_held_loses_a_tenth_at_least_one_and_never_more_than_it_lost() {
    for (start, losses, reformed) in [(4, 1, 3), (25, 3, 23), (30, 2, 28)] {
        let mut table = battle(&format!("points: {start}"), "points: 20");
        (0..losses).for_each(|_| table.call(Word::Neither, &RED_WINS));
        table.call(Word::HeroesWon(BLUE), &BLUE_WINS);
        table.call(Word::Neither, &[]);
        assert_eq!(table.reformed(), [reformed, 16]);
    }
}

#[test]
fn when_heroes_win_that_round_is_rolled_with_their_bonus_and_the_enemy_routs_in_the_next() {
    let mut table = battle("points: 10", "points: 10");
    assert!(table.refusal(Order::Call(Word::Enough)).contains("goes on"));
    table.call(Word::HeroesWon(BLUE), &[6, 10]);
    assert_eq!((table.left(), table.rank(RED).routed), ([10, 9], false));
    table.call(Word::Bonus(RED), &[]);
    assert_eq!((table.left(), table.rank(RED).routed, table.winner().unwrap().as_str()), ([10, 9], true, "Blue"));
}

#[test]
fn a_host_routs_while_its_heroes_go_on_to_win() {
    let mut table = battle("points: 2", "points: 10");
    table.call(Word::Neither, &RED_WINS);
    table.call(Word::HeroesWon(BLUE), &[]);
    table.call(Word::Neither, &[]);
    assert_eq!((table.winner().unwrap().as_str(), table.reformed()), ("Blue", vec![1, 8]));
}

#[test]
fn partners_lose_each_point_from_the_host_with_the_most_and_reform_as_one() {
    let mut table = on_map(
        ".",
        &["Blue Ours 1.1 points: 9", "Red First 1.1 points: 4", "Red Second 1.1 points: 6"],
        "single_battle: true",
    );
    for left in [[4, 5], [4, 4], [3, 4], [3, 3], [2, 3]] {
        table.call(Word::Neither, &BLUE_WINS);
        assert_eq!(table.rank(RED).hosts.iter().map(|host| host.1).collect::<Vec<_>>(), left);
    }
    table.call(Word::Enough, &[]);
    assert_eq!((table.reformed()[1], table.points("First") + table.points("Second")), (8, 5));
}

#[test]
fn of_three_teams_the_single_lowest_loses_and_a_routed_one_stops_rolling() {
    let hosts = ["Blue A 1.1 points: 8", "Red B 1.1 points: 8", "Gold C 1.1 points: 2"];
    let mut table =
        on_map(".", &hosts, r#"single_battle: true, sides: [(name: "Blue"), (name: "Red"), (name: "Gold")]"#);
    table.call(Word::Neither, &[3, 3, 20]);
    table.call(Word::Neither, &[3, 4, 2]);
    table.call(Word::Neither, &[3, 4]);
    assert_eq!((table.left(), table.rank(TeamId(2)).routed), ([7, 8], true));
}

#[test]
fn a_swift_battle_costs_a_sixth_rounded_up() {
    let mut table = battle("points: 14", "points: 14");
    table.order(Order::Clash(ClashOrder::Swift(true)), &[]);
    table.call(Word::Neither, &BLUE_WINS);
    assert_eq!(table.left(), [14, 11]);
    assert!(table.refusal(Order::Clash(ClashOrder::Swift(false))).contains("before the first round"));
}

#[test]
fn casters_count_toward_the_rout_line_and_rabble_leave_but_neither_reforms() {
    let host = r#"points: 9, lines: [(source: "rabble", name: "Mob", points: 3)],
        heroes: [(name: "Ide", level: 5, caster: true), (name: "Fial", level: 4, caster: true), (name: "Torran", level: 9)]"#;
    let mut table = battle(host, "points: 10");
    let place = |table: &crate::support::Table, hero| {
        Order::Clash(ClashOrder::Place { host: table.id("Ours"), hero, with_host: true })
    };
    assert!(table.refusal(place(&table, 1)).contains("Fial is level 4. A caster needs level 5"));
    assert!(table.refusal(place(&table, 2)).contains("not a spell caster"));
    table.order(place(&table, 0), &[]);
    assert_eq!((table.rank(BLUE).start, table.rank(BLUE).prowess), (13, Some(10)));
    (0..7).for_each(|_| table.call(Word::Neither, &RED_WINS));
    table.call(Word::Enough, &[]);
    assert_eq!(table.reformed()[0], 8);
}

fn beaten(row: &str) -> crate::support::Table {
    let mut table = on_map(row, &["Blue Ours 1.1 points: 10", "Red Theirs 2.1 points: 10"], "");
    table.march("Ours", "2.1");
    table.end_turns(1);
    (0..5).for_each(|_| table.call(Word::Neither, &BLUE_WINS));
    table.call(Word::Enough, &[]);
    table.order(Order::LeaveField, &[]);
    table
}

#[test]
fn the_loser_retreats_with_what_it_has_left_and_reforms_after_a_days_rest() {
    let mut table = beaten("....");
    let may_attack = |table: &crate::support::Table| table.view().forces[&table.id("Theirs")].may_attack;
    assert_eq!((table.at("Theirs").as_str(), table.points("Theirs"), may_attack(&table)), ("3.1", 5, false));
    table.end_turns(2);
    assert_eq!((table.points("Theirs"), may_attack(&table)), (8, true));
}

#[test]
fn attacked_before_it_reforms_it_fights_from_the_figure_that_it_has() {
    let mut table = beaten("....");
    table.end_turns(1);
    table.march("Ours", "3.1");
    table.end_turns(1);
    assert_eq!(table.rank(RED).start, 5);
}

#[test]
fn with_nowhere_to_retreat_to_it_is_gone() {
    assert_eq!(beaten("..").view().on_map().count(), 1);
}
