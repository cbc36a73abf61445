//! Makes an army of a block, and says what was doubtful or wrong in it.

use super::{Block, DERIVED, Label, Remark, commander, markup, numbers, passed_over, prose, quote, values};
use crate::{
    files::figures::{Figure, departures_by_figure},
    rules::{Catalogue, Faults, Morale, StatBlock},
};

#[derive(Clone, Default)]
pub(super) struct Findings {
    /// What was passed over, or differs from the formula.
    pub notes: Vec<Remark>,
    /// Values that could be meant otherwise than they were read.
    pub doubts: Vec<Remark>,
    /// Why there is no army.
    pub faults: Vec<Remark>,
}

impl Findings {
    pub fn sorted(mut self) -> Self {
        for remarks in [&mut self.notes, &mut self.doubts, &mut self.faults] {
            remarks.sort();
        }
        self
    }

    /// `read` gives the part of the value that had no use, and adds any doubts.
    fn settle(&mut self, label: Label, line: usize, read: impl FnOnce(&mut Vec<String>) -> Result<String, String>) {
        let mut doubts = Vec::new();
        match read(&mut doubts) {
            Err(cause) => self.faults.push((line, format!("{label}: {cause}"))),
            Ok(left) if left.is_empty() || left == DERIVED => {}
            Ok(left) if label == Label::Xp => {
                self.notes.push((line, format!("passed over XP {left}, which is not used")));
            }
            // As in `13/15`, where a remark would be in brackets.
            Ok(left) if label.is_number() && numbers::begins_with_one(left.trim_start_matches(['/', '~', ':'])) => {
                doubts.push(format!("only its first number is read, and not {}", quote(&left)))
            }
            Ok(left) => self.notes.push((line, format!("{label}: passed over {}", quote(&left)))),
        }
        self.doubts.extend(doubts.into_iter().map(|doubt| (line, format!("{label}: {doubt}"))));
    }
}

pub(super) fn of(block: &Block, findings: &mut Findings) -> StatBlock {
    let mut army = fill_in(block, findings);
    let line_of = |label: Option<Label>| {
        label.and_then(|label| block.fields.get(&label)).map_or(block.first_line(), |piece| piece.line)
    };
    if army.name.is_empty() && block.fields.get(&Label::Type).is_some_and(|kind| kind.described) {
        army.name = format!("Army of {}", army.kind);
        findings.notes.push((line_of(None), format!("the block has no name, so it is called {}", army.name)));
    }
    if army.morale > Morale::HIGHEST {
        let note = format!("Morale +{} is stored as +{}, the highest there is", army.morale, Morale::HIGHEST);
        findings.notes.push((line_of(Some(Label::Morale)), note));
        army.morale = Morale::HIGHEST;
    }
    // A value that could not be read would be reported again as missing.
    if findings.faults.is_empty() {
        let mut found = Faults::default();
        army.check_as_typed(&mut found);
        let found = found.finish(()).err().into_iter().flatten();
        findings.faults.extend(found.map(|fault| (line_of(Label::of_field(&fault.path)), fault.cause)));
    }
    if !findings.faults.is_empty() {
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
    let departures = departures_by_figure(&army).into_iter();
    findings.notes.extend(departures.map(|(figure, note)| (line_of(Some(figure.into())), note)));
    army
}

fn fill_in(block: &Block, findings: &mut Findings) -> StatBlock {
    let mut army = StatBlock::default();
    for (&label, piece) in &block.fields {
        // A size that is given outranks a head count.
        let text = markup::restore(&piece.text);
        let is_outranked = label == Label::Units && block.has(Label::Size);
        findings.settle(label, piece.line, |doubts| match is_outranked {
            true => Ok(text),
            false => values::fill(&mut army, label, &text, doubts),
        });
    }
    for piece in &block.commander_details {
        let text = markup::restore(&piece.text);
        findings.settle(Label::Commander, piece.line, |doubts| match &mut army.commander {
            Some(leader) if commander::contradicts(leader, &text) => {
                doubts.push(format!("passed over {}, since {} has other figures", quote(&text), leader.name));
                Ok(String::new())
            }
            Some(leader) => commander::add_details(leader, &text, doubts),
            None => Ok(text),
        });
    }
    for (label, piece) in block.repeats.iter().filter_map(|piece| Some((piece.label?, piece))) {
        let again = format!("{label} is already given on line {}", block.fields[&label].line);
        if label.is_strength() {
            findings.faults.push((piece.line, format!("{again}; begin each army with its name")));
        } else {
            findings.doubts.push((piece.line, format!("passed over {}, since {again}", quote(&piece.text))));
        }
    }
    for piece in &block.passed_over {
        let is_listed = |name: &str| {
            let entry = |name: &str| Catalogue::standard().find(name).map(|held| held.entry.name.clone());
            army.special.iter().any(|listed| entry(listed) == entry(name))
        };
        match prose::ability_in(&piece.text).filter(|name| !is_listed(name)) {
            Some(name) => {
                findings.doubts.push((piece.line, format!("{name} is added to its abilities, from the note on it")));
                army.special.push(name.into());
            }
            None => findings.notes.push(passed_over(piece)),
        }
    }
    findings.doubts.extend(block.doubts.iter().cloned());
    findings.faults.extend(block.faults.iter().cloned());
    army
}
