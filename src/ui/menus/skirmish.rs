//! The choices that a skirmish is made from.

use egui::Ui;

use crate::{
    level::RuleSet,
    rules::capitalised,
    skirmish::Skirmish,
    ui::theme::{Button, GAP, choose, cut, number_field, row, split},
};

const SIZES: [([usize; 2], &str); 4] =
    [([15, 11], "Small"), ([21, 15], "Medium"), ([31, 23], "Large"), ([45, 33], "Vast")];

pub(super) fn another() -> u64 {
    rand::random_range(1..100_000)
}

pub(super) fn choices(ui: &mut Ui, skirmish: &mut Skirmish) {
    let ([size, sides], [rules, armies], [mut number, again]) =
        (split(row(ui, 32.0)), split(row(ui, 32.0)), split(row(ui, 32.0)));
    let size_name = |size| {
        SIZES
            .iter()
            .find(|named| named.0 == size)
            .map_or(String::new(), |([columns, rows], name)| format!("{name} {columns}×{rows}"))
    };
    choose(ui, size, "Map", &mut skirmish.size, &SIZES.map(|named| named.0), size_name);
    let mut each = skirmish.armies.map_or(5, |all| all / skirmish.sides);
    choose(ui, sides, "Sides", &mut skirmish.sides, &[2, 3, 4, 5, 6], |sides| sides.to_string());
    choose(ui, rules, "Rules", &mut skirmish.rules, RuleSet::ALL, capitalised);
    choose(ui, armies, &capitalised(skirmish.rules.force_nouns().1), &mut each, &[3, 4, 5, 6, 8, 12, 20], |each| {
        format!("{each} a side")
    });
    skirmish.armies = Some(each * skirmish.sides);
    let mut seed = skirmish.seed as i32;
    number_field(ui, cut::right(&mut number, 110.0, GAP), &mut seed)
        .on_hover_text("The same seed and choices give the same skirmish");
    crate::ui::theme::caption(ui, number, "Seed");
    skirmish.seed = if Button::new("Another map").key(Some(egui::Key::R)).at(ui, again) {
        another()
    } else {
        seed.unsigned_abs().into()
    };
}
