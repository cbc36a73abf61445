//! What stands after each label of a stat block.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Label, commander, lists,
    markup::{pattern, plain},
    numbers::{self, FEET, GOLD, MILES, NUMBER, is_in, rating, whole},
    quote,
};
use crate::{
    map::MILES_PER_HEX,
    rules::{Alignment, Commander, Size, StatBlock},
};

const FEET_A_HEX: i32 = 15;
const YES: [&str; 17] =
    ["yes", "y", "true", "x", "1", "✓", "✔", "✅", "☑", "oui", "vrai", "wahr", "ja", "sí", "si", "sì", "ranged"];
const NO: [&str; 16] =
    ["no", "n", "false", "0", "none", "-", "✗", "✘", "❌", "☐", "n/a", "faux", "falsch", "non", "nein", "melee"];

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
pub(super) fn fill(
    army: &mut StatBlock,
    label: Label,
    written: &str,
    doubts: &mut Vec<String>,
) -> Result<String, String> {
    let value = if label.is_number() && label != Label::Xp {
        numbers::worked_out(&plain(written), doubts)?
    } else {
        plain(written)
    };
    let mut left = "";
    let mut first_number = || {
        let (first, rest) = numbers::leading(&value)?;
        left = rest;
        Ok::<_, String>(first)
    };
    match label {
        Label::Name => army.name = written.to_owned(),
        _ if is_nothing(&value) => {}
        Label::Type => army.kind = written.to_owned(),
        Label::Alignment => (army.alignment, left) = (alignment(before_remark(written))?, remark(written)),
        Label::Size | Label::Units if numbers::begins_with_one(&value) => army.size = size_of(first_number()?, doubts),
        Label::Units => left = written,
        Label::Size => {
            let word = written.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            army.size = (if word.is_empty() { written } else { word }).parse().or_else(|cause| {
                let size = size_called(word).ok_or(cause)?;
                doubts.push(format!("{} is read as {size}", quote(word)));
                Ok::<_, String>(size)
            })?;
            left = &written[word.len()..];
        }
        Label::Emblem => army.emblem = Some(written.parse()?),
        Label::Acr => (army.acr, left) = rating(&value)?,
        Label::Cr if army.acr.is_none() => (army.acr, left) = rating(&value)?,
        Label::Cr | Label::UnitCr => (army.cr, left) = rating(&value)?,
        Label::HitDie => army.hit_die = value.parse()?,
        Label::Hp => match WOUNDED.iter().find_map(|form| form.captures(&value)) {
            Some(found) => {
                (army.current_hp, army.hp) = (Some(whole(&found["now"])?), Some(whole(&found["max"])?));
                left = &value[found.get_match().end()..];
            }
            None => army.hp = Some(first_number()?),
        },
        Label::CurrentHp => army.current_hp = Some(first_number()?),
        Label::Dv => army.dv = Some(first_number()?),
        Label::Om => left = offense(army, &value)?,
        Label::RangedOm if value == "0" => {
            doubts.push("0 is read as having no ranged attack; write +0 if it has one".into())
        }
        Label::RangedOm => (army.ranged_om, army.ranged) = (Some(first_number()?), true),
        Label::Ranged => match yes_or_no(before_remark(&value)) {
            Some(true) => army.ranged = true,
            Some(false) if army.ranged => {
                doubts.push(format!("{} is passed over, since it has a ranged OM", quote(written)))
            }
            Some(false) => {}
            None => {
                let om = first_number().map_err(|_| format!("expected yes or no, but found {}", quote(written)))?;
                (army.ranged_om, army.ranged) = (Some(om), true);
                doubts.push(format!("{} is read as its ranged OM", quote(written)));
            }
        },
        Label::Speed => {
            let figure = first_number()?;
            army.speed = Some(speed(figure, left, written, doubts));
            left = if numbers::is_a_unit(left) { remark(left) } else { left };
        }
        Label::Morale => army.morale = first_number()?,
        Label::Consumption => {
            let figure = first_number()?;
            if is_in(&GOLD, left) {
                doubts.push(format!("{} is in gold, not build points, so it is derived instead", quote(written)));
                return Ok(String::new());
            }
            army.consumption = Some(figure);
        }
        Label::Tactics => army.tactics = lists::names(written, doubts),
        Label::Resources => army.resources = lists::names(written, doubts),
        Label::Special => army.special = lists::names(written, doubts),
        Label::Immunities => army.special.push(lists::immunity(written)),
        Label::Commander => {
            let (commander, left) = commander::read(written, doubts)?;
            army.commander = Some(commander);
            return Ok(left);
        }
        Label::Boons => {
            let nameless = || Commander { name: commander::NAMELESS.into(), ..Commander::default() };
            army.commander.get_or_insert_with(nameless).boons.extend(lists::names(written, doubts));
        }
        Label::Xp | Label::Detail | Label::Unused => left = written,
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

pub(in crate::files) fn yes_or_no(text: &str) -> Option<bool> {
    let answer = plain(text.trim_matches([' ', '.', '\u{fe0f}']));
    [(&YES[..], true), (&NO, false)]
        .into_iter()
        .find(|(words, _)| words.contains(&answer.as_str()))
        .map(|(_, is_yes)| is_yes)
}

/// A long word need only begin and end rightly.
pub(super) fn size_called(word: &str) -> Option<Size> {
    let word = word.to_lowercase();
    let is_meant = |size: &Size| {
        let right = size.to_string().to_lowercase();
        let is_near = word.len().abs_diff(right.len()) <= 2
            && word.starts_with(&right[..3])
            && word.ends_with(&right[right.len() - 1..]);
        word == right || (right.len() > 5 && is_near)
    };
    Size::ALL.iter().copied().find(is_meant)
}

/// The size whose head count is nearest.
fn size_of(units: i32, doubts: &mut Vec<String>) -> Size {
    let nearest = Size::ALL
        .iter()
        .copied()
        .min_by_key(|size| size.units().abs_diff(units.max(0).unsigned_abs()))
        .unwrap_or_default();
    if nearest.units() != units.unsigned_abs() {
        doubts.push(format!("a head count of {units} is read as {nearest}, which is {}", nearest.units()));
    }
    nearest
}

/// In hexes a day.
fn speed(figure: i32, unit: &str, written: &str, doubts: &mut Vec<String>) -> i32 {
    let a_hex =
        [(&FEET[..], FEET_A_HEX), (&MILES, MILES_PER_HEX as i32)].into_iter().find(|(units, _)| is_in(units, unit));
    let Some((_, a_hex)) = a_hex else {
        if figure >= FEET_A_HEX && figure % 5 == 0 {
            doubts.push(format!("{figure} is read as hexes a day; if it is feet, write {figure} ft"));
        }
        return figure;
    };
    let hexes = (figure / a_hex).max(1);
    doubts.push(format!("{} is read as {} a day", quote(written), crate::rules::count(hexes, "hex", "hexes")));
    hexes
}

/// From `+3`, `+3, ranged`, `+3, ranged +5` or `+3 melee, +5 ranged`.
fn offense<'a>(army: &mut StatBlock, text: &'a str) -> Result<&'a str, String> {
    let found = OFFENSE.captures(text).filter(|found| !found.get_match().is_empty());
    let found = found.ok_or_else(|| format!("expected an OM such as \"+3, ranged +5\", but found \"{text}\""))?;
    let figure = |name| found.name(name).map(|written| whole(written.as_str())).transpose();
    (army.om, army.ranged_om) = (figure("om")?, figure("before")?.or(figure("after")?));
    let rest = &text[found.get_match().end()..];
    army.ranged = text.match_indices("ranged").any(|(at, word)| {
        let (before, after) = (text[..at].trim_end_matches([' ', '-', '.']), &text[at + word.len()..]);
        let is_denied = ["no", "not", "non", "vs", "versus", "against"].iter().any(|denial| before.ends_with(denial));
        let answer = after.trim_start_matches([' ', ':', '(']).split([',', ';', ')']).next().unwrap_or_default();
        !is_denied && (answer == "0" || yes_or_no(answer) != Some(false))
    });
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
