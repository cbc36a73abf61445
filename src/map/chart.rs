//! A map as far as someone has explored it.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Going, Hex, Landscape, Map, Terrain, land::Open};

impl Map {
    /// A copy that holds nothing of the hexes that are not `explored`, and nothing that is the GM's own.
    /// Routes take unexplored hexes to be clear.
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
            let mut stretches = ways.iter().filter(|way| way.len() == 1 && explored(way[0])).cloned().collect_vec();
            for steps in steps {
                let seen = steps.into_iter().filter(|(seen, _)| *seen);
                stretches.extend(seen.map(|(_, run)| run.flat_map(<[Hex; 2]>::from).dedup().collect_vec()));
            }
            stretches
        };
        let (rivers, roads) =
            (known_stretches(&self.rivers[..self.open.rivers]), known_stretches(&self.roads[..self.open.roads]));
        let labels = self.labels[..self.open.labels].iter().filter(|label| explored(label.at)).cloned().collect_vec();
        let mut chart = Self {
            grid: self.grid,
            kind_at: hexes.map(|hex| if explored(hex) { self.kind(hex) } else { self.kinds.len() } as u8).collect(),
            kinds: self.kinds.iter().cloned().chain([unknown]).collect(),
            open: Open { rivers: rivers.len(), roads: roads.len(), labels: labels.len() },
            rivers,
            roads,
            labels,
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
        self.terrain(hex).look == Landscape::Uncharted && !self.terrain(hex).is_hole()
    }
}
