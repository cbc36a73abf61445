//! Lets a level's picture show through the painted terrain.

use egui::{Pos2, Rect, vec2};
use image::RgbImage;
use resvg::tiny_skia::Pixmap;

use crate::{board::geometry::RADIUS, map::Map};

/// Reads a backdrop for a picture of part of the board.
pub(super) struct Sampler<'a> {
    image: &'a RgbImage,
    /// The place in `image` of the top left pixel, and the distance to the next.
    start: Pos2,
    step: egui::Vec2,
    terrain_share: f32,
}

impl<'a> Sampler<'a> {
    /// A picture that cannot be decoded is left out; `check` says why.
    pub fn new(map: &'a Map, area: Rect, onto: &Pixmap) -> Option<Self> {
        let backdrop = map.backdrop.as_ref()?;
        let pixel_at = |point: Pos2| {
            Pos2::from(backdrop.pixel_at(map.grid, hexx::Vec2::new(point.x, point.y) / RADIUS).to_array())
        };
        let covered = Rect::from_min_max(pixel_at(area.min), pixel_at(area.max));
        let step = covered.size() / vec2(onto.width() as f32, onto.height() as f32);
        let whole = egui::Vec2::from(backdrop.picture.size().map(|side| side as f32));
        // Up to two of its pixels for each of ours, so that it is neither blurred nor grainy.
        let image = backdrop.picture.shrunk_to((2.0 * whole.max_elem() / step.x).ceil() as u32).ok()?;
        let shrinking = vec2(image.width() as f32, image.height() as f32) / whole;
        Some(Self {
            image,
            start: ((covered.min.to_vec2() + step / 2.0) * shrinking).to_pos2(),
            step: step * shrinking,
            terrain_share: f32::from(backdrop.opacity) / 100.0,
        })
    }

    /// Beyond the picture's edge the terrain stays as it is.
    pub fn blend(&self, (x, y): (usize, usize), pixel: &mut [u8]) {
        let (width, height) = (self.image.width() as usize, self.image.height() as usize);
        let (across, down) = (self.start.x + self.step.x * x as f32, self.start.y + self.step.y * y as f32);
        if !(0.0..width as f32).contains(&across) || !(0.0..height as f32).contains(&down) {
            return;
        }
        let either_side = |at: f32, length: usize| {
            let at = (at - 0.5).max(0.0);
            (at as usize, (at as usize + 1).min(length - 1), at - (at as usize) as f32)
        };
        let ((left, right, east), (top, bottom, south)) = (either_side(across, width), either_side(down, height));
        let (texels, mix) = (self.image.as_raw(), |from: f32, to: f32, share: f32| from + (to - from) * share);
        for (channel, terrain) in pixel[..3].iter_mut().enumerate() {
            let texel = |column: usize, row: usize| f32::from(texels[3 * (row * width + column) + channel]);
            let along = |row| mix(texel(left, row), texel(right, row), east);
            *terrain =
                (mix(mix(along(top), along(bottom), south), f32::from(*terrain), self.terrain_share) + 0.5) as u8;
        }
    }

    pub fn blend_all(&self, picture: &mut Pixmap) {
        let width = picture.width() as usize;
        for (y, row) in picture.data_mut().chunks_exact_mut(4 * width).enumerate() {
            row.as_chunks_mut::<4>().0.iter_mut().enumerate().for_each(|(x, pixel)| self.blend((x, y), pixel));
        }
    }
}
