//! A level or a save that has been opened and can be looked at, but is not being played yet.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Session;
use crate::{
    files::{FileError, Playable, Shelf, earlier_autosave},
    game::{Audience, Game, Settings, View},
    level::{Level, LevelSetup, Options},
};

pub struct Offer {
    game: Box<Game>,
    /// The file, if this is a save.
    save: Option<PathBuf>,
    /// What anyone at the table may see of it.
    pub view: Box<View>,
}

impl Offer {
    pub fn open(name: &Path) -> Result<Self, FileError> {
        Ok(match Playable::open(name)? {
            Playable::Level(level) => Self::of_level(level),
            Playable::Save(game) => {
                Self { view: Box::new(game.view(Audience::Public)), game, save: Some(name.to_owned()) }
            }
        })
    }

    #[must_use]
    pub fn of_level(level: Arc<Level>) -> Self {
        let game = Box::new(Game::new(level, Settings::default()));
        Self { view: Box::new(game.view(Audience::Public)), game, save: None }
    }

    /// In place of an autosave that is damaged, the one that it replaced. The damaged file is left as it is.
    pub fn before(autosave: &Path) -> Option<Self> {
        Self::open(&earlier_autosave(autosave)).ok()
    }

    pub fn of_setup(setup: LevelSetup) -> Result<Self, FileError> {
        let title = setup.title.clone();
        let level = Level::new(setup).map_err(|faults| FileError {
            file: title,
            faults: faults.into_iter().map(|fault| (None, fault.cause)).collect(),
        })?;
        Ok(Self::of_level(Arc::new(level)))
    }

    /// The next chapter of a campaign, with the survivors of this one in it.
    pub fn of_sequel(name: &str, won: &View, shelf: &Shelf) -> Result<Self, FileError> {
        let own = shelf.levels().named(name);
        let next = Playable::open(if own.exists() { &own } else { Path::new(name) })?;
        Self::of_setup(won.carry_over(next.level().setup().clone()))
    }

    /// A save keeps the options that it was begun with.
    #[must_use]
    pub fn with_options(self, change: impl FnOnce(&mut Options)) -> Self {
        let mut setup = self.view.level.setup().clone();
        change(&mut setup.options);
        let changed =
            (self.save.is_none() && setup.options != self.view.level.setup().options).then(|| Level::new(setup).ok());
        changed.flatten().map_or(self, |level| Self::of_level(Arc::new(level)))
    }

    pub(super) fn with_a_gm(mut self) -> Self {
        self.game.seat_a_gm();
        self
    }

    #[must_use]
    pub fn saved_settings(&self) -> Option<&Settings> {
        self.save.as_ref().map(|_| self.game.settings())
    }

    pub(super) fn is_being_played_in(&self, session: &Session) -> bool {
        self.save.as_ref().is_some_and(|save| session.is_saved_in(save))
    }

    pub(super) fn take_up(self, settings: Settings, shelf: &Shelf) -> Session {
        let game = if self.save.is_some() { *self.game } else { Game::new(self.game.level().clone(), settings) };
        Session::new(game, self.save, shelf)
    }
}
