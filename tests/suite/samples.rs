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
