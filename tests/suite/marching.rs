//! M2 and M3.

use hexmarch::{
    game::{Audience, Awaiting, Order},
    level::SideId,
    map::{Grid, Hex, Orientation, Stagger},
};

use crate::support::{Table, hex};

/// Where the army stands at the end of each day, after one order.
fn nightly_camps(map: &str, speed: i32, goal: &str, days: usize) -> Vec<String> {
    let mut table = Table::on_map(map, &[&format!("Blue Orcs 2.1 speed: {speed}"), "Red Elves 1.1"], "");
    let view = table.view();
    let promised = view.route(&view.forces[&table.id("Orcs")], hex(goal)).unwrap().total_days();
    assert_eq!(promised as usize, days, "the route promises the days that the march takes");
    table.march("Orcs", goal);
    let camp = |_| {
        table.end_turns(2);
        table.at("Orcs")
    };
    (0..days).map(camp).collect()
}

#[test]
fn clear_ground_costs_1_and_difficult_ground_2() {
    assert_eq!(nightly_camps("...cf..", 2, "7.1", 3), ["4.1", "5.1", "7.1"]);
}

#[test]
fn a_last_point_is_kept_for_the_same_hex() {
    assert_eq!(nightly_camps("..fh", 1, "4.1", 4), ["2.1", "3.1", "3.1", "4.1"]);
    assert_eq!(nightly_camps("..mbd", 3, "5.1", 2), ["3.1", "5.1"]);
}

#[test]
fn a_kept_point_is_lost_on_any_other_hex() {
    let mut table = Table::on_map("f.f..", &["Blue Orcs 2.1 speed: 1", "Red Elves 5.1"], "");
    table.march("Orcs", "3.1");
    table.end_turns(2);
    table.march("Orcs", "1.1");
    assert_eq!(table.at("Orcs"), "2.1");
}

#[test]
fn a_river_is_difficult_and_any_step_along_a_road_is_clear() {
    assert_eq!(nightly_camps(r#"...../~~.~~; rivers: [["3.1", "3.2"]]"#, 2, "5.1", 2), ["3.1", "5.1"]);
    assert_eq!(nightly_camps(r#"..m~f; roads: [["2.1", "5.1"]]"#, 3, "5.1", 1), ["5.1"]);
    assert_eq!(nightly_camps(r#"..ff; roads: [["3.1", "4.1"]]"#, 1, "4.1", 3), ["2.1", "3.1", "4.1"]);
}

#[test]
fn a_level_can_add_its_own_terrain() {
    let map = r#"..xx; kinds: [(letter: 'x', name: "Ash", going: "difficult", look: "desert")]"#;
    assert_eq!(nightly_camps(map, 2, "4.1", 2), ["3.1", "4.1"]);
}

#[test]
fn water_is_impassable_and_the_refusal_says_so() {
    let mut table = Table::on_map("..~.", &["Blue Orcs 2.1", "Red Elves 1.1"], "");
    let (view, force) = (table.view(), table.id("Orcs"));
    assert!(view.route(&view.forces[&force], hex("3.1")).unwrap_err().0.contains("Water is impassable"));
    assert!(view.route(&view.forces[&force], hex("4.1")).unwrap_err().0.contains("bar every way"));
    for route in [vec![hex("3.1")], vec![hex("4.1")], vec![hex("9.9")], vec![]] {
        assert!(table.refusal(Order::March { force, route }).contains("A route must"));
    }
}

#[test]
fn the_quickest_route_has_the_fewest_points_and_then_the_fewest_hexes() {
    let table = Table::on_map(".f../....", &["Blue Orcs 1.1", "Red Elves 4.2"], "");
    let view = table.view();
    let route = view.route(&view.forces[&table.id("Orcs")], hex("3.1")).unwrap();
    assert_eq!((route.miles(), route.path), (24, ["1.1", "2.1", "3.1"].map(hex).to_vec()));
}

#[test]
fn reach_is_todays_points_and_ends_at_enemies() {
    let table = Table::on_map("f.....", &["Blue Orcs 3.1 speed: 2", "Red Elves 4.1"], "");
    let view = table.view();
    let mut reach = view.reach(&view.forces[&table.id("Orcs")]);
    reach.sort();
    assert_eq!(reach, ["2.1", "3.1", "4.1"].map(hex));
}

#[test]
fn friends_share_a_hex_and_an_enemys_hex_stops_the_march_and_joins_everyone() {
    let armies = ["Blue Orcs 1.1 speed: 5", "Blue Trolls 2.1", "Red Elves 3.1", "Red Men 3.1"];
    let mut table = Table::on_map(".....", &armies, "");
    let force = table.id("Orcs");
    table.order(Order::March { force, route: ["2.1", "3.1", "4.1"].map(hex).into() }, &[]);
    table.march("Orcs", "5.1");
    table.end_turns(1);
    assert_eq!(table.at("Orcs"), "3.1");
    let attackers: Vec<_> = table.view().battle.unwrap().parties.iter().map(|party| party.attacker).collect();
    assert_eq!(attackers, [true, false, false]);
}

#[test]
fn a_standing_order_can_be_changed_before_it_moves_and_is_secret() {
    let mut table = Table::on_map(".......", &["Blue Orcs 2.1", "Red Elves 1.1"], "");
    table.march("Orcs", "7.1");
    table.end_turns(1);
    let force = table.id("Orcs");
    assert_eq!(table.game.view(Audience::Side(SideId(1))).forces[&force].march, None);
    assert!(table.refusal(Order::Rest { force }).contains("not the turn of Blue"));
    table.end_turns(1);
    table.order(Order::Rest { force }, &[]);
    table.end_turns(1);
    assert_eq!((table.at("Orcs").as_str(), table.game.awaiting()), ("4.1", Awaiting::Marches(SideId(1))));
}

#[test]
fn each_grid_has_its_own_neighbours_and_finds_a_hex_from_its_centre() {
    for (orientation, stagger, expected) in [
        (Orientation::Pointy, Stagger::Even, ["1.2", "2.1", "2.3", "3.1", "3.2", "3.3"]),
        (Orientation::Pointy, Stagger::Odd, ["1.1", "1.2", "1.3", "2.1", "2.3", "3.2"]),
        (Orientation::Flat, Stagger::Even, ["1.2", "1.3", "2.1", "2.3", "3.2", "3.3"]),
        (Orientation::Flat, Stagger::Odd, ["1.1", "1.2", "2.1", "2.3", "3.1", "3.2"]),
    ] {
        let (grid, middle) = (Grid { first: Hex::FIRST, columns: 3, rows: 3, orientation, stagger }, Hex::new(2, 2));
        let mut around = grid.around(middle);
        for (edge, next) in around.into_iter().enumerate() {
            let between = (grid.corners(middle)[edge] + grid.corners(middle)[(edge + 1) % 6]) / 2.0;
            assert!(between.distance((grid.centre(middle) + grid.centre(next)) / 2.0) < 1e-4);
            assert_eq!(grid.hex_at(grid.centre(next)), next);
        }
        around.sort();
        assert_eq!(around, expected.map(hex));
    }
}
