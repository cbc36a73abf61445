//! One line of Text Mapper's text.

use std::sync::LazyLock;

use regex::Regex;

use crate::map::Hex;

const DRAWING_ORDERS: [&str; 6] = ["text", "glow", "label", "license", "other", "url"];
const STYLE_ORDERS: [&str; 4] = ["attributes", "path", "lib", "xml"];

static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let transforms = r"(?:\s*[A-Za-z]+\([^()]*\))*";
    Regex::new(&format!(r#"(?:(?<key>\w+)=)?["“](?<text>[^"”]*)["”](?:\s*[0-9]+\b)?(?<transforms>{transforms})"#))
        .expect("the pattern is valid")
});

/// A hex on one of a map's floors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub hex: Hex,
    pub floor: i32,
}

pub(super) enum Statement<'a> {
    /// With its words and labels.
    Hex(Point, &'a str),
    /// With its type and label.
    Path(Vec<Point>, &'a str),
    Include(&'a str),
    Option(&'a str),
    /// A blank line, a comment, or an order that concerns only the drawing.
    Ignored,
    Unknown,
}

/// What follows a hex or a path.
#[derive(Default)]
pub(super) struct Description {
    /// In lower case, with spaces between.
    pub words: String,
    pub label: Option<String>,
    /// Side notes and extra lettering.
    pub asides: Vec<String>,
}

impl<'a> Statement<'a> {
    pub fn of(line: &'a str) -> Self {
        let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let rest = rest.trim_start();
        match points(first) {
            Some(points) if points.len() == 1 => return Self::Hex(points[0], rest),
            Some(points) => return Self::Path(points, rest),
            None => {}
        }
        let among = |word: &str, words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        match () {
            () if first.is_empty() || first.starts_with(['#', '<']) || among(first, &DRAWING_ORDERS) => Self::Ignored,
            () if among(first, &["include"]) => Self::Include(rest),
            () if among(first, &["option"]) => Self::Option(rest),
            () if among(rest.split_whitespace().next().unwrap_or_default(), &STYLE_ORDERS) => Self::Ignored,
            () => Self::Unknown,
        }
    }
}

impl Description {
    pub fn of(text: &str) -> Self {
        if !text.contains(['"', '“']) {
            return Self { words: text.to_lowercase(), ..Self::default() };
        }
        let mut description = Self { words: QUOTED.replace_all(text, " ").trim().to_lowercase(), ..Self::default() };
        for found in QUOTED.captures_iter(text).filter(|found| !found["text"].trim().is_empty()) {
            // In `link|label` only the label is shown.
            let shown = found["text"].rsplit('|').next().unwrap_or_default().trim().to_owned();
            match found.name("key").map(|key| key.as_str()) {
                Some(key) if key.eq_ignore_ascii_case("name") => {
                    description.asides.extend(description.label.replace(shown))
                }
                Some(key) => description.asides.push(format!("{key}: {}", &found["text"])),
                None if description.label.is_none() && found["transforms"].is_empty() => {
                    description.label = Some(shown)
                }
                None => description.asides.push(shown),
            }
        }
        description.label.take_if(|label| label.is_empty());
        description
    }
}

/// Coordinates joined by `-`, each of which may itself have minus signs.
fn points(mut text: &str) -> Option<Vec<Point>> {
    let mut points = Vec::new();
    loop {
        let (point, rest) = dotted(text).or_else(|| packed(text))?;
        points.push(point);
        if rest.is_empty() {
            return Some(points);
        }
        text = rest.strip_prefix('-')?;
    }
}

/// `0306`, `-01-02` or, with a floor, `030601`.
fn packed(text: &str) -> Option<(Point, &str)> {
    let (column, rest) = number(text, 2)?;
    let (row, rest) = number(rest, 2)?;
    let (floor, rest) = number(rest, 2).filter(|_| !rest.starts_with('-')).unwrap_or((0, rest));
    Some((Point { hex: Hex::new(column, row), floor }, rest))
}

/// `03.06`, `100.-101` or, with a floor, `03.06.01`.
fn dotted(text: &str) -> Option<(Point, &str)> {
    const MOST_DIGITS: usize = 7;
    let (column, rest) = number(text, MOST_DIGITS)?;
    let (row, rest) = number(rest.strip_prefix('.')?, MOST_DIGITS)?;
    let (floor, rest) = rest.strip_prefix('.').and_then(|rest| number(rest, MOST_DIGITS)).unwrap_or((0, rest));
    Some((Point { hex: Hex::new(column, row), floor }, rest))
}

/// A number of two digits or more, and what follows it.
fn number(text: &str, most_digits: usize) -> Option<(i32, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let digits = text.bytes().skip(sign).take(most_digits).take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(sign + digits);
    Some((number.parse().ok().filter(|_| digits >= 2)?, rest))
}
