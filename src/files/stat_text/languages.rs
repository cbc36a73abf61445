//! The labels and words of the editions in other languages. English labels are read beside them.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Label,
    label::{ENGLISH, Spellings},
    markup::pattern,
};

/// These begin with an English label, or are one.
const FRENCH_FIRST: [(Label, &str); 2] = [(Label::Alignment, "alignement"), (Label::HitDie, "dv")];
const OTHERS_FIRST: [(Label, &str); 1] = [(Label::Alignment, "allineamento")];

const FRENCH: [(Label, &str); 18] = [
    (Label::Name, "nom"),
    (Label::Size, "taille"),
    (Label::Units, "effectifs?"),
    (Label::Hp, "pv|points de vie"),
    (Label::Acr, "fpa"),
    (Label::Cr, "fp"),
    (Label::Dv, "vd[ée]f|cd"),
    (Label::Ranged, "distance"),
    (Label::Tactics, "tactiques?"),
    (Label::Resources, "ressources?"),
    (Label::Special, "spécial"),
    (Label::Speed, "vitesse"),
    (Label::Morale, "moral"),
    (Label::Consumption, "consommation"),
    (Label::Commander, "commandant"),
    (Label::Boons, "bienfaits?"),
    (Label::Xp, "px"),
    (Label::Om, "ma|co"),
];

/// German, Spanish and Italian, whose labels do not clash.
const OTHERS: [(Label, &str); 14] = [
    (Label::Name, "nombre|nome"),
    (Label::Size, "taglia|tamaño"),
    (Label::Type, "tipo"),
    (Label::Hp, "tp|pf|pg"),
    (Label::Acr, "vde|gsa"),
    (Label::Dv, "vw|defensa|vd"),
    (Label::Om, "ofensiva"),
    (Label::Tactics, "taktik(?:en)?|t[áa]cticas?|tattiche"),
    (Label::Resources, "recursos"),
    (Label::Speed, "velocidad|velocità"),
    (Label::Morale, "moral"),
    (Label::Commander, "befehlshaber|anführer|comandante"),
    (Label::Boons, "kommandos"),
    (Label::Xp, "ep"),
];

/// From Fine to Colossal, in French and then in Italian and Spanish.
const SIZES: [(&str, &str, &str); 9] = [
    ("Fine", "infime|i", "piccolissima"),
    ("Diminutive", "minuscule|min", "minuta"),
    ("Tiny", "très petite|tp", "minuscola"),
    ("Small", "petite|p", "piccola|pequeño"),
    ("Medium", "moyenne|m", "media|mediano"),
    ("Large", "grande|g", "grande"),
    ("Huge", "très grande|tg", "enorme"),
    ("Gargantuan", "gigantesque|gig", "mastodontica|gargantuesco"),
    ("Colossal", "colossale|c", "colossale|colosal"),
];

static SPELLINGS: [LazyLock<Spellings>; 3] = [
    LazyLock::new(|| Spellings::of(&[&ENGLISH])),
    LazyLock::new(|| Spellings::of(&[&FRENCH_FIRST, &ENGLISH, &FRENCH])),
    LazyLock::new(|| Spellings::of(&[&OTHERS_FIRST, &ENGLISH, &OTHERS])),
];
const OF: &str = "d(?:e |es |['’])";
static FRENCH_DESCRIPTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^armée (?:de taille (?<size_first>(?:très )?\pL+) {OF}(?<kind_last>.+?)|{OF}(?<kind>.+?),? (?:de )?taille (?<size>[\pL ]+?))(?:,? (?<alignment>[lnc][bnm]|n))?\.?$"
    ))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    English,
    French,
    Other,
}

impl Language {
    /// By the labels that only one has. French needs care, since its `DV` is the Hit Die.
    pub fn of(text: &str) -> Self {
        let (mut is_french, mut is_other, mut is_english) = (false, false, false);
        for word in text.split(|letter: char| !letter.is_alphabetic()).filter(|word| (2..=12).contains(&word.len())) {
            let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
            is_french |= is_among(&["fpa", "vdéf", "vdÉf", "vdef", "pv"]);
            is_other |= is_among(&["tp", "vw", "vde", "gsa", "pf", "vd", "ofensiva", "defensa"]);
            is_english |= is_among(&["acr", "hp"]);
        }
        match (is_french && !is_english, is_other) {
            (true, _) => Self::French,
            (_, true) => Self::Other,
            _ => Self::English,
        }
    }

    pub fn spellings(self) -> &'static Spellings {
        &SPELLINGS[self as usize]
    }

    /// The label that is the whole of a text, such as a table's cell.
    pub fn label_named(self, text: &str) -> Option<Label> {
        self.spellings().named(text)
    }

    /// A line such as `Armée de nains, taille G, LN`, with a label on each part.
    pub fn labelled(self, line: &str) -> Option<String> {
        let found = (self == Self::French).then(|| FRENCH_DESCRIPTION.captures(line))??;
        let part = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map_or("", |part| part.as_str());
        Some(format!(
            "Type: {}; Size: {}; Alignment: {}",
            part(&["kind", "kind_last"]),
            part(&["size", "size_first"]),
            part(&["alignment"])
        ))
    }

    pub fn in_english(self, label: Label, value: String) -> String {
        if self == Self::English {
            return value;
        }
        let lower = value.to_lowercase();
        match label {
            Label::Size => {
                let word = lower.split('(').next().unwrap_or_default().trim();
                let words = |(_, french, other): &(&str, &'static str, &'static str)| {
                    if self == Self::French { *french } else { *other }
                };
                let size = SIZES.iter().find(|size| words(size).split('|').any(|known| known == word));
                size.map_or(value, |(english, ..)| (*english).into())
            }
            // Good and evil are B and M in French, Spanish and Italian.
            Label::Alignment if lower.len() == 2 => lower.replace('b', "g").replace('m', "e"),
            Label::Om => ["à distance", "a distancia", "a distanza", "distance", "fernkampf"]
                .iter()
                .fold(lower, |text, word| text.replace(word, "ranged")),
            Label::HitDie => lower.rfind('d').map_or(value, |at| lower[at..].into()),
            _ => value,
        }
    }
}
