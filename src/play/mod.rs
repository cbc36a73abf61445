//! Joins the game to Bevy. It keeps the `Game` private: the board and the panels get views and send requests.

mod assets;
mod autosave;
mod drafting;
mod offer;
mod opponent;
mod oracle;
mod origin;
mod past;
mod requests;
mod rolling;
mod session;
mod task;

use bevy::{prelude::*, window::RequestRedraw};

pub use assets::Artwork;
pub use drafting::Drafter;
pub use offer::Offer;
pub use oracle::Oracle;
pub use origin::{Opened, Origin, Workpiece};
pub use past::Past;
pub use requests::{Next, Play, Request, Unsaved, UnsavedChoice};
pub use rolling::Pace;
pub use session::{Export, Session};
pub use task::{Crash, Task, wake};

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_message::<Request>()
        .add_plugins((assets::plugin, task::plugin))
        .add_systems(Update, (serve_requests, keep_going).chain());
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    MainMenu,
    Levels,
    Saves,
    QuickBattle,
    Tonight,
    Editor,
    /// The game in progress.
    Table,
}

fn serve_requests(
    mut requests: ResMut<Messages<Request>>,
    mut play: ResMut<Play>,
    mut screen: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.drain() {
        redraw.write(RequestRedraw);
        match play.serve(request) {
            Some(Next::Show(next)) => screen.set(next),
            Some(Next::Exit) => _ = exit.write(AppExit::Success),
            None => {}
        }
    }
}

fn keep_going(mut play: ResMut<Play>, mut redraw: MessageWriter<RequestRedraw>) {
    if play.keep_going() {
        redraw.write(RequestRedraw);
    }
}
