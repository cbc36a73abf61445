//! Coasts, ranges, woods and rivers.

use std::collections::HashSet;

use fastnoise_lite::{FastNoiseLite, FractalType};
use hexx::Vec2;
use itertools::Itertools;
use pathfinding::prelude::dijkstra;
use rand::{RngExt, seq::IndexedRandom};

use super::{Lots, Names, Skirmish};
use crate::{
    map::{Grid, Hex, Label, MapSetup, Orientation, Stagger},
    rules::portable,
};

pub(super) const WATER: char = '~';
const MOST_RIVERS: usize = 24;

pub(super) struct Land {
    pub grid: Grid,
    pub middle: Hex,
    mirrored: bool,
    /// Row by row, as `letters` and `heights` are.
    hexes: Vec<Hex>,
    letters: Vec<char>,
    /// From 0 to 1.
    heights: Vec<f32>,
    pub rivers: Vec<Vec<Hex>>,
    pub roads: Vec<Vec<Hex>>,
    pub settled: HashSet<Hex>,
}

/// Each value's place among them all, from 0 to 1, so that every map has the same share of each terrain.
fn ranked(values: Vec<f32>) -> Vec<f32> {
    let sorted = values.iter().copied().sorted_by(f32::total_cmp).collect_vec();
    values.iter().map(|value| sorted.partition_point(|other| other < value) as f32 / values.len() as f32).collect()
}

impl Land {
    pub fn raise(&Skirmish { size: [columns, rows], sides, .. }: &Skirmish, lots: &mut Lots) -> Self {
        let grid = Grid {
            first: Hex::FIRST,
            columns: columns as i32,
            rows: rows as i32,
            orientation: Orientation::Pointy,
            stagger: Stagger::Even,
        };
        let mut land = Self {
            grid,
            middle: Hex::new((grid.columns + 1) / 2, (grid.rows + 1) / 2),
            mirrored: sides == 2,
            hexes: grid.hexes().collect(),
            letters: Vec::new(),
            heights: Vec::new(),
            rivers: Vec::new(),
            roads: Vec::new(),
            settled: HashSet::new(),
        };
        let (span, scale) = (land.span(), (columns * rows) as f32);
        let broad = 0.9 / portable::pow(scale, 0.42);
        let shelf = land.noise(lots, broad, FractalType::FBm).into_iter().zip(&land.hexes);
        let inland =
            ranked(shelf.map(|(height, &hex)| height - 1.3 * (land.offset(hex) / span).length_squared()).collect());
        let ridges = land.noise(lots, broad * 0.8, FractalType::Ridged).into_iter().zip(&inland);
        let (rugged, wet) = (
            ranked(ridges.map(|(ridge, inland)| ridge - (0.3 - inland).max(0.0) * 4.0).collect()),
            ranked(land.noise(lots, broad * 1.7, FractalType::FBm)),
        );
        let [peak, wood, dry] =
            *[['s', 'f', '.'], ['m', 'f', '.'], ['m', 'f', '.'], ['m', 'j', 'd']].choose(lots).unwrap_or(&['m'; 3]);
        let letter = |(&inland, &rugged, &wet): (&f32, &f32, &f32)| match () {
            () if inland < 0.2 => WATER,
            () if rugged > 0.985 => peak,
            () if rugged > 0.92 => 'm',
            () if rugged > 0.82 => 'h',
            () if wet > 0.85 && inland < 0.36 => 'b',
            () if wet > 0.72 => wood,
            () if wet < 0.1 => dry,
            () => '.',
        };
        land.letters = itertools::izip!(&inland, &rugged, &wet).map(letter).collect();
        land.heights = inland.iter().zip(&rugged).map(|(inland, rugged)| 0.4 * inland + 0.6 * rugged).collect();
        land.let_rivers_run(lots);
        land
    }

    fn noise(&self, lots: &mut Lots, frequency: f32, fractal: FractalType) -> Vec<f32> {
        let mut noise = FastNoiseLite::with_seed(lots.random());
        noise.set_frequency(Some(frequency));
        noise.set_fractal_type(Some(fractal));
        noise.set_fractal_octaves(Some(3 + i32::from(self.hexes.len() > 4_000) * 2));
        let at = |hex: Hex| noise.get_noise_2d(self.grid.centre(hex).x, self.grid.centre(hex).y);
        self.hexes.iter().map(|&hex| self.twin(hex).map_or(at(hex), |twin| (at(hex) + at(twin)) * 0.7)).collect()
    }

    /// From the middle of the map to a hex.
    pub fn offset(&self, hex: Hex) -> Vec2 {
        self.grid.centre(hex) - self.grid.centre(self.middle)
    }

    /// From the middle to the edges.
    pub fn span(&self) -> Vec2 {
        self.offset(Hex::new(1, 1)).abs()
    }

    /// On a mirrored map, the hex across the middle. At the very edge that may be off the map.
    pub fn twin(&self, hex: Hex) -> Option<Hex> {
        self.mirrored.then(|| self.grid.hex_at(self.grid.centre(self.middle) - self.offset(hex)))
    }

    /// Whether a hex is on the map, and so is any twin that it has.
    pub fn has(&self, hex: Hex) -> bool {
        self.grid.contains(hex) && self.twin(hex).is_none_or(|twin| self.grid.contains(twin))
    }

    pub fn letter(&self, hex: Hex) -> char {
        self.letters[self.grid.index(hex)]
    }

    pub fn paint(&mut self, hex: Hex, letter: char) {
        for hex in [Some(hex), self.twin(hex)].into_iter().flatten().filter(|&hex| self.grid.contains(hex)) {
            self.letters[self.grid.index(hex)] = letter;
        }
    }

    /// A river or a road, and its twin if it has one.
    pub fn with_twin(&self, way: Vec<Hex>) -> Vec<Vec<Hex>> {
        let twin = way.iter().map(|&hex| self.twin(hex)).collect();
        [Some(way), twin].into_iter().flatten().collect()
    }

    /// Each runs from the heights by the lowest ground, to the sea or into another.
    fn let_rivers_run(&mut self, lots: &mut Lots) {
        let springs = self.hexes.iter().copied().filter(|&hex| self.letter(hex) == 'm' && self.has(hex)).collect_vec();
        let wanted = (self.hexes.len() as f32).sqrt() as usize / 5;
        let mut wet = HashSet::new();
        for &spring in springs.sample(lots, 3 * wanted) {
            if self.rivers.len() >= wanted.min(MOST_RIVERS) || self.grid.within(spring, 3).any(|hex| wet.contains(&hex))
            {
                continue;
            }
            let downhill = |&hex: &Hex| {
                self.grid
                    .neighbours(hex)
                    .filter(|&next| self.has(next))
                    .map(|next| (next, 1 + (40.0 * cube(self.heights[self.grid.index(next)])) as u32))
                    .collect_vec()
            };
            let course = dijkstra(&spring, downhill, |&hex| self.letter(hex) == WATER || wet.contains(&hex));
            for river in
                course.filter(|(course, _)| course.len() > 3).map_or(Vec::new(), |(course, _)| self.with_twin(course))
            {
                wet.extend(river.iter().copied());
                self.rivers.push(river);
            }
        }
    }

    /// A name goes where a sea, a range or a wood is at its thickest.
    pub fn into_setup(self, names: &mut Names) -> MapSetup {
        let inner =
            |hex: &&Hex| (3..self.grid.columns - 1).contains(&hex.column) && (2..self.grid.rows).contains(&hex.row);
        let clear = |hex: &&Hex| self.grid.within(**hex, 1).all(|near| !self.settled.contains(&near));
        let label = |(letter, noun): (char, &str)| {
            let depth = |hex: Hex| self.grid.within(hex, 1).filter(|&near| self.letter(near) == letter).count();
            let at = *self
                .hexes
                .iter()
                .filter(|&&hex| self.letter(hex) == letter)
                .filter(inner)
                .filter(clear)
                .max_by_key(|&&hex| depth(hex))?;
            (depth(at) > 3).then(|| Label { text: format!("{} {noun}", names.region()), at, angle: 0 })
        };
        let terrain = MapSetup::drawn(self.grid, |hex| self.letter(hex));
        MapSetup {
            labels: [(WATER, "Sound"), ('m', "Fells"), ('f', "Wood"), ('j', "Tangle"), ('d', "Waste"), ('b', "Fen")]
                .into_iter()
                .filter_map(label)
                .collect(),
            rivers: self.rivers,
            roads: self.roads,
            ..terrain
        }
    }
}

fn cube(value: f32) -> f32 {
    value * value * value
}
