//! The commands, through the real binary.

use std::process::Command;

use hexmarch::{
    files::SHIPPED,
    game::{Game, Order, Settings},
};
use serde_json::{Value, json};

use crate::{readers::LEVY, support::save_text};

/// Runs in a folder that holds `files`. Gives the output, or the message of a failure.
pub fn run(files: &[(&str, &str)], line: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
    let output = command
        .args(line.split_whitespace())
        .current_dir(&folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() || printed.is_empty(), "a failure prints no result");
    if output.status.success() { Ok(printed) } else { Err(complaint) }
}

pub fn json_of(files: &[(&str, &str)], line: &str) -> Value {
    serde_json::from_str(&run(files, &format!("{line} --json")).unwrap()).unwrap()
}

const DUEL: [(&str, &str); 2] = [("a", "Name: Orcs\nACR: 5"), ("b", "Name: Elves\nACR: 5\nhp: 8/27\nOM: +5, ranged")];

#[test]
fn levels_lists_the_first_game_first() {
    let first = json!({ "id": "three-bridges", "title": "Three Bridges", "rules": "armies", "sides": 2, "columns": 15, "rows": 11 });
    assert_eq!(json_of(&[], "levels")[0], first);
}

#[test]
fn army_builds_from_a_unit_and_reads_files() {
    let built = json_of(&[], "army --cr 1/3 --size huge --hit-die 10");
    assert_eq!(
        json!([built[0]["acr"], built[0]["hp"], built[0]["dv"], built[0]["commander"]]),
        json!(["3", 16, 13, null])
    );
    assert_eq!(json_of(&[("levy", &LEVY.repeat(2))], "army levy")[1]["name"], "Ashford Levy");
    assert!(run(&[], "army --cr 1/3 --size fine").unwrap_err().contains("below ACR 1/8"));
    assert!(run(&[], "army nowhere.txt").unwrap_err().starts_with("nowhere.txt: cannot be read"));
}

#[test]
fn battle_reads_typed_dice_in_order_and_ignores_spare_ones() {
    let armies = json!([
        { "name": "Orcs", "fate": "victorious", "hp": 25, "morale": 0 },
        { "name": "Elves", "fate": "routed", "hp": 5, "morale": -1 },
    ]);
    let fought = json_of(&DUEL, "battle a b --dice 12,14,2,3,11,20,20");
    assert_eq!((&fought["armies"], &fought["phases"]), (&armies, &json!(2)));
}

#[test]
fn battle_prints_its_arithmetic_with_strategies_and_defense() {
    let text = run(&DUEL, "battle a b --strategy Reckless,cautious --defense 2 --dice 2,20,2").unwrap();
    let line =
        "Orcs, at Elves: 20 + 5 OM + 4 Reckless = 29 (typed) vs DV 19 (15 DV + 2 site Defense + 2 Cautious). Deals 10.";
    assert!(text.contains(line), "{text}");
}

#[test]
fn battle_says_which_die_is_missing_and_which_tactic_is_not_used() {
    assert!(
        run(&DUEL, "battle a b --dice 12,14,2")
            .unwrap_err()
            .contains("die 4 is the rout check of Elves in phase Melee 1")
    );
    assert!(run(&DUEL, "battle a b --dice 21").unwrap_err().contains("1 to 20"));
    let text = run(&DUEL, "battle a b --tactic juggling,WITHDRAW --dice 15,3").unwrap();
    assert!(text.contains("Orcs uses Standard") && text.contains("Elves: withdrawn"), "{text}");
}

#[test]
fn a_seed_gives_the_same_battle_every_time() {
    assert_eq!(run(&DUEL, "battle a b --seed 5"), run(&DUEL, "battle a b --seed 5"));
    assert_ne!(run(&DUEL, "battle a b --seed 5"), run(&DUEL, "battle a b --seed 6"));
}

#[test]
fn march_gives_days_miles_and_both_ends() {
    let route = json!({ "days": 2, "miles": 36, "path": ["3.6", "4.6", "5.6", "6.6"] });
    assert_eq!(json_of(&[], "march three-bridges --from 0306 --to 6.6 --speed 2"), route);
    assert!(run(&[], "march three-bridges --from 3.6 --to 1.1 --speed 2").unwrap_err().contains("impassable"));
}

#[test]
fn check_lists_the_faults_of_every_file() {
    assert!(run(&DUEL, "check a b ember-coast").unwrap().contains("b: 1 army, with no faults"));
    let faults = run(&[("x", "Name: X\nhp: 0"), ("y", "(version: 1,\ntitle: 3)")], "check x y").unwrap_err();
    assert!(faults.starts_with("x:2: hp is 0") && faults.contains("\ny:2: "), "{faults}");
}

#[test]
fn replay_accepts_a_true_save_and_no_other() {
    let mut game = Game::new(SHIPPED[0].level(), Settings::default());
    game.apply(Order::EndTurn).unwrap();
    let save = save_text(&game);
    assert_eq!(json_of(&[("save", &save)], "replay save")["orders"], 1);
    assert!(
        run(&[("save", &save.replacen("hp: 27", "hp: 3", 1))], "replay save").unwrap_err().contains("does not arrive")
    );
    assert!(run(&[("save", &save[..save.len() / 2])], "replay save").unwrap_err().starts_with("save:"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_says_so() {
    assert!(run(&[], "play three-bridges").unwrap_err().contains("cannot reach a display"));
}

#[test]
fn heroic_follows_the_gms_words_and_stops_when_they_run_out() {
    let fought = json_of(&[], "heroic 4 7 --heroes -,b --dice 1,20,1,20");
    let hosts = json!([
        { "start": 4, "left": 2, "routed": true, "reformed": 3 },
        { "start": 7, "left": 7, "routed": false, "reformed": 7 },
    ]);
    assert_eq!((&fought["winner"], &fought["hosts"]), (&json!("b"), &hosts));
    assert_eq!(json_of(&[], "heroic 4 7 --heroes -,b,a,A-wins --dice 1,20,1,20")["winner"], "a");
    assert!(
        run(&[], "heroic 4 7 --heroes a --dice 9,3,2,2")
            .unwrap_err()
            .contains("die 5 is the Army Check of A in round 3")
    );
    assert!(run(&[], "heroic 10 12 --heroes a --seed 1").unwrap().contains("+ 10 Army Points + 5 hero bonus = "));
}

#[test]
fn heroic_refuses_no_points_negative_points_and_too_many() {
    for (points, reason) in [("0", "has none"), ("-3", "negative"), ("1001", "at most 1000")] {
        assert!(run(&[], &format!("heroic 5 {points}")).unwrap_err().contains(reason));
    }
}

#[test]
fn chronicle_and_screenshot_write_their_files_and_refuse_other_kinds() {
    let save = [("save", &*save_text(&Game::new(SHIPPED[0].level(), Settings::default())))];
    for line in [
        "chronicle save -o a.md",
        "chronicle save --view KARSK -o a.html",
        "screenshot three-bridges --view gm --size 320x180 -o a.png",
    ] {
        assert!(run(&save, line).unwrap().starts_with("Wrote a."));
    }
    assert!(run(&save, "chronicle save -o a.pdf").unwrap_err().contains(".md or .html"));
    assert!(
        run(&save, "screenshot save --view nobody -o a.png")
            .unwrap_err()
            .contains("use gm, players, Aldermark or Karsk")
    );
}

#[test]
fn army_and_battle_take_the_catalogue_and_name_what_has_no_effect() {
    let riders = "Name: Riders\nACR: 5\nTactics: cavalry experts\nResources: mounts\nSpecial: armor training, juggling\nCommander: Maren\nBoons: knitting";
    let files = [("a", riders), ("b", "Name: Foot\nACR: 1")];
    let army = &json_of(&files, "army a")[0];
    assert_eq!((&army["om"], &army["no_effect"]), (&json!(7), &json!(["armor training", "juggling", "knitting"])));
    let text = run(&files, "battle a b --tactic cavalry-experts,standard --dice 10,2").unwrap();
    assert!(
        text.contains("10 + 5 OM + 2 Mounts + 2 Cavalry Experts = 19") && text.contains("\"knitting\" has no"),
        "{text}"
    );
}

#[test]
fn check_knows_a_shipped_level_by_the_same_names_as_the_other_commands() {
    assert_eq!(json_of(&[], "check Three-Bridges")[0]["kind"], "level");
}

#[test]
fn no_command_replaces_the_file_that_it_reads_with_one_of_another_kind() {
    let level = SHIPPED[0].level();
    let (text, save) =
        (hexmarch::files::level_as_text(level.setup()), save_text(&Game::new(level, Settings::default())));
    let files = [("map", "0101 forest"), ("level", &text), ("save.md", &save)];
    for line in ["import map -o ./map", "simulate level --games 1 --save level", "chronicle save.md -o save.md"] {
        assert!(run(&files, line).unwrap_err().contains("this is the file that is being read"), "{line}");
    }
}
