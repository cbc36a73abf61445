//! Assembles the plugins and opens the window.

mod compositing;
mod egui_setup;
mod graphics;
mod icon;
mod preferences;
mod projector;

use std::{path::PathBuf, time::Duration};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{ExitCondition, WindowResizeConstraints},
    winit::{UpdateMode, WinitSettings},
};

use crate::{
    board,
    files::Shelf,
    game::Game,
    play::{self, Play, Session},
    ui,
};

/// A game to open on, instead of the main menu.
pub struct Opening {
    pub game: Game,
    /// The save that it was read from.
    pub from: Option<PathBuf>,
}

pub fn run(opening: Option<Opening>) -> Result<(), String> {
    graphics::require_a_display()?;
    graphics::explain_missing_parts();
    let shelf = Shelf::of_this_user();
    let session = opening.map(|opening| Session::new(opening.game, opening.from, &shelf));
    let mut window = Window {
        title: "Hexmarch".into(),
        name: Some("hexmarch".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() },
        ..default()
    };
    window.set_maximized(true);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), exit_condition: ExitCondition::OnPrimaryClosed, ..default() })
        // On Wayland with no portal, the title bar reports that it could not ask for a colour scheme.
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        // The app sleeps between changes, so each frame must be whole and on screen before it does.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let exit = App::new()
        .add_plugins(plugins)
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Play { shelf, session, trouble: None })
        .add_plugins((
            egui_setup::plugin,
            compositing::plugin,
            icon::plugin,
            play::plugin,
            board::plugin,
            ui::plugin,
            preferences::plugin,
            projector::plugin,
        ))
        .add_systems(Startup, spawn_camera)
        .run();
    if exit.is_success() { Ok(()) } else { Err("Hexmarch stopped because of the error above.".into()) }
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((compositing::window_camera(), bevy_egui::PrimaryEguiContext, board::Viewfinder::default()));
}
