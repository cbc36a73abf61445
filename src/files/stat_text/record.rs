//! One army's values, each under a heading: a row of a roster, an object in JSON or a note's properties.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Block, Label, Piece, commander, languages::Language, markup::pattern, numbers, values};
use crate::rules::{Catalogue, Kind};

const LONGEST_HEADING: usize = 48;

/// A label may be numbered, as in `Tactic 2`, or give its unit, as in `Speed (ft)`.
static AFTERWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[ _]*#?[0-9]+$| *[(\[](?<unit>[^()]*)[)\]]$|\?$"));
static WORD_FOR_ARMY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:army|armies|unit|troops?|force|regiment|company|title|armée|armee|ejército|esercito)$")
});

/// What the values under one heading are.
pub(super) struct Column {
    heading: String,
    pub label: Option<Label>,
    /// What the heading says that they are measured in.
    unit: Option<String>,
    /// It only numbers the rows.
    pub is_ignored: bool,
}

impl Column {
    pub fn headed(heading: &str, language: Language) -> Self {
        let label = label_of(heading, language);
        let unit = AFTERWORD.captures(heading).and_then(|found| Some(found.name("unit")?.as_str().to_lowercase()));
        let unit =
            unit.filter(|unit| numbers::is_a_unit(unit) && matches!(label, Some(Label::Speed | Label::Consumption)));
        Self { heading: heading.trim_end_matches(':').replace('_', " "), label, unit, is_ignored: false }
    }
}

/// Beside `Max hp`, a plain `hp` is what is left.
pub(super) fn tell_wounds_from_strength<'a>(columns: impl Iterator<Item = &'a mut Column>) {
    let of_hp = columns.filter(|column| column.label == Some(Label::Hp));
    let (most, others): (Vec<_>, Vec<_>) = of_hp.partition(|column| column.heading.to_lowercase().contains("max"));
    others.into_iter().filter(|_| !most.is_empty()).for_each(|column| column.label = Some(Label::CurrentHp));
}

pub(super) fn label_of(heading: &str, language: Language) -> Option<Label> {
    let heading = heading.trim_matches(['*', '_', ' ', ':']);
    if heading.len() > LONGEST_HEADING || !heading.starts_with(char::is_alphabetic) {
        return None;
    }
    // `hp 16` is a figure, where `Tactic 2` is a heading.
    let without_its_afterword = || {
        let afterword = AFTERWORD.find(heading)?;
        let label = language.label_named(&heading[..afterword.start()])?;
        (label.is_list() || !afterword.as_str().ends_with(|last: char| last.is_ascii_digit())).then_some(label)
    };
    language.label_named(heading).or_else(without_its_afterword)
}

pub(super) fn is_a_word_for_army(heading: &str) -> bool {
    WORD_FOR_ARMY.is_match(heading)
}

pub(super) fn is_a_word_for_numbering(heading: &str) -> bool {
    ["", "#", "no", "nr", "n°", "id", "number", "row"].contains(&heading.trim_end_matches('.').to_lowercase().as_str())
}

/// From each value's column, line and text.
pub(super) fn block_of<'a>(cells: impl Iterator<Item = (&'a Column, usize, &'a str)>, language: Language) -> Block {
    let mut block = Block::default();
    for (column, line, text) in cells.filter(|(column, _, text)| !text.is_empty() && !column.is_ignored) {
        // The lines under `Immune to:` are one entry.
        let joint = match column.label.is_some_and(Label::is_list) {
            true if text.contains(":\n") => ", ",
            true => "; ",
            false => " ",
        };
        let mut value = text.lines().map(str::trim).filter(|line| !line.is_empty()).join(joint).replace(":, ", ": ");
        if let Some(unit) = column.unit.as_ref().filter(|_| numbers::whole(&value).is_ok()) {
            value = format!("{value} {unit}");
        }
        match column.label {
            Some(label) if label != Label::Unused => add(&mut block, label, line, language.in_english(label, value)),
            _ => add_unlabelled(&mut block, &column.heading, line, &value),
        }
    }
    block
}

/// A list may have several columns.
fn add(block: &mut Block, label: Label, line: usize, value: String) {
    match block.fields.get_mut(&label) {
        Some(earlier) if label.is_list() => earlier.text += &format!("; {value}"),
        _ => block.add(label, Piece::of_a_cell(line, Some(label), value)),
    }
}

/// It may be a figure of the commander's, or a tick under the name of a tactic, a resource or an ability.
fn add_unlabelled(block: &mut Block, heading: &str, line: usize, value: &str) {
    let whole = if heading.is_empty() { value.into() } else { format!("{heading}: {value}") };
    let answer = values::yes_or_no(value);
    let pieces = value.parse::<u8>().ok().filter(|&pieces| pieces > 1);
    let entry =
        Catalogue::standard().find(heading).filter(|held| answer.is_some() || (pieces.is_some() && held.entry.each));
    let list = entry.map(|held| match held.entry.kind {
        Kind::Tactic => Label::Tactics,
        Kind::Resource => Label::Resources,
        Kind::Boon => Label::Boons,
        Kind::Ability | Kind::Condition => Label::Special,
    });
    match (list, answer) {
        (Some(list), Some(true)) => add(block, list, line, heading.into()),
        (Some(list), None) => add(block, list, line, format!("{value} {heading}")),
        (Some(_), Some(false)) => {}
        _ if commander::begins_with_a_detail(&whole) => {
            block
                .commander_details
                .extend(commander::as_a_detail(heading, value).map(|text| Piece::of_a_cell(line, None, text)));
        }
        _ => block.passed_over.push(Piece::of_a_cell(line, None, whole)),
    }
}
