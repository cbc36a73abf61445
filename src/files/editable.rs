//! What the level editor opens.

use std::path::Path;

use super::{Armies, FileError, ImportedMap, Shipped, Source, disk::read_bytes, outline::Head, pictures};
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
        if let Some(shipped) = Shipped::named(path) {
            return Ok(Self::Level(shipped.level().setup().clone().into()));
        }
        let (name, bytes) = read_bytes(path)?;
        if pictures::is_a_picture(&bytes) {
            return pictures::decode(&name, bytes).map(Self::Picture);
        }
        let source = Source::of_file(path, &name, &bytes);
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
