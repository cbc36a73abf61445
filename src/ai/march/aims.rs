//! What the level's objectives make each place and force worth to a team.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{
    game::{ForceView, View, campaign::ForceId},
    level::{Goal, TeamId},
    map::Hex,
    rules::fold,
};

/// Whatever would end the game is worth this many ordinary objectives.
const DECISIVE: f32 = 4.0;

/// Values are in objectives: 1 is an ordinary site that a goal names.
#[derive(Default)]
pub(super) struct Aims {
    pub sites: BTreeMap<Hex, f32>,
    /// The sites that goals name, and that have not been found.
    pub unfound: usize,
    /// Forces whose loss counts, ours and the enemy's.
    pub marked: BTreeMap<ForceId, f32>,
    /// Hexes to bring a force to, or any force.
    pub ends: Vec<(Hex, Option<ForceId>)>,
    /// Hexes that the enemy must be kept from.
    pub barred: Vec<Hex>,
    /// The days after today on which anything can still be done.
    pub days_left: u32,
    /// Whether it would win if the days ran out now.
    pub ahead: bool,
}

/// Whether leaving a battle in this hex would be as bad as losing it.
pub(in crate::ai) fn must_stand(view: &View, team: TeamId, hex: Hex) -> bool {
    let aims = Aims::of(view, team);
    view.level.setup().single_battle || aims.is_vital(hex) || (aims.sites.contains_key(&hex) && aims.days_left <= 1)
}

fn waits(goal: &Goal) -> Option<u32> {
    match goal {
        Goal::LastUntil(day) => Some(*day),
        Goal::All(goals) | Goal::Any(goals) => goals.iter().filter_map(waits).min(),
        _ => None,
    }
}

impl Aims {
    /// Whether the game ends if the site changes hands.
    pub fn is_vital(&self, hex: Hex) -> bool {
        self.sites.get(&hex).is_some_and(|&value| value >= DECISIVE)
    }

    pub fn of(view: &View, team: TeamId) -> Self {
        let level = &view.level;
        let deadlines = level.teams().filter_map(|team| waits(level.goal(team)?)).chain(level.last_day());
        let last = deadlines.filter(|&day| day >= view.day && !view.open_ended).min();
        let mut aims = Self { days_left: last.map_or(100, |last| last - view.day), ..Self::default() };
        for (whose, goal) in level.teams().filter_map(|team| Some((team, level.goal(team)?))) {
            let on_course = aims.read(view, (whose, whose == team), goal, true);
            aims.ahead |= on_course && whose == team;
        }
        aims
    }

    /// Gives whether the goal will be met if nothing changes. `sudden` is whether meeting it wins at once.
    fn read(&mut self, view: &View, (team, ours): (TeamId, bool), goal: &Goal, sudden: bool) -> bool {
        let named =
            |name: &str| view.on_map().find(|force: &&ForceView| fold(&force.name) == fold(name)).map(|force| force.id);
        match goal {
            Goal::All(goals) | Goal::Any(goals) => {
                let all = matches!(goal, Goal::All(_));
                let sudden = sudden && !(all && waits(goal).is_some());
                let met = goals.iter().filter(|part| self.read(view, (team, ours), part, sudden)).count();
                met >= if all { goals.len() } else { 1 }
            }
            Goal::LastUntil(_) => true,
            Goal::DestroyEnemy => false,
            Goal::Destroy(name) => {
                self.marked.extend(named(name).map(|force| (force, if sudden { DECISIVE } else { 1.0 })));
                view.forces.values().any(|force| force.lost && fold(&force.name) == fold(name))
            }
            Goal::Reach { hex, army } => {
                let runner = army.as_deref().and_then(named);
                self.marked.extend(runner.map(|force| (force, DECISIVE)));
                if !ours {
                    self.barred.push(*hex);
                } else if runner.is_some() || army.is_none() {
                    self.ends.push((*hex, runner));
                }
                false
            }
            Goal::HoldMost(sites) => {
                let holders = sites
                    .iter()
                    .filter_map(|name| view.holders[view.level.site_named(name)?])
                    .map(|side| view.level.team(side));
                let best = holders.filter(|&other| other != team).counts().into_values().max().unwrap_or(0);
                self.read_sites(view, team, (sites, best + 1), sudden)
            }
            Goal::Hold { sites, count } => self.read_sites(view, team, (sites, count.unwrap_or(sites.len())), sudden),
        }
    }

    fn read_sites(&mut self, view: &View, team: TeamId, (names, needed): (&[String], usize), sudden: bool) -> bool {
        let places =
            names.iter().filter_map(|name| view.level.site_named(name)).map(|site| view.level.setup().sites[site].at);
        let found: Vec<Hex> = places.filter(|&hex| view.site_at(hex).is_some()).collect();
        let holds = |hex: Hex| view.holder(hex).is_some_and(|side| view.level.team(side) == team);
        let held = found.iter().filter(|&&hex| holds(hex)).count();
        self.unfound = self.unfound.max(names.len() - found.len());
        for hex in found {
            let value = if sudden && held + 1 >= needed && !holds(hex) { DECISIVE } else { 1.0 };
            self.sites.entry(hex).and_modify(|known| *known = known.max(value)).or_insert(value);
        }
        held >= needed
    }
}
