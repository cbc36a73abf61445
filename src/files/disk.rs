//! Reading and writing whole files, within the limit on their size.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
    path::Path,
    time::Duration,
};

use super::FileError;
use crate::rules::limits;

/// A file's name for errors, and all that it holds. `-` is standard input.
pub(super) fn read_bytes(path: &Path) -> Result<(String, Vec<u8>), FileError> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { path.display().to_string() };
    let unreadable = |cause| FileError::new(&name, format!("cannot be read: {cause}"));
    if !is_stdin && path.metadata().is_ok_and(|about| about.len() > limits::FILE_BYTES) {
        return Err(too_large(&name));
    }
    let reader: Box<dyn Read> =
        if is_stdin { Box::new(std::io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    let mut bytes = Vec::new();
    if reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limits::FILE_BYTES {
        return Err(too_large(&name));
    }
    Ok((name, bytes))
}

/// Writes a file whole or not at all, and never one that is too large to read again.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large(&path.display().to_string()));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        let old = path.metadata().ok();
        // Renaming over a pipe or a device would put a file in its place.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        std::fs::create_dir_all(folder)?;
        // A temporary file is usually its owner's alone, and this one becomes a file that may be shared.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            draft.as_file().set_permissions(old.permissions()).ok();
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        let mut draft = draft.into_temp_path();
        retry_while_held(|| std::fs::rename(&draft, path), std::thread::sleep)?;
        draft.disable_cleanup(true);
        Ok(())
    };
    write().map_err(|cause| FileError::new(path.display(), format!("cannot be saved: {cause}")))
}

/// On Windows a file cannot be replaced while a virus scanner, an indexer or a backup has it open, which soon passes.
pub fn retry_while_held(mut attempt: impl FnMut() -> io::Result<()>, mut wait: impl FnMut(Duration)) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for milliseconds in [5, 10, 20, 40, 80, 160, 320] {
        match attempt() {
            Err(cause)
                if cause.kind() == ErrorKind::PermissionDenied || cause.raw_os_error() == Some(SHARING_VIOLATION) =>
            {
                wait(Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

fn too_large(name: &str) -> FileError {
    FileError::new(name, format!("the file is past the limit of {} MiB", limits::FILE_BYTES >> 20))
}
