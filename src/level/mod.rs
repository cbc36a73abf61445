//! A validated setup for a game.

mod check;
mod editing;
mod goal;
mod hosts;
mod muster;
mod quick;
mod ready_made;
mod setup;
mod site;
mod supply;

use std::{collections::HashMap, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

pub use editing::free_name;
pub use goal::Goal;
pub use hosts::{AllySetup, CompanySetup, HostSetup};
pub use muster::{AskedAlly, MUSTER_VERSION, Muster};
pub use quick::QuickBattle;
pub use ready_made::ready_made;
pub use setup::{Event, LevelSetup, Note, Objective, Options, Placement, Promotions, RuleSet, SideSetup, Trigger};
pub use site::{SiteKind, SiteSetup};
pub use supply::{Offer, Period, Supply};

use crate::{
    map::{Hex, Map},
    rules::{Catalogue, Fault, Faults, fold, limits, list},
};

/// The format version of level files.
pub const LEVEL_VERSION: u32 = 1;
/// In bytes.
pub const LONGEST_NOTE: usize = 2_000;
const USUAL_LAST_DAY: u32 = 100;

/// A side, by its place in the turn order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SideId(pub usize);

/// A team, by the place of its first side in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TeamId(pub usize);

impl TeamId {
    #[must_use]
    pub fn first_side(self) -> SideId {
        SideId(self.0)
    }
}

/// A setup that has passed every check, so each name in it refers to something.
#[derive(Debug)]
pub struct Level {
    setup: LevelSetup,
    map: Arc<Map>,
    catalogue: Arc<Catalogue>,
    teams: Vec<TeamId>,
    site_by_hex: HashMap<Hex, usize>,
    site_by_name: HashMap<String, usize>,
}

impl Level {
    pub fn new(setup: LevelSetup) -> Result<Self, Vec<Fault>> {
        let catalogue = Catalogue::standard().with(&setup.catalogue[..setup.catalogue.len().min(limits::HOUSE_RULES)]);
        Self::with_catalogue(setup, catalogue)
    }

    /// For a save, which keeps the catalogue that its game began with.
    pub fn with_catalogue(setup: LevelSetup, catalogue: Arc<Catalogue>) -> Result<Self, Vec<Fault>> {
        let mut faults = Faults::default();
        let sides = setup.sides.len();
        if !limits::SIDES.contains(&sides) {
            faults.add("sides", format!("a level has from 2 to 6 sides, but this one has {sides}"));
        }
        let map = faults.within("map", |faults| Map::build(&setup.map, faults));
        let Some(mut map) = map.filter(|_| sides <= *limits::SIDES.end()) else {
            return Err(faults.finish(()).err().unwrap_or_default());
        };
        let team_of = |side: &SideSetup| setup.sides.iter().position(|other| fold(other.team()) == fold(side.team()));
        map.sites = setup.sites.iter().map(|site| site.at).collect();
        let level = Self {
            teams: setup.sides.iter().filter_map(team_of).map(TeamId).collect(),
            site_by_hex: setup.sites.iter().map(|site| site.at).zip(0..).collect(),
            site_by_name: setup.sites.iter().map(|site| fold(&site.name)).zip(0..).collect(),
            setup,
            map: Arc::new(map),
            catalogue,
        };
        check::level(&level, &mut faults);
        faults.finish(level)
    }

    #[must_use]
    pub fn setup(&self) -> &LevelSetup {
        &self.setup
    }

    #[must_use]
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    #[must_use]
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.teams.len()).map(SideId)
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> {
        self.sides().filter(|&side| self.team(side).first_side() == side).map(|side| self.team(side))
    }

    #[must_use]
    pub fn team(&self, side: SideId) -> TeamId {
        self.teams[side.0]
    }

    #[must_use]
    pub fn are_enemies(&self, one: SideId, other: SideId) -> bool {
        self.team(one) != self.team(other)
    }

    #[must_use]
    pub fn side_name(&self, side: SideId) -> &str {
        &self.setup.sides[side.0].name
    }

    /// The names of a team's sides.
    #[must_use]
    pub fn team_name(&self, team: TeamId) -> String {
        list(self.sides().filter(|&side| self.team(side) == team).map(|side| self.side_name(side)), "and")
    }

    #[must_use]
    pub fn side_named(&self, name: &str) -> Option<SideId> {
        self.sides().find(|&side| fold(self.side_name(side)) == fold(name))
    }

    /// A team answers to its own name and to that of any of its sides.
    #[must_use]
    pub fn team_named(&self, name: &str) -> Option<TeamId> {
        let by_team = self.sides().find(|side| fold(self.setup.sides[side.0].team()) == fold(name));
        by_team.or_else(|| self.side_named(name)).map(|side| self.team(side))
    }

    /// The position in the setup's `sites` of the one in a hex.
    #[must_use]
    pub fn site_index(&self, hex: Hex) -> Option<usize> {
        self.site_by_hex.get(&hex).copied()
    }

    #[must_use]
    pub fn site_at(&self, hex: Hex) -> Option<&SiteSetup> {
        self.site_index(hex).map(|index| &self.setup.sites[index])
    }

    #[must_use]
    pub fn site_named(&self, name: &str) -> Option<usize> {
        self.site_by_name.get(&fold(name)).copied()
    }

    #[must_use]
    pub fn goal(&self, team: TeamId) -> Option<&Goal> {
        let objective = self.setup.objectives.iter().find(|objective| self.team_named(&objective.team) == Some(team));
        objective.map(|objective| &objective.goal)
    }

    /// A level with no objectives ends when the GM says so (M8).
    #[must_use]
    pub fn is_sandbox(&self) -> bool {
        self.setup.objectives.is_empty() && !self.setup.single_battle
    }

    /// A sandbox with no forces or strongholds of its own, for the GM to fill. It goes on even while it is empty.
    #[must_use]
    pub fn is_bare_map(&self) -> bool {
        self.is_sandbox()
            && self.setup.force_names().next().is_none()
            && self.setup.sites.iter().all(|site| site.buildings.is_empty())
    }

    #[must_use]
    pub fn last_day(&self) -> Option<u32> {
        self.setup.last_day.or((!self.is_sandbox()).then_some(USUAL_LAST_DAY))
    }

    /// How many forces are on the map at the start. They come first in the level's list.
    #[must_use]
    pub fn starting_forces(&self) -> usize {
        self.setup.armies.len() + self.setup.hosts.len()
    }

    /// Each event, with the places in the level's list of the forces that it brings.
    pub fn events(&self) -> impl Iterator<Item = (&Event, Range<usize>)> {
        self.setup.events.iter().scan(self.starting_forces(), |next, event| {
            let first = std::mem::replace(next, *next + event.armies.len() + event.hosts.len());
            Some((event, first..*next))
        })
    }

    /// Every host of the level, reinforcements last.
    pub fn hosts(&self) -> impl Iterator<Item = &HostSetup> {
        self.setup.all_hosts()
    }

    #[must_use]
    pub fn is_named_in_a_goal(&self, force: &str) -> bool {
        self.setup.objectives.iter().any(|objective| objective.goal.names(force))
    }

    /// Every army of the level, reinforcements last.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.setup.placements()
    }
}
