//! Each side's colours and counter. A side is marked by its shape as well as its colour.

use egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::{
    Pen,
    palette::{CREAM, INK, rgb},
};
use crate::{level::SideId, rules::Emblem};

#[derive(Clone, Copy, Debug)]
pub struct Livery {
    shape: &'static str,
    pub cloth: Color32,
    pub emblem: Color32,
    /// For text and bars on a dark panel.
    pub bright: Color32,
}

const LIVERIES: [Livery; 6] = [
    Livery { shape: "counter-shield", cloth: rgb(0x2a72b5), emblem: CREAM, bright: rgb(0x82bdf2) },
    Livery { shape: "counter-gonfalon", cloth: rgb(0xc4431f), emblem: CREAM, bright: rgb(0xff9678) },
    Livery { shape: "counter-roundel", cloth: rgb(0xeebb38), emblem: INK, bright: rgb(0xeebb38) },
    Livery { shape: "counter-lozenge", cloth: rgb(0x35ab88), emblem: INK, bright: rgb(0x5fd0ae) },
    Livery { shape: "counter-arch", cloth: rgb(0x4e2668), emblem: CREAM, bright: rgb(0xc9a6ee) },
    Livery { shape: "counter-tower", cloth: rgb(0xdcdad2), emblem: INK, bright: rgb(0xdcdad2) },
];

#[must_use]
pub fn livery(side: SideId) -> Livery {
    LIVERIES[side.0 % LIVERIES.len()]
}

impl Livery {
    /// The side's shape, with an army's emblem on it or bare.
    pub fn counter(self, painter: &Painter, centre: Pos2, size: f32, emblem: Option<Emblem>) {
        painter.art(self.shape, Some(self.cloth), centre, size, Color32::WHITE);
        if let Some(emblem) = emblem {
            let share = if self.shape == "counter-lozenge" { 0.46 } else { 0.54 };
            let lift = if matches!(self.shape, "counter-shield" | "counter-gonfalon") { -0.04 } else { 0.0 };
            painter.art(&format!("emblem-{emblem}"), None, centre + vec2(0.0, lift * size), size * share, self.emblem);
        }
    }

    pub fn shadow(self, painter: &Painter, centre: Pos2, size: f32) {
        let fall = Vec2::new(0.04, 0.06) * size;
        painter.art(self.shape, Some(self.cloth), centre + fall, size, Color32::from_black_alpha(102));
    }
}
