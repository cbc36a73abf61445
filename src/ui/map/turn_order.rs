//! The sides in the top bar, with the one whose turn it is lit.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};
use itertools::Itertools;

use crate::{
    game::Awaiting,
    level::SideId,
    look::{Pen, Type, livery, palette::*},
    play::Session,
    ui::theme::{cut, touch},
};

const BADGE: f32 = 52.0;

pub(super) fn show(ui: &Ui, bar: Rect, session: &Session) {
    let (view, painter) = (&session.view, ui.painter());
    let player = |side: SideId| session.player_name(side);
    let is_active = |side: SideId| side == view.turn && view.outcome().is_none();
    let words = |side: SideId| {
        let name = view.level.side_name(side);
        let deed = if matches!(view.awaiting, Awaiting::Marches(_)) { "march" } else { "battles" };
        match player(side) {
            _ if !is_active(side) => Type::BODY.tint(MUTED).of(name),
            Some(player) => Type::STRONG.of(name).then(Type::BODY.tint(BRASS), format!("  {player}’s {deed}")),
            None => Type::STRONG.of(name).then(Type::BODY.tint(BRASS), format!("  your {deed}")),
        }
    };
    let mut widths =
        view.level.sides().map(|side| painter.lay_out(words(side)).size().x.min(280.0) + BADGE).collect_vec();
    if widths.iter().sum::<f32>() > bar.width() {
        view.level.sides().filter(|&side| !is_active(side)).for_each(|side| widths[side.0] = 38.0);
    }
    let total: f32 = widths.iter().sum();
    let left = (ui.max_rect().center().x - total / 2.0).min(bar.right() - total).max(bar.left());
    let mut strip = bar.with_min_x(left).expand2(vec2(0.0, 3.0));
    for (side, width) in view.level.sides().zip(widths) {
        let rect = cut::left(&mut strip, width, 0.0);
        if is_active(side) {
            painter.rect(
                rect,
                19.0,
                NIGHT.lerp_to_gamma(livery(side).cloth, 0.35),
                Stroke::new(1.5, BRASS),
                StrokeKind::Inside,
            );
        }
        livery(side).counter(painter, rect.left_center() + vec2(22.0, 0.0), 22.0, None);
        if width > BADGE {
            painter.write_within(rect.left_center() + vec2(39.0, 0.0), Align2::LEFT_CENTER, words(side), width - BADGE);
        }
        let allies = view.level.sides().filter(|&other| other != side && !view.level.are_enemies(side, other));
        let about = [view.level.side_name(side).to_owned()]
            .into_iter()
            .chain(player(side).map(|name| format!("played by {name}")));
        let about = about.chain(allies.map(|ally| format!("ally of {}", view.level.side_name(ally)))).join(", ");
        touch(ui, rect, &about, false).on_hover_text(Type::sans(13.0).of(&about));
    }
}
