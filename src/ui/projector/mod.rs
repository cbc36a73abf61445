//! The players' screen. It has no controls, and is laid out in points of which a 1080-pixel screen has 540.

mod battle;
pub(super) mod controls;
mod map;
mod monitors;

use std::sync::Arc;

use bevy::prelude::Resource;
use egui::{Align2, Color32, Painter, Rect, TextureId, Ui, Vec2, vec2};

pub use monitors::{Monitor, MonitorWatch, WindowPlace};

use crate::{
    board::{Camera, Framing, Marches},
    chronicle::outcome_text,
    files::Preferences,
    game::{Report, View, campaign::ForceId},
    look::{Pen, Type, palette::*},
    map::Hex,
    rules::vocabulary,
};

/// The smallest text, and what is kept clear at the screen's edges.
const TEXT_SIZE: f32 = 17.0;
const MARGIN: Vec2 = vec2(24.0, 16.0);
/// A result stays by itself for this many seconds.
const HOLD: f32 = 2.5;

vocabulary! {
    #[derive(Default)]
    Follow is "a camera" {
        #[default] #[strum(to_string = "follows your camera")] Gm,
        #[strum(to_string = "follows the action")] Action,
        #[strum(to_string = "is locked")] Locked,
    }
}

/// What the GM has asked of the players' screen, and what it reports back.
#[derive(Resource, Default)]
pub struct Projector {
    pub preferences: Preferences,
    /// As a second window.
    pub open: bool,
    /// The main window is showing the players' view.
    pub in_main_window: bool,
    pub frozen: bool,
    pub blank: bool,
    pub follow: Follow,
    /// The part of the board that the GM last panned or zoomed to. The game's own camera moves never get here, since they
    /// would point at hidden armies.
    pub gm_frame: Option<Rect>,
    /// The part of the board that the players see.
    pub frame: Option<Rect>,
    /// A hex, and a number that tells one ping from the next.
    pub ping: Option<(Hex, u32)>,
    /// The force that the GM has selected.
    pub attention: Option<ForceId>,
    pub preview: Option<(TextureId, Vec2)>,
    pub monitors: Vec<Monitor>,
    /// It is open, but its window waits for its monitor to come back.
    pub unplugged: bool,
}

/// Pixels for each point.
#[must_use]
pub fn scale_for(pixels: Vec2, text_percent: u32) -> f32 {
    ((pixels / vec2(960.0, 540.0)).min_elem() * text_percent as f32 / 100.0).max(0.1)
}

/// What one players' screen remembers from frame to frame.
#[derive(Default)]
pub struct Projection {
    drawn: Option<(u64, u64)>,
    changed_at: Option<f64>,
    marches: Marches,
    camera: Option<Camera>,
    /// Where the last news was.
    action: Option<Hex>,
    pinged: Option<(u32, f64)>,
}

/// A view, the last change's reports, and the session and revision that they are of.
pub type Showing<'a> = (&'a View, &'a [Arc<Report>], (u64, u64));

impl Projection {
    /// Gives the terrain to put behind it.
    pub fn show(&mut self, ui: &Ui, showing: Option<Showing>, projector: &mut Projector) -> Option<Framing> {
        let (screen, painter, now) = (ui.max_rect(), ui.painter(), ui.input(|input| input.time));
        let Some((view, latest, stamp)) = showing.filter(|_| !projector.blank) else {
            title_card(painter, screen, showing.map_or("Hexmarch", |(view, ..)| &view.level.setup().title), "");
            return None;
        };
        if self.drawn.is_some_and(|(session, _)| session != stamp.0) {
            *self = Self::default();
        }
        if self.drawn.replace(stamp) != Some(stamp) && !latest.is_empty() {
            (self.marches, self.changed_at) = (Marches::of(latest), Some(now));
            self.action = latest.iter().rev().find_map(|report| map::scene_of(view, &report.news)).or(self.action);
        }
        let rolled = latest.iter().any(|report| report.news.is_detail());
        self.changed_at.take_if(|began| (now - *began) as f32 > if rolled { HOLD } else { self.marches.seconds() });
        let elapsed =
            self.changed_at.map_or(f32::INFINITY, |began| projector.preferences.motion.progress((now - began) as f32));
        self.changed_at.inspect(|_| ui.ctx().request_repaint());

        if let Some(outcome) = view.outcome() {
            let (headline, reason) = outcome_text(view, outcome);
            title_card(painter, screen, &headline, &reason);
        } else if view.battle.is_some() && elapsed >= self.marches.seconds() {
            battle::show(painter, screen, view, if rolled { elapsed } else { f32::INFINITY }, projector.attention);
        } else {
            return Some(self.map(ui, view, elapsed, projector));
        }
        None
    }
}

fn title_card(painter: &Painter, screen: Rect, title: &str, note: &str) {
    painter.fade(screen, 0.0, PANEL, WELL);
    painter.art("app-icon", None, screen.center() - vec2(0.0, 80.0), 130.0, Color32::WHITE);
    let width = screen.width() - 2.0 * MARGIN.x;
    painter.write_within(screen.center() + vec2(0.0, 40.0), Align2::CENTER_CENTER, Type::serif(56.0).of(title), width);
    painter.write_within(
        screen.center() + vec2(0.0, 96.0),
        Align2::CENTER_CENTER,
        Type::italic(24.0).tint(BRASS).of(note),
        width,
    );
}
