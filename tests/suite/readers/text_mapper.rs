//! Text Mapper's maps, and the sandbox that any import makes.

use std::sync::Arc;

use hexmarch::{
    files::{ImportedMap, level_as_text},
    game::{Audience, Awaiting, Game, Order, Settings, gm::Override},
    level::{Level, SideId, ready_made},
    map::{Hex, Marcher, Orientation},
    rules::Gait,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use serde_json::json;

use crate::{
    commands::json_of,
    support::{hex, read_level, read_save, save_text},
};

const MARCHES: &str = "# The western marches
-0100 light-green bushes village \"Gull's Rest\" 20
0000 green trees “Crow Wood”
01.00 water keep
-0101 white mountain cliff1
0101 grey mire note=\"Sunken road\"
0101 shadow
-0102 soil
0002 mire
0102 ocean
020201 forest
-0100-0000-0001 road \"Salt Way\"
0002-0003 river
0000-0101 border
river path attributes stroke=\"blue\"
include https://example.org/icons.txt
what is this
";

fn import(text: &str) -> ImportedMap {
    ImportedMap::from_bytes("the-marches.txt", text.as_bytes()).unwrap()
}

fn level_of(map: &ImportedMap) -> Arc<Level> {
    read_level(&level_as_text(&map.level())).unwrap()
}

fn squares(first: i32, side: i32) -> String {
    let numbers = first..first + side;
    iproduct!(numbers.clone(), numbers).map(|(column, row)| format!("{column:03}.{row:03} grass\n")).collect()
}

#[test]
fn a_ragged_map_keeps_its_numbers_places_and_ways() {
    let level = level_of(&import(MARCHES));
    let map = level.map();
    assert_eq!(level.setup().title, "The marches");
    assert_eq!(level.setup().map.terrain, [". f ~", "m _ .", ". . ~"]);
    assert_eq!(map.grid.require(hex("2.0")).unwrap_err(), "hex 2.0 is off the map, which runs from -1.0 to 1.2");
    assert_eq!(level.site_at(hex("-1.0")).unwrap().name, "Gull's Rest");
    assert_eq!(map.labels.iter().map(|label| &label.text).collect_vec(), ["Crow Wood", "Salt Way", "Keep"]);
    assert_eq!(json!([map.roads, map.rivers]), json!([[["-1.0", "0.0"]], [["0.2"]]]));
    assert_eq!(level.setup().notes[0].text, "note: Sunken road");
    let flyer = Marcher { gait: Gait::Flies, ..Marcher::fresh(map, hex("0.0"), 2) };
    assert!(!flyer.route_to(hex("0.2"), &Default::default()).unwrap().path.contains(&hex("0.1")));
}

#[test]
fn whatever_is_left_out_is_named() {
    let notes = import(MARCHES).summary().notes.join("\n");
    for part in
        ["never opened", "level 1 (1)", "1 line, neither hex nor path: 17", "cliff1 (1)", "border (1)", "keep (1)"]
    {
        assert!(notes.contains(part), "{part} is not in:\n{notes}");
    }
}

#[test]
fn unknown_terrain_is_counted_and_can_be_assigned() {
    let mut map = import(MARCHES);
    assert_eq!(map.unknown().iter().map(|name| (&*name.name, name.hexes)).collect_vec(), [("mire", 2)]);
    assert!(map.assign("mire", 'x').is_err() && map.assign("moss", 'b').is_err());
    map.assign("Mire", 'b').unwrap();
    map.assign("bushes", '~').unwrap();
    let summary = map.summary();
    assert_eq!((summary.hexes, summary.terrain["marsh"], summary.unknown.len()), (8, 2, 0));
    assert!(level_of(&map).setup().sites.is_empty());
}

#[test]
fn gaps_in_a_path_are_filled_as_text_mapper_fills_them() {
    let level = level_of(&import(&format!("{}0101-0504 trail", squares(1, 5))));
    assert_eq!(level.map().roads, [["0101", "0201", "0302", "0402", "0503", "0504"].map(hex)]);
}

#[test]
fn every_layout_has_the_right_neighbours_either_side_of_zero() {
    for (options, orientation, touches) in [
        ("", Orientation::Flat, (1, -1)),
        ("option swap-even-odd", Orientation::Flat, (1, 1)),
        ("option horizontal", Orientation::Pointy, (-1, 1)),
        ("option horizontal\noption swap-even-odd", Orientation::Pointy, (1, 1)),
    ] {
        let map = import(&format!("{}-02-02-0201 road\n{options}", squares(-2, 5)));
        let (grid, road) = (level_of(&map).map().grid, &map.level().map.roads[0]);
        assert_eq!(grid.orientation, orientation);
        for odd in [-1, 1] {
            assert_eq!(grid.distance(Hex::new(odd, odd), Hex::new(odd + touches.0, odd + touches.1)), 1, "{options}");
        }
        assert!(road.iter().tuple_windows().all(|(&from, &to)| grid.distance(from, to) == 1));
    }
}

#[test]
fn march_takes_another_tools_map_and_its_numbers() {
    let route = json_of(&[("m.txt", MARCHES)], "march m.txt --from -1.0 --to 0000 --speed 1");
    assert_eq!(route, json!({ "days": 1, "miles": 12, "path": ["-1.0", "0.0"] }));
}

#[test]
fn an_empty_sandbox_waits_for_the_gm_to_fill_it() {
    let mut game = Game::new(level_of(&import(MARCHES)), Settings { gm: true, ..Settings::default() });
    assert_eq!(game.awaiting(), Awaiting::Marches(SideId(0)));
    game.apply(Order::Gm(Override::PassDays)).unwrap();
    for side in [SideId(1), SideId(0)] {
        assert!(matches!(game.awaiting(), Awaiting::Marches(_)));
        game.apply(Order::Gm(Override::AddArmy { side, at: hex("-1.2"), stats: ready_made()[9].clone().into() }))
            .unwrap();
    }
    game.apply(Order::EndTurn).unwrap();
    assert!(read_save(&save_text(&game)).unwrap().replay().unwrap().view(Audience::Gm).battle.is_some());
}

#[test]
fn the_largest_map_imports_and_what_is_no_map_is_refused() {
    assert_eq!(level_of(&import(&squares(0, 512))).map().grid.last(), hex("511.511"));
    for (bytes, cause) in [
        (&b"001.001 grass\n513.001 grass"[..], "m: the map is 513 × 1 hexes"),
        (b"99999.01 grass", "m: the first hex is 99999.1"),
        (b"Dear diary", "m:1: this is not a map"),
        (b"", "m:1: this is not a map"),
        (b"0101 empty\ninclude gridmapper.txt", "m:2: this is a map of squares"),
        (b"0101 grass\n01.01-9999999.01 road", "m:2: rivers and roads may cover"),
        (b"\x89PNG\r\n\x1a\n", "m: this is a picture"),
        (b"(version: 1, title: \"Mine\")", "m:1: this is one of Hexmarch's own files"),
    ] {
        let refusal = ImportedMap::from_bytes("m", bytes).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(super::seeded(256))]

    #[test]
    fn a_mangled_map_is_refused_or_else_makes_a_sound_level(text in super::mangled(MARCHES)) {
        if let Ok(map) = ImportedMap::from_bytes("m", text.as_bytes()) {
            prop_assert_eq!(level_of(&map).setup().clone(), map.level());
        }
    }
}
