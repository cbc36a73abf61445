//! A file's text, with the name that errors call it by.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::FileError;
use crate::rules::limits;

pub struct Source {
    pub name: String,
    pub text: String,
    /// An autosave's picture is found beside it.
    pub(super) path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (name, bytes) = read_bytes(path)?;
        Ok(Self { path: Some(path.into()), ..Self::decode(&name, &bytes)? })
    }

    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if image::guess_format(bytes).is_ok() && std::str::from_utf8(bytes).is_err() {
            return Err(FileError::new(name, "this is a picture, not text: a picture can be a level's backdrop"));
        }
        let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        if damaged || source.text.contains('\0') {
            let line = source.text.lines().position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0']));
            return Err(source.fault_at(line.unwrap_or(0) + 1, "this is not UTF-8 text: save the file as UTF-8"));
        }
        Ok(source)
    }

    pub(super) fn fault_at(&self, line: usize, cause: impl Into<String>) -> FileError {
        FileError { file: self.name.clone(), faults: vec![(Some(line), cause.into())] }
    }
}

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

pub(super) fn too_large(name: &str) -> FileError {
    FileError::new(name, format!("the file is past the limit of {} MiB", limits::FILE_BYTES >> 20))
}
