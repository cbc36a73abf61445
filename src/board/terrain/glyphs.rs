//! The trees, peaks and fields that stand on each hex.

use egui::{Color32, Pos2, Vec2, vec2};
use itertools::Itertools;

use super::Canvas;
use crate::{
    board::geometry::{self, jitter, noise},
    look::{Art, palette::CREAM},
    map::{Hex, Landscape, Map, Step},
};

/// Under this zoom a hex has one glyph.
const SPARSE_ZOOM: f32 = 0.7;

struct Glyph {
    name: String,
    at: Pos2,
    size: f32,
}

/// One of a look's drawings, picked by a number from 0 to 1.
pub(in crate::board) fn glyph_name(look: Landscape, pick: f32) -> String {
    let variants = match look {
        Landscape::Forest | Landscape::Mountains => 3.0,
        Landscape::Plains | Landscape::Farmland | Landscape::Hills | Landscape::Marsh => 2.0,
        _ => 1.0,
    };
    format!("terrain-{look}-{}", (pick * variants) as u8 + 1)
}

pub(super) fn paint(canvas: &mut Canvas, map: &Map, art: &Art, hexes: &[Hex], zoom: f32) {
    let glyphs = hexes.iter().filter(|&&hex| !map.sites.contains(&hex)).flat_map(|&hex| glyphs_of(map, hex, zoom));
    let foot = |glyph: &Glyph| glyph.at.y + glyph.size * 0.4;
    for glyph in glyphs.sorted_by(|one, other| foot(one).total_cmp(&foot(other))) {
        canvas.stamp(
            art,
            &glyph.name,
            glyph.at,
            glyph.size,
            if glyph.name == "mark-cloud" { CREAM } else { Color32::WHITE },
        );
    }
}

fn glyphs_of(map: &Map, hex: Hex, zoom: f32) -> Vec<Glyph> {
    let (look, middle) = (map.terrain(hex).look, geometry::centre(map.grid, hex));
    let on_map = map.grid.contains(hex);
    if map.terrain(hex).is_hole() {
        return Vec::new();
    }
    if look == Landscape::Uncharted {
        let on_the_edge =
            map.grid.around(hex).into_iter().any(|next| !map.is_uncharted(next)) && noise((hex, "cloud")) < 0.7;
        return Vec::from_iter(on_the_edge.then(|| Glyph {
            name: "mark-cloud".into(),
            at: middle + jitter((hex, "drift"), 8.0),
            size: 84.0,
        }));
    }
    if on_map && map.has_road(hex) && (map.has_river(hex) || look == Landscape::Water) {
        return vec![Glyph { name: "site-bridge".into(), at: middle - vec2(0.0, 2.0), size: 46.0 }];
    }
    let (places, size): (&[(f32, f32)], f32) = match look {
        Landscape::Water
            if noise((hex, "wave")) > 0.45 || map.labels.iter().any(|label| map.grid.distance(label.at, hex) <= 1) =>
        {
            (&[], 0.0)
        }
        Landscape::Forest if zoom >= SPARSE_ZOOM => (&[(0.0, -17.0), (-17.0, 8.0), (17.0, 10.0)], 48.0),
        Landscape::Jungle if zoom >= SPARSE_ZOOM => (&[(-14.0, -10.0), (13.0, 9.0)], 56.0),
        Landscape::Mountains if zoom >= SPARSE_ZOOM => (&[(-12.0, -14.0), (12.0, 2.0)], 72.0),
        Landscape::Mountains => (&[(0.0, -6.0)], 80.0),
        Landscape::Forest | Landscape::Jungle | Landscape::Hills => (&[(0.0, -3.0)], 66.0),
        _ => (&[(0.0, 0.0)], 58.0),
    };
    let crossed = on_map && (map.has_road(hex) || map.has_river(hex));
    let (places, size) = if crossed {
        (
            beside_the_way(map, hex).take(places.len()).collect_vec(),
            if look == Landscape::Mountains { 50.0 } else { 40.0 },
        )
    } else {
        (places.iter().map(|&(x, y)| vec2(x, y)).collect(), size)
    };
    // A wood tends to one kind of tree.
    let pick = |index| {
        if look == Landscape::Forest && index > 0 { noise((hex.column / 3, hex.row / 3)) } else { noise((hex, index)) }
    };
    let glyph = |(index, offset): (usize, Vec2)| Glyph {
        name: glyph_name(look, pick(index)),
        at: middle + offset + jitter((hex, index, "glyph"), if crossed { 1.0 } else { 4.0 }),
        size,
    };
    places.into_iter().enumerate().map(glyph).collect()
}

/// Places towards the hex's edges that no road or river leaves by, the clearest first.
fn beside_the_way(map: &Map, hex: Hex) -> impl Iterator<Item = Vec2> {
    let around = map.grid.around(hex);
    let flows_to = |next: Hex| map.has_river(hex) && (map.has_river(next) || !map.is_passable(next));
    let taken = around.map(|next| map.step(hex, next) == Step::Road || flows_to(next));
    let crowding = |edge: usize| u8::from(taken[(edge + 1) % 6]) + u8::from(taken[(edge + 5) % 6]);
    let free =
        (0..6).filter(|&edge| !taken[edge]).sorted_by_key(|&edge| (crowding(edge), (noise((hex, edge)) * 255.0) as u8));
    let (grid, middle) = (map.grid, geometry::centre(map.grid, hex));
    free.map(move |edge| (geometry::centre(grid, around[edge]) - middle) * 0.37 - vec2(0.0, 3.0))
}
