//! Armies as people keep them: stat blocks, rosters and JSON. Each is cut into labelled pieces, and the pieces of one
//! army make a block, so the layout does not matter.

mod army;
mod blocks;
mod commander;
mod document;
mod foundry;
mod json;
mod label;
mod languages;
mod lists;
mod markup;
mod numbers;
mod pieces;
mod prose;
mod record;
mod tables;
mod titles;
mod values;
mod write;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

pub(super) use values::yes_or_no;
pub use write::army_as_text;

use super::{Armies, FileError, Source};
use crate::rules::{limits, list};
use army::Findings;
use blocks::Block;
use label::Label;
use pieces::Piece;

const LONGEST_QUOTE: usize = 100;
const DERIVED: &str = "(derived)";
const NO_ARMY: &str = "no stat block found: an army needs a name, and its hp or ACR";

/// Figures that other games give their troops, and this one does not.
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    let labels = "ac|armou?r class|maneuver|manoeuvre|scouting|rt|thac0|init|initiative|fort|ref|will|str|dex|\
                  attack|power|toughness|wounds|ws|bs";
    markup::pattern(&format!(r"(?i)\b({labels})[:\s]+[+\-−–]?[0-9]"))
});

/// Words about a file, with the line that they are about.
type Remark = (usize, String);

/// Gives every army that can be read, and fails only if there is none.
pub(super) fn read(source: &Source) -> Result<Armies, FileError> {
    let mut reading = Reading { file: &source.name, read: Armies::default(), faults: Vec::new(), blocks: 0 };
    let refuse = |(line, cause): Remark| source.fault_at(line, cause);
    if source.sheets.is_empty() {
        reading.add(document::blocks_in(&source.text, &source.name).map_err(refuse)?, "").map_err(refuse)?;
    }
    for sheet in source.sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let blocks = if sheet.is_hidden { Vec::new() } else { document::blocks_on(sheet).map_err(refuse)? };
        if blocks.iter().any(Block::is_an_army) {
            let on_its_sheet = if source.sheets.len() > 1 { format!("sheet {}: ", sheet.name) } else { String::new() };
            reading.add(blocks, &on_its_sheet).map_err(refuse)?;
        } else {
            let why = if sheet.is_hidden { "is hidden" } else { "has no armies" };
            let note = format!("{}: passed over the sheet {}, which {why}", source.name, sheet.name);
            reading.read.notes.push(note.clone());
            reading.read.sheets_passed_over.push(note);
        }
    }
    let Reading { mut read, faults, .. } = reading;
    read.unread = (!faults.is_empty()).then(|| FileError { file: source.name.clone(), faults });
    if read.armies.is_empty() {
        return Err(read.unread.unwrap_or_else(|| source.fault_at(1, NO_ARMY)));
    }
    Ok(read)
}

/// Whether a refusal says only that the file is not about armies.
pub(super) fn found_no_army(refusal: &FileError) -> bool {
    refusal.faults.iter().all(|(_, cause)| cause == NO_ARMY)
}

struct Reading<'a> {
    file: &'a str,
    read: Armies,
    faults: Vec<(Option<usize>, String)>,
    blocks: usize,
}

impl Reading<'_> {
    /// Takes in the blocks of a text, or of one sheet.
    fn add(&mut self, blocks: Vec<Block>, sheet: &str) -> Result<(), Remark> {
        let (blocks, loose): (Vec<_>, Vec<_>) = blocks.into_iter().partition(Block::is_an_army);
        if blocks.is_empty() {
            return Err(other_system(loose.iter().flat_map(Block::pieces)).unwrap_or((1, NO_ARMY.into())));
        }
        if let Some(extra) = blocks.get(limits::ARMIES_IN_LEVEL - self.blocks) {
            return Err((extra.first_line(), too_many_armies()));
        }
        self.blocks += blocks.len();

        let starts = blocks.iter().map(Block::first_line).collect_vec();
        let mut findings = vec![Findings::default(); blocks.len()];
        for piece in loose.iter().flat_map(Block::pieces) {
            let before_it = starts.partition_point(|&start| start <= piece.line).saturating_sub(1);
            findings[before_it].notes.push(passed_over(piece));
        }
        for (block, mut findings) in blocks.iter().zip(findings) {
            let is_ours = [Label::Dv, Label::Om, Label::Acr].into_iter().any(|label| block.has(label));
            if let Some((line, cause)) = other_system(block.pieces().filter(|_| !is_ours)) {
                self.faults.push((Some(line), format!("{sheet}{cause}")));
                continue;
            }
            let army = army::of(block, &mut findings);
            let Findings { notes, doubts, faults } = findings.sorted();
            if !faults.is_empty() {
                let whose = if army.name.is_empty() { String::new() } else { format!(" (in {})", quote(&army.name)) };
                self.faults.extend(faults.iter().map(|(line, cause)| (Some(*line), format!("{sheet}{cause}{whose}"))));
                continue;
            }
            let all = notes.iter().merge(&doubts);
            self.read.notes.extend(all.map(|(line, note)| format!("{}:{line}: {sheet}{note}", self.file)));
            let for_a_card = |remarks: Vec<Remark>| {
                remarks.into_iter().map(|(line, note)| format!("{sheet}line {line}: {note}")).collect()
            };
            self.read.remarks.push(for_a_card(notes));
            self.read.doubts.push(for_a_card(doubts));
            self.read.armies.push(army);
        }
        Ok(())
    }
}

fn too_many_armies() -> String {
    format!("a file holds at most {} armies", limits::ARMIES_IN_LEVEL)
}

fn other_system<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<Remark> {
    let mut found = pieces
        .sorted_by_key(|piece| piece.line)
        .flat_map(|piece| FOREIGN.captures_iter(&piece.text).map(|found| (piece.line, found[1].to_owned())))
        .peekable();
    let line = found.peek()?.0;
    let labels = list(found.map(|(_, label)| label).unique().take(4), "and");
    Some((line, format!("this block is from another game system: it gives {labels}, and no DV, OM or ACR")))
}

fn quote(text: &str) -> String {
    let text = markup::restore(text).split_whitespace().join(" ");
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("\"{shown}{}\"", if shown.len() < text.len() { "…" } else { "" })
}

fn passed_over(piece: &Piece) -> Remark {
    let note = match piece.label {
        None => format!("passed over {}, which has no label that is used", quote(&piece.text)),
        Some(label) => format!("passed over {label} {}, which is part of no army", quote(&piece.text)),
    };
    (piece.line, note)
}
