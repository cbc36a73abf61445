//! The chronicle and the roster. Each gives the army that was clicked.

use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use itertools::Itertools;

use super::army_card::status;
use crate::{
    chronicle::{self, Line},
    game::{View, campaign::ForceId},
    look::{Pen, Type, livery, palette::*},
    ui::theme::{GAP, cut, list_row, paragraph, row},
};

const ROW: f32 = 42.0;

pub(in crate::ui) fn chronicle(ui: &mut Ui, view: &View) -> Option<ForceId> {
    let lines =
        view.recent.iter().filter_map(|report| Some((report.day, chronicle::line(view, &report.news)?))).collect_vec();
    if lines.is_empty() {
        paragraph(ui, Type::NOTE.of("Nothing has happened yet."));
    }
    rows(ui, "chronicle", &lines, |ui, rect, (day, Line { side, force, headline, detail })| {
        let response = list_row(ui, rect, headline, false)
            .on_hover_text(Type::STRONG.of(headline).then(Type::sans(13.0), format!("\n{detail}")));
        let badge = two_lines(ui, rect, (headline, &format!("Day {day}")), Type::NOTE.of(detail));
        match side {
            Some(side) => livery(*side).counter(ui.painter(), badge, 18.0, None),
            None => ui.painter().diamond(badge, 5.0, BRASS, egui::Stroke::NONE),
        }
        force.filter(|force| response.clicked() && view.forces.contains_key(force))
    })
}

/// The side whose turn it is comes first.
pub(super) fn roster(ui: &mut Ui, view: &View, selected: Option<ForceId>) -> Option<ForceId> {
    let forces = view.on_map().sorted_by_key(|force| (force.side != view.turn, force.side)).collect_vec();
    rows(ui, "roster", &forces, |ui, rect, force| {
        let response = list_row(ui, rect, &force.name, Some(force.id) == selected);
        let hp = view.armies.get(&force.id).map(|army| format!("{}/{} hp", army.hp, army.stats.max_hp()));
        let hp = hp
            .or(view.hosts.get(&force.id).map(|host| crate::rules::count(host.points(), "point", "points")))
            .unwrap_or_default();
        let (state, colour) = status(view, force);
        let badge = two_lines(ui, rect.shrink2(vec2(4.0, 0.0)), (&force.name, &hp), Type::NOTE.tint(colour).of(state));
        livery(force.side).counter(ui.painter(), badge, 26.0, Some(force.emblem));
        response.clicked().then_some(force.id)
    })
}

fn rows<T>(ui: &mut Ui, name: &str, items: &[T], show: impl Fn(&Ui, Rect, &T) -> Option<ForceId>) -> Option<ForceId> {
    let list = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    let shown = list.show_rows(ui, ROW, items.len(), |ui, visible| {
        items[visible].iter().fold(None, |picked, item| {
            let rect = row(ui, ROW);
            show(ui, rect, item).or(picked)
        })
    });
    shown.inner
}

/// Gives the place for the row's badge.
fn two_lines(ui: &Ui, mut rect: Rect, (headline, aside): (&str, &str), detail: crate::look::Words) -> egui::Pos2 {
    let (badge, painter) = (cut::left(&mut rect, 24.0, GAP).center(), ui.painter());
    let text = rect.shrink2(vec2(0.0, 3.5)).with_max_x(rect.right() - 4.0);
    let aside = painter.write(text.right_top() + vec2(0.0, 1.0), Align2::RIGHT_TOP, Type::SMALL.of(aside));
    painter.write_within(text.left_top(), Align2::LEFT_TOP, Type::BODY.of(headline), aside.left() - text.left() - 6.0);
    painter.write_within(text.left_bottom(), Align2::LEFT_BOTTOM, detail, text.width());
    badge
}
