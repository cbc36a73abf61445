//! The searchable rules reference, and the underlined terms that open it.

use egui::{Align2, Color32, Context, Rect, ScrollArea, Stroke, StrokeKind, Ui, vec2};
use itertools::Itertools;

use super::{
    Desk,
    theme::{Action, Button, cut, dialog, explain, heading, inside, paragraph, row, text_field, touch},
};
use crate::{
    chronicle::reference::{NO_EFFECT, heading_of, search, small_print},
    game::{View, campaign::ForceId},
    look::{Pen, Type, palette::*},
    rules::{Catalogue, Held, Kind},
};

/// Gives whether it was closed.
pub(super) fn show(ctx: &Context, catalogue: &Catalogue, words: &mut String) -> bool {
    dialog(ctx, "Rules reference", 720.0, |ui| {
        let line = row(ui, 36.0);
        let field = text_field(ui, line, words, "Search tactics, boons, resources, conditions and abilities");
        let page = row(ui, (ctx.content_rect().height() - 270.0).min(640.0));
        inside(ui, page, "entries", |ui| {
            ScrollArea::vertical().id_salt(&*words).auto_shrink(false).show(ui, |ui| entries(ui, catalogue, words))
        });
        let done = cut::right(&mut row(ui, 40.0), 170.0, 0.0);
        let closed = Button::of(Action::Back).label("Done").brass(true).at(ui, done);
        field.request_focus();
        closed || ui.input(|input| input.key_pressed(Action::Back.describe().1))
    })
}

fn entries(ui: &mut Ui, catalogue: &Catalogue, words: &str) {
    let found = Kind::ALL
        .iter()
        .map(|&kind| (kind, search(catalogue, kind, words).collect_vec()))
        .filter(|(_, entries)| !entries.is_empty());
    let found = found.sorted_by_key(|(_, entries)| !entries[0].name.eq_ignore_ascii_case(words)).collect_vec();
    if found.is_empty() {
        paragraph(ui, Type::italic(19.0).tint(MUTED).of("Nothing in the catalogue has those words."));
    }
    for (kind, entries) in found {
        heading(ui, heading_of(kind));
        for entry in entries {
            let words = Type::serif(19.0).of(&*entry.name).then(Type::BODY, format!("\n{} ", entry.text));
            paragraph(ui, words.then(Type::NOTE, small_print(entry)));
        }
    }
}

/// One item of an army's lists.
pub(super) struct Term {
    pub label: String,
    pub note: String,
    /// Its name in the reference.
    entry: Option<String>,
    acts: bool,
}

impl Term {
    fn of(held: &Held) -> Self {
        let note =
            if held.entry.is_inert() { format!("{} {NO_EFFECT}.", held.entry.text) } else { held.entry.text.clone() };
        Self { label: held.to_string(), note, entry: Some(held.entry.name.to_string()), acts: !held.entry.is_inert() }
    }

    fn unknown(name: &str) -> Self {
        Self { label: name.into(), note: format!("Not in the catalogue. {NO_EFFECT}."), entry: None, acts: false }
    }

    /// An army's tactics, resources and abilities, and its commander's boons.
    pub fn all_of(view: &View, id: ForceId) -> Vec<Self> {
        let (army, catalogue) = (&view.armies[&id], view.level.catalogue());
        let tactics = view.at_rest(id).map(|army| army.tactics()).unwrap_or_default();
        let boons = view.commander_of(army).into_iter().flat_map(|commander| &commander.profile.boons);
        let boons = boons.map(|name| catalogue.find(name).map_or_else(|| Self::unknown(name), |held| Self::of(&held)));
        let unknown = army.kit.unknown.iter().map(|name| Self::unknown(name));
        tactics.iter().chain(&army.kit.held).map(Self::of).chain(boons).chain(unknown).collect()
    }

    pub fn chip(&self, ui: &mut Ui, desk: &mut Desk) {
        let label =
            if self.acts { self.label.clone() } else { format!("{} · {}", self.label, NO_EFFECT.to_lowercase()) };
        let (rect, written) = chip(ui, &label, if self.acts { TEXT } else { MUTED });
        let response = touch(ui, rect, &label, self.entry.is_some());
        if self.entry.is_some() {
            ui.painter().hline(written.x_range(), written.bottom() - 0.5, Stroke::new(1.0, BRASS.gamma_multiply(0.7)));
        }
        if response.clicked() {
            desk.look_up.clone_from(&self.entry);
        }
        explain(response, &self.label, None, &self.note);
    }
}

/// Gives the chip's place, and that of its words.
pub(super) fn chip(ui: &mut Ui, text: &str, colour: Color32) -> (Rect, Rect) {
    let words = Type::sans(13.0).tint(colour).of(text);
    let width = ui.painter().lay_out(words.clone()).size().x.min(270.0);
    let rect = ui.allocate_space(vec2(width + 20.0, 24.0)).1;
    ui.painter().rect(rect, 12.0, RAISED, Stroke::new(1.0, RULE), StrokeKind::Inside);
    (rect, ui.painter().write_within(rect.center(), Align2::CENTER_CENTER, words, width))
}
