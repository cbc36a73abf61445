//! Pictures on disk: the user's own, and those that autosaves share.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{FileError, Source, disk::read_bytes, replace};
use crate::map::Picture;

const SHARED: &str = "pictures";
/// Held in common by whoever is writing an autosave with a picture, and alone by whoever is removing pictures.
const GUARD: &str = "pictures.guard";

/// Decodes it too, which takes a second or two at the limits.
pub fn read_picture(path: &Path) -> Result<Picture, FileError> {
    let (name, bytes) = read_bytes(path)?;
    decode(&name, bytes)
}

/// Text can begin with the same letters as a picture, such as `BM` or `P1`.
pub(super) fn is_a_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok() && std::str::from_utf8(bytes).is_err()
}

pub(super) fn decode(name: &str, bytes: Vec<u8>) -> Result<Picture, FileError> {
    Picture::new(bytes)
        .and_then(|picture| picture.verify().map(|()| picture))
        .map_err(|cause| FileError::new(name, cause))
}

fn shared_path(save: &Path, hash: blake3::Hash) -> PathBuf {
    save.with_file_name(SHARED).join(hash.to_hex())
}

/// Puts a picture beside a save, unless it is there already. It is safe from [`remove_unused`] for as long as the file
/// that this gives is kept, which must be until the save that names it is written.
pub(super) fn share(picture: &Picture, save: &Path) -> Result<Option<File>, FileError> {
    // Where nothing can be locked, nothing is removed either.
    let guard = File::create(save.with_file_name(GUARD)).ok().filter(|guard| guard.lock_shared().is_ok());
    let path = shared_path(save, picture.hash());
    let is_there = path.metadata().is_ok_and(|about| about.len() == picture.bytes().len() as u64);
    if !is_there {
        replace(&path, picture.bytes())?;
    }
    Ok(guard)
}

/// Removes the shared pictures that are named by no save in a folder. `endings` are those of its saves.
pub(super) fn remove_unused(folder: &Path, endings: &[&str]) -> Option<()> {
    let pictures = fs::read_dir(folder.join(SHARED)).ok()?.flatten();
    let mut unused: Vec<String> = pictures.filter_map(|picture| picture.file_name().into_string().ok()).collect();
    unused.retain(|name| blake3::Hash::from_hex(name).is_ok());
    let guard = File::create(folder.join(GUARD)).ok()?;
    guard.try_lock().ok()?;
    for file in fs::read_dir(folder).ok()? {
        let path = file.ok()?.path();
        let is_a_save = path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending == *wanted));
        if is_a_save && !unused.is_empty() {
            // A save that cannot be read may name any of them, so then they all stay.
            let save = Source::read(&path).ok()?;
            unused.retain(|hash| !save.text.contains(hash));
        }
    }
    for hash in unused {
        fs::remove_file(folder.join(SHARED).join(hash)).ok();
    }
    Some(())
}

pub(super) fn shared(hash: &str, save: &Path) -> Result<Picture, String> {
    let hash = blake3::Hash::from_hex(hash).map_err(|cause| format!("this is not a picture's hash: {cause}"))?;
    let (name, bytes) = read_bytes(&shared_path(save, hash)).map_err(|fault| fault.to_string())?;
    Picture::new(bytes)
        .ok()
        .filter(|picture| picture.hash() == hash)
        .ok_or_else(|| format!("{name}: it has been changed"))
}
