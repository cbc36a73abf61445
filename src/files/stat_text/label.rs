//! The labels of a stat block, and the ways that people write them.

use itertools::Itertools;
use regex::{Captures, Regex};

use super::{languages::Language, markup::pattern};
use crate::files::Figure;

/// In the order that they are filled in: boons need their commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub(super) enum Label {
    Name,
    Alignment,
    Size,
    Type,
    /// A head count, which gives the size.
    Units,
    #[strum(to_string = "hp")]
    Hp,
    #[strum(to_string = "Current hp")]
    CurrentHp,
    #[strum(to_string = "ACR")]
    Acr,
    #[strum(to_string = "Unit CR")]
    UnitCr,
    /// The army's rating, or its unit's if the army has an ACR too.
    #[strum(to_string = "CR")]
    Cr,
    #[strum(to_string = "Hit Die")]
    HitDie,
    #[strum(to_string = "DV")]
    Dv,
    #[strum(to_string = "OM")]
    Om,
    #[strum(to_string = "Ranged OM")]
    RangedOm,
    /// Yes or no.
    Ranged,
    Tactics,
    Resources,
    Special,
    Immunities,
    Speed,
    Morale,
    Consumption,
    Commander,
    Boons,
    /// A figure of the commander's that has a column of its own.
    Detail,
    Emblem,
    #[strum(to_string = "XP")]
    Xp,
    /// Often printed, but no part of the rules.
    Unused,
}

/// Where one spelling begins with another, the longer comes first.
pub(super) const ENGLISH: [(Label, &str); 27] = [
    (Label::Name, "(?:army |unit )?name"),
    (Label::Alignment, "alignment|align|al"),
    (Label::Size, "(?:army )?size"),
    (Label::Type, "(?:army |unit |troop |creature )?type"),
    (Label::Units, "units|soldiers|head ?count"),
    (Label::CurrentHp, r"current (?:hp|hit points)|hp \(current\)"),
    (Label::Hp, r"(?:max(?:imum|\.)? |total )?(?:hp|hit ?points)"),
    (Label::Acr, "acr|army challenge rating|army cr"),
    (Label::UnitCr, "unit cr"),
    (Label::Cr, "cr|challenge rating"),
    (Label::HitDie, "hit die"),
    (Label::Dv, "dv|defen[sc]e value|defensive value"),
    (Label::RangedOm, r"ranged om|om \(ranged\)"),
    (Label::Om, r"(?:melee )?om|offen(?:[sc]e|sive) mod(?:ifier|\.)?"),
    (Label::Ranged, "ranged(?: attacks?)?"),
    (Label::Tactics, "(?:known )?tactics?(?: known)?"),
    (Label::Resources, "resources?"),
    (Label::Special, "special abilit(?:ies|y)|specials?|abilities"),
    (Label::Immunities, "immun(?:ities|ity|e)"),
    (Label::Speed, "speed|spd"),
    (Label::Morale, "(?:base |current )?morale(?: score| modifier)?"),
    (Label::Consumption, "consumption|upkeep"),
    (Label::Boons, "(?:commander(?:['’]s)? )?boons?"),
    (Label::Commander, "commander(?: name)?|leader"),
    (Label::Emblem, "emblem"),
    (Label::Xp, "xp"),
    (Label::Unused, "recruit(?:ment)?(?: cost)?|cost|source|notes?|description"),
];

/// The labels of one language.
pub(super) struct Spellings {
    /// For each group of the patterns.
    labels: Vec<Label>,
    anywhere: Regex,
    alone: Regex,
}

impl Spellings {
    /// Where one spelling begins with another, that of the earlier list is found.
    pub fn of(lists: &[&[(Label, &str)]]) -> Self {
        let all = lists.concat();
        let groups = all.iter().map(|(_, spelling)| format!("({})", spelling.replace(' ', "[ _]"))).join("|");
        let any = format!(r"(?:{groups})(?: ?\((?:hp|acr|dv|om|max|s)\))?");
        let labels = all.iter().map(|(label, _)| *label).collect();
        Self { labels, anywhere: pattern(&format!("(?i){any}")), alone: pattern(&format!("(?i)^{any}$")) }
    }

    /// Every spelling of a label in a line, even inside a word, with where it begins and ends.
    pub fn found_in<'a>(&'a self, line: &'a str) -> impl Iterator<Item = (Label, usize, usize)> {
        self.anywhere
            .captures_iter(line)
            .filter_map(|found| Some((self.label_of(&found)?, found.get_match().start(), found.get_match().end())))
    }

    pub fn named(&self, text: &str) -> Option<Label> {
        let text = text.trim().trim_end_matches(':');
        // Most cells are no label, and that is found far sooner than which label one is.
        self.label_of(&self.alone.is_match(text).then(|| self.alone.captures(text))??)
    }

    fn label_of(&self, found: &Captures) -> Option<Label> {
        Some(self.labels[found.iter().skip(1).position(|group| group.is_some())?])
    }
}

impl From<Figure> for Label {
    fn from(figure: Figure) -> Self {
        match figure {
            Figure::Acr => Self::Acr,
            Figure::Hp => Self::Hp,
            Figure::Dv => Self::Dv,
            Figure::Om => Self::Om,
            Figure::Speed => Self::Speed,
            Figure::Consumption => Self::Consumption,
        }
    }
}

impl Label {
    /// The label of the field that a fault's path begins with.
    pub fn of_field(path: &str) -> Option<Self> {
        Language::English.label_named(path.split('/').nth(1)?.rsplit('_').next()?)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Tactics | Self::Resources | Self::Special | Self::Immunities | Self::Boons)
    }

    pub fn is_number(self) -> bool {
        self.is_strength() || matches!(self, Self::Units | Self::Speed | Self::Morale | Self::Consumption | Self::Xp)
    }

    /// A figure that only a stat block would give.
    pub fn is_strength(self) -> bool {
        (Self::Hp..=Self::RangedOm).contains(&self)
    }

    /// Books print it after the name.
    pub fn follows_a_name(self) -> bool {
        matches!(self, Self::Xp | Self::Acr | Self::Cr)
    }
}
