//! The whole sheet in flat colour, for a far zoom and for where tiles are still being painted.

use egui::{Rect, vec2};
use itertools::Itertools;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::backdrop::Sampler;
use crate::{
    board::geometry::{self, RADIUS},
    look::palette,
    map::{Landscape, Map},
};

/// A backdrop needs more than the two pixels for each hex that flat colour does.
const BACKDROP_PIXELS: f32 = 1_280.0;

pub(in crate::board) struct Overview(pub Pixmap);

impl Overview {
    pub fn of(map: &Map) -> Self {
        let sheet = geometry::sheet(map.grid);
        let longest = if map.backdrop.is_some() { BACKDROP_PIXELS } else { sheet.size().max_elem() / RADIUS };
        let size = (sheet.size() * longest / sheet.size().max_elem()).ceil();
        let mut overview = Self(Pixmap::new(size.x as u32, size.y as u32).expect("a map has at least one hex"));
        overview.repaint(map, sheet);
        overview
    }

    /// `map` has the grid that the overview was made for.
    pub fn repaint(&mut self, map: &Map, part: Rect) {
        let (sheet, size) = (geometry::sheet(map.grid), vec2(self.0.width() as f32, self.0.height() as f32));
        let [from, to] = [part.min, part.max].map(|corner| (corner - sheet.min) / sheet.size() * size);
        let colours = map.kinds.iter().map(|kind| palette::of_terrain(kind).to_array()).collect_vec();
        let backdrop = Sampler::new(map, sheet, &self.0);
        let rows = self.0.data_mut().par_chunks_exact_mut(4 * size.x as usize).enumerate();
        rows.take(to.y.ceil() as usize).skip(from.y as usize).for_each(|(y, row)| {
            for (x, pixel) in
                row.as_chunks_mut::<4>().0.iter_mut().enumerate().take(to.x.ceil() as usize).skip(from.x as usize)
            {
                let hex = geometry::hex_at(map.grid, sheet.lerp_inside(vec2(x as f32 + 0.5, y as f32 + 0.5) / size));
                pixel.copy_from_slice(&colours[map.kind(hex)]);
                if let Some(backdrop) = backdrop.as_ref().filter(|_| map.terrain(hex).look != Landscape::Uncharted) {
                    backdrop.blend((x, y), pixel);
                }
            }
        });
    }
}
