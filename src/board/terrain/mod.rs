//! Paints any part of a map, at any scale. Every variation is seeded by position, so separate tiles meet without a seam.

mod backdrop;
mod canvas;
mod glyphs;
mod overview;
mod ways;

use egui::{Color32, Rect};
use itertools::Itertools;
use resvg::tiny_skia::{Path, PathBuilder, Pixmap};

pub(super) use glyphs::glyph_name;
pub(super) use overview::Overview;

use super::geometry::{self, jitter, noise};
use crate::{
    look::{
        Art,
        palette::{self, INK, PARCHMENT, SEA, rgb},
    },
    map::{Grid, Hex, Landscape, Map},
};
use backdrop::Sampler;
use canvas::Canvas;

/// How far the frame reaches beyond the map's sheet.
pub(super) const BORDER: f32 = 8.0;
/// How far from its centre a change to one hex can show: a coast moves, and its shallows with it.
pub(super) const REACH: f32 = 200.0;
/// Outlines are traced this far beyond a tile, so that where they are cut short no stroke reaches it.
const MARGIN: f32 = 165.0;
const SHALLOWS: [(f32, u32); 4] = [(130.0, 0x588f9c), (84.0, 0x649ba4), (46.0, 0x78aeb0), (18.0, 0x9cc7be)];
const BEACH: Color32 = rgb(0xf1e3b4);
const COASTLINE: Color32 = rgb(0x4a4a36);
/// Under this zoom there are no glyphs and no grid.
const BARE_ZOOM: f32 = 0.4;

/// A square of the board as a picture `pixels` wide. `zoom` decides how much detail it has.
pub(super) fn paint(map: &Map, art: &Art, area: Rect, pixels: u32, zoom: f32) -> Pixmap {
    let hexes = geometry::hexes_in(map.grid, area.expand(MARGIN)).collect_vec();
    let near =
        hexes.iter().copied().filter(|&hex| area.expand(100.0).contains(geometry::centre(map.grid, hex))).collect_vec();
    let is_water = |hex| map.terrain(hex).look == Landscape::Water;
    // The sea runs on under the parchment, so that no coast is drawn where none is known.
    let is_blank = |hex| map.terrain(hex).look == Landscape::Uncharted;
    let is_sea = |hex| is_water(hex) || (is_blank(hex) && map.grid.around(hex).into_iter().any(is_water));
    let land = hexes.iter().copied().filter(|&hex| !is_sea(hex)).collect_vec();

    let mut canvas = Canvas::new(area, pixels, palette::of_look(Landscape::Plains));
    paint_land(&mut canvas, map, art, &near);
    let coast = (land.len() < hexes.len()).then(|| organic(map.grid, &land));
    if let Some(Some(coast)) = &coast {
        canvas.stroke(coast, BEACH, 10.0);
    }
    ways::rivers(&mut canvas, map);
    if let Some(coast) = coast {
        let land = std::mem::replace(&mut canvas, Canvas::new(area, pixels, SEA));
        if let Some(coast) = coast {
            SHALLOWS.iter().for_each(|&(width, colour)| canvas.soft_stroke(&coast, rgb(colour), width));
            canvas.inlay(&coast, &land);
            canvas.stroke(&coast, COASTLINE, 1.5);
        }
    }

    ways::roads(&mut canvas, map);
    let (blank, charted): (Vec<_>, Vec<_>) = near.iter().partition(|&&hex| is_blank(hex));
    let backdrop = Sampler::new(map, area, &canvas.picture);
    if let Some(backdrop) = &backdrop {
        // Trees and peaks are part of the see-through layer.
        (zoom >= BARE_ZOOM).then(|| glyphs::paint(&mut canvas, map, art, &charted, zoom));
        backdrop.blend_all(&mut canvas.picture);
        // The rounded edge alone would leave the picture showing in the corners of uncharted hexes.
        hexagons(map.grid, &blank).inspect(|hexagons| canvas.fill(hexagons, PARCHMENT));
    }
    if let Some(blank) = organic(map.grid, &blank) {
        canvas.soft_stroke(&blank, PARCHMENT.gamma_multiply(0.4), 24.0);
        canvas.fill(&blank, PARCHMENT);
        canvas.stroke(&blank, PARCHMENT, 4.0);
    }
    if zoom >= BARE_ZOOM {
        paint_grid(&mut canvas, map, &near);
        glyphs::paint(&mut canvas, map, art, if backdrop.is_some() { &blank } else { &near }, zoom);
    }
    paint_frame(&mut canvas, geometry::sheet(map.grid));
    canvas.picture
}

fn paint_land(canvas: &mut Canvas, map: &Map, art: &Art, hexes: &[Hex]) {
    let regions = hexes.iter().copied().into_group_map_by(|&hex| (map.terrain(hex).look as u8, map.kind(hex)));
    for (_, region) in regions.iter().sorted_by_key(|(order, _)| **order) {
        let terrain = map.terrain(region[0]);
        let colour = palette::of_terrain(terrain);
        let is_ground = colour == palette::of_look(Landscape::Plains);
        if !is_ground
            && !matches!(terrain.look, Landscape::Water | Landscape::Uncharted)
            && let Some(shape) = organic(map.grid, region)
        {
            canvas.soft_stroke(&shape, colour.gamma_multiply(0.3), 22.0);
            canvas.soft_stroke(&shape, colour.gamma_multiply(0.5), 10.0);
            canvas.fill(&shape, colour);
        }
    }
    for (&hex, dab) in hexes.iter().cartesian_product(0..2) {
        let shade = if noise((hex, dab, "shade")) < 0.5 { rgb(0xfff6cf) } else { rgb(0x6d7440) };
        let at = geometry::centre(map.grid, hex) + jitter((hex, dab), 24.0);
        canvas.stamp(art, "terrain-wash", at, if dab == 0 { 84.0 } else { 64.0 }, shade.gamma_multiply(0.17));
    }
}

/// The outline of some hexes with its corners cut once, jittered, and then rounded.
fn organic(grid: Grid, hexes: &[Hex]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for corners in geometry::outline(grid, hexes) {
        let cut =
            corners.iter().circular_tuple_windows().flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
        let points = cut.map(|point| point + jitter((point.x as i32, point.y as i32), 5.0)).collect_vec();
        let start = points[points.len() - 1].lerp(points[0], 0.5);
        path.move_to(start.x, start.y);
        for (point, &next) in points.iter().circular_tuple_windows() {
            let end = point.lerp(next, 0.5);
            path.quad_to(point.x, point.y, end.x, end.y);
        }
        path.close();
    }
    path.finish()
}

fn paint_grid(canvas: &mut Canvas, map: &Map, hexes: &[Hex]) {
    let grid = map.grid;
    let exists = |hex| grid.contains(hex) && !map.terrain(hex).is_hole();
    let mut lines = PathBuilder::new();
    for &hex in hexes.iter().filter(|&&hex| exists(hex)) {
        let corners = geometry::corners(grid, hex);
        // An edge between two hexes is drawn by just one of them.
        for edge in grid.around(hex).into_iter().positions(|beyond| hex < beyond || !exists(beyond)) {
            let (from, to) = (corners[edge], corners[(edge + 1) % 6]);
            lines.move_to(from.x, from.y);
            lines.line_to(to.x, to.y);
        }
    }
    if let Some(lines) = lines.finish() {
        canvas.stroke(&lines, INK.gamma_multiply(0.22), 0.0);
    }
}

fn paint_frame(canvas: &mut Canvas, sheet: Rect) {
    if !sheet.contains_rect(canvas.area) {
        canvas.fill_between(canvas.area.union(sheet).expand(BORDER), sheet, PARCHMENT);
        canvas.fill_between(sheet.expand(1.5), sheet, INK);
        canvas.fill_between(sheet.expand(BORDER - 1.0), sheet.expand(BORDER - 3.5), rgb(0x7a5a34));
    }
}

/// Exactly these hexes, with their corners.
fn hexagons(grid: Grid, hexes: &[Hex]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for corners in geometry::outline(grid, hexes) {
        path.move_to(corners[0].x, corners[0].y);
        corners[1..].iter().for_each(|corner| path.line_to(corner.x, corner.y));
        path.close();
    }
    path.finish()
}
