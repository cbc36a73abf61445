//! What stands after each label of a stat block.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Label;
use crate::rules::{Alignment, Commander, StatBlock, fold};

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:[+-] ?)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?").expect("the pattern is valid"));

pub(super) fn fill(army: &mut StatBlock, label: Label, written: &str) -> Result<(), String> {
    let value = plain(written);
    match label {
        Label::Name => army.name = written.to_owned(),
        _ if matches!(value.as_str(), "" | "-" | "--" | "none" | "n/a") => {}
        Label::Type => army.kind = written.to_owned(),
        Label::Alignment => army.alignment = alignment(written)?,
        Label::Size => army.size = before_remark(written).parse()?,
        Label::Emblem => army.emblem = Some(written.parse()?),
        Label::Acr => army.acr = Some(before_remark(&value).parse()?),
        Label::Hp => (army.current_hp, army.hp) = hp(&value)?,
        Label::Dv => army.dv = Some(number(&value)?),
        Label::Om => offense(army, &value)?,
        Label::Speed => army.speed = Some(number(&value)?),
        Label::Morale => army.morale = number(&value)?,
        Label::Consumption => army.consumption = Some(number(&value)?),
        Label::Tactics => army.tactics = names(written),
        Label::Resources => army.resources = names(written),
        Label::Special => army.special = names(written),
        Label::Commander => army.commander = Some(commander(written)?),
        Label::Boons => army.commander.as_mut().ok_or("boons need a commander")?.boons = names(written),
    }
    Ok(())
}

/// Lower case, with ligatures and fractions spelt out, and any dash as a minus.
fn plain(text: &str) -> String {
    let simple = |c| match c {
        '‐'..='―' | '−' => '-',
        '⁄' => '/',
        other => other,
    };
    text.nfkc().map(simple).flat_map(char::to_lowercase).collect()
}

fn before_remark(text: &str) -> &str {
    text.split('(').next().unwrap_or_default().trim()
}

fn numbers(text: &str) -> Result<Vec<i32>, String> {
    let whole = |written: &str| {
        let parsed = written
            .replace([' ', ','], "")
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
        parsed.map(|number| number as i32).ok_or_else(|| format!("{written} is not a whole number of a usable size"))
    };
    NUMBER.find_iter(text).map(|found| whole(found.as_str())).collect()
}

fn number(text: &str) -> Result<i32, String> {
    numbers(before_remark(text))?
        .into_iter()
        .exactly_one()
        .map_err(|_| format!("expected one number, but found \"{text}\""))
}

/// The current and the maximum, from `16`, `9/22` or `9 (22 max)`.
fn hp(text: &str) -> Result<(Option<i32>, Option<i32>), String> {
    match numbers(if text.contains("max") || text.contains("current") { text } else { before_remark(text) })?[..] {
        [max] => Ok((None, Some(max))),
        [max, current] if text.contains("current") && current <= max => Ok((Some(current), Some(max))),
        [current, max] => Ok((Some(current), Some(max))),
        _ => Err(format!("expected the hp, or the current and the maximum as in 9/22, but found \"{text}\"")),
    }
}

/// From `+3`, `+3, ranged` or `+3, ranged +5`.
fn offense(army: &mut StatBlock, text: &str) -> Result<(), String> {
    let Some((before, after)) = text.split_once("ranged") else {
        army.om = Some(number(text)?);
        return Ok(());
    };
    army.ranged = true;
    (army.om, army.ranged_om) = match [numbers(before)?, numbers(before_remark(after))?].concat()[..] {
        [] => (None, None),
        [om] => (Some(om), None),
        [om, ranged] => (Some(om), Some(ranged)),
        _ => return Err(format!("expected an OM such as \"+3, ranged +5\", but found \"{text}\"")),
    };
    Ok(())
}

/// By its initials or spelt out.
fn alignment(text: &str) -> Result<Alignment, String> {
    let words =
        plain(before_remark(text)).split([' ', '-']).filter(|word| *word != "true").map(str::to_owned).collect_vec();
    let spelt_out = words.iter().all(|word| ["lawful", "chaotic", "neutral", "good", "evil"].contains(&word.as_str()));
    if spelt_out { words.iter().map(|word| &word[..1]).dedup().join("").parse() } else { before_remark(text).parse() }
}

/// Splits a list at its commas and semicolons, except those inside brackets.
fn names(text: &str) -> Vec<String> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth <= 0 && matches!(c, ',' | ';')
    };
    text.split(separates).map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// From `Maren Holt (Cha +2, Profession [soldier] 5, Leadership 7, message magic)`.
fn commander(text: &str) -> Result<Commander, String> {
    let is_detail = |part: &str| {
        let part = plain(part);
        let figure = ["cha", "prof", "soldier", "rank", "leadership"].iter().any(|word| part.contains(word));
        (figure && NUMBER.is_match(&part)) || fold(&part).contains("messagemagic")
    };
    // The name ends at the first bracket or comma that a detail follows.
    let breaks = text.match_indices(['(', ',', ';']).map(|(at, _)| at).chain([text.len()]);
    let opens_details =
        |&(at, next): &(usize, usize)| is_detail(&text[at..next]) || plain(&text[at..next]).contains("prof");
    let end = breaks.tuple_windows().find(opens_details).map_or(text.len(), |(at, _)| at);
    let mut commander = Commander { name: text[..end].trim().to_owned(), ..Commander::default() };
    let details = plain(&text[end..]).replace(['(', ')', '[', ']'], " ");
    commander.message_magic = fold(&details).contains("messagemagic");
    for part in details.split([',', ';']).filter(|part| NUMBER.is_match(part)) {
        let figure = match () {
            () if part.contains("leadership") => &mut commander.leadership,
            () if ["prof", "soldier", "rank"].iter().any(|word| part.contains(word)) => &mut commander.ranks,
            () if part.contains("cha") => &mut commander.charisma,
            () => return Err(format!("\"{}\" is not Cha, Profession (soldier) or Leadership", part.trim())),
        };
        *figure = number(part.trim())?;
    }
    Ok(commander)
}
