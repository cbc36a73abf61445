//! Drawing text, art and gradients with an egui painter.

use std::sync::Arc;

use egui::{
    Align2, Color32, CornerRadius, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
    emath::GuiRounding,
    epaint::{TextShape, tessellator::path},
    pos2,
    text::TextWrapping,
    vec2,
};

use super::{
    Art, Words,
    palette::{CONTROL_EDGE, HALO},
};

const SMALLEST_TEXT: f32 = 12.0;
/// The share of its size that one line of text may shrink to.
const TIGHTEST: f32 = 0.7;

/// From 0 to 1 as `elapsed` passes from `start` to `start + length`, slowing towards the end.
#[must_use]
pub fn ease_out(elapsed: f32, start: f32, length: f32) -> f32 {
    egui::emath::easing::quadratic_out(((elapsed - start) / length).clamp(0.0, 1.0))
}

pub trait Pen {
    fn lay_out(&self, words: Words) -> Arc<Galley>;
    fn write(&self, at: Pos2, anchor: Align2, words: Words) -> Rect;
    /// Text that is too wide shrinks a little, then takes two lines if it is large, and only then is cut short.
    fn write_within(&self, at: Pos2, anchor: Align2, words: Words, width: f32) -> Rect;
    /// Map lettering, on a pale halo.
    fn letter(&self, centre: Pos2, words: Words, angle: f32) -> Rect;
    /// A word on a rounded ground.
    fn pill(&self, at: Pos2, anchor: Align2, words: Words, fill: Color32) -> Rect;
    /// A drawing in a square. A negative `size` mirrors it.
    fn art(&self, name: &str, livery: Option<Color32>, centre: Pos2, size: f32, tint: Color32);
    /// The same, turned clockwise about its centre by so many radians.
    fn turned_art(&self, name: &str, livery: Option<Color32>, place: (Pos2, f32), angle: f32, tint: Color32);
    /// A soft dab of colour that fills a rectangle.
    fn dab(&self, rect: Rect, colour: Color32);
    /// A vertical gradient.
    fn fade(&self, rect: Rect, corners: impl Into<CornerRadius>, top: Color32, bottom: Color32);
    fn diamond(&self, centre: Pos2, radius: f32, fill: Color32, edge: Stroke);
}

impl Pen for Painter {
    fn lay_out(&self, words: Words) -> Arc<Galley> {
        self.layout_job(words.0)
    }

    fn write(&self, at: Pos2, anchor: Align2, words: Words) -> Rect {
        let galley = self.lay_out(words);
        let rect = anchor.anchor_size(at, galley.size());
        self.galley(rect.min, galley, Color32::WHITE);
        rect
    }

    fn write_within(&self, at: Pos2, anchor: Align2, mut words: Words, width: f32) -> Rect {
        let natural = self.lay_out(words.clone()).size();
        let squeeze = width / natural.x;
        let two_lines = squeeze < TIGHTEST && natural.y >= 1.75 * SMALLEST_TEXT;
        if squeeze < 1.0 {
            for format in words.0.sections.iter_mut().map(|section| &mut section.format) {
                let scale = if two_lines { (1.8 * squeeze).min(0.6) } else { squeeze.max(TIGHTEST) };
                format.font_id.size = (format.font_id.size * scale).floor().max(SMALLEST_TEXT);
                format.line_height = two_lines.then_some(format.font_id.size + 1.0).or(format.line_height);
            }
        }
        words.0.wrap = TextWrapping {
            max_rows: 1 + usize::from(two_lines),
            break_anywhere: !two_lines,
            ..TextWrapping::truncate_at_width(width + 1.0)
        };
        self.write(at, anchor, words)
    }

    fn letter(&self, centre: Pos2, words: Words, angle: f32) -> Rect {
        let galley = self.lay_out(words);
        let rect = Rect::from_center_size(centre, galley.size());
        let text = |offset: Vec2| {
            TextShape::new(rect.min + offset, galley.clone(), HALO).with_angle_and_anchor(angle, Align2::CENTER_CENTER)
        };
        for step in 0..12 {
            self.add(
                text(Vec2::angled(step as f32 * std::f32::consts::TAU / 12.0) * 1.9).with_override_text_color(HALO),
            );
        }
        self.add(text(Vec2::ZERO));
        rect
    }

    fn pill(&self, at: Pos2, anchor: Align2, words: Words, fill: Color32) -> Rect {
        let galley = self.lay_out(words);
        let rect = anchor.anchor_size(at, galley.size() + vec2(16.0, 6.0));
        self.rect(rect, rect.height() / 2.0, fill, Stroke::new(1.0, CONTROL_EDGE), StrokeKind::Inside);
        self.galley(rect.center() - galley.size() / 2.0, galley, Color32::WHITE);
        rect
    }

    fn art(&self, name: &str, livery: Option<Color32>, centre: Pos2, size: f32, tint: Color32) {
        // Drawn pixel for pixel, which keeps it sharp at every scale.
        let scale = self.pixels_per_point();
        let pixels = (size.abs() * scale).round().max(1.0);
        let corner = (centre - Vec2::splat(pixels / scale / 2.0)).round_to_pixels(scale);
        let rect = Rect::from_min_size(corner, Vec2::splat(pixels / scale));
        if self.clip_rect().intersects(rect)
            && let Some(texture) = Art::texture(self.ctx(), name, livery, pixels as u32)
        {
            let left = f32::from(size < 0.0);
            self.image(texture, rect, Rect::from_min_max(pos2(left, 0.0), pos2(1.0 - left, 1.0)), tint);
        }
    }

    fn turned_art(&self, name: &str, livery: Option<Color32>, (centre, size): (Pos2, f32), angle: f32, tint: Color32) {
        let Some(texture) =
            Art::texture(self.ctx(), name, livery, (size.abs() * self.pixels_per_point()).round().max(1.0) as u32)
        else {
            return;
        };
        let (mut mesh, left) = (Mesh::with_texture(texture), f32::from(size < 0.0));
        mesh.add_rect_with_uv(
            Rect::from_center_size(centre, Vec2::splat(size.abs())),
            Rect::from_min_max(pos2(left, 0.0), pos2(1.0 - left, 1.0)),
            tint,
        );
        mesh.rotate(egui::emath::Rot2::from_angle(angle), centre);
        self.add(mesh);
    }

    fn dab(&self, rect: Rect, colour: Color32) {
        if let Some(texture) = Art::texture(self.ctx(), "terrain-wash", None, 128) {
            self.image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), colour);
        }
    }

    fn fade(&self, rect: Rect, corners: impl Into<CornerRadius>, top: Color32, bottom: Color32) {
        let (mut outline, mut mesh) = (Vec::new(), Mesh::default());
        path::rounded_rectangle(&mut outline, rect, corners.into().into());
        for (index, point) in (0..).zip(outline) {
            mesh.colored_vertex(point, top.lerp_to_gamma(bottom, (point.y - rect.top()) / rect.height()));
            if index >= 2 {
                mesh.add_triangle(0, index - 1, index);
            }
        }
        self.add(mesh);
    }

    fn diamond(&self, centre: Pos2, radius: f32, fill: Color32, edge: Stroke) {
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|toward| centre + toward * radius);
        self.add(Shape::convex_polygon(corners.into(), fill, edge));
    }
}
