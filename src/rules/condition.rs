//! Strength as a word, for those who are not told the number.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Condition {
    Fresh,
    Worn,
    Bloodied,
    Wavering,
}

impl Condition {
    /// `line` is the figure at or below which it may rout.
    ///
    /// ```
    /// # use hexmarch::rules::Condition::{self, *};
    /// assert_eq!([16, 15, 10, 5].map(|hp| Condition::of(hp, 20, 5)), [Fresh, Worn, Bloodied, Wavering]);
    /// ```
    #[must_use]
    pub fn of(left: i32, full: i32, line: i32) -> Self {
        match () {
            () if left <= line => Self::Wavering,
            () if left * 4 > full * 3 => Self::Fresh,
            () if left * 2 > full => Self::Worn,
            () => Self::Bloodied,
        }
    }

    /// How much of a four-part bar it fills.
    #[must_use]
    pub fn quarters(self) -> i32 {
        4 - self as i32
    }
}
