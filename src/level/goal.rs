//! What a team must do to win (M8).

use serde::{Deserialize, Serialize};

use crate::{map::Hex, rules::fold};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    All(Vec<Goal>),
    Any(Vec<Goal>),
    /// Every other team is out.
    DestroyEnemy,
    /// The army of this name has left the game.
    Destroy(String),
    /// The team holds `count` of these sites, or all of them.
    Hold {
        sites: Vec<String>,
        #[serde(default)]
        count: Option<usize>,
    },
    /// The team holds more of these sites than any other. A tie goes to whichever holds the earliest in the list.
    HoldMost(Vec<String>),
    /// This army, or any of the team's, stands in the hex.
    Reach {
        hex: Hex,
        #[serde(default)]
        army: Option<String>,
    },
    /// This day has ended.
    LastUntil(u32),
}

impl Goal {
    pub(super) fn names(&self, force: &str) -> bool {
        match self {
            Self::All(goals) | Self::Any(goals) => goals.iter().any(|goal| goal.names(force)),
            Self::Destroy(name) | Self::Reach { army: Some(name), .. } => fold(name) == fold(force),
            _ => false,
        }
    }
}
