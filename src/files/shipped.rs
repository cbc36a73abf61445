//! The levels that come inside the binary.

use std::sync::Arc;

use super::{Source, read_level};
use crate::level::Level;

pub struct Shipped {
    pub id: &'static str,
    text: &'static str,
}

macro_rules! shipped {
    ($($id:literal),*) => { &[$(Shipped { id: $id, text: include_str!(concat!("../../levels/", $id, ".ron")) }),*] };
}

/// The first game to play comes first, and the guided levels last.
pub const SHIPPED: &[Shipped] = shipped![
    "three-bridges",
    "ember-coast",
    "hollow-crown",
    "black-sails",
    "white-bull",
    "fords-of-sarn",
    "wolfswood",
    "long-road",
    "stonegarth",
    "emberhold",
    "first-command",
    "first-muster"
];

impl Shipped {
    #[must_use]
    pub fn level(&self) -> Arc<Level> {
        read_level(&Source::new(self.id, self.text), None)
            .unwrap_or_else(|faults| panic!("a shipped level is broken:\n{faults}"))
    }
}
