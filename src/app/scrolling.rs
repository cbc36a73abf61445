//! Tells two fingers on a trackpad from a wheel. The screens get the first in points and the second in lines.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext};
use egui::{Event, MouseWheelUnit};

/// A pause this long ends a gesture, in seconds.
const PAUSE: f64 = 0.3;
/// The finest wheels turn by this much of a line.
const FINEST_NOTCH: f32 = 0.125;
const POINTS_A_LINE: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        sort_scrolling.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn sort_scrolling(
    context: Single<(&mut EguiInput, &mut EguiContext), With<PrimaryEguiContext>>,
    mut scrolling: Local<Scrolling>,
) {
    let (mut input, mut context) = context.into_inner();
    let now = input.time.unwrap_or_default();
    for event in &mut input.events {
        if let Event::MouseWheel { unit, delta, .. } = event {
            let pixels_per_point = context.get_mut().pixels_per_point();
            (*unit, *delta) = scrolling.read(*unit, *delta, now, pixels_per_point);
        }
    }
}

pub struct Scrolling {
    /// Windows and X11 report fingers in lines. On a Mac only a wheel is, and its lines come in any size.
    pub fingers_may_be_lines: bool,
    /// When fingers last moved.
    pub fingers_at: Option<f64>,
}

impl Default for Scrolling {
    fn default() -> Self {
        Self { fingers_may_be_lines: !cfg!(target_os = "macos"), fingers_at: None }
    }
}

impl Scrolling {
    /// What the system calls points here are the screen's own pixels.
    pub fn read(
        &mut self,
        unit: MouseWheelUnit,
        delta: egui::Vec2,
        now: f64,
        pixels_per_point: f32,
    ) -> (MouseWheelUnit, egui::Vec2) {
        if unit == MouseWheelUnit::Point {
            return (unit, delta / pixels_per_point);
        }
        let notches = delta.y / FINEST_NOTCH;
        let is_a_wheels = delta.x == 0.0 && (notches - notches.round()).abs() < 0.01;
        // Now and then fingers move by a whole notch, so a gesture that has shown itself keeps its kind.
        let goes_on = self.fingers_at.is_some_and(|last| now - last < PAUSE);
        if self.fingers_may_be_lines && (goes_on || !is_a_wheels) {
            self.fingers_at = Some(now);
            return (MouseWheelUnit::Point, delta * POINTS_A_LINE);
        }
        (unit, delta)
    }
}
