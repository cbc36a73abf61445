//! What an army carries through a battle: its orders, and what has happened to it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::campaign::{ForceId, Roster},
    level::TeamId,
    rules::{self, EntryId, Fate, Phase, Strategy, UseId},
};

/// An army's orders in battle. They stand until changed, but a Use that is counted is given up once it is triggered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// `None` for the enemy with the fewest hp.
    pub target: Option<ForceId>,
    pub strategy: Strategy,
    /// `None` is Standard.
    pub tactic: Option<EntryId>,
    pub withdraw: bool,
    pub pursuit: Pursuit,
    /// To trigger as the phase begins. Naming one that lasts, and can be ended, ends it.
    pub uses: [Option<UseId>; 6],
    pub hit_and_run: bool,
}

impl Plan {
    /// Adds a Use in place of any other of its entry, or takes it out if it is there.
    pub fn toggle(&mut self, power: UseId) {
        let wanted = !self.uses.contains(&Some(power));
        self.uses.iter_mut().for_each(|slot| _ = slot.take_if(|other| other.0 == power.0));
        if wanted && let Some(slot) = self.uses.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(power);
        }
    }
}

/// Whom an army takes its parting shot at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pursuit {
    /// The routing enemy with the fewest hp.
    #[default]
    Weakest,
    /// Its own target if that routs, or else the weakest.
    Target,
    Nobody,
}

/// On the battle's entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clock {
    /// The phase to be fought next or, once the battle is over, the last one.
    pub phase: Phase,
    /// Phases since an army last reached a new low in hp.
    pub quiet_phases: u32,
    /// The team whose heroes have won, under Hero moments.
    #[serde(default)]
    pub heroes_won: Option<TeamId>,
}

impl Clock {
    pub fn at(phase: Phase) -> Self {
        Self { phase, quiet_phases: 0, heroes_won: None }
    }
}

/// On each army from the start of a battle until the start of its next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fighter {
    pub plan: Plan,
    /// `None` before the first Melee phase.
    pub strategy: Option<Strategy>,
    /// The last phase in which a natural 1 keeps it from attacking.
    pub set_back_through: Option<Phase>,
    pub starting_hp: i32,
    pub lowest_hp: i32,
    pub fate: Option<Fate>,
    pub this_phase: ThisPhase,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bearing(pub rules::Bearing);

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Scars(pub rules::Scars);

/// What an army did and suffered in the phase being fought or, between phases, in the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThisPhase {
    pub in_contact: bool,
    pub target: Option<ForceId>,
    pub ambushed: bool,
    pub withdrawing: bool,
    /// It won some of its Withdraw checks: it is attacked, and then leaves.
    pub leaving: bool,
    pub attacked: bool,
    /// The army that its Offense check hit.
    pub hit: Option<ForceId>,
    /// It failed a Morale check while afraid.
    pub panicked: bool,
    pub routed: bool,
    pub hp_lost: i32,
}

impl Fighter {
    pub fn fresh(hp: i32) -> (Self, Bearing) {
        (Self { starting_hp: hp, lowest_hp: hp, ..Self::default() }, Bearing::default())
    }

    pub fn is_set_back(&self, phase: Phase) -> bool {
        self.set_back_through.is_some_and(|through| phase <= through)
    }
}

pub(in crate::game) fn set_plan(world: &mut World, army: ForceId, plan: Plan) {
    let entity = world.resource::<Roster>()[army];
    if let Some(mut fighter) = world.get_mut::<Fighter>(entity) {
        fighter.plan = plan;
    }
}
