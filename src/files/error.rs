//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use itertools::Itertools;

/// Every fault found in one file, each on a line of its own as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    pub faults: Vec<(Option<usize>, String)>,
}

impl FileError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), faults: vec![(None, cause.to_string())] }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.faults.iter().format_with("\n", |(line, cause), write| match line {
            Some(line) => write(&format_args!("{}:{line}: {cause}", self.file)),
            None => write(&format_args!("{}: {cause}", self.file)),
        });
        write!(f, "{lines}")
    }
}
