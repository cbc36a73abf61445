//! Assembles the plugins and opens the window.

mod compositing;
#[cfg(windows)]
mod console;
mod egui_setup;
pub mod graphics;
mod icon;
pub mod keyboard;
mod monitors;
mod preferences;
mod projector;
pub mod scrolling;
mod sleeping;

use std::path::PathBuf;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{ExitCondition, WindowResizeConstraints},
};

use bevy_egui::PrimaryEguiContext;

use crate::{
    board,
    files::Shelf,
    game::Game,
    play::{self, Play, Screen, Session},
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
    #[cfg(windows)]
    console::let_go_of_our_own();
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
        // Closing the window is a way out of the game like any other, and may have to ask first.
        .set(WindowPlugin {
            primary_window: Some(window),
            exit_condition: ExitCondition::OnPrimaryClosed,
            close_when_requested: false,
            ..default()
        })
        // On Wayland with no portal, the title bar reports that it could not ask for a colour scheme.
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        // The app sleeps between changes, so each frame must be whole and on screen before it does.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins)
        .insert_resource(Play::new(shelf, session))
        .add_plugins((
            egui_setup::plugin,
            keyboard::plugin,
            scrolling::plugin,
            graphics::plugin,
            compositing::plugin,
            sleeping::plugin,
            icon::plugin,
            play::plugin,
            board::plugin,
            ui::plugin,
            preferences::plugin,
            monitors::plugin,
            projector::plugin,
        ))
        .add_systems(Startup, spawn_camera)
        .add_systems(OnExit(Screen::Loading), open_the_shutter);
    run_systems_in_turn(&mut app);
    let exit = app.run();
    if exit.is_success() { Ok(()) } else { Err("Hexmarch stopped because of the error above.".into()) }
}

/// The systems are so short that handing them to other threads costs more than it saves.
fn run_systems_in_turn(app: &mut App) {
    for app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}

/// Blank frames while the art loads would only delay the first screen.
fn open_the_shutter(mut camera: Single<&mut Camera, With<PrimaryEguiContext>>) {
    camera.is_active = true;
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        compositing::window_camera(),
        Camera { is_active: false, ..default() },
        PrimaryEguiContext,
        board::Viewfinder::default(),
    ));
}
