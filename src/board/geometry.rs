//! Hexes as points on the board, and the outline of a set of them.

use std::{
    collections::HashSet,
    hash::{BuildHasher, Hash},
};

use bevy::platform::hash::FixedHasher;
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::iproduct;

use crate::map::{Grid, Hex};

/// From a hex's centre to its corners, at zoom 1.
pub const RADIUS: f32 = 44.0;

pub fn centre(grid: Grid, hex: Hex) -> Pos2 {
    let centre = grid.centre(hex) * RADIUS;
    pos2(centre.x, centre.y)
}

pub fn corners(grid: Grid, hex: Hex) -> [Pos2; 6] {
    grid.corners(hex).map(|corner| pos2(corner.x * RADIUS, corner.y * RADIUS))
}

pub fn hex_at(grid: Grid, point: Pos2) -> Hex {
    grid.hex_at(hexx::Vec2::new(point.x, point.y) / RADIUS)
}

/// The sheet that the map is printed on.
pub fn sheet(grid: Grid) -> Rect {
    let ends = |first: i32, last: i32| [first, (first + 1).min(last), (last - 1).max(first), last];
    let (first, last) = (grid.first, grid.last());
    let extremes = iproduct!(ends(first.column, last.column), ends(first.row, last.row))
        .flat_map(|(column, row)| corners(grid, Hex::new(column, row)));
    Rect::from_points(&extremes.collect::<Vec<_>>()).expand(4.0)
}

/// The hexes whose centres lie in an area, on the map or off it, row by row.
pub fn hexes_in(grid: Grid, area: Rect) -> impl Iterator<Item = Hex> + Clone {
    let (first, last) = (hex_at(grid, area.min), hex_at(grid, area.max));
    let hexes = iproduct!(first.row - 1..=last.row + 1, first.column - 1..=last.column + 1)
        .map(|(row, column)| Hex::new(column, row));
    hexes.filter(move |&hex| area.contains(centre(grid, hex)))
}

/// The closed loops around a set of hexes, holes included.
pub fn outline(grid: Grid, hexes: &[Hex]) -> Vec<Vec<Pos2>> {
    let inside: HashSet<Hex, FixedHasher> = hexes.iter().copied().collect();
    let mut walked = HashSet::with_hasher(FixedHasher);
    let mut loops = Vec::new();
    for &start in hexes {
        for (edge, beyond) in grid.around(start).into_iter().enumerate() {
            let (mut points, mut at) = (Vec::new(), (start, edge));
            while !inside.contains(&beyond) && walked.insert(at) {
                let (hex, edge) = at;
                points.push(corners(grid, hex)[edge]);
                let ahead = grid.around(hex)[(edge + 1) % 6];
                at = if inside.contains(&ahead) { (ahead, (edge + 5) % 6) } else { (hex, (edge + 1) % 6) };
            }
            loops.extend((!points.is_empty()).then_some(points));
        }
    }
    loops
}

/// A number from 0 to 1 that depends on its seed alone, so that nothing shimmers.
pub fn noise(seed: impl Hash) -> f32 {
    let mixed = FixedHasher.hash_one(FixedHasher.hash_one(seed));
    (mixed >> 40) as f32 / (1 << 24) as f32
}

pub fn jitter(seed: impl Hash + Copy, reach: f32) -> Vec2 {
    vec2(noise((seed, 0_u8)) * 2.0 - 1.0, noise((seed, 1_u8)) * 2.0 - 1.0) * reach
}
