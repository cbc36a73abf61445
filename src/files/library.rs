//! The user's own armies and commanders, a file for each, so that one bad file costs only itself.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{FileError, Shelf, Source, armies::ArmyFile, outline::Head, readable::text_of, replace};
use crate::rules::{Commander, Faults, StatBlock, fold};

const COMMANDER_VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct Library {
    armies: Shelf,
    commanders: Shelf,
}

/// Something in the library, and the file that it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept<T> {
    pub path: PathBuf,
    pub item: T,
}

/// Each list is in order of name.
#[derive(Clone, Debug, Default)]
pub struct LibraryContents {
    pub armies: Vec<Kept<StatBlock>>,
    pub commanders: Vec<Kept<Commander>>,
    /// The files that could not be read. They are left as they are.
    pub faults: Vec<FileError>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CommanderFile {
    version: u32,
    commander: Commander,
}

impl Shelf {
    #[must_use]
    pub fn library(&self) -> Library {
        let shelf = |name| Self { folder: self.folder.join("library").join(name) };
        Library { armies: shelf("armies"), commanders: shelf("commanders") }
    }
}

impl Library {
    #[must_use]
    pub fn read(&self) -> LibraryContents {
        let mut faults = Vec::new();
        let armies = read_all(&self.armies, |source| Ok(source.armies()?.armies), |army| &army.name, &mut faults);
        let commanders = read_all(&self.commanders, read_commander, |commander| &commander.name, &mut faults);
        LibraryContents { armies, commanders, faults }
    }

    /// Replaces the army of the same name, if there is one.
    pub fn keep_army(&self, army: &StatBlock) -> Result<PathBuf, FileError> {
        require_sound(&army.name, |faults| army.check(faults))?;
        let is_the_same = |source: &Source| {
            source.armies().is_ok_and(|read| matches!(&read.armies[..], [only] if only.name == army.name))
        };
        keep(&self.armies, &army.name, is_the_same, &text_of(&ArmyFile::of(vec![army.clone()])))
    }

    /// Replaces the commander of the same name, if there is one.
    pub fn keep_commander(&self, commander: &Commander) -> Result<PathBuf, FileError> {
        require_sound(&commander.name, |faults| commander.check(faults))?;
        let is_the_same = |source: &Source| read_commander(source).is_ok_and(|read| read[0].name == commander.name);
        let file = CommanderFile { version: COMMANDER_VERSION, commander: commander.clone() };
        keep(&self.commanders, &commander.name, is_the_same, &text_of(&file))
    }

    /// A file that a person put there may hold other armies too, and those stay.
    pub fn remove_army(&self, army: &Kept<StatBlock>) -> Result<(), FileError> {
        let mut others = Source::read(&army.path)?.armies()?.armies;
        others.retain(|other| *other != army.item);
        if others.is_empty() {
            remove(&army.path)
        } else {
            replace(&army.path, text_of(&ArmyFile::of(others)).as_bytes())
        }
    }

    pub fn remove_commander(&self, commander: &Kept<Commander>) -> Result<(), FileError> {
        remove(&commander.path)
    }
}

fn remove(path: &Path) -> Result<(), FileError> {
    std::fs::remove_file(path).map_err(|cause| FileError::new(path.display(), format!("cannot be removed: {cause}")))
}

fn require_sound(name: &str, check: impl FnOnce(&mut Faults)) -> Result<(), FileError> {
    let mut faults = Faults::default();
    check(&mut faults);
    faults.finish(()).map_err(|faults| FileError::new(name, faults.into_iter().map(|fault| fault.cause).join("; ")))
}

/// Two names can come to one file name, so the file to replace is found by what it holds.
fn keep(shelf: &Shelf, name: &str, is_the_same: impl Fn(&Source) -> bool, text: &str) -> Result<PathBuf, FileError> {
    let mut files = shelf.list().into_iter().map(|file| file.path);
    let earlier = files.find(|path| Source::read(path).is_ok_and(|source| is_the_same(&source)));
    let path = earlier.unwrap_or_else(|| shelf.unused(name));
    replace(&path, text.as_bytes()).map(|()| path)
}

fn read_commander(source: &Source) -> Result<Vec<Commander>, FileError> {
    if let Head::Versioned(version) = Head::of(&source.text) {
        source.require_version("commander", version, COMMANDER_VERSION)?;
    }
    let (CommanderFile { commander, .. }, mut faults) = (source.parse()?, Faults::default());
    commander.check(&mut faults);
    faults.finish(vec![commander]).map_err(|faults| source.locate("/commander", faults))
}

fn read_all<T>(
    shelf: &Shelf,
    read: impl Fn(&Source) -> Result<Vec<T>, FileError>,
    name: impl Fn(&T) -> &String,
    faults: &mut Vec<FileError>,
) -> Vec<Kept<T>> {
    let mut kept = Vec::new();
    for path in shelf.list().into_iter().map(|file| file.path).sorted() {
        match Source::read(&path).and_then(|source| read(&source)) {
            Ok(items) => kept.extend(items.into_iter().map(|item| Kept { path: path.clone(), item })),
            Err(fault) => faults.push(fault),
        }
    }
    kept.sort_by_cached_key(|kept| fold(name(&kept.item)));
    kept
}
