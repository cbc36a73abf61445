//! One worker that writes a game's saves, in order and off the main thread.

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
};

use super::{task::catch_crash, wake};
use crate::{
    files::{Claim, FileError, SaveWriter},
    game::Record,
};

type Written = (PathBuf, Result<(), FileError>);

pub(super) struct Saver {
    autosave: PathBuf,
    _claim: Option<Claim>,
    jobs: Sender<(Record, PathBuf)>,
    results: Mutex<Receiver<Written>>,
    unwritten: usize,
    /// An autosave that keeps failing is reported once.
    autosave_fails: bool,
    /// Why the game as it stands is in no file.
    pub unsaved: Option<FileError>,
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
                let result = catch_crash(|| {
                    if path == automatic { writer.write_autosave(&record, &path) } else { writer.write(&record, &path) }
                });
                if result.is_err() {
                    // It may have stopped with half an entry encoded.
                    writer = SaveWriter::default();
                }
                done.send((path, result.map_err(FileError::from).flatten())).ok();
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
            unsaved: None,
            failure: None,
            saved_to: None,
        }
    }

    pub fn autosave(&self) -> &Path {
        &self.autosave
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
            if automatic || result.is_ok() {
                self.unsaved = result.clone().err();
            }
            let told_already = automatic && std::mem::replace(&mut self.autosave_fails, result.is_err());
            match result {
                Err(failure) if !told_already => self.failure = Some(failure),
                Ok(()) if !automatic => self.saved_to = Some(path),
                _ => {}
            }
        }
    }
}
