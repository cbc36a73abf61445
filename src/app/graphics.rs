//! Says what is missing when no window can be opened. Bevy and winit panic in those cases.

const NO_DISPLAY: &str = "Hexmarch cannot reach a display to open its window on.
Start it from a desktop session, or set DISPLAY or WAYLAND_DISPLAY; over SSH, connect with `ssh -X`.
The commands that `hexmarch --help` lists, other than `play`, work without one.";

const NO_DRIVER: &str = "Hexmarch found no graphics driver that it can use (Vulkan, Metal or DirectX 12).
On Debian or Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1
Elsewhere, install or update the driver of your graphics card.";

const NO_LIBRARY: &str = "Hexmarch needs a system library that is not installed.
On Debian or Ubuntu: sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";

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
                eprintln!("{advice}");
                std::process::exit(1);
            }
            None => report_a_bug(panic),
        }
    }));
}
