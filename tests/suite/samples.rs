//! Against other people's figures, in the folder that `HEXMARCH_SAMPLES` names.

use std::path::PathBuf;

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

#[test]
#[ignore = "needs the samples"]
fn blocks_with_a_label_on_each_line_read_as_expected() {
    let expected: Value = serde_json::from_str(&sample("stat-blocks/expected.json")).unwrap();
    for name in ["02.txt", "07.txt"] {
        assert_has(
            &json_of(&[(name, &sample(&format!("stat-blocks/{name}")))], &format!("army {name}"))[0],
            &expected[name][0],
        );
    }
}
