//! Figures as people write them: signed, grouped, worked out, or spoilt by a spreadsheet.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    markup::{pattern, plain},
    quote,
};
use crate::rules::Acr;

pub(super) const NUMBER: &str = r"(?:[+-] ?)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?";
pub(super) const FEET: [&str; 6] = ["ft", "feet", "foot", "'", "’", "′"];
pub(super) const MILES: [&str; 1] = ["mile"];
pub(super) const GOLD: [&str; 2] = ["gp", "gold"];

static LEADING: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{NUMBER}")));
static RATING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]*[.,][0-9]+|^[0-9]+(?: ?/ ?[0-9]+)?"));
/// As in `30 × 4 (120)`, `3d10 (16)` or `10 + 3 acr = 13`. One with no result is still told from a plain figure.
static WORKED: LazyLock<Regex> = LazyLock::new(|| {
    let step = r" ?[-+×x*d/÷] ?[0-9]+(?:\.[0-9]+)?";
    let by_a_sign = format!(r"[^=;]*= ?(?<result>{NUMBER})");
    let by_a_bracket = format!(r"(?:{step})+ ?\((?<bracketed>{NUMBER})\)");
    pattern(&format!(r"^{NUMBER}(?:{step}{by_a_sign}|{by_a_bracket}|(?<unfinished> ?[×x*d] ?[0-9]))"))
});
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let month = r"(?:jan|feb|f[ée]v|m[aä]r|apr|avr|ma[yi]|ju[nli]|aug|sep|o[ck]t|nov|de[cz]|ene|gen)\pL*\.?";
    pattern(&format!(
        r"^(?:[0-9]+[-/. ]+{month}(?:[-/ ][0-9]+)?$|{month}[-/ ]+[0-9]|[0-9]{{4}}-[0-9]+-[0-9]|[0-9]+[-/.][0-9]+[-/.](?:19|20)[0-9][0-9]\b)"
    ))
});

pub(super) fn begins_with_one(text: &str) -> bool {
    text.trim_start_matches(['+', '-', '−', '–', '.', ' ']).starts_with(char::is_numeric)
}

pub(super) fn is_in(units: &[&str], after_a_number: &str) -> bool {
    units.iter().any(|unit| after_a_number.trim_start().starts_with(unit))
}

pub(super) fn is_a_unit(text: &str) -> bool {
    [&FEET[..], &MILES, &GOLD].iter().any(|units| is_in(units, text))
}

pub(super) fn whole(written: &str) -> Result<i32, String> {
    let parsed = plain(written).replace([' ', ','], "").parse::<f64>().ok();
    let whole = parsed.filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
    whole.map(|number| number as i32).ok_or_else(|| format!("{written} is not a whole number of a usable size"))
}

/// The number that a text begins with, and the rest.
pub(super) fn leading(text: &str) -> Result<(i32, &str), String> {
    let found = LEADING.find(text).ok_or_else(|| format!("expected one number, but found \"{text}\""))?;
    Ok((whole(found.as_str())?, &text[found.end()..]))
}

pub(super) fn rating(text: &str) -> Result<(Option<Acr>, &str), String> {
    let (written, rest) = text.split_at(RATING.find(text).map_or(text.len(), |found| found.end()));
    let written = written.replace(',', ".");
    // A date's own number, as a spreadsheet shows it once the cell has lost its format.
    if written.parse().is_ok_and(|days: u32| (36_000..60_000).contains(&days)) {
        return Err(turned_into_a_date(&written));
    }
    // A spreadsheet turns 1/3 into 0.33.
    let decimal = written.parse::<f32>().ok().filter(|_| written.contains('.'));
    let near = |below: &u8| decimal.is_some_and(|decimal| (decimal - 1.0 / f32::from(*below)).abs() < 0.01);
    let fraction = (2..=8).find(near).map(|below| format!("1/{below}"));
    Ok((Some(fraction.as_deref().unwrap_or(written.trim_end_matches(".0")).parse()?), rest))
}

fn turned_into_a_date(written: &str) -> String {
    let advice = "make the cell text, and type it again";
    format!("{} looks like a fraction that a spreadsheet turned into a date; {advice}", quote(written))
}

/// A figure with any sum that it begins with replaced by the result that is given.
pub(super) fn worked_out(text: &str, doubts: &mut Vec<String>) -> Result<String, String> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(text.into());
    }
    if let Some(number) = text.parse::<f64>().ok().filter(|number| number.is_finite() && text.contains('e')) {
        return Ok(number.to_string());
    }
    if text.strip_suffix('-').is_some_and(|digits| digits.parse::<u32>().is_ok()) {
        return Err(format!("{} has its sign at the end; write it first", quote(text)));
    }
    if DATE.is_match(text) {
        return Err(turned_into_a_date(text));
    }
    let Some(found) = WORKED.captures(text) else { return Ok(text.into()) };
    let result = found.name("result").or(found.name("bracketed"));
    let result = result.ok_or_else(|| format!("{} is a sum; give its result, as in 30 × 4 (120)", quote(text)))?;
    let sum = found.get_match().as_str();
    // `9/22 (5)` is a wounded army with a remark.
    if found.name("bracketed").is_some() && !sum[1..].contains(['-', '+', '×', 'x', '*', 'd', '÷']) {
        return Ok(text.into());
    }
    doubts.push(format!("{} is read as {}", quote(sum), result.as_str()));
    Ok(format!("{}{}", result.as_str(), &text[sum.len()..]))
}
