//! The strategy track (A4).

use super::vocabulary;

vocabulary! {
    #[derive(Default)]
    Strategy is "a strategy" { Defensive, Cautious, #[default] Standard, Aggressive, Reckless }
}

impl Strategy {
    #[must_use]
    pub fn om(self) -> i32 {
        2 * (self as i32 - Self::Standard as i32)
    }

    #[must_use]
    pub fn dv(self) -> i32 {
        -self.om()
    }

    /// Whether taking up this strategy needs a Morale check. `current` is `None` before the first Melee phase.
    ///
    /// ```
    /// # use hexmarch::rules::Strategy::*;
    /// assert!(!Reckless.needs_check_from(None));
    /// assert!(!Reckless.needs_check_from(Some(Aggressive)));
    /// assert!(Reckless.needs_check_from(Some(Standard)));
    /// ```
    #[must_use]
    pub fn needs_check_from(self, current: Option<Self>) -> bool {
        current.is_some_and(|current| (self as i32).abs_diff(current as i32) > 1)
    }
}
