//! Gathers pieces into one block for each army, and joins lines that were wrapped.

use std::collections::{BTreeMap, HashSet};

use super::{
    Label, Remark, commander,
    markup::Look,
    pieces::{Piece, trim_title},
    prose::{explains_an_ability, is_a_sentence},
    quote,
    titles::{self, is_a_title},
};
use crate::rules::Catalogue;

const LONGEST_VALUE: usize = 8_192;

#[derive(Default)]
pub(super) struct Block {
    pub fields: BTreeMap<Label, Piece>,
    /// Labels that came again with another value.
    pub repeats: Vec<Piece>,
    /// Lines that give the commander's figures.
    pub commander_details: Vec<Piece>,
    pub passed_over: Vec<Piece>,
    /// What was doubtful or wrong in how it was laid out.
    pub doubts: Vec<Remark>,
    pub faults: Vec<Remark>,
    opener: Option<Label>,
}

impl Block {
    pub fn first_line(&self) -> usize {
        self.fields.values().map(|piece| piece.line).min().unwrap_or(1)
    }

    pub fn has(&self, label: Label) -> bool {
        self.fields.contains_key(&label)
    }

    /// A title, or a sentence that begins like a label, is not.
    pub fn is_an_army(&self) -> bool {
        let named = self.fields.get(&Label::Name);
        !self.faults.is_empty()
            || self.fields.keys().any(|label| label.is_strength())
            || named.is_some_and(|name| name.marked || (self.has(Label::Alignment) && self.has(Label::Type)))
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.fields.values().chain(&self.repeats).chain(&self.commander_details).chain(&self.passed_over)
    }

    /// For [`gather`] to put together again, with the text around them.
    pub fn into_pieces(self) -> impl Iterator<Item = Piece> {
        let details = self.commander_details.into_iter().map(|piece| Piece { label: Some(Label::Detail), ..piece });
        let unused = self.passed_over.into_iter().map(|piece| Piece { label: Some(Label::Unused), ..piece });
        self.fields.into_values().chain(self.repeats).chain(details).chain(unused)
    }

    pub fn add(&mut self, label: Label, piece: Piece) {
        self.opener.get_or_insert(label);
        match self.fields.get(&label) {
            _ if label == Label::Detail => self.commander_details.push(piece),
            _ if label == Label::Unused => self.passed_over.push(Piece { label: None, ..piece }),
            None => _ = self.fields.insert(label, piece),
            Some(earlier) if earlier.text.eq_ignore_ascii_case(&piece.text) => {}
            Some(_) => self.repeats.push(piece),
        }
    }

    /// Whether these labelled pieces, which follow a title, belong to another army.
    fn is_ended_by(&self, title: &Piece, run: &[Piece]) -> bool {
        let mut seen = HashSet::new();
        let is_its_own = |label: &Label| *label != Label::Name && seen.insert(*label);
        let mut labels = run.iter().filter_map(|piece| piece.label).take_while(is_its_own);
        if !self.is_an_army() && !self.has(Label::Name) {
            return labels.next().is_some();
        }
        let ratings = [Label::Hp, Label::Acr, Label::Cr];
        let rates_another =
            |label| title.look != Look::Plain && ratings.contains(&label) && ratings.iter().any(|&own| self.has(own));
        labels.any(|label| (label <= Label::Om && self.has(label)) || rates_another(label))
    }

    /// A title with no strength under it begins no army, though it may have been meant to.
    fn doubt_what_follows(&mut self, title: &Piece, next: &Piece) {
        let is_set_apart = matches!(title.look, Look::AfterAGap | Look::Strong) && !commander::has_details(&title.text);
        let is_whole = self.fields.keys().any(|label| label.is_strength());
        if is_set_apart && is_whole && next.label.is_some_and(|label| label != Label::Name) {
            self.doubts
                .push((title.line, format!("what stands under {} is read as a part of this army", quote(&title.text))));
        }
    }

    /// Loose text goes on with the value before it, tells of the commander, or is passed over.
    fn take_in(&mut self, loose: &Piece, unfinished: &mut Option<Label>, is_hemmed_in: bool) {
        let last = unfinished.and_then(|label| self.fields.get_mut(&label));
        let explains = loose.text.split_whitespace().count() > 3 && explains_an_ability(&loose.text);
        if let Some(last) = last.filter(|last| last.text.len() < LONGEST_VALUE && !explains)
            && let Some(joined) = wrapped(last, loose, is_hemmed_in)
        {
            last.text = joined;
            return;
        }
        *unfinished = None;
        if !commander::has_details(&loose.text) || self.fields.is_empty() || is_a_sentence(&loose.text) {
            return self.passed_over.push(loose.clone());
        }
        if !self.has(Label::Commander) {
            let first_line = self.first_line();
            let is_the_name =
                |piece: &mut Piece| is_a_title(&piece.text) && piece.line > first_line && piece.line + 2 >= loose.line;
            let name = self.passed_over.pop_if(is_the_name);
            let named = name.is_some();
            self.add(
                Label::Commander,
                Piece { label: Some(Label::Commander), ..name.unwrap_or_else(|| loose.clone()) },
            );
            if !named {
                return;
            }
        }
        self.commander_details.push(loose.clone());
    }
}

pub(super) fn gather(pieces: &[Piece]) -> Vec<Block> {
    let (mut blocks, mut block, mut unfinished) = (Vec::new(), Block::default(), None);
    let mut runs = pieces.chunk_by(|one, next| one.label.is_some() == next.label.is_some()).peekable();
    while let Some(run) = runs.next() {
        if run[0].label.is_none() {
            let next = runs.peek().copied().unwrap_or_default();
            let names = titles::name_among(run);
            let (title, rival) = names.filter(|&(at, _)| block.is_ended_by(&run[at], next)).unzip();
            let rival = rival.flatten();
            if let (None, Some((at, _)), Some(first)) = (title, names, next.first()) {
                block.doubt_what_follows(&run[at], first);
            }
            for (at, piece) in run.iter().enumerate() {
                if title == Some(at) {
                    blocks.push(std::mem::take(&mut block));
                    let text = trim_title(&piece.text).to_owned();
                    block.add(Label::Name, Piece { label: Some(Label::Name), text, ..piece.clone() });
                    unfinished = None;
                    let doubt = |rival: &Piece| {
                        (piece.line, format!("the name is read as {}, not {}", quote(&piece.text), quote(&rival.text)))
                    };
                    block.doubts.extend(rival.map(|rival| doubt(&run[rival])));
                } else if rival != Some(at) {
                    let is_hemmed_in = title.is_none()
                        && next
                            .first()
                            .is_some_and(|next| next.label != Some(Label::Name) && next.line <= piece.line + 1);
                    block.take_in(piece, &mut unfinished, is_hemmed_in);
                }
            }
            continue;
        }
        for (label, piece) in run.iter().filter_map(|piece| Some((piece.label?, piece))) {
            let comes_again =
                block.has(label) && (label == Label::Name || block.opener == Some(label) || piece.described);
            // A title over a block that gives its `Name:` further down is no name.
            let is_only_a_title = label == Label::Name
                && piece.marked
                && block.fields.get(&label).is_some_and(|title| !title.marked)
                && !block.has(Label::Hp)
                && !block.has(Label::Dv);
            if is_only_a_title {
                block.passed_over.extend(block.fields.remove(&label).map(|title| Piece { label: None, ..title }));
                block.opener = None;
            } else if comes_again || (label == Label::Name && !piece.marked) {
                blocks.push(std::mem::take(&mut block));
            }
            unfinished = Some(label).filter(|&label| !block.has(label));
            block.add(label, piece.clone());
        }
    }
    blocks.push(block);
    blocks
}

/// A value with the next line joined on, if that is where the line belongs.
fn wrapped(value: &Piece, next: &Piece, is_hemmed_in: bool) -> Option<String> {
    let (label, start, rest) = (value.label?, value.text.as_str(), next.text.as_str());
    let with = |joint: &str| Some(format!("{start}{joint}{rest}").trim().to_owned());
    let is_open = start.ends_with(',') || start.matches('(').count() > start.matches(')').count();
    let awaits_its_value = start.is_empty() && !rest.contains([':', '\t']) && !is_a_sentence(rest);
    let is_ranged = label == Label::Om && rest.to_lowercase().starts_with("ranged");
    if label != Label::Name && (is_open || rest.starts_with('(') || is_ranged) || awaits_its_value {
        return with(" ");
    }
    let runs_on = is_hemmed_in && !value.marked && !rest.contains(':') && !is_a_sentence(rest);
    if !label.is_list() {
        return with(" ").filter(|_| runs_on && value.described);
    }
    let is_known = |name: &str| Catalogue::standard().find(name.trim()).is_some();
    let (last, first) = (start.rsplit(',').next()?, rest.split(',').next()?);
    match last.strip_suffix('-') {
        Some(half) if is_known(&format!("{half}{first}")) => Some(format!("{}{rest}", &start[..start.len() - 1])),
        Some(_) => with(""),
        None if !rest.contains(':') && is_known(first) && !is_known(&format!("{last} {first}")) => with(", "),
        None if runs_on || !last.contains(['(', '[', ':']) && is_known(&format!("{last} {first}")) => with(" "),
        None => None,
    }
}
