//! What stands after each label of a stat block.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Label, commander,
    markup::{pattern, plain},
};
use crate::rules::{Acr, Alignment, Commander, StatBlock};

const NUMBER: &str = r"(?:[+-] ?)?[0-9]+(?:,[0-9]{3}\b)*(?:\.[0-9]+)?";
const FEET_A_HEX: i32 = 15;

static LEADING_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{NUMBER}")));
static RATING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]*\.[0-9]+|^[0-9]+(?: ?/ ?[0-9]+)?"));
/// The ways of giving two figures, the most telling first.
static WOUNDED: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    let (now, max) = (format!("(?<now>{NUMBER})"), format!("(?<max>{NUMBER})"));
    let (current, most, gap) = ("(?:current(?:ly)?|now|left|remaining)", "(?:max(?:imum)?|total|full)", r"[\s:.,;(/]*");
    [
        format!(r"^{max}{gap}{most}?{gap}{current}{gap}{now}\)?$"),
        format!(r"^{max}{gap}{most}?[\s,;(/]+{now}{gap}{current}\)?"),
        format!(r"^{current}?{gap}{now}{gap}{current}?{gap}(?:{most}|of|out of){gap}{max}(?: {most})?\)?"),
        format!(r"^{now}{gap}{current}?[\s,;(/]+{max}{gap}{most}\)?"),
        format!(r"^{now} ?/ ?{max}"),
    ]
    .map(|form| pattern(&form))
});
static OFFENSE: LazyLock<Regex> = LazyLock::new(|| {
    let (gap, second) = (r"[\s,;/(]*", |name: &str| format!("(?<{name}>{NUMBER})"));
    let ranged =
        format!(r"{}\s*\(?ranged|(?:and |or |& )?(?<ranged>ranged)(?::?\s*{})?", second("before"), second("after"));
    pattern(&format!(r"^(?:melee:? ?)?(?<om>{NUMBER})?\b(?:{gap}melee\)?)?(?:{gap}(?:{ranged})\)?)?"))
});

/// Gives whatever part of the value had no use.
pub(super) fn fill(army: &mut StatBlock, label: Label, written: &str) -> Result<String, String> {
    let value = plain(written);
    let mut left = "";
    let mut first_number = || {
        let (first, rest) = number(&value)?;
        left = rest;
        Ok::<_, String>(first)
    };
    match label {
        Label::Name => army.name = written.to_owned(),
        _ if is_nothing(&value) => {}
        Label::Type => army.kind = written.to_owned(),
        Label::Alignment => (army.alignment, left) = (alignment(before_remark(written))?, remark(written)),
        Label::Size => {
            let word = written.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            (army.size, left) = (if word.is_empty() { written } else { word }.parse()?, &written[word.len()..]);
        }
        Label::Emblem => army.emblem = Some(written.parse()?),
        Label::Acr => (army.acr, left) = rating(&value)?,
        Label::Cr if army.acr.is_none() => (army.acr, left) = rating(&value)?,
        Label::Cr | Label::UnitCr => (army.cr, left) = rating(&value)?,
        Label::HitDie => army.hit_die = value.parse()?,
        Label::Hp => match WOUNDED.iter().find_map(|form| form.captures(&value)) {
            Some(found) => {
                (army.current_hp, army.hp) = (Some(whole_number(&found["now"])?), Some(whole_number(&found["max"])?));
                left = &value[found.get_match().end()..];
            }
            None => army.hp = Some(first_number()?),
        },
        Label::CurrentHp => army.current_hp = Some(first_number()?),
        Label::Dv => army.dv = Some(first_number()?),
        Label::Om => left = offense(army, &value)?,
        Label::RangedOm => (army.ranged_om, army.ranged) = (Some(first_number()?), true),
        Label::Speed => {
            let speed = first_number()?;
            let in_feet = ["ft", "feet"].iter().any(|unit| left.trim_start().starts_with(unit));
            army.speed = Some(if in_feet { (speed / FEET_A_HEX).max(1) } else { speed });
        }
        Label::Morale => army.morale = first_number()?,
        Label::Consumption => army.consumption = Some(first_number()?),
        Label::Tactics => army.tactics = names(written),
        Label::Resources => army.resources = names(written),
        Label::Special => army.special = names(written),
        Label::Commander => {
            let (commander, left) = commander::read(written)?;
            army.commander = Some(commander);
            return Ok(left);
        }
        Label::Boons => {
            let nameless = || Commander { name: commander::NAMELESS.into(), ..Commander::default() };
            army.commander.get_or_insert_with(nameless).boons.extend(names(written));
        }
        Label::Xp | Label::Unused => left = written,
    }
    Ok(if left.contains(char::is_alphanumeric) {
        left.trim_start_matches([' ', ',', ';']).trim().into()
    } else {
        String::new()
    })
}

fn is_nothing(value: &str) -> bool {
    matches!(value.trim_matches(['-', '.', ' ', '(', ')']), "" | "none" | "n/a" | "nil" | "?")
}

fn before_remark(text: &str) -> &str {
    text.split('(').next().unwrap_or_default().trim()
}

fn remark(text: &str) -> &str {
    text.find('(').map_or("", |at| &text[at..])
}

pub(super) fn whole_number(written: &str) -> Result<i32, String> {
    let parsed = plain(written).replace([' ', ','], "").parse::<f64>().ok();
    let whole = parsed.filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
    whole.map(|number| number as i32).ok_or_else(|| format!("{written} is not a whole number of a usable size"))
}

/// The number that a text begins with, and the rest.
fn number(text: &str) -> Result<(i32, &str), String> {
    let found = LEADING_NUMBER.find(text).ok_or_else(|| format!("expected one number, but found \"{text}\""))?;
    Ok((whole_number(found.as_str())?, &text[found.end()..]))
}

fn rating(text: &str) -> Result<(Option<Acr>, &str), String> {
    let (written, rest) = text.split_at(RATING.find(text).map_or(text.len(), |found| found.end()));
    // A spreadsheet turns 1/3 into 0.33.
    let decimal = written.parse::<f32>().ok().filter(|_| written.contains('.'));
    let near = |below: &u8| decimal.is_some_and(|decimal| (decimal - 1.0 / f32::from(*below)).abs() < 0.01);
    let fraction = (2..=8).find(near).map(|below| format!("1/{below}"));
    Ok((Some(fraction.as_deref().unwrap_or(written.trim_end_matches(".0")).parse()?), rest))
}

/// From `+3`, `+3, ranged`, `+3, ranged +5` or `+3 melee, +5 ranged`.
fn offense<'a>(army: &mut StatBlock, text: &'a str) -> Result<&'a str, String> {
    let found = OFFENSE.captures(text).filter(|found| !found.get_match().is_empty());
    let found = found.ok_or_else(|| format!("expected an OM such as \"+3, ranged +5\", but found \"{text}\""))?;
    let figure = |name| found.name(name).map(|written| whole_number(written.as_str())).transpose();
    (army.om, army.ranged_om) = (figure("om")?, figure("before")?.or(figure("after")?));
    let rest = &text[found.get_match().end()..];
    army.ranged = text.contains("ranged") && !["no ranged", "not ranged"].iter().any(|denial| rest.contains(denial));
    Ok(rest)
}

/// By its initials or spelt out.
fn alignment(text: &str) -> Result<Alignment, String> {
    let lower = plain(text);
    let words = lower.split([' ', '-']).filter(|word| *word != "true").collect_vec();
    let spelt_out = words.iter().all(|word| ["lawful", "chaotic", "neutral", "good", "evil"].contains(word));
    match lower.as_str() {
        "tn" | "nn" => Ok(Alignment::N),
        _ if spelt_out => words.iter().map(|word| &word[..1]).dedup().join("").parse(),
        _ => text.parse(),
    }
}

/// Splits a list at its commas and semicolons, except those inside brackets.
pub(super) fn names(text: &str) -> Vec<String> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth <= 0 && matches!(c, ',' | ';' | '\t')
    };
    let names = text.trim_end_matches('.').split(separates).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
