//! The labels of a stat block, and the ways that people write them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::markup::pattern;
use crate::files::Figure;

/// In the order that they are filled in: boons need their commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub(super) enum Label {
    Name,
    Alignment,
    Size,
    Type,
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
    Tactics,
    Resources,
    Special,
    Speed,
    Morale,
    Consumption,
    Commander,
    Boons,
    Emblem,
    #[strum(to_string = "XP")]
    Xp,
    /// Often printed, but no part of the rules.
    Unused,
}

/// Where one spelling begins with another, the longer comes first.
const SPELLINGS: [(Label, &str); 24] = [
    (Label::Name, "(?:army |unit )?name"),
    (Label::Alignment, "alignment|align|al"),
    (Label::Size, "(?:army )?size"),
    (Label::Type, "(?:army |unit |troop )?type"),
    (Label::CurrentHp, r"current (?:hp|hit points)|hp \(current\)"),
    (Label::Hp, r"(?:max(?:imum|\.)? |total )?(?:hp|hit ?points)"),
    (Label::Acr, "acr|army challenge rating|army cr"),
    (Label::UnitCr, "unit cr"),
    (Label::Cr, "cr|challenge rating"),
    (Label::HitDie, "hit die"),
    (Label::Dv, "dv|defen[sc]e value|defensive value"),
    (Label::RangedOm, r"ranged om|om \(ranged\)"),
    (Label::Om, r"(?:melee )?om|offen(?:[sc]e|sive) mod(?:ifier|\.)?"),
    (Label::Tactics, "(?:known )?tactics?(?: known)?"),
    (Label::Resources, "resources?"),
    (Label::Special, "special abilit(?:ies|y)|specials?|abilities"),
    (Label::Speed, "speed|spd"),
    (Label::Morale, "(?:base |current )?morale(?: score| modifier)?"),
    (Label::Consumption, "consumption|upkeep"),
    (Label::Boons, "(?:commander(?:['’]s)? )?boons?"),
    (Label::Commander, "commander(?: name)?|leader"),
    (Label::Emblem, "emblem"),
    (Label::Xp, "xp"),
    (Label::Unused, "recruit(?:ment)?(?: cost)?|cost|source|notes?|description"),
];

static SPELLING: LazyLock<Regex> = LazyLock::new(|| {
    let spellings = SPELLINGS.iter().map(|(_, spelling)| format!("({})", spelling.replace(' ', r"[ _]"))).join("|");
    pattern(&format!(r"(?i)(?:{spellings})(?: ?\((?:hp|acr|dv|om|max|s)\))?"))
});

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
    /// Every spelling of a label in a line, even inside a word, with where it begins and ends.
    pub fn spellings_in(line: &str) -> impl Iterator<Item = (Self, usize, usize)> {
        SPELLING.captures_iter(line).filter_map(|found| {
            let (label, _) = SPELLINGS[found.iter().skip(1).position(|group| group.is_some())?];
            found.get(0).map(|whole| (label, whole.start(), whole.end()))
        })
    }

    /// The label that is the whole of a text, such as a table's cell.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(':');
        let (label, start, end) = Self::spellings_in(text).next()?;
        (start == 0 && end == text.len()).then_some(label)
    }

    /// The label of the field that a fault's path begins with.
    pub fn of_field(path: &str) -> Option<Self> {
        Self::named(path.split('/').nth(1)?.rsplit('_').next()?)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Tactics | Self::Resources | Self::Special | Self::Boons)
    }

    pub fn is_number(self) -> bool {
        self.is_strength() || matches!(self, Self::Speed | Self::Morale | Self::Consumption | Self::Xp)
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
