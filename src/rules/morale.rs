//! Morale and Morale checks (A2).

use serde::{Deserialize, Serialize};

use super::{Commander, Source, Tally};

pub const ROUT_DC: i32 = 15;
pub const RALLY_DC: i32 = 15;
pub const TACTIC_DC: i32 = 15;
pub const STRATEGY_DC: i32 = 20;

/// From −4 to +4 while an army is in the game, and −5 once it has disbanded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub struct Morale(i32);

impl Morale {
    pub const LOWEST: i32 = -4;
    pub const HIGHEST: i32 = 4;

    #[must_use]
    pub fn get(self) -> i32 {
        self.0
    }

    #[must_use]
    pub fn after_rout(self) -> Self {
        Self::from(self.0 - 1)
    }

    #[must_use]
    pub fn disbands(self) -> bool {
        self.0 < Self::LOWEST
    }

    /// What a Morale check adds to its d20, under a commander who is in contact or under none.
    #[must_use]
    pub fn check(self, commander: Option<&Commander>) -> Tally {
        let (charisma, ranks) = commander.map_or((0, 0), |commander| (commander.charisma, commander.ranks));
        Tally::of(Source::Morale, self.0).plus(Source::Charisma, charisma).plus(Source::Soldiering, ranks / 5)
    }
}

impl From<i32> for Morale {
    fn from(value: i32) -> Self {
        Self(value.clamp(Self::LOWEST - 1, Self::HIGHEST))
    }
}

impl From<Morale> for i32 {
    fn from(morale: Morale) -> Self {
        morale.0
    }
}

/// The chance in percent that d20 + `bonus` reaches `dc`. A natural 1 or 20 is nothing special.
///
/// ```
/// # use hexmarch::rules::chance_to_reach;
/// assert_eq!(chance_to_reach(5, 20), 30);
/// assert_eq!(chance_to_reach(-1, 20), 0);
/// ```
#[must_use]
pub fn chance_to_reach(bonus: i32, dc: i32) -> i32 {
    (21 + bonus - dc).clamp(0, 20) * 5
}
