//! The arithmetic of a battle and its aftermath (A3, A5).

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Acr, Modifier, Source, Stat, StatBlock, Strategy, Tally, Weather};

/// Night falls after this many phases in which no army reaches a new low in hp.
pub const STALEMATE_PHASES: u32 = 500;
const WITHDRAW_PENALTY: i32 = -2;
const TERRAIN_BONUS: i32 = 2;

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

/// What the ground gives a defender (M5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cover {
    /// The Defense of a site that its team holds.
    pub site: i32,
    /// Advantageous terrain: hills, mountains or a river.
    pub terrain: bool,
}

impl Cover {
    #[must_use]
    pub fn added_to(self, dv: Tally) -> Tally {
        dv.plus(Source::Site, self.site).plus(Source::Terrain, if self.terrain { TERRAIN_BONUS } else { 0 })
    }
}

/// Everything that shapes an army's OM and DV in one phase.
#[derive(Clone, Copy, Debug)]
pub struct Posture<'a> {
    pub stats: &'a StatBlock,
    pub strategy: Strategy,
    pub withdrawing: bool,
    pub cover: Cover,
    pub phase: Phase,
    pub weather: Weather,
    pub modifiers: &'a [Modifier],
}

impl Posture<'_> {
    /// In the Ranged phase only ranged armies attack.
    #[must_use]
    pub fn can_attack(&self) -> bool {
        self.phase != Phase::Ranged || self.stats.is_ranged()
    }

    #[must_use]
    pub fn om(&self) -> Tally {
        let (weather, strategy) = (self.weather, self.strategy_in_force());
        let base = match (self.phase, self.stats.shooting_om()) {
            (Phase::Ranged, Some(om)) => {
                Tally::of(Source::RangedOm, om).plus(Source::Weather(weather), weather.ranged_om())
            }
            _ => Tally::of(Source::Om, self.stats.om().total()),
        };
        self.less_withdrawal(base.plus(Source::Strategy(strategy), strategy.om())).modified(Stat::Om, self.modifiers)
    }

    #[must_use]
    pub fn dv(&self) -> Tally {
        let strategy = self.strategy_in_force();
        let base = self.cover.added_to(Tally::of(Source::Dv, self.stats.dv().total()));
        self.less_withdrawal(base.plus(Source::Strategy(strategy), strategy.dv())).modified(Stat::Dv, self.modifiers)
    }

    /// What one Offense check against `target` can be expected to do.
    #[must_use]
    pub fn blow_against(&self, target: &Posture) -> Blow {
        let (om, dv) = (self.om().total(), target.dv().total());
        let wounds = (1..=20).map(|die| damage(die, om, dv, self.weather)).filter(|&hp| hp > 0);
        let (faces, sum) = wounds.fold((0, 0), |(faces, sum), hp| (faces + 1, sum + hp));
        Blow { percent: faces * 5, mean_damage: sum as f32 / 20.0 }
    }

    fn strategy_in_force(&self) -> Strategy {
        if self.phase == Phase::Ranged { Strategy::Standard } else { self.strategy }
    }

    fn less_withdrawal(&self, tally: Tally) -> Tally {
        tally.plus(Source::Withdraw, if self.withdrawing { WITHDRAW_PENALTY } else { 0 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The chance of dealing any damage.
    pub percent: i32,
    pub mean_damage: f32,
}

impl Blow {
    #[must_use]
    pub fn only_on_a_twenty(self) -> bool {
        self.percent <= 5
    }
}

/// The hp that one Offense check takes (A3): its excess over the DV. A natural 20 always wounds.
///
/// ```
/// # use hexmarch::rules::{damage, Weather::*};
/// assert_eq!(damage(14, 5, 15, Clear), 4);
/// assert_eq!(damage(10, 5, 15, Clear), 0); // matching the DV is not enough
/// assert_eq!(damage(20, 0, 30, Clear), 1);
/// assert_eq!(damage(11, 5, 15, Fog), 1); // halving never turns something into nothing
/// ```
#[must_use]
pub fn damage(die: u8, om: i32, dv: i32, weather: Weather) -> i32 {
    let excess = i32::from(die) + om - dv;
    if excess <= 0 && die != 20 {
        return 0;
    }
    (if weather.halves_damage() { excess / 2 } else { excess }).max(1)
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
