//! A level's events: reinforcements, weather and text, on a day or when a hex is entered (M8).

use std::collections::HashSet;

use bevy_ecs::prelude::*;

use super::{Force, Presence, Roster, Setting, Turn, force::Occupancy, sites::Holder};
use crate::{
    game::{News, report::Reports},
    level::{Level, SideId, Trigger},
    map::Hex,
};

/// For each of the level's events, whether it has happened.
#[derive(Resource)]
pub(super) struct Fired(pub Vec<bool>);

/// The hexes entered since events were last looked at, and by whom.
#[derive(Resource, Default)]
pub(super) struct Trodden(pub HashSet<(Hex, SideId)>);

/// The events that this run of the schedule has brought on.
#[derive(Resource, Default)]
pub(in crate::game) struct Happened(pub Vec<usize>);

/// Whether a force of `side` would set off an event that waits for `wanted`.
pub(super) fn sets_off(level: &Level, wanted: Option<&String>, side: SideId) -> bool {
    wanted.is_none_or(|name| level.side_named(name) == Some(side))
}

pub(super) fn bring_on(
    (setting, roster): (Res<Setting>, Res<Roster>),
    mut turn: ResMut<Turn>,
    (mut fired, mut trodden, mut happened): (ResMut<Fired>, ResMut<Trodden>, ResMut<Happened>),
    (mut forces, sites): (Query<&mut Force>, Query<&Holder>),
    mut reports: ResMut<Reports>,
) {
    let level = &setting.0;
    let trodden = std::mem::take(&mut trodden.0);
    let is_due = |entity: &Entity| {
        forces
            .get(*entity)
            .is_ok_and(|force| force.presence == Presence::Expected && force.due.is_some_and(|day| day <= turn.day))
    };
    let mut arriving: Vec<Entity> = roster.iter().filter(is_due).collect();
    happened.0.clear();
    for (index, (event, arrivals)) in level.events().enumerate() {
        let due = match &event.when {
            Trigger::Day(day) => *day <= turn.day,
            Trigger::Entered { hex, side: wanted } => {
                level.sides().any(|side| trodden.contains(&(*hex, side)) && sets_off(level, wanted.as_ref(), side))
            }
        };
        if !due || std::mem::replace(&mut fired.0[index], true) {
            continue;
        }
        happened.0.push(index);
        reports.tell(News::Event(index));
        turn.light = event.light.unwrap_or(turn.light);
        if let Some(weather) = event.weather {
            turn.weather = weather;
            reports.tell(News::Weather(weather));
        }
        arriving.extend(&roster.0[arrivals]);
    }
    let mut occupancy = None;
    for entity in arriving {
        let Ok(&force) = forces.get(entity) else { continue };
        occupancy.get_or_insert_with(|| Occupancy::survey(level, &roster, &forces, &sites)).enter(
            entity,
            force.hex,
            &mut forces,
        );
        reports.tell(News::Arrived { force: force.id, at: force.hex });
    }
}
