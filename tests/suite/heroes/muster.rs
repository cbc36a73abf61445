//! H1.

use hexmarch::{
    files::{Source, write_muster},
    game::{
        Audience, Order,
        heroes::{HostOrder, MusterOrder},
    },
    level::{AskedAlly, Muster, SideId},
    rules::{Building, Cause, points_of},
};

use super::{RED, on_map};
use crate::support::Table;

const APART: [&str; 2] = ["Blue Ours 1.1 points: 3", "Red Theirs 7.1 points: 3"];

fn realm(cause: &str, more: &str) -> Table {
    let rest = format!(
        r#"sides: [(name: "Blue", cause: "{cause}", gold: 700), (name: "Red")],
        sites: [(name: "Dun", kind: "fort", at: "1.1", holder: "Blue", buildings: ["wall", "keep"])],
        allies: [(side: "Blue", name: "Clan", points: 4, dc: 15, days: 2, at: "3.1")],
        mercenaries: [(name: "Mob", kind: "rabble", points: 2), (name: "Band", kind: "sworn", points: 9)], {more}"#
    );
    on_map(".......", &APART, &rest)
}

#[test]
fn a_stronghold_gathers_two_a_day_and_is_raised_once() {
    let mut table = realm("just", "");
    table.order(Order::Muster(MusterOrder::CallToArms { site: 0 }), &[]);
    for points in [3, 5, 7, 8, 8] {
        assert_eq!(table.points("Ours"), points);
        table.end_turns(2);
    }
    assert!(table.refusal(Order::Muster(MusterOrder::CallToArms { site: 0 })).contains("only once"));
}

#[test]
fn an_empty_stronghold_stops_a_march_and_turns_out_at_once_with_no_bonus_for_its_walls() {
    let castle = r#"sites: [(name: "Dun", kind: "castle", at: "2.1", holder: "Red", buildings: ["castle", "moat"])]"#;
    let mut table = on_map("...", &APART[..1], castle);
    table.order(Order::March { force: table.id("Ours"), route: ["2.1", "3.1"].map(crate::support::hex).into() }, &[]);
    table.end_turns(1);
    assert_eq!((table.at("Ours").as_str(), table.rank(RED).start), ("2.1", 7));
    table.call(hexmarch::game::heroes::Word::Neither, &[10, 5]);
    assert_eq!(table.left(), [3, 6]);
}

#[test]
fn allies_are_asked_once_at_a_bonus_for_the_cause_and_come_after_their_days() {
    for (cause, needed) in [("just", 10), ("disputed", 15), ("unjust", 20)] {
        for die in [needed - 1, needed] {
            let mut table = realm(cause, "");
            let ask = Order::Muster(MusterOrder::Ask { ally: 0, word: None });
            table.order(ask.clone(), &[die]);
            assert!(table.refusal(ask).contains("only once"));
            assert_eq!(table.game.view(Audience::Side(SideId(1))).realm.unwrap().answers, [None]);
            table.end_turns(3);
            assert_eq!(table.view().forces.len(), 2);
            table.end_turns(1);
            assert_eq!(table.view().forces.len(), 2 + usize::from(die == needed));
        }
    }
}

#[test]
fn a_gm_may_simply_say_yes_and_add_a_line_of_any_value() {
    let mut table = realm("unjust", "");
    table.order(Order::Muster(MusterOrder::Ask { ally: 0, word: Some(true) }), &[]);
    let line = |table: &Table, points| {
        Order::Muster(MusterOrder::AddLine { host: table.id("Ours"), name: "Omen".into(), points })
    };
    table.order(line(&table, -1), &[]);
    assert!(table.refusal(line(&table, -2)).contains("has none"));
    assert!(table.refusal(line(&table, 999)).contains("at most 1000"));
    table.end_turns(4);
    assert_eq!([table.points("Ours"), table.points("Clan")], [2, 4]);
}

#[test]
fn mercenaries_cost_more_for_a_worse_cause_and_gold_runs_out() {
    for (cause, gold) in [("just", 400), ("disputed", 250), ("unjust", 100)] {
        let mut table = realm(cause, "");
        let hire = |table: &Table, company, points| {
            Order::Muster(MusterOrder::Hire { company, points, host: table.id("Ours") })
        };
        table.order(hire(&table, 0, 1), &[]);
        table.order(hire(&table, 1, 1), &[]);
        assert_eq!((table.points("Ours"), table.view().realm.unwrap().gold[0]), (5, gold));
        assert!(table.refusal(hire(&table, 1, 3)).contains(&format!("only {gold} gp")));
        assert!(table.refusal(hire(&table, 0, 2)).contains("from 1 to 1"));
    }
}

#[test]
fn a_level_may_replace_any_figure() {
    let mut table = realm("just", r#"heroes: (speed: 3, gathered_a_day: 9, defence_points: {"keep": 7})"#);
    table.order(Order::Muster(MusterOrder::CallToArms { site: 0 }), &[]);
    table.end_turns(2);
    table.march("Ours", "6.1");
    assert_eq!((table.points("Ours"), table.at("Ours").as_str()), (11, "4.1"));
}

#[test]
fn hosts_split_and_merge_and_heroes_change_hosts_in_one_hex() {
    let mut table = on_map(".......", &[r#"Blue Ours 1.1 points: 9, heroes: [(name: "Ide", level: 5)]"#, APART[1]], "");
    let host = table.id("Ours");
    table.march("Ours", "2.1");
    assert!(table.refusal(Order::Host(HostOrder::Split { host, points: 9 })).contains("at least 1"));
    table.order(Order::Host(HostOrder::Split { host, points: 4 }), &[]);
    let other = table.id("Ours 2");
    table.order(Order::Host(HostOrder::MoveHero { host, hero: 0, to: other }), &[]);
    table.march("Ours 2", "4.1");
    assert_eq!((table.points("Ours"), table.at("Ours 2").as_str()), (5, "3.1"), "splitting gives no fresh march");
    assert!(table.refusal(Order::Host(HostOrder::Merge { host, other })).contains("in one hex"));
    table.march("Ours", "3.1");
    table.order(Order::Host(HostOrder::Merge { host, other }), &[]);
    assert_eq!(
        (table.points("Ours"), table.view().hosts[&host].heroes.len(), table.view().on_map().count()),
        (9, 1, 2)
    );
}

#[test]
fn a_muster_adds_up_is_kept_and_refuses_what_the_gold_does_not_buy() {
    let ally = |die| AskedAlly { name: "Clan".into(), points: 3, dc: 15, die, word: None };
    let (buildings, allies) =
        (vec![Building::Garrison, Building::Fort], vec![ally(Some(10)), ally(Some(9)), ally(None)]);
    let ours = Muster {
        name: "Ours".into(),
        cause: Cause::Just,
        points: 1,
        buildings,
        allies,
        gold: 400,
        sworn: 2,
        ..Muster::default()
    };
    assert_eq!(points_of(&ours.lines()), 1 + 5 + 3 + 2);
    let file = tempfile::NamedTempFile::new().unwrap();
    write_muster(&ours, file.path()).unwrap();
    assert_eq!(Source::read(file.path()).unwrap().muster().unwrap(), ours);
    let theirs = Muster { name: "Theirs".into(), rabble: 1, ..ours.clone() };
    assert!(
        Muster::battle(&[ours, theirs], false).unwrap_err()[0]
            .cause
            .contains("cost 500 gp for a just cause, and there are only 400 gp")
    );
}
