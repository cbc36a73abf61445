//! One worker that writes a game's saves, in order and off the main thread.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
};

use super::wake;
use crate::{
    files::{FileError, SaveWriter},
    game::Record,
};

type Written = (PathBuf, Result<(), FileError>);

/// The autosave that this one replaced, which is offered if this one is ever damaged.
pub(super) fn earlier(autosave: &Path) -> PathBuf {
    autosave.with_extension("earlier")
}

/// A save is replaced by a new file, so a link keeps the old one at no cost. Without it the game is saved all the same.
fn keep_the_last(autosave: &Path) {
    fs::remove_file(earlier(autosave)).ok();
    fs::hard_link(autosave, earlier(autosave)).ok();
}

/// Keeps another copy of Hexmarch from writing the same autosave. It ends with the process, however that does.
pub(super) struct Claim(PathBuf, #[expect(dead_code, reason = "holds the lock")] File);

impl Claim {
    /// Fails only if another game has the autosave. Where no file can be made, saving will say so.
    pub fn on(autosave: &Path) -> Result<Option<Self>, TryLockError> {
        let path = autosave.with_extension("lock");
        let made = autosave.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        let Ok(file) = made else { return Ok(None) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
            _ => Ok(Some(Self(path, file))),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

pub(super) struct Saver {
    autosave: PathBuf,
    _claim: Option<Claim>,
    jobs: Sender<(Record, PathBuf)>,
    results: Mutex<Receiver<Written>>,
    unwritten: usize,
    /// An autosave that keeps failing is reported once.
    autosave_fails: bool,
    pub failure: Option<FileError>,
    /// The last named save that reached the disk.
    pub saved_to: Option<PathBuf>,
}

impl Saver {
    pub fn new(autosave: PathBuf, claim: Option<Claim>) -> Self {
        let ((jobs, queue), (done, results)) = (mpsc::channel::<(Record, PathBuf)>(), mpsc::channel());
        let automatic = autosave.clone();
        std::thread::spawn(move || {
            let mut writer = SaveWriter::default();
            for (record, path) in queue {
                let result = if path == automatic {
                    keep_the_last(&path);
                    writer.write_autosave(&record, &path)
                } else {
                    writer.write(&record, &path)
                };
                done.send((path, result)).ok();
                wake();
            }
        });
        Self {
            autosave,
            _claim: claim,
            jobs,
            results: Mutex::new(results),
            unwritten: 0,
            autosave_fails: false,
            failure: None,
            saved_to: None,
        }
    }

    /// With no path, writes the autosave.
    pub fn write(&mut self, record: Record, path: Option<PathBuf>) {
        self.saved_to = None;
        self.unwritten += usize::from(self.jobs.send((record, path.unwrap_or_else(|| self.autosave.clone()))).is_ok());
    }

    /// Takes in what has been written. With `wait`, that is everything asked for.
    pub fn catch_up(&mut self, wait: bool) {
        let Ok(results) = self.results.get_mut() else { return };
        while self.unwritten > 0
            && let Some((path, result)) = if wait { results.recv().ok() } else { results.try_recv().ok() }
        {
            self.unwritten -= 1;
            let automatic = path == self.autosave;
            let told_already = automatic && std::mem::replace(&mut self.autosave_fails, result.is_err());
            match result {
                Err(failure) if !told_already => self.failure = Some(failure),
                Ok(()) if !automatic => self.saved_to = Some(path),
                _ => {}
            }
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.catch_up(true);
    }
}
