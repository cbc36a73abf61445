//! Rivers and roads, which other tools let overlap and run off the map.

use std::{cmp::Reverse, collections::HashSet};

use itertools::Itertools;

use super::ImportedMap;
use crate::{map::Hex, rules::limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    River,
    Road,
}

/// Stretches of touching hexes that are all on the map, each with whether it is for the GM only.
#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    stretches: Vec<(Way, bool, Vec<Hex>)>,
    hexes: usize,
}

impl ImportedMap {
    /// Each of `hexes` touches the one before.
    pub(super) fn add_way(&mut self, way: Way, hexes: &[Hex], gm_only: bool) -> Result<(), String> {
        self.ways.hexes += hexes.len();
        if self.ways.hexes > limits::WAY_HEXES {
            return Err(format!("rivers and roads may cover {} hexes in all", limits::WAY_HEXES));
        }
        let stretches = hexes.split(|&hex| !self.has(hex)).filter(|stretch| !stretch.is_empty());
        let stretches = stretches.map(|stretch| (way, gm_only, stretch.to_vec())).collect_vec();
        self.ways.stretches.extend(stretches);
        Ok(())
    }
}

impl Ways {
    /// The rivers and the roads, with each link given once. The longest is kept whole, and the others join it.
    pub fn joined(&self, gm_only: bool) -> [Vec<Vec<Hex>>; 2] {
        [Way::River, Way::Road].map(|way| {
            let (mut joined, mut links, mut reached) = (Vec::new(), HashSet::new(), HashSet::<Hex>::new());
            let wanted = self.stretches.iter().filter(|stretch| (stretch.0, stretch.1) == (way, gm_only));
            for (.., hexes) in wanted.sorted_by_key(|(.., hexes)| Reverse(hexes.len())) {
                let runs = hexes.chunk_by(|&from, &to| links.insert((from.min(to), from.max(to))));
                joined.extend(runs.filter(|run| run.len() > 1).map(<[Hex]>::to_vec));
                // A river that only clips the map still has to be crossed.
                if way == Way::River && hexes.len() == 1 && !reached.contains(&hexes[0]) {
                    joined.push(hexes.clone());
                }
                reached.extend(hexes);
            }
            joined
        })
    }
}
