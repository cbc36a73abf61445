//! Routes and their days (M2).

use std::collections::HashSet;

use itertools::Itertools;
use pathfinding::prelude::{astar, dijkstra_reach};

use super::{Hex, Map};
use crate::rules::Gait;

pub const MILES_PER_HEX: usize = 12;

/// One point outweighs any number of hexes, so routes rank by points and then by hexes.
const POINT: u64 = 1 << 32;
/// A teleporter can go anywhere, but listing a whole map for each would be slow.
const LEAP_LISTED: u32 = 12;

/// What a route depends on: where a force stands, and how far it can go.
#[derive(Clone, Copy, Debug)]
pub struct Marcher<'a> {
    pub map: &'a Map,
    pub from: Hex,
    pub speed: i32,
    pub gait: Gait,
    /// What is left of today's points.
    pub points: i32,
    /// The neighbour that yesterday's last point was kept for.
    pub kept_for: Option<Hex>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// With both ends.
    pub path: Vec<Hex>,
    /// For each hex after the first, the day on which it is entered. Today is 1.
    pub days: Vec<i32>,
}

impl Route {
    #[must_use]
    pub fn total_days(&self) -> i32 {
        self.days.last().copied().unwrap_or(0)
    }

    #[must_use]
    pub fn miles(&self) -> usize {
        self.days.len() * MILES_PER_HEX
    }
}

impl<'a> Marcher<'a> {
    /// A force at the start of a day.
    #[must_use]
    pub fn fresh(map: &'a Map, from: Hex, speed: i32) -> Self {
        Self { map, from, speed, gait: Gait::Walks, points: speed, kept_for: None }
    }

    /// The points that a step between neighbours costs this force.
    #[must_use]
    pub fn cost(&self, from: Hex, to: Hex) -> Option<i32> {
        if self.gait == Gait::Teleports {
            return self.map.is_passable(to).then_some(self.speed);
        }
        let kept = from == self.from && self.kept_for == Some(to);
        Some((self.map.cost(from, to, self.gait)? - i32::from(kept)).max(1))
    }

    /// The quickest route. It may end in one of `stops`, but never passes through one.
    #[must_use]
    pub fn route_to(&self, goal: Hex, stops: &HashSet<Hex>) -> Option<Route> {
        let grid = self.map.grid;
        if !grid.contains(goal) || !self.map.admits(goal, self.gait) {
            return None;
        }
        if self.gait == Gait::Teleports {
            return self.along(&[goal]);
        }
        let steps = |&hex: &Hex| self.steps(hex, stops).map(|(next, cost)| (next, cost as u64 * POINT + 1));
        let at_least = |&hex: &Hex| u64::from(grid.distance(hex, goal)) * (POINT + 1);
        let (path, _) = astar(&self.from, steps, at_least, |&hex| hex == goal)?;
        self.along(&path[1..])
    }

    /// The route through these hexes, if each can be entered from the one before.
    #[must_use]
    pub fn along(&self, hexes: &[Hex]) -> Option<Route> {
        let path = [&[self.from], hexes].concat();
        // A spare point is always kept for the next hex, so days follow from the running total alone.
        let mut owed = -self.points;
        let days = path.iter().tuple_windows().map(|(&from, &to)| {
            let grid = self.map.grid;
            (grid.contains(to) && (self.gait == Gait::Teleports || grid.distance(from, to) == 1)).then_some(())?;
            owed += self.cost(from, to)?;
            Some(1 + (owed.max(0) + self.speed - 1) / self.speed)
        });
        Some(Route { days: days.collect::<Option<_>>()?, path })
    }

    /// Every hex that can be reached today, the starting one first. For a teleporter, those within [`LEAP_LISTED`].
    #[must_use]
    pub fn reach(&self, stops: &HashSet<Hex>) -> Vec<Hex> {
        if self.gait == Gait::Teleports {
            let leaps =
                self.map.grid.within(self.from, LEAP_LISTED).filter(|&hex| {
                    hex != self.from && self.cost(self.from, hex).is_some_and(|cost| cost <= self.points)
                });
            return [self.from].into_iter().chain(leaps).collect();
        }
        let nearest_first = dijkstra_reach(&self.from, |&hex| self.steps(hex, stops));
        nearest_first.take_while(|found| found.total_cost <= self.points).map(|found| found.node).collect()
    }

    fn steps(&self, hex: Hex, stops: &HashSet<Hex>) -> impl Iterator<Item = (Hex, i32)> + use<'a> {
        let (marcher, open) = (*self, hex == self.from || !stops.contains(&hex));
        self.map
            .grid
            .neighbours(hex)
            .filter(move |_| open)
            .filter_map(move |next| Some((next, marcher.cost(hex, next)?)))
    }
}
