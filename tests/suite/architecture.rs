//! Holds the arrows of `docs/architecture.md` by reading the source.

use std::path::{Path, PathBuf};

use regex::Regex;

/// A folder may use those before it.
const LAYERS: [&str; 17] = [
    "rules",
    "map",
    "level",
    "skirmish",
    "game",
    "odds",
    "files",
    "chronicle",
    "ai",
    "simulation",
    "sound",
    "look",
    "play",
    "board",
    "ui",
    "app",
    "cli",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_folder_uses_only_those_before_it_and_neither_screens_nor_computer_players_hold_the_game() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = root.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len(), "every folder has its place in the order");
    for (place, layer) in LAYERS.iter().enumerate() {
        let later =
            LAYERS[place + 1..].iter().map(|later| format!(r"(crate::|crate::\{{[^;]*\W){later}(::|\s*[,}};])"));
        let bevy = (place < LAYERS.iter().position(|layer| *layer == "play").unwrap()).then(|| r"\bbevy::".to_owned());
        let game = ["odds", "ai", "board", "ui"].contains(layer).then(|| r"\b(Game|Playable)\b".to_owned());
        for forbidden in later.chain(bevy).chain(game).map(|pattern| Regex::new(&pattern).unwrap()) {
            for file in sources(&root.join(layer)) {
                let text = std::fs::read_to_string(&file).unwrap();
                assert_eq!(forbidden.find(&text).map(|found| found.as_str()), None, "in {}", file.display());
            }
        }
    }
}

#[test]
fn nothing_that_a_seed_decides_uses_the_platforms_own_mathematics() {
    let platforms = r"\.(pow[fi]|exp2?|exp_m1|ln|ln_1p|log(2|10)?|a?(sin|cos|tan)h?|sin_cos|atan2|cbrt|hypot|algebraic_\w+)\(|from_angle";
    let (platforms, root) = (Regex::new(platforms).unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    for layer in ["rules", "map", "level", "skirmish", "game", "odds", "ai", "simulation"] {
        for file in sources(&root.join(layer)) {
            let text = std::fs::read_to_string(&file).unwrap();
            assert_eq!(
                platforms.find(&text).map(|found| found.as_str()),
                None,
                "in {}: use rules::portable",
                file.display()
            );
        }
    }
}
