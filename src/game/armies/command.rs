//! Commanders, whom they lead, and contact (A2).

use std::{collections::HashSet, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemParam};
use serde::{Deserialize, Serialize};

use super::{Contact, Stats};
use crate::{
    game::{
        News, Purpose, Refusal, Ruling, View,
        campaign::{Banner, Battle, Force, ForceId, Happened, March, Presence, Roster, Setting, Turn, part_mut},
        dice::Dice,
        order::require,
        report::Reports,
    },
    map::Grid,
    rules::{Commander, Script, Tally, fold},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CommanderId(pub usize);

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Leader {
    pub profile: Arc<Commander>,
    pub rides_with: ForceId,
    /// Has marched or changed armies in this Movement phase.
    pub settled: bool,
    pub lost: bool,
}

/// Each commander's entity, in id order.
#[derive(Resource, Default)]
pub(super) struct Staff(pub Vec<Entity>);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Command {
    /// `None` for an army led by its own officers.
    pub commander: Option<CommanderId>,
    pub cut_off: bool,
}

impl Command {
    /// `leader` is its commander, with the force that the commander rides with.
    pub fn contact(self, army: &Force, leader: Option<(&Leader, &Force)>, grid: Grid) -> Contact {
        let Some((leader, escort)) = leader else { return Contact::OwnOfficers };
        let hexes = grid.distance(army.hex, escort.hex);
        match () {
            () if self.cut_off || escort.presence == Presence::Expected => Contact::CutOff,
            () if leader.profile.reaches(hexes) => Contact::InContact,
            () => Contact::TooFar(hexes),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum CommandChange {
    /// Moves to another army in the hex, and takes it over unless another commander rides with it.
    Ride {
        commander: CommanderId,
        army: ForceId,
    },
    TakeOver {
        commander: CommanderId,
        army: ForceId,
    },
    /// Leaves an army to its own officers.
    HandOver {
        commander: CommanderId,
        army: ForceId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum CommanderFate {
    Killed,
    Captured,
    Escaped,
}

impl CommandChange {
    #[must_use]
    pub fn parts(self) -> (CommanderId, ForceId) {
        let (Self::Ride { commander, army } | Self::TakeOver { commander, army } | Self::HandOver { commander, army }) =
            self;
        (commander, army)
    }
}

pub(super) fn leader_mut(world: &mut World, id: CommanderId) -> Mut<'_, Leader> {
    world.get_mut(world.resource::<Staff>().0[id.0]).expect("the staff holds only commanders")
}

/// Looks up commanders for systems.
#[derive(SystemParam)]
pub(super) struct Leaders<'w, 's> {
    staff: Res<'w, Staff>,
    leaders: Query<'w, 's, &'static Leader>,
}

impl Leaders<'_, '_> {
    pub fn of(&self, command: &Command) -> Option<&Leader> {
        self.leaders.get(self.staff.0[command.commander?.0]).ok()
    }
}

impl View {
    pub(in crate::game) fn check_command(&self, change: CommandChange) -> Result<(), Refusal> {
        let (id, army) = change.parts();
        let commander =
            self.commander(id).filter(|commander| !commander.lost).ok_or("That commander is not on the map.")?;
        let (name, escort) = (&commander.profile.name, &self.forces[&commander.rides_with]);
        require(escort.side == self.turn, || format!("It is not the turn of {}.", self.level.side_name(escort.side)))?;
        let force = self.forces.get(&army).filter(|force| force.on_map && force.side == escort.side);
        let force = force.ok_or_else(|| format!("{name} can lead only armies of the same side."))?;
        let leads_it = self.armies.get(&army).is_some_and(|army| army.commander == Some(id));
        let in_the_hex =
            || require(force.hex == escort.hex, || format!("{} is not in the same hex as {name}.", force.name));
        match change {
            CommandChange::Ride { .. } => {
                in_the_hex()?;
                require(army != escort.id, || format!("{name} already rides with {}.", force.name))?;
                require(!commander.settled, || format!("{name} has already marched or changed armies today."))
            }
            CommandChange::TakeOver { .. } => {
                in_the_hex()?;
                require(!leads_it, || format!("{name} already commands {}.", force.name))?;
                let rival = self.riders(army).find(|other| other.id != id);
                rival.map_or(Ok(()), |rival| Err(format!("{} rides with {}.", rival.profile.name, force.name).into()))
            }
            CommandChange::HandOver { .. } => {
                require(leads_it, || format!("{name} does not command {}.", force.name))?;
                self.check_contact(army)
            }
        }
    }
}

pub(in crate::game) fn change_command(world: &mut World, change: CommandChange) {
    let (id, army) = change.parts();
    let rides_with_it =
        |&entity: &Entity| world.get::<Leader>(entity).is_some_and(|leader| leader.rides_with == army && !leader.lost);
    let has_a_rider = world.resource::<Staff>().0.iter().any(rides_with_it);
    match change {
        CommandChange::Ride { .. } => {
            let mut leader = leader_mut(world, id);
            (leader.rides_with, leader.settled) = (army, true);
            if !has_a_rider {
                part_mut::<Command>(world, army).commander = Some(id);
            }
        }
        CommandChange::TakeOver { .. } => part_mut::<Command>(world, army).commander = Some(id),
        CommandChange::HandOver { .. } => part_mut::<Command>(world, army).commander = None,
    }
    world.resource_mut::<Reports>().tell(News::Command(change));
}

/// A commander is lost with the army it rides with, and its other armies fall to their own officers. One whom the GM
/// spares escapes to the nearest army of its side.
pub(super) fn lose_commanders(
    (staff, roster, setting): (Res<Staff>, Res<Roster>, Res<Setting>),
    (mut dice, battle, kits): (ResMut<Dice>, Query<&Battle>, Query<&Stats>),
    mut leaders: Query<&mut Leader>,
    mut armies: Query<(&Force, &mut Command)>,
    mut reports: ResMut<Reports>,
) {
    let mut lost = HashSet::new();
    for (id, &entity) in staff.0.iter().enumerate() {
        let Ok(mut leader) = leaders.get_mut(entity) else { continue };
        let Some((&escort, _)) = armies
            .get(roster[leader.rides_with])
            .ok()
            .filter(|(escort, _)| !leader.lost && escort.presence == Presence::Gone)
        else {
            continue;
        };
        let friends = armies.iter().map(|(force, _)| force).filter(|force| force.on_map() && force.side == escort.side);
        let refuge = friends.min_by_key(|force| (setting.0.map().grid.distance(escort.hex, force.hex), force.id));
        let foes =
            || battle.iter().flat_map(Battle::standing).filter(|party| setting.0.are_enemies(party.side, escort.side));
        let fate = (setting.0.setup().options.veterans && !battle.is_empty()).then(|| {
            let mindless = foes().next().is_some()
                && foes().all(|party| kits.get(roster[party.force]).is_ok_and(|stats| stats.0.has(Script::Mindless)));
            let die = dice.roll_die(&escort, Purpose::Fate, 100, Tally::default()).die;
            let fate = match die {
                71.. if refuge.is_some() => CommanderFate::Escaped,
                21.. if !mindless => CommanderFate::Captured,
                _ => CommanderFate::Killed,
            };
            reports.tell(News::CommandersFate { commander: CommanderId(id), die, fate });
            fate
        });
        match refuge
            .filter(|_| fate == Some(CommanderFate::Escaped) || !dice.allowed(Ruling::LoseCommander(CommanderId(id))))
        {
            Some(refuge) => {
                leader.rides_with = refuge.id;
                reports.tell(News::Command(CommandChange::Ride { commander: CommanderId(id), army: refuge.id }));
            }
            None => {
                leader.lost = true;
                lost.insert(CommanderId(id));
                reports.tell(News::CommanderLost(CommanderId(id)));
            }
        }
    }
    if !lost.is_empty() {
        for (_, mut command) in armies.iter_mut().filter(|(force, _)| force.presence != Presence::Gone) {
            command.commander.take_if(|commander| lost.contains(commander));
        }
    }
}

/// The side of the army that a commander rides with, or last rode with.
pub(in crate::game) fn side_of_commander(world: &World, commander: CommanderId) -> Option<crate::level::SideId> {
    let leader = world.get::<Leader>(*world.resource::<Staff>().0.get(commander.0)?)?;
    Some(world.get::<Force>(world.resource::<Roster>()[leader.rides_with])?.side)
}

pub(super) fn free_commanders(
    turn: Res<Turn>,
    roster: Res<Roster>,
    forces: Query<&Force>,
    mut leaders: Query<&mut Leader>,
) {
    for mut leader in &mut leaders {
        leader.settled &= forces.get(roster[leader.rides_with]).is_ok_and(|escort| escort.side != turn.side);
    }
}

pub(super) fn tire_commanders(roster: Res<Roster>, marches: Query<&March>, mut leaders: Query<&mut Leader>) {
    for mut leader in &mut leaders {
        leader.settled |= marches.get(roster[leader.rides_with]).is_ok_and(|march| march.marched);
    }
}

/// A level's events can cut and restore contact.
pub(super) fn follow_events(
    (setting, happened, roster): (Res<Setting>, Res<Happened>, Res<Roster>),
    mut armies: Query<(&Force, &Banner, &mut Command)>,
    mut reports: ResMut<Reports>,
) {
    for event in happened.0.iter().map(|&index| &setting.0.setup().events[index]) {
        for (names, cut) in [(&event.cut_off, true), (&event.reconnect, false)] {
            let names: HashSet<String> = names.iter().map(|name| fold(name)).collect();
            for entity in roster.iter().filter(|_| !names.is_empty()) {
                let Ok((force, banner, mut command)) = armies.get_mut(entity) else { continue };
                if names.contains(&fold(&banner.name)) {
                    command.cut_off = cut;
                    if force.on_map() {
                        reports.tell(News::Contact { army: force.id, cut });
                    }
                }
            }
        }
    }
}
