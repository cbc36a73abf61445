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
        let files = [self.folder.clone(), self.autosaves()].into_iter().flat_map(std::fs::read_dir).flatten().flatten();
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
        let name = file_name(name);
        let path = self.folder.join(format!("{name}.ron"));
        // Where the system has let such a file be made, a sequel may name it.
        if is_a_device_on_windows(&name) && !path.is_file() { self.folder.join(format!("{name}_.ron")) } else { path }
    }

    /// A file of this name that is not there yet, numbered if need be.
    #[must_use]
    pub fn unused(&self, name: &str) -> PathBuf {
        self.all_unused(name).next().unwrap_or_default()
    }

    pub(super) fn all_unused(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let name = Some(file_name(name)).filter(|name| !name.is_empty()).unwrap_or("Untitled".into());
        let plain = self.named(&name);
        let numbered = (2..).map(move |number: u32| self.folder.join(format!("{name} {number}.ron")));
        [plain].into_iter().chain(numbered).filter(|path| !path.exists())
    }

    pub(super) fn autosaves(&self) -> PathBuf {
        self.folder.join(AUTOSAVES)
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
        self.autosaves().join(format!("{} #{:016x}.ron", file_name(title), rand::random::<u64>()))
    }

    #[must_use]
    pub fn is_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.autosaves()) && path.extension().is_some_and(|ending| ending == "ron")
    }
}

/// Keeps what every platform allows in a file's name.
fn file_name(name: &str) -> String {
    let allowed = |c: char| if c.is_alphanumeric() || " ',-()&!".contains(c) { c } else { '_' };
    let name: String = name.trim().chars().take(LONGEST_NAME).map(allowed).collect();
    name[..name.floor_char_boundary(MOST_NAME_BYTES)].into()
}

/// Such a name is the device's whatever ending it is given. It is avoided everywhere, since saves are carried about.
fn is_a_device_on_windows(name: &str) -> bool {
    let name = name.trim_end().to_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str())
        || port.is_some_and(|port| port.chars().exactly_one().is_ok_and(char::is_numeric))
}
