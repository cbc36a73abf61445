//! The labels of a stat block, and the ways that people write them.

use crate::rules::fold;

/// In the order that they are filled in: boons need their commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub(super) enum Label {
    Name,
    Alignment,
    Size,
    Type,
    #[strum(to_string = "hp")]
    Hp,
    #[strum(to_string = "ACR")]
    Acr,
    #[strum(to_string = "DV")]
    Dv,
    #[strum(to_string = "OM")]
    Om,
    Tactics,
    Resources,
    Special,
    Speed,
    Morale,
    Consumption,
    Commander,
    Boons,
    Emblem,
}

impl Label {
    /// A line's label and what follows it. A remark in brackets, as in `Defense Value (DV):`, is no part of the label.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let (label, value) = line.split_once([':', '\t'])?;
        let label = label.split('(').next()?.trim_matches(|c: char| !c.is_alphabetic());
        Some((Self::named(label)?, value.trim_start_matches(':').trim_start_matches("**").trim()))
    }

    /// The label of the field that a fault's path begins with.
    pub fn of_field(path: &str) -> Option<Self> {
        Self::named(path.split('/').nth(1)?.rsplit('_').next()?)
    }

    fn named(label: &str) -> Option<Self> {
        Some(match fold(label).as_str() {
            "name" => Self::Name,
            "alignment" => Self::Alignment,
            "size" => Self::Size,
            "type" => Self::Type,
            "hp" | "hitpoints" => Self::Hp,
            "acr" | "armychallengerating" => Self::Acr,
            "dv" | "defensevalue" | "defencevalue" => Self::Dv,
            "om" | "offensemodifier" | "offencemodifier" => Self::Om,
            "tactics" | "tactic" => Self::Tactics,
            "resources" | "resource" => Self::Resources,
            "special" | "specialabilities" => Self::Special,
            "speed" => Self::Speed,
            "morale" => Self::Morale,
            "consumption" => Self::Consumption,
            "commander" => Self::Commander,
            "boons" | "boon" => Self::Boons,
            "emblem" => Self::Emblem,
            _ => return None,
        })
    }
}
