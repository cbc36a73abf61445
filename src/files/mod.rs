//! Reading and writing levels, saves and stat blocks.

mod armies;
mod autosaves;
mod cells;
mod disk;
mod drafts;
mod editable;
mod error;
mod figures;
mod import;
mod library;
mod musters;
mod outline;
mod pictures;
mod preferences;
mod readable;
mod ron_file;
mod save;
mod shelf;
mod shipped;
mod source;
mod stat_text;

use std::{path::Path, sync::Arc};

pub use armies::{Armies, army_as_json};
pub use autosaves::{Claim, earlier_autosave};
pub use disk::{replace, retry_while_held};
pub use drafts::DraftFile;
pub use editable::Editable;
pub use error::FileError;
pub use figures::{Figure, departures};
pub use import::{ImportSummary, ImportedMap, TerrainName, title_of};
pub use library::{Kept, KeptArmies, Library, LibraryContents};
pub use musters::write_muster;
pub use pictures::read_picture;
pub use preferences::{Motion, Preferences};
pub use readable::level_as_text;
pub use save::{SAVE_VERSION, SaveWriter, is_plainly_finished};
pub use shelf::{SavedGame, Shelf};
pub use shipped::{SHIPPED, Shipped, guided_settings};
pub use source::Source;
pub use stat_text::army_as_text;

use crate::{
    game::Game,
    level::{LEVEL_VERSION, Level, Muster},
    rules::list,
};
use outline::Head;

/// Whatever a file turned out to hold.
pub enum Document {
    Level(Arc<Level>),
    Save(Box<Game>),
    Armies(Armies),
    Muster(Muster),
}

/// Something that can be played.
pub enum Playable {
    Level(Arc<Level>),
    Save(Box<Game>),
}

impl Playable {
    /// Opens a shipped level by its id, or else a level file or a save.
    pub fn open(name: &Path) -> Result<Self, FileError> {
        if let Some(shipped) = Shipped::named(name) {
            return Ok(Self::Level(shipped.level()));
        }
        if !name.exists() && name.extension().is_none() {
            let ids = list(SHIPPED.iter().map(|shipped| shipped.id), "and");
            return Err(FileError::new(name.display(), format!("no such file or shipped level; the levels are {ids}")));
        }
        Self::of(&Source::read(name)?)
    }

    /// As [`Playable::open`], but another tool's map is imported too.
    pub fn open_or_import(path: &Path) -> Result<Self, FileError> {
        if Shipped::named(path).is_some() || !(path.exists() || path == Path::new("-")) {
            return Self::open(path);
        }
        let (name, bytes) = disk::read_bytes(path)?;
        let map = match ImportedMap::if_packed(&name, &bytes) {
            Some(map) => map?,
            None => {
                let source = Source::of_file(path, &name, &bytes)?;
                if Head::of(&source.text) != Head::NotRon {
                    return Self::of(&source);
                }
                ImportedMap::in_source(&source)?.ok_or_else(|| ImportedMap::not_one(&source))?
            }
        };
        let level = Level::new(map.level());
        level.map(|level| Self::Level(level.into())).map_err(|faults| FileError::new(name, &faults[0].cause))
    }

    fn of(source: &Source) -> Result<Self, FileError> {
        match Head::of(&source.text) {
            Head::Save(version) => save::read(source, version).map(|game| Self::Save(Box::new(game))),
            Head::Level(version) => read_level(source, version).map(Self::Level),
            _ => Err(source.fault_at(1, "this is not a level or a save: a level begins `(version: 1, title: \"…\",`")),
        }
    }

    #[must_use]
    pub fn level(&self) -> &Arc<Level> {
        match self {
            Self::Level(level) => level,
            Self::Save(game) => game.level(),
        }
    }
}

impl Source {
    /// As [`Source::document`], but a level is also held to the limits that opening it overlooks.
    pub fn checked_document(&self) -> Result<Document, FileError> {
        let document = self.document()?;
        if let Document::Level(level) = &document {
            level.check_as_typed().map_err(|faults| self.locate("", faults))?;
        }
        Ok(document)
    }

    /// Tells a level, a save and armies apart by what they hold.
    pub fn document(&self) -> Result<Document, FileError> {
        match Head::of(&self.text) {
            Head::Save(version) => save::read(self, version).map(|game| Document::Save(Box::new(game))),
            Head::Level(version) => read_level(self, version).map(Document::Level),
            Head::Muster(_) => self.muster().map(Document::Muster),
            _ => self.armies().map(Document::Armies),
        }
    }
}

fn read_level(source: &Source, version: Option<u64>) -> Result<Arc<Level>, FileError> {
    source.require_version("level", version, LEVEL_VERSION)?;
    Level::new(source.parse()?).map(Arc::new).map_err(|faults| source.locate("", faults))
}
