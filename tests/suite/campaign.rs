//! M1, M5, M6 and M8.

use hexmarch::{
    game::{
        Awaiting, News, Order,
        campaign::{Draw, Outcome},
    },
    level::{SideId, TeamId},
    rules::Weather,
};

use crate::support::{Table, hex};

const PLAIN: &str = "......";
const APART: [&str; 2] = ["Blue Orcs 1.1", "Red Elves 6.1"];
const BLUE_WINS: Option<Outcome> = Some(Outcome::Victory(TeamId(0)));

fn blue_must(goal: &str) -> String {
    let sites = r#"sites: [(name: "Mill", kind: "village", at: "2.1"), (name: "Keep", kind: "fort", at: "3.1")]"#;
    format!(r#"{sites}, objectives: [(team: "Blue", goal: {goal})]"#)
}

#[test]
fn sides_take_turns_in_order_and_allies_share_a_hex_in_peace() {
    let sides = r#"sides: [(name: "Blue", team: "North"), (name: "Red"), (name: "Gold", team: "North")]"#;
    let mut table = Table::on_map(PLAIN, &["Blue Orcs 1.1", "Red Elves 6.1", "Gold Men 1.1"], sides);
    for (day, side) in [(1, 0), (1, 1), (1, 2), (2, 0)] {
        assert_eq!((table.view().day, table.game.awaiting()), (day, Awaiting::Marches(SideId(side))));
        table.end_turns(1);
    }
}

#[test]
fn the_side_picks_the_order_of_its_battles() {
    let mut table =
        Table::on_map(PLAIN, &["Blue Orcs 1.1", "Red Elves 1.1", "Blue Trolls 5.1", "Red Men 5.1 current_hp: 1"], "");
    table.end_turns(1);
    assert_eq!(table.view().battles_to_fight, [hex("1.1"), hex("5.1")]);
    table.order(Order::OpenBattle(hex("5.1")), &[]);
    table.fight(&[11, 2]);
    table.order(Order::LeaveField, &[]);
    assert_eq!(table.view().battle.unwrap().hex, hex("1.1"));
}

#[test]
fn a_defender_adds_its_teams_site_and_advantageous_terrain() {
    let site =
        |kind: &str, holder: &str| format!(r#"sites: [(name: "Here", kind: "{kind}", at: "2.1", holder: "{holder}")]"#);
    for (map, rest, bonus) in [
        ("...", site("village", "Red"), 1),
        ("...", site("watchtower", "Red"), 2),
        ("...", site("town", "Red"), 2),
        ("...", site("fort", "Red"), 4),
        ("...", site("city", "Red"), 4),
        (".h.", site("castle", "Red"), 8),
        ("...", site("castle", "Blue"), 0),
        (".m.", String::new(), 2),
        (".f.", String::new(), 0),
        (r#"...; rivers: [["2.1", "3.1"]]"#, String::new(), 2),
    ] {
        let mut table = Table::on_map(map, &["Blue Orcs 1.1", "Red Elves 2.1"], &rest);
        table.march("Orcs", "2.1");
        table.end_turns(1);
        table.fight(&[19, 19]);
        assert_eq!([table.hp("Orcs"), table.hp("Elves")], [18, 18 + bonus], "{map} {rest}");
    }
}

#[test]
fn a_site_passes_to_a_side_that_ends_its_turn_there() {
    let mut table = Table::on_map(PLAIN, &APART, &blue_must("DestroyEnemy"));
    table.march("Orcs", "3.1");
    assert_eq!(table.view().holders, [None, None]);
    table.end_turns(1);
    assert_eq!(table.view().holders, [None, Some(SideId(0))], "passing through takes nothing");
}

#[test]
fn a_routed_army_takes_no_site() {
    let mut table = Table::on_map(PLAIN, &["Blue Orcs 5.1", "Red Elves 4.1 current_hp: 4"], &blue_must("DestroyEnemy"));
    table.march("Orcs", "4.1");
    table.end_turns(1);
    table.fight(&[11, 2, 2, 2]);
    table.order(Order::LeaveField, &[2]);
    table.end_turns(1);
    assert_eq!((table.at("Elves").as_str(), table.view().holders[1]), ("3.1", None));
}

#[test]
fn a_day_without_marching_or_fighting_heals_the_acr() {
    let mut table = Table::on_map(PLAIN, &["Blue Orcs 1.1 current_hp: 19", "Red Elves 6.1"], "");
    assert_eq!(table.hp("Orcs"), 19);
    table.march("Orcs", "2.1");
    for hp in [19, 24, 27] {
        table.end_turns(2);
        assert_eq!(table.hp("Orcs"), hp);
    }
}

#[test]
fn being_attacked_spoils_the_rest() {
    let mut table = Table::on_map(PLAIN, &["Blue Orcs 1.1 current_hp: 19", "Red Elves 2.1"], "options: (nightfall: 1)");
    table.end_turns(1);
    table.march("Elves", "1.1");
    table.end_turns(1);
    table.fight(&[2, 2]);
    table.order(Order::LeaveField, &[]);
    assert_eq!((table.view().day, table.hp("Orcs")), (2, 19));
}

#[test]
fn objectives_join_by_all_or_any() {
    for (goal, won) in [
        (r#"Hold(sites: ["Keep"])"#, true),
        (r#"Hold(sites: ["Mill", "Keep"])"#, false),
        (r#"Hold(sites: ["Mill", "Keep"], count: 1)"#, true),
        (r#"Reach(hex: "3.1", army: "Orcs")"#, true),
        (r#"Reach(hex: "2.1")"#, false),
        (r#"Any([DestroyEnemy, Reach(hex: "3.1")])"#, true),
        (r#"All([DestroyEnemy, Reach(hex: "3.1")])"#, false),
    ] {
        let mut table = Table::on_map(PLAIN, &APART, &blue_must(goal));
        table.march("Orcs", "3.1");
        assert_eq!(table.view().outcome(), None, "objectives wait for the end of the turn");
        table.end_turns(1);
        assert_eq!(table.view().outcome(), BLUE_WINS.filter(|_| won), "{goal}");
    }
}

#[test]
fn destroying_a_named_army_wins_but_the_enemy_is_not_out_while_more_are_to_come() {
    let relief = r#", events: [(when: Day(3), armies: [(side: "Red", at: "6.1", army: (name: "Men", acr: 1))])]"#;
    for (goal, rest, outcome) in
        [(r#"Destroy("Elves")"#, relief, BLUE_WINS), ("DestroyEnemy", "", BLUE_WINS), ("DestroyEnemy", relief, None)]
    {
        let mut table =
            Table::on_map(PLAIN, &["Blue Orcs 1.1", "Red Elves 1.1 current_hp: 1"], &(blue_must(goal) + rest));
        table.end_turns(1);
        table.fight(&[11, 2]);
        table.order(Order::LeaveField, &[]);
        assert_eq!(table.view().outcome(), outcome);
        if outcome.is_none() {
            assert_eq!((table.view().day, table.view().turn), (2, SideId(0)), "a side with no armies has no turn");
        }
    }
}

#[test]
fn lasting_until_the_last_day_wins_when_that_day_ends() {
    let mut table = Table::on_map(PLAIN, &APART, &(blue_must("LastUntil(2)") + ", last_day: 2"));
    table.end_turns(3);
    assert_eq!(table.view().outcome(), None);
    table.end_turns(1);
    assert_eq!(table.view().outcome(), BLUE_WINS);
    assert_eq!(table.refusal(Order::EndTurn), "The game is over.");
}

#[test]
fn the_game_is_drawn_if_several_win_if_all_are_out_or_when_day_100_ends() {
    let both = r#"objectives: [(team: "Blue", goal: LastUntil(1)), (team: "Red", goal: LastUntil(1))]"#;
    let mut table = Table::on_map(PLAIN, &APART, both);
    table.end_turns(2);
    assert_eq!(table.view().outcome(), Some(Outcome::Drawn(Draw::SeveralWon)));

    let mut table = Table::on_map(
        PLAIN,
        &["Blue Orcs 1.1 current_hp: 1", "Red Elves 1.1 current_hp: 1"],
        &blue_must("DestroyEnemy"),
    );
    table.end_turns(1);
    table.fight(&[11, 11]);
    table.order(Order::LeaveField, &[]);
    assert_eq!(table.view().outcome(), Some(Outcome::Drawn(Draw::AllOut)));

    let mut table = Table::on_map(PLAIN, &APART, &blue_must("DestroyEnemy"));
    table.end_turns(200);
    assert_eq!((table.view().day, table.view().outcome()), (100, Some(Outcome::Drawn(Draw::LastDay))));
}

#[test]
fn a_sandbox_goes_on_until_it_is_ended() {
    let mut table = Table::on_map(PLAIN, &APART, "");
    table.end_turns(210);
    table.order(Order::EndSandbox, &[]);
    assert_eq!(table.view().outcome(), Some(Outcome::Drawn(Draw::CalledOff)));
}

#[test]
fn events_come_once_on_their_day_or_when_their_hex_is_entered() {
    let events = r#"events: [
        (when: Day(2), weather: "rain", armies: [(side: "Red", at: "5.1", army: (name: "Men", acr: 1))]),
        (when: Entered(hex: "2.1", side: "Blue"), text: "A trap"),
        (when: Entered(hex: "2.1", side: "Red"), text: "Not for Blue"),
    ]"#;
    let mut table = Table::on_map(PLAIN, &APART, events);
    assert_eq!(table.view().forces.len(), 2, "reinforcements are secret until they come");
    table.march("Orcs", "3.1");
    assert!(table.game.undo().unwrap_err().0.contains("discovered"));
    table.end_turns(2);
    table.march("Orcs", "1.1");
    assert_eq!((table.view().weather, table.at("Men").as_str()), (Weather::Rain, "5.1"));
    let events: Vec<_> = table.news.iter().filter(|news| matches!(news, News::Event(_))).collect();
    assert_eq!(events, [&News::Event(1), &News::Event(0)]);
}
