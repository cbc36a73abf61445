//! A level's own entries.

use crate::support::{Table, read_level, read_save, save_text};

pub const WEDGE: &str =
    r#"catalogue: [(name: "Wedge", kind: "tactic", text: "Drives home: OM +3.", effects: [(does: Mod(Om, N(3)))])]"#;

#[test]
fn a_level_adds_and_replaces_entries_and_its_saves_keep_them() {
    let rules = WEDGE.replace(
        "])]",
        r#"]), (name: "Pounce", kind: "ability", text: "+4 damage.", effects: [(does: Mod(Damage, N(4)))])]"#,
    );
    let mut table = Table::on_map(
        "..",
        &[r#"Blue Orcs 1.1 tactics: ["wedge"], special: ["Pounce", "Juggling"]"#, "Red Elves 1.1"],
        &rules,
    );
    table.end_turns(1);
    table.plan("Orcs", table.using("Wedge"));
    table.game = read_save(&save_text(&table.game)).unwrap();
    table.fight(&[10, 2]);
    assert_eq!((table.hp("Elves"), &table.army("Orcs").kit.unknown[..]), (20, &["Juggling".to_owned()][..]));
}

#[test]
fn a_bad_entry_is_refused_with_its_line() {
    let cases = [
        ("(does: Mod(Om, Die(6)))", "only an army's own Damage can be a die"),
        ("(does: Scale(Dealt, 1, 0))", "0 below the line"),
        (r#"(does: Immune("Juggling"))"#, "no entry called \"Juggling\""),
        ("(does: Heal(N(1)), always: true)", "can be always on"),
        ("(does: Explode)", "Explode"),
    ];
    for (effect, cause) in cases {
        let level = include_str!("../../../levels/three-bridges.ron").replacen(
            "    title:",
            &format!("    {},\n    title:", WEDGE.replace("(does: Mod(Om, N(3)))", effect)),
            1,
        );
        let fault = read_level(&level).unwrap_err().to_string();
        assert!(fault.starts_with("level.ron:3") && fault.contains(cause), "{fault}");
    }
}
