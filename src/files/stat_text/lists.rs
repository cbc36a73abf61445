//! Lists of tactics, resources, abilities and boons.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{markup::pattern, quote, values::yes_or_no};
use crate::rules::Catalogue;

/// What follows one of these is what the army is proof against or suffers from, and not what it does to others.
static GOVERNING: LazyLock<Regex> = LazyLock::new(|| {
    let others = "resist(?:s|ant|ances?)?|vulnerab(?:le|ility|ilities)|weak(?:ness(?:es)?)?|susceptible|unaffected";
    pattern(&format!(
        r"(?i)^(?:(?<immune>immun(?:e|ity|ities))|{others})(?:\s*:\s*|\s+(?:(?:to|against|from|by|vs\.?)\s+)?)(?<first>[^\s(\[].*)"
    ))
});
static IMMUNITY_LAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?<to>.+?)[ -]immun(?:e|ity)$"));

/// The entries of a list, with each run of immunities as one.
pub(super) fn names(text: &str, doubts: &mut Vec<String>) -> Vec<String> {
    let groups = split(text.trim_end_matches('.'), &[';', '\t']);
    let mut names = Vec::new();
    for group in &groups {
        let items = split(group, &[',']);
        let mut rest = &items[..];
        while let [item, after @ ..] = rest {
            rest = after;
            let Some(found) = GOVERNING.captures(item).filter(|_| Catalogue::standard().named(item).is_none()) else {
                names.extend(entry(item));
                continue;
            };
            let closes =
                |item: &str| [" and ", " & "].iter().any(|word| format!(" {}", item.to_lowercase()).contains(word));
            let until_the_next = after.iter().position(|item| GOVERNING.is_match(item)).unwrap_or(after.len());
            let closed_at = [*item].iter().chain(&after[..until_the_next]).position(|item| closes(item));
            let governed;
            (governed, rest) = after.split_at(closed_at.unwrap_or(until_the_next));
            let written = [*item].iter().chain(governed).join(", ");
            if closed_at.is_none() && !governed.is_empty() && groups.len() == 1 {
                doubts.push(format!("all of {} is read as one list; a semicolon would end it sooner", quote(&written)));
            }
            let things = [&found["first"]].into_iter().chain(governed.iter().copied());
            names.push(if found.name("immune").is_some() { immunity(things) } else { written });
        }
    }
    names
}

fn immunity<'a>(things: impl Iterator<Item = &'a str>) -> String {
    let words = things.map(|thing| {
        let words = thing
            .split_whitespace()
            .map(|word| if word.eq_ignore_ascii_case("and") || word == "&" { "," } else { word });
        words.collect_vec().join(" ")
    });
    let all = words.collect_vec().join(",");
    format!("immunity ({})", all.split(',').map(str::trim).filter(|thing| !thing.is_empty()).join(", "))
}

/// `Mounts: no` is no entry, and `Mounts (yes)` is `Mounts`.
fn entry(item: &str) -> Option<String> {
    if let Some(found) = IMMUNITY_LAST.captures(item).filter(|_| Catalogue::standard().named(item).is_none()) {
        return Some(immunity([&found["to"]].into_iter()));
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
