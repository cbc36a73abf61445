//! An opaque picture of part of the board, painted in the board's own units.

use egui::{Color32, Pos2, Rect};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, SpreadMode, Stroke,
    Transform,
};

use crate::look::Art;

pub(super) struct Canvas {
    pub picture: Pixmap,
    pub area: Rect,
    scale: f32,
}

fn skia(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(colour: Color32, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color(skia(colour));
    paint
}

impl Canvas {
    pub fn new(area: Rect, pixels: u32, ground: Color32) -> Self {
        let mut picture = Pixmap::new(pixels, pixels).expect("a tile has a size");
        picture.fill(skia(ground));
        Self { picture, area, scale: pixels as f32 / area.width() }
    }

    fn transform(&self) -> Transform {
        Transform::from_translate(-self.area.min.x, -self.area.min.y).post_scale(self.scale, self.scale)
    }

    /// With hard edges, for a shape whose edge is feathered.
    pub fn fill(&mut self, path: &Path, colour: Color32) {
        self.picture.fill_path(path, &paint(colour, false), FillRule::EvenOdd, self.transform(), None);
    }

    /// A width of 0 is one pixel.
    pub fn stroke(&mut self, path: &Path, colour: Color32, width: f32) {
        self.stroke_with(path, &paint(colour, true), width);
    }

    /// A wide band of low contrast, where smoothing the edge would cost much and show little.
    pub fn soft_stroke(&mut self, path: &Path, colour: Color32, width: f32) {
        self.stroke_with(path, &paint(colour, false), width);
    }

    fn stroke_with(&mut self, path: &Path, paint: &Paint, width: f32) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.picture.stroke_path(path, paint, &stroke, self.transform(), None);
    }

    pub fn fill_between(&mut self, outer: Rect, inner: Rect, colour: Color32) {
        let mut band = PathBuilder::new();
        for rect in [outer, inner] {
            let rect = resvg::tiny_skia::Rect::from_ltrb(rect.min.x, rect.min.y, rect.max.x, rect.max.y);
            rect.into_iter().for_each(|rect| band.push_rect(rect));
        }
        if let Some(band) = band.finish() {
            self.picture.fill_path(&band, &paint(colour, true), FillRule::EvenOdd, self.transform(), None);
        }
    }

    /// Fills a shape with the same part of another canvas.
    pub fn inlay(&mut self, shape: &Path, other: &Self) {
        let shader =
            Pattern::new(other.picture.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, 1.0, Transform::identity());
        if let Some(shape) = shape.clone().transform(self.transform()) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.picture.fill_path(&shape, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    /// Lays a drawing on, pixel for pixel. The library's own way has no tint, and takes several times as long.
    pub fn stamp(&mut self, art: &Art, name: &str, centre: Pos2, size: f32, tint: Color32) {
        let side = (size * self.scale).round() as i32;
        let corner = (centre.to_vec2() * self.scale).round() - (self.area.min.to_vec2() * self.scale).round();
        let (left, top, width) = (corner.x as i32 - side / 2, corner.y as i32 - side / 2, self.picture.width() as i32);
        let (columns, rows) = (left.max(0)..(left + side).min(width), top.max(0)..(top + side).min(width));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let Some(stamp) = art.picture(name, None, side as u32) else { return };
        let times = |one: u8, other: u8| ((u16::from(one) * u16::from(other) + 255) >> 8) as u8;
        for row in rows {
            let from = &stamp.data()[4 * ((row - top) * side + columns.start - left) as usize..][..4 * columns.len()];
            let onto = &mut self.picture.data_mut()[4 * (row * width + columns.start) as usize..];
            for (over, under) in
                from.as_chunks::<4>().0.iter().zip(onto.as_chunks_mut::<4>().0).filter(|(over, _)| over[3] != 0)
            {
                let shows_through = 255 - times(over[3], tint.a());
                for channel in 0..3 {
                    under[channel] =
                        times(over[channel], tint[channel]).saturating_add(times(under[channel], shows_through));
                }
            }
        }
    }
}
