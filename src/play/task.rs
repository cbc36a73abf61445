//! Work off the main thread, which wakes the sleeping app when it is done.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, OnceLock},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

use crate::{files::FileError, game::Refusal};

static ALARM: OnceLock<Mutex<EventLoopProxy<WinitUserEvent>>> = OnceLock::new();

pub(super) fn plugin(app: &mut App) {
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        ALARM.get_or_init(|| Mutex::new((**proxy).clone()));
    }
}

/// Asks for a frame, from any thread.
pub fn wake() {
    if let Some(Ok(alarm)) = ALARM.get().map(Mutex::lock) {
        // This fails only once the window has closed.
        alarm.send_event(WinitUserEvent::WakeUp).ok();
    }
}

/// A panic in work that something else is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A bug in Hexmarch stopped this from being done: {0}")]
pub struct Crash(String);

impl From<Crash> for FileError {
    fn from(crash: Crash) -> Self {
        Self::new("Hexmarch", crash)
    }
}

impl From<Crash> for Refusal {
    fn from(crash: Crash) -> Self {
        Self(crash.to_string())
    }
}

/// All work on another thread goes through this, or whatever waits for it would wait for ever.
pub(super) fn catch_crash<T>(work: impl FnOnce() -> T) -> Result<T, Crash> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        Crash(message.unwrap_or("it gave no reason").to_owned())
    })
}

pub struct Task<T>(Arc<Mutex<Option<Result<T, Crash>>>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let slot = Arc::new(Mutex::new(None));
        let task = Self(slot.clone());
        std::thread::spawn(move || {
            let result = catch_crash(work);
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(result);
            }
            wake();
        });
        task
    }

    /// The result of a task that has finished, which is then cleared away.
    pub fn finished(task: &mut Option<Self>) -> Option<Result<T, Crash>> {
        let result = task.as_ref()?.0.lock().ok()?.take()?;
        *task = None;
        Some(result)
    }
}

impl<T: Send + 'static, E: From<Crash> + Send + 'static> Task<Result<T, E>> {
    /// The same for work that can fail, with a crash as one more way to.
    pub fn outcome(task: &mut Option<Self>) -> Option<Result<T, E>> {
        Some(Self::finished(task)?.map_err(E::from).flatten())
    }
}
