//! What became of each army.

use egui::{Align2, Rect, ScrollArea, Ui, pos2, vec2};
use itertools::Itertools;

use super::Fight;
use crate::{
    chronicle::{self, fate_text},
    game::{News, armies::BattleNews},
    look::{Pen, Type, livery, palette::*},
    rules::{Fate, capitalised},
    ui::theme::{GAP, PADDING, brackets, cut, inside, panel, row, touch},
};

/// The panel stays blank until `concluded`, so that it does not give away dice that are still rolling.
pub(super) fn show(ui: &mut Ui, rect: Rect, fight: Fight, concluded: bool) {
    let view = fight.view;
    panel(ui.painter(), rect, if concluded { BRASS_EDGE } else { RULE });
    if !concluded {
        return;
    }
    brackets(ui.painter(), rect, BRASS);
    let mut body = rect.shrink2(vec2(PADDING + 4.0, 10.0));
    let head = cut::top(&mut body, 32.0, 4.0);
    let ending = News::BattleEnded { at: fight.battle.hex, winner: fight.battle.result.flatten() };
    if let Some(line) = chronicle::line(view, &ending) {
        let label = ui.painter().write(head.right_center(), Align2::RIGHT_CENTER, Type::CAPITALS.of("AFTERMATH"));
        ui.painter().write_within(
            head.left_center(),
            Align2::LEFT_CENTER,
            Type::serif(25.0).of(line.headline),
            label.left() - head.left(),
        );
    }
    let fates = fight.last_phase().filter(|news| !news.is_detail()).collect_vec();
    let height = (body.height() / fates.len() as f32).clamp(34.0, 48.0).floor();
    inside(ui, body, "aftermath", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for &news in fates.iter().rev() {
                let &BattleNews::Aftermath { army, fate, .. } = news else { continue };
                let (Some(force), mut line) = (view.forces.get(&army), row(ui, height)) else { continue };
                let lost = view.commanders.iter().filter(|commander| commander.lost && commander.rides_with == army);
                let mut sentences = fate_text(view, news)
                    .into_iter()
                    .chain(lost.map(|commander| format!("{} is lost with it", commander.profile.name)));
                let (detail, painter) = (sentences.join(". "), ui.painter());
                touch(ui, line, &format!("{}: {fate}", force.name), false).on_hover_text(Type::sans(13.0).of(&detail));
                livery(force.side).counter(painter, cut::left(&mut line, 30.0, GAP).center(), 30.0, Some(force.emblem));
                let colour = match fate {
                    Fate::Victorious => GOOD,
                    Fate::Held | Fate::Withdrawn => BRASS,
                    _ => BAD,
                };
                let middle = pos2(line.left(), line.center().y);
                let title =
                    Type::STRONG.of(&*force.name).then(Type::STRONG.tint(colour), format!("   {}", capitalised(fate)));
                painter.write_within(middle, Align2::LEFT_BOTTOM, title, line.width());
                painter.write_within(middle, Align2::LEFT_TOP, Type::NOTE.of(detail), line.width());
            }
        });
    });
}
