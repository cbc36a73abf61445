//! Stat blocks as people post them. They are read by label, so the layout does not matter.

mod blocks;
mod commander;
mod label;
mod markup;
mod pieces;
mod tables;
mod values;
mod write;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

pub use write::army_as_text;

use super::{
    Armies, FileError, Source,
    figures::{Figure, departures_by_figure},
};
use crate::rules::{Faults, Morale, StatBlock, limits, list};
use blocks::Block;
use label::Label;
use pieces::Piece;

const MOST_LINES: usize = 60 * limits::ARMIES_IN_LEVEL;
const LONGEST_QUOTE: usize = 100;
const DERIVED: &str = "(derived)";

/// Figures that other games give their troops, and this one does not.
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    let labels = "ac|armou?r class|maneuver|manoeuvre|scouting|rt|thac0|init|initiative|fort|ref|will|str|dex|\
                  attack|power|toughness|wounds|ws|bs";
    markup::pattern(&format!(r"(?i)\b({labels})[:\s]+[+\-−–]?[0-9]"))
});

/// A line with its markup taken off.
#[derive(Clone)]
struct Line {
    number: usize,
    text: String,
}

/// Each with its line.
type Remarks = Vec<(usize, String)>;

pub(super) fn read(source: &Source) -> Result<Armies, FileError> {
    let lines = lines_of(&source.text);
    if let Some(extra) = lines.get(MOST_LINES) {
        return Err(source.fault_at(extra.number, format!("stat blocks may take {MOST_LINES} lines at most")));
    }
    let (blocks, loose): (Vec<_>, Vec<_>) =
        blocks::gather(&pieces::of(&tables::unfold(&lines))).into_iter().partition(Block::is_an_army);
    if blocks.is_empty() {
        let (line, cause) =
            other_system(&lines).unwrap_or((1, "no stat block found: an army needs a name, and its hp or ACR".into()));
        return Err(source.fault_at(line, cause));
    }
    if let Some(extra) = blocks.get(limits::ARMIES_IN_LEVEL) {
        let cause = format!("a file holds at most {} armies", limits::ARMIES_IN_LEVEL);
        return Err(source.fault_at(extra.first_line(), cause));
    }

    let starts = blocks.iter().map(Block::first_line).collect_vec();
    let mut notes = vec![Remarks::new(); blocks.len()];
    for piece in loose.into_iter().flat_map(Block::into_pieces) {
        notes[starts.partition_point(|&start| start <= piece.line).saturating_sub(1)].push(passed_over(&piece));
    }
    let (mut armies, mut faults) = (Vec::new(), Remarks::new());
    for (at, block) in blocks.iter().enumerate() {
        let from = |start: usize| lines.partition_point(|line| line.number < start);
        let end = starts.get(at + 1).map_or(lines.len(), |&next| from(next));
        let is_ours = [Label::Dv, Label::Om, Label::Acr].into_iter().any(|label| block.has(label));
        match other_system(lines.get(from(starts[at])..end).filter(|_| !is_ours).unwrap_or_default()) {
            Some(fault) => faults.push(fault),
            None => armies.push(army_of(block, &mut notes[at], &mut faults)),
        }
    }
    if !faults.is_empty() {
        let faults = faults.into_iter().sorted().map(|(line, cause)| (Some(line), cause)).collect();
        return Err(FileError { file: source.name.clone(), faults });
    }
    notes.iter_mut().for_each(|notes| notes.sort());
    let located = notes.iter().flatten().map(|(line, note)| format!("{}:{line}: {note}", source.name)).collect();
    let remarks = notes.into_iter().map(|notes| notes.into_iter().map(|(_, note)| note).collect()).collect();
    Ok(Armies { armies, notes: located, remarks })
}

/// Those that say something, and no more than one past the limit.
fn lines_of(text: &str) -> Vec<Line> {
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    let numbered = (1..).zip(text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])));
    let stripped = numbered.filter(|(_, text)| has_words(text)).flat_map(|(number, text)| {
        markup::strip(text).lines().map(|text| Line { number, text: text.to_owned() }).collect_vec()
    });
    stripped.filter(|line| has_words(&line.text)).take(MOST_LINES + 1).collect()
}

fn other_system(lines: &[Line]) -> Option<(usize, String)> {
    let mut found = lines
        .iter()
        .flat_map(|line| FOREIGN.captures_iter(&line.text).map(|found| (line.number, found[1].to_owned())))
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

fn passed_over(piece: &Piece) -> (usize, String) {
    let note = match piece.label {
        None => format!("passed over {}, which has no label that is used", quote(&piece.text)),
        Some(label) => format!("passed over {label} {}, which is part of no army", quote(&piece.text)),
    };
    (piece.line, note)
}

fn army_of(block: &Block, notes: &mut Remarks, faults: &mut Remarks) -> StatBlock {
    let faults_before = faults.len();
    let mut army = fill_in(block, notes, faults);
    let line_of = |label: Option<Label>| {
        label.and_then(|label| block.fields.get(&label)).map_or(block.first_line(), |piece| piece.line)
    };
    if army.name.is_empty() && block.fields.get(&Label::Type).is_some_and(|kind| kind.described) {
        army.name = format!("Army of {}", army.kind);
        notes.push((line_of(None), format!("the block has no name, so it is called {}", army.name)));
    }
    if army.morale > Morale::HIGHEST {
        let note = format!("Morale +{} is stored as +{}, the highest there is", army.morale, Morale::HIGHEST);
        notes.push((line_of(Some(Label::Morale)), note));
        army.morale = Morale::HIGHEST;
    }
    let mut found = Faults::default();
    army.check_as_typed(&mut found);
    if faults.len() > faults_before || found.any() {
        // A value that could not be read would be reported again as missing.
        let found = found.finish(()).err().filter(|_| faults.len() == faults_before).into_iter().flatten();
        faults.extend(found.map(|fault| (line_of(Label::of_field(&fault.path)), fault.cause)));
        return army;
    }
    for &figure in Figure::ALL {
        let piece = block.fields.get(&figure.into());
        // The mark is believed only while the number is still the one that the formula gives.
        if piece.is_some_and(|piece| piece.text.to_lowercase().ends_with(DERIVED)) {
            let derived = figure.left_out_of(&army);
            if figure.of(&derived) == figure.of(&army) {
                army = derived;
            }
        }
    }
    notes.extend(departures_by_figure(&army).into_iter().map(|(figure, note)| (line_of(Some(figure.into())), note)));
    army
}

fn fill_in(block: &Block, notes: &mut Remarks, faults: &mut Remarks) -> StatBlock {
    let mut army = StatBlock::default();
    let mut settle = |label: Label, line: usize, outcome: Result<String, String>| match outcome {
        Err(cause) => faults.push((line, format!("{label}: {cause}"))),
        Ok(left) if left.is_empty() || left == DERIVED => {}
        Ok(left) if label == Label::Xp => notes.push((line, format!("passed over XP {left}, which is not used"))),
        Ok(left) => notes.push((line, format!("{label}: passed over {}", quote(&left)))),
    };
    for (&label, piece) in &block.fields {
        settle(label, piece.line, values::fill(&mut army, label, &markup::restore(&piece.text)));
    }
    for piece in &block.commander_details {
        let text = markup::restore(&piece.text);
        let left = army.commander.as_mut().map_or(Ok(text.clone()), |leader| commander::add_details(leader, &text));
        settle(Label::Commander, piece.line, left);
    }
    for (label, piece) in block.repeats.iter().filter_map(|piece| Some((piece.label?, piece))) {
        let again = format!("{label} is already given on line {}", block.fields[&label].line);
        if label.is_strength() {
            faults.push((piece.line, format!("{again}; begin each army with its name")));
        } else {
            notes.push((piece.line, format!("passed over {}, since {again}", quote(&piece.text))));
        }
    }
    notes.extend(block.passed_over.iter().map(passed_over));
    army
}
