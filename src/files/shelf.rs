//! The folder that saves are kept in, and those within it.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::SystemTime,
};

use itertools::Itertools;

const AUTOSAVES: &str = "autosaves";
const LONGEST_NAME: usize = 60;
/// A file's name may take 255 bytes, and an autosave adds its number.
const MOST_NAME_BYTES: usize = 200;

#[derive(Clone, Debug)]
pub struct Shelf {
    pub folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub path: PathBuf,
    pub name: String,
    pub automatic: bool,
    pub written: SystemTime,
}

impl Shelf {
    /// The platform's usual place, or the working folder for a user who has no home.
    #[must_use]
    pub fn of_this_user() -> Self {
        let data = directories::ProjectDirs::from("", "", "hexmarch").map(|folders| folders.data_dir().to_owned());
        Self { folder: data.unwrap_or_default().join("saves") }
    }

    /// The newest first.
    #[must_use]
    pub fn list(&self) -> Vec<SavedGame> {
        let files = [self.folder.clone(), self.folder.join(AUTOSAVES)]
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        let describe = |path: PathBuf| {
            let written = path.metadata().ok()?.modified().ok()?;
            let automatic = self.is_autosave(&path);
            let stem = path.file_stem()?.to_string_lossy();
            let name = stem.rsplit_once(" #").filter(|_| automatic).map_or(&*stem, |(title, _)| title).to_owned();
            Some(SavedGame { name, automatic, written, path })
        };
        let saves = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
        saves.filter_map(describe).sorted_by_key(|save| Reverse(save.written)).collect()
    }

    #[must_use]
    pub fn named(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}.ron", file_name(name)))
    }

    /// A file of this name that is not there yet, numbered if need be.
    #[must_use]
    pub fn unused(&self, name: &str) -> PathBuf {
        let name = Some(file_name(name)).filter(|name| !name.is_empty()).unwrap_or("Untitled".into());
        let numbered = (2..).map(|number: u32| self.folder.join(format!("{name} {number}.ron")));
        [self.named(&name)].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or_default()
    }

    /// A file that is not there yet, beside the saves.
    #[must_use]
    pub fn export(&self, title: &str, ending: &str) -> PathBuf {
        let numbered =
            |number: u32| self.folder.join("exports").join(format!("{} {number}.{ending}", file_name(title)));
        (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Where musters are kept.
    #[must_use]
    pub fn musters(&self) -> Self {
        Self { folder: self.folder.join("musters") }
    }

    /// Where the user's own levels are kept.
    #[must_use]
    pub fn levels(&self) -> Self {
        Self { folder: self.folder.join("levels") }
    }

    /// Its autosaves are the editor's drafts.
    #[must_use]
    pub fn drafts(&self) -> Self {
        Self { folder: self.folder.join("drafts") }
    }

    /// A file that no other game has.
    #[must_use]
    pub fn new_autosave(&self, title: &str) -> PathBuf {
        self.folder.join(AUTOSAVES).join(format!("{} #{:016x}.ron", file_name(title), rand::random::<u64>()))
    }

    #[must_use]
    pub fn is_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.folder.join(AUTOSAVES)) && path.extension().is_some_and(|ending| ending == "ron")
    }
}

/// Keeps what every platform allows in a file's name.
fn file_name(name: &str) -> String {
    let allowed = |c: char| if c.is_alphanumeric() || " ',-()&!".contains(c) { c } else { '_' };
    let name: String = name.trim().chars().take(LONGEST_NAME).map(allowed).collect();
    name[..name.floor_char_boundary(MOST_NAME_BYTES)].into()
}
