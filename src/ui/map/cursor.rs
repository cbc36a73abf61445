//! Pointing at hexes by keyboard.

use egui::{Event, Key, Ui};

use super::MapScreen;
use crate::{board::Camera, map::Hex, ui::theme::keys_live};

impl MapScreen {
    pub(super) fn move_cursor(&mut self, ui: &Ui, camera: &mut Camera, start: Option<Hex>) {
        if !keys_live(ui) || ui.memory(|memory| memory.focused().is_some()) {
            self.cursor = None;
            return;
        }
        steer(&mut self.cursor, ui, camera, start);
    }
}

/// Shift and an arrow move the cursor, from `start` at first. The mouse takes over again as soon as it moves.
pub(in crate::ui) fn steer(cursor: &mut Option<Hex>, ui: &Ui, camera: &mut Camera, start: Option<Hex>) {
    for event in ui.input(|input| input.events.clone()) {
        let (across, down) = match event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.shift => match key {
                Key::ArrowLeft => (-1, 0),
                Key::ArrowRight => (1, 0),
                Key::ArrowUp => (0, -1),
                Key::ArrowDown => (0, 1),
                _ => continue,
            },
            Event::PointerMoved(_) => {
                *cursor = None;
                continue;
            }
            _ => continue,
        };
        let from = cursor.or(start).or(camera.hex_at(camera.frame.center())).unwrap_or(camera.grid.first);
        let to = camera.grid.nearest(Hex::new(from.column + across, from.row + down));
        *cursor = Some(to);
        camera.bring_into_view(to, ui.input(|input| input.time));
    }
}
