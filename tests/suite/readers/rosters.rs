//! Armies in tables, however they are laid out and saved.

use std::process::Command;

use hexmarch::{
    files::{Armies, Editable, FileError, Source},
    rules::{Commander, Size, StatBlock},
};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::Value;

use super::{faults, read};
use crate::{
    commands::run,
    support::{
        bytes_allocated,
        workbooks::{ods, ods_of_rows, xlsx, xlsx_of_rows, zipped},
    },
};

type Grid = Vec<Vec<String>>;

const HEADINGS: [&str; 12] =
    ["Name", "ACR", "hp", "DV", "OM", "Size", "Ranged", "Morale", "Tactics", "Commander", "Painted by", "Type"];

fn open(bytes: &[u8]) -> Result<Armies, FileError> {
    Source::decode("roster", bytes)?.readable_armies()
}

fn grid(text: &str) -> Grid {
    text.lines().map(|line| line.split('|').map(str::to_owned).collect()).collect()
}

fn any_army() -> impl Strategy<Value = StatBlock> {
    let name = r#"[B-D][aeiou][a-z]{3,5}( [B-D]u[a-z]{3}|, the Old| "Second"|; Third| 7)?"#;
    let figures = (1..15_i32, prop::option::of(1..90), prop::option::of(5..30), prop::option::of(-3..20), -4..=4);
    let tactics = prop::sample::subsequence(vec!["Taunt", "False Retreat", "Full Defense"], 0..=3);
    let rest =
        (prop::sample::select(Size::ALL), any::<bool>(), prop::option::of("Oda [B-D]u[a-z]{3}"), "(elves|orcs)?");
    (name, figures, tactics, rest).prop_map(
        |(name, (acr, hp, dv, om, morale), tactics, (size, ranged, commander, kind))| StatBlock {
            name,
            acr: acr.to_string().parse().ok(),
            tactics: tactics.into_iter().map(Into::into).collect(),
            commander: commander.map(|name| Commander { name, ..Commander::default() }),
            hp,
            dv,
            om,
            morale,
            size,
            ranged,
            kind,
            ..StatBlock::default()
        },
    )
}

#[derive(Clone, Debug)]
struct Layout {
    order: Vec<usize>,
    by_column: bool,
    has_a_title: bool,
    is_numbered: bool,
    has_a_section: bool,
    has_a_gap: bool,
    has_totals: bool,
    breaks_lines: bool,
}

fn any_layout() -> impl Strategy<Value = Layout> {
    (Just((0..HEADINGS.len()).collect_vec()).prop_shuffle(), any::<[bool; 7]>()).prop_map(|(order, switches)| {
        let [by_column, has_a_title, is_numbered, has_a_section, has_a_gap, has_totals, breaks_lines] = switches;
        Layout { order, by_column, has_a_title, is_numbered, has_a_section, has_a_gap, has_totals, breaks_lines }
    })
}

impl Layout {
    fn of(&self, armies: &[StatBlock]) -> Grid {
        let line = |number: &str, cells: &[String]| {
            let cells = self.order.iter().map(|&at| cells.get(at).cloned().unwrap_or_default());
            self.is_numbered.then(|| number.to_owned()).into_iter().chain(cells).collect_vec()
        };
        let mut rows = vec![line("#", &HEADINGS.map(Into::into))];
        for (number, army) in (1..).zip(armies) {
            let cells = [
                army.name.clone(),
                army.acr().to_string(),
                army.hp.iter().join(""),
                army.dv.iter().join(""),
                army.om.iter().map(|om| format!("{om:+}")).join(""),
                army.size.to_string(),
                [["No", "Yes"], ["", "x"], ["FALSE", "TRUE"]][number % 3][usize::from(army.ranged)].into(),
                army.morale.to_string(),
                army.tactics.join(if self.breaks_lines { "\n" } else { ", " }),
                army.commander.iter().map(|commander| &commander.name).join(""),
                ["", "Jo, last winter"][number % 2].into(),
                army.kind.clone(),
            ];
            rows.push(line(&number.to_string(), &cells));
            rows.extend((number == 1 && self.has_a_gap).then(|| line("", &[])));
            rows.extend((number == 1 && self.has_a_section).then(|| line("", &["The southern wing".into()])));
        }
        let hp = armies.iter().filter_map(|army| army.hp).sum::<i32>();
        rows.extend(self.has_totals.then(|| line("", &["Total".into(), String::new(), hp.to_string()])));
        if self.by_column {
            rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
        }
        if self.has_a_title {
            let title = ["The muster of spring".into()].into_iter().pad_using(rows[0].len(), |_| String::new());
            rows.insert(0, title.collect());
        }
        rows
    }
}

fn delimited(rows: &Grid, separator: u8) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

fn markdown(rows: &Grid) -> Vec<u8> {
    let line = |cells: &Vec<String>| format!("|{}|\n", cells.join("|").replace('\n', "<br>"));
    let rule = vec!["-".into(); rows[0].len()];
    format!("Our forces, as of today.\n\n{}{}{}", line(&rows[0]), line(&rule), rows[1..].iter().map(line).join(""))
        .into()
}

proptest! {
    #![proptest_config(super::seeded(300))]

    #[test]
    fn every_layout_in_every_format_gives_the_same_armies(armies in prop::collection::vec(any_army(), 1..6), layout in any_layout()) {
        let rows = layout.of(&armies);
        let texts = [delimited(&rows, b','), delimited(&rows, b';'), delimited(&rows, b'\t'), markdown(&rows)];
        for bytes in texts.into_iter().chain([xlsx(&[("Armies", &rows)]), ods(&rows)]) {
            let read = open(&bytes).map(|read| (read.armies, read.unread));
            prop_assert_eq!(read, Ok((armies.clone(), None)), "{}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn no_mangled_roster_panics(
        text in (prop::collection::vec(any_army(), 1..4), any_layout(), 0..4_usize).prop_flat_map(|(armies, layout, format)| {
            let rows = layout.of(&armies);
            let bytes = b",;\t".get(format).map_or_else(|| markdown(&rows), |&separator| delimited(&rows, separator));
            super::mangled(String::from_utf8(bytes).unwrap().leak())
        })
    ) {
        if let Ok(read) = open(text.as_bytes()) {
            prop_assert_eq!((read.remarks.len(), read.doubts.len()), (read.armies.len(), read.armies.len()));
        }
    }
}

#[test]
fn headings_may_be_numbered_give_a_unit_or_name_an_entry_to_tick() {
    let army = &read(
        "Unit,ACR,Tactic 1,Tactic 2,Speed (ft),Mounts,Darkvision,Commander,Cha,Leadership\n\
         Owls,3,Taunt,Full Defense,45,yes,no,Oda,+2,7\nBats,2,,,,,,,,",
    )[0];
    assert_eq!((&*army.name, army.speed, army.tactics.len()), ("Owls", Some(3), 2));
    assert_eq!((&army.resources[..], army.special.len()), (&["Mounts".to_owned()][..], 0));
    assert_eq!(army.commander.as_ref().map(|leader| (leader.charisma, leader.leadership)), Some((2, 7)));
}

#[test]
fn a_blank_cell_in_html_or_between_bars_keeps_the_columns_in_place() {
    let html = "<table><tr><th>Commander</th><th>Name</th><th>hp</th><th>ACR</th></tr><tr><td></td><td>Owls</td><td></td>\
                <td>3</td></tr><tr><td>Oda</td><td>Bats</td><td>9</td><td>2</td></tr></table>";
    for table in [html, "|Commander|Name|hp|ACR|\n| |Owls||3|\n|Oda|Bats|9|2|"] {
        let found = read(table).into_iter().map(|army| (army.name, army.hp, army.commander.is_some())).collect_vec();
        assert_eq!(found, [("Owls".into(), None, false), ("Bats".into(), Some(9), true)], "{table}");
    }
}

#[test]
fn totals_need_no_label_and_an_army_may_be_called_total() {
    let names = |text| read(text).into_iter().map(|army| army.name).collect_vec();
    assert_eq!(names("Name,ACR,hp\nOwls,3,16\nTotal War,2,9\n,,25"), ["Owls", "Total War"]);
    assert_eq!(names("Name,hp,Quality\nSum of Fears,9,Average\nTotal hp,9,"), ["Sum of Fears"]);
    assert!(faults("Name,ACR,hp\nOwls,3,16\nBats,2,9\n,4,20").starts_with("armies.txt:4: the army needs a name"));
}

#[test]
fn a_row_with_a_cell_too_many_is_named_and_not_shifted() {
    for table in ["\nName,ACR,hp\nOwls, the Old,3,16\nBats,2,9", "|Name|ACR|hp|\n|-|-|-|\n|Owls|4|3|16|\n|Bats|2|9|"] {
        let read = open(table.as_bytes()).unwrap();
        assert_eq!(read.armies.iter().map(|army| &army.name).collect_vec(), ["Bats"]);
        assert!(read.unread.unwrap().to_string().contains("roster:3: this row has more cells than the header"));
    }
}

#[test]
fn a_fraction_that_became_a_date_is_never_a_figure() {
    let text = |value| format!("Name;ACR\nImps;{value}").into_bytes();
    let header = r#"<row r="1"><c r="A1" t="str"><v>Name</v></c><c r="B1" t="str"><v>ACR</v></c></row>"#;
    let dated =
        format!(r#"{header}<row r="2"><c r="A2" t="str"><v>Imps</v></c><c r="B2" s="1"><v>45660</v></c></row>"#);
    let files = ["2-Jan", "Mar-01", "01.03.2026", "1/3/2026", "45660", "03. Jan"].map(text);
    for file in files.into_iter().chain([xlsx_of_rows(&[("Armies", dated)])]) {
        let refusal = open(&file).unwrap_err().to_string();
        assert!(["roster:2:", "turned into a date", "Imps"].iter().all(|part| refusal.contains(part)), "{refusal}");
    }
    assert_eq!(read("Name;ACR\nImps;0,5")[0].acr().to_string(), "1/2");
}

#[test]
fn every_sheet_that_can_be_seen_is_read_and_the_others_are_named() {
    let [north, south, gold] = ["Name|ACR\nOwls|3", "Name|ACR\nBats|2\nImps|lots", "Taxes|40"].map(grid);
    let read = open(&xlsx(&[("North", &north), ("Gold", &gold), ("Hidden", &north), ("South", &south)])).unwrap();
    assert_eq!(read.armies.iter().map(|army| &army.name).collect_vec(), ["Owls", "Bats"]);
    assert!(read.unread.unwrap().to_string().starts_with("roster:3: sheet South: ACR:"));
    assert!(
        read.notes
            .iter()
            .zip_eq(["Gold, which has no armies", "Hidden, which is hidden"])
            .all(|(note, end)| note.ends_with(end))
    );
}

#[test]
fn a_workbook_past_a_limit_is_refused_before_it_takes_memory() {
    let vast = zipped(&[("xl/workbook.xml".into(), " ".repeat(257 << 20))]);
    let repeated = ods_of_rows(
        r#"<table:table-row table:number-rows-repeated="90000">
           <table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/></table:table-row>"#,
    );
    for (file, limit) in [(vast, "limit of 256 MiB"), (repeated, "at most 4000000 cells")] {
        let mut refusal = String::new();
        assert!(bytes_allocated(|| refusal = open(&file).unwrap_err().to_string()) < 4 << 20);
        assert!(refusal.contains(limit), "{refusal}");
    }
    let whole = xlsx(&[("Armies", &grid("Name|ACR\nOwls|3"))]);
    assert!(open(&whole[..whole.len() / 2]).unwrap_err().to_string().contains("damaged or cut short"));
    let crowd = format!("Name,ACR\n{}", "Owls,3\n".repeat(5_001));
    assert!(faults(&crowd).starts_with("armies.txt:5002: a file holds at most 5000 armies"));
}

#[test]
fn army_prints_what_it_can_read_and_no_battle_is_fought_without_the_rest() {
    let (folder, roster) = (tempfile::tempdir().unwrap(), "Name,ACR,Hex\nOwls,3,0101\nImps,lots,0102\nBats,2,0103");
    let file = folder.path().join("roster.csv");
    std::fs::write(&file, roster).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_hexmarch")).args(["army", "--json"]).arg(&file).output().unwrap();
    let printed: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed.iter().map(|army| &army["name"]).collect_vec(), ["Owls", "Bats"]);
    assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains("Imps"));
    for command in ["battle a a", "odds a a", "check a"] {
        assert!(run(&[("a", roster)], command).unwrap_err().contains("a:3: ACR:"), "{command}");
    }
    assert!(matches!(Editable::open(&file), Ok(Editable::Armies(read)) if read.unread.is_some()));
}

#[test]
fn a_stray_quote_swallows_no_row_and_a_ditto_repeats_the_cell_above() {
    for separator in [",", "\t"] {
        let commanders = |table: &str| {
            let armies = read(&table.replace('|', separator));
            armies.into_iter().map(|army| army.commander.unwrap().name).collect_vec()
        };
        assert_eq!(commanders("Name|ACR|Commander\nOwls|2|\"Mad Oda\nBats|3|Jo\nImps|1|Al"), ["\"Mad Oda", "Jo", "Al"]);
        assert_eq!(commanders("Name|ACR|Commander\nOwls|2|Oda\nBats|3|\"\nImps|1|\"\n"), ["Oda"; 3]);
    }
}

#[test]
fn wounds_engines_and_a_table_of_something_else_are_told_apart() {
    let armies = read(
        "Side,Who,ACR,HP,Max HP,Siege Engines\nRed,Owls,2,4,11,3\nRed,Bats,2,,,0\n\nCommander,Army,Cha\nOda,Owls,+2",
    );
    assert_eq!(
        armies.iter().map(|army| (&*army.name, army.current_hp, army.resources.join(""))).collect_vec(),
        [("Owls", Some(4), "3 Siege Engines".into()), ("Bats", None, String::new())]
    );
    assert_eq!(open(&xlsx(&[("Owls", &grid("ACR|3\nhp|9"))])).unwrap().armies[0].name, "Owls");
}
