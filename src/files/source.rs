//! A file's text, with the name that errors call it by.

use std::path::{Path, PathBuf};

use super::{
    FileError,
    cells::{self, Sheet},
    disk::read_bytes,
    pictures::is_a_picture,
};

pub struct Source {
    pub name: String,
    pub text: String,
    /// An autosave's picture is found beside it.
    pub(super) path: Option<PathBuf>,
    /// A workbook has these in place of text.
    pub(super) sheets: Vec<Sheet>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None, sheets: Vec::new() }
    }

    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (name, bytes) = read_bytes(path)?;
        Self::of_file(path, &name, &bytes)
    }

    /// For a file that has been read already.
    pub(super) fn of_file(path: &Path, name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Ok(Self { path: Some(path.into()), ..Self::decode(name, bytes)? })
    }

    /// UTF-8, UTF-16 with a byte-order mark, or a workbook.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if is_a_picture(bytes) {
            return Err(FileError::new(name, "this is a picture, not text: a picture can be a level's backdrop"));
        }
        if cells::is_a_workbook(bytes) {
            let sheets = cells::sheets(bytes).map_err(|cause| FileError::new(name, cause))?;
            return Ok(Self { sheets, ..Self::new(name, "") });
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
