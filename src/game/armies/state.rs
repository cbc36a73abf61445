//! The Armies rule set's share of a snapshot.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Hp, Morale, Stats, Stores, Upkeep,
    command::{Command, Leader, Staff},
    fighter::{Bearing, Clock, Fighter, Scars},
};
use crate::{
    game::{
        campaign::{BattleSlot, CampaignState, Presence, Roster, Setting},
        history::Change,
    },
    rules::{self, Faults, Kit, STALEMATE_PHASES, StatBlock, is_default, limits},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct ArmiesState {
    /// One for each force.
    armies: Vec<ArmyState>,
    commanders: Vec<Leader>,
    clock: Option<Clock>,
    stores: Stores,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArmyState {
    hp: i32,
    morale: rules::Morale,
    command: Command,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fighter: Option<(Fighter, Bearing)>,
    #[serde(default, skip_serializing_if = "is_default")]
    scars: Scars,
    #[serde(default, skip_serializing_if = "is_default")]
    upkeep: Upkeep,
    stats: Arc<StatBlock>,
}

impl ArmiesState {
    pub fn take(world: &World) -> Self {
        let army = |entity: Entity| {
            let army = world.entity(entity);
            Some(ArmyState {
                hp: army.get::<Hp>()?.0,
                morale: army.get::<Morale>()?.0,
                command: *army.get::<Command>()?,
                fighter: army.get().copied().zip(army.get().cloned()),
                scars: army.get::<Scars>()?.clone(),
                upkeep: *army.get::<Upkeep>()?,
                stats: army.get::<Stats>()?.0.stats.clone(),
            })
        };
        let staff = world.get_resource::<Staff>().into_iter().flat_map(|staff| &staff.0);
        Self {
            stores: world.get_resource().cloned().unwrap_or_default(),
            armies: world.resource::<Roster>().iter().filter_map(army).collect(),
            commanders: staff.filter_map(|&entity| world.get(entity).cloned()).collect(),
            clock: world.resource::<BattleSlot>().0.and_then(|battle| world.get(battle).copied()),
        }
    }

    /// Each army's lists as they have been looked up, which a restored state can mostly use again.
    pub fn kits(world: &World) -> Vec<Arc<Kit>> {
        world.resource::<Roster>().iter().filter_map(|entity| Some(world.get::<Stats>(entity)?.0.clone())).collect()
    }

    pub fn restore(&self, world: &mut World, kits: &[Arc<Kit>]) {
        let catalogue = world.resource::<Setting>().0.catalogue().clone();
        world.insert_resource(self.stores.clone());
        let entities: Vec<_> = world.resource::<Roster>().iter().collect();
        for (index, (entity, army)) in entities.into_iter().zip(&self.armies).enumerate() {
            let kept = kits.get(index).filter(|kit| Arc::ptr_eq(&kit.stats, &army.stats));
            let mut entity = world.entity_mut(entity);
            entity.insert((
                Stats(kept.cloned().unwrap_or_else(|| Arc::new(catalogue.kit(&army.stats)))),
                army.scars.clone(),
                army.upkeep,
                Hp(army.hp),
                Morale(army.morale),
                army.command,
            ));
            if let Some(fighter) = army.fighter.clone() {
                entity.insert(fighter);
            }
        }
        for entity in std::mem::take(&mut world.get_resource_or_init::<Staff>().0) {
            world.despawn(entity);
        }
        world.resource_mut::<Staff>().0 = world.spawn_batch(self.commanders.iter().cloned()).collect();
        if let (Some(battle), Some(clock)) = (world.resource::<BattleSlot>().0, self.clock) {
            world.entity_mut(battle).insert(clock);
        }
    }

    pub fn carried_over(&self, Change { old, new, sites }: &Change) -> Self {
        let fresh = Stores::of(new).stock;
        let stock = self.stores.stock.iter().zip(fresh).map(|(held, fresh)| fresh.and(held.or(fresh))).collect();
        let still_sold = |&(site, offer): &(usize, usize)| {
            let (now, sold) =
                (sites.iter().position(|&was| was == Some(site))?, old.setup().sites.get(site)?.offers.get(offer)?);
            let offers = &new.setup().sites[now].offers;
            Some((
                now,
                if offers.get(offer) == Some(sold) { offer } else { offers.iter().position(|other| other == sold)? },
            ))
        };
        Self {
            stores: Stores { stock, sold: self.stores.sold.iter().filter_map(still_sold).collect() },
            ..self.clone()
        }
    }

    pub fn check(&self, start: &Self, campaign: &CampaignState, has_hosts: bool, faults: &mut Faults) {
        if self.armies.len() != if has_hosts { 0 } else { campaign.forces.len() } {
            return faults.add("armies", "the save is damaged: each army on the map needs a stat block");
        }
        if self.stores.stock.len() != start.stores.stock.len()
            || self.stores.stock.iter().flatten().any(|stock| !limits::GOLD.contains(stock))
        {
            faults.add("stores", "the save is damaged: these are not the level's supplies");
        }
        let mut forces = campaign.forces.iter();
        faults.each("armies", &self.armies, |faults, army| {
            faults.within("stats", |faults| army.stats.check(faults));
            let gone = forces.next().is_some_and(|(force, ..)| force.presence == Presence::Gone);
            faults.in_range("hp", army.hp, i32::from(!gone && campaign.battle.is_none())..=army.stats.max_hp());
            faults.in_range(
                "fighter",
                army.fighter.as_ref().map(|(fighter, _)| fighter.this_phase.hp_lost),
                0..=1 << 20,
            );
            faults.in_range("upkeep", army.upkeep.extra, 0..=1 << 20);
            if army.command.commander.is_some_and(|id| id.0 >= self.commanders.len()) {
                faults.add("command", "the save is damaged: no such commander");
            }
        });
        faults.each("commanders", &self.commanders, |faults, leader| {
            faults.within("profile", |faults| leader.profile.check(faults));
            if leader.rides_with.0 >= self.armies.len() {
                faults.add("rides_with", "the save is damaged: no such army");
            }
        });
        let Some(battle) = campaign.battle.as_ref().filter(|_| !self.armies.is_empty()) else { return };
        let all_fight = battle.parties.iter().all(|party| {
            self.armies[party.force.0].fighter.is_some()
                && campaign.forces[party.force.0].0.presence != Presence::Expected
        });
        if !all_fight || self.clock.is_none_or(|clock| clock.quiet_phases > STALEMATE_PHASES) {
            faults.add("clock", "the save is damaged: the battle lacks its phase or its armies' orders");
        }
    }
}
