//! A host as one stand for each Army Point, and its heroes in their ring of light.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use crate::{
    level::SideId,
    look::{
        Pen, livery,
        palette::{CREAM, INK, rgb},
    },
    rules::{Emblem, Hero},
};

/// Past this many, a stand counts for several points.
pub const MOST_STANDS: usize = 30;

pub struct Stands<'a> {
    /// Front to rear: whose each stand is, what is on it, and whether it still stands.
    pub stands: &'a [(SideId, Emblem, bool)],
    pub area: Rect,
    /// 1 facing right, −1 facing left.
    pub facing: f32,
    /// From 0 on the field to 1 once it has fled.
    pub gone: f32,
}

impl Stands<'_> {
    pub fn draw(&self, painter: &Painter) {
        let Self { stands, area, facing, gone } = *self;
        let columns = [3, 4, 5][(stands.len().saturating_sub(1) / 10).min(2)];
        let rows = stands.len().div_ceil(columns).max(3);
        let step = vec2((area.width() / (columns as f32 + 0.4)).min(104.0), (area.height() / rows as f32).min(84.0));
        let (size, front) = ((step.x * 0.94).min(step.y * 1.3), if facing > 0.0 { area.right() } else { area.left() });
        let top = area.center().y - step.y * (stands.len().div_ceil(columns) as f32 / 2.0 - 0.8);
        for (index, &(side, emblem, standing)) in stands.iter().enumerate() {
            let (row, column) = ((index / columns) as f32, (index % columns) as f32);
            let foot = pos2(front - facing * (column + 0.5 + 0.4 * (row % 2.0)) * step.x, top + row * step.y);
            let (cloth, base) = (livery(side).cloth, vec2(0.46, 0.14) * size);
            if !standing || gone >= 1.0 {
                painter.add(Shape::ellipse_stroke(foot, base, Stroke::new(1.0, INK.gamma_multiply(0.35))));
                if !standing {
                    painter.art(
                        "figure-fallen",
                        Some(cloth),
                        foot - vec2(0.0, size * 0.24),
                        facing * size * 0.7,
                        Color32::WHITE,
                    );
                }
                continue;
            }
            let (foot, opacity) = (foot - vec2(facing * gone * 160.0, 0.0), 1.0 - gone);
            for (drop, fill) in [(3.0, cloth), (0.0, rgb(0xaab070))] {
                painter.add(Shape::ellipse_filled(
                    foot + vec2(0.0, drop),
                    base + vec2(1.2, 1.2),
                    INK.gamma_multiply(opacity),
                ));
                painter.add(Shape::ellipse_filled(foot + vec2(0.0, drop), base, fill.gamma_multiply(opacity)));
            }
            let on_foot = matches!(emblem, Emblem::Infantry | Emblem::Pikes | Emblem::Archers | Emblem::Undead);
            let (places, scale): (&[_], _) =
                if on_foot { (&[(-0.2, -0.03), (0.2, -0.03), (0.0, 0.06)], 0.7) } else { (&[(0.0, 0.05)], 0.86) };
            for &(across, down) in places {
                let at = foot + vec2(across, down - scale * 0.44) * size;
                painter.art(
                    &format!("figure-{emblem}"),
                    Some(cloth),
                    at,
                    (facing * size * scale).round(),
                    Color32::WHITE.gamma_multiply(opacity),
                );
            }
        }
    }
}

/// `parties` are the heroes who fight on the left and on the right. `lunge` is in points.
pub fn draw_heroes(painter: &Painter, centre: Pos2, parties: [Vec<(SideId, &Hero)>; 2], lunge: f32) {
    painter.add(Shape::ellipse_filled(centre, vec2(140.0, 38.0), rgb(0xfbe9b0).gamma_multiply(0.3)));
    painter.add(Shape::ellipse_filled(centre, vec2(128.0, 31.0), rgb(0xf3d795).gamma_multiply(0.7)));
    painter.add(Shape::ellipse_stroke(centre, vec2(128.0, 31.0), Stroke::new(2.0, CREAM)));
    for (facing, party) in [1.0, -1.0].into_iter().zip(parties) {
        let spacing = (72.0 / party.len() as f32).min(44.0);
        for (place, (side, hero)) in party.iter().enumerate().take(6).rev() {
            let emblem = if hero.caster {
                Emblem::Casters
            } else {
                [Emblem::Infantry, Emblem::Archers, Emblem::Pikes][place % 3]
            };
            let size = if place == 0 { 108.0 } else { 90.0 };
            let foot = centre
                + vec2(-facing * (40.0 + place as f32 * spacing - lunge), if place % 2 == 0 { 16.0 } else { -4.0 });
            painter.art(
                &format!("figure-{emblem}"),
                Some(livery(*side).cloth),
                foot - vec2(0.0, size * 0.44),
                facing * size,
                Color32::WHITE,
            );
        }
    }
}
