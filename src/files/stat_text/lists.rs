//! Lists of tactics, resources, abilities and boons.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{markup::pattern, quote, values::yes_or_no};
use crate::rules::Catalogue;

/// What follows one of these is what the army is proof against or suffers from, and not what it does to others.
static GOVERNING: LazyLock<Regex> = LazyLock::new(|| {
    let others = "resist(?:s|ant|ances?)?|vulnerab(?:le|ility|ilities)|weak(?:ness(?:es)?)?|susceptible|unaffected|\
        immun(?:isée?s?|ités?)?|inmunes?";
    pattern(&format!(
        r"(?i)^(?:(?<lead>[^:()]+):\s*)??(?:(?<immune>immun(?:e|ity|ities))|{others})(?:\s*:\s*|\s+(?:(?:to|against|from|by|vs\.?)\s+)?)(?<first>[^\s(\[].*)"
    ))
});
static IMMUNITY_LAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?<to>.+?)[ -]immun(?:e|ity)$"));

/// The entries of a list, with each run of immunities as one.
pub(super) fn names(text: &str, doubts: &mut Vec<String>) -> Vec<String> {
    let text = text.trim_end_matches('.');
    let groups = split(text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text), &[';', '\t']);
    let mut names = Vec::new();
    for group in &groups {
        let items = split(group, &[',']);
        let mut doubt = |written: &[&str]| {
            doubts.push(format!(
                "all of {} is read as one list; a semicolon would end it sooner",
                quote(&written.join(", "))
            ));
        };
        // As in `poison, disease and paralysis immunity`.
        let closing =
            items.iter().position(|item| has_an_and(item) && IMMUNITY_LAST.is_match(item)).filter(|&at| at > 0);
        let (leading, mut rest) = items.split_at(closing.map_or(0, |at| at + 1));
        if let Some(found) = IMMUNITY_LAST.captures(&leading.join(", ")) {
            names.push(immunity(&found["to"]));
            doubt(leading);
        }
        while let [item, after @ ..] = rest {
            let Some(found) = GOVERNING.captures(item).filter(|_| Catalogue::standard().named(item).is_none()) else {
                names.extend(entry(item));
                rest = after;
                continue;
            };
            let open = &after[..after.iter().position(|item| GOVERNING.is_match(item)).unwrap_or(after.len())];
            let closed_at = open.iter().position(|item| has_an_and(item));
            let written;
            (written, rest) = rest.split_at(1 + closed_at.map_or(open.len(), |at| at + 1));
            if closed_at.is_none() && written.len() > 1 && groups.len() == 1 {
                doubt(written);
            }
            if found.name("immune").is_some() {
                names.extend(found.name("lead").map(|lead| lead.as_str().to_owned()));
                names.push(immunity(&[&found["first"]].iter().chain(&written[1..]).join(", ")));
            } else {
                names.push(written.join(", "));
            }
        }
    }
    names
}

fn has_an_and(item: &str) -> bool {
    item.split_whitespace().any(is_and)
}

fn is_and(word: &str) -> bool {
    ["and", "or", "&"].iter().any(|joint| joint.eq_ignore_ascii_case(word))
}

/// The one entry for a list of things that do an army no harm.
pub(super) fn immunity(things: &str) -> String {
    let words =
        things.split_whitespace().skip_while(|word| word.trim_end_matches([':', ',', ';']).eq_ignore_ascii_case("to"));
    let listed = words.map(|word| if is_and(word) { "," } else { word }).collect_vec().join(" ");
    let things = listed.split([',', ';']).map(|thing| thing.trim_matches([' ', '.', '-', '–', '[', ']', '(', ')']));
    format!("immunity ({})", things.filter(|thing| !thing.is_empty()).join(", "))
}

/// `Mounts: no` is no entry, and `Mounts (yes)` is `Mounts`.
fn entry(item: &str) -> Option<String> {
    if let Some(found) = IMMUNITY_LAST.captures(item).filter(|_| Catalogue::standard().named(item).is_none()) {
        return Some(immunity(&found["to"]));
    }
    let (name, after) = item.split_once([':', '(', '=']).unwrap_or((item, ""));
    let answer = Some(after.trim_end_matches(')').trim()).filter(|answer| answer.starts_with(char::is_alphabetic));
    match answer.filter(|answer| answer.len() > 1).and_then(yes_or_no) {
        Some(has_it) => has_it.then(|| name.trim().into()),
        None => {
            let after_and = item.strip_prefix("and ").filter(|name| Catalogue::standard().find(name).is_some());
            Some(after_and.unwrap_or(item).into())
        }
    }
}

/// At the separators that are outside brackets.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut depth = 0;
    let separates = |letter: char| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        depth <= 0 && separators.contains(&letter)
    };
    text.split(separates).map(str::trim).filter(|item| !item.is_empty()).collect()
}
