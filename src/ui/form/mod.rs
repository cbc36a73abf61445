//! Forms: a column of labelled lines, each with its tooltip.

use std::{fmt::Display, str::FromStr};

use egui::{Align2, Key, Popup, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, vec2};
use itertools::Itertools;

use super::theme::{
    Button, GAP, cut, described_option, dropdown, heading, inside, option, paragraph, row, text_field, touch,
};
use crate::{
    look::{Pen, Type, palette::*},
    map::Hex,
    rules::{Catalogue, Kind, capitalised, fold},
};

pub const LINE: f32 = 30.0;
const LABEL: f32 = 104.0;

/// A line's label and its tooltip.
pub type Words<'a> = (&'a str, &'a str);

pub fn tip(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.id().with(("tip", rect.min.x as i32, rect.min.y as i32));
    ui.interact(rect, id, Sense::hover()).on_hover_text(Type::sans(13.0).of(text));
}

pub fn note(ui: &mut Ui, text: impl AsRef<str>) {
    paragraph(ui, Type::NOTE.of(text));
}

/// A column that scrolls, by Page Up and Page Down too.
pub fn column<T>(ui: &mut Ui, rect: Rect, name: &str, lines: impl FnOnce(&mut Ui) -> T) -> T {
    inside(ui, rect, name, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, 5.0);
        let paged = |ui: &mut Ui| {
            let pressed = |key| f32::from(super::theme::keys_live(ui) && ui.input(|input| input.key_pressed(key)));
            let pages = pressed(Key::PageUp) - pressed(Key::PageDown);
            if pages != 0.0 {
                ui.scroll_with_delta(vec2(0.0, pages * rect.height() * 0.8));
            }
            lines(ui)
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, paged).inner
    })
}

pub fn field<T>(ui: &mut Ui, (label, about): Words, control: impl FnOnce(&mut Ui, Rect) -> T) -> T {
    let whole = row(ui, LINE);
    let mut rest = whole;
    let place = cut::left(&mut rest, LABEL.min(whole.width() * 0.45), 4.0);
    ui.painter().write_within(place.left_center(), Align2::LEFT_CENTER, Type::NOTE.of(label), place.width());
    let result = control(ui, rest);
    tip(ui, whole, about);
    result
}

/// Labels a field for screen readers, and scrolls to it when Tab reaches it.
fn named(response: Response, label: &str) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

pub fn text(ui: &mut Ui, words: Words, value: &mut String) {
    field(ui, words, |ui, rect| named(text_field(ui, rect, value, ""), words.0));
}

/// Several lines of text. The tooltip is also the hint in an empty box.
pub fn prose(ui: &mut Ui, (label, about): Words, value: &mut String, height: f32) -> Response {
    let rect = row(ui, height);
    let edit = TextEdit::multiline(value).hint_text(about.to_owned()).margin(vec2(10.0, 6.0));
    let response = column(ui, rect, &format!("{label} {}", rect.top()), |ui| {
        let rows = ((height - 14.0) / ui.text_style_height(&egui::TextStyle::Body)) as usize;
        ui.add(edit.desired_width(f32::INFINITY).desired_rows(rows))
    });
    named(response, label)
}

/// Shows a value, or what is being typed in its place. Gives the text.
fn typed(ui: &mut Ui, words: Words, shown: String, hint: &str) -> (Response, String) {
    field(ui, words, |ui, rect| {
        let id = ui.id().with(("typed", rect.min.x as i32, rect.min.y as i32));
        let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or(shown);
        let response = named(text_field(ui, rect, &mut text, hint), words.0);
        let typing = response.has_focus();
        ui.data_mut(|data| if typing { _ = data.insert_temp(id, text.clone()) } else { data.remove::<String>(id) });
        (response, text.trim().to_owned())
    })
}

/// Blank is `None`, and shows the hint. What cannot be read is ringed, and changes nothing.
pub fn optional<T: FromStr + Display>(ui: &mut Ui, words: Words, value: &mut Option<T>, hint: &str) {
    let (response, text) = typed(ui, words, value.iter().join(""), hint);
    match text.replace('−', "-").parse() {
        _ if text.is_empty() && response.changed() => *value = None,
        Ok(read) if response.changed() => *value = Some(read),
        Err(_) if !text.is_empty() => refuse(ui, &response),
        _ => {}
    }
}

fn refuse(ui: &Ui, field: &Response) {
    ui.painter().rect_stroke(field.rect, 6.0, Stroke::new(2.0, BAD), StrokeKind::Inside);
}

pub fn value<T: FromStr + Display + Copy>(ui: &mut Ui, words: Words, value: &mut T) {
    let mut typed = Some(*value);
    optional(ui, words, &mut typed, "");
    *value = typed.unwrap_or(*value);
}

/// A hex that changes only on Enter, for something that must not wander while its hex is typed.
pub fn destination(ui: &mut Ui, words: Words, hex: &mut Hex) {
    let (response, text) = typed(ui, words, hex.to_string(), "");
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Tab)) {
        *hex = text.parse().unwrap_or(*hex);
    }
}

/// Gives a new name, as long as it is not blank or one of the `others`.
pub fn rename(ui: &mut Ui, about: &str, name: &str, others: &[String]) -> Option<String> {
    let (response, text) = typed(ui, ("Name", about), name.into(), "");
    let is_taken = || fold(&text) != fold(name) && others.iter().any(|other| fold(other) == fold(&text));
    if text.is_empty() || is_taken() {
        refuse(ui, &response);
        return None;
    }
    response.changed().then_some(text)
}

pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    words: Words,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) {
    field(ui, words, |ui, rect| {
        dropdown(ui, rect, ("", &name(value)), None, |ui| {
            for choice in choices {
                if option(ui, &name(&choice), "", choice == *value) {
                    *value = choice;
                }
            }
        });
    });
}

pub fn word<T: PartialEq + Clone + Display>(ui: &mut Ui, words: Words, value: &mut T, choices: &[T]) {
    pick(ui, words, value, choices.iter().cloned(), |choice| capitalised(choice));
}

/// One of the choices, or what `none` says.
pub fn maybe<T: PartialEq + Clone + Display>(
    ui: &mut Ui,
    words: Words,
    value: &mut Option<T>,
    choices: &[T],
    none: &str,
) {
    let choices = [None].into_iter().chain(choices.iter().cloned().map(Some));
    pick(ui, words, value, choices, |choice| choice.as_ref().map_or(none.into(), capitalised));
}

fn listed<T: Display>(chosen: &[T]) -> String {
    if chosen.is_empty() { "None".into() } else { chosen.iter().map(capitalised).join(", ") }
}

fn toggle<T>(chosen: &mut Vec<T>, place: Option<usize>, choice: T) {
    match place {
        Some(place) => drop(chosen.remove(place)),
        None => chosen.push(choice),
    }
}

/// Any number of the choices. One that is chosen but is no longer a choice can still be taken out.
pub fn several<T: PartialEq + Clone + Display>(ui: &mut Ui, words: Words, chosen: &mut Vec<T>, choices: &[T]) {
    field(ui, words, |ui, rect| {
        dropdown(ui, rect, ("", &listed(chosen)), None, |ui| {
            let strays = chosen.iter().filter(|one| !choices.contains(one)).cloned().collect_vec();
            for choice in strays.iter().chain(choices) {
                let place = chosen.iter().position(|one| one == choice);
                if option(ui, &capitalised(choice), "", place.is_some()) {
                    toggle(chosen, place, choice.clone());
                }
            }
        });
    });
}

/// Any number of the catalogue's entries of one kind, each with its text.
pub fn entries(ui: &mut Ui, words: Words, chosen: &mut Vec<String>, (catalogue, kind): (&Catalogue, Kind)) {
    field(ui, words, |ui, rect| {
        dropdown(ui, rect, ("", &listed(chosen)), None, |ui| {
            let known = catalogue.of_kind(kind).map(|held| (held.called.to_string(), held.entry.text.to_string()));
            let written = chosen.iter().map(|name| {
                let text = catalogue.find(name).map(|held| held.entry.text.to_string());
                (name.clone(), text.unwrap_or("It has no automatic effect.".into()))
            });
            for (name, text) in written.chain(known).unique_by(|(name, _)| fold(name)).collect_vec() {
                let place = chosen.iter().position(|one| *one == name);
                if described_option(ui, (&name, "", &text), place.is_some(), Ok(())) {
                    toggle(chosen, place, name);
                }
            }
        });
    });
}

pub fn switch(ui: &mut Ui, (label, about): Words, on: &mut bool) {
    let mut rect = row(ui, 24.0);
    *on ^= touch(ui, rect, label, true).on_hover_text(Type::sans(13.0).of(about)).clicked();
    let (mark, painter) = (cut::left(&mut rect, 24.0, 6.0).shrink(3.0), ui.painter());
    let (fill, edge) = if *on { (CHOSEN, BRASS) } else { (WELL, CONTROL_EDGE) };
    painter.rect(mark, 4.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    if *on {
        let tick = [vec2(-4.5, 0.0), vec2(-1.5, 3.5), vec2(4.5, -4.0)].map(|offset| mark.center() + offset);
        painter.line(tick.into(), Stroke::new(2.0, BRASS));
    }
    painter.write_within(rect.left_center(), Align2::LEFT_CENTER, Type::BODY.of(label), rect.width());
}

pub fn button(ui: &mut Ui, words: Words) -> bool {
    buttons(ui, [words]).is_some()
}

/// Buttons side by side. Gives the place of the one that was pressed.
pub fn buttons<const N: usize>(ui: &mut Ui, words: [Words; N]) -> Option<usize> {
    let rects = super::theme::split::<N>(row(ui, LINE));
    let pressed = words.into_iter().zip(rects).map(|((label, about), rect)| Button::new(label).tip(about).at(ui, rect));
    pressed.collect_vec().into_iter().position(|pressed| pressed)
}

/// A button for what cannot be undone. The first press arms it for `which`, and the second gives that back.
pub fn twice<T: PartialEq>(ui: &Ui, rect: Rect, button: Button, armed: &mut Option<T>, which: T) -> Option<T> {
    let is_armed = armed.as_ref() == Some(&which);
    match button.chosen(is_armed).at(ui, rect) {
        true if is_armed => return armed.take(),
        true => *armed = Some(which),
        false => {}
    }
    None
}

/// Keeps the Escape that leaves a field or closes a list from closing the screen too. Call it before the screen's
/// controls. Gives whether a field was being typed in.
pub fn guard_escape(ui: &Ui) -> bool {
    let (id, typing) = (egui::Id::new("was typing"), ui.ctx().text_edit_focused());
    let was_typing = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), typing));
    if (was_typing || Popup::is_any_open(ui.ctx())) && swallow(ui, Key::Escape) {
        Popup::close_all(ui.ctx());
    }
    was_typing
}

/// Takes a key press, even from a field.
pub fn swallow(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

/// A heading, with a button that removes what it heads. Gives whether that was pressed.
pub fn removable(ui: &mut Ui, title: &str, allowed: Result<(), &str>) -> bool {
    ui.add_space(4.0);
    let mut line = row(ui, 26.0);
    let remove = cut::right(&mut line, 72.0, GAP);
    inside(ui, line, title, |ui| heading(ui, title));
    Button::new("Remove").tip(format!("Remove {title}")).unless(allowed).at(ui, remove)
}

/// Each item under a heading of its own. The first `kept` belong to a game in progress, and cannot be removed.
pub fn each<T>(
    ui: &mut Ui,
    noun: &str,
    items: &mut Vec<T>,
    kept: usize,
    mut lines: impl FnMut(&mut Ui, usize, &mut T),
) {
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate() {
        let allowed = if index < kept { Err("A game in progress keeps it.") } else { Ok(()) };
        removed = removable(ui, &format!("{noun} {}", index + 1), allowed).then_some(index).or(removed);
        lines(ui, index, item);
    }
    removed.map(|index| items.remove(index));
}
