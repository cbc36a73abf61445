//! The Heroes rule set's part in the GM's overrides. Each does nothing to a force that is not a host.

use bevy_ecs::prelude::*;

use super::{
    Host, Rank,
    clash::clash_mut,
    hosts::{host_mut, raise},
};
use crate::{
    game::campaign::{self, ForceId, Roster, Setting},
    level::SideId,
    map::Hex,
    rules::{Emblem, Levy, MusterLine, limits, prowess, rout_line},
};

pub(in crate::game) fn enlist(world: &mut World, place: (SideId, Hex), name: &str, points: i32) -> ForceId {
    let lines = vec![MusterLine { source: Levy::Troops, name: name.trim().into(), points }];
    raise(world, place, (name.trim(), Emblem::Infantry), Host { lines, ..Host::default() })
}

/// In a battle its starting points move by as much, so that its losses stay as they were.
pub(in crate::game) fn set_points(world: &mut World, id: ForceId, points: i32) {
    let mut host = host_mut(world, id);
    let change = points - host.points();
    host.scattered = host.scattered.min(limits::ARMY_POINTS - points);
    let missing = points - host.points();
    host.take(-missing);
    if missing > 0 {
        host.add(MusterLine { source: Levy::Troops, name: "By the GM's word".into(), points: missing });
    }
    let excess = host.reformed_points() - limits::ARMY_POINTS;
    host.take(excess);
    for rank in clash_mut(world).into_iter().flat_map(|clash| &mut clash.into_inner().ranks) {
        if let Some((_, left)) = rank.hosts.iter_mut().find(|(host, _)| *host == id) {
            (*left, rank.start) = ((*left + change).max(0), (rank.start + change).max(1));
        }
    }
}

pub(in crate::game) fn reform_now(world: &mut World, id: ForceId) {
    if let Some(mut host) = world.get_mut::<Host>(world.resource::<Roster>()[id]) {
        host.scattered = 0;
    }
}

pub(in crate::game) fn rout(world: &mut World, id: ForceId) {
    let ranks = clash_mut(world).into_iter().flat_map(|clash| &mut clash.into_inner().ranks);
    ranks.filter(|rank| rank.hosts.iter().any(|(host, _)| *host == id)).for_each(|rank| rank.routed = true);
}

pub(in crate::game) fn join(world: &mut World, id: ForceId) {
    let Some(host) = world.get::<Host>(world.resource::<Roster>()[id]).cloned() else { return };
    let team = world.resource::<Setting>().0.clone().team(campaign::force_mut(world, id).side);
    let Some(mut clash) = clash_mut(world) else { return };
    if clash.ranks.iter().all(|rank| rank.team != team) {
        let stamina = clash.ranks.iter().map(|rank| rank.stamina).max().unwrap_or(1);
        clash.ranks.push(Rank {
            team,
            hosts: Vec::new(),
            start: 0,
            casters: 0,
            routed: false,
            prowess: None,
            stamina,
            gambit: None,
        });
    }
    for rank in clash.ranks.iter_mut().filter(|rank| rank.team == team) {
        rank.hosts.push((id, host.points()));
        rank.start += host.points();
        rank.prowess = rank.prowess.max(prowess(&host.heroes));
        // Fresh troops can turn a rout.
        rank.routed &= rank.left() <= rout_line(rank.start);
    }
}

pub(in crate::game) fn leave(world: &mut World, id: ForceId) {
    let brought = world.get::<Host>(world.resource::<Roster>()[id]).map_or(0, Host::points);
    let Some(mut clash) = clash_mut(world) else { return };
    for rank in clash.ranks.iter_mut().filter(|rank| rank.hosts.iter().any(|(host, _)| *host == id)) {
        rank.hosts.retain(|(host, _)| *host != id);
        rank.start = (rank.start - brought).max(1);
    }
    clash.ranks.retain(|rank| !rank.hosts.is_empty());
    let teams: Vec<_> = clash.ranks.iter().map(|rank| rank.team).collect();
    clash.heroes_won.take_if(|team| !teams.contains(team));
}
