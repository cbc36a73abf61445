//! The phases so far, in the top bar. Clicking one shows its dice again.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui};
use itertools::Itertools;

use super::Fight;
use crate::{
    game::{Awaiting, armies::BattleNews},
    look::{Pen, Type, palette::*},
    rules::Phase,
    ui::theme::{cut, touch},
};

const LINK: f32 = 12.0;

impl Fight<'_> {
    /// The phases that have been rolled, the latest first.
    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        self.news().rev().filter_map(|news| if let BattleNews::PhaseBegan(phase) = news { Some(*phase) } else { None })
    }
}

pub(super) fn show(ui: &Ui, bar: Rect, fight: Fight, reviewing: &mut Option<Phase>) {
    let (view, painter) = (fight.view, ui.painter());
    let dusk = fight
        .battle
        .ground
        .nightfall
        .filter(|_| fight.field.phase != Phase::Ranged)
        .map_or(String::new(), |last| format!(" of {last}"));
    let now = match view.awaiting {
        Awaiting::BattleOrders(_) if view.audience == crate::game::Audience::Gm => {
            format!("{}{dusk}: orders", fight.field.phase)
        }
        Awaiting::BattleOrders(side) => format!("{}{dusk}: {} to pick", fight.field.phase, view.level.side_name(side)),
        _ if fight.is_over() => "Aftermath".to_owned(),
        _ => format!("{}{dusk}: rolling", fight.field.phase),
    };
    let pills = [(None, now)].into_iter().chain(fight.phases().map(|phase| (Some(phase), phase.to_string())));
    let measured =
        pills.map(|(phase, text)| (phase, painter.lay_out(Type::BODY.of(&text)).size().x.min(300.0) + 22.0, text));
    let mut total = -LINK;
    let fits = |(_, width, _): &(Option<Phase>, f32, String)| {
        let fits = total < 0.0 || total + width + LINK <= bar.width().min(640.0);
        total += if fits { width + LINK } else { 0.0 };
        fits
    };
    let shown = measured.take_while(fits).collect_vec();
    let right = (ui.max_rect().center().x + total / 2.0).max(bar.left() + total).min(bar.right());
    let mut strip = bar.with_max_x(right).shrink2(egui::vec2(0.0, 3.0));
    for (phase, width, text) in shown {
        let rect = cut::right(&mut strip, width, LINK);
        let (fill, edge, ink) = match phase {
            None => (BRASS, BRASS, INK),
            Some(_) if phase == *reviewing => (CHOSEN, BRASS, TEXT),
            Some(_) => (NIGHT, RULE, MUTED),
        };
        if phase.is_some() {
            painter.hline(rect.right()..=rect.right() + LINK, rect.center().y, Stroke::new(1.0, RULE));
        }
        painter.rect(rect, 13.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        painter.write_within(rect.center(), Align2::CENTER_CENTER, Type::BODY.tint(ink).of(&text), width - 20.0);
        if touch(ui, rect, &text, true).clicked() {
            *reviewing = phase;
        }
    }
}
