//! Who is out, and who has won (M8).

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    Banner, Draw, Force, Outcome, Presence, Roster, Setting, Teams, Turn,
    events::{Fired, sets_off},
    force::forces,
    guards, holders,
};
use crate::{
    level::{Goal, Level, SideId, TeamId, Trigger},
    rules::{fold, limits},
};

/// How a goal stands. `parts` follows the goals inside an `All` or `Any`, or the sites of a `Hold`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub met: bool,
    pub parts: Vec<Progress>,
}

struct Standing<'a> {
    world: &'a World,
    level: &'a Level,
    holders: Vec<Option<SideId>>,
    /// The teams that have forces on the map, or to come.
    still_in: HashSet<TeamId>,
    /// Says nothing of the enemy's fate.
    discreet: bool,
}

/// How objectives stand, by these holders. In a game with secrets, `only` some teams' are told.
pub(in crate::game) fn progress(
    world: &World,
    holders: &[Option<SideId>],
    only: Option<Teams>,
) -> Vec<(TeamId, Progress)> {
    let standing = Standing { holders: holders.to_vec(), discreet: only.is_some(), ..Standing::of(world) };
    standing.objectives().into_iter().filter(|(team, _)| only.is_none_or(|teams| teams.has(*team))).collect()
}

/// The outcome, if the turn that has just ended has settled it.
pub(super) fn judge(world: &World) -> Option<Outcome> {
    let standing = Standing::of(world);
    let turn = world.resource::<Turn>();
    let won =
        |(team, progress): &(TeamId, Progress)| !turn.open_ended && progress.met && standing.still_in.contains(team);
    let last_day = standing.level.last_day().filter(|_| !turn.open_ended).unwrap_or(*limits::DAYS.end());
    match standing.objectives().into_iter().filter(won).map(|(team, _)| team).collect_vec()[..] {
        [team] => Some(Outcome::Victory(team)),
        [_, _, ..] => Some(Outcome::Drawn(Draw::SeveralWon)),
        [] if standing.still_in.is_empty() && !standing.level.is_bare_map() => Some(Outcome::Drawn(Draw::AllOut)),
        [] => (turn.day_ended && turn.day >= last_day).then_some(Outcome::Drawn(Draw::LastDay)),
    }
}

impl<'a> Standing<'a> {
    fn of(world: &'a World) -> Self {
        let level = &*world.resource::<Setting>().0;
        let roster = world.resource::<Roster>();
        let on_map = forces(world).filter(|force| force.on_map()).map(|force| force.side).unique().collect_vec();
        let can_happen = |when: &Trigger| match when {
            Trigger::Day(_) => true,
            Trigger::Entered { side: wanted, .. } => on_map.iter().any(|&side| sets_off(level, wanted.as_ref(), side)),
        };
        let waiting = level
            .events()
            .zip(&world.resource::<Fired>().0)
            .filter(|((event, _), fired)| !**fired && can_happen(&event.when));
        let to_come =
            waiting.flat_map(|((_, arrivals), _)| &roster.0[arrivals]).filter_map(|&entity| world.get::<Force>(entity));
        let on_the_way = forces(world).filter(|force| force.presence == Presence::Expected && force.due.is_some());
        let to_come =
            to_come.chain(on_the_way).map(|force| force.side).chain(guards(world).into_iter().map(|(_, side)| side));
        let still_in = on_map.iter().copied().chain(to_come).map(|side| level.team(side)).collect();
        Self { world, level, holders: holders(world), still_in, discreet: false }
    }

    fn objectives(&self) -> Vec<(TeamId, Progress)> {
        self.level.teams().filter_map(|team| Some((team, self.progress(team, self.level.goal(team)?)))).collect()
    }

    fn progress(&self, team: TeamId, goal: &Goal) -> Progress {
        let single = |met| Progress { met, parts: Vec::new() };
        let at_least = |needed: usize, parts: Vec<Progress>| Progress {
            met: parts.iter().filter(|part| part.met).count() >= needed,
            parts,
        };
        let each = |goals: &[Goal]| goals.iter().map(|goal| self.progress(team, goal)).collect();
        let held = |team: TeamId, sites: &[String]| {
            let holder = |name: &String| self.holders[self.level.site_named(name)?];
            sites
                .iter()
                .map(|name| holder(name).is_some_and(|side| self.level.team(side) == team))
                .collect_vec()
                .into_iter()
        };
        match goal {
            Goal::All(goals) => at_least(goals.len(), each(goals)),
            Goal::Any(goals) => at_least(1, each(goals)),
            Goal::DestroyEnemy | Goal::Destroy(_) if self.discreet => single(false),
            Goal::DestroyEnemy => single(self.still_in.iter().all(|&other| other == team)),
            Goal::Destroy(name) => single(self.named(name).is_some_and(|force| force.presence == Presence::Gone)),
            Goal::Hold { sites, count } => {
                at_least(count.unwrap_or(sites.len()), held(team, sites).map(single).collect())
            }
            Goal::HoldMost(sites) => {
                let mut rivals = self
                    .level
                    .teams()
                    .filter(|other| *other != team && (self.discreet || self.still_in.contains(other)));
                let claim = |team| (held(team, sites).filter(|held| *held).count(), held(team, sites).collect_vec());
                Progress {
                    met: rivals.all(|other| claim(other) < claim(team)) && claim(team).0 > 0,
                    parts: held(team, sites).map(single).collect(),
                }
            }
            Goal::Reach { hex, army } => {
                let there = |force: &Force| force.on_map() && force.hex == *hex;
                single(match army {
                    Some(name) => self.named(name).is_some_and(there),
                    None => forces(self.world).any(|force| there(force) && self.level.team(force.side) == team),
                })
            }
            Goal::LastUntil(day) => {
                let turn = self.world.resource::<Turn>();
                single(turn.day > *day || (turn.day == *day && turn.day_ended))
            }
        }
    }

    fn named(&self, name: &str) -> Option<&Force> {
        let name = fold(name);
        let bears_it =
            |&entity: &Entity| self.world.get::<Banner>(entity).is_some_and(|banner| fold(&banner.name) == name);
        self.world.get(self.world.resource::<Roster>().iter().find(bears_it)?)
    }
}
