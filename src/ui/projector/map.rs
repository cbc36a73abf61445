//! The map, as the players know it.

use egui::{Align2, Painter, Rect, Stroke, Ui, vec2};

use super::{Follow, MARGIN, Projection, Projector, TEXT_SIZE};
use crate::{
    board::{self, Camera, Framing},
    game::{ForceView, News, View},
    look::{Pen, Type, ease_out, livery, palette::*},
    map::Hex,
    rules::count,
    ui::{
        stats,
        theme::{GAP, cut},
    },
};

const TITLE_STRIP: f32 = 48.0;
const PING_SECONDS: f32 = 2.4;

/// Where something that the players saw took place.
pub(super) fn scene_of(view: &View, news: &News) -> Option<Hex> {
    match news {
        News::Marched { path, .. } | News::Glimpsed { path, .. } => path.last().copied(),
        News::Sighted { at, .. }
        | News::Arrived { at, .. }
        | News::SiteTaken { at, .. }
        | News::BattleBegan { at, .. } => Some(*at),
        News::TurnBegan(side) => {
            view.on_map().find(|force| force.side == *side && view.is_friend(*side)).map(|force| force.hex)
        }
        _ => None,
    }
}

impl Projection {
    pub(super) fn map(&mut self, ui: &Ui, view: &View, elapsed: f32, projector: &mut Projector) -> Framing {
        let (mut screen, now) = (ui.max_rect(), ui.input(|input| input.time));
        let chosen = projector
            .attention
            .and_then(|id| view.forces.get(&id))
            .filter(|force| force.on_map && view.is_friend(force.side));
        title_strip(ui.painter(), cut::top(&mut screen, TITLE_STRIP, 0.0), view, chosen);
        let painter = &ui.painter().with_clip_rect(screen);
        let home = view.on_map().find(|force| view.is_friend(force.side)).map(|force| force.hex);
        // A screen that is turned or resized is fitted afresh, unless its map is locked.
        let kept = self.camera.filter(|camera| camera.frame == screen || projector.follow == Follow::Locked);
        let mut camera = kept.unwrap_or_else(|| {
            // Counters here can be larger than their hexes, and those at the edge need room.
            let mut opening = Camera::opening(view.map.grid, screen.shrink(12.0), home, 0.4);
            opening.frame = screen;
            opening
        });
        if camera.frame != screen {
            camera.zoom *= (screen.area() / camera.frame.area()).sqrt();
            camera.frame = screen;
        }
        match (projector.follow, projector.gm_frame) {
            (Follow::Gm, Some(frame)) => camera = Camera::framing(view.map.grid, screen, frame),
            (Follow::Action, _) => self.action.take().into_iter().for_each(|hex| camera.bring_into_view(hex, now)),
            _ => {}
        }
        if let Some(quarters) = projector.preferences.hex_quarter_inches {
            let points_an_inch = ui.max_rect().size().length() / projector.preferences.diagonal_inches as f32;
            camera.set_hex_width(points_an_inch * quarters as f32 / 4.0);
        }
        camera.glide_on(ui.ctx());
        camera.from_afar = true;
        (self.camera, projector.frame) = (Some(camera), Some(camera.seen()));

        board::draw_still(painter, &camera, view, (&self.marches, elapsed));
        if let Some((hex, number)) = projector.ping {
            let (_, began) =
                *self.pinged.insert(self.pinged.filter(|(shown, _)| *shown == number).unwrap_or((number, now)));
            let age = (now - began) as f32;
            for ring in (0..3)
                .map(|ring| ease_out(age, ring as f32 * 0.5, 1.2))
                .filter(|ring| age < PING_SECONDS && *ring > 0.0)
            {
                painter.circle_stroke(
                    camera.centre_of(hex),
                    8.0 + 70.0 * ring,
                    Stroke::new(6.0, TARGETED.gamma_multiply(1.0 - ring)),
                );
            }
            (age < PING_SECONDS).then(|| ui.ctx().request_repaint());
        }

        Framing::of(view, camera, ui.pixels_per_point())
    }
}

/// Above the map, so that it hides none of it. The players' own army takes the title's place while it is given orders.
fn title_strip(painter: &Painter, strip: Rect, view: &View, chosen: Option<&ForceView>) {
    painter.rect_filled(strip, 0.0, NIGHT);
    painter.hline(strip.x_range(), strip.bottom() - 0.5, Stroke::new(1.0, BRASS_EDGE));
    let mut line = strip.shrink2(vec2(MARGIN.x, 0.0)).with_min_y(strip.top() + MARGIN.y / 2.0);
    let day = painter.write(
        line.right_center(),
        Align2::RIGHT_CENTER,
        Type::semibold(22.0).tint(BRASS).of(format!("Day {}", view.day)),
    );
    let title = match chosen {
        Some(force) => {
            livery(force.side).counter(painter, cut::left(&mut line, 34.0, GAP).center(), 36.0, Some(force.emblem));
            Type::serif(28.0)
                .of(&*force.name)
                .then(Type::sans(TEXT_SIZE + 2.0), format!("     {}", figures(view, force)))
        }
        None => Type::serif(28.0).of(&view.level.setup().title),
    };
    painter.write_within(line.left_center(), Align2::LEFT_CENTER, title, day.left() - line.left() - MARGIN.x);
}

fn figures(view: &View, force: &ForceView) -> String {
    let army = view.armies.get(&force.id).map(|army| {
        format!(
            "{} / {} hp · {} · Speed {}",
            army.hp,
            army.stats.max_hp(),
            stats::figures_on_the_map(view, force),
            force.speed
        )
    });
    army.or(view.hosts.get(&force.id).map(|host| count(host.points(), "Army Point", "Army Points"))).unwrap_or_default()
}
