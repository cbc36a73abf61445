//! Runs the steps of a phase on a game's entities.

use std::sync::Arc;

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};

use super::{
    BattleStep, Hp, Morale, Stats, Upkeep,
    command::{Command, Leaders},
    field::{Army, Chief, Field, repertoire},
    fighter::{Bearing, Clock, Fighter, Scars},
};
use crate::{
    game::{
        campaign::{Battle, BattleSlot, Force, ForceId, Modifiers, Party, Roster, Setting},
        dice::Dice,
        report::Reports,
    },
    rules::Phase,
};

#[derive(QueryData)]
#[query_data(mutable)]
struct Components {
    stats: &'static Stats,
    command: &'static Command,
    modifiers: &'static Modifiers,
    hp: &'static mut Hp,
    morale: &'static mut Morale,
    fighter: &'static mut Fighter,
    bearing: &'static mut Bearing,
    scars: &'static mut Scars,
    upkeep: &'static mut Upkeep,
}

#[derive(SystemParam)]
pub(super) struct Theatre<'w, 's> {
    battle: Single<'w, 's, (&'static mut Battle, &'static mut Clock)>,
    setting: Res<'w, Setting>,
    armies: Query<'w, 's, Components>,
    forces: Query<'w, 's, &'static mut Force>,
    roster: Res<'w, Roster>,
    leaders: Leaders<'w, 's>,
    dice: ResMut<'w, Dice>,
    reports: ResMut<'w, Reports>,
}

/// A system that runs these steps.
pub(super) fn system(steps: &'static [BattleStep]) -> impl FnMut(Theatre) {
    move |mut theatre| theatre.stage(|field| steps.iter().for_each(|step| step(field)))
}

impl Theatre<'_, '_> {
    pub fn stage(&mut self, action: impl FnOnce(&mut Field)) {
        let gather = |party: &Party| self.army(party.force).expect("each party is an army");
        let mut armies: Vec<Army> = self.battle.0.parties.iter().map(gather).collect();
        let ((battle, clock), level) = (&mut *self.battle, &self.setting.0);
        action(&mut Field {
            battle,
            clock,
            level,
            armies: &mut armies,
            dice: &mut self.dice,
            reports: Some(&mut self.reports),
        });
        for army in armies {
            let entity = self.roster[army.force.id];
            let (Ok(mut kept), Ok(mut force)) = (self.armies.get_mut(entity), self.forces.get_mut(entity)) else {
                continue;
            };
            (*force, kept.hp.0, kept.morale.0, *kept.upkeep) = (army.force, army.hp, army.morale, army.upkeep);
            (*kept.fighter, kept.bearing.0, kept.scars.0) = (army.fighter, army.bearing, army.scars);
        }
    }

    fn army(&self, id: ForceId) -> Option<Army> {
        let (level, force) = (&self.setting.0, |id: ForceId| self.forces.get(self.roster[id]).ok());
        let (own, army) = (force(id)?, self.armies.get(self.roster[id]).ok()?);
        let chief = self.leaders.of(army.command).map(|leader| {
            let contact = army.command.contact(own, Some(leader).zip(force(leader.rides_with)), level.map().grid);
            Arc::new(Chief {
                profile: leader.profile.clone(),
                boons: level.catalogue().boons(Some(&leader.profile)),
                rides_with: leader.rides_with,
                in_contact: contact.takes_orders(),
            })
        });
        Some(Army {
            force: *own,
            kit: army.stats.0.clone(),
            hp: army.hp.0,
            morale: army.morale.0,
            modifiers: army.modifiers.0.clone(),
            fighter: *army.fighter,
            bearing: army.bearing.0.clone(),
            scars: army.scars.0.clone(),
            upkeep: *army.upkeep,
            repertoire: repertoire(level, &army.stats.0, chief.as_deref()),
            chief,
        })
    }
}

/// The battle being fought, if it is one between armies.
pub(in crate::game) fn battle_of_armies(world: &World) -> Option<&Battle> {
    let battle = world.entity(world.resource::<BattleSlot>().0?);
    battle.get().filter(|_| battle.contains::<Clock>())
}

pub(super) fn take_the_field(
    mut commands: Commands,
    battle: Single<(Entity, &Battle)>,
    roster: Res<Roster>,
    armies: Query<&Hp>,
) {
    let (entity, battle) = *battle;
    for army in battle.parties.iter().map(|party| roster[party.force]) {
        commands.entity(army).insert(Fighter::fresh(armies.get(army).map_or(1, |hp| hp.0)));
    }
    commands.entity(entity).insert(Clock::at(Phase::Ranged));
}
