//! What each team sees and remembers (M7).

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Force, ForceId, Layer, Presence, Roster, Setting, Teams, sites::Holder};
use crate::{
    game::history::Change,
    level::{Level, SideId, SiteKind, SiteSetup, TeamId},
    map::Hex,
};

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

impl Knowledge {
    pub(super) fn new(level: &Level) -> Self {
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
        let believed = |(site, now): (&Option<usize>, &SiteSetup)| {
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

/// Armies and held sites see 2 hexes, or 3 from hills, mountains and watchtowers.
pub(super) fn range(level: &Level, from: Hex) -> u32 {
    let tower = level.site_at(from).is_some_and(|site| site.kind == SiteKind::Watchtower);
    2 + u32::from(tower || level.map().terrain(from).high_ground)
}

/// Who watches each hex, and who stands in it or next to it.
pub(super) struct Eyes {
    pub far: Vec<Teams>,
    pub near: Vec<Teams>,
}

impl Eyes {
    pub fn of(level: &Level, eyes: impl Iterator<Item = (Hex, SideId)>) -> Self {
        let grid = level.map().grid;
        let mut far = vec![Teams::default(); grid.area()];
        let mut near = far.clone();
        for (from, team) in eyes.map(|(hex, side)| (hex, level.team(side))).unique() {
            for (layer, radius) in [(&mut far, range(level, from)), (&mut near, 1)] {
                for at in grid.within(from, radius).map(|hex| grid.index(hex)) {
                    layer[at] = layer[at].with(team);
                }
            }
        }
        Self { far, near }
    }

    /// The teams that would see a force in a hex. Forest and jungle hide it from all but the next hex.
    pub fn on(&self, level: &Level, explored: &Layer, force: &Force, hex: Hex) -> Teams {
        let at = level.map().grid.index(hex);
        match force.hidden {
            Some(true) => Teams::default(),
            Some(false) => Teams::ALL,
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
