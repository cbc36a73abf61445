//! Every roll in the game, from a seeded generator or from the table, and every question for the GM.

use std::{collections::VecDeque, mem};

use bevy_ecs::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{
    armies::CommanderId,
    campaign::{Force, ForceId, Outcome},
};
use crate::{
    level::SideId,
    rules::{Roll, Tally},
};

const STAND_IN: u8 = 1;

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
    #[strum(to_string = "tactic check")]
    Tactic,
    #[strum(to_string = "fear check")]
    Fear,
    #[strum(to_string = "check against a taunt")]
    Taunt,
    #[strum(to_string = "ambush check")]
    Ambush,
    #[strum(to_string = "check to wreck an engine")]
    Wrecking,
    #[strum(to_string = "check against disease")]
    Disease,
    #[strum(to_string = "veterans' check")]
    Veterans,
    #[strum(to_string = "damage die")]
    Damage,
    #[strum(to_string = "bleeding die")]
    Bleeding,
    #[strum(to_string = "siege die")]
    Siege,
    #[strum(to_string = "commander's fate")]
    Fate,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub roller: Roller,
    pub purpose: Purpose,
    pub faces: u8,
    /// 0 for an audience from whom the roller's figures are kept.
    pub bonus: i32,
}

/// What the GM is asked before it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    LoseCommander(CommanderId),
    EndLevel(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Die(u8),
    /// Lets the game roll this one die.
    RollForMe,
    Yes,
    No,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Asked {
    Die(Question),
    Gm(Ruling),
}

impl Asked {
    /// Whether it is the same question, whatever is now added to the die.
    pub fn is_about(self, other: Self) -> bool {
        match (self, other) {
            (Self::Die(one), Self::Die(other)) => Question { bonus: other.bonus, ..one } == other,
            (Self::Gm(one), Self::Gm(other)) => one == other,
            _ => false,
        }
    }
}

#[derive(Resource)]
pub(super) struct Dice {
    /// Portable, so that a seed gives the same game on every machine.
    pub generator: Xoshiro256PlusPlus,
    table_sides: Vec<SideId>,
    has_a_gm: bool,
    replies: VecDeque<Reply>,
    /// The questions of this order that had a reply.
    pub answered: Vec<Asked>,
    rolled: Vec<u8>,
    /// The first question with no reply, and how many dice came before it.
    open: Option<(Asked, usize)>,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            generator,
            table_sides: Vec::new(),
            has_a_gm: false,
            replies: VecDeque::new(),
            answered: Vec::new(),
            rolled: Vec::new(),
            open: None,
        }
    }

    pub fn begin_order(&mut self, table_sides: Vec<SideId>, has_a_gm: bool, replies: &[Reply]) {
        (self.table_sides, self.has_a_gm, self.replies) = (table_sides, has_a_gm, replies.iter().copied().collect());
        self.answered.clear();
    }

    /// A choice made by chance, with no die that anyone sees.
    pub fn lot<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.generator.random_range(0..choices.len() as u8))]
    }

    pub fn roll(&mut self, roller: impl Into<Roller>, purpose: Purpose, bonus: Tally) -> Roll {
        self.roll_die(roller, purpose, 20, bonus)
    }

    pub fn roll_die(&mut self, roller: impl Into<Roller>, purpose: Purpose, faces: u8, bonus: Tally) -> Roll {
        let roller = roller.into();
        let question = || Asked::Die(Question { roller, purpose, faces, bonus: bonus.total() });
        let (die, typed) =
            match if self.table_sides.contains(&roller.side) { self.ask(question()) } else { Some(Reply::RollForMe) } {
                Some(Reply::Die(face)) => (face.clamp(1, faces), true),
                Some(_) => (self.generator.random_range(1..=faces), false),
                None => (STAND_IN, false),
            };
        self.rolled.push(die);
        Roll { die, bonus, typed }
    }

    /// With no GM to ask, it goes ahead.
    pub fn allowed(&mut self, ruling: Ruling) -> bool {
        !self.has_a_gm || self.ask(Asked::Gm(ruling)) != Some(Reply::No)
    }

    fn ask(&mut self, question: Asked) -> Option<Reply> {
        let reply = self.replies.pop_front();
        match reply {
            Some(_) => self.answered.push(question),
            None => _ = self.open.get_or_insert((question, self.rolled.len())),
        }
        reply
    }

    /// For dice that no log keeps.
    pub fn forget(&mut self) {
        self.rolled.clear();
    }

    /// The order's dice, or the first question that it lacked a reply to.
    pub fn end_order(&mut self) -> Result<Vec<u8>, (Asked, usize)> {
        let rolled = mem::take(&mut self.rolled);
        self.open.take().map_or(Ok(rolled), Err)
    }
}
