//! Passing the keyboard in a game with secrets: the curtain, and the recap behind it.

use egui::{Align2, Rect, Ui, vec2};

use super::theme::{Button, paragraph};
use crate::{
    chronicle,
    game::{News, View},
    level::SideId,
    look::{Pen, Type, livery, palette::*},
    play::Session,
};

/// Covers the whole screen. Gives whether the next player has raised it.
pub(super) fn curtain(ui: &Ui, session: &Session, side: SideId) -> bool {
    let (screen, painter, colours) = (ui.max_rect(), ui.painter(), livery(side));
    painter.fade(screen, 0.0, NIGHT.lerp_to_gamma(colours.cloth, 0.3), WELL);
    colours.counter(painter, screen.center() - vec2(0.0, 140.0), 150.0, None);
    let write = |down: f32, words| {
        painter.write_within(screen.center() + vec2(0.0, down), Align2::CENTER_CENTER, words, screen.width() - 80.0)
    };
    write(0.0, Type::serif(52.0).of(format!("Pass the keyboard to {}", session.player(side))));
    write(
        56.0,
        Type::italic(23.0).tint(BRASS).of(format!(
            "Day {}. Only {} should look from here on.",
            session.view.day,
            session.view.level.side_name(side)
        )),
    );
    Button::main("I am ready").at(ui, Rect::from_center_size(screen.center() + vec2(0.0, 140.0), vec2(260.0, 48.0)))
}

/// What a side has seen since its last turn began, oldest first, apart from its own marches.
pub(super) fn news_for(view: &View, side: SideId) -> Vec<chronicle::Line> {
    let mut turns = 0;
    let since = view.recent.iter().take_while(|report| {
        turns += usize::from(report.news == News::TurnBegan(side));
        turns < 2
    });
    let news = since.filter(|report| !matches!(report.news, News::Marched { force, .. } if view.forces.get(&force).is_some_and(|force| force.side == side)));
    let mut lines: Vec<_> = news.filter_map(|report| chronicle::line(view, &report.news)).collect();
    lines.reverse();
    lines
}

pub(super) fn recap(ui: &mut Ui, lines: &[chronicle::Line]) {
    for line in lines {
        let ink = line.side.map_or(TEXT, |side| livery(side).bright);
        paragraph(
            ui,
            Type::STRONG.tint(ink).of(&line.headline).then(Type::BODY.tint(MUTED), format!("  {}", line.detail)),
        );
    }
}
