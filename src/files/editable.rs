//! What the level editor opens, and the drafts in which it keeps unsaved work.

use std::path::{Path, PathBuf};

use super::{
    Armies, FileError, ImportedMap, Playable, Shelf, Source, level_as_text, outline::Head, read_picture, replace,
    source::read_bytes,
};
use crate::{game::Game, level::LevelSetup, map::Picture};

pub enum Editable {
    /// With its faults, if it has any.
    Level(Box<LevelSetup>),
    Save(Box<Game>),
    Map(Box<ImportedMap>),
    Picture(Picture),
    Armies(Armies),
}

impl Editable {
    /// A shipped level by its id, or a file by what it holds.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if let Some(shipped) = Playable::shipped(path) {
            return Ok(Self::Level(shipped.level().setup().clone().into()));
        }
        let (name, bytes) = read_bytes(path)?;
        if image::guess_format(&bytes).is_ok() && std::str::from_utf8(&bytes).is_err() {
            return read_picture(path).map(Self::Picture);
        }
        let source = Source::decode(&name, &bytes).map(|source| Source { path: Some(path.into()), ..source });
        if ImportedMap::is_foreign(&name, &bytes) {
            let armies = |not_a_map| source.and_then(|source| source.armies()).map(Self::Armies).or(Err(not_a_map));
            return ImportedMap::from_bytes(&name, &bytes).map(|map| Self::Map(map.into())).or_else(armies);
        }
        let source = source?;
        match Head::of(&source.text) {
            Head::Save(version) => super::save::read(&source, version).map(|game| Self::Save(game.into())),
            Head::Level(_) | Head::Muster(_) => source.level_setup().map(|setup| Self::Level(setup.into())),
            _ => source.armies().map(Self::Armies),
        }
    }
}

/// Unsaved work: a level file, and beside it a note of its title and of the file that it was opened from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftFile(pub PathBuf);

impl Shelf {
    /// Its autosaves are the editor's drafts.
    #[must_use]
    pub fn drafts(&self) -> Self {
        Self { folder: self.folder.join("drafts") }
    }
}

impl DraftFile {
    fn note(&self) -> PathBuf {
        self.0.with_extension("note")
    }

    fn noted(&self, line: usize) -> Option<String> {
        let note = std::fs::read_to_string(self.note()).ok()?;
        note.splitn(2, '\n').nth(line).filter(|text| !text.is_empty()).map(Into::into)
    }

    #[must_use]
    pub fn title(&self) -> Option<String> {
        self.noted(0)
    }

    #[must_use]
    pub fn origin(&self) -> Option<PathBuf> {
        self.noted(1).map(PathBuf::from)
    }

    pub fn read(&self) -> Result<LevelSetup, FileError> {
        Source::read(&self.0)?.level_setup()
    }

    pub fn write(&self, setup: &LevelSetup, origin: Option<&Path>) -> Result<(), FileError> {
        let note = format!("{}\n{}", setup.title.replace('\n', " "), origin.unwrap_or(Path::new("")).display());
        if std::fs::read_to_string(self.note()).ok().as_ref() != Some(&note) {
            replace(&self.note(), note.as_bytes())?;
        }
        replace(&self.0, level_as_text(setup).as_bytes())
    }

    /// One that cannot be removed is only offered again.
    pub fn discard(&self) {
        std::fs::remove_file(&self.0).and_then(|()| std::fs::remove_file(self.note())).ok();
    }
}
