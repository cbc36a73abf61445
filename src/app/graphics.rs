//! Says what is wrong when no window can be opened, where Bevy and winit panic, or when the graphics device is lost.

use std::io::IsTerminal;

use bevy::{
    prelude::*,
    render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
};

use crate::play::Play;

const NO_DISPLAY: &str = "Hexmarch cannot reach a display to open its window on.
Start it from a desktop session, or set DISPLAY or WAYLAND_DISPLAY; over SSH, connect with `ssh -X`.
The commands that `hexmarch --help` lists, other than `play`, work without one.";

const NO_DRIVER: &str = "Hexmarch found no graphics driver that it can use (Vulkan, Metal or DirectX 12).
On Debian or Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1
Elsewhere, install or update the driver of your graphics card.";

const NO_LIBRARY: &str = "Hexmarch needs a system library that is not installed.
On Debian or Ubuntu: sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(save_and_say_why));
}

/// Nothing more can be drawn: the pictures on the device have gone with it.
fn save_and_say_why(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    // This is called in every frame until the app has ended.
    if world.resource::<Messages<AppExit>>().is_empty() {
        tell(&last_words(error, &mut world.resource_mut::<Play>()));
        world.write_message(AppExit::error());
    }
    RenderErrorPolicy::StopRendering
}

/// Saves the game, and gives what its player must be told.
pub fn last_words(error: &RenderError, play: &mut Play) -> String {
    let cause = match error.ty {
        ErrorType::DeviceLost => {
            "the graphics card stopped answering, as it may after a sleep or an update of its driver"
        }
        ErrorType::OutOfMemory => "the graphics card ran out of memory",
        _ => "the graphics driver refused to draw the screen",
    };
    let game = play.rescue(std::env::temp_dir()).unwrap_or_default();
    format!("Hexmarch must close, because {cause}.\n{game}\n{}", error.description).trim_end().to_owned()
}

/// A game that was started by a click has no terminal for its words to be read in.
fn tell(message: &str) {
    eprintln!("{message}");
    if message != NO_DISPLAY && !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Hexmarch").set_description(message).show();
    }
}

pub(super) fn require_a_display() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let found = !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if found { Ok(()) } else { Err(NO_DISPLAY.into()) }
}

pub(super) fn explain_missing_parts() {
    let report_a_bug = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let causes = [
            ("Unable to find a GPU", NO_DRIVER),
            ("Failed to create wgpu surface", NO_DRIVER),
            ("could not be loaded", NO_LIBRARY),
            ("LibraryOpenError", NO_LIBRARY),
            ("Failed to build event loop", NO_DISPLAY),
        ];
        match causes.into_iter().find(|(symptom, _)| message.contains(symptom)) {
            Some((_, advice)) => {
                tell(advice);
                std::process::exit(1);
            }
            None => report_a_bug(panic),
        }
    }));
}
