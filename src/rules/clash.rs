//! The arithmetic of a battle between hosts (H2–H5).

use super::{Hero, vocabulary};

pub const HERO_BONUS: i32 = 5;
pub const GAMBIT_BONUS: i32 = 3;
const LEAST_STAMINA: i32 = 4;

/// A host routs with this many points left, having lost half or more (H3).
///
/// ```
/// # use hexmarch::rules::rout_line;
/// assert_eq!([10, 7, 1].map(rout_line), [5, 3, 0]);
/// ```
#[must_use]
pub fn rout_line(start: i32) -> i32 {
    start / 2
}

/// What a lost Army Check costs: one point, or in a Swift battle a sixth of the starting points, rounded up.
#[must_use]
pub fn round_loss(start: i32, swift: bool) -> i32 {
    if swift { (start + 5) / 6 } else { 1 }.max(1)
}

/// The first round in which a host could rout.
///
/// ```
/// # use hexmarch::rules::earliest_rout;
/// assert_eq!(earliest_rout(14, false), 7);
/// assert_eq!(earliest_rout(14, true), 3);
/// ```
#[must_use]
pub fn earliest_rout(start: i32, swift: bool) -> i32 {
    let loss = round_loss(start, swift);
    (start - rout_line(start) + loss - 1) / loss
}

/// The points that a host never gets back (H4), out of `base`: its starting points, casters and rabble aside.
///
/// ```
/// # use hexmarch::rules::reforming_loss;
/// assert_eq!(reforming_loss(14, 7, true), 2);
/// assert_eq!(reforming_loss(4, 1, false), 1);
/// assert_eq!(reforming_loss(30, 2, false), 2); // never more than it lost
/// ```
#[must_use]
pub fn reforming_loss(base: i32, lost: i32, routed: bool) -> i32 {
    (if routed { (base / 5).max(1) } else { (base / 10).max(1).min(lost) }).min(base).max(0)
}

/// Takes each point from whichever has the most left, the first on a tie (H1).
pub fn share_loss(shares: &mut [i32], points: i32) {
    for _ in 0..points {
        let Some(most) = shares.iter_mut().rev().max().filter(|most| **most > 0) else { return };
        *most -= 1;
    }
}

vocabulary! {
    /// A party's secret choice in a fight with no GM (H5).
    Gambit is "a gambit" { Guard, Strike, Feint }
}

impl Gambit {
    #[must_use]
    pub fn beats(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// The highest level in the fight, and 1 for each other hero. `None` if nobody fights.
pub fn prowess<'a>(heroes: impl IntoIterator<Item = &'a Hero>) -> Option<i32> {
    let levels: Vec<i32> = heroes.into_iter().filter(|hero| !hero.with_host).map(|hero| hero.level).collect();
    Some(levels.iter().max()? + levels.len() as i32 - 1)
}

/// A party lasts one round longer than an average host of the battle takes to rout, so that the hosts count too.
#[must_use]
pub fn stamina(starts: &[i32], swift: bool) -> i32 {
    let average = starts.iter().sum::<i32>() / starts.len().max(1) as i32;
    (earliest_rout(average, swift) + 1).max(LEAST_STAMINA)
}
