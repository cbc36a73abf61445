//! The user's own armies and commanders, a file for each, so that one bad file costs only itself.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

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

/// What keeping some armies came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeptArmies {
    /// Armies that are alike in everything count once.
    pub stored: usize,
    /// How many of those took the place of a different one with the same name.
    pub replaced: usize,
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
        let armies = read_all(&self.armies, Source::stored_armies, |army| &army.name, &mut faults);
        let commanders = read_all(&self.commanders, read_commander, |commander| &commander.name, &mut faults);
        LibraryContents { armies, commanders, faults }
    }

    /// Keeps each army, and its commander. One takes the place of an earlier one of its name, but never of another
    /// that is being kept with it.
    pub fn keep(&self, armies: &[StatBlock]) -> Result<KeptArmies, FileError> {
        for army in armies {
            require_sound(&army.name, |faults| army.check(faults))?;
        }
        let army_text = |army: &StatBlock| text_of(&ArmyFile::of(vec![army.clone()]));
        let kept = keep_all(&self.armies, armies.iter(), Source::stored_armies, |army| &army.name, army_text)?;
        let commanders = armies.iter().filter_map(|army| army.commander.as_ref());
        let commander_text = |commander: &Commander| {
            text_of(&CommanderFile { version: COMMANDER_VERSION, commander: commander.clone() })
        };
        keep_all(&self.commanders, commanders, read_commander, |commander| &commander.name, commander_text)?;
        Ok(kept)
    }

    /// A file that a person put there may hold other armies too, and those stay.
    pub fn remove_army(&self, army: &Kept<StatBlock>) -> Result<(), FileError> {
        let mut others = Source::read(&army.path)?.stored_armies()?;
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

/// Two names can come to one file name, so the files to replace are found by what they hold.
fn keep_all<'a, T: 'a>(
    shelf: &Shelf,
    items: impl Iterator<Item = &'a T>,
    read: impl Fn(&Source) -> Result<Vec<T>, FileError>,
    name: impl Fn(&T) -> &String,
    text: impl Fn(&T) -> String,
) -> Result<KeptArmies, FileError> {
    // For each name, the files that hold one of that name and nothing else, by the text that it would be given.
    let mut earlier: HashMap<String, HashMap<String, PathBuf>> = HashMap::new();
    for path in shelf.list().into_iter().map(|file| file.path) {
        if let Ok([only]) = Source::read(&path).and_then(|source| read(&source)).as_deref() {
            earlier.entry(name(only).clone()).or_default().insert(text(only), path);
        }
    }
    let mut kept = KeptArmies::default();
    let by_name = items.map(|item| (name(item), text(item))).unique().into_group_map();
    for (name, mut texts) in by_name.into_iter().sorted() {
        kept.stored += texts.len();
        let mut namesakes = earlier.remove(name).unwrap_or_default();
        texts.retain(|text| namesakes.remove(text).is_none());
        // With more of that name than are being kept, there is no telling which is meant, so none is replaced.
        if namesakes.len() > texts.len() {
            namesakes.clear();
        }
        kept.replaced += namesakes.len();
        for (text, path) in texts.iter().zip(namesakes.into_values().chain(shelf.all_unused(name))) {
            replace(&path, text.as_bytes())?;
        }
    }
    Ok(kept)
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
