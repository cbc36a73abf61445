//! Pointing at hexes by keyboard.

use egui::{Event, Key, Ui};

use super::MapScreen;
use crate::{board::Camera, map::Hex, ui::theme::keys_live};

impl MapScreen {
    /// Shift and an arrow move the cursor, from `start` at first. The mouse takes over again as soon as it moves.
    pub(super) fn move_cursor(&mut self, ui: &Ui, camera: &mut Camera, start: Option<Hex>) {
        let (live, now) = (keys_live(ui), ui.input(|input| input.time));
        if !live || ui.memory(|memory| memory.focused().is_some()) {
            self.cursor = None;
            return;
        }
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
                    self.cursor = None;
                    continue;
                }
                _ => continue,
            };
            let from = self.cursor.or(start).or(camera.hex_at(camera.frame.center())).unwrap_or(camera.grid.first);
            let to = camera.grid.nearest(Hex::new(from.column + across, from.row + down));
            self.cursor = Some(to);
            camera.bring_into_view(to, now);
        }
    }
}
