//! The drafts in which the level editor keeps unsaved work.

use std::path::{Path, PathBuf};

use super::{FileError, Source, level_as_text, replace};
use crate::level::LevelSetup;

/// Unsaved work: a level file, and beside it a note of its title and of the file that it was opened from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftFile(pub PathBuf);

impl DraftFile {
    fn note(&self) -> PathBuf {
        self.0.with_extension("note")
    }

    fn noted(&self, line: usize) -> Option<String> {
        let note = std::fs::read_to_string(self.note()).ok()?;
        note.splitn(2, '\n').nth(line).filter(|text| !text.is_empty()).map(Into::into)
    }

    #[must_use]
    pub fn title(&self) -> Option<String> {
        self.noted(0)
    }

    #[must_use]
    pub fn origin(&self) -> Option<PathBuf> {
        self.noted(1).map(PathBuf::from)
    }

    pub fn read(&self) -> Result<LevelSetup, FileError> {
        Source::read(&self.0)?.level_setup()
    }

    pub fn write(&self, setup: &LevelSetup, origin: Option<&Path>) -> Result<(), FileError> {
        let note = format!("{}\n{}", setup.title.replace('\n', " "), origin.unwrap_or(Path::new("")).display());
        if std::fs::read_to_string(self.note()).ok().as_ref() != Some(&note) {
            replace(&self.note(), note.as_bytes())?;
        }
        replace(&self.0, level_as_text(setup).as_bytes())
    }

    /// One that cannot be removed is only offered again.
    pub fn discard(&self) {
        std::fs::remove_file(&self.0).and_then(|()| std::fs::remove_file(self.note())).ok();
    }
}
