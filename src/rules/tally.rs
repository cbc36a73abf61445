//! Totals that remember what they were added up from.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Cause, Gambit, Status, Strategy};

/// Where one amount in a total comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Source {
    #[strum(to_string = "base")]
    Base,
    #[strum(to_string = "ACR")]
    Acr,
    /// The difference between a stated figure and the formula's.
    #[strum(to_string = "in its stat block")]
    Stated,
    #[strum(to_string = "OM")]
    Om,
    #[strum(to_string = "ranged OM")]
    RangedOm,
    #[strum(to_string = "DV")]
    Dv,
    #[strum(to_string = "{0}")]
    Strategy(Strategy),
    #[strum(to_string = "site Defense")]
    Site,
    #[strum(to_string = "{0}")]
    Status(Status),
    Taunted,
    #[strum(to_string = "resistance")]
    Resistance,
    #[strum(to_string = "half its ACR")]
    HalfAcr,
    #[strum(to_string = "foraging")]
    Foraging,
    #[strum(to_string = "a victory this week")]
    Victory,
    #[strum(to_string = "used in battle")]
    Used,
    Morale,
    #[strum(to_string = "Cha")]
    Charisma,
    #[strum(to_string = "Soldier")]
    Soldiering,
    #[strum(to_string = "Army Points")]
    ArmyPoints,
    #[strum(to_string = "hero bonus")]
    HeroBonus,
    #[strum(to_string = "{0} cause")]
    Cause(Cause),
    Prowess,
    #[strum(to_string = "{0}")]
    Gambit(Gambit),
    #[strum(to_string = "rampant host")]
    Rampant,
    #[strum(to_string = "{0}")]
    Named(Arc<str>),
    /// All that the viewer is told of a roll.
    #[strum(to_string = "in all")]
    Total,
}

/// An empty tally is a figure that the viewer is not told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tally(Vec<(Source, i32)>);

impl Tally {
    /// With its first amount replaced by the amounts that make it up.
    #[must_use]
    pub fn opened(&self, first: &Self) -> Self {
        self.parts().skip(1).fold(first.clone(), |tally, (source, amount)| tally.plus(source, amount))
    }

    #[must_use]
    pub fn of(source: Source, amount: i32) -> Self {
        Self(vec![(source, amount)])
    }

    /// Adds an amount, unless it is 0.
    #[must_use]
    #[inline]
    pub fn plus(mut self, source: Source, amount: i32) -> Self {
        if amount != 0 {
            self.add(source, amount);
        }
        self
    }

    fn add(&mut self, source: Source, amount: i32) {
        match self.0.iter_mut().find(|(other, _)| *other == source) {
            Some((_, sum)) => *sum = sum.saturating_add(amount),
            None => self.0.push((source, amount)),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = (Source, i32)> {
        self.0.iter().cloned()
    }

    #[must_use]
    pub fn total(&self) -> i32 {
        // Clamped, so that not even a tally read from a file overflows what is added to it.
        self.0.iter().fold(0_i32, |sum, (_, amount)| sum.saturating_add(*amount)).clamp(-1 << 28, 1 << 28)
    }
}

/// As in `+ 5 OM − 2 Cautious`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (source, amount)) in self.parts().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{} {} {source}", if amount < 0 { '−' } else { '+' }, amount.unsigned_abs())?;
        }
        Ok(())
    }
}

/// A d20 and what was added to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub die: u8,
    pub bonus: Tally,
    /// Rolled at the table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub typed: bool,
}

impl Roll {
    /// A roll whose die the viewer is not told.
    #[must_use]
    pub fn hidden() -> Self {
        Self { die: 0, bonus: Tally::default(), typed: false }
    }

    #[must_use]
    pub fn total(&self) -> i32 {
        i32::from(self.die) + self.bonus.total()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.die {
            0 if self.bonus == Tally::default() => write!(f, "a hidden roll"),
            0 => write!(f, "{} in all", self.total()),
            die if self.bonus == Tally::default() => write!(f, "{die}{}", if self.typed { " (typed)" } else { "" }),
            die => write!(f, "{die} {} = {}{}", self.bonus, self.total(), if self.typed { " (typed)" } else { "" }),
        }
    }
}
