//! The pieces that every muster shares: its lines, its heroes, and a row with buttons.

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use crate::{
    look::{Pen, Type, palette::*},
    rules::{Emblem, Hero, HeroFigures, Levy, MusterLine},
    ui::theme::{Button, GAP, cut, row, touch},
};

/// What the points of a line look like on the field, unless they are the host's own.
pub(super) fn emblem_of(source: Levy) -> Option<Emblem> {
    match source {
        Levy::Troops | Levy::Partners => None,
        Levy::Stronghold => Some(Emblem::Pikes),
        Levy::Allies => Some(Emblem::Archers),
        Levy::Rabble => Some(Emblem::Infantry),
        Levy::Sworn => Some(Emblem::Cavalry),
    }
}

/// A title over a note, and the space to their right for buttons.
pub(super) fn entry(ui: &mut Ui, (title, note): (&str, &str), reserved: f32) -> Rect {
    let mut line = row(ui, 38.0);
    let rest = cut::right(&mut line, reserved, GAP);
    two_lines(ui, line, title, note);
    rest.shrink2(vec2(0.0, 4.0))
}

fn two_lines(ui: &Ui, rect: Rect, title: &str, note: &str) {
    let middle = pos2(rect.left(), rect.center().y);
    ui.painter().write_within(middle, Align2::LEFT_BOTTOM, Type::BODY.of(title), rect.width());
    ui.painter().write_within(middle + vec2(0.0, 1.0), Align2::LEFT_TOP, Type::SMALL.of(note), rect.width());
    touch(ui, rect, title, false).on_hover_text(Type::STRONG.of(title).then(Type::NOTE, format!("\n{note}")));
}

fn sum_line(ui: &mut Ui, (emblem, colour): (Emblem, Color32), (title, note): (&str, &str), points: i32) {
    let mut line = row(ui, 36.0);
    ui.painter().art(&format!("emblem-{emblem}"), None, cut::left(&mut line, 26.0, 10.0).center(), 24.0, colour);
    let figure = ui.painter().write(
        line.right_center(),
        Align2::RIGHT_CENTER,
        Type::semibold(17.0).of(points.to_string().replace('-', "−")),
    );
    two_lines(ui, line.with_max_x(figure.left() - GAP), title, note);
}

pub(super) fn lines(ui: &mut Ui, lines: &[MusterLine], (emblem, colour): (Emblem, Color32)) {
    for line in lines {
        let rabble = format!("{}; gone after one battle", line.name);
        let text = match line.source {
            Levy::Troops => (line.name.as_str(), "Troops"),
            Levy::Rabble => ("Mercenary rabble", rabble.as_str()),
            Levy::Sworn => ("Sworn mercenaries", line.name.as_str()),
            Levy::Stronghold => ("Stronghold", line.name.as_str()),
            Levy::Allies => ("Allies", line.name.as_str()),
            Levy::Partners => ("Partners", line.name.as_str()),
        };
        sum_line(ui, (emblem_of(line.source).unwrap_or(emblem), colour), text, line.points);
    }
}

/// The casters who have joined the host. Gives their points.
pub(super) fn casters(ui: &mut Ui, heroes: &[Hero], figures: &HeroFigures, colour: Color32) -> i32 {
    let mut points = 0;
    for hero in heroes.iter().filter(|hero| hero.with_host) {
        sum_line(
            ui,
            (Emblem::Casters, colour),
            ("Spell caster", &format!("{}, level {}", hero.name, hero.level)),
            figures.caster_points,
        );
        points += figures.caster_points;
    }
    points
}

pub(super) fn hero_note(hero: &Hero) -> String {
    format!(
        "Level {}{}, {}",
        hero.level,
        if hero.caster { " caster" } else { "" },
        if hero.with_host { "with the host" } else { "in the heroes' fight" }
    )
}

/// The switch between the host and the heroes' fight. Gives whether it was pressed.
pub(super) fn placing(ui: &Ui, rect: Rect, hero: &Hero, allowed: Result<(), impl std::fmt::Display>) -> bool {
    let tip = "A caster who joins the host adds to its Army Points for the battle, and stays out of the heroes' fight";
    hero.caster && Button::new("Join host").chosen(hero.with_host).tip(tip).unless(allowed).at(ui, rect)
}

/// A large total with a caption beside it.
pub(super) fn total(ui: &mut Ui, points: i32, note: &str) {
    let line = row(ui, 48.0);
    let figure = ui.painter().write(
        line.left_center(),
        Align2::LEFT_CENTER,
        Type::semibold(42.0).of(points.to_string().replace('-', "−")),
    );
    let beside = pos2(figure.right() + 12.0, line.center().y);
    ui.painter().write(
        beside,
        Align2::LEFT_BOTTOM,
        Type::STRONG.of(if points == 1 { "Army Point" } else { "Army Points" }),
    );
    ui.painter().write_within(
        beside + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        Type::NOTE.tint(MUTED).of(note),
        line.right() - beside.x,
    );
}
