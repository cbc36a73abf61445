//! A validated map: flat arrays of terrain, rivers and roads, and what a step costs.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Backdrop, Going, Grid, Hex, Label, Landscape, MapSetup, Terrain};
use crate::rules::{Faults, Gait, limits};

#[derive(Clone, Debug)]
pub struct Map {
    pub grid: Grid,
    pub kinds: Vec<Terrain>,
    /// Every hex of each river, from source to mouth.
    pub rivers: Vec<Vec<Hex>>,
    pub roads: Vec<Vec<Hex>>,
    pub labels: Vec<Label>,
    /// The hexes whose sites stand in place of their trees and fields.
    pub sites: HashSet<Hex>,
    pub backdrop: Option<Backdrop>,
    pub(super) open: Open,
    pub(super) kind_at: Vec<u8>,
    pub(super) river_at: Vec<bool>,
    /// One bit for each neighbour that a road leads to.
    pub(super) road_exits: Vec<u8>,
}

/// How many of a map's rivers, roads and labels the players may see. The GM's own come after them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub rivers: usize,
    pub roads: usize,
    pub labels: usize,
}

/// What decides the cost of a step into a neighbouring hex (M2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Road,
    River,
    Terrain(Going),
}

impl Step {
    #[must_use]
    pub fn cost(self) -> Option<i32> {
        match self {
            Self::Road => Going::Clear.cost(),
            Self::River => Going::Difficult.cost(),
            Self::Terrain(going) => going.cost(),
        }
    }
}

impl Map {
    /// Gives `None` if the map has no usable size. Other faults leave a map that the rest of a level can be checked on.
    pub fn build(setup: &MapSetup, faults: &mut Faults) -> Option<Self> {
        let columns = setup.terrain.first().map_or(0, |row| letters(row).count());
        let rows = setup.terrain.len();
        if !(1..=limits::MAP_SIDE).contains(&columns) || rows > limits::MAP_SIDE {
            let limit = limits::MAP_SIDE;
            faults.add(
                "terrain",
                format!("the map is {columns} × {rows} hexes, but must be from 1 × 1 to {limit} × {limit}"),
            );
            return None;
        }
        let kinds = Terrain::standard().iter().chain(&setup.kinds).cloned().collect_vec();
        if kinds.len() > usize::from(u8::MAX) {
            faults.add("kinds", format!("a map has at most {} kinds of terrain, the standard ones included", u8::MAX));
            return None;
        }
        let first = setup.first.unwrap_or(Hex::FIRST);
        let grid =
            Grid { first, columns: columns as i32, rows: rows as i32, orientation: setup.grid, stagger: setup.stagger };
        grid.require_numbers().map_err(|cause| faults.add("first", cause)).ok()?;
        let (mut hexes_left, secret) = (limits::WAY_HEXES, &setup.gm_only);
        let mut overlay = |faults: &mut Faults, rivers, roads, labels: &[Label]| {
            faults.each("labels", labels, |faults, label| {
                grid.require(label.at).unwrap_or_else(|cause| faults.add("at", cause))
            });
            [("rivers", rivers), ("roads", roads)]
                .map(|(field, ways)| trace_ways(field, ways, grid, &mut hexes_left, faults))
        };
        let [rivers, roads] = overlay(faults, &setup.rivers, &setup.roads, &setup.labels);
        let [secret_rivers, secret_roads] = faults.within("gm_only", |faults| {
            secret
                .hexes
                .iter()
                .filter_map(|&hex| grid.require(hex).err())
                .take(1)
                .for_each(|cause| faults.add("hexes", cause));
            overlay(faults, &secret.rivers, &secret.roads, &secret.labels)
        });
        let mut map = Self {
            grid,
            kind_at: read_terrain(&setup.terrain, columns, &kinds, faults),
            kinds,
            open: Open { rivers: rivers.len(), roads: roads.len(), labels: setup.labels.len() },
            rivers: [rivers, secret_rivers].concat(),
            roads: [roads, secret_roads].concat(),
            labels: [&setup.labels[..], &secret.labels].concat(),
            sites: HashSet::new(),
            backdrop: setup.backdrop.clone(),
            river_at: Vec::new(),
            road_exits: Vec::new(),
        };
        map.index_ways();
        setup.backdrop.iter().for_each(|backdrop| faults.within("backdrop", |faults| backdrop.check(faults)));
        Some(map)
    }

    pub(super) fn index_ways(&mut self) {
        let grid = self.grid;
        (self.river_at, self.road_exits) = (vec![false; self.kind_at.len()], vec![0; self.kind_at.len()]);
        for &hex in self.rivers.iter().flatten() {
            self.river_at[grid.index(hex)] = !self.is_uncharted(hex);
        }
        for (&from, &to) in self.roads.iter().flat_map(|road| road.iter().tuple_windows()) {
            self.road_exits[grid.index(from)] |= exit_bit(grid, from, to);
            self.road_exits[grid.index(to)] |= exit_bit(grid, to, from);
        }
    }

    /// The position in `kinds` of a hex's terrain.
    #[must_use]
    pub fn kind(&self, hex: Hex) -> usize {
        usize::from(self.kind_at[self.grid.index(hex)])
    }

    #[must_use]
    pub fn terrain(&self, hex: Hex) -> &Terrain {
        &self.kinds[self.kind(hex)]
    }

    /// A river's last hex may lie in the sea, which is no river hex.
    #[must_use]
    pub fn has_river(&self, hex: Hex) -> bool {
        self.river_at[self.grid.index(hex)] && self.terrain(hex).going != Going::Impassable
    }

    #[must_use]
    pub fn has_road(&self, hex: Hex) -> bool {
        self.road_exits[self.grid.index(hex)] != 0
    }

    /// Whether an army can be in a hex at all.
    #[must_use]
    pub fn is_passable(&self, hex: Hex) -> bool {
        self.terrain(hex).going != Going::Impassable || self.has_road(hex)
    }

    /// Whether a force that gets about this way can be in a hex.
    #[must_use]
    pub fn admits(&self, hex: Hex, gait: Gait) -> bool {
        self.is_passable(hex)
            || (gait == Gait::Flies && !self.terrain(hex).is_hole())
            || (gait == Gait::Swims && self.terrain(hex).look == Landscape::Water)
    }

    /// The points that a step costs. Every hex is clear to a flyer, and water to a swimmer.
    #[must_use]
    pub fn cost(&self, from: Hex, to: Hex, gait: Gait) -> Option<i32> {
        let at_home = gait == Gait::Flies || (gait == Gait::Swims && self.terrain(to).look == Landscape::Water);
        if at_home && !self.terrain(to).is_hole() { Going::Clear.cost() } else { self.step(from, to).cost() }
    }

    /// Whether a defender here has Advantageous terrain (M5).
    #[must_use]
    pub fn favours_defender(&self, hex: Hex) -> bool {
        self.terrain(hex).high_ground || self.has_river(hex)
    }

    /// What entering a hex is like away from any road.
    #[must_use]
    pub fn off_road(&self, hex: Hex) -> Step {
        if self.has_river(hex) { Step::River } else { Step::Terrain(self.terrain(hex).going) }
    }

    #[must_use]
    pub fn step(&self, from: Hex, to: Hex) -> Step {
        let exits = self.road_exits[self.grid.index(from)];
        if exits != 0 && exits & exit_bit(self.grid, from, to) != 0 { Step::Road } else { self.off_road(to) }
    }
}

fn exit_bit(grid: Grid, from: Hex, to: Hex) -> u8 {
    grid.around(from).iter().position(|&next| next == to).map_or(0, |direction| 1 << direction)
}

pub(super) fn letters(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|letter| !letter.is_whitespace())
}

/// The last kind wins, so a level's own letter replaces a standard one.
pub(super) fn kind_lettered(kinds: &[Terrain], letter: char) -> Option<usize> {
    kinds.iter().rposition(|kind| kind.letter.eq_ignore_ascii_case(&letter))
}

fn read_terrain(rows: &[String], columns: usize, kinds: &[Terrain], faults: &mut Faults) -> Vec<u8> {
    let mut kind_at = Vec::with_capacity(columns * rows.len());
    let kind_of = |letter| kind_lettered(kinds, letter);
    let ascii_kinds = ('\0'..='\x7f').map(kind_of).collect_vec();
    faults.each("terrain", rows, |faults, row| {
        let length = letters(row).count();
        if length != columns {
            faults.add("", format!("this row has {length} hexes, but the first row has {columns}"));
        }
        let mut unknown = Vec::new();
        for letter in letters(row).pad_using(columns, |_| kinds[0].letter).take(columns) {
            let kind = ascii_kinds.get(letter as usize).copied().unwrap_or_else(|| kind_of(letter));
            unknown.extend(kind.is_none().then_some(letter));
            kind_at.push(kind.unwrap_or(0) as u8);
        }
        for letter in unknown.into_iter().unique() {
            let known = kinds.iter().map(|kind| format!("{} {}", kind.letter, kind.name)).join(", ");
            faults.add("", format!("'{letter}' is not a terrain letter; the letters are {known}"));
        }
    });
    kind_at
}

/// Joins each river's or road's turning points with straight lines of hexes.
fn trace_ways(
    field: &str,
    ways: &[Vec<Hex>],
    grid: Grid,
    hexes_left: &mut usize,
    faults: &mut Faults,
) -> Vec<Vec<Hex>> {
    let mut traced = Vec::new();
    faults.each(field, ways, |faults, points| {
        let length: usize = points.iter().tuple_windows().map(|(&from, &to)| grid.distance(from, to) as usize).sum();
        if let Some(cause) = points.iter().find_map(|&point| grid.require(point).err()) {
            faults.add("", cause);
        } else if length == 0 && !(field == "rivers" && points.len() == 1) {
            faults.add("", "a river or road needs at least two different hexes");
        } else if let Some(left) = hexes_left.checked_sub(length) {
            *hexes_left = left;
            traced.push(trace(grid, points));
        } else {
            faults.add("", format!("rivers and roads may cover {} hexes in all", limits::WAY_HEXES));
        }
    });
    traced
}

/// Every hex of a way, from its turning points.
pub(super) fn trace(grid: Grid, points: &[Hex]) -> Vec<Hex> {
    let hexes = points.iter().tuple_windows().flat_map(|(&from, &to)| grid.line(from, to));
    // A line along the map's edge zigzags off it.
    points.iter().take(1).copied().chain(hexes).map(|hex| grid.nearest(hex)).dedup().collect()
}
