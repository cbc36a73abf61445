//! Heraldic counters, and the stacks that they stand in.

use std::{cmp::Reverse, collections::BTreeMap};

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use itertools::Itertools;

use super::{Camera, Marches, draw_portrait};
use crate::{
    game::{ForceView, View, campaign::ForceId, gm::Disclosure, heroes::Host},
    look::{
        Pen, Type, livery,
        palette::{BAD, BRASS_LIGHT, CREAM, DAMAGE, DAMAGE_TEXT, INK, NIGHT, PANEL, RULE},
    },
    map::Hex,
};

const FAN_COLUMNS: usize = 8;

/// Where a counter was drawn.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub force: ForceId,
    pub hex: Hex,
    pub rect: Rect,
}

pub struct Counters<'a> {
    pub view: &'a View,
    pub camera: &'a Camera,
    pub selected: Option<ForceId>,
    /// The stack that is spread out.
    pub fanned: Option<Hex>,
    /// The marches being played, and how far into them it is.
    pub marches: (&'a Marches, f32),
}

impl Counters<'_> {
    /// Gives each counter's place, the topmost last, and the tray of the fanned stack.
    pub fn draw(&self, painter: &Painter) -> (Vec<Spot>, Option<Rect>) {
        let Self { view, camera, marches: (marches, elapsed), .. } = *self;
        let (mut stacks, mut moving) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for force in view.on_map().filter(|force| camera.is_near(force.hex)) {
            match marches.place(force.id, camera, elapsed) {
                Some(at) => moving.push((force, at)),
                None => stacks.entry((force.hex.row, force.hex.column)).or_default().push(force),
            }
        }
        let fan = self.fanned.and_then(|hex| stacks.get(&(hex.row, hex.column))).filter(|stack| stack.len() > 1);
        let mut spots = Vec::new();
        for stack in stacks.values().filter(|stack| fan.is_none_or(|fan| fan[0].hex != stack[0].hex)) {
            self.draw_hex(painter, stack, &mut spots);
        }
        for (force, at) in moving {
            self.draw_counter(painter, force, at, self.size());
        }
        let tray = fan.map(|stack| self.draw_fan(painter, stack, &mut spots));
        (spots, tray)
    }

    fn size(&self) -> f32 {
        self.camera.counter_size()
    }

    /// Enemies in one hex stand left and right of crossed swords.
    fn draw_hex(&self, painter: &Painter, stack: &[&ForceView], spots: &mut Vec<Spot>) {
        let (hex, level) = (stack[0].hex, &self.view.level);
        let middle = self.camera.centre_of(hex);
        let teams = stack.iter().copied().into_group_map_by(|force| level.team(force.side));
        let (count, size) = (teams.len() as f32, self.size() * if teams.len() > 1 { 0.8 } else { 1.0 });
        let beside_a_site = if self.view.site_at(hex).is_some() && teams.len() == 1 { 15.0 } else { 0.0 };
        for (place, (_, forces)) in teams.iter().sorted_by_key(|(team, _)| **team).enumerate() {
            let strength = |force: &ForceView| {
                (
                    self.view.armies.get(&force.id).map(|army| (army.stats.acr(), army.hp)),
                    self.view.hosts.get(&force.id).map(Host::points),
                )
            };
            let forces = forces
                .iter()
                .sorted_by_key(|force| Reverse((Some(force.id) == self.selected, strength(force))))
                .collect_vec();
            let at = middle
                + vec2((place as f32 - (count - 1.0) / 2.0) * size * 1.3, 0.0)
                + vec2(beside_a_site, -4.0) * self.camera.zoom;
            for (depth, behind) in forces.iter().enumerate().take(3).skip(1).rev() {
                livery(behind.side).counter(painter, at + vec2(7.0, -6.0) * depth as f32 * size / 52.0, size, None);
            }
            spots.push(self.draw_counter(painter, forces[0], at, size));
            if forces.len() > 1 && size > 30.0 {
                let tally = Type::bold(self.camera.small_print()).tint(INK).of(format!("×{}", forces.len()));
                painter.pill(at + vec2(0.5, -0.16) * size + vec2(12.0, 0.0), Align2::CENTER_CENTER, tally, CREAM);
            }
        }
        if teams.len() > 1 {
            painter.circle(middle, size * 0.3, DAMAGE, Stroke::new(1.5, CREAM));
            painter.art("mark-swords", None, middle, size * 0.42, DAMAGE_TEXT);
        }
    }

    fn draw_fan(&self, painter: &Painter, stack: &[&ForceView], spots: &mut Vec<Spot>) -> Rect {
        let size = if stack.len() > 3 * FAN_COLUMNS { 30.0 } else { self.size().max(44.0) };
        let columns = stack.len().min(FAN_COLUMNS.max(stack.len().isqrt() * 3 / 2));
        let cell = vec2(size * 1.3, size * 1.45);
        let cells = vec2(columns as f32, stack.len().div_ceil(columns) as f32) * cell;
        let room = self.camera.frame.shrink2((cells / 2.0 + Vec2::splat(8.0)).min(self.camera.frame.size() / 2.0));
        let tray = Rect::from_center_size(self.camera.centre_of(stack[0].hex).min(room.max).max(room.min), cells);
        painter.rect(tray.expand(4.0), 10.0, PANEL.gamma_multiply(0.8), Stroke::new(1.0, CREAM), StrokeKind::Inside);
        for (index, force) in stack.iter().enumerate() {
            let place = vec2((index % columns) as f32 + 0.53, (index / columns) as f32 + 0.44);
            spots.push(self.draw_counter(painter, force, tray.min + place * cell, size));
        }
        tray.expand(6.0)
    }

    fn draw_counter(&self, painter: &Painter, force: &ForceView, at: Pos2, size: f32) -> Spot {
        let (livery, unit) = (livery(force.side), size / 52.0);
        let drawn = if Some(force.id) == self.selected { size * 58.0 / 52.0 } else { size };
        livery.shadow(painter, at, drawn);
        livery.counter(painter, at, drawn, Some(force.emblem));
        let picture = self.view.armies.get(&force.id).and_then(|army| army.stats.picture.as_ref());
        picture.inspect(|picture| draw_portrait(painter, picture, at - vec2(0.0, drawn * 0.03), drawn * 0.31));
        let spot = Spot {
            force: force.id,
            hex: force.hex,
            rect: Rect::from_center_size(at + vec2(0.0, 3.0 * unit), vec2(0.9, 1.1) * size),
        };
        let (army, host) = (self.view.armies.get(&force.id), self.view.hosts.get(&force.id));
        let of_army = army.map(|army| (army.stats.acr().to_string(), army.hp as f32 / army.stats.max_hp() as f32));
        let of_host =
            host.map(|host| (host.points().to_string(), host.points() as f32 / host.reformed_points() as f32));
        let Some((rating, share)) = of_army.or(of_host).filter(|_| self.camera.zoom >= 0.4 || size > 29.0) else {
            return spot;
        };

        let (told, print) = (self.view.disclosure(force.side), self.camera.small_print());
        let rating = if told == Disclosure::Everything || (told == Disclosure::Words && army.is_some()) {
            rating
        } else {
            "?".into()
        };
        let bar = Rect::from_min_size(at + vec2(-14.0, 23.0) * unit, vec2(40.0 * unit, (10.0 * unit).max(8.0)));
        painter.rect_filled(bar, 5.0, NIGHT);
        let track = bar.shrink(2.3);
        painter.rect_filled(track, 2.0, RULE);

        painter.rect_filled(track.with_max_x(track.left() + (track.width() * share).max(2.0)), 2.0, livery.bright);
        let disc = bar.left_center() - vec2(6.0 * unit, 1.0);
        let half_width = (10.5 * unit).max(print * 0.7).max(rating.len() as f32 * print / 3.0);
        let badge = Rect::from_center_size(disc, vec2(half_width, (10.5 * unit).max(print * 0.7)) * 2.0);
        painter.rect(badge, half_width, NIGHT, Stroke::new(1.2, CREAM), StrokeKind::Inside);
        painter.write(
            disc,
            Align2::CENTER_CENTER,
            Type::bold((13.0 * unit).round().max(print)).tint(Color32::WHITE).of(rating),
        );

        // A host with heroes wears crossed swords. An army's Morale climbs the counter's edge in brass, or sinks in red.
        if host.is_some_and(|host| !host.heroes.is_empty()) {
            let star = at + vec2(23.0, 10.0) * unit;
            painter.circle(star, 9.0 * unit, NIGHT, Stroke::new(1.2, BRASS_LIGHT));
            painter.art("mark-swords", None, star, 12.0 * unit, BRASS_LIGHT);
        }
        let morale = army.map_or(0, |army| army.morale.get());
        for pip in 0..morale.abs() {
            let (from, toward, fill) = if morale > 0 { (13.0, -1.0, BRASS_LIGHT) } else { (-14.0, 1.0, BAD) };
            let place = at + vec2(24.0, from + toward * pip as f32 * 11.5) * unit;
            painter.diamond(place, (7.0 * unit).max(5.0), NIGHT, Stroke::NONE);
            painter.diamond(place, (5.0 * unit).max(3.4), fill, Stroke::NONE);
        }
        let state = (!force.may_attack)
            .then_some(if host.is_some() { "Reforming" } else { "Routed" })
            .or(army.is_some_and(|army| !army.contact.takes_orders()).then_some("No contact"));
        if let Some(state) = state.or(force.secret.then_some("Unseen")) {
            let (ink, fill) = if force.may_attack { (CREAM, PANEL) } else { (DAMAGE_TEXT, DAMAGE) };
            painter.pill(
                at - vec2(0.0, size * 0.56),
                Align2::CENTER_CENTER,
                Type::semibold(self.camera.small_print()).tint(ink).of(state),
                fill,
            );
        }
        spot
    }
}
