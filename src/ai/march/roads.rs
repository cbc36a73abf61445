//! How far every hex is from a goal, kept from turn to turn.

use std::{collections::HashMap, sync::Arc};

use pathfinding::prelude::dijkstra_reach;

use crate::{
    map::{Hex, Map},
    rules::Gait,
};

const MOST_KEPT: usize = 96;
const NO_WAY: u16 = u16::MAX;

#[derive(Default)]
pub(in crate::ai) struct Roads {
    map: Option<Arc<Map>>,
    kept: HashMap<Hex, Way>,
}

/// The marching points from each hex to one goal, whatever armies stand between.
#[derive(Clone)]
pub(super) struct Way {
    pub goal: Hex,
    map: Arc<Map>,
    points: Arc<[u16]>,
}

impl Roads {
    pub(super) fn follow(&mut self, map: &Arc<Map>) {
        if self.map.replace(map.clone()).is_none_or(|known| !Arc::ptr_eq(&known, map)) || self.kept.len() > MOST_KEPT {
            self.kept.clear();
        }
    }

    pub(super) fn to(&mut self, map: &Arc<Map>, goal: Hex) -> Way {
        let survey = || {
            let mut points = vec![NO_WAY; map.grid.area()];
            let steps = |&to: &Hex| {
                map.grid
                    .neighbours(to)
                    .filter(move |&from| map.is_passable(from))
                    .filter_map(move |from| Some((from, map.step(from, to).cost()?)))
            };
            for reached in dijkstra_reach(&goal, steps) {
                points[map.grid.index(reached.node)] = reached.total_cost.min(i32::from(NO_WAY) - 1) as u16;
            }
            Way { goal, map: map.clone(), points: points.into() }
        };
        self.kept.entry(goal).or_insert_with(survey).clone()
    }
}

impl Way {
    /// `None` if there is no way for a force that gets about like this.
    pub fn points(&self, from: Hex, gait: Gait) -> Option<f32> {
        let (on_foot, direct) =
            (self.points[self.map.grid.index(from)], self.map.grid.distance(from, self.goal) as f32);
        match gait {
            Gait::Flies | Gait::Teleports => Some(direct),
            _ if on_foot != NO_WAY => Some(on_foot.into()),
            Gait::Swims => Some(2.0 * direct),
            Gait::Walks => None,
        }
    }

    /// The neighbour that leads on towards the goal.
    pub fn next(&self, from: Hex, gait: Gait) -> Option<Hex> {
        let through = |to: Hex| Some((to, self.points(to, gait)? + self.map.cost(from, to, gait)? as f32));
        let best = self.map.grid.neighbours(from).filter_map(through).min_by(|one, other| one.1.total_cmp(&other.1));
        best.map(|(next, _)| next).filter(|_| from != self.goal)
    }
}
