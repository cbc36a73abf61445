//! The window's icon, which Bevy has no setting for.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::look::Art;

const SIZE: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icons);
}

fn set_icons(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for WindowCreated { window } in created.read() {
        let picture = Art::embedded().picture("app-icon", None, SIZE);
        let pixels = picture.iter().flat_map(|picture| picture.pixels()).map(|pixel| pixel.demultiply());
        let icon = Icon::from_rgba(
            pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect(),
            SIZE,
            SIZE,
        );
        WINIT_WINDOWS
            .with_borrow(|windows| windows.get_window(*window).map(|window| window.set_window_icon(icon.ok())));
    }
}
