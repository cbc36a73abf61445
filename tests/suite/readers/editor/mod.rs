//! The level editor, the army chooser and `import`.

mod keyboard;
mod panels;
mod running;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use hexmarch::{
    files::{Playable, SHIPPED},
    level::Level,
    map::{Grid, Hex, Map},
    rules::Faults,
};
use itertools::Itertools;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::hex;

/// A Text Mapper map of 6 × 5, with one word that is not terrain of ours.
fn vale() -> String {
    let terrain = |column, row| match (column, row) {
        (1, 1) => "quagmoss",
        (6, _) => "water",
        _ => "light-green grass",
    };
    itertools::iproduct!(1..=6, 1..=5)
        .map(|(column, row)| format!("{column:02}{row:02} {}\n", terrain(column, row)))
        .collect()
}

#[test]
fn import_writes_a_level_and_lists_what_it_could_not_place_or_else_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let import = |text: &str| {
        std::fs::write(folder.path().join("vale.txt"), text).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
        command.args(["import", "vale.txt", "-o", "vale.ron", "--json"]).current_dir(&folder).output().unwrap()
    };
    let (refused, level) = (import("Dear diary"), folder.path().join("vale.ron"));
    assert!(!refused.status.success() && !level.exists());
    assert!(String::from_utf8(refused.stderr).unwrap().starts_with("vale.txt"));

    let summary: serde_json::Value = serde_json::from_slice(&import(&vale()).stdout).unwrap();
    assert_eq!((&summary["hexes"], &summary["terrain"]["water"]), (&30.into(), &5.into()));
    assert_eq!(summary["unknown"], serde_json::json!(["quagmoss"]));
    assert_eq!(Playable::open(&level).unwrap().level().map().terrain(hex("6.2")).name, "Water");
}

#[test]
fn a_new_name_is_followed_through_every_shipped_level() {
    for shipped in SHIPPED {
        let mut setup = shipped.level().setup().clone();
        for side in setup.sides.clone() {
            setup.rename_side(&side.name, &format!("New {}", side.name));
        }
        for index in 0..setup.sites.len() {
            let old = std::mem::replace(&mut setup.sites[index].name, format!("Site {index}"));
            setup.follow_site(&old, &format!("Site {index}"));
        }
        assert_eq!(Level::new(setup).err(), None, "{}", shipped.id);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn resizing_keeps_every_hex_that_stays(edges in prop::array::uniform4(-4..4)) {
        let (level, [north, south, west, east]) = (SHIPPED[0].level(), edges);
        let (mut setup, old) = (level.setup().clone(), level.map());
        let first = Hex::new(1 - west, 1 - north);
        let grid = Grid { first, columns: old.grid.columns + west + east, rows: old.grid.rows + north + south, ..old.grid };
        setup.resize(old.grid, grid, 'd');
        let mut faults = Faults::default();
        let map = Map::build(&setup.map, &mut faults).unwrap();
        prop_assert!(!faults.any() && map.grid == grid);
        for hex in grid.hexes() {
            prop_assert_eq!(map.terrain(hex).letter, if old.grid.contains(hex) { old.terrain(hex).letter } else { 'd' });
        }
    }

    #[test]
    fn a_dragged_way_is_stored_as_its_bends_and_traces_the_same_hexes(turns in prop::collection::vec(0..6_usize, 1..30)) {
        let grid = SHIPPED[0].level().map().grid;
        let mut trail = vec![hex("7.5")];
        turns.iter().for_each(|&turn| trail.push(grid.around(trail[trail.len() - 1])[turn]));
        let traced = grid.turning_points(&trail).into_iter().tuple_windows().flat_map(|(from, to)| grid.line(from, to));
        prop_assert_eq!(traced.dedup().collect_vec(), trail);
    }
}
