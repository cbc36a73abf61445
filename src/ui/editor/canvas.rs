//! The map in the editor: its camera, and the pointer and the keys that make strokes on it.

use egui::{Key, PointerButton, Rect, Response, Sense, Ui, Vec2};

use super::{screen::Editor, stroke::Stroke, tools::Tool};
use crate::{
    board::{Camera, Framing},
    map::Hex,
    ui::{
        Desk,
        map::cursor,
        theme::{Action, keys_live, pressed_with},
    },
};

#[derive(Default)]
pub(super) struct Canvas {
    camera: Option<Camera>,
    /// The hex that the keyboard points at. It waits through dialogs and typing, until the mouse moves.
    pub cursor: Option<Hex>,
    /// Under the cursor, or else under the pointer.
    pub hovered: Option<Hex>,
    look_at: Option<Hex>,
    pub stroke: Option<Stroke>,
}

impl Canvas {
    /// Brings a hex into view, and the cursor to it if that is out.
    pub fn go_to(&mut self, hex: Hex) {
        (self.look_at, self.cursor) = (Some(hex), self.cursor.and(Some(hex)));
    }

    fn stroke_is_by(&self, keys: bool) -> bool {
        self.stroke.as_ref().is_some_and(|stroke| stroke.by_keys == keys)
    }
}

fn among_controls(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_some())
}

impl Editor {
    pub(super) fn board(&mut self, ui: &mut Ui, frame: Rect, desk: &mut Desk) {
        let (grid, response) =
            (self.draft.map.grid, ui.interact(frame, ui.id().with("board"), Sense::CLICK | Sense::DRAG));
        let kept = self.canvas.camera.filter(|camera| camera.grid == grid && (camera.steered || camera.frame == frame));
        let mut camera = kept.unwrap_or_else(|| {
            Some(Camera::fitting(grid, frame))
                .filter(|whole| whole.zoom >= 0.25)
                .unwrap_or(Camera::opening(grid, frame, None, 0.4))
        });
        if let Some(hex) = self.canvas.look_at.take() {
            camera.bring_into_view(grid.nearest(hex), ui.input(|input| input.time));
        }
        if Action::WholeMap.pressed(ui) {
            camera.show_all();
        }
        if !self.canvas.stroke_is_by(false) {
            self.follow_the_keys(ui, &mut camera);
        }
        let empty_handed =
            self.canvas.stroke.as_ref().is_some_and(|stroke| stroke.tool == Tool::Select && !stroke.drags());
        let pans = empty_handed || !response.dragged_by(PointerButton::Primary);
        let pointing = self.canvas.cursor.is_some() && ui.input(|input| input.modifiers.shift);
        let keys_steer = keys_live(ui) && !among_controls(ui) && !pointing;
        camera.steer_by(&response, keys_steer, if pans { response.drag_delta() } else { Vec2::ZERO });
        self.follow_the_pointer(ui, &response, &camera);
        if self.tools.tool == Tool::Example {
            self.tools.examples.teach(&mut self.draft);
        }
        self.canvas.hovered = self.canvas.cursor.or_else(|| camera.hex_at(response.hover_pos()?));
        desk.framing = Some(Framing::of_draft(self.draft.map.clone(), camera, ui.pixels_per_point()));
        self.draw(&ui.painter().with_clip_rect(frame), &camera);
        self.canvas.camera = Some(camera);
    }

    fn follow_the_keys(&mut self, ui: &Ui, camera: &mut Camera) {
        let before = self.canvas.cursor.map(|hex| camera.grid.nearest(hex));
        self.canvas.cursor = before;
        if keys_live(ui) {
            let start = Some(self.selected).filter(|&hex| camera.frame.contains(camera.centre_of(hex)));
            cursor::steer(&mut self.canvas.cursor, ui, camera, start);
        }
        if self.canvas.cursor.is_some() && self.canvas.cursor != before {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let Some(hex) = self.canvas.cursor.filter(|_| keys_live(ui) && !among_controls(ui)) else {
            return self.end_stroke(ui);
        };
        let press = pressed_with(ui, Key::Space);
        let space = press.is_some();
        let holds = press.is_some_and(|modifiers| modifiers.shift);
        match self.canvas.stroke.as_ref().map(|stroke| stroke.tool) {
            Some(tool) if tool != self.tools.tool => self.end_stroke(ui),
            Some(_) => {
                self.drag_to(hex);
                space.then(|| self.end_stroke(ui));
            }
            None if space => {
                self.canvas.look_at = Some(hex);
                self.begin_stroke(hex, true);
                // One hex makes no river or road, so a click with those holds on too.
                let holds = holds || self.tools.tool.lays_a_way();
                if !(holds && self.canvas.stroke.as_ref().is_some_and(Stroke::drags)) {
                    self.end_stroke(ui);
                }
                ui.ctx().request_repaint();
            }
            None => {}
        }
    }

    /// What the keys can do on the map just now.
    pub(super) fn keys_at_hand(&self) -> &'static str {
        match self.tools.tool {
            _ if self.canvas.cursor.is_none() => "Shift + arrows point at a hex",
            _ if self.canvas.stroke.is_some() => "Shift + arrows drag · Space lets go",
            Tool::Select => "Space selects · Shift + Space picks up · Enter goes to the page",
            Tool::River | Tool::Road => "Space begins it here",
            Tool::Brush | Tool::Erase | Tool::Secret => "Space clicks · Shift + Space begins a drag",
            Tool::Fill => "Space fills",
            Tool::Example => "Space marks an example",
            Tool::Site | Tool::Force | Tool::Label => "Space adds one · Enter goes to the page",
        }
    }

    fn follow_the_pointer(&mut self, ui: &Ui, board: &Response, camera: &Camera) {
        let (down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let (held, pointer) = (down && board.is_pointer_button_down_on(), board.interact_pointer_pos());
        let hex_at = |point| camera.hex_at(point).filter(|_| camera.frame.contains(point));
        if self.canvas.stroke.is_none()
            && (held || board.clicked())
            && let Some(hex) = [origin, pointer].into_iter().flatten().find_map(hex_at)
        {
            ui.memory_mut(egui::Memory::stop_text_input);
            self.canvas.cursor = None;
            self.begin_stroke(hex, false);
            ui.ctx().request_repaint();
        }
        if self.canvas.stroke_is_by(false) {
            pointer.and_then(hex_at).into_iter().for_each(|hex| self.drag_to(hex));
            (!held).then(|| self.end_stroke(ui));
        }
    }

    pub(super) fn end_stroke(&mut self, ui: &Ui) {
        if self.canvas.stroke.take().is_some() {
            // Its last step is taken in as a part of it, so that it is undone as one.
            self.draft.settle(Some(ui.id()), true);
            ui.ctx().request_repaint();
        }
    }
}
