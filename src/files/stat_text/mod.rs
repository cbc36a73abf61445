//! Stat blocks as text, with a label on each line.

mod label;
mod values;
mod write;

use std::collections::HashMap;

use itertools::Itertools;

pub use write::army_as_text;
pub(super) use write::worked_out;

use super::{Armies, FileError, Source};
use crate::rules::{Faults, Morale, StatBlock, limits};
use label::Label;

/// One army's labelled lines, each with its number.
type Block = HashMap<Label, (usize, String)>;

#[derive(Default)]
struct Reader {
    faults: Vec<(Option<usize>, String)>,
    notes: Vec<(usize, String)>,
}

pub(super) fn read(source: &Source) -> Result<Armies, FileError> {
    let mut reader = Reader::default();
    let blocks = reader.split(&source.text);
    if blocks.is_empty() {
        return Err(source.fault_at(1, "no stat block found: write a label on each line, starting with `Name:`"));
    }
    if let Some(extra) = blocks.get(limits::ARMIES_IN_LEVEL) {
        return Err(
            source.fault_at(first_line(extra), format!("a file holds at most {} armies", limits::ARMIES_IN_LEVEL))
        );
    }
    let armies = blocks.iter().map(|block| reader.army(block)).collect();
    if !reader.faults.is_empty() {
        return Err(FileError { file: source.name.clone(), faults: reader.faults.into_iter().sorted().collect() });
    }
    let notes = reader.notes.into_iter().sorted().map(|(line, note)| format!("{}:{line}: {note}", source.name));
    Ok(Armies { armies, notes: notes.collect() })
}

fn first_line(block: &Block) -> usize {
    block.values().map(|(line, _)| *line).min().unwrap_or(1)
}

impl Reader {
    /// A new block begins where the label that began the first one comes again.
    fn split(&mut self, text: &str) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        let (mut opener, mut unfinished) = (None, None);
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            if blocks.len() > limits::ARMIES_IN_LEVEL {
                break;
            }
            let line = &line.trim().replace('\u{a0}', " ");
            match (Label::split(line), blocks.last_mut()) {
                (Some((label, value)), block) => {
                    let entry = (number, value.to_owned());
                    match block.filter(|_| opener != Some(label)) {
                        None => blocks.push(Block::from([(*opener.get_or_insert(label), entry)])),
                        Some(block) => {
                            if let Some((earlier, _)) = block.insert(label, entry) {
                                let cause =
                                    format!("{label} is already given on line {earlier}; begin each army with `Name:`");
                                self.faults.push((Some(number), cause));
                            }
                        }
                    }
                    unfinished = Some(label);
                }
                (None, Some(block)) if line.contains(char::is_alphanumeric) => {
                    // A list that breaks after a comma, or inside brackets, goes on in this line.
                    let open = |value: &String| {
                        value.ends_with(',') || value.matches('(').count() > value.matches(')').count()
                    };
                    match unfinished
                        .and_then(|label| block.get_mut(&label))
                        .filter(|(_, value)| open(value) && value.len() < 4096)
                    {
                        Some((_, value)) => *value += &format!(" {line}"),
                        None => self
                            .notes
                            .push((number, format!("passed over \"{line}\", which has no label that is known"))),
                    }
                }
                (None, _) => {}
            }
        }
        blocks
    }

    fn army(&mut self, block: &Block) -> StatBlock {
        let mut army = StatBlock::default();
        let faults_before = self.faults.len();
        for (label, (line, value)) in block.iter().sorted_by_key(|(label, _)| **label) {
            if let Err(cause) = values::fill(&mut army, *label, value) {
                self.faults.push((Some(*line), format!("{label}: {cause}")));
            }
        }
        let line_of = |label: Option<Label>| {
            label.and_then(|label| block.get(&label)).map_or(first_line(block), |(line, _)| *line)
        };
        if army.morale > Morale::HIGHEST {
            let note = format!("Morale +{} is stored as +{}, the highest there is", army.morale, Morale::HIGHEST);
            self.notes.push((line_of(Some(Label::Morale)), note));
            army.morale = Morale::HIGHEST;
        }
        if self.faults.len() == faults_before {
            let mut faults = Faults::default();
            army.check(&mut faults);
            let found = faults.finish(()).err().into_iter().flatten();
            self.faults.extend(found.map(|fault| (Some(line_of(Label::of_field(&fault.path))), fault.cause)));
        }
        army
    }
}
