//! The levels that come inside the binary.

use std::{path::Path, sync::Arc};

use super::{Source, read_level};
use crate::{
    game::{Settings, gm::Mind},
    level::{Level, SideId},
    rules::fold,
};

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

/// By title, as their guides are, with their seeds.
const GUIDED: [(&str, u64); 2] = [("First Command", 145), ("First Muster", 1)];

impl Shipped {
    /// The level whose id was given in place of a file, in any letter case.
    #[must_use]
    pub fn named(name: &Path) -> Option<&'static Self> {
        SHIPPED.iter().find(|shipped| fold(shipped.id) == fold(&name.to_string_lossy()))
    }

    #[must_use]
    pub fn level(&self) -> Arc<Level> {
        read_level(&Source::new(self.id, self.text), None)
            .unwrap_or_else(|faults| panic!("a shipped level is broken:\n{faults}"))
    }
}

/// How a guided level is played: against the recruit, on dice that bring its lessons in order. `None` for any other.
#[must_use]
pub fn guided_settings(level: &Level) -> Option<Settings> {
    let (_, seed) = GUIDED.into_iter().find(|(title, _)| *title == level.setup().title)?;
    Some(Settings { seed, computers: [(SideId(1), Mind::Recruit)].into(), ..Settings::default() })
}
