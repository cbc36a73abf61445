//! A file's text, with the name that errors call it by.

use std::{fs::File, io::Read, path::Path};

use super::FileError;
use crate::rules::limits;

pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if path == Path::new("-") {
            return Self::from_reader("stdin", std::io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| FileError::new(&name, format!("cannot be read: {cause}")))?;
        if file.metadata().is_ok_and(|about| about.len() > limits::FILE_BYTES) {
            return Err(too_large(&name));
        }
        Self::from_reader(&name, file)
    }

    fn from_reader(name: &str, reader: impl Read) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        let read = reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| FileError::new(name, format!("cannot be read: {cause}")))? as u64 > limits::FILE_BYTES {
            return Err(too_large(name));
        }
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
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

pub(super) fn too_large(name: &str) -> FileError {
    FileError::new(name, format!("the file is past the limit of {} MiB", limits::FILE_BYTES >> 20))
}
