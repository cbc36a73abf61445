//! The phases of a battle, and its aftermath (A3, A5).

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Acr, StatBlock};

/// Night falls after this many phases in which no army reaches a new low in hp.
pub const STALEMATE_PHASES: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Ranged,
    /// Counted from 1.
    Melee(u32),
}

impl Phase {
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Ranged => Self::Melee(1),
            Self::Melee(number) => Self::Melee(number.saturating_add(1)),
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ranged => write!(f, "Ranged"),
            Self::Melee(number) => write!(f, "Melee {number}"),
        }
    }
}

/// What became of an army in a battle (A5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Victorious,
    Held,
    Routed,
    Withdrawn,
    Defeated,
    Captured,
    Disbanded,
}

impl Fate {
    #[must_use]
    pub fn leaves_the_game(self) -> bool {
        matches!(self, Self::Defeated | Self::Captured | Self::Disbanded)
    }
}

/// What the ground gives an army (M5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cover {
    /// The Defense of a site that its team holds.
    pub site: i32,
    /// Advantageous terrain: hills, mountains or a river.
    pub terrain: bool,
    /// Battlefield advantage, for attackers too.
    #[serde(default)]
    pub familiar: bool,
    /// No enemy saw it coming.
    #[serde(default)]
    pub ambush: bool,
}

/// Whether an army that has just taken damage must make a rout check (A3).
#[must_use]
pub fn must_check_rout(hp: i32, acr: Acr) -> bool {
    hp <= acr.whole()
}

/// The hp of a victorious or routed army after the battle (A5).
#[must_use]
pub fn recovered_hp(hp: i32, army: &StatBlock) -> i32 {
    hp.max(army.acr().whole()).min(army.max_hp())
}

/// The hp of an army after a day's rest (M6).
#[must_use]
pub fn rested_hp(hp: i32, army: &StatBlock) -> i32 {
    (hp + army.acr().whole().max(1)).min(army.max_hp())
}
