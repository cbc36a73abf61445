//! Where a level in the editor came from, which decides how it is checked, saved and played.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Offer;
use crate::{
    files::{Armies, DraftFile, Editable, FileError, ImportedMap, SaveWriter, Shelf, level_as_text, replace},
    game::{Game, Record},
    level::{Level, LevelSetup},
    map::Picture,
    rules::Fault,
};

#[derive(Clone, Default)]
pub struct Origin {
    pub path: Option<PathBuf>,
    /// The game in progress, if the file is a save.
    game: Option<Arc<Record>>,
}

/// A level for the editor, as it was last saved and as its draft has it.
pub struct Workpiece {
    pub origin: Origin,
    pub saved: Option<LevelSetup>,
    pub setup: LevelSetup,
    pub draft: Option<DraftFile>,
}

pub enum Opened {
    Level(Box<Workpiece>),
    Map(Box<ImportedMap>),
    /// With a title for its level.
    Picture(Picture, String),
    Armies(Armies),
}

impl Workpiece {
    #[must_use]
    pub fn unsaved(setup: LevelSetup) -> Self {
        Self { origin: Origin::default(), saved: None, setup, draft: None }
    }

    /// A draft outlives the file that it was opened from.
    pub fn of_draft(draft: DraftFile) -> Result<Self, FileError> {
        match draft.origin().map(|origin| Opened::read(&origin)) {
            Some(Ok(Opened::Level(piece))) => piece.with_draft(draft),
            _ => Ok(Self { draft: Some(draft.clone()), ..Self::unsaved(draft.read()?) }),
        }
    }

    fn with_draft(self, draft: DraftFile) -> Result<Self, FileError> {
        let mut setup = draft.read()?;
        let written = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        if self.origin.game.is_some() && self.origin.path.as_deref().and_then(written) > written(&draft.0) {
            // The game has been played on since, and the draft must not march it back.
            (setup.armies, setup.hosts) = (self.setup.armies, self.setup.hosts);
            for site in &mut setup.sites {
                if let Some(now) = self.setup.sites.iter().find(|now| now.at == site.at) {
                    site.holder.clone_from(&now.holder);
                }
            }
        }
        Ok(Self { origin: self.origin, saved: self.saved, setup, draft: Some(draft) })
    }
}

impl Opened {
    /// A level or a save comes with the unsaved work that was left on it.
    pub fn file(path: &Path, shelf: &Shelf) -> Result<Self, FileError> {
        let mut drafts = shelf.drafts().list().into_iter().map(|file| DraftFile(file.path));
        match (Self::read(path)?, drafts.find(|draft| draft.origin().as_deref() == Some(path) && draft.read().is_ok()))
        {
            (Self::Level(piece), Some(draft)) => Ok(Self::Level(piece.with_draft(draft)?.into())),
            (opened, _) => Ok(opened),
        }
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let (setup, game) = match Editable::open(path)? {
            Editable::Level(setup) => (*setup, None),
            Editable::Save(game) => (
                game.as_it_stands().map_err(|refusal| FileError::new(path.display(), refusal))?,
                Some(Arc::new(game.record())),
            ),
            Editable::Map(map) => return Ok(Self::Map(map)),
            Editable::Armies(armies) => return Ok(Self::Armies(armies)),
            Editable::Picture(picture) => return Ok(Self::Picture(picture, crate::files::title_of(path))),
        };
        let origin = Origin { path: Some(path.into()), game };
        Ok(Self::Level(Workpiece { origin, saved: Some(setup.clone()), setup, draft: None }.into()))
    }
}

impl Origin {
    /// The level of the game in progress, if this is one.
    #[must_use]
    pub fn running(&self) -> Option<&Arc<Level>> {
        self.game.as_ref().map(|record| &record.level)
    }

    #[must_use]
    pub fn faults(&self, setup: &LevelSetup) -> Vec<Fault> {
        match &self.game {
            Some(record) => Game::revised(record, setup).err(),
            None => Level::new(setup.clone()).err(),
        }
        .unwrap_or_default()
    }

    /// A game goes back into its save. A level goes among the user's own: into its old file if it is one of them and
    /// has `kept_its_title`, and otherwise into a new one.
    pub fn save(&mut self, setup: &LevelSetup, kept_its_title: bool, shelf: &Shelf) -> Result<(), FileError> {
        if let Some((record, path)) = self.game.as_ref().zip(self.path.as_ref()) {
            let game = Game::revised(record, setup).map_err(|faults| FileError::new(&setup.title, &faults[0].cause))?;
            return SaveWriter::default().write(&game.record(), path);
        }
        let levels = shelf.levels();
        let own = self.path.clone().filter(|path| kept_its_title && path.parent() == Some(&levels.folder));
        let path = own.unwrap_or_else(|| levels.unused(&setup.title));
        replace(&path, level_as_text(setup).as_bytes())?;
        self.path = Some(path);
        Ok(())
    }

    /// A level as it is given, or a game as it was last saved.
    pub fn offer(&self, setup: &LevelSetup, gm: bool) -> Result<Offer, FileError> {
        match self.path.as_ref().filter(|_| self.game.is_some()) {
            Some(save) => Offer::open(save).map(|offer| if gm { offer.with_a_gm() } else { offer }),
            None => Offer::of_setup(setup.clone()),
        }
    }
}
