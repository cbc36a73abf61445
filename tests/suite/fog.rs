//! M7, and that nothing leaks.

use hexmarch::{
    game::{
        Audience, News, Order, Reply, View,
        gm::{Disclosure, Override, Subject},
    },
    level::SideId,
    rules::Condition,
    ui::photograph,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{Table, army, hex};

const FOG: &str = "options: (fog: true)";

fn blue(table: &Table) -> View {
    table.game.view(Audience::Side(SideId(0)))
}

fn sees(table: &Table, name: &str) -> bool {
    blue(table).on_map().any(|force| &*force.name == name)
}

#[test]
fn armies_and_sites_see_two_hexes_or_three_from_on_high_and_woods_hide_all_but_neighbours() {
    let tower = r#", sites: [(name: "Tower", kind: "watchtower", at: "4.1", holder: "Blue")]"#;
    for (map, at, more, seen) in [
        ("........", 3, "", true),
        ("........", 4, "", false),
        ("h.......", 4, "", true),
        ("m.......", 5, "", false),
        ("..f.....", 3, "", false),
        (".j......", 2, "", true),
        ("........", 7, tower, true),
        ("........", 8, tower, false),
    ] {
        let table = Table::on_map(map, &["Blue Orcs 1.1", &format!("Red Elves {at}.1")], &format!("{FOG}{more}"));
        assert_eq!(sees(&table, "Elves"), seen, "{map} at {at}");
    }
}

#[test]
fn allies_share_what_they_see() {
    let sides = r#"sides: [(name: "Blue"), (name: "Red"), (name: "Gold", team: "Blue")]"#;
    assert!(sees(
        &Table::on_map("........", &["Blue Orcs 1.1", "Red Elves 8.1", "Gold Men 6.1"], &format!("{FOG}, {sides}")),
        "Elves"
    ));
}

#[test]
fn a_march_halts_on_sighting_a_new_enemy_and_explored_ground_stays_known() {
    let mut table = Table::on_map("...h......", &["Blue Orcs 1.1 speed: 9", "Red Elves 8.1"], FOG);
    assert!(blue(&table).map.is_uncharted(hex("4.1")));
    table.march("Orcs", "7.1");
    assert_eq!(table.at("Orcs"), "6.1");
    assert!(table.game.undo().is_err());
    table.march("Orcs", "1.1");
    assert_eq!((blue(&table).map.terrain(hex("8.1")).name.as_str(), sees(&table, "Elves")), ("Plains", false));
}

#[test]
fn an_enemy_that_slips_away_is_seen_only_as_far_as_sight_goes_and_leaves_a_marker() {
    let mut table = Table::on_map("........", &["Blue Orcs 1.1", "Red Elves 2.1 speed: 5"], FOG);
    table.end_turns(1);
    table.march("Elves", "7.1");
    table.end_turns(3);
    let (view, force) = (blue(&table), table.id("Elves"));
    assert_eq!(
        (view.forces[&force].hex, view.forces[&force].last_seen, view.armies.get(&force)),
        (hex("3.1"), Some(1), None)
    );
    let marches: Vec<_> = view
        .recent
        .iter()
        .map(|report| &report.news)
        .filter(|news| matches!(news, News::Marched { .. } | News::Glimpsed { .. }))
        .collect();
    assert_eq!(marches, [&News::Glimpsed { force, path: vec![hex("2.1"), hex("3.1")] }]);
}

#[test]
fn a_route_into_the_unknown_is_not_refused_but_halts_at_what_it_meets() {
    let mut table = Table::on_map("....~..", &["Blue Orcs 1.1 speed: 9", "Red Elves 7.1 speed: 1; hidden: true"], FOG);
    let (view, force) = (blue(&table), table.id("Orcs"));
    let route = view.route(&view.forces[&force], hex("6.1")).unwrap().path[1..].to_vec();
    table.order(Order::March { force, route }, &[]);
    assert_eq!(table.at("Orcs"), "4.1");
}

#[test]
fn the_gm_hides_and_reveals_with_no_fog_and_keeps_notes_private() {
    let mut table = Table::on_map(
        "........",
        &["Blue Orcs 1.1", "Red Elves 2.1"],
        r#"sites: [(name: "Den", kind: "camp", at: "7.1")]"#,
    );
    table.game.seat_a_gm();
    let subjects = [Subject::Force(table.id("Elves")), Subject::Site(hex("7.1")), Subject::Hex(hex("8.1"))];
    table.order(Order::Gm(Override::Note { about: subjects[0], text: "Spies".into() }), &[]);
    for shown in [false, true] {
        subjects.into_iter().for_each(|what| table.order(Order::Gm(Override::Reveal { what, shown }), &[]));
        let view = table.game.view(Audience::Players);
        assert_eq!(
            [view.forces.len() == 2, view.site_at(hex("7.1")).is_some(), !view.map.is_uncharted(hex("8.1"))],
            [shown; 3]
        );
        assert_eq!(table.view().forces[&table.id("Elves")].secret, !shown);
        assert!(!format!("{view:?}").contains("Spies"));
    }
}

/// Everything in a view but the level's setup, which no screen takes secrets from.
fn contents(table: &Table) -> String {
    let view = table.game.view(Audience::Players);
    let terrain: Vec<_> = (1..=12)
        .flat_map(|column| (1..=3).map(move |row| hexmarch::map::Hex::new(column, row)))
        .map(|hex| view.map.terrain(hex).letter)
        .collect();
    let (forces, battle) =
        ((&view.forces, &view.armies, &view.commanders, &view.holders), (&view.awaiting, &view.battle));
    format!(
        "{terrain:?} {forces:?} {battle:?} {:?} {:?} {:?} {:?}",
        view.sight, view.objectives, view.table, view.recent
    )
}

/// Blue scouts the west, while what the parameters choose goes on in the east.
fn with_secrets((letter, row, hp, goal): (usize, i32, i32, i32)) -> Table {
    let east = ["....", "ffhm", ".h.."][letter];
    let map = format!("........{east}/..f.....{east}/........{east}");
    let lurker = format!(r#"Red Lurkers 10.{row} current_hp: {hp}, commander: (name: "Secret {hp}")"#);
    let rest = format!(
        r#"{FOG}, sites: [(name: "Den {hp}", kind: "camp", at: "12.{goal}")], objectives: [(team: "Red", goal: All([LastUntil(9), Hold(sites: ["Den {hp}"])])), (team: "Blue", goal: DestroyEnemy)]"#
    );
    let mut table = Table::on_map(&map, &["Blue Orcs 1.2", "Red Elves 4.1", &lurker], &rest);
    table.march("Orcs", "2.2");
    table.end_turns(1);
    table.march("Lurkers", &format!("12.{goal}"));
    table.end_turns(5);
    table
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn games_that_differ_only_in_secrets_give_the_same_players_view(secrets in [(0..3_usize, 1..4, 1..28, 1..4), (0..3_usize, 1..4, 1..28, 1..4)]) {
        let [one, other] = secrets.map(with_secrets);
        prop_assert_eq!(contents(&one), contents(&other));
    }
}

#[test]
fn and_the_same_picture_pixel_for_pixel() {
    let [one, other] = [(0, 1, 9, 1), (1, 3, 20, 2)].map(with_secrets);
    let picture = |table: &Table, audience| photograph(&table.game.view(audience), [640, 360]).unwrap();
    assert!(picture(&one, Audience::Players) == picture(&other, Audience::Players));
    assert!(picture(&one, Audience::Gm) != picture(&other, Audience::Gm));
}

#[test]
fn the_players_learn_of_the_enemy_only_what_the_gm_chooses() {
    let fought = |disclosure, hp, dv| {
        let mut table = Table::battle([army("Orcs")], [army("Elves").hp(hp).with(|army| army.dv = Some(dv))]);
        table.game.seat_a_gm();
        table.order(Order::Gm(Override::Disclose(disclosure)), &[]);
        table.fight(&[14, 12]);
        table
    };
    let worn = fought(Disclosure::Words, 23, 15);
    assert_eq!(worn.game.view(Audience::Players).armies[&worn.id("Elves")].condition, Some(Condition::Worn));
    assert_eq!(contents(&worn), contents(&fought(Disclosure::Words, 20, 15)));
    assert_eq!(contents(&fought(Disclosure::Nothing, 27, 12)), contents(&fought(Disclosure::Nothing, 12, 17)));
    assert_ne!(contents(&fought(Disclosure::Everything, 23, 15)), contents(&fought(Disclosure::Everything, 20, 15)));
}

#[test]
fn a_die_that_is_awaited_does_not_tell_the_players_what_the_enemy_adds_to_it() {
    let waiting = |disclosure, om| {
        let mut table = Table::battle([army("Orcs")], [army("Elves").with(|army| army.om = Some(om))]);
        table.game.seat_a_gm();
        table.order(Order::Gm(Override::Disclose(disclosure)), &[]);
        table.game.apply(Order::Fight).unwrap();
        table.game.answer(Reply::Die(14)).unwrap();
        table.game.view(Audience::Players).awaiting
    };
    assert_eq!(waiting(Disclosure::Nothing, 3), waiting(Disclosure::Nothing, 9));
    assert_ne!(waiting(Disclosure::Everything, 3), waiting(Disclosure::Everything, 9));
}
