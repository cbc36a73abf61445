//! The whole world as plain data, for saves, undo and questions.

use bevy_ecs::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::{
    armies::ArmiesState,
    campaign::{CampaignState, Knowledge},
    dice::Dice,
    gm::Arrangements,
    heroes::HeroesState,
    history::Change,
    report::Reports,
};
use crate::{level::Level, rules::Faults};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    dice: Xoshiro256PlusPlus,
    table: Arrangements,
    campaign: CampaignState,
    #[serde(default)]
    armies: ArmiesState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heroes: Option<HeroesState>,
}

impl Snapshot {
    pub(super) fn take(world: &World) -> Self {
        let dice = world.resource::<Dice>().generator.clone();
        Self {
            dice,
            table: world.resource::<Arrangements>().clone(),
            campaign: CampaignState::take(world),
            armies: ArmiesState::take(world),
            heroes: HeroesState::take(world),
        }
    }

    pub(super) fn restore(&self, world: &mut World) {
        world.resource_mut::<Dice>().generator = self.dice.clone();
        world.resource_mut::<Reports>().day = self.campaign.turn.day;
        world.insert_resource(self.table.clone());
        let kits = ArmiesState::kits(world);
        self.campaign.restore(world);
        self.armies.restore(world, &kits);
        self.heroes.iter().for_each(|heroes| heroes.restore(world));
        // With no `App` to do this, the world would keep a record of every component that was ever removed.
        world.clear_trackers();
    }

    /// This state on a changed level, whose own first state is `start`.
    pub(super) fn carried_over(&self, start: &Self, change: &Change) -> Self {
        Self {
            dice: self.dice.clone(),
            table: self.table.clone(),
            campaign: self.campaign.carried_over(&start.campaign, change),
            armies: self.armies.carried_over(change),
            heroes: self.heroes.as_ref().map(|heroes| heroes.carried_over(change)),
        }
    }

    pub(super) fn has_secrets(&self) -> bool {
        self.campaign.knowledge.is_some()
    }

    pub(super) fn has_explored_less_than(&self, world: &World) -> bool {
        self.campaign
            .knowledge
            .as_ref()
            .zip(world.get_resource::<Knowledge>())
            .is_some_and(|(then, now)| then.explored != now.explored)
    }

    /// Makes sure that a state read from a file is one the systems can run on. `start` is its level's first state.
    pub(super) fn check(&self, start: &Self, level: &Level, faults: &mut Faults) {
        faults.within("campaign", |faults| self.campaign.check(&start.campaign, level, faults));
        if self.table.players.iter().chain(self.table.computers.keys()).any(|side| side.0 >= level.sides().count()) {
            faults.add("table", "the save is damaged: no such side");
        }
        if !faults.any() {
            faults.within("armies", |faults| {
                self.armies.check(&start.armies, &self.campaign, start.heroes.is_some(), faults)
            });
            match (&self.heroes, &start.heroes) {
                (Some(heroes), Some(start)) => {
                    faults.within("heroes", |faults| heroes.check(start, &self.campaign, level, faults))
                }
                (None, None) => {}
                _ => faults.add("heroes", "the save is damaged: its state is of another rule set than its level"),
            }
        }
    }
}
