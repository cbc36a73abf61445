//! Pictures on disk: the user's own, and those that autosaves share.

use std::path::{Path, PathBuf};

use super::{FileError, disk::read_bytes, replace};
use crate::map::Picture;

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
    save.with_file_name("pictures").join(hash.to_hex())
}

/// Puts a picture beside a save, unless it is there already. None is ever removed: another copy of the game may be
/// between finding it there and writing the save that names it.
pub(super) fn share(picture: &Picture, save: &Path) -> Result<(), FileError> {
    let path = shared_path(save, picture.hash());
    let is_there = path.metadata().is_ok_and(|about| about.len() == picture.bytes().len() as u64);
    if is_there { Ok(()) } else { replace(&path, picture.bytes()) }
}

pub(super) fn shared(hash: &str, save: &Path) -> Result<Picture, String> {
    let hash = blake3::Hash::from_hex(hash).map_err(|cause| format!("this is not a picture's hash: {cause}"))?;
    let (name, bytes) = read_bytes(&shared_path(save, hash)).map_err(|fault| fault.to_string())?;
    Picture::new(bytes)
        .ok()
        .filter(|picture| picture.hash() == hash)
        .ok_or_else(|| format!("{name}: it has been changed"))
}
