//! Joins the game to Bevy. It keeps the `Game` private: the board and the panels get views and send requests.

mod assets;
mod autosave;
mod drafting;
mod offer;
mod opponent;
mod oracle;
mod origin;
mod past;
mod rolling;
mod session;
mod task;

use std::path::PathBuf;

use bevy::{prelude::*, window::RequestRedraw};

pub use assets::Artwork;
pub use drafting::Drafter;
pub use offer::Offer;
pub use oracle::Oracle;
pub use origin::{Opened, Origin, Workpiece};
pub use past::Past;
pub use rolling::Pace;
pub use session::{Export, Session};
pub use task::{Task, wake};

use crate::{
    files::Shelf,
    game::{Audience, Order, Reply, Settings},
};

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

#[derive(Message)]
pub enum Request {
    Show(Screen),
    /// The settings apply to a new game; a save has its own.
    Play(Offer, Settings),
    Order(Order),
    /// As one change, leaving out any that the game refuses.
    Orders(Vec<Order>),
    /// Gives the order again and again.
    Fight(Pace, Order),
    Answer(Reply),
    Undo,
    Redo,
    BecomeGm,
    ViewAs(Audience),
    /// Opens the chronicle or steps through it, back or on; `None` closes it.
    Review(Option<isize>),
    SaveAs(PathBuf),
    CloseGame,
    /// Shows the player something that went wrong, or with `None` puts it away.
    Trouble(Option<String>),
    Quit,
}

#[derive(Resource)]
pub struct Play {
    pub shelf: Shelf,
    pub session: Option<Session>,
    pub trouble: Option<String>,
}

fn serve_requests(
    mut requests: ResMut<Messages<Request>>,
    mut play: ResMut<Play>,
    mut screen: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Play { shelf, session, trouble } = &mut *play;
    for request in requests.drain() {
        redraw.write(RequestRedraw);
        // A request that the game refuses came from a panel drawn just before the game moved on, and is dropped.
        match (request, session.as_mut()) {
            (Request::Show(next), _) => screen.set(next),
            (Request::Play(offer, settings), _) => {
                *session = Some(offer.take_up(settings, shelf));
                screen.set(Screen::Table);
            }
            (Request::CloseGame, _) => {
                *session = None;
                screen.set(Screen::MainMenu);
            }
            (Request::Trouble(text), _) => *trouble = text,
            (Request::Quit, _) => drop(exit.write(AppExit::Success)),
            (Request::Order(order), Some(session)) => drop(session.order(order)),
            (Request::Orders(orders), Some(session)) => session.orders(orders),
            (Request::Fight(pace, order), Some(session)) => session.fight(pace, order),
            (Request::Answer(reply), Some(session)) => drop(session.answer(reply)),
            (Request::BecomeGm, Some(session)) => session.seat_a_gm(),
            (Request::ViewAs(audience), Some(session)) => session.view_as(audience),
            (Request::Review(step), Some(session)) => session.review(step),
            (Request::Undo, Some(session)) => *trouble = session.undo().err().map(|refusal| refusal.0),
            (Request::Redo, Some(session)) => *trouble = session.redo().err().map(|refusal| refusal.0),
            (Request::SaveAs(path), Some(session)) => session.save_as(path),
            (_, None) => {}
        }
    }
}

/// Carries the computer's moves and a long auto-resolve on from frame to frame, and passes on what the save worker has to say.
fn keep_going(mut play: ResMut<Play>, mut redraw: MessageWriter<RequestRedraw>) {
    let Play { session: Some(session), trouble, .. } = &mut *play else { return };
    if session.keep_going() {
        redraw.write(RequestRedraw);
    }
    *trouble = session.notice.take().or(trouble.take());
    if let Some(failure) = session.save_failure() {
        *trouble = Some(format!("{failure}\nThe game goes on, but it is not on the disk until a save succeeds."));
    }
}
