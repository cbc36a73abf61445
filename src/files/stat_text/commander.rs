//! A commander's name and figures, as in `Maren Holt (Cha +2, Profession [soldier] 5, Leadership 7)`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{markup::pattern, values::whole_number};
use crate::rules::Commander;

/// For a block that gives the figures alone.
pub(super) const NAMELESS: &str = "The commander";

static DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    let (number, gap) = (r"(?:[+\-−‐-―]\s?)?[0-9]+", r"[\s:=.()\[\]]*");
    let soldier = format!(r"(?:prof(?:ession)?{gap}(?:sol[a-z]+)?|soldier(?:ing)?)");
    let details = [
        format!(
            r"\bcha(?:risma)?{gap}(?:mod(?:ifier)?|bonus)?{gap}(?:[0-9]+\s*[(/](?<modifier>{number})\)?|(?<charisma>{number}))"
        ),
        format!(r"\b(?:{soldier}{gap}(?:ranks?)?|ranks?){gap}(?<ranks>{number})(?:\s*ranks?)?"),
        format!(r"\b(?<ranks_first>[0-9]+)\s+ranks?(?:\s+(?:in|of))?(?:\s+{soldier})?"),
        format!(r"\bleadership{gap}(?:score|value)?{gap}(?<leadership>{number})"),
        r"\b(?<magic>message[ -]magic)".into(),
        r"\bboons?[:\s]+(?<boons>[^;()]+(?:\([^()]*\)[^;()]*)*)".into(),
    ];
    pattern(&format!("(?i){}", details.join("|")))
});

pub(super) fn has_details(text: &str) -> bool {
    DETAIL.captures_iter(text).any(|found| found.name("boons").is_none())
}

/// Gives the words that were neither the name nor a figure.
pub(super) fn read(text: &str) -> Result<(Commander, String), String> {
    // The name ends at the bracket that holds the first figure, or else at the figure.
    let first = DETAIL.find(text).map_or(text.len(), |found| found.start());
    let bracket = text[..first].rfind(['(', '[']).filter(|&at| !text[at..first].contains([')', ']']));
    let (name, details) = text.split_at(bracket.unwrap_or(first));
    let name = name.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '-' | '–' | '—'));
    let mut commander =
        Commander { name: if name.is_empty() { NAMELESS } else { name }.into(), ..Commander::default() };
    add_details(&mut commander, details).map(|left| (commander, left))
}

/// Gives the words that were no figure.
pub(super) fn add_details(commander: &mut Commander, text: &str) -> Result<String, String> {
    for found in DETAIL.captures_iter(text) {
        let figures = [
            (found.name("modifier").or(found.name("charisma")), &mut commander.charisma),
            (found.name("ranks").or(found.name("ranks_first")), &mut commander.ranks),
            (found.name("leadership"), &mut commander.leadership),
        ];
        for (written, figure) in figures {
            *figure = written.map_or(Ok(*figure), |written| whole_number(written.as_str()))?;
        }
        commander.message_magic |= found.name("magic").is_some();
        commander.boons.extend(found.name("boons").into_iter().flat_map(|boons| super::values::names(boons.as_str())));
    }
    let words = DETAIL.split(text).map(|left| left.trim_matches(|c: char| !c.is_alphanumeric()));
    Ok(words.filter(|left| !left.is_empty()).join(", "))
}
