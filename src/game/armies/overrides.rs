//! The Armies rule set's part in the GM's overrides. Those that apply to any force do nothing to a host.

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use itertools::Itertools;

use super::{
    Hp,
    command::{self, Command, Leader, Staff},
    field::Field,
    fighter::{Clock, Fighter},
    phase,
    theatre::Theatre,
};
use crate::{
    game::campaign::{self, BattleSlot, Force, ForceId, Modifiers, Roster, part_mut},
    level::TeamId,
    rules::{Modifier, Span, Stat, Switch},
};

const HERO_MOMENT: &str = "Hero moment";

pub(in crate::game) fn cut_off(world: &mut World, army: ForceId, cut: bool) {
    part_mut::<Command>(world, army).cut_off = cut;
}

/// Commanders go over with the army that they ride with, and nobody leads across the lines.
pub(in crate::game) fn change_sides(world: &mut World) {
    let side_of = |entity| world.get::<Force>(entity).map(|force| force.side);
    let leaders_side = |entity| {
        let commander = world.get::<Command>(entity)?.commander?;
        let leader = world.get::<Leader>(world.resource::<Staff>().0[commander.0])?;
        side_of(world.resource::<Roster>()[leader.rides_with])
    };
    let is_led_across_the_lines =
        |&entity: &Entity| leaders_side(entity).is_some_and(|side| Some(side) != side_of(entity));
    for entity in world.resource::<Roster>().iter().filter(is_led_across_the_lines).collect_vec() {
        if let Some(mut command) = world.get_mut::<Command>(entity) {
            command.commander = None;
        }
    }
}

pub(in crate::game) fn count_the_lost(world: &mut World) {
    world.run_system_once(command::lose_commanders).ok();
}

/// Takes a newcomer into the battle being fought.
pub(in crate::game) fn join(world: &mut World, army: ForceId) {
    let mut army = world.entity_mut(world.resource::<Roster>()[army]);
    if let Some(&Hp(hp)) = army.get() {
        army.insert(Fighter::fresh(hp));
    }
}

pub(in crate::game) fn rout(world: &mut World, army: ForceId) {
    let rout = move |field: &mut Field| {
        if let Some(place) = field.place_of(Some(army)) {
            field.rout(place);
        }
    };
    world.run_system_once(move |mut theatre: Theatre| theatre.stage(rout)).ok();
    count_the_lost(world);
}

pub(in crate::game) fn call_it_a_day(world: &mut World) {
    world.run_system_once(|mut theatre: Theatre| theatre.stage(phase::night_falls)).ok();
}

/// One team at a time has the bonus.
pub(in crate::game) fn hero_moment(world: &mut World, team: TeamId, won: bool) {
    for party in campaign::battle(world).map(|battle| battle.parties.clone()).unwrap_or_default() {
        let mut modifiers = part_mut::<Modifiers>(world, party.force);
        modifiers.0.retain(|modifier| &*modifier.name != HERO_MOMENT);
        let bonus =
            Modifier { name: HERO_MOMENT.into(), stat: Stat::Om, amount: 2, span: Span::Phase, switch: Switch::On };
        modifiers.0.extend((party.team == team && !won).then_some(bonus));
    }
    if let Some(mut clock) = world.resource::<BattleSlot>().0.and_then(|battle| world.get_mut::<Clock>(battle)) {
        clock.heroes_won = won.then_some(team);
    }
}
