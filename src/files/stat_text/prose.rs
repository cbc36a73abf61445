//! Tells sentences about armies from the lines of a stat block, though both may have figures in them.

use std::sync::LazyLock;

use regex::Regex;

use super::markup::pattern;
use crate::rules::Catalogue;

/// Words that a sentence can hardly do without, and a stat block has little use for.
const SMALL_WORDS: [&str; 30] = [
    "the", "a", "an", "is", "are", "was", "by", "it", "its", "this", "that", "they", "their", "can", "may", "must",
    "has", "have", "when", "while", "if", "so", "each", "any", "gains", "takes", "makes", "than", "would", "until",
];

static KIND_OF_ABILITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^[\pL' -]+\((?:ex|su|sp)\)[:.]? +\S"));

pub(super) fn is_a_sentence(text: &str) -> bool {
    (text.ends_with(['.', '!', '?', ':']) && text.split_whitespace().count() > 4) || is_prose(text)
}

pub(super) fn is_prose(text: &str) -> bool {
    let words = text.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    let small = words.filter(|word| SMALL_WORDS.iter().any(|small| small.eq_ignore_ascii_case(word))).count();
    small >= if text.ends_with(['.', '!', '?']) { 2 } else { 4 }
}

/// The ability of the catalogue that a note such as `Trample (Ex) …` is about.
pub(super) fn ability_in(text: &str) -> Option<&str> {
    let name = KIND_OF_ABILITY.is_match(text).then(|| text.split('(').next())??.trim();
    Catalogue::standard().named(name).map(|_| name)
}

/// As in `When raging: DV 11`, whose figures are not the army's usual ones.
pub(super) fn is_a_condition(lead: &str) -> bool {
    let first = lead.split_whitespace().next().unwrap_or_default().trim_end_matches('.').to_lowercase();
    lead.contains(':')
        && ["in", "on", "at", "if", "when", "while", "with", "against", "vs", "during"].contains(&first.as_str())
}

/// As in `Trample (Ex) …` or `Mounts: OM +2`.
pub(super) fn explains_an_ability(text: &str) -> bool {
    let names_one = text.split_once([':', '.', '—']).is_some_and(|(name, explanation)| {
        let is_one_name = !name.contains([',', ';']) && !explanation.trim().is_empty();
        is_one_name && Catalogue::standard().find(name.trim()).is_some_and(|held| held.argument.len() < name.len())
    });
    names_one || KIND_OF_ABILITY.is_match(text)
}
