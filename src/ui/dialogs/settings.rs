//! The settings for this machine: size, motion and sound.

use egui::Context;

use crate::{
    files::{Motion, Preferences},
    look::Type,
    sound::{self, Sound},
    ui::theme::{choose, closing_button, dialog, paragraph, row},
};

/// Gives whether it was closed.
pub(in crate::ui) fn show(ctx: &Context, kept: &mut Preferences) -> bool {
    dialog(ctx, "Settings", 420.0, |ui| {
        let (rect, sizes) =
            (row(ui, 36.0), [None, Some(75), Some(90), Some(100), Some(125), Some(150), Some(175), Some(200)]);
        choose(ui, rect, "Size", &mut kept.size_percent, &sizes, |size| {
            size.map_or("To suit the window".into(), |size| format!("{size}%"))
        });
        let shown = (ctx.zoom_factor() * 100.0).round() as u32;
        if kept.size_percent.is_some_and(|wanted| wanted > shown) {
            paragraph(ui, Type::NOTE.of(format!("This window has room for {shown}%. A larger one shows more.")));
        }
        let rect = row(ui, 36.0);
        choose(ui, rect, "Animations", &mut kept.motion, Motion::ALL, |motion| {
            if motion == Motion::Off { "Off, for reduced motion".into() } else { motion.to_string() }
        });
        let (rect, before) = (row(ui, 36.0), kept.volume_percent);
        choose(ui, rect, "Sound", &mut kept.volume_percent, &[0, 20, 40, 60, 80, 100], |volume| {
            if volume == 0 { "Off".into() } else { format!("{volume}%") }
        });
        if kept.volume_percent != before {
            sound::play(vec![(Sound::Horn, 0.0)], kept.volume_percent);
        }
        let foot = row(ui, 40.0);
        closing_button(ui, foot, "Done")
    })
}
