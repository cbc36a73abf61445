//! Naming a file or a folder: by its path, in the system's dialog, or by dropping it on the window.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use bevy::tasks::block_on;
use egui::{Key, Rect, Ui};

use super::{Button, GAP, cut, pressed, text_field};
use crate::play::Task;

/// Whether the window is told of a file that is dropped on it.
#[must_use]
pub fn takes_dropped_files() -> bool {
    drops_arrive(cfg!(target_os = "linux"), |name| std::env::var_os(name))
}

/// They do not on Wayland, which the window opens on if either of its variables is set.
pub fn drops_arrive(on_linux: bool, variable: impl Fn(&str) -> Option<OsString>) -> bool {
    let is_set = |name| variable(name).is_some_and(|value| !value.is_empty());
    !(on_linux && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")))
}

/// Takes a typed path as well as a dialog's, since a desktop without a file portal has no dialog.
#[derive(Default)]
pub struct FileField {
    for_a_folder: bool,
    typed: String,
    dialog: Option<Task<Option<PathBuf>>>,
    /// A dialog that could not open cannot be told from one that was cancelled.
    dialog_gave_nothing: bool,
}

impl FileField {
    #[must_use]
    pub fn for_a_folder() -> Self {
        Self { for_a_folder: true, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, mut rect: Rect, hint: &str) -> Option<PathBuf> {
        let browse = cut::right(&mut rect, 84.0, GAP);
        let hint = if self.dialog_gave_nothing { "No dialog? Type the path" } else { hint };
        let entered = text_field(ui, rect, &mut self.typed, hint).lost_focus() && pressed(ui, Key::Enter);
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let (label, tip) = match self.for_a_folder {
            true => ("Save here", "Choose a folder, or type its path"),
            false if takes_dropped_files() => ("Open", "Choose a file, type its path, or drop it on the window"),
            false => ("Open", "Choose a file, or type its path"),
        };
        let clicked = Button::new(if typed.is_empty() { "Browse…" } else { label }).tip(tip).at(ui, browse);
        if (clicked || entered) && !typed.is_empty() {
            let in_the_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
            return Some(in_the_home.map_or(typed.into(), |(rest, home)| home.join(rest)));
        }
        if clicked && self.dialog.is_none() {
            let dialog = rfd::AsyncFileDialog::new();
            self.dialog = Some(if self.for_a_folder {
                await_dialog(dialog.pick_folder())
            } else {
                await_dialog(dialog.pick_file())
            });
        }
        let picked = Task::finished(&mut self.dialog)?.ok().flatten();
        self.dialog_gave_nothing = picked.is_none();
        ui.ctx().request_repaint();
        picked
    }
}

fn await_dialog(picking: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> Task<Option<PathBuf>> {
    Task::spawn(|| block_on(picking).map(|file| file.path().to_owned()))
}
