//! Marching and meeting (M2, M3).

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Force, ForceId, Modifiers, Moment, Presence, Roster, Setting, Turn,
    events::Trodden,
    force::Occupancy,
    sight::{Eyes, Knowledge, Sighting, lookouts, range},
    sites::Holder,
    survey::Scouted,
};
use crate::{
    game::{News, report::Reports},
    level::Level,
    map::{Hex, Map, Marcher},
    rules::{Gait, limits},
};

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct March {
    pub speed: i32,
    #[serde(default)]
    pub gait: Gait,
    /// What is left of today's points.
    pub points: i32,
    /// The hex that yesterday's last point was kept for.
    pub kept_for: Option<Hex>,
    pub route: VecDeque<Hex>,
    /// Since its side's turn last began.
    pub marched: bool,
    /// Whether it has been on the map, and out of battle, since its side's turn last began.
    pub undisturbed: bool,
    pub resting: bool,
}

impl March {
    pub(super) fn at_speed(speed: i32) -> Self {
        let route = VecDeque::new();
        Self {
            speed,
            gait: Gait::Walks,
            points: speed,
            kept_for: None,
            route,
            marched: false,
            undisturbed: false,
            resting: false,
        }
    }

    /// Whether it has had a day's rest (M6).
    pub fn has_rested(&self) -> bool {
        self.undisturbed && !self.marched
    }

    /// The next hex of the route, and what entering it costs if it can be entered.
    fn next_step(&self, map: &Map, from: Hex) -> Option<(Hex, Option<i32>)> {
        let next = *self.route.front()?;
        let marcher =
            Marcher { map, from, speed: self.speed, gait: self.gait, points: self.points, kept_for: self.kept_for };
        // A jump takes a whole day, however the day's points have been changed.
        Some((
            next,
            marcher
                .cost(from, next)
                .map(|cost| if self.gait == Gait::Teleports && !self.marched { self.points.max(1) } else { cost }),
        ))
    }
}

/// Why a march ended before its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    MayNotAttack,
    BattleFull,
    /// Uncharted ground has turned out to be impassable.
    Blocked,
}

/// The forces that the next run of [`Moment::Marching`] moves.
#[derive(Resource, Default)]
pub(super) struct Marchers(Vec<Entity>);

/// An empty route is an order to rest.
pub(in crate::game) fn give_route(world: &mut World, force: ForceId, route: &[Hex]) {
    let entity = world.resource::<Roster>()[force];
    if let Some(mut march) = world.get_mut::<March>(entity) {
        (march.route, march.resting) = (route.iter().copied().collect(), route.is_empty());
    }
    march_on(world, vec![entity]);
}

pub(super) fn march_on(world: &mut World, marchers: Vec<Entity>) {
    world.resource_mut::<Marchers>().0 = marchers;
    world.run_schedule(Moment::Marching);
    super::witness(world);
    world.run_schedule(Moment::Events);
}

pub(super) fn advance(
    (setting, roster, marchers, turn): (Res<Setting>, Res<Roster>, Res<Marchers>, Res<Turn>),
    (mut forces, sites): (Query<&mut Force>, Query<&Holder>),
    mut marches: Query<&mut March>,
    (mut trodden, mut scouted): (ResMut<Trodden>, ResMut<Scouted>),
    mut knowledge: Option<ResMut<Knowledge>>,
    mut reports: ResMut<Reports>,
) {
    let (level, map) = (&*setting.0, setting.0.map());
    let mut occupancy = Occupancy::survey(level, &roster, &forces, &sites);
    let eyes = knowledge.as_ref().map(|_| Eyes::of(level, lookouts(forces.iter(), sites.iter())));
    for &entity in &marchers.0 {
        let (Ok(&force), Ok(mut march)) = (forces.get(entity), marches.get_mut(entity)) else { continue };
        let (team, mut path, mut halt) = (level.team(force.side), vec![force.hex], None);
        while let Some((next, cost)) =
            march.next_step(map, path[path.len() - 1]).filter(|step| step.1.unwrap_or(1) <= march.points)
        {
            let meets_enemy = occupancy.holds_enemy_of(next, force.side);
            halt = match cost {
                None => Some(Halt::Blocked),
                Some(_) if meets_enemy && !force.may_attack => Some(Halt::MayNotAttack),
                Some(_) => {
                    (meets_enemy && occupancy.count(next) >= limits::ARMIES_IN_BATTLE).then_some(Halt::BattleFull)
                }
            }
            .map(|why| News::Halted { force: force.id, before: next, why });
            let Some(cost) = cost.filter(|_| halt.is_none()) else {
                march.route.clear();
                break;
            };
            occupancy.enter(entity, next, &mut forces);
            trodden.0.insert((next, force.side));
            scouted.0.extend(knowledge.as_ref().map(|_| (next, force.side)));
            path.push(next);
            march.route.pop_front();
            (march.points, march.kept_for, march.marched) =
                (if meets_enemy { 0 } else { march.points - cost }, None, true);
            let is_new = |other: &Force| {
                let in_plain_view = other.hidden.is_none()
                    && (!map.terrain(other.hex).conceals || map.grid.distance(next, other.hex) <= 1);
                in_plain_view
                    && level.are_enemies(force.side, other.side)
                    && knowledge.as_ref().is_some_and(|known| !known.sees(team, other.id))
            };
            let around = || {
                map.grid
                    .within(next, range(level, next))
                    .flat_map(|hex| occupancy.at(hex))
                    .filter_map(|other| forces.get(other).ok())
            };
            if meets_enemy || (knowledge.is_some() && around().any(is_new)) {
                march.route.clear();
            }
        }
        match knowledge.as_deref_mut().zip(eyes.as_ref()) {
            _ if path.len() == 1 => {}
            None => reports.tell(News::Marched { force: force.id, path }),
            Some((knowledge, eyes)) => {
                glimpse(level, (knowledge, eyes), (&force, &path), turn.day, &mut reports);
                reports.whisper(team, News::Marched { force: force.id, path });
            }
        }
        if let Some(halt) = halt {
            reports.whisper(team, halt);
        }
    }
}

/// Each other team sees the last stretch of a march that lay under its eyes, and no more.
fn glimpse(
    level: &Level,
    (knowledge, eyes): (&mut Knowledge, &Eyes),
    (force, path): (&Force, &[Hex]),
    day: u32,
    reports: &mut Reports,
) {
    for team in level.teams().filter(|&team| team != level.team(force.side)) {
        let in_view = |hex: &Hex| eyes.on(level, &knowledge.explored, force, *hex).has(team);
        let Some(seen) = path.rsplit(|hex| !in_view(hex)).find(|stretch| !stretch.is_empty()) else { continue };
        let (hex, in_sight) = (seen[seen.len() - 1], knowledge.sees(team, force.id));
        if !in_sight && hex != path[path.len() - 1] {
            reports.whisper(team, News::Sighted { force: force.id, at: hex });
        }
        knowledge.sightings.insert((force.id, team), Sighting { hex, day, presence: Presence::OnMap, in_sight });
        if seen.len() > 1 {
            reports.whisper(team, News::Glimpsed { force: force.id, path: seen.to_vec() });
        }
    }
}

/// A last point that cannot pay for the next hex is kept for that same hex on the next day (M2).
pub(super) fn keep_last_points(turn: Res<Turn>, mut forces: Query<(&Force, &mut March)>) {
    for (_, mut march) in forces.iter_mut().filter(|(force, _)| force.side == turn.side && force.on_map()) {
        march.kept_for = march.route.front().copied().filter(|_| march.points > 0);
        march.marched |= march.kept_for.is_some();
        march.points = 0;
    }
}

pub(super) fn start_the_day(turn: Res<Turn>, mut forces: Query<(&Force, &Modifiers, &mut March)>) {
    for (_, modifiers, mut march) in forces.iter_mut().filter(|(force, ..)| force.side == turn.side && force.on_map()) {
        (march.points, march.marched, march.undisturbed) = (modifiers.speed(march.speed), false, true);
    }
}
