//! Brings armies and commanders into the game, and changes their stat blocks.

use std::{collections::HashMap, sync::Arc};

use bevy_ecs::prelude::*;

use super::{
    CommanderId, Hp, Morale, Stats, Upkeep,
    command::{Command, Leader, Staff, leader_mut},
    fighter::Scars,
};
use crate::{
    game::campaign::{self, Banner, ForceId, March, Recruit, Roster, Setting, part_mut},
    level::{Level, SideId},
    map::Hex,
    rules::{Commander, StatBlock, fold},
};

/// Spawns every army and commander of the level, reinforcements included, so that ids follow the level's lists.
pub(super) fn spawn(world: &mut World, level: &Level) {
    world.init_resource::<Staff>();
    let mut by_name = HashMap::new();
    for placed in level.placements() {
        let id = enlist(world, (level.side_named(&placed.side).unwrap_or_default(), placed.at), &placed.army);
        campaign::force_mut(world, id).hidden = placed.hidden.then_some(true);
        let mut upkeep = part_mut::<Upkeep>(world, id);
        upkeep.tactics_earned = placed.promotions.tactics;
        upkeep.boons_earned = placed.promotions.boons;
        let mut command = part_mut::<Command>(world, id);
        command.cut_off = placed.cut_off;
        if let Some(commander) = &placed.army.commander {
            by_name.insert((fold(&placed.side), fold(&commander.name)), command.commander);
        }
    }
    // An army may be led by a commander who is listed after it.
    for (army, placed) in level.placements().enumerate() {
        if let Some(name) = &placed.led_by {
            part_mut::<Command>(world, ForceId(army)).commander = by_name[&(fold(&placed.side), fold(name))];
        }
    }
}

fn banner(stats: &StatBlock) -> Banner {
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
fn refit(world: &mut World, id: ForceId, stats: &Arc<StatBlock>) {
    let kit = world.resource::<Setting>().0.catalogue().kit(stats);
    part_mut::<March>(world, id).gait = kit.gait();
    world.entity_mut(world.resource::<Roster>()[id]).insert(Stats(Arc::new(kit)));
}

/// Adds an entry to what an army has gained.
pub(super) fn grant(world: &mut World, id: ForceId, name: &str) {
    let mut stats = StatBlock::clone(&part_mut::<Stats>(world, id).0.stats);
    stats.gained.push(name.to_owned());
    refit(world, id, &Arc::new(stats));
}

/// Changes an army's commander into this one, or gives it this one, or leaves it to its own officers.
pub(super) fn appoint(world: &mut World, id: ForceId, commander: Option<&Commander>) {
    let leading = part_mut::<Command>(world, id).commander;
    let commander = commander.map(|commander| match leading {
        Some(leading) => {
            leader_mut(world, leading).profile = Arc::new(commander.clone());
            leading
        }
        None => commission(world, id, commander),
    });
    part_mut::<Command>(world, id).commander = commander;
}

/// Adds a commander to the game, riding with this army.
fn commission(world: &mut World, rides_with: ForceId, commander: &Commander) -> CommanderId {
    let leader =
        world.spawn(Leader { profile: Arc::new(commander.clone()), rides_with, settled: false, lost: false }).id();
    let mut staff = world.resource_mut::<Staff>();
    staff.0.push(leader);
    CommanderId(staff.0.len() - 1)
}
