//! Which part of the map is on screen.

use egui::{Event, Key, MouseWheelUnit, Pos2, Rect, Response, Vec2, vec2};

use super::geometry::{self, RADIUS};
use crate::{
    look::ease_out,
    map::{Grid, Hex},
};

const ZOOMS: (f32, f32) = (0.25, 2.0);
const ZOOM_STEP: f32 = 1.2;
const GLIDE_SECONDS: f32 = 0.3;
const KEY_PAN_SPEED: f32 = 700.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub grid: Grid,
    /// The part of the window that shows the map.
    pub frame: Rect,
    pub zoom: f32,
    /// The point of the board at the middle of the frame.
    focus: Pos2,
    /// From where, to where, and since when.
    glide: Option<(Pos2, Pos2, f64)>,
    /// Whether the player has panned or zoomed. Until then the view is fitted afresh when the window changes.
    pub steered: bool,
    /// For a screen across the room, on which counters and captions are larger.
    pub from_afar: bool,
}

impl Camera {
    /// Shows the whole map.
    #[must_use]
    pub fn fitting(grid: Grid, frame: Rect) -> Self {
        let sheet = geometry::sheet(grid).expand(10.0);
        Self {
            grid,
            frame,
            zoom: (frame.size() / sheet.size()).min_elem().min(ZOOMS.1),
            focus: sheet.center(),
            glide: None,
            steered: false,
            from_afar: false,
        }
    }

    /// Leaves no margin in the frame.
    #[must_use]
    pub fn covering(grid: Grid, frame: Rect) -> Self {
        Self { zoom: (frame.size() / geometry::sheet(grid).size()).max_elem(), ..Self::fitting(grid, frame) }
    }

    /// Shows all of a part of the board.
    #[must_use]
    pub fn framing(grid: Grid, frame: Rect, part: Rect) -> Self {
        Self { zoom: (frame.size() / part.size()).min_elem(), focus: part.center(), ..Self::fitting(grid, frame) }
    }

    /// The whole map if that leaves the zoom at `least` or more, or else the country around one hex.
    #[must_use]
    pub fn opening(grid: Grid, frame: Rect, around: Option<Hex>, least: f32) -> Self {
        let whole = Self::fitting(grid, frame);
        if whole.zoom >= least {
            // Trimming the ragged tips of the edge hexes is better than a bare margin, but their counters must stay whole.
            let trimmed = Self::framing(grid, frame, geometry::sheet(grid).shrink(RADIUS / 4.0));
            return Self { zoom: trimmed.zoom.min(Self::covering(grid, frame).zoom).min(1.4), ..whole };
        }
        let mut near = Self {
            zoom: least * 4.0 / 3.0,
            focus: around.map_or(whole.focus, |hex| geometry::centre(grid, hex)),
            ..whole
        };
        near.focus = near.without_margins(near.focus);
        near
    }

    pub fn show_all(&mut self) {
        *self = Self::fitting(self.grid, self.frame);
        (self.zoom, self.steered) = (self.zoom.max(ZOOMS.0), true);
    }

    /// From edge to edge, on screen.
    pub fn set_hex_width(&mut self, points: f32) {
        self.zoom = points / (RADIUS * 3.0_f32.sqrt());
    }

    #[must_use]
    pub fn counter_size(&self) -> f32 {
        let least = if self.from_afar {
            36.0
        } else if self.zoom < 0.25 {
            18.0
        } else {
            28.0
        };
        (52.0 * self.zoom.min(1.5)).max(least)
    }

    /// The size of the smallest text on the board.
    #[must_use]
    pub fn small_print(&self) -> f32 {
        if self.from_afar { 17.0 } else { 12.0 }
    }

    #[must_use]
    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.frame.center() + (point - self.focus) * self.zoom
    }

    #[must_use]
    pub fn to_board(&self, point: Pos2) -> Pos2 {
        self.focus + (point - self.frame.center()) / self.zoom
    }

    #[must_use]
    pub fn centre_of(&self, hex: Hex) -> Pos2 {
        self.to_screen(geometry::centre(self.grid, hex))
    }

    #[must_use]
    pub fn hex_at(&self, point: Pos2) -> Option<Hex> {
        Some(geometry::hex_at(self.grid, self.to_board(point))).filter(|&hex| self.grid.contains(hex))
    }

    /// From a hex's centre to its corners, on screen.
    #[must_use]
    pub fn radius(&self) -> f32 {
        RADIUS * self.zoom
    }

    /// The part of the board that is on screen.
    #[must_use]
    pub fn seen(&self) -> Rect {
        Rect::from_center_size(self.focus, self.frame.size() / self.zoom)
    }

    /// Whether anything drawn at a hex could be on screen.
    #[must_use]
    pub fn is_near(&self, hex: Hex) -> bool {
        self.frame.expand(160.0).contains(self.centre_of(hex))
    }

    /// Those of the map that are on screen, in whole or in part.
    pub fn hexes_seen(&self) -> impl Iterator<Item = Hex> + Clone {
        let grid = self.grid;
        geometry::hexes_in(grid, self.seen().expand(RADIUS)).filter(move |&hex| grid.contains(hex))
    }

    /// Glides to a hex, unless it is in plain view already.
    pub fn bring_into_view(&mut self, hex: Hex, now: f64) {
        if !self.frame.shrink(self.radius() * 0.8).contains(self.centre_of(hex)) {
            self.glide = Some((self.focus, self.without_margins(geometry::centre(self.grid, hex)), now));
        }
    }

    fn without_margins(&self, focus: Pos2) -> Pos2 {
        let sheet = geometry::sheet(self.grid).expand(RADIUS);
        Rect::from_center_size(sheet.center(), (sheet.size() - self.seen().size()).max(Vec2::ZERO)).clamp(focus)
    }

    /// Dragging, two fingers and the arrow keys pan; the wheel, a pinch, + and − zoom. Gives whether they did.
    pub fn steer(&mut self, board: &Response, keys_live: bool) -> bool {
        self.steer_by(board, keys_live, board.drag_delta())
    }

    /// For a board on which only some drags pan.
    pub fn steer_by(&mut self, board: &Response, keys_live: bool, drag: Vec2) -> bool {
        self.frame = board.rect;
        let (mut pan, mut zoom, mut held) = (drag, 1.0, Vec2::ZERO);
        let seconds = board.ctx.input(|input| input.stable_dt.min(0.05));
        let hovered = board.hovered();
        board.ctx.input(|input| {
            for event in &input.events {
                match *event {
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                        if hovered && modifiers.command =>
                    {
                        zoom *= (delta.y / 200.0).exp();
                    }
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } if hovered => pan += delta,
                    Event::MouseWheel { delta, .. } if hovered => {
                        zoom *= ZOOM_STEP.powf(delta.y);
                        pan.x += delta.x * RADIUS;
                    }
                    Event::Zoom(pinch) if hovered => zoom *= pinch,
                    Event::Key { key: Key::Plus | Key::Equals, pressed: true, .. } if keys_live => zoom *= ZOOM_STEP,
                    Event::Key { key: Key::Minus, pressed: true, .. } if keys_live => zoom /= ZOOM_STEP,
                    _ => {}
                }
            }
            let down = |key| f32::from(keys_live && (input.key_down(key) || input.key_pressed(key)));
            held = vec2(down(Key::ArrowLeft) - down(Key::ArrowRight), down(Key::ArrowUp) - down(Key::ArrowDown));
        });
        pan += held * KEY_PAN_SPEED * seconds;
        if pan != Vec2::ZERO || zoom != 1.0 {
            let pivot = board.hover_pos().unwrap_or(self.frame.center());
            let under_pivot = self.to_board(pivot);
            self.zoom = (self.zoom * zoom).clamp(ZOOMS.0, ZOOMS.1);
            let focus = self.focus + (under_pivot - self.to_board(pivot)) - pan / self.zoom;
            (self.focus, self.glide, self.steered) = (geometry::sheet(self.grid).clamp(focus), None, true);
            board.ctx.request_repaint();
        }
        self.glide_on(&board.ctx);
        pan != Vec2::ZERO || zoom != 1.0
    }

    pub fn glide_on(&mut self, ctx: &egui::Context) {
        if let Some((from, to, began)) = self.glide {
            let progress = ease_out((ctx.input(|input| input.time) - began) as f32, 0.0, GLIDE_SECONDS);
            self.focus = from.lerp(to, progress);
            self.glide.take_if(|_| progress >= 1.0);
            ctx.request_repaint();
        }
    }
}
