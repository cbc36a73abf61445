//! Marching and meeting (M2, M3).

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Force, ForceId, Moment, Roster, Setting, Turn, events::Trodden, force::Occupancy, sites::Holder};
use crate::{
    game::{News, report::Reports},
    map::{Hex, Map, Marcher},
    rules::limits,
};

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct March {
    pub speed: i32,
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
        Self { speed, points: speed, kept_for: None, route, marched: false, undisturbed: false, resting: false }
    }

    /// Whether it has had a day's rest (M6).
    pub fn has_rested(&self) -> bool {
        self.undisturbed && !self.marched
    }

    /// The next hex of the route, and what entering it costs.
    fn next_step(&self, map: &Map, from: Hex) -> Option<(Hex, i32)> {
        let next = *self.route.front()?;
        let marcher = Marcher { map, from, speed: self.speed, points: self.points, kept_for: self.kept_for };
        Some((next, marcher.cost(from, next)?))
    }
}

/// Why a march ended before its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    MayNotAttack,
    BattleFull,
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
    world.run_schedule(Moment::Events);
}

pub(super) fn advance(
    (setting, roster, marchers): (Res<Setting>, Res<Roster>, Res<Marchers>),
    sites: Query<&Holder>,
    mut forces: Query<&mut Force>,
    mut marches: Query<&mut March>,
    mut trodden: ResMut<Trodden>,
    mut reports: ResMut<Reports>,
) {
    let level = &setting.0;
    let mut occupancy = Occupancy::survey(level, &roster, &forces, &sites);
    for &entity in &marchers.0 {
        let (Ok(&force), Ok(mut march)) = (forces.get(entity), marches.get_mut(entity)) else { continue };
        let mut path = vec![force.hex];
        let mut halt = None;
        while let Some((next, cost)) =
            march.next_step(level.map(), path[path.len() - 1]).filter(|step| step.1 <= march.points)
        {
            let meets_enemy = occupancy.holds_enemy_of(next, force.side);
            if meets_enemy && (!force.may_attack || occupancy.count(next) >= limits::ARMIES_IN_BATTLE) {
                let why = if force.may_attack { Halt::BattleFull } else { Halt::MayNotAttack };
                halt = Some(News::Halted { force: force.id, before: next, why });
                march.route.clear();
                break;
            }
            occupancy.enter(entity, next, &mut forces);
            trodden.0.insert((next, force.side));
            path.push(next);
            march.route.pop_front();
            (march.points, march.kept_for, march.marched) = (march.points - cost, None, true);
            if meets_enemy {
                march.points = 0;
                march.route.clear();
            }
        }
        if path.len() > 1 {
            reports.tell(News::Marched { force: force.id, path });
        }
        if let Some(halt) = halt {
            reports.whisper(level.team(force.side), halt);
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

pub(super) fn start_the_day(turn: Res<Turn>, mut forces: Query<(&Force, &mut March)>) {
    for (_, mut march) in forces.iter_mut().filter(|(force, _)| force.side == turn.side && force.on_map()) {
        (march.points, march.marched, march.undisturbed) = (march.speed, false, true);
    }
}
