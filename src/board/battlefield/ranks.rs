//! An army as ranks of figures, which thin from the rear as its hp fall.

use egui::{Color32, Painter, Rect, pos2, vec2};

use crate::{
    board::geometry::jitter,
    game::{ForceView, armies::ArmyView},
    look::{Pen, livery},
    rules::Emblem,
};

pub struct Ranks<'a> {
    pub force: &'a ForceView,
    pub army: &'a ArmyView,
    /// Before the last phase and after it.
    pub hp: [f32; 2],
    /// From 0 to 1 as the figures that it cost topple.
    pub fallen: f32,
    /// The ground that it stands on.
    pub area: Rect,
    /// 1 facing right, −1 facing left.
    pub facing: f32,
    /// How far it has lunged forward, in points.
    pub lunge: f32,
    /// From 0 on the field to 1 once it has left.
    pub gone: f32,
    /// Whether it leaves in a rout.
    pub breaks: bool,
}

impl Ranks<'_> {
    pub fn draw(&self, painter: &Painter) {
        let Self { force, army, area, facing, .. } = *self;
        let (files, ranks, largest, height_share) = match force.emblem {
            Emblem::Giants | Emblem::Siege => (2, 3, 136.0_f32, 0.78),
            Emblem::Cavalry | Emblem::Beasts | Emblem::Flyers => (3, 4, 100.0, 0.66),
            _ => (4, 6, 76.0, 0.58),
        };
        let full = (files * ranks).min(army.stats.size.units());
        let [stood, standing] = self.hp.map(|hp| (full as f32 * hp / army.stats.max_hp() as f32).ceil() as u32);
        let size = largest.min(area.height() * height_share).min(area.width() * 0.45).round();
        let file_step = ((area.height() - size) / (files - 1) as f32).min(size * 0.42);
        let rank_step = ((area.width() - size) / (ranks as f32 - 0.5)).min(size * 0.66);
        let front = if facing > 0.0 { area.right() } else { area.left() } - facing * size * 0.45;
        let top = area.center().y - file_step * (files - 1) as f32 / 2.0;
        let place = |figure: u32| {
            let (rank, file) = (figure / files, figure % files);
            let back = (rank as f32 + 0.45 * (file % 2) as f32) * rank_step;
            pos2(front - facing * back, top + file as f32 * file_step) + jitter((force.id, figure), size * 0.035)
        };
        let livery = livery(force.side);
        let name = format!("figure-{}", force.emblem);
        for figure in standing..full {
            let down = if figure < stood { self.fallen } else { 1.0 };
            painter.art(
                "figure-fallen",
                Some(livery.cloth),
                place(figure),
                facing * size.min(76.0),
                Color32::WHITE.gamma_multiply(down),
            );
            if down < 1.0 {
                let toppling = place(figure) + vec2(-facing, 1.0) * size * 0.3 * down;
                painter.turned_art(
                    &name,
                    Some(livery.cloth),
                    (toppling, facing * size),
                    -facing * 1.4 * down,
                    Color32::WHITE.gamma_multiply(1.0 - down * down),
                );
            }
        }
        if standing == 0 || self.gone >= 1.0 {
            return;
        }

        let shift = vec2(facing * (self.lunge - self.gone * area.width()), 0.0);
        let (faces, tint) =
            (if self.gone > 0.0 { -facing } else { facing }, Color32::WHITE.gamma_multiply(1.0 - self.gone));
        let banner_size = (area.height() * 0.66).min(112.0).round();
        let rear_of = |figures: u32| front - facing * (figures.saturating_sub(1) / files) as f32 * rank_step;
        let rear = egui::lerp(rear_of(stood)..=rear_of(standing), self.fallen);
        // Large figures would hide it, so it keeps further behind them.
        let banner = pos2(rear - facing * (banner_size * 0.36 + (size - 76.0).max(0.0) * 0.8), top - banner_size * 0.1);
        // On a crowded screen the room may be less than none, where `clamp` would panic.
        let room = area.shrink(banner_size * 0.36);
        let banner = banner.min(room.max).max(room.min) + shift;
        painter.art("mark-banner", Some(livery.cloth), banner, -facing * banner_size, tint);
        let device = banner + vec2(0.0, -0.175) * banner_size;
        painter.art(
            &format!("emblem-{}", force.emblem),
            None,
            device,
            banner_size * 0.25,
            livery.emblem.gamma_multiply(1.0 - self.gone),
        );
        for figure in (0..files).flat_map(|file| (file..standing).step_by(files as usize).rev()) {
            // Ranks that break scatter as they run.
            let scatter = jitter((figure, force.id), size) * vec2(1.2, 0.5) * self.gone * f32::from(self.breaks);
            painter.art(&name, Some(livery.cloth), place(figure) + shift + scatter, faces * size, tint);
        }
    }
}
