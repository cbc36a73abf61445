//! What the screens can ask for, and carrying it out. Every way out of a game passes through here.

use std::path::PathBuf;

use bevy::prelude::{Message, Resource};

use super::{Offer, Pace, Screen, Session};
use crate::{
    files::{FileError, Shelf},
    game::{Audience, Order, Reply, Settings},
};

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
    StopRolling,
    /// Holds the computer's moves back, or lets them go on.
    Pause(bool),
    Answer(Reply),
    Undo,
    Redo,
    BecomeGm,
    ViewAs(Audience),
    /// Opens the chronicle or steps through it, back or on; `None` closes it.
    Review(Option<isize>),
    SaveAs(PathBuf),
    /// With the screen to go to.
    CloseGame(Screen),
    /// Shows the player something that went wrong, or with `None` puts it away.
    Trouble(Option<String>),
    /// Answers [`Play::unsaved`].
    Unsaved(UnsavedChoice),
    Quit,
}

pub enum UnsavedChoice {
    TryAgain,
    SaveIn(PathBuf),
    LeaveAnyway,
    Stay,
}

/// A way out of a game that waits, because the game is in no file.
pub struct Unsaved {
    way_out: Request,
    pub failure: FileError,
    /// The file in another folder that it has since been saved as. Continue does not know of it.
    pub saved_as: Option<PathBuf>,
}

/// What a request leaves for the window to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Show(Screen),
    Exit,
}

#[derive(Resource)]
pub struct Play {
    pub shelf: Shelf,
    pub session: Option<Session>,
    pub trouble: Option<String>,
    pub unsaved: Option<Unsaved>,
}

impl Play {
    #[must_use]
    pub fn new(shelf: Shelf, session: Option<Session>) -> Self {
        Self { shelf, session, trouble: None, unsaved: None }
    }

    pub fn serve(&mut self, request: Request) -> Option<Next> {
        // A request that the game refuses came from a panel drawn just before the game moved on, and is dropped.
        match (request, self.session.as_mut()) {
            (Request::Show(screen), _) => return Some(Next::Show(screen)),
            (Request::Play(offer, _), Some(session)) if offer.is_being_played_in(session) => {
                return Some(Next::Show(Screen::Table));
            }
            (way_out @ (Request::Play(..) | Request::CloseGame(_) | Request::Quit), _) => {
                return self.try_to_leave(way_out);
            }
            (Request::Unsaved(choice), _) => return self.settle(choice),
            (Request::Trouble(text), _) => self.trouble = text,
            (Request::Order(order), Some(session)) => _ = session.order(order),
            (Request::Orders(orders), Some(session)) => session.orders(orders),
            (Request::Fight(pace, order), Some(session)) => session.fight(pace, order),
            (Request::StopRolling, Some(session)) => session.stop_rolling(),
            (Request::Pause(paused), Some(session)) => session.pause(paused),
            (Request::Answer(reply), Some(session)) => _ = session.answer(reply),
            (Request::BecomeGm, Some(session)) => session.seat_a_gm(),
            (Request::ViewAs(audience), Some(session)) => session.view_as(audience),
            (Request::Review(step), Some(session)) => session.review(step),
            (Request::Undo, Some(session)) => self.trouble = session.undo().err().map(|refusal| refusal.0),
            (Request::Redo, Some(session)) => self.trouble = session.redo().err().map(|refusal| refusal.0),
            (Request::SaveAs(path), Some(session)) => session.save_as(path),
            (_, None) => {}
        }
        None
    }

    /// Carries the computer's moves and a long auto-resolve on, and passes on what the save worker has to say. Gives
    /// whether it needs another frame.
    pub fn keep_going(&mut self) -> bool {
        let Some(session) = self.session.as_mut().filter(|_| self.unsaved.is_none()) else { return false };
        let needs_a_frame = session.keep_going();
        if let Some(notice) = session.notice.take() {
            self.trouble = Some(notice);
        }
        if let Some(failure) = session.save_failure() {
            self.trouble =
                Some(format!("{failure}\nThe game goes on, but it is not on the disk until a save succeeds."));
        }
        needs_a_frame
    }

    /// For when the window is lost and nobody can be asked. Saves the game wherever it can, and says how that went.
    pub fn rescue(&mut self, spare_folder: PathBuf) -> Option<String> {
        let session = self.session.as_mut()?;
        if session.secure().is_ok() {
            return Some("Your game is saved. Start Hexmarch again, and press Continue.".into());
        }
        Some(match session.save_in(spare_folder) {
            Ok(file) => format!("Your game is saved as {}. Open that file under Load game.", file.display()),
            Err(failure) => format!("Your latest orders are lost. {failure}"),
        })
    }

    fn try_to_leave(&mut self, way_out: Request) -> Option<Next> {
        match self.session.as_mut().map_or(Ok(()), Session::secure) {
            Ok(()) => self.leave(way_out),
            Err(failure) => {
                self.trouble = None;
                self.unsaved = Some(Unsaved { way_out, failure, saved_as: None });
                None
            }
        }
    }

    fn settle(&mut self, choice: UnsavedChoice) -> Option<Next> {
        let Unsaved { way_out, failure, .. } = self.unsaved.take()?;
        match choice {
            UnsavedChoice::TryAgain => self.try_to_leave(way_out),
            UnsavedChoice::LeaveAnyway => self.leave(way_out),
            UnsavedChoice::Stay => Some(Next::Show(Screen::Table)),
            UnsavedChoice::SaveIn(folder) => {
                // A slip in a typed path must not make a folder that nobody will find.
                let saved = match folder.is_dir() {
                    true => self.session.as_mut()?.save_in(folder),
                    false => Err(FileError::new(folder.display(), "there is no such folder")),
                };
                self.unsaved = Some(match saved {
                    Ok(file) => Unsaved { way_out, failure, saved_as: Some(file.canonicalize().unwrap_or(file)) },
                    Err(failure) => Unsaved { way_out, failure, saved_as: None },
                });
                None
            }
        }
    }

    fn leave(&mut self, way_out: Request) -> Option<Next> {
        self.unsaved = None;
        self.session = None;
        Some(match way_out {
            Request::Play(offer, settings) => {
                self.session = Some(offer.take_up(settings, &self.shelf));
                Next::Show(Screen::Table)
            }
            Request::CloseGame(screen) => Next::Show(screen),
            _ => Next::Exit,
        })
    }
}
