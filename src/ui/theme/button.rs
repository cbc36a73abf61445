//! Buttons, and rows that can be picked.

use std::fmt::Display;

use egui::{
    Align2, Color32, Key, KeyboardShortcut, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use super::{
    Action, CONTROL_RADIUS, DISABLED,
    action::{chord_pressed, key_name},
    pressed,
};
use crate::look::{Pen, Type, palette::*};

/// Makes a drawn area clickable, under a name that tests and screen readers can find.
pub fn touch(ui: &Ui, rect: Rect, name: &str, enabled: bool) -> Response {
    respond(ui, ui.id().with(name), rect, name, enabled)
}

/// The same for a control whose words may change, so that it keeps the keyboard's focus when they do.
pub(super) fn control(ui: &Ui, rect: Rect, name: &str, enabled: bool) -> Response {
    respond(ui, ui.id().with("control"), rect, name, enabled)
}

#[derive(Clone, Default)]
struct FocusWanted;

/// Gives the keyboard's focus to the next control that is drawn on this layer.
pub(super) fn focus_the_next_control(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(ui.layer_id().id, FocusWanted));
}

fn respond(ui: &Ui, kind: egui::Id, rect: Rect, name: &str, enabled: bool) -> Response {
    let id = kind.with((rect.min.x as i32, rect.min.y as i32));
    let response = ui.interact(rect, id, if enabled { Sense::click() } else { Sense::focusable_noninteractive() });
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, name));
    if enabled && ui.data_mut(|data| data.remove_temp::<FocusWanted>(ui.layer_id().id)).is_some() {
        response.request_focus();
        ui.ctx().request_repaint();
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect.expand(1.0), CONTROL_RADIUS + 1.0, Stroke::new(2.0, CREAM), StrokeKind::Outside);
    }
    response
}

/// Shown under the pointer, or under the keyboard's focus.
pub fn tooltip(response: Response, contents: impl FnOnce(&mut Ui)) -> Response {
    let is_under_a_dialog = !response.ctx.memory(|memory| memory.is_above_modal_layer(response.layer_id));
    if is_under_a_dialog {
        return response;
    }
    if !response.has_focus() {
        return response.on_hover_ui(contents);
    }
    response.show_tooltip_ui(contents);
    response
}

/// The ground of a row in a list.
pub fn list_row(ui: &Ui, rect: Rect, name: &str, chosen: bool) -> Response {
    let response = touch(ui, rect, name, true);
    if chosen {
        ui.painter().rect(rect, CONTROL_RADIUS, CHOSEN, Stroke::new(2.0, BRASS), StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, CONTROL_RADIUS, RAISED);
    }
    response
}

/// The brass button in the bottom right corner of a dialog's foot. Gives whether it, Enter or Escape was pressed.
pub fn closing_button(ui: &Ui, foot: Rect, label: &str) -> bool {
    let corner = Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(170.0, 40.0), foot);
    Button::main(label).at(ui, corner) || Action::Back.pressed(ui)
}

#[must_use]
pub struct Button {
    label: String,
    key: Option<Key>,
    chords: &'static [KeyboardShortcut],
    brass: bool,
    chosen: bool,
    tip: String,
    refusal: Option<String>,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            key: None,
            chords: &[],
            brass: false,
            chosen: false,
            tip: String::new(),
            refusal: None,
        }
    }

    /// With the action's label, key and tooltip.
    pub fn of(action: Action) -> Self {
        let (label, key, tip) = action.describe();
        Self { chords: action.chords(), ..Self::new(label).tip(tip).key(Some(key)) }
    }

    /// The one brass button of a screen, which Enter presses.
    pub fn main(label: impl Into<String>) -> Self {
        Self::of(Action::Confirm).label(label).brass(true)
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn key(self, key: Option<Key>) -> Self {
        Self { key, ..self }
    }

    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self { tip: tip.into(), ..self }
    }

    pub fn brass(self, brass: bool) -> Self {
        Self { brass, ..self }
    }

    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }

    /// Disables it, with the reason as its tooltip.
    pub fn unless<T>(self, check: Result<T, impl Display>) -> Self {
        Self { refusal: self.refusal.or(check.err().map(|reason| reason.to_string())), ..self }
    }

    pub fn show(self, ui: &mut Ui, size: Vec2) -> bool {
        let rect = ui.allocate_space(size).1;
        self.at(ui, rect)
    }

    /// Gives whether it was clicked or its key was pressed.
    pub fn at(self, ui: &Ui, rect: Rect) -> bool {
        // Enter and Space belong to whichever control has the keyboard's focus.
        let focus_elsewhere = ui.memory(|memory| memory.focused().is_some());
        let key = self
            .key
            .filter(|key| self.refusal.is_none() && !(focus_elsewhere && matches!(key, Key::Enter | Key::Space)));
        let by_chord = self.refusal.is_none() && self.chords.iter().any(|chord| chord_pressed(ui, chord));
        self.respond(ui, rect).clicked() || by_chord || key.is_some_and(|key| pressed(ui, key))
    }

    pub fn respond(self, ui: &Ui, rect: Rect) -> Response {
        let enabled = self.refusal.is_none();
        let response = control(ui, rect, &self.label, enabled);
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(if enabled { 1.0 } else { DISABLED });
        let lit = |colour: Color32| {
            colour.lerp_to_gamma(Color32::WHITE, if enabled && response.hovered() { 0.08 } else { 0.0 })
        };
        let (fill, edge) = match self {
            Self { brass: true, .. } => (Color32::TRANSPARENT, Stroke::new(1.0, BRASS_LIGHT)),
            Self { chosen: true, .. } => (lit(CHOSEN), Stroke::new(2.0, BRASS)),
            _ => (lit(RAISED), Stroke::new(1.0, CONTROL_EDGE)),
        };
        if self.brass {
            painter.fade(rect.shrink(0.5), CONTROL_RADIUS, lit(BRASS_LIGHT), lit(BRASS_DARK));
        }
        painter.rect(rect, CONTROL_RADIUS, fill, edge, StrokeKind::Inside);
        let (label, hint) = if self.brass {
            (Type::semibold(17.0).tint(INK), Type::SMALL.tint(INK))
        } else {
            (Type::STRONG, Type::SMALL)
        };
        let inner = rect.shrink2(vec2(if rect.width() < 125.0 { 9.0 } else { 13.0 }, 0.0));
        match self.key {
            Some(key) => {
                let key = painter.write(inner.right_center(), Align2::RIGHT_CENTER, hint.of(key_name(key)));
                painter.write_within(
                    inner.left_center(),
                    Align2::LEFT_CENTER,
                    label.of(&self.label),
                    key.left() - inner.left() - 4.0,
                )
            }
            None => {
                painter.write_within(rect.center(), Align2::CENTER_CENTER, label.of(&self.label), rect.width() - 8.0)
            }
        };
        let about = self.refusal.unwrap_or(if self.tip.is_empty() { self.label } else { self.tip });
        let key = self.key.filter(|_| enabled).map_or(String::new(), |key| format!("   {}", key_name(key)));
        tooltip(response, |ui| drop(ui.label(Type::sans(13.0).of(about).then(Type::semibold(13.0).tint(BRASS), key))))
    }
}
