//! Work off the main thread, which wakes the sleeping app when it is done.

use std::sync::{Arc, Mutex, OnceLock};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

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

pub struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let slot = Arc::new(Mutex::new(None));
        let task = Self(slot.clone());
        std::thread::spawn(move || {
            let result = work();
            slot.lock().map(|mut slot| *slot = Some(result)).ok();
            wake();
        });
        task
    }

    /// The result of a task that has finished, which is then cleared away.
    pub fn finished(task: &mut Option<Self>) -> Option<T> {
        let result = task.as_ref()?.0.lock().ok()?.take()?;
        *task = None;
        Some(result)
    }
}
