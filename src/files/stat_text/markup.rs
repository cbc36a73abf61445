//! Takes off what forums, wikis and PDFs wrap a stat block in. Table cells come out separated by tabs.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::languages::Language;

/// An escaped mark waits in a private-use plane, where nothing takes it for markup or a separator.
const SHELTER: u32 = 0xf_0000;
const TAGS: &str = "b|i|u|s|em|strong|span|font|size|color|colour|url|a|img|center|centre|left|right|indent|spoiler|\
                    quote|blockquote|code|pre|ooc|big|bigger|small|smaller|sup|sub|table|tbody|thead|list|ul|ol|html|body";

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// In the order that they are applied.
static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let tag = |names: &str| pattern(&format!(r"(?i)\[/?(?:{names})(?:=[^\]]*)?\]|</?(?:{names})(?:\s[^<>]*)?/?>"));

    vec![
        (pattern(r"\x1b\[[0-9;]*m"), ""),
        (pattern(r"!?\[([^\[\]]*)\]\([^()\s]*(?:[/#.][^()\s]*)(?:\s[^()]*)?\)"), "$1"),
        (WIKI_LINK.clone(), "$1"),
        // What is struck out or not ticked no longer holds.
        (pattern(r"(?i)~~[^~|]+~~|<(?:s|del|strike)>[^<]*</(?:s|del|strike)>|\[s\][^\[]*\[/s\]|^\s*[-*+] \[ \].*"), ""),
        (pattern(r"(?i)^\s*[-*+] \[x\]"), ""),
        (pattern(r"\[![A-Za-z|-]+\][+-]?"), ""),
        (tag(r"br|p|div|tr|li|hr|h[1-6]|\*"), "\n"),
        (pattern(r"(?i)(?:\[/t[dh]\]|</t[dh]>) *"), ""),
        (tag("td|th"), "\t"),
        (tag(TAGS), ""),
        (pattern(r"(?m)^(?:[ ]*(?:#+|>+|=+|(?i:h[1-6])\.\s|[•·▪◦]|[-+]\s+(?:\b|\*)))+|\s[=#]+\s*$"), ""),
        (pattern(r"\*+|`+|~~|''+|\b_+|_+\b"), ""),
        (pattern(r"(?m)^\s*\|+|\|+\s*$"), ""),
        (pattern(r"\|\|?|\s[•·]\s"), "\t"),
    ]
});

static LABEL_LAST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)(^|[,;] *)([+\-−–]?[0-9]+(?:/[0-9]+)?) +(hp|acr|dv|om) *([,;]|$)"));
static WIKI_LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]"));
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([[:punct:]])"));

fn may_hold_markup(line: &str) -> bool {
    line.contains(|mark| "\x1b[<>#=•·▪◦*`~'_|.".contains(mark)) || line.trim_start().starts_with(['-', '+'])
}

/// Markup may break one line into several.
pub(super) fn strip(line: &str) -> String {
    let shelter = |found: &Captures| String::from_iter(char::from_u32(SHELTER + u32::from(found[1].as_bytes()[0])));
    let mut text = String::new();
    for letter in ESCAPE.replace_all(line, shelter).chars() {
        match letter {
            'ﬀ'..='ﬆ' | '！'..='～' => text.extend(letter.nfkc()),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if letter.is_whitespace() && letter != '\t' => text.push(' '),
            _ => text.push(letter),
        }
    }
    // Compiling the rewrites takes longer than all else that a command does with a plain block.
    if may_hold_markup(&text) {
        // Two bars are one separator in a wiki's table, and a blank cell in any other.
        if !text.starts_with("||") && text.trim_end().ends_with('|') {
            text = text.replace("||", "| |").replace("||", "| |");
        }
        for (markup, plain) in REWRITES.iter() {
            text = markup.replace_all(&text, *plain).into_owned();
        }
    }
    // Twice, since two in a row share a comma.
    for _ in 0..2 {
        text = LABEL_LAST.replace_all(&text, "$1$3 $2$4").into_owned();
    }

    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}

/// Of a cell in a Markdown table, where a bar must be escaped even inside a link.
pub(super) fn strip_cell(cell: &str) -> String {
    if !may_hold_markup(cell) && !cell.contains(['\\', '&']) {
        return cell.into();
    }
    // The colon keeps a leading sign or `#` from being taken for the mark of a list or a heading.
    let stripped = strip(&format!(":{}", unlinked(&cell.replace("\\|", "|")).replace('|', "\\|")));
    stripped[1..].trim().into()
}

pub(super) fn unlinked(text: &str) -> String {
    if text.contains("[[") { WIKI_LINK.replace_all(text, "$1").into_owned() } else { text.into() }
}

/// How a line stands out, which tells a name from its subtitle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Look {
    #[default]
    Plain,
    /// Plain, but first in its paragraph.
    AfterAGap,
    /// A heading, or all in bold.
    Strong,
    /// All in italics.
    Aside,
}

impl Look {
    pub fn of(line: &str, is_after_a_gap: bool) -> Self {
        let line = line.trim_start_matches(['>', ' ']);
        let begins = |marks: &[&str]| {
            marks.iter().any(|mark| line.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark)))
        };
        if begins(&["#", "=", "**", "__", "'''", "[b]", "<b>", "<strong", "<h", "[size", "[!"]) {
            Self::Strong
        } else if begins(&["*", "_", "''", "[i]", "<i>", "<em>"]) && !begins(&["* "]) {
            Self::Aside
        } else if is_after_a_gap {
            Self::AfterAGap
        } else {
            Self::Plain
        }
    }
}

/// Gives escaped marks back, once the text has been cut into values.
pub(super) fn restore(text: &str) -> String {
    let mark = |letter: char| u32::from(letter).checked_sub(SHELTER).and_then(|code| u8::try_from(code).ok());
    text.chars().map(|letter| mark(letter).map_or(letter, char::from)).collect()
}

/// Free text on one line, which the reader will take as it stands.
pub(super) fn escape(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = format!("Name: {text}");
    let may_end_early =
        text.contains(',') && Language::English.spellings().found_in(&text).any(|(label, ..)| label.follows_a_name());
    let is_safe = !may_end_early && strip(&line) == line && !text.contains([';', ':', '=']) && !text.ends_with(',');
    let needs_escape = |letter: char| !is_safe && letter.is_ascii_punctuation();
    text.chars().flat_map(|letter| needs_escape(letter).then_some('\\').into_iter().chain([letter])).collect()
}

/// Lower case, with fractions spelt out, and any dash as a minus.
pub(super) fn plain(text: &str) -> String {
    let simple = |letter| match letter {
        '‐'..='―' | '−' => '-',
        '⁄' => '/',
        other => other,
    };
    text.nfkc().map(simple).flat_map(char::to_lowercase).collect()
}
