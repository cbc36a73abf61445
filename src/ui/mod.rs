//! The screens. Each is a function of an egui `Ui`, a view and a [`Desk`], so it can be tested without Bevy.

mod armoury;
mod battle;
mod dialogs;
mod editor;
mod form;
mod gm;
mod hand_over;
mod heroes;
mod hint;
mod map;
mod menus;
mod odds;
mod photograph;
pub mod projector;
mod questions;
mod reference;
mod review;
mod screens;
mod stats;
mod table;
pub mod theme;
mod victory;

use std::path::PathBuf;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
};
use bevy_egui::{EguiContext, EguiContexts, EguiPrimaryContextPass, PrimaryEguiContext};
use egui::{LayerId, Ui, UiBuilder};

pub use editor::{Job, Workshop};
pub use photograph::photograph;
pub use screens::Screens;
pub use table::Table;

use crate::{
    board::{Framing, Viewfinder},
    files::Shelf,
    game::{Audience, Order, View},
    play::{Artwork, Play, Request, Screen, Session},
};
use projector::{Projection, Projector};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (dress_the_context, draw.run_if(resource_exists::<Artwork>)).chain());
}

/// What a screen is given besides its view, and where it leaves what it wants done.
pub struct Desk<'a> {
    pub shelf: &'a Shelf,
    pub projector: &'a mut Projector,
    /// A file that was dropped on the window.
    pub dropped: Option<PathBuf>,
    pub requests: Vec<Request>,
    /// The terrain to show behind the panels.
    pub framing: Option<Framing>,
    /// For the window's title.
    pub caption: String,
    /// A term that was clicked, to open the reference at.
    look_up: Option<String>,
    /// What a menu wants opened in the editor.
    edit: Option<Job>,
}

impl<'a> Desk<'a> {
    #[must_use]
    pub fn new(shelf: &'a Shelf, projector: &'a mut Projector) -> Self {
        Self {
            shelf,
            projector,
            dropped: None,
            requests: Vec::new(),
            framing: None,
            caption: String::new(),
            look_up: None,
            edit: None,
        }
    }

    fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    fn order(&mut self, order: Order) {
        self.ask(Request::Order(order));
    }

    /// A button that gives an order, disabled with the reason if the order would be refused. Gives whether it was pressed.
    fn offer(&mut self, rect: egui::Rect, ui: &Ui, view: &View, button: theme::Button, order: Order) -> bool {
        let pressed = button.unless(view.check(&order)).at(ui, rect);
        self.requests.extend(pressed.then_some(Request::Order(order)));
        pressed
    }

    fn complain(&mut self, trouble: impl ToString) {
        self.ask(Request::Trouble(Some(trouble.to_string())));
    }

    fn show_terrain(&mut self, ui: &Ui, view: &View, camera: crate::board::Camera) {
        self.framing = Some(Framing::of(view, camera, ui.pixels_per_point()));
    }
}

/// The whole of a context's screen.
#[must_use]
pub fn root(ctx: &egui::Context) -> Ui {
    Ui::new(ctx.clone(), "root".into(), UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect()))
}

/// Draws the players' screen. Only a GM's game is shown, since only there has anyone said who the players are.
pub fn project(
    ui: &Ui,
    projection: &mut Projection,
    session: Option<&Session>,
    projector: &mut Projector,
) -> Option<Framing> {
    let seen = session.filter(|session| session.view.gm).map(|session| (session, session.view_of(Audience::Players)));
    let latest = seen.map(|(session, view)| session.latest_for(view)).unwrap_or_default();
    projection.show(ui, seen.map(|(session, view)| (view, &latest[..], (session.id, session.revision))), projector)
}

fn dress_the_context(
    mut contexts: EguiContexts,
    artwork: Option<Res<Artwork>>,
    window: Single<&Window, With<PrimaryWindow>>,
    projector: Res<Projector>,
    mut dressed: Local<bool>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *dressed, true) {
        theme::install(ctx);
    }
    if let Some(artwork) = artwork.filter(Res::is_added) {
        artwork.0.install(ctx);
    }
    let size = egui::vec2(window.width(), window.height());
    ctx.set_zoom_factor(if projector.in_main_window {
        projector::scale_for(size, projector.preferences.text_percent)
    } else {
        theme::scale_for(size, projector.preferences.size_percent)
    });
    Ok(())
}

/// What the system has done to the main window.
#[derive(SystemParam)]
struct WindowNews<'w, 's> {
    drops: MessageReader<'w, 's, FileDragAndDrop>,
    closings: MessageReader<'w, 's, WindowCloseRequested>,
}

fn draw(
    context: Single<(&mut EguiContext, &mut Viewfinder), With<PrimaryEguiContext>>,
    window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    (play, screen): (Res<Play>, Res<State<Screen>>),
    mut projector: ResMut<Projector>,
    mut news: WindowNews,
    mut requests: MessageWriter<Request>,
    mut screens: Local<Screens>,
) {
    let (mut context, mut viewfinder) = context.into_inner();
    let (main_window, mut window) = window.into_inner();
    let ctx = context.get_mut();
    let mut desk = Desk::new(&play.shelf, &mut projector);
    desk.dropped = news.drops.read().find_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if news.closings.read().any(|closing| closing.window == main_window) {
        desk.ask(Request::Quit);
    }
    screens.show(&mut root(ctx), &play, *screen.get(), &mut desk);

    let title = format!("{} – Hexmarch", desk.caption);
    if !desk.caption.is_empty() && window.title != title {
        window.title = title;
    }
    viewfinder.0 = desk.framing;
    if requests.write_batch(desk.requests).count() > 0 {
        ctx.request_repaint();
    }
}
