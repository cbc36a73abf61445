//! Which monitor the players' window goes on, and what to call each.

use itertools::Itertools;

use crate::files::Preferences;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// The system's name for it, which the settings keep.
    pub name: String,
    /// Of its top left corner on the desktop, in pixels.
    pub position: [i32; 2],
    pub size: [u32; 2],
    pub has_the_main_window: bool,
}

impl Monitor {
    /// Numbers those that share a name, as two of one model may.
    pub fn tell_apart(monitors: &mut [Self]) {
        let names = monitors.iter().map(|monitor| monitor.name.clone()).collect_vec();
        for (place, monitor) in monitors.iter_mut().enumerate() {
            let namesakes = names[..place].iter().filter(|name| **name == monitor.name).count();
            if namesakes > 0 {
                monitor.name += &format!(" {}", namesakes + 1);
            }
        }
    }

    /// By where it is and its size, since a system's names, such as `\\.\DISPLAY2`, tell a person little.
    #[must_use]
    pub fn label(&self, all: &[Self]) -> String {
        let middle = |monitor: &Self, axis: usize| monitor.position[axis] + monitor.size[axis] as i32 / 2;
        let main = all.iter().find(|monitor| monitor.has_the_main_window).unwrap_or(self);
        let [across, down] = [0, 1].map(|axis| middle(self, axis) - middle(main, axis));
        let place = match (across.abs() >= down.abs(), across, down) {
            _ if self.has_the_main_window => "This one",
            (_, 0, 0) => "Mirrored",
            (true, ..0, _) => "Left",
            (true, ..) => "Right",
            (false, _, ..0) => "Above",
            (false, ..) => "Below",
        };
        let [width, height] = self.size;
        format!("{place}, {width} × {height} ({})", self.name.trim_start_matches(['\\', '.']))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowPlace {
    /// The whole of the monitor with this name.
    Filling(String),
    /// An ordinary window, on a monitor of its own if there is one.
    Movable(Option<String>),
    /// There is no window until its monitor is back.
    Unplugged,
}

/// Follows the monitors for as long as the projector is open.
#[derive(Default)]
pub struct MonitorWatch {
    /// The monitor that the window is on.
    taken: Option<String>,
    /// Those that were left when that one was unplugged. They are the GM's, so the window goes on none of them.
    left: Option<Vec<String>>,
}

impl MonitorWatch {
    /// The monitor that the window was last placed on.
    #[must_use]
    pub fn taken<'a>(&self, monitors: &'a [Monitor]) -> Option<&'a Monitor> {
        monitors.iter().find(|monitor| Some(&monitor.name) == self.taken.as_ref())
    }

    /// The window never fills the monitor that the GM is working on.
    pub fn place(&mut self, monitors: &[Monitor], preferences: &Preferences) -> WindowPlace {
        let connected = monitors.iter().map(|monitor| monitor.name.clone()).collect_vec();
        if self.taken.take_if(|taken| !connected.contains(taken)).is_some() {
            self.left = Some(connected);
        }
        let main = monitors.iter().find(|monitor| monitor.has_the_main_window).map(|monitor| monitor.position);
        // A monitor that mirrors the GM's is in the same place.
        let free =
            monitors.iter().filter(|monitor| Some(monitor.position) != main).map(|monitor| &monitor.name).collect_vec();
        let if_free = |name: &Option<String>| name.clone().filter(|name| free.contains(&name));
        let any_other = free.iter().find(|name| self.left.as_ref().is_none_or(|left| !left.contains(name)));
        let taken = if_free(&preferences.monitor).or(if_free(&self.taken)).or(any_other.map(|name| (*name).clone()));
        match (std::mem::replace(&mut self.taken, taken), &self.taken) {
            (_, Some(_)) => self.left = None,
            // The GM's own monitor has gone, and the main window has come to this one.
            (Some(_), None) if monitors.len() == 1 => self.left = Some(Vec::new()),
            (_, None) => {}
        }
        match self.taken.clone() {
            None if self.left.is_some() => WindowPlace::Unplugged,
            Some(monitor) if preferences.full_screen => WindowPlace::Filling(monitor),
            monitor => WindowPlace::Movable(monitor),
        }
    }
}
