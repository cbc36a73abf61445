//! What each team sees and remembers (M7), and the GM's secrets.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Force, ForceId, March, Presence, Roster, Setting, battle,
    force::forces,
    sites::{Holder, sites},
};
use crate::{
    game::{News, history::Change, report::Reports},
    level::{Level, SideId, SiteKind, TeamId},
    map::Hex,
};

/// A set of teams, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Teams(pub(in crate::game) u8);

impl Teams {
    pub const ALL: Self = Self(u8::MAX);

    #[must_use]
    pub fn has(self, team: TeamId) -> bool {
        self.meets(team.into())
    }

    #[must_use]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<TeamId> for Teams {
    fn from(team: TeamId) -> Self {
        Self(1 << team.0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Teams {
    fn from_iter<I: IntoIterator<Item = T>>(teams: I) -> Self {
        Self(teams.into_iter().fold(0, |bits, team| bits | team.into().0))
    }
}

/// Some teams for each hex. A save writes it as runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Teams, u16)>", into = "Vec<(Teams, u16)>")]
pub(in crate::game) struct Layer(pub Arc<Vec<Teams>>);

impl From<Vec<(Teams, u16)>> for Layer {
    fn from(runs: Vec<(Teams, u16)>) -> Self {
        let hexes = runs.into_iter().flat_map(|(teams, length)| std::iter::repeat_n(teams, length.into()));
        Self(Arc::new(hexes.take(crate::rules::limits::MAP_SIDE.pow(2) + 1).collect()))
    }
}

impl From<Layer> for Vec<(Teams, u16)> {
    fn from(layer: Layer) -> Self {
        let runs = layer.0.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(u16::MAX.into()));
        runs.map(|run| (run[0], run.len() as u16)).collect()
    }
}

/// Where and when a team last saw another team's force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Sighting {
    pub hex: Hex,
    pub day: u32,
    pub presence: Presence,
    pub in_sight: bool,
}

/// It is kept only once a game has secrets: until then everyone knows everything.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Knowledge {
    pub explored: Layer,
    pub in_sight: Layer,
    pub sightings: BTreeMap<(ForceId, TeamId), Sighting>,
    /// For each site, the holder that each team last knew of. A team with no entry has not found the site.
    pub sites: Vec<BTreeMap<TeamId, Option<SideId>>>,
}

/// The hexes that forces have passed through since the last survey.
#[derive(Resource, Default)]
pub(super) struct Scouted(pub Vec<(Hex, SideId)>);

impl Knowledge {
    fn new(level: &Level) -> Self {
        let known = if level.setup().options.fog { Teams::default() } else { Teams::ALL };
        let grid = level.map().grid;
        let mut hexes = vec![known; grid.area()];
        level.setup().map.gm_only.hexes.iter().for_each(|&hex| hexes[grid.index(hex)] = Teams::default());
        let layer = Layer(Arc::new(hexes));
        Self {
            explored: layer.clone(),
            in_sight: layer,
            sightings: BTreeMap::new(),
            sites: vec![BTreeMap::new(); level.setup().sites.len()],
        }
    }

    /// What was explored stays so. New ground, and ground whose secrecy has changed, is as at the start of a game.
    pub(super) fn carried_over(&self, Change { old, new, sites }: &Change) -> Self {
        let (before, start, was) = (Self::new(old), Self::new(new), old.map().grid);
        let known = new.map().grid.hexes().zip(start.explored.0.iter()).map(|(hex, &fresh)| {
            let unchanged = was.contains(hex) && before.explored.0[was.index(hex)] == fresh;
            if unchanged { self.explored.0[was.index(hex)] } else { fresh }
        });
        let believed = |(site, now): (&Option<usize>, &crate::level::SiteSetup)| {
            let still_known = site.filter(|&site| old.setup().sites[site].hidden || !now.hidden);
            still_known.map(|site| self.sites[site].clone()).unwrap_or_default()
        };
        Self {
            explored: Layer(Arc::new(known.collect())),
            sightings: self.sightings.clone(),
            sites: sites.iter().zip(&new.setup().sites).map(believed).collect(),
            ..start
        }
    }

    pub fn sees(&self, team: TeamId, force: ForceId) -> bool {
        self.sightings.get(&(force, team)).is_some_and(|sighting| sighting.in_sight)
    }
}

/// Begins to keep track of who knows what.
pub(in crate::game) fn keep_secrets(world: &mut World) {
    if !world.contains_resource::<Knowledge>() {
        let level = world.resource::<Setting>().0.clone();
        world.insert_resource(Knowledge::new(&level));
        look_around(world, false);
    }
}

/// Armies and held sites see 2 hexes, or 3 from hills, mountains and watchtowers.
pub(super) fn range(level: &Level, from: Hex) -> u32 {
    let tower = level.site_at(from).is_some_and(|site| site.kind == SiteKind::Watchtower);
    2 + u32::from(tower || level.map().terrain(from).high_ground)
}

/// Who watches each hex, and who stands in it or next to it.
pub(super) struct Eyes {
    far: Vec<Teams>,
    near: Vec<Teams>,
}

impl Eyes {
    pub fn of(level: &Level, eyes: impl Iterator<Item = (Hex, SideId)>) -> Self {
        let grid = level.map().grid;
        let mut far = vec![Teams::default(); grid.area()];
        let mut near = far.clone();
        for (from, team) in eyes.map(|(hex, side)| (hex, Teams::from(level.team(side)))).unique() {
            grid.within(from, range(level, from)).for_each(|hex| far[grid.index(hex)].0 |= team.0);
            grid.within(from, 1).for_each(|hex| near[grid.index(hex)].0 |= team.0);
        }
        Self { far, near }
    }

    /// The teams that would see a force in a hex. Forest and jungle hide it from all but the next hex.
    pub fn on(&self, level: &Level, explored: &Layer, force: &Force, hex: Hex) -> Teams {
        let at = level.map().grid.index(hex);
        match force.hidden {
            Some(hidden) => {
                if hidden {
                    Teams::default()
                } else {
                    Teams::ALL
                }
            }
            None if !level.setup().options.fog => explored.0[at],
            None if level.map().terrain(hex).conceals => self.near[at],
            None => self.far[at],
        }
    }
}

pub(super) fn lookouts<'a>(
    forces: impl Iterator<Item = &'a Force>,
    sites: impl Iterator<Item = &'a Holder>,
) -> impl Iterator<Item = (Hex, SideId)> {
    let manned = sites.filter_map(|site| Some((site.at, site.side?)));
    forces.filter(|force| force.on_map()).map(|force| (force.hex, force.side)).chain(manned)
}

/// Brings every team's knowledge up to date.
pub(in crate::game) fn survey(world: &mut World) {
    look_around(world, true);
}

fn look_around(world: &mut World, announce: bool) {
    let scouted = std::mem::take(&mut world.resource_mut::<Scouted>().0);
    let Some(mut knowledge) = world.remove_resource::<Knowledge>() else { return };
    let (level, day) = (world.resource::<Setting>().0.clone(), world.resource::<super::Turn>().day);
    let (fog, grid) = (level.setup().options.fog, level.map().grid);
    let eyes = Eyes::of(&level, lookouts(forces(world), sites(world)));
    let on_the_way = (!scouted.is_empty()).then(|| Eyes::of(&level, scouted.iter().copied()));
    for seen in on_the_way.iter().chain([&eyes]) {
        if seen.far.iter().zip(knowledge.explored.0.iter()).any(|(seen, known)| seen.0 & !known.0 != 0) {
            Arc::make_mut(&mut knowledge.explored.0)
                .iter_mut()
                .zip(&seen.far)
                .for_each(|(known, seen)| known.0 |= seen.0);
        }
    }
    let watched = if fog { &eyes.far } else { &*knowledge.explored.0 };
    if *knowledge.in_sight.0 != *watched {
        knowledge.in_sight = Layer(Arc::new(watched.clone()));
    }

    let mut sighted = Vec::new();
    for force in forces(world).filter(|force| force.presence != Presence::Expected) {
        let witnesses = battle(world)
            .filter(|battle| battle.parties.iter().any(|party| party.force == force.id))
            .map(|battle| battle.witnesses);
        let watching = eyes.on(&level, &knowledge.explored, force, force.hex);
        let passing =
            on_the_way.as_ref().map_or(watching, |eyes| eyes.on(&level, &knowledge.explored, force, force.hex));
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
                sighted.extend(
                    (!was_in_sight && witnesses.is_none() && force.on_map()).then_some((team, force.id, force.hex)),
                );
                knowledge
                    .sightings
                    .insert((force.id, team), Sighting { hex: force.hex, day, presence: force.presence, in_sight });
            } else if let Some(sighting) = knowledge.sightings.get_mut(&(force.id, team)) {
                sighting.in_sight = false;
            }
        }
    }

    for (site, known) in sites(world).zip(&mut knowledge.sites) {
        for team in level.teams() {
            let (ours, at) =
                (|side: Option<SideId>| side.is_some_and(|side| level.team(side) == team), grid.index(site.at));
            let visited = site.hidden
                && lookouts(forces(world), std::iter::empty())
                    .chain(scouted.iter().copied())
                    .any(|(hex, side)| hex == site.at && ours(Some(side)));
            let in_view =
                knowledge.in_sight.0[at].has(team) || on_the_way.as_ref().is_some_and(|eyes| eyes.far[at].has(team));
            let found = known.contains_key(&team) || visited || !site.hidden;
            if ours(site.side) || known.get(&team).is_some_and(|&holder| ours(holder)) || (found && in_view) {
                known.insert(team, site.side);
            } else if found && knowledge.explored.0[at].has(team) {
                known.entry(team).or_default();
            }
        }
    }
    world.insert_resource(knowledge);

    // A march lasts until it sights a new enemy.
    for (team, force, at) in sighted.into_iter().filter(|_| announce) {
        world.resource_mut::<Reports>().whisper(team, News::Sighted { force, at });
        let saw_it = |other: &&Force| {
            other.on_map() && level.team(other.side) == team && grid.distance(other.hex, at) <= range(&level, other.hex)
        };
        for entity in forces(world).filter(saw_it).map(|other| world.resource::<Roster>()[other.id]).collect_vec() {
            world.get_mut::<March>(entity).into_iter().for_each(|mut march| march.route.clear());
        }
    }
}

/// The teams that see a force now, its own included.
pub(in crate::game) fn watchers(world: &World, id: ForceId) -> Teams {
    let (level, knowledge) = (&world.resource::<Setting>().0, world.get_resource::<Knowledge>());
    let own = world.get::<Force>(world.resource::<Roster>()[id]).map(|force| level.team(force.side));
    level
        .teams()
        .filter(|&team| Some(team) == own || knowledge.is_none_or(|knowledge| knowledge.sees(team, id)))
        .collect()
}

/// The teams that have a hex in sight.
pub(in crate::game) fn overlooking(world: &World, hex: Hex) -> Teams {
    let at = world.resource::<Setting>().0.map().grid.index(hex);
    world.get_resource::<Knowledge>().map_or(Teams::ALL, |knowledge| knowledge.in_sight.0[at])
}
