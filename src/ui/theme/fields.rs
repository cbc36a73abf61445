//! Text fields and drop-down lists.

use egui::{
    Align2, FocusDirection, Key, Modifiers, Popup, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui,
    vec2,
};

use super::{
    CONTROL_RADIUS, DISABLED,
    button::{control, focus_the_next_control},
    cut, list_row, row,
};
use crate::look::{Pen, Type, palette::*};

pub fn text_field(ui: &mut Ui, rect: Rect, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(hint.to_owned())
        .margin(vec2(10.0, 4.0))
        .vertical_align(egui::Align::Center);
    ui.place(rect, field.char_limit(1_000).id_salt((rect.min.x as i32, rect.min.y as i32)))
}

/// While it is being typed in, what is not a whole number counts as 0.
pub fn number_field(ui: &mut Ui, rect: Rect, value: &mut i32) -> Response {
    let id = ui.id().with(("number", rect.min.x as i32, rect.min.y as i32));
    let mut text = ui
        .data(|data| data.get_temp::<String>(id))
        .unwrap_or_else(|| if *value == 0 { String::new() } else { value.to_string() });
    let response = text_field(ui, rect, &mut text, "0");
    if response.changed() {
        *value = text.trim().replace(['−', '–'], "-").parse::<i64>().unwrap_or(0).clamp(-1_000_000_000, 1_000_000_000)
            as i32;
    }
    let typing = response.has_focus();
    ui.data_mut(|data| if typing { _ = data.insert_temp(id, text) } else { data.remove::<String>(id) });
    response
}

pub fn dropdown(
    ui: &Ui,
    rect: Rect,
    (label, value): (&str, &str),
    refusal: Option<String>,
    options: impl FnOnce(&mut Ui),
) {
    let response = control(ui, rect, if label.is_empty() { value } else { label }, refusal.is_none());
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if refusal.is_none() { 1.0 } else { DISABLED });
    let edge = if response.hovered() && refusal.is_none() { MUTED } else { CONTROL_EDGE };
    painter.rect(rect, CONTROL_RADIUS, RAISED, Stroke::new(1.0, edge), StrokeKind::Inside);
    let words =
        Type::NOTE.of(if label.is_empty() { String::new() } else { format!("{label}  ") }).then(Type::STRONG, value);
    painter.write_within(rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, words, rect.width() - 40.0);
    let tip = rect.right_center() + vec2(-16.0, 3.0);
    painter.line(vec![tip + vec2(-5.0, -5.0), tip, tip + vec2(5.0, -5.0)], Stroke::new(1.6, MUTED));
    match refusal {
        Some(reason) => drop(response.on_hover_text(Type::sans(13.0).of(reason))),
        None => {
            let tip = if label.is_empty() { value.to_owned() } else { format!("{label}: {value}") };
            popup(&response.on_hover_text(Type::sans(13.0).of(tip)), |ui| {
                ui.set_width(rect.width().max(280.0) - 20.0);
                ui.vertical(options);
            });
        }
    }
}

/// A list that a control opens. A pick by keyboard closes it as a click does, and hands the focus back.
pub fn popup(opener: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(opener).gap(4.0).sense(Sense::CLICK).show(|ui| {
        let is_inside = !opener.has_focus() && ui.memory(|memory| memory.focused().is_some());
        // The click that opened it may have raised the dialog under it.
        ui.ctx().move_to_top(ui.layer_id());
        if opener.has_focus() && !ui.is_sizing_pass() {
            focus_the_next_control(ui);
        }
        // Left alone, the arrows would go to whatever is nearest, under the list or not.
        for (key, direction) in [(Key::ArrowDown, FocusDirection::Next), (Key::ArrowUp, FocusDirection::Previous)] {
            if is_inside && ui.input(|input| input.key_pressed(key)) {
                ui.memory_mut(|memory| memory.move_focus(direction));
            }
        }
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            contents(ui);
            // Room for the last row's focus ring.
            ui.add_space(3.0);
        });
        let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_inside && (take(Key::Enter) || take(Key::Space)) {
            opener.request_focus();
            ui.close();
        } else if take(Key::Escape) {
            ui.close();
        }
    });
}

/// One line of a drop-down list. Gives whether it was picked.
pub fn option(ui: &mut Ui, label: &str, note: &str, chosen: bool) -> bool {
    let rect = row(ui, 30.0);
    let picked = list_row(ui, rect, label, chosen).clicked();
    let inner = rect.shrink2(vec2(10.0, 0.0));
    let note = ui.painter().write(inner.right_center(), Align2::RIGHT_CENTER, Type::SMALL.of(note));
    ui.painter().write_within(
        inner.left_center(),
        Align2::LEFT_CENTER,
        Type::BODY.of(label),
        note.left() - inner.left() - 4.0,
    );
    picked
}

/// A choice with its figures and a sentence about it, or the reason why it cannot be made. Gives whether it was picked.
pub fn described_option(
    ui: &mut Ui,
    (label, figures, about): (&str, &str, &str),
    chosen: bool,
    allowed: Result<(), String>,
) -> bool {
    const WIDTH: f32 = 420.0;
    let mut words = egui::text::LayoutJob::from(match &allowed {
        Ok(()) => Type::SMALL.of(about),
        Err(reason) => Type::SMALL.of(format!("{about} ")).then(Type::SMALL.tint(BAD), reason),
    });
    words.wrap.max_width = WIDTH - 20.0;
    let sentence = ui.painter().layout_job(words);
    let rect = ui.allocate_space(vec2(WIDTH, 30.0 + sentence.size().y)).1;
    let picked = allowed.is_ok() && list_row(ui, rect, label, chosen).clicked();
    let head = rect.shrink2(vec2(10.0, 0.0)).with_max_y(rect.top() + 28.0);
    let figures =
        ui.painter().write(head.right_center(), Align2::RIGHT_CENTER, Type::sans(13.0).tint(BRASS).of(figures));
    let name = Type::STRONG.tint(if allowed.is_ok() { TEXT } else { MUTED }).of(label);
    ui.painter().write_within(head.left_center(), Align2::LEFT_CENTER, name, figures.left() - head.left() - 4.0);
    ui.painter().galley(head.left_bottom() - vec2(0.0, 4.0), sentence, MUTED);
    picked
}

/// A drop-down list that sets a value.
pub fn choose<T: PartialEq + Copy>(
    ui: &Ui,
    rect: Rect,
    label: &str,
    value: &mut T,
    choices: &[T],
    name: impl Fn(T) -> String,
) {
    dropdown(ui, rect, (label, &name(*value)), None, |ui| {
        for &choice in choices {
            if option(ui, &name(choice), "", choice == *value) {
                *value = choice;
            }
        }
    });
}

/// Writes at the right of a place, for the field beside it.
pub fn caption(ui: &Ui, place: Rect, text: &str) -> Rect {
    ui.painter().write(place.right_center(), Align2::RIGHT_CENTER, Type::NOTE.of(text))
}

/// Takes a number and its caption off the right of a line.
pub fn captioned(ui: &mut Ui, line: &mut Rect, text: &str, value: &mut i32) {
    number_field(ui, cut::right(line, 54.0, 6.0), value);
    line.max.x = caption(ui, *line, text).left() - 12.0;
}
