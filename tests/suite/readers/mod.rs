//! Files as people really write them.

pub mod backdrops;
pub mod by_example;
mod editor;
mod layouts;
mod library;
mod other_maps;
mod ready_made;
mod rosters;
mod text_mapper;
mod wordings;
mod worldographer;
mod writing;

use hexmarch::{
    files::{Document, Figure, Source, army_as_json, army_as_text, level_as_text},
    rules::StatBlock,
};
use itertools::Itertools;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::json;

use crate::support::read_level;

pub const LEVY: &str = "Name: Ashford Levy
Alignment: LN
Size: Medium
Type: humans (warrior 3)
hp: 16
ACR: 3
DV: 13
OM: +3, ranged
Speed: 2
Morale: -1
Commander: Maren Holt (Cha +2, Profession [soldier] 5, Leadership 7)
";

fn read(text: &str) -> Vec<StatBlock> {
    Source::new("armies.txt", text).armies().unwrap().armies
}

fn faults(text: &str) -> String {
    Source::new("armies.txt", text).armies().unwrap_err().to_string()
}

#[test]
fn a_labelled_block_reads_whole() {
    let expected = json!({
        "name": "Ashford Levy", "alignment": "LN", "size": "medium", "type": "humans (warrior 3)", "hp": 16, "current_hp": 16,
        "acr": "3", "dv": 13, "om": 3, "ranged": true, "ranged_om": 3, "speed": 2, "morale": -1, "consumption": 1,
        "tactics": [], "resources": [], "special": [], "gained": [], "no_effect": [],
        "derived": ["consumption"],
        "commander": { "name": "Maren Holt", "charisma": 2, "ranks": 5, "leadership": 7, "boons": [], "message_magic": false },
    });
    assert_eq!(army_as_json(&read(LEVY)[0]), expected);
}

#[test]
fn untidy_files_read_the_same_as_clean_ones() {
    let utf16: Vec<u8> = format!("\u{feff}{LEVY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{LEVY}"),
        LEVY.replace('\n', "\r\n"),
        LEVY.replace('\n', "\r"),
        LEVY.replace('\n', "  \n\n"),
        LEVY.replace("-1", "−1"),
        LEVY.replace("-1", "– 1"),
        LEVY.replace(' ', "\u{a0}"),
        LEVY.replace("DV", "Defense Value (DV)")
            .replace("hp", "HP")
            .replace("LN", "lawful neutral")
            .replace("Medium", "MEDIUM"),
        LEVY.replace("Profession [soldier] 5", "Profession (Soldier) 5 ranks"),
        format!("Our armies: the spring muster\n=====\n{LEVY}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        assert_eq!(
            Source::read(file.path()).unwrap().armies().unwrap().armies,
            read(LEVY),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn several_armies_to_a_file_and_each_reads_back_from_its_own_text() {
    let second = "Name: Owls\nhp: 9 (22 max)\nOM: +3, ranged +5\nSpecial: darkvision, immunity (fire, cold),\n  scent\n\
                  Commander: Lisk, the Warden (Cha −1, message magic)\nBoons: Triage";
    let armies = read(&format!("{LEVY}{second}"));
    let owls = army_as_json(&armies[1]);
    assert_eq!(json!([owls["current_hp"], owls["hp"], owls["acr"], owls["ranged_om"]]), json!([9, 22, "4", 5]));
    assert_eq!(owls["special"], json!(["darkvision", "immunity (fire, cold)", "scent"]));
    let commander = json!({ "name": "Lisk, the Warden", "charisma": -1, "ranks": 0, "leadership": 0, "boons": ["Triage"], "message_magic": true });
    assert_eq!(owls["commander"], commander);
    for army in &armies {
        assert_eq!(army_as_json(&read(&army_as_text(army))[0]), army_as_json(army));
    }
}

#[test]
fn nothing_is_changed_or_dropped_without_a_note() {
    let read = Source::new("a.txt", LEVY.replace("-1", "+5").replace("DV:", "DVV:")).armies().unwrap();
    assert_eq!(read.armies[0].morale, 4);
    let starts = [
        "a.txt:6: ACR 3 is kept as stated; the formula gives 1",
        "a.txt:7: passed over \"DVV: 13\"",
        "a.txt:10: Morale +5",
    ];
    assert!(read.notes.iter().zip_eq(starts).all(|(note, start)| note.starts_with(start)), "{:?}", read.notes);
    assert_eq!(Figure::derived_in(&read.armies[0]), [Figure::Dv, Figure::Consumption]);
    assert_eq!(read.remarks[0].len(), 3);
}

#[test]
fn a_bad_block_names_its_line_and_cause() {
    for (from, to, expected) in [
        ("hp: 16", "hp: 10,001", "armies.txt:5: hp is 10001, but must be from 1 to 10000"),
        ("hp: 16", "hp: 20/16", "armies.txt:5: current_hp is 20"),
        ("ACR: 3", "ACR: 1/5", "armies.txt:6: ACR: \"1/5\" is not a rating"),
        ("DV: 13", "DV: lots", "armies.txt:7: DV: expected one number"),
        ("DV: 13", "DV: 13.5", "armies.txt:7: DV: 13.5 is not a whole number"),
        ("Speed: 2", "DV: 14", "armies.txt:9: DV is already given on line 7"),
        ("-1", "-5", "armies.txt:10: morale is -5"),
        ("Name: Ashford Levy", "", "armies.txt:2: the army needs a name"),
    ] {
        let found = faults(&LEVY.replace(from, to));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(faults("Once upon a time").contains("no stat block found"));
}

#[test]
fn armies_read_from_ron_alone_in_a_list_or_with_a_version() {
    let army = r#"(name: "Mob", cr: "1/3", size: "Huge")"#;
    for text in [army.to_owned(), format!("// Ours\n[{army}]"), format!("(version: 1, armies: [{army}])")] {
        assert_eq!(read(&text)[0].max_hp(), 16);
    }
    assert!(faults(&format!("[{army},\n(name: \"X\",\nacr: 1, speed: 0)]")).starts_with("armies.txt:3: speed is 0"));
}

const LEVEL: &str = r#"(
    version: 1, // a comment, with (brackets
    title: "A [test], with \"marks\"",
    map: (terrain: [
        "..~",
        "...",
    ]),
    sides: [(name: "Blue"), (name: "Red")],
    armies: [
        (side: "Blue", at: "1.1", army: (name: "Orcs", acr: 1)),
        (side: "Red",
         at: "0302",
         army: (name: "Elves", acr: 1)),
    ],
    objectives: [(team: "Blue", goal: Any([
        DestroyEnemy,
        Destroy("Elves"),
    ]))],
)"#;

#[test]
fn a_broken_level_names_its_line_and_cause() {
    read_level(LEVEL).unwrap();
    for (from, to, expected) in [
        ("\"...\"", "\".q.\"", "level.ron:6: 'q' is not a terrain letter"),
        ("\"...\"", "\"..\"", "level.ron:6: this row has 2 hexes"),
        ("0302", "0301", "level.ron:12: hex 3.1 is Water"),
        ("0302", "9.9", "level.ron:12: hex 9.9 is off the map"),
        ("0302", "nine", "level.ron:12: \"nine\" is not a hex"),
        ("side: \"Red\"", "side: \"Pink\"", "level.ron:11: there is no side called \"Pink\""),
        ("\"Elves\", acr: 1", "\"Elves\", acr: 1, morale: −1", "level.ron:13: write a minus as -"),
        ("\"Elves\", acr", "\"Elves\", arc", "level.ron:13: Unexpected field named `arc`"),
        ("Destroy(\"Elves\")", "Destroy(\"Men\")", "level.ron:17: there is no army called \"Men\""),
        ("version: 1,", "version: 2, novelty: true,", "level.ron: this level is from a newer Hexmarch"),
        ("version: 1,", "", "level.ron:1: a level begins with its format version"),
    ] {
        let found = read_level(&LEVEL.replace(from, to)).unwrap_err().to_string();
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn every_fault_of_a_level_is_listed() {
    let faults = read_level(&LEVEL.replace("1.1", "7.7").replace("0302", "8.8")).unwrap_err().faults;
    assert_eq!(faults.iter().map(|(line, _)| line.unwrap()).collect::<Vec<_>>(), [10, 12]);
}

#[test]
fn past_a_limit_a_file_is_refused() {
    let wide = read_level(&LEVEL.replace("..~", &".".repeat(513))).unwrap_err();
    assert!(wide.to_string().contains("513 × 2 hexes"));
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(Source::read(file.path()).err().unwrap().to_string().contains("limit of 64 MiB"));
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A text with stretches cut out, repeated, or replaced by something awkward.
fn mangled(text: &str) -> impl Strategy<Value = String> + use<> {
    let filler = r#"[-+.,;:/|()\[\]<>"'\\\n\t −½İßﬁ]{0,3}|-?[0-9]{1,12}|\PC{0,4}|hp|XP|ACR|1e39|NaN"#;
    let letters: Vec<char> = text.chars().collect();
    prop::collection::vec((any::<Index>(), 0..12_usize, prop::option::of(filler)), 1..6).prop_map(move |edits| {
        let mut letters = letters.clone();
        for (at, length, filler) in edits {
            let start = at.index(letters.len() + 1);
            let stretch = start..letters.len().min(start + length);
            let filler = filler.map_or_else(|| letters[stretch.clone()].repeat(2), |filler| filler.chars().collect());
            letters.splice(stretch, filler);
        }
        letters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_mangled_level_is_refused_or_else_reads_back(text in mangled(LEVEL)) {
        let source = Source::new("level.ron", text);
        let (document, draft) = (source.document(), source.level_setup());
        prop_assert!(draft.is_ok() || !matches!(document, Ok(Document::Level(_))));
        if let Ok(draft) = draft {
            prop_assert_eq!(Source::new("copy.ron", level_as_text(&draft)).level_setup(), Ok(draft));
        }
    }
}
