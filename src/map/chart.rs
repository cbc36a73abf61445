//! A map as far as someone has explored it.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Going, Hex, Landscape, Map, Terrain};

impl Map {
    /// A copy that holds nothing of the hexes that are not `explored`. Routes take them to be clear.
    #[must_use]
    pub fn charted(&self, explored: &dyn Fn(Hex) -> bool, sites: HashSet<Hex>) -> Self {
        let unknown = Terrain {
            letter: '?',
            name: "Uncharted".into(),
            going: Going::Clear,
            look: Landscape::Uncharted,
            colour: None,
            high_ground: false,
            conceals: false,
        };
        let hexes = self.grid.hexes();
        // A way can be seen leaving the last known hex.
        let known_stretches = |ways: &[Vec<Hex>]| {
            let steps = ways.iter().map(|way| {
                way.iter().copied().tuple_windows().chunk_by(|&(from, to): &(Hex, Hex)| explored(from) || explored(to))
            });
            let mut stretches = Vec::new();
            for steps in steps {
                let seen = steps.into_iter().filter(|(seen, _)| *seen);
                stretches.extend(seen.map(|(_, run)| run.flat_map(<[Hex; 2]>::from).dedup().collect_vec()));
            }
            stretches
        };
        let mut chart = Self {
            grid: self.grid,
            kind_at: hexes.map(|hex| if explored(hex) { self.kind(hex) } else { self.kinds.len() } as u8).collect(),
            kinds: self.kinds.iter().cloned().chain([unknown]).collect(),
            rivers: known_stretches(&self.rivers),
            roads: known_stretches(&self.roads),
            labels: self.labels.iter().filter(|label| explored(label.at)).cloned().collect(),
            sites,
            backdrop: self.backdrop.clone(),
            river_at: Vec::new(),
            road_exits: Vec::new(),
        };
        chart.index_ways();
        chart
    }

    #[must_use]
    pub fn is_uncharted(&self, hex: Hex) -> bool {
        self.terrain(hex).look == Landscape::Uncharted
    }
}
