//! A stat block outside a game: as a card, and as a line of a list.

use egui::{Align2, Frame, Painter, Pos2, Rect, Stroke, Ui, vec2};
use itertools::Itertools;

use crate::{
    board::draw_portrait,
    files::Figure,
    level::SideId,
    look::{Pen, Type, livery, palette::*},
    rules::{Catalogue, StatBlock, capitalised, signed},
    ui::{
        stats,
        theme::{GAP, cut, paragraph, row, split, stat_tile},
    },
};

/// An army's counter, with its own picture if it has one.
pub fn crest(painter: &Painter, centre: Pos2, size: f32, side: SideId, army: &StatBlock) {
    livery(side).counter(painter, centre, size, Some(army.emblem()));
    if let Some(picture) = &army.picture {
        draw_portrait(painter, picture, centre - vec2(0.0, size * 0.03), size * 0.31);
    }
}

pub fn line(painter: &Painter, mut rect: Rect, side: SideId, army: &StatBlock) {
    crest(painter, cut::left(&mut rect, 36.0, GAP).center(), 36.0, side, army);
    let text = rect.shrink2(vec2(0.0, 4.0));
    painter.write_within(text.left_top(), Align2::LEFT_TOP, Type::serif(19.0).of(&army.name), text.width());
    let figures = format!("{} hp · {}", army.starting_hp(), stats::summary(Catalogue::standard(), army));
    painter.write_within(text.left_bottom(), Align2::LEFT_BOTTOM, Type::SMALL.of(figures), text.width());
}

pub(super) fn show(ui: &mut Ui, army: &StatBlock, side: SideId, doubts: &[String], notes: &[String]) {
    let edge = if doubts.is_empty() { RULE } else { BAD };
    Frame::new().fill(NIGHT).stroke(Stroke::new(1.0, edge)).corner_radius(8).inner_margin(12).show(ui, |ui| {
        let mut head = row(ui, 48.0);
        crest(ui.painter(), cut::left(&mut head, 48.0, 12.0).center(), 48.0, side, army);
        let (name, about) = (Type::serif(23.0).of(&army.name), Type::NOTE.of(stats::description(army)));
        ui.painter().write_within(head.left_top(), Align2::LEFT_TOP, name, head.width());
        ui.painter().write_within(head.left_bottom(), Align2::LEFT_BOTTOM, about, head.width());
        let derived = Figure::derived_in(army);
        let (tiles, marks) = (row(ui, 52.0), row(ui, if derived.is_empty() { 0.0 } else { 12.0 }));
        let (tiles, marks) = (split::<6>(tiles), split::<6>(marks));
        for ((&figure, tile), mark) in Figure::ALL.iter().zip(tiles).zip(marks) {
            let name = if figure == Figure::Consumption { "Upkeep".into() } else { figure.to_string() };
            let is_derived = derived.contains(&figure);
            let source = if is_derived { "is derived by the rules" } else { "is kept as stated" };
            stat_tile(ui, tile, &figure.of(army).replace('-', "−"), Type::SMALL.of(name))
                .on_hover_text(Type::sans(13.0).of(format!("{figure} {source}")));
            if is_derived {
                ui.painter().write(mark.center(), Align2::CENTER_CENTER, Type::SMALL.tint(BRASS).of("derived"));
            }
        }
        let ranged = army.ranged_om.map(signed).or(army.ranged.then(|| "yes".into()));
        let commander = army.commander.iter().map(|leader| {
            let (name, charisma) = (&leader.name, signed(leader.charisma));
            let figures =
                format!("{name} (Cha {charisma}, Soldier {}, Leadership {})", leader.ranks, leader.leadership);
            [&figures].into_iter().chain(&leader.boons).join(", ")
        });
        let lines = [
            ("Morale", signed(army.morale)),
            ("Wounded", army.current_hp.iter().map(|hp| format!("{hp} hp left")).join("")),
            ("Ranged", ranged.unwrap_or_default()),
            ("Tactics", army.tactics.join(", ")),
            ("Resources", army.resources.join(", ")),
            ("Special", army.special.iter().chain(&army.gained).join(", ")),
            ("Commander", commander.collect()),
        ];
        for (label, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
            paragraph(ui, Type::NOTE.of(format!("{label}  ")).then(Type::BODY, text));
        }
        for doubt in doubts {
            paragraph(ui, Type::semibold(13.0).tint(BAD).of("Check  ").then(Type::sans(13.0), capitalised(doubt)));
        }
        notes.iter().for_each(|note| drop(paragraph(ui, Type::NOTE.tint(BRASS).of(capitalised(note)))));
    });
}
