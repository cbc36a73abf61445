//! Rivers and roads, as ribbons that sway through their hexes.

use egui::{Color32, Pos2};
use resvg::tiny_skia::{Path, PathBuilder};

use super::Canvas;
use crate::{
    board::geometry::{self, jitter},
    look::palette::rgb,
    map::{Hex, Map},
};

const RIVER: (Color32, Color32) = (rgb(0x47646a), rgb(0x8ec1c0));
const POOL_WIDTH: f32 = 16.0;
const ROAD: (Color32, Color32) = (rgb(0x7a5a34), rgb(0xf0dcaa));

pub(super) fn rivers(canvas: &mut Canvas, map: &Map) {
    let mut stretches = Vec::new();
    for river in &map.rivers {
        let width = |step: usize| {
            if river.len() == 1 { POOL_WIDTH } else { 2.5 + 7.5 * (step as f32 / (river.len().max(9) - 1) as f32) }
        };
        stretches.extend(curves(canvas, map, river, 10.0).into_iter().map(|(step, curve)| (curve, width(step))));
    }
    ribbons(canvas, &stretches, RIVER);
}

pub(super) fn roads(canvas: &mut Canvas, map: &Map) {
    let stretches = map.roads.iter().flat_map(|road| curves(canvas, map, road, 7.0)).map(|(_, curve)| (curve, 4.0));
    let stretches: Vec<_> = stretches.collect();
    ribbons(canvas, &stretches, ROAD);
}

/// Every edge goes down before any middle, so that junctions run together.
fn ribbons(canvas: &mut Canvas, stretches: &[(Path, f32)], (edge, middle): (Color32, Color32)) {
    for (colour, extra) in [(edge, 2.5), (middle, 0.0)] {
        stretches.iter().for_each(|(curve, width)| canvas.stroke(curve, colour, width + extra));
    }
}

/// The steps of a way that cross the canvas, each as a curve from one hex to the next.
fn curves(canvas: &Canvas, map: &Map, way: &[Hex], sway: f32) -> Vec<(usize, Path)> {
    let point = |step: usize| -> Pos2 {
        let hex = way[step.min(way.len() - 1)];
        let pinned = map.has_road(hex) && (map.has_river(hex) || map.sites.contains(&hex));
        geometry::centre(map.grid, hex) + jitter((hex, sway as u8), if pinned { 0.0 } else { sway })
    };
    let near = canvas.area.expand(2.5 * geometry::RADIUS);
    let curve = |step: usize| {
        let [before, from, to, after] = [step.saturating_sub(1), step, step + 1, step + 2].map(point);
        let (leaving, arriving) = (from + (to - before) / 5.0, to - (after - from) / 5.0);
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.cubic_to(leaving.x, leaving.y, arriving.x, arriving.y, to.x, to.y);
        Some((step, path.finish()?))
    };
    // A river of one hex is a pool.
    (0..(way.len() - 1).max(1))
        .filter(|&step| near.contains(geometry::centre(map.grid, way[step])))
        .filter_map(curve)
        .collect()
}
