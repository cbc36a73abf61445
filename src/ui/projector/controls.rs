//! The GM's controls for the projector, and its preview.

use egui::{Align2, Color32, Context, Rect, Sense, Ui, pos2, vec2};
use itertools::Itertools;

use super::{Follow, Projector};
use crate::{
    look::{Pen, Type, palette::*},
    ui::theme::{
        Action, Button, GAP, choose, closing_button, cut, dialog, heading, number_field, panel, paragraph, row, split,
    },
};

impl Projector {
    /// The keys that work on every screen of a GM's game.
    pub(in crate::ui) fn heed_keys(&mut self, ui: &Ui) {
        self.open ^= Action::Projector.pressed(ui);
        self.in_main_window ^= Action::PlayersView.pressed(ui);
        self.frozen ^= Action::Freeze.pressed(ui);
        self.blank ^= Action::Blank.pressed(ui);
    }

    /// A small picture of what the players see, hung from its top right corner.
    pub(in crate::ui) fn preview(&self, ui: &Ui, corner: egui::Pos2, width: f32) {
        let Some((texture, size)) = self.preview.filter(|_| self.open) else { return };
        let rect = Align2::RIGHT_TOP.anchor_size(corner, size * (width / size.max_elem()));
        panel(ui.painter(), rect.expand(3.0), if self.frozen || self.unplugged { BAD } else { BRASS_EDGE });
        ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        ui.interact(rect, ui.id().with("preview"), Sense::CLICK)
            .on_hover_text(Type::sans(13.0).of("What the players see"));
        if self.unplugged || self.frozen {
            let state = if self.unplugged { "TV unplugged" } else { "Frozen" };
            ui.painter().pill(rect.center(), Align2::CENTER_CENTER, Type::STRONG.of(state), DAMAGE);
        }
    }

    /// Gives whether it was closed.
    pub(in crate::ui) fn controls(&mut self, ctx: &Context) -> bool {
        dialog(ctx, "Projector", 620.0, |ui| {
            let [open, here] = split(row(ui, 38.0));
            self.open ^= Button::of(Action::Projector).label("Second window").chosen(self.open).at(ui, open);
            self.in_main_window ^= Button::of(Action::PlayersView).at(ui, here);
            let [freeze, blank] = split(row(ui, 38.0));
            self.frozen ^= Button::of(Action::Freeze).chosen(self.frozen).at(ui, freeze);
            self.blank ^= Button::of(Action::Blank).chosen(self.blank).at(ui, blank);
            let camera = row(ui, 34.0);
            choose(ui, camera, "Its map", &mut self.follow, Follow::ALL, |follow| follow.to_string());

            heading(ui, "The screen");
            let (kept, monitors) = (&mut self.preferences, &self.monitors);
            let mut monitor = row(ui, 34.0);
            let mode = cut::right(&mut monitor, 200.0, GAP);
            let mut chosen = monitors.iter().position(|monitor| Some(&monitor.name) == kept.monitor.as_ref());
            let (before, choices) = (chosen, [None].into_iter().chain((0..monitors.len()).map(Some)).collect_vec());
            choose(ui, monitor, "Monitor", &mut chosen, &choices, |index| {
                index.map_or("Any but this one".into(), |index| monitors[index].label(monitors))
            });
            if chosen != before {
                kept.monitor = chosen.map(|index| monitors[index].name.clone());
            }
            choose(ui, mode, "Window", &mut kept.full_screen, &[true, false], |full| {
                if full { "Full screen" } else { "Movable" }.into()
            });
            let [text, turn] = split(row(ui, 34.0));
            choose(ui, text, "Text", &mut kept.text_percent, &[70, 85, 100, 115, 130], |percent| format!("{percent}%"));
            choose(ui, turn, "Rotation", &mut kept.quarter_turns, &[0, 1, 2, 3], |turns| format!("{}°", 90 * turns));
            let [hex, mut diagonal] = split(row(ui, 34.0));
            let inches = |quarters: Option<u32>| {
                quarters.map_or("As zoomed".into(), |quarters| format!("{} in", quarters as f32 / 4.0))
            };
            choose(
                ui,
                hex,
                "A hex's true size",
                &mut kept.hex_quarter_inches,
                &[None, Some(3), Some(4), Some(5), Some(6), Some(8), Some(12)],
                inches,
            );
            let mut typed = kept.diagonal_inches;
            number_field(ui, cut::right(&mut diagonal, 64.0, 8.0), &mut typed);
            kept.diagonal_inches = if (10..=300).contains(&typed) { typed } else { kept.diagonal_inches };
            ui.painter().write(
                diagonal.right_center(),
                Align2::RIGHT_CENTER,
                Type::NOTE.of("The TV's diagonal, in inches"),
            );
            paragraph(ui, Type::NOTE.of("Point at a hex and press X to ping it. Who the players are, and what they learn, is on the GM's desk."));
            let foot = row(ui, if self.open { 170.0 } else { 40.0 });
            self.preview(ui, foot.left_top() + vec2(300.0, 0.0), 296.0);
            closing_button(ui, foot, "Done")
        })
    }
}
