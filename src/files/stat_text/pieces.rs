//! Cuts lines into labelled values and loose text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Label, commander,
    languages::Language,
    markup::{self, Look, pattern},
    prose, values,
};
use crate::rules::Catalogue;

const ALIGNMENT: &str = r"[lnc][ge]|[lct]?n|(?:lawful|chaotic|neutral|true)[ -](?:good|evil|neutral)|neutral";
/// With the usual slips in the long ones.
const SIZE: &str = "fine|dim[iu]n[a-z]+ve|tiny|small|med[iu]+m|large|huge|garg[a-z]+n|col+[oa]s+[au]?l+";

/// The line that books put under the name, as in `LN Large army of dwarves`.
static DESCRIPTION: LazyLock<Regex> = LazyLock::new(|| {
    let army = r"army\b(?:\s+of\b)?";
    let whole = format!(r"\b(?<alignment>{ALIGNMENT}),?\s+(?<size>{SIZE})(?:\s+{army}|\b)");
    let part = format!(r"^(?:(?<alignment2>{ALIGNMENT})|(?<size2>{SIZE}))\s+{army}");
    pattern(&format!(r"(?i){whole}|{part}|(?:\t|\s\s)army\s+of\b"))
});
static ALIGNED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^(?:{ALIGNMENT})\b")));
/// Books divide a block with these.
static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:defen[sc]es?|offen[sc]es?|statistics|stats|logistics|ecology|command|combat|attributes):?$")
});
static FIGURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[+\-−‐-―\x{f002b}\x{f002d}]\s?)*(?:[dD.]?\pN|$|[;,\t])|^[\-−‐-―]\s"));

/// A line with its markup taken off.
#[derive(Clone)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    look: Look,
}

impl Line {
    /// Those that say something.
    pub fn all_in(text: &str, first: usize) -> Vec<Self> {
        let has_words = |text: &str| text.contains(char::is_alphanumeric);
        let with_the_one_above = (first..).zip([""].into_iter().chain(text.lines()).tuple_windows());
        let stripped =
            with_the_one_above.filter(|(_, (_, text))| has_words(text)).flat_map(|(number, (above, text))| {
                let look = Look::of(text, !has_words(above));
                markup::strip(text).lines().map(|text| Self { number, text: text.to_owned(), look }).collect_vec()
            });
        stripped.filter(|line| has_words(&line.text)).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub line: usize,
    /// Loose text has none.
    pub label: Option<Label>,
    pub text: String,
    /// Its label is beyond doubt: it has a colon, or a cell of its own.
    pub marked: bool,
    /// It comes from a description such as `LN Large army of dwarves`.
    pub described: bool,
    pub look: Look,
}

impl Piece {
    /// A value that stood alone, so that no text before or after it can be a part of it.
    pub fn of_a_cell(line: usize, label: Option<Label>, text: String) -> Self {
        Self { line, label, text, marked: true, described: false, look: Look::Plain }
    }
}

struct Cut {
    label: Label,
    start: usize,
    value_start: usize,
    marked: bool,
}

pub(super) fn of(lines: &[Line], language: Language) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !SECTION.is_match(line.text.trim())) {
        let opens_a_block = |next: &Line| {
            let text = next.text.trim();
            DESCRIPTION.captures(text).and_then(|found| found.name("alignment")).is_some_and(|word| word.start() == 0)
                || language
                    .spellings()
                    .found_in(text)
                    .next()
                    .is_some_and(|(label, start, _)| label == Label::Xp && start == 0)
        };
        let labelled = language.labelled(line.text.trim()).map(|text| Line { text, ..*line });
        cut_up(labelled.as_ref().unwrap_or(line), language, lines.get(at + 1).is_some_and(opens_a_block), &mut pieces);
    }
    pieces
}

/// Whether a line only speaks of figures. One that gives hp and an ACR is a block, however wordy.
fn is_only_talk(text: &str, cuts: &[Cut]) -> bool {
    let Some(first) = cuts.first() else { return prose::is_prose(text) && text.ends_with('.') };
    let has = |label| cuts.iter().any(|cut| cut.label == label);
    if (has(Label::Hp) && (has(Label::Acr) || has(Label::Cr))) || has(Label::Xp) || has(Label::Name) {
        return false;
    }
    match first.start {
        0 => !first.marked && first.label.is_number() && prose::is_prose(text.split(['(', ';']).next().unwrap_or(text)),
        start => {
            prose::is_prose(text)
                || prose::is_a_condition(&text[..start])
                || (!first.label.follows_a_name()
                    && prose::explains_an_ability(text)
                    && text[..start].contains([':', '.', '(', '—']))
        }
    }
}

fn cut_up(line: &Line, language: Language, may_be_a_name: bool, pieces: &mut Vec<Piece>) {
    let (text, look, line) = (line.text.trim(), line.look, line.number);
    let mut cuts = cuts(text, language);
    if !may_be_a_name && is_only_talk(text, &cuts) && !DESCRIPTION.find(text).is_some_and(|found| found.start() == 0) {
        return pieces.push(Piece { line, label: None, text: text.into(), marked: false, described: false, look });
    }
    // `Special Guard` over `N Medium army of…` is a name, and no list of abilities.
    let titled = may_be_a_name || cuts.get(1).is_some_and(|cut| cut.label == Label::Xp);
    if titled && cuts.first().is_some_and(|cut| !cut.marked && !cut.label.is_number()) {
        cuts.remove(0);
    }
    // A figure mentioned in a sentence is part of the sentence.
    if let [only] = &cuts[..]
        && !only.label.follows_a_name()
        && !is_set_apart(&text[..only.start])
        && !DESCRIPTION.is_match(&text[..only.start])
    {
        cuts.clear();
    }
    let mut add = |label: Option<Label>, text: &str, marked, described| {
        let text = label.iter().fold(text.trim().to_owned(), |text, &label| language.in_english(label, text));
        pieces.push(Piece { line, label, text, marked, described, look });
    };
    let ends = cuts.iter().map(|cut| cut.start).chain([text.len()]).collect::<Vec<_>>();
    let lead = [(None, 0, false)];
    let stretches = lead.into_iter().chain(cuts.iter().map(|cut| (Some(cut.label), cut.value_start, cut.marked)));
    for (index, ((label, start, marked), &end)) in stretches.zip(&ends).enumerate() {
        let start = if label == Some(Label::Unused) { cuts[index - 1].start } else { start };
        let next = cuts.get(index).map(|cut| cut.label);
        let stretch = text[start.min(end)..end].trim_end_matches(|c: char| {
            c.is_whitespace() || c == ';' || (next.is_some() && matches!(c, ',' | '/' | '('))
        });
        let description = label
            .is_none_or(Label::follows_a_name)
            .then_some(stretch)
            .and_then(|stretch| DESCRIPTION.captures(stretch))
            .filter(|found| found.name("alignment").is_some() || !(may_be_a_name || next == Some(Label::Xp)));
        let before = &stretch[..description.as_ref().map_or(stretch.len(), |found| found.get_match().start())];
        match label {
            None if !before.contains(char::is_alphanumeric) => {}
            None if description.is_some() || next.is_some_and(Label::follows_a_name) => {
                add(Some(Label::Name), trim_title(before), false, false);
            }
            _ => add(label, before, marked, false),
        }
        let Some(found) = description else { continue };
        for (label, names) in [(Label::Alignment, ["alignment", "alignment2"]), (Label::Size, ["size", "size2"])] {
            names
                .iter()
                .filter_map(|name| found.name(name))
                .for_each(|word| add(Some(label), word.as_str(), false, true));
        }
        add(Some(Label::Type), &stretch[found.get_match().end()..], false, true);
    }
}

pub(super) fn trim_title(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';' | '-' | '–' | '—' | '='))
}

fn is_set_apart(before: &str) -> bool {
    before.is_empty() || before.ends_with("  ") || before.trim_end_matches(' ').ends_with([';', '\t'])
}

/// The spellings in a line that really are labels.
fn cuts(text: &str, language: Language) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = Vec::new();
    let (mut depth, mut scanned) = (0_usize, 0);
    for (label, start, end) in language.spellings().found_in(text) {
        for letter in text[scanned..start].chars() {
            depth =
                (depth + usize::from(matches!(letter, '(' | '['))).saturating_sub(matches!(letter, ')' | ']').into());
        }
        scanned = start;
        let (before, after) = (&text[..start], text[end..].trim_start_matches(' '));
        let value = after.trim_start_matches([':', '=', '\t', ' ']);
        // A dash between a label and its words is no minus.
        let value = value
            .strip_prefix(['-', '–', '—'])
            .filter(|rest| !label.is_number() && rest.starts_with(' '))
            .unwrap_or(value);
        let (marked, has_figure) = (after.starts_with([':', '=', '\t']), FIGURE.is_match(value));
        let previous = cuts.last();
        let is_tag =
            label.follows_a_name() && has_figure && !value.is_empty() && previous.is_none_or(|cut| !cut.marked);
        // Copying from a web page can run a name into the XP or ACR after it.
        let glued = before.ends_with(char::is_alphabetic) && !(is_tag && label != Label::Cr);
        let bracketed = depth > 0 && !(is_tag && previous.is_none() && before.ends_with('('));
        if glued || bracketed || text[end..].starts_with(|c: char| c.is_alphabetic() || matches!(c, '\'' | '’')) {
            continue;
        }
        let (apart, inside) = (is_set_apart(before), previous.map(|cut| cut.label));
        let first_word = || value.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        // As in `Name: Wardens, ACR 5, hp 27`.
        let ends_a_name = inside == Some(Label::Name) && label.follows_a_name() && before.trim_end().ends_with(',');

        // As in `Boons: Bonus Tactic: Taunt`.
        let ends_an_entry = inside.is_some_and(Label::is_list) && !apart && {
            let item = before.rsplit([',', ':', ';']).next().unwrap_or_default().trim_start();
            let last_word = before.trim_end().rsplit(' ').next().unwrap_or_default();
            !item.is_empty() && Catalogue::standard().named(&format!("{last_word} {}", &text[start..end])).is_some()
        };
        let is_an_answer = (marked || first_word().len() > 1) && values::yes_or_no(first_word()).is_some();

        let is_label = match label {
            _ if ends_an_entry => false,
            // As in `Commander Oda, fighter 5, hp 44, Cha +2`.
            Label::Hp if inside == Some(Label::Commander) && !apart && commander::has_details(value) => false,
            // `OM +3, ranged: +5` and `Special immune to fear` go on with the value before them.
            Label::Ranged => {
                (is_an_answer && (marked || apart))
                    || (marked && inside != Some(Label::Om) && (apart || inside.is_some_and(Label::is_number)))
            }
            Label::Immunities => start == 0 || (marked && inside.is_some_and(|label| !label.is_list())),
            _ if marked => apart || inside.is_some() || label.is_number(),
            _ if ends_a_name => has_figure && !value.is_empty(),
            // What follows `Name:` or `Type:` is free text.
            _ if !apart && previous.is_some_and(|cut| cut.marked && cut.label <= Label::Type) => false,
            _ if label.is_number() => has_figure && (apart || !value.is_empty()),
            Label::Alignment => ALIGNED.is_match(value) || value.is_empty() && start == 0,
            Label::Size => {
                values::size_called(&language.in_english(label, first_word().into())).is_some()
                    || value.is_empty() && start == 0
            }
            _ if value.starts_with(',') => false,
            _ if apart => true,
            Label::Tactics => inside.is_some_and(Label::is_number),
            Label::Resources | Label::Special | Label::Commander | Label::Boons => {
                let ends_a_list = inside.is_some_and(|list| list.is_list() && list < label) && !value.is_empty();
                inside.is_some_and(Label::is_number) || (ends_a_list && !before.trim_end().ends_with(','))
            }
            _ => false,
        };
        if is_label {
            cuts.push(Cut { label, start, value_start: text.len() - value.len(), marked });
        }
    }
    cuts
}
