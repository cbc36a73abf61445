//! The arrangements of the table: who plays and rolls for whom, and what the players are shown.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Subject;
use crate::{
    game::campaign::ForceId,
    level::{Note, SideId},
    map::Hex,
    rules::vocabulary,
};

vocabulary! {
    /// How much of the enemy the players learn.
    #[derive(Default)]
    Disclosure is "a disclosure" {
        #[strum(to_string = "every number")] Everything,
        #[default] #[strum(to_string = "hp as a word")] Words,
        #[strum(to_string = "no hp, DV or OM")] Nothing,
    }
}

vocabulary! {
    /// A computer player. The last two are for measuring the others against.
    #[strum(serialize_all = "lowercase")]
    Mind is "a computer player" { Recruit, Captain, Warlord, Random, Stack }
}

impl Mind {
    pub const OPPONENTS: [Self; 3] = [Self::Recruit, Self::Captain, Self::Warlord];
}

/// What anyone at the table may settle, with or without a GM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Seating {
    /// Whether a side rolls the table's own dice.
    TableDice { side: SideId, on: bool },
    /// Whose roll a force's dice are. An empty name gives them back to the side's player.
    Player { force: ForceId, name: String },
    /// Hands a side to the computer, or back to a person.
    Computer { side: SideId, mind: Option<Mind> },
}

/// The arrangements of the table, as opposed to the state of the war.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arrangements {
    /// The sides that the projector shows the view of.
    pub players: Vec<SideId>,
    pub disclosure: Disclosure,
    pub table_dice: Vec<SideId>,
    pub rolled_by: BTreeMap<ForceId, String>,
    pub computers: BTreeMap<SideId, Mind>,
    pub no_odds: bool,
    pub party_marker: Option<Hex>,
    /// Only the GM's view has them.
    pub notes: BTreeMap<Subject, Arc<str>>,
}

impl Arrangements {
    /// Puts a level's notes in place of those on hexes. Several on one hex become one.
    pub(in crate::game) fn take_notes(&mut self, notes: &[Note]) {
        self.notes.retain(|about, _| !matches!(about, Subject::Hex(_)));
        for (at, notes) in notes.iter().into_group_map_by(|note| note.at) {
            self.notes.insert(Subject::Hex(at), notes.iter().map(|note| &note.text).join("\n").into());
        }
    }
}

pub(in crate::game) fn seat(world: &mut World, seating: &Seating) {
    let mut table = world.resource_mut::<Arrangements>();
    match seating {
        Seating::Computer { side, mind: Some(mind) } => _ = table.computers.insert(*side, *mind),
        Seating::Computer { side, mind: None } => _ = table.computers.remove(side),
        Seating::TableDice { side, on } => {
            table.table_dice.retain(|other| other != side);
            table.table_dice.extend(on.then_some(*side));
        }
        Seating::Player { force, name } if name.trim().is_empty() => _ = table.rolled_by.remove(force),
        Seating::Player { force, name } => _ = table.rolled_by.insert(*force, name.trim().into()),
    }
}
