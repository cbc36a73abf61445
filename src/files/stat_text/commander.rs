//! A commander's name and figures, as in `Maren Holt (Cha +2, Profession [soldier] 5, Leadership 7)`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{lists, markup::pattern, numbers, values::yes_or_no};
use crate::rules::Commander;

/// For a block that gives the figures alone.
pub(super) const NAMELESS: &str = "The commander";

/// A Charisma with no sign is a modifier below this, and a score from here up.
const LOWEST_LIKELY_SCORE: i32 = 8;

static DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    let (number, gap) = (r"(?:[+\-−‐-―]\s?)?[0-9]+", r"[\s:=.()\[\]]*");
    let soldier = format!(r"(?:prof(?:ession)?{gap}(?:sol[a-z]+)?|soldier(?:ing)?)");
    let details = [
        format!(
            r"\bcha(?:risma)?{gap}(?:(?<said_modifier>mod(?:ifier)?|bonus)|(?<said_score>score))?{gap}(?:[0-9]+\s*[(/](?<modifier>{number})\)?|(?<charisma>{number}))"
        ),
        format!(r"\b(?:{soldier}{gap}(?:ranks?)?|ranks?){gap}(?<ranks>{number})(?:\s*ranks?)?"),
        format!(r"\b(?<ranks_first>[0-9]+)\s+ranks?(?:\s+(?:in|of))?(?:\s+{soldier})?"),
        format!(r"\b(?:leadership|anführenwert){gap}(?:score|value)?{gap}(?<leadership>{number})"),
        r"\b(?<magic>message[ -]magic)".into(),
        r"\bboons?[:\s]+(?<boons>[^;()]+(?:\([^()]*\)[^;()]*)*)".into(),
    ];
    pattern(&format!("(?i){}", details.join("|")))
});

pub(super) fn has_details(text: &str) -> bool {
    DETAIL.captures_iter(text).any(|found| found.name("boons").is_none())
}

pub(super) fn begins_with_a_detail(text: &str) -> bool {
    let text = text.trim_start_matches("Commander").trim_start_matches("commander").trim_start();
    DETAIL.captures(text).is_some_and(|found| found.get_match().start() == 0 && found.name("boons").is_none())
}

/// A column's heading and value as words that [`add_details`] reads, unless the value says that it has no such thing.
pub(super) fn as_a_detail(heading: &str, value: &str) -> Option<String> {
    match yes_or_no(value).filter(|_| heading.to_lowercase().contains("magic")) {
        Some(has_it) => has_it.then(|| heading.into()),
        None => Some(format!("{heading}: {value}")),
    }
}

/// Gives the words that were neither the name nor a figure.
pub(super) fn read(text: &str, doubts: &mut Vec<String>) -> Result<(Commander, String), String> {
    // The name ends at the bracket that holds the first figure, or else at the figure.
    let first = DETAIL.find(text).map_or(text.len(), |found| found.start());
    let bracket = text[..first].rfind(['(', '[']).filter(|&at| !text[at..first].contains([')', ']']));
    let (name, details) = text.split_at(bracket.unwrap_or(first));
    let name = name.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '-' | '–' | '—'));
    let mut commander =
        Commander { name: if name.is_empty() { NAMELESS } else { name }.into(), ..Commander::default() };
    add_details(&mut commander, details, doubts).map(|left| (commander, left))
}

/// Gives the words that were no figure.
pub(super) fn add_details(commander: &mut Commander, text: &str, doubts: &mut Vec<String>) -> Result<String, String> {
    for found in DETAIL.captures_iter(text) {
        let figures = [
            (found.name("modifier").or(found.name("charisma")), &mut commander.charisma),
            (found.name("ranks").or(found.name("ranks_first")), &mut commander.ranks),
            (found.name("leadership"), &mut commander.leadership),
        ];
        for (written, figure) in figures {
            *figure = written.map_or(Ok(*figure), |written| numbers::whole(written.as_str()))?;
        }
        let is_unsigned = found
            .name("charisma")
            .is_some_and(|figure| figure.as_str().starts_with(|first: char| first.is_ascii_digit()));
        let is_a_score = found.name("said_score").is_some() || commander.charisma >= LOWEST_LIKELY_SCORE;
        if is_unsigned && is_a_score && found.name("said_modifier").is_none() {
            let score = commander.charisma;
            commander.charisma = (score - 10).div_euclid(2);
            doubts.push(format!(
                "Cha {score} is read as a score, whose modifier is {:+}; a modifier has a sign",
                commander.charisma
            ));
        }
        commander.message_magic |= found.name("magic").is_some();
        commander.boons.extend(found.name("boons").into_iter().flat_map(|boons| lists::names(boons.as_str(), doubts)));
    }
    let words = DETAIL.split(text).map(|left| left.trim_matches(|c: char| !c.is_alphanumeric()));
    Ok(words.filter(|left| !left.is_empty()).join(", "))
}

/// Whether some words give a figure that the commander has already, and give it otherwise.
pub(super) fn contradicts(commander: &Commander, text: &str) -> bool {
    let mut other = commander.clone();
    let figures = |commander: &Commander| [commander.charisma, commander.ranks, commander.leadership];
    add_details(&mut other, text, &mut Vec::new()).is_ok()
        && figures(commander).into_iter().zip(figures(&other)).any(|(before, after)| before != 0 && before != after)
}
