//! Maps that are known by sight and are not read.

use std::sync::LazyLock;

use regex::RegexSet;

const FORMATS: [(&str, &str); 4] = [
    ("Hex Kit", r#"(?s)\A\s*\{.*"(?:topStaggered|infoLayer)"\s*:"#),
    ("Azgaar's Fantasy Map Generator", r#"(?si)\A(?:[0-9.]+\|[^\n]*|\s*\{.{0,400})azgaar"#),
    ("Tiled", r#"(?s)\A\s*(?:<.*<?map\b[^>]*\b(?:tilewidth|tiledversion)=|\{.*"(?:tilewidth|tiledversion)"\s*:)"#),
    (
        "Wesnoth",
        r"\A(?:(?:\w+=\w+)?\s*\n)*(?:(?:\w+ )?(?:[A-Z_][a-z]{1,3}(?:\^[A-Za-z_/|\\]{2,4})?) *, *){2,}(?:\w+ )?[A-Z_][a-z]{1,3}(?:\^\S+)? *\r?\n(?:\w+ )?[A-Z_][a-z]{1,3}(?:\^\S+)? *,",
    ),
];

static SIGNS: LazyLock<RegexSet> =
    LazyLock::new(|| RegexSet::new(FORMATS.map(|(_, sign)| sign)).expect("the patterns are valid"));

/// Why a text cannot be imported, and what to do instead.
pub(super) fn refusal(text: &str) -> Option<String> {
    // Building the patterns takes longer than importing a small map.
    let first_line = text.trim_start().lines().next()?;
    if !first_line.contains(['{', '<', '|', ',', '=']) {
        return None;
    }
    let (tool, _) = FORMATS[SIGNS.matches(text).iter().next()?];
    Some(format!(
        "this is a map from {tool}, which Hexmarch does not read. Export it as a picture (PNG, JPEG or WebP) and open \
         that: a few examples of each terrain then label every hex"
    ))
}
