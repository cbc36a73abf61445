//! The editor by keys alone. A new level's cursor sets out from hex 10.9.

use egui::Event;
use tempfile::TempDir;

use super::panels::Bench;
use crate::{readers::LEVY, support::hex};

#[test]
fn terrain_is_dabbed_dragged_and_filled_and_a_drag_is_one_step_of_undo() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    let row = ["9.9", "8.9", "7.9", "6.9", "5.9", "4.9"];
    bench.press("B Shift+Left Space Shift+Left Shift+Left Shift+Space Shift+Left Shift+Left Space Shift+Left");
    assert_eq!(bench.letters(&row), "f.fff.");
    bench.press("Z");
    assert_eq!(bench.letters(&row), "f.....");
    bench.press("F Space");
    assert_eq!(bench.letters(&row), "ffffff");
}

#[test]
fn a_way_cuts_corners_to_reach_every_neighbour_and_is_erased_and_hidden() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.press("D Shift+Left Space Shift+Down Shift+Right Shift+Down Escape");
    assert_eq!(bench.setup().map.roads, [[hex("9.9"), hex("10.11")]]);
    bench.press("X Space U Space");
    assert_eq!(bench.setup().map.roads, [[hex("9.9"), hex("9.10")]]);
    assert_eq!(bench.setup().map.gm_only.hexes, [hex("10.11")]);
}

#[test]
fn picking_another_tool_ends_a_drag_and_costs_no_earlier_way() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.press("R Shift+Left Space Shift+Left Space D Space Shift+Left R Shift+Left");
    assert_eq!(bench.setup().map.rivers, [[hex("9.9"), hex("8.9")]]);
    assert_eq!(bench.setup().map.roads, [[hex("8.9"), hex("7.9")]]);
}

#[test]
fn a_site_is_founded_named_and_moved_and_the_cursor_waits_through_the_army_chooser() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.press("T Shift+Left Space Enter Tab Tab");
    bench.send(Event::Text(" Green".into()));
    bench.press("Escape V Shift+Space Shift+Up Shift+Up Space A Space Escape");
    bench.send(Event::Paste(LEVY.into()));
    bench.press("Enter L Space");

    let (setup, at) = (bench.setup(), hex("9.7"));
    assert_eq!((&*setup.sites[0].name, setup.sites[0].at), ("Village Green", at));
    assert_eq!((setup.armies[0].at, setup.map.labels[0].at), (at, at));
}

#[test]
fn escape_leaves_the_list_of_keys_and_then_a_control_before_it_closes_the_level() {
    let folder = TempDir::new().unwrap();
    let mut bench = Bench::with_a_new_level(&folder);
    bench.press("F2");
    bench.wait_for("Continue");
    bench.press("Escape Tab Escape");
    assert_eq!(bench.setup().title, "New level");
    bench.press("Escape");
    bench.wait_for("Create");
}
