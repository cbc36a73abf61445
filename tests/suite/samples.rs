//! Against other people's figures, in the folder that `HEXMARCH_SAMPLES` names.

use std::path::PathBuf;

use hexmarch::{
    files::{ImportedMap, Source, army_as_json, army_as_text},
    level::Level,
    map::{Hex, Orientation},
};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{commands::json_of, support::hex};

fn path_of(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("HEXMARCH_SAMPLES").expect("HEXMARCH_SAMPLES is set")).join(name)
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(path_of(name)).unwrap()
}

fn assert_has(found: &Value, expected: &Value) {
    match expected.as_object() {
        Some(fields) => fields.iter().for_each(|(key, value)| assert_has(&found[key], value)),
        None => assert_eq!(found, expected),
    }
}

#[test]
#[ignore = "needs the samples"]
fn the_builder_reproduces_published_armies() {
    let armies: Vec<Value> = serde_json::from_str(&sample("armies.json")).unwrap();
    assert!(!armies.is_empty());
    for army in armies {
        let line = format!("army --cr {} --size {} --hit-die {}", army["unit_cr"], army["size"], army["hit_die"])
            .replace('"', "");
        let built = &json_of(&[], &line)[0];
        assert_eq!((&built["acr"], &built["hp"]), (&army["acr"], &army["hp"]), "{}", army["name"]);
    }
}

/// The same text as other programs would save it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let wide = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
    let narrow = [text.into(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")];
    narrow.map(String::into_bytes).into_iter().chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]).collect()
}

#[test]
#[ignore = "needs the samples"]
fn every_stat_block_reads_as_expected_however_it_is_saved() {
    let expected: Value = serde_json::from_str(&sample("stat-blocks/expected.json")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let cases: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, str::to_uppercase];
    for ((name, expected), case) in expected.as_object().unwrap().iter().cartesian_product(cases) {
        for bytes in resaved(&case(&sample(&format!("stat-blocks/{name}")))) {
            std::fs::write(&file, bytes).unwrap();
            let read = Source::read(file.path()).unwrap().armies();
            let Some(expected) = expected.as_array() else {
                assert!(read.unwrap_err().to_string().contains("another game system"), "{name}");
                continue;
            };
            let armies = read.unwrap_or_else(|fault| panic!("{name}: {fault}")).armies;
            assert_eq!(armies.len(), expected.len(), "{name}");
            for (army, expected) in armies.iter().zip(expected) {
                let mut expected = expected.clone();
                for pointer in ["/name", "/commander/name"] {
                    expected
                        .pointer_mut(pointer)
                        .into_iter()
                        .for_each(|name| *name = case(name.as_str().unwrap()).into());
                }
                assert_has(&army_as_json(army), &expected);
                let copy = Source::new("copy", army_as_text(army)).armies().unwrap().armies;
                assert_eq!(army_as_json(&copy[0]), army_as_json(army));
            }
        }
    }
}

/// How many hexes some ways touch, and how many links they have.
fn extent(ways: &[Vec<Hex>]) -> (usize, usize) {
    (ways.iter().flatten().unique().count(), ways.iter().map(|way| way.len() - 1).sum())
}

#[test]
#[ignore = "needs the samples"]
fn text_mapper_maps_read_as_expected_however_they_are_saved() {
    let expected = [
        ("hex-describe-default-map.txt", (20, 10, 200), 25, 0, (147, 133), (51, 48)),
        ("gnomeyland-example.txt", (12, 6, 57), 14, 42, (0, 0), (4, 3)),
    ];
    for (name, size, sites, labels, rivers, roads) in expected {
        let text = sample(&format!("maps/{name}"));
        let clean = ImportedMap::from_bytes(name, text.as_bytes()).unwrap();
        let (summary, level) = (clean.summary(), Level::new(clean.level()).unwrap());
        assert_eq!((summary.columns, summary.rows, summary.hexes), size);
        assert!(summary.unknown.is_empty() && summary.notes.iter().any(|note| note.contains("never opened")));
        assert_eq!((level.setup().sites.len(), level.map().labels.len()), (sites, labels));
        assert_eq!((extent(&level.map().rivers), extent(&level.map().roads)), (rivers, roads));
        for bytes in resaved(&text) {
            assert_eq!(ImportedMap::from_bytes(name, &bytes).unwrap().level(), clean.level());
        }
        let shouted = ImportedMap::from_bytes(name, text.to_uppercase().as_bytes()).unwrap().level().map;
        assert_eq!((&shouted.terrain, &shouted.roads), (&level.setup().map.terrain, &level.setup().map.roads));
    }
    let terrain = ImportedMap::read(&path_of("maps/hex-describe-default-map.txt")).unwrap().summary().terrain;
    assert_eq!(
        json!(terrain),
        json!({ "mountains": 92, "marsh": 22, "forest": 52, "hills": 17, "plains": 14, "water": 3 })
    );
}

#[test]
#[ignore = "needs the samples"]
fn worldographer_maps_read_as_expected() {
    let read = |name: &str| ImportedMap::read(&path_of(&format!("maps/{name}.wxx"))).unwrap();
    for (name, orientation, terrain, circles) in [
        ("columns-blank", Orientation::Flat, json!({ "plains": 15 }), 4),
        ("merge-02", Orientation::Flat, json!({ "plains": 14, "forest": 1 }), 1),
        ("rows-blank", Orientation::Pointy, json!({ "plains": 15 }), 1),
    ] {
        let map = read(&format!("2017-1.77-1.0-{name}"));
        let (summary, grid) = (map.summary(), Level::new(map.level()).unwrap().map().grid);
        assert_eq!((grid.first, grid.last(), grid.orientation), (hex("0.0"), hex("4.2"), orientation));
        assert_eq!(
            (json!(summary.terrain), summary.notes),
            (terrain, vec![format!("skipped: feature Circle ({circles})")])
        );
    }
    assert_eq!(Level::new(read("2017-1.77-1.0-merge-02").level()).unwrap().map().terrain(hex("1.1")).name, "Forest");
    let layers = read("2025-2.06-13x11-941577-layers");
    assert_eq!((layers.summary().hexes, layers.summary().unknown), (143, vec!["Flat Dead Soil".into()]));
    assert_eq!(layers.level().sites.iter().map(|site| site.at).collect_vec(), ["3.2", "0.0", "1.0"].map(hex));
}

/// Checks the keys that are about a list or about what must not be, and leaves the plain ones.
fn assert_reported_army(found: &Value, expected: &mut Value) {
    let mut take = |key: &str| expected.as_object_mut().unwrap().remove(key).unwrap_or(json!([]));
    let has = |list: &Value, name: &Value| {
        let name = name.as_str().unwrap().to_lowercase();
        list.as_array().unwrap().iter().any(|entry| entry.as_str().unwrap().to_lowercase().starts_with(&name))
    };
    let (special, boons) = (&found["special"], &found["commander"]["boons"]);
    for (key, list, wanted) in
        [("special_has", special, true), ("special_lacks", special, false), ("boons_has", boons, true)]
    {
        assert!(take(key).as_array().unwrap().iter().all(|name| has(list, name) == wanted), "{found}");
    }
    assert_ne!(found["consumption"], take("consumption_not"));
    assert_has(found, expected);
}

#[test]
#[ignore = "needs the samples"]
fn every_reported_file_gives_its_expected_values() {
    let files = std::fs::read_dir(path_of("reported")).unwrap().map(|file| file.unwrap().path());
    let mut checked = 0;
    for file in files.filter(|file| file.extension().unwrap() != "ron") {
        let Ok(expected) = std::fs::read_to_string(file.with_extension("expected.json")) else { continue };
        println!("{}", file.display());
        checked += 1;
        match serde_json::from_str(&expected).unwrap() {
            Value::Array(mut expected) => {
                let armies = Source::read(&file).unwrap().armies().unwrap().armies;
                armies
                    .iter()
                    .zip_eq(&mut expected)
                    .for_each(|(army, expected)| assert_reported_army(&army_as_json(army), expected));
            }
            expected if expected["message"].is_string() => {
                assert!(Source::read(&file).unwrap().armies().unwrap_err().to_string().contains("date"));
            }
            expected => {
                let map = ImportedMap::read(&file).unwrap();
                for key in ["columns", "rows", "hexes", "terrain", "unknown"] {
                    assert_eq!(json!(map.summary())[key], expected[key]);
                }
                let setup = map.level();
                let open =
                    json!([setup.sites.iter().filter(|site| !site.hidden).collect_vec(), setup.map.labels]).to_string();
                for (key, is_seen) in [("players_see", true), ("players_do_not_see", false)] {
                    let mut names = expected[key].as_array().into_iter().flatten();
                    assert!(names.all(|name| open.contains(name.as_str().unwrap()) == is_seen));
                }
                expected["sites"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .zip(&setup.sites)
                    .for_each(|(expected, site)| assert_has(&json!(site), expected));
            }
        }
    }
    assert!(checked > 25);
    for (name, tool) in [("hex-kit.map", "Hex Kit"), ("tiled.tmx", "Tiled"), ("wesnoth.map", "Wesnoth")] {
        assert!(
            ImportedMap::read(&path_of("reported").join(name))
                .unwrap_err()
                .to_string()
                .contains(&format!("from {tool}"))
        );
    }
}

#[test]
#[ignore = "needs the samples"]
fn hex_keys_read_as_expected() {
    for (name, size, sites) in [("gongburg", (7, 5, 33), 0), ("barbarian", (6, 4, 5), 2)] {
        let map = ImportedMap::read(&path_of(&format!("maps/{name}.csv"))).unwrap();
        let (summary, level) = (map.summary(), Level::new(map.level()).unwrap());
        assert_eq!(
            ((summary.columns, summary.rows, summary.hexes), level.setup().sites.len()),
            (size, sites),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the samples"]
fn three_examples_a_terrain_get_nine_hexes_in_ten_of_each_picture_right() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["alpine.png", "hexenbracken.jpg", "kraal.jpg", "scorched-coast.webp"] {
        let (picture, written) = (path_of("pictures").join(name), folder.path().join("level.ron"));
        let key: Value = serde_json::from_slice(&std::fs::read(picture.with_extension("json")).unwrap()).unwrap();
        let examples = key["examples"].as_object().unwrap();
        let line = format!(
            "import {} -o {} --origin {},{} --hex-width {} --size {}x{} --grid {} --stagger {} --example {}",
            picture.display(),
            written.display(),
            key["origin"][0],
            key["origin"][1],
            key["hex_width"],
            key["columns"],
            key["rows"],
            key["grid"],
            key["stagger"],
            examples.iter().map(|(hex, terrain)| format!("{hex}={terrain}")).join(" "),
        );
        let summary = json_of(&[], &line.replace('"', ""));
        let level = hexmarch::files::Playable::open(&written).unwrap().level().clone();
        let others = level.map().grid.hexes().filter(|hex| !examples.contains_key(&hex.to_string())).collect_vec();
        let is_right = |hex: &&Hex| {
            let row = key["terrain"][hex.row as usize - 1].as_str().unwrap();
            row.chars().nth(hex.column as usize - 1) == Some(level.map().terrain(**hex).letter)
        };
        let share = others.iter().filter(is_right).count() as f64 / others.len() as f64;
        println!("{name}: {:.1}% right; {}", 100.0 * share, summary["notes"]);
        assert!(share >= 0.9, "{name}");
    }
}
