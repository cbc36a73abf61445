//! The live list of what is wrong with a level, and where each fault is mended.

use egui::{Align2, Rect, Ui, vec2};
use itertools::Itertools;

use super::{draft::Draft, pages::Page};
use crate::{
    level::LevelSetup,
    look::{Pen, Type, palette::*},
    map::Hex,
    rules::{Fault, capitalised, count},
    ui::{
        form,
        theme::{GAP, cut, list_row, row},
    },
};

const MOST_LISTED: usize = 50;

/// The page that a fault is on, its hex, and the name of what has it.
pub(super) fn locate(fault: &Fault, setup: &LevelSetup) -> (Page, Option<Hex>, Option<String>) {
    let parts = fault.path.split('/').skip(1).collect_vec();
    let index = parts.get(1).and_then(|index| index.parse::<usize>().ok());
    let numbered = |noun: &str| index.map(|index| format!("{noun} {}", index + 1));
    let placed = match (parts.first().copied().unwrap_or_default(), index) {
        ("armies", Some(index)) => setup.armies.get(index).map(|placed| (placed.at, placed.army.name.as_str())),
        ("hosts", Some(index)) => setup.hosts.get(index).map(|host| (host.at, host.name.as_str())),
        ("sites", Some(index)) => setup.sites.get(index).map(|site| (site.at, site.name.as_str())),
        ("notes", Some(index)) => setup.notes.get(index).map(|note| (note.at, "A note")),
        ("armies", None) => return (Page::Hex, None, None),
        ("map", _) => return (Page::Map, None, None),
        ("sides", _) => return (Page::Sides, None, numbered("Side")),
        ("allies", _) => return (Page::Sides, None, numbered("Ally")),
        ("mercenaries", _) => return (Page::Sides, None, numbered("Company")),
        ("objectives", _) => return (Page::Goals, None, numbered("Objective")),
        ("events", _) => return (Page::Events, None, numbered("Event")),
        _ => None,
    };
    placed.map_or((Page::Level, None, None), |(hex, name)| (Page::Hex, Some(hex), Some(name.into())))
}

/// Takes its room off the bottom of a column. Gives the place of a fault that was clicked.
pub(super) fn show(ui: &mut Ui, column: &mut Rect, Draft { faults, setup, .. }: &Draft) -> Option<(Page, Option<Hex>)> {
    let list = cut::bottom(column, 48.0 * faults.len().min(3) as f32, 0.0);
    let head = cut::bottom(column, 28.0, GAP);
    ui.painter().hline(head.x_range(), head.top(), (1.0, RULE));
    let verdict = match faults.len() {
        0 => Type::STRONG.tint(GOOD).of("No faults: ready to play"),
        found => Type::STRONG.tint(BAD).of(format!("{} to mend", count(found, "fault", "faults"))),
    };
    ui.painter().write(head.left_center() + vec2(0.0, 2.0), Align2::LEFT_CENTER, verdict);
    let mut clicked = None;
    form::column(ui, list, "faults", |ui| {
        for fault in faults.iter().take(MOST_LISTED) {
            let (page, hex, subject) = locate(fault, setup);
            let text =
                subject.map_or_else(|| capitalised(&fault.cause), |subject| format!("{subject}: {}", fault.cause));
            let mut words = egui::text::LayoutJob::from(Type::sans(13.0).of(&text));
            words.wrap.max_width = ui.available_width() - 12.0;
            let galley = ui.painter().layout_job(words);
            let rect = row(ui, galley.size().y + 8.0);
            if list_row(ui, rect, &text, false).on_hover_text(Type::sans(13.0).of("Go to it")).clicked() {
                clicked = Some((page, hex));
            }
            ui.painter().galley(rect.min + vec2(6.0, 4.0), galley, TEXT);
        }
    });
    clicked
}
