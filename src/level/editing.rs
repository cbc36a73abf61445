//! Changes to a setup that touch several of its parts at once.

use super::{Goal, LEVEL_VERSION, LevelSetup, SideSetup, SiteKind, SiteSetup, Trigger};
use crate::{
    map::{Grid, Hex, MapSetup},
    rules::{capitalised, fold},
};

/// The name itself if it is free, or else with the first number after it that is.
#[must_use]
pub fn free_name<'a>(name: &str, taken: impl IntoIterator<Item = &'a String>) -> String {
    let taken: std::collections::HashSet<_> = taken.into_iter().map(|name| fold(name)).collect();
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !taken.contains(&fold(name))).unwrap_or_default()
}

fn rename<'a>(mentions: impl IntoIterator<Item = &'a mut String>, old: &str, new: &str) {
    mentions.into_iter().filter(|name| fold(name) == fold(old)).for_each(|name| new.clone_into(name));
}

impl Goal {
    /// The names of sites in it, or else of forces.
    fn mentions(&mut self, of_sites: bool) -> Vec<&mut String> {
        match self {
            Self::All(goals) | Self::Any(goals) => goals.iter_mut().flat_map(|goal| goal.mentions(of_sites)).collect(),
            Self::Hold { sites, .. } | Self::HoldMost(sites) if of_sites => sites.iter_mut().collect(),
            Self::Destroy(army) | Self::Reach { army: Some(army), .. } if !of_sites => vec![army],
            _ => Vec::new(),
        }
    }
}

impl LevelSetup {
    /// A map with two sides and nothing on it.
    #[must_use]
    pub fn sandbox(title: &str, map: MapSetup) -> Self {
        let sides = ["Players", "Foes"].map(SideSetup::named).into();
        Self { version: LEVEL_VERSION, title: title.into(), map, sides, ..Self::default() }
    }

    /// Renames a side, and follows it through the level.
    pub fn rename_side(&mut self, old: &str, new: &str) {
        let mut mentions = Vec::new();
        let (mut armies, mut hosts) = (vec![&mut self.armies], vec![&mut self.hosts]);
        for event in &mut self.events {
            if let Trigger::Entered { side, .. } = &mut event.when {
                mentions.extend(side);
            }
            mentions.extend(event.supplies.iter_mut().map(|(side, _)| side));
            armies.push(&mut event.armies);
            hosts.push(&mut event.hosts);
        }
        mentions.extend(armies.into_iter().flatten().map(|placed| &mut placed.side));
        mentions.extend(hosts.into_iter().flatten().map(|host| &mut host.side));
        mentions.extend(self.sides.iter_mut().flat_map(|side| [&mut side.name].into_iter().chain(&mut side.team)));
        mentions.extend(self.sites.iter_mut().flat_map(|site| &mut site.holder));
        mentions.extend(self.allies.iter_mut().map(|ally| &mut ally.side));
        mentions.extend(self.mercenaries.iter_mut().flat_map(|company| &mut company.side));
        mentions.extend(self.objectives.iter_mut().map(|objective| &mut objective.team));
        rename(mentions, old, new);
    }

    /// Has the objectives follow a site to its new name.
    pub fn follow_site(&mut self, old: &str, new: &str) {
        rename(self.objectives.iter_mut().flat_map(|objective| objective.goal.mentions(true)), old, new);
    }

    /// Has the objectives and events follow an army or a host to its new name.
    pub fn follow_force(&mut self, old: &str, new: &str) {
        let goals = self.objectives.iter_mut().flat_map(|objective| objective.goal.mentions(false));
        let events = self.events.iter_mut().flat_map(|event| event.cut_off.iter_mut().chain(&mut event.reconnect));
        rename(goals.chain(events).chain(&mut self.carried_over), old, new);
    }

    /// Does nothing in a hex that has a site.
    pub fn found_site(&mut self, kind: SiteKind, at: Hex) {
        if self.sites.iter().all(|site| site.at != at) {
            let name = free_name(&capitalised(kind), self.sites.iter().map(|site| &site.name));
            self.sites.push(SiteSetup::new(name, kind, at));
        }
    }

    /// Removes everything but the terrain from some hexes.
    pub fn clear(&mut self, grid: Grid, cleared: &dyn Fn(Hex) -> bool) {
        self.sites.retain(|site| !cleared(site.at));
        self.armies.retain(|placed| !cleared(placed.at));
        self.hosts.retain(|host| !cleared(host.at));
        self.notes.retain(|note| !cleared(note.at));
        self.map.clear(grid, cleared);
    }

    /// Every hex keeps its number and what is in it. New ones get this terrain.
    pub fn resize(&mut self, from: Grid, to: Grid, letter: char) {
        self.clear(from, &|hex| !to.contains(hex));
        self.map.resize(from, to, letter);
    }
}
