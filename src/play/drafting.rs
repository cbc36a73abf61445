//! One worker that keeps the editor's draft on the disk, off the main thread.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{self, Sender},
    },
    thread::JoinHandle,
};

use super::{task::catch_crash, wake};
use crate::{
    files::{DraftFile, FileError},
    level::LevelSetup,
};

/// Unsaved work and the file that it was opened from, or `None` once all is saved.
type Work = Option<(Arc<LevelSetup>, Option<PathBuf>)>;

/// Dropping it waits until the newest work is written.
pub struct Drafter {
    worker: Option<(Sender<Work>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl Drafter {
    #[must_use]
    pub fn new(file: DraftFile) -> Self {
        let ((jobs, queue), failure) = (mpsc::channel::<Work>(), Arc::new(Mutex::new(None)));
        let told = failure.clone();
        let worker = std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let failure = match queue.try_iter().last().unwrap_or(first) {
                    Some((setup, origin)) => {
                        catch_crash(|| file.write(&setup, origin.as_deref())).map_err(FileError::from).flatten().err()
                    }
                    None => {
                        file.discard();
                        None
                    }
                };
                if told.lock().is_ok_and(|mut told| std::mem::replace(&mut *told, failure) != *told) {
                    wake();
                }
            }
        });
        Self { worker: Some((jobs, worker)), failure }
    }

    pub fn keep(&self, work: Work) {
        self.worker.as_ref().and_then(|(jobs, _)| jobs.send(work).ok());
    }

    /// Why the last draft is not on the disk.
    #[must_use]
    pub fn failure(&self) -> Option<FileError> {
        self.failure.lock().ok()?.clone()
    }
}

impl Drop for Drafter {
    fn drop(&mut self) {
        if let Some((jobs, worker)) = self.worker.take() {
            drop(jobs);
            worker.join().ok();
        }
    }
}
