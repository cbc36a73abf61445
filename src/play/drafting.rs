//! One worker that keeps the editor's draft on the disk, off the main thread.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::Duration,
};

use super::{task::catch_crash, wake};
use crate::{
    files::{DraftFile, FileError},
    level::LevelSetup,
};

const BETWEEN_TRIES: Duration = Duration::from_millis(500);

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
        let worker = std::thread::spawn(move || keep_writing(&file, &queue, &told));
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

/// Work that could not be written is tried again until it is, and a last time when the queue closes.
fn keep_writing(file: &DraftFile, queue: &Receiver<Work>, told: &Mutex<Option<FileError>>) {
    let mut unwritten = None;
    loop {
        let next = queue.recv_timeout(if unwritten.is_some() { BETWEEN_TRIES } else { Duration::MAX });
        let is_closed = matches!(next, Err(RecvTimeoutError::Disconnected));
        if let Some(work) = queue.try_iter().last().or(next.ok()).or(unwritten.take()) {
            let failure = write(file, &work).err();
            unwritten = failure.is_some().then_some(work);
            if told.lock().is_ok_and(|mut told| std::mem::replace(&mut *told, failure) != *told) {
                wake();
            }
        }
        if is_closed {
            return;
        }
    }
}

fn write(file: &DraftFile, work: &Work) -> Result<(), FileError> {
    match work {
        Some((setup, origin)) => catch_crash(|| file.write(setup, origin.as_deref()))?,
        None => {
            file.discard();
            Ok(())
        }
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
