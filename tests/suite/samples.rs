//! Against other people's figures, in the folder that `HEXMARCH_SAMPLES` names.

use std::path::PathBuf;

use hexmarch::files::{Source, army_as_json, army_as_text};
use itertools::Itertools;
use serde_json::Value;

use crate::commands::json_of;

fn sample(name: &str) -> String {
    std::fs::read_to_string(
        PathBuf::from(std::env::var_os("HEXMARCH_SAMPLES").expect("HEXMARCH_SAMPLES is set")).join(name),
    )
    .unwrap()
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
