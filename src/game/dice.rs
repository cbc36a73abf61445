//! Every roll in the game, from a seeded generator or from the table.

use std::{collections::VecDeque, mem};

use bevy_ecs::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::campaign::{Force, ForceId};
use crate::{
    level::SideId,
    rules::{Roll, Tally},
};

const STAND_IN: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Purpose {
    #[strum(to_string = "strategy check")]
    Strategy,
    #[strum(to_string = "Withdraw check")]
    Withdraw,
    #[strum(to_string = "check to block a withdrawal")]
    Block,
    #[strum(to_string = "Offense check")]
    Offense,
    #[strum(to_string = "rout check")]
    Rout,
    #[strum(to_string = "parting shot")]
    PartingShot,
    #[strum(to_string = "rally check")]
    Rally,
    #[strum(to_string = "appeal to an ally")]
    Ally,
    #[strum(to_string = "Army Check")]
    Army,
    #[strum(to_string = "heroes' roll")]
    Heroes,
}

/// Whose roll it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roller {
    pub side: SideId,
    /// `None` for a roll of the whole side.
    pub force: Option<ForceId>,
}

impl From<SideId> for Roller {
    fn from(side: SideId) -> Self {
        Self { side, force: None }
    }
}

impl From<&Force> for Roller {
    fn from(force: &Force) -> Self {
        Self { side: force.side, force: Some(force.id) }
    }
}

/// A die that the table has still to roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub roller: Roller,
    pub purpose: Purpose,
    pub bonus: i32,
}

#[derive(Resource)]
pub(super) struct Dice {
    /// Portable, so that a seed gives the same game on every machine.
    pub generator: Xoshiro256PlusPlus,
    /// `None` when the game rolls for itself.
    typed: Option<VecDeque<u8>>,
    rolled: Vec<u8>,
    open: Option<Question>,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(seed), typed: None, rolled: Vec::new(), open: None }
    }

    pub fn begin_order(&mut self, typed: Option<&Vec<u8>>) {
        self.typed = typed.cloned().map(VecDeque::from);
    }

    /// A choice made by chance, with no die that anyone sees.
    pub fn lot<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.generator.random_range(0..choices.len() as u8))]
    }

    pub fn roll(&mut self, roller: impl Into<Roller>, purpose: Purpose, bonus: Tally) -> Roll {
        let die = match &mut self.typed {
            None => self.generator.random_range(1..=20),
            Some(typed) => typed.pop_front().unwrap_or_else(|| {
                self.open.get_or_insert(Question { roller: roller.into(), purpose, bonus: bonus.total() });
                STAND_IN
            }),
        };
        self.rolled.push(die);
        Roll { die, bonus }
    }

    /// The order's dice, or the first that it lacked.
    pub fn end_order(&mut self) -> Result<Vec<u8>, Question> {
        let rolled = mem::take(&mut self.rolled);
        self.open.take().map_or(Ok(rolled), Err)
    }
}
