//! The Armies rule set's part in the GM's overrides. Each does nothing to a force that is not an army.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use itertools::Itertools;

use super::{
    CommanderId, Hp, Morale, Stats, Upkeep,
    command::{self, Command, Leader, Staff},
    field::Field,
    fighter::{Clock, Fighter, Scars},
    phase,
    theatre::Theatre,
};
use crate::{
    game::campaign::{self, Banner, BattleSlot, Force, ForceId, March, Modifiers, Recruit, Roster, Setting},
    level::{SideId, TeamId},
    map::Hex,
    rules::{Commander, Modifier, Span, Stat, StatBlock, Switch},
};

const HERO_MOMENT: &str = "Hero moment";

pub(super) fn banner(stats: &StatBlock) -> Banner {
    Banner { name: stats.name.as_str().into(), emblem: stats.emblem() }
}

/// Adds an army that is not yet on the map, with its commander if it has one.
pub(in crate::game) fn enlist(world: &mut World, (side, hex): (SideId, Hex), stats: &Arc<StatBlock>) -> ForceId {
    let recruit = Recruit { side, hex, speed: stats.speed(), banner: banner(stats) };
    let army = campaign::enlist(
        world,
        recruit,
        (Command { commander: None, cut_off: false }, Scars::default(), Upkeep::default()),
    );
    restat(world, army, stats);
    army
}

pub(in crate::game) fn restat(world: &mut World, id: ForceId, stats: &Arc<StatBlock>) {
    let mut army = world.entity_mut(world.resource::<Roster>()[id]);
    army.insert((Hp(stats.starting_hp()), Morale(stats.morale.into()), banner(stats)));
    if let Some(mut march) = army.get_mut::<March>() {
        (march.points, march.speed) = ((march.points + stats.speed() - march.speed).max(0), stats.speed());
    }
    refit(world, id, stats);
    appoint(world, id, stats.commander.as_ref());
}

/// Gives an army another stat block, and leaves its hp, Morale and commander as they are.
pub(super) fn refit(world: &mut World, id: ForceId, stats: &Arc<StatBlock>) {
    let kit = world.resource::<Setting>().0.catalogue().kit(stats);
    let mut army = world.entity_mut(world.resource::<Roster>()[id]);
    army.get_mut::<March>().into_iter().for_each(|mut march| march.gait = kit.gait());
    army.insert(Stats(Arc::new(kit)));
}

/// Adds an entry to what an army has gained.
pub(super) fn grant(world: &mut World, id: ForceId, stats: &StatBlock, name: &str) {
    let mut stats = stats.clone();
    stats.gained.push(name.to_owned());
    refit(world, id, &Arc::new(stats));
}

/// Changes an army's commander into this one, or gives it this one, or leaves it to its own officers.
pub(super) fn appoint(world: &mut World, id: ForceId, commander: Option<&Commander>) {
    let entity = world.resource::<Roster>()[id];
    let leading = world.get::<Command>(entity).and_then(|command| command.commander);
    let commander = commander.cloned().map(Arc::new).map(|profile| match leading {
        Some(leading) => {
            world
                .get_mut::<Leader>(world.resource::<Staff>().0[leading.0])
                .into_iter()
                .for_each(|mut leader| leader.profile = profile.clone());
            leading
        }
        None => {
            let leader = world.spawn(Leader { profile, rides_with: id, settled: false, lost: false }).id();
            world.resource_mut::<Staff>().0.push(leader);
            CommanderId(world.resource::<Staff>().0.len() - 1)
        }
    });
    world.get_mut::<Command>(entity).into_iter().for_each(|mut command| command.commander = commander);
}

pub(in crate::game) fn cut_off(world: &mut World, army: ForceId, cut: bool) {
    world
        .get_mut::<Command>(world.resource::<Roster>()[army])
        .into_iter()
        .for_each(|mut command| command.cut_off = cut);
}

/// Commanders go over with the army that they ride with, and nobody leads across the lines.
pub(in crate::game) fn change_sides(world: &mut World) {
    let side_of = |entity| world.get::<Force>(entity).map(|force| force.side);
    let leaders_side = |entity| {
        let commander = world.get::<Command>(entity)?.commander?;
        let leader = world.get::<Leader>(world.resource::<Staff>().0[commander.0])?;
        side_of(world.resource::<Roster>()[leader.rides_with])
    };
    for entity in world
        .resource::<Roster>()
        .iter()
        .filter(|&entity| leaders_side(entity).is_some_and(|side| Some(side) != side_of(entity)))
        .collect_vec()
    {
        world.get_mut::<Command>(entity).into_iter().for_each(|mut command| command.commander = None);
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
        field.everyone().find(|&place| field.id(place) == army).into_iter().for_each(|place| field.rout(place))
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
        let Some(mut modifiers) = world.get_mut::<Modifiers>(world.resource::<Roster>()[party.force]) else { continue };
        modifiers.0.retain(|modifier| &*modifier.name != HERO_MOMENT);
        let bonus =
            Modifier { name: HERO_MOMENT.into(), stat: Stat::Om, amount: 2, span: Span::Phase, switch: Switch::On };
        modifiers.0.extend((party.team == team && !won).then_some(bonus));
    }
    if let Some(mut clock) = world.resource::<BattleSlot>().0.and_then(|battle| world.get_mut::<Clock>(battle)) {
        clock.heroes_won = won.then_some(team);
    }
}
