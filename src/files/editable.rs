//! What the level editor opens.

use std::path::Path;

use super::{
    Armies, FileError, ImportedMap, Shipped, Source, disk::read_bytes, outline::Head, pictures,
    stat_text::found_no_army,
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
        if let Some(shipped) = Shipped::named(path) {
            return Ok(Self::Level(shipped.level().setup().clone().into()));
        }
        let (name, bytes) = read_bytes(path)?;
        if pictures::is_a_picture(&bytes) {
            return pictures::decode(&name, bytes).map(Self::Picture);
        }
        if let Some(map) = ImportedMap::if_packed(&name, &bytes) {
            return map.map(|map| Self::Map(map.into()));
        }
        let source = Source::of_file(path, &name, &bytes)?;
        match Head::of(&source.text) {
            Head::Save(version) => super::save::read(&source, version).map(|game| Self::Save(game.into())),
            Head::Level(_) | Head::Muster(_) => source.level_setup().map(|setup| Self::Level(setup.into())),
            Head::NotRon => match ImportedMap::in_source(&source)? {
                Some(map) => Ok(Self::Map(map.into())),
                None => source
                    .readable_armies()
                    .map(Self::Armies)
                    .map_err(|refusal| if found_no_army(&refusal) { ImportedMap::not_one(&source) } else { refusal }),
            },
            _ => source.armies().map(Self::Armies),
        }
    }
}
