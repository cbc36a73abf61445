//! Brings every team's knowledge up to date (M7).

use std::sync::Arc;

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    Force, ForceId, Knowledge, Layer, March, Presence, Setting, Turn, battle,
    force::forces,
    part_mut,
    sight::{Eyes, Sighting, lookouts, range},
    sites::sites,
};
use crate::{
    game::{News, report::Reports},
    level::{Level, SideId, TeamId},
    map::Hex,
};

/// The hexes that forces have passed through since the last survey.
#[derive(Resource, Default)]
pub(super) struct Scouted(pub Vec<(Hex, SideId)>);

/// A team, an enemy that has just come into its sight, and where.
type Discovery = (TeamId, ForceId, Hex);

/// Begins to keep track of who knows what. Whatever is in sight already is no news.
pub(in crate::game) fn keep_secrets(world: &mut World) {
    if !world.contains_resource::<Knowledge>() {
        let level = world.resource::<Setting>().0.clone();
        world.insert_resource(Knowledge::new(&level));
        look_around(world);
    }
}

/// Reports each enemy that has come into sight, and ends the marches of those who saw it (M2).
pub(super) fn survey(world: &mut World) {
    let level = world.resource::<Setting>().0.clone();
    for (team, force, at) in look_around(world) {
        world.resource_mut::<Reports>().whisper(team, News::Sighted { force, at });
        let saw_it = |other: &&Force| {
            other.on_map()
                && level.team(other.side) == team
                && level.map().grid.distance(other.hex, at) <= range(&level, other.hex)
        };
        for id in forces(world).filter(saw_it).map(|other| other.id).collect_vec() {
            part_mut::<March>(world, id).route.clear();
        }
    }
}

fn look_around(world: &mut World) -> Vec<Discovery> {
    let scouted = std::mem::take(&mut world.resource_mut::<Scouted>().0);
    let Some(mut knowledge) = world.remove_resource::<Knowledge>() else { return Vec::new() };
    let level = &*world.resource::<Setting>().0;
    let survey = Survey {
        world,
        level,
        eyes: Eyes::of(level, lookouts(forces(world), sites(world))),
        on_the_way: (!scouted.is_empty()).then(|| Eyes::of(level, scouted.iter().copied())),
        scouted,
    };
    survey.chart_the_ground(&mut knowledge);
    let discoveries = survey.spot_forces(&mut knowledge);
    survey.note_sites(&mut knowledge);
    world.insert_resource(knowledge);
    discoveries
}

struct Survey<'a> {
    world: &'a World,
    level: &'a Level,
    /// From where everyone stands now.
    eyes: Eyes,
    /// From the hexes in `scouted`, if there are any.
    on_the_way: Option<Eyes>,
    scouted: Vec<(Hex, SideId)>,
}

impl Survey<'_> {
    /// Snapshots share these layers, so each is copied only if it changes.
    fn chart_the_ground(&self, knowledge: &mut Knowledge) {
        for seen in self.on_the_way.iter().chain([&self.eyes]) {
            if seen.far.iter().zip(knowledge.explored.0.iter()).any(|(&seen, known)| !known.includes(seen)) {
                for (known, &seen) in Arc::make_mut(&mut knowledge.explored.0).iter_mut().zip(&seen.far) {
                    *known = known.with(seen);
                }
            }
        }
        let watched = if self.level.setup().options.fog { &self.eyes.far } else { &*knowledge.explored.0 };
        if *knowledge.in_sight.0 != *watched {
            knowledge.in_sight = Layer(Arc::new(watched.clone()));
        }
    }

    fn spot_forces(&self, knowledge: &mut Knowledge) -> Vec<Discovery> {
        let Self { world, level, ref eyes, ref on_the_way, .. } = *self;
        let (day, grid) = (world.resource::<Turn>().day, level.map().grid);
        let mut discoveries = Vec::new();
        for force in forces(world).filter(|force| force.presence != Presence::Expected) {
            let witnesses = battle(world)
                .filter(|battle| battle.parties.iter().any(|party| party.force == force.id))
                .map(|battle| battle.witnesses);
            let watching = eyes.on(level, &knowledge.explored, force, force.hex);
            let passing =
                on_the_way.as_ref().map_or(watching, |eyes| eyes.on(level, &knowledge.explored, force, force.hex));
            for team in level.teams().filter(|&team| team != level.team(force.side)) {
                let was_in_sight = knowledge.sees(team, force.id);
                let meets = force.on_map()
                    && eyes.near[grid.index(force.hex)].has(team)
                    && force.hidden == Some(true)
                    && forces(world)
                        .any(|other| other.on_map() && other.hex == force.hex && level.team(other.side) == team);
                let in_sight =
                    witnesses.is_some_and(|teams| teams.has(team)) || (force.on_map() && (watching.has(team) || meets));
                if in_sight || (force.on_map() && passing.has(team)) || (was_in_sight && !force.on_map()) {
                    if !was_in_sight && witnesses.is_none() && force.on_map() {
                        discoveries.push((team, force.id, force.hex));
                    }
                    let sighting = Sighting { hex: force.hex, day, presence: force.presence, in_sight };
                    knowledge.sightings.insert((force.id, team), sighting);
                } else if let Some(sighting) = knowledge.sightings.get_mut(&(force.id, team)) {
                    sighting.in_sight = false;
                }
            }
        }
        discoveries
    }

    /// A team knows who holds a site that is in its sight, is its own, or was until now.
    fn note_sites(&self, knowledge: &mut Knowledge) {
        let Self { world, level, ref on_the_way, ref scouted, .. } = *self;
        for (site, known) in sites(world).zip(&mut knowledge.sites) {
            let at = level.map().grid.index(site.at);
            for team in level.teams() {
                let ours = |side: Option<SideId>| side.is_some_and(|side| level.team(side) == team);
                let visited = site.hidden
                    && lookouts(forces(world), std::iter::empty())
                        .chain(scouted.iter().copied())
                        .any(|(hex, side)| hex == site.at && ours(Some(side)));
                let in_view = knowledge.in_sight.0[at].has(team)
                    || on_the_way.as_ref().is_some_and(|eyes| eyes.far[at].has(team));
                let found = known.contains_key(&team) || visited || !site.hidden;
                if ours(site.side) || known.get(&team).is_some_and(|&holder| ours(holder)) || (found && in_view) {
                    known.insert(team, site.side);
                } else if found && knowledge.explored.0[at].has(team) {
                    known.entry(team).or_default();
                }
            }
        }
    }
}
