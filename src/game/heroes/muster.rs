//! Raising points on the map (H1): strongholds, allies and mercenaries.

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Host, HostNews,
    hosts::{host_mut, raise, tell},
};
use crate::{
    game::{
        News, Purpose, Refusal, View,
        campaign::{self, Force, ForceId, Presence, Roster, Setting, Turn},
        dice::Dice,
        order::require,
        report::Reports,
    },
    level::{Level, SideId},
    map::Hex,
    rules::{Emblem, Levy, MusterLine, Source, Tally, check_army_points, limits},
};

/// What is left to be raised. Each list follows the level's list of the same things.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Realm {
    /// For each side.
    pub gold: Vec<i32>,
    /// For each site: whether it has been called to arms, and its points that have not gathered.
    pub strongholds: Vec<(bool, i32)>,
    /// For each ally, once it has been asked.
    pub answers: Vec<Option<Answer>>,
    /// For each company.
    pub for_hire: Vec<i32>,
}

impl Realm {
    pub(super) fn of(level: &Level) -> Self {
        let setup = level.setup();
        Self {
            gold: setup.sides.iter().map(|side| side.gold).collect(),
            strongholds: setup
                .sites
                .iter()
                .map(|site| (false, setup.heroes.stronghold_points(&site.buildings)))
                .collect(),
            answers: vec![None; setup.allies.len()],
            for_hire: setup.mercenaries.iter().map(|company| company.points).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum MusterOrder {
    CallToArms {
        site: usize,
    },
    /// `word` is the GM's yes or no, in place of the roll.
    Ask {
        ally: usize,
        word: Option<bool>,
    },
    /// Mercenaries join a host that stands at a site of its team.
    Hire {
        company: usize,
        points: i32,
        host: ForceId,
    },
    /// The GM's own line.
    AddLine {
        host: ForceId,
        name: String,
        points: i32,
    },
    /// Whether a caster joins the host or the heroes' fight.
    Place {
        host: ForceId,
        hero: usize,
        with_host: bool,
    },
}

impl View {
    pub(in crate::game) fn check_muster(&self, order: &MusterOrder) -> Result<(), Refusal> {
        let (level, setup) = (&self.level, self.level.setup());
        let realm = self.realm.as_ref().ok_or("Only hosts are mustered.")?;
        let ours = |name: &String| level.side_named(name) == Some(self.turn);
        match *order {
            MusterOrder::CallToArms { site } => {
                let &(called, waiting) = realm.strongholds.get(site).ok_or("There is no such site.")?;
                require(self.holders[site] == Some(self.turn), || "Only its holder can call a stronghold to arms.")?;
                require(!called && waiting > 0, || "A stronghold is raised only once in a game.")
            }
            MusterOrder::Ask { ally, word } => {
                require(
                    setup.allies.get(ally).is_some_and(|ally| ours(&ally.side)),
                    || "They are not this side's to ask.",
                )?;
                require(word.is_none() || self.gm, || "Only a GM can answer for them.")?;
                require(realm.answers[ally].is_none(), || "They can be asked only once.")
            }
            MusterOrder::Hire { company, points, host } => {
                let offer = setup
                    .mercenaries
                    .get(company)
                    .filter(|offer| offer.side.as_ref().is_none_or(ours))
                    .ok_or("They will not serve this side.")?;
                let left = realm.for_hire[company];
                require((1..=left).contains(&points), || {
                    if left == 0 { "They are all hired.".into() } else { format!("Hire from 1 to {left} points.") }
                })?;
                check_army_points(self.own_host(host)?.reformed_points() + points)?;
                setup.heroes.afford((offer.kind, points), setup.sides[self.turn.0].cause, realm.gold[self.turn.0])?;
                let at_home =
                    self.holder(self.forces[&host].hex).is_some_and(|holder| !level.are_enemies(holder, self.turn));
                require(at_home, || {
                    format!("Mercenaries are hired at a site of your team, and {} is not at one.", self.name(host))
                })
            }
            MusterOrder::AddLine { host, ref name, points } => {
                require(self.gm, || "Only a GM can add a line.")?;
                require(!name.trim().is_empty() && points != 0, || "A line needs a name, and a value other than 0.")?;
                let host = self
                    .hosts
                    .get(&host)
                    .filter(|_| self.forces[&host].on_map)
                    .ok_or("That host is not on the map.")?;
                check_army_points(host.points().saturating_add(points))?;
                Ok(check_army_points(host.reformed_points().saturating_add(points)).map(drop)?)
            }
            MusterOrder::Place { host, hero, with_host } => {
                self.own_host(host).and_then(|_| self.check_placing(host, hero, with_host))
            }
        }
    }

    pub(super) fn check_placing(&self, host: ForceId, hero: usize, with_host: bool) -> Result<(), Refusal> {
        let hero = self.hosts.get(&host).and_then(|host| host.heroes.get(hero)).ok_or("There is no such hero.")?;
        Ok(if with_host { self.level.setup().heroes.may_join_the_host(hero) } else { Ok(()) }?)
    }
}

pub(in crate::game) fn muster(world: &mut World, order: &MusterOrder) {
    let (level, &Turn { side, day, .. }) = (world.resource::<Setting>().0.clone(), world.resource::<Turn>());
    let (setup, cause) = (level.setup(), level.setup().sides[side.0].cause);
    match *order {
        MusterOrder::CallToArms { site } => {
            world.resource_mut::<Realm>().strongholds[site].0 = true;
            tell(world, HostNews::CalledToArms { side, at: setup.sites[site].at });
        }
        MusterOrder::Ask { ally: index, word } => {
            let (ally, bonus) = (&setup.allies[index], Tally::of(Source::Cause(cause), setup.heroes.ally_bonus(cause)));
            let roll = word.is_none().then(|| world.resource_mut::<Dice>().roll(side, Purpose::Ally, bonus));
            let agreed = word.unwrap_or_else(|| roll.as_ref().is_some_and(|roll| roll.total() >= ally.dc));
            world.resource_mut::<Realm>().answers[index] =
                Some(if agreed { Answer::ArrivesOn(day + ally.days) } else { Answer::Refused });
            world
                .resource_mut::<Reports>()
                .whisper(level.team(side), News::Host(HostNews::AllyAsked { side, ally: index, roll, agreed }));
            if agreed {
                let host = Host {
                    lines: vec![MusterLine { source: Levy::Allies, name: ally.name.clone(), points: ally.points }],
                    ..Host::default()
                };
                let id = raise(world, (side, ally.at), (&ally.name, ally.emblem.unwrap_or(Emblem::Archers)), host);
                campaign::force_mut(world, id).due = Some(day + ally.days);
            }
        }
        MusterOrder::Hire { company, points, host } => {
            let offer = &setup.mercenaries[company];
            let (gold, mut realm) = (setup.heroes.price(offer.kind, cause) * points, world.resource_mut::<Realm>());
            realm.gold[side.0] -= gold;
            realm.for_hire[company] -= points;
            join(world, host, MusterLine { source: offer.kind, name: offer.name.clone(), points }, gold);
        }
        MusterOrder::AddLine { host, ref name, points } => {
            join(world, host, MusterLine { source: Levy::Troops, name: name.trim().into(), points }, 0)
        }
        MusterOrder::Place { host, hero, with_host } => host_mut(world, host).heroes[hero].with_host = with_host,
    }
}

fn join(world: &mut World, host: ForceId, line: MusterLine, gold: i32) {
    host_mut(world, host).add(line.clone());
    tell(world, HostNews::Joined { host, line, gold });
}

/// A stronghold with points still to raise stops an enemy's march, as a host would.
pub(super) fn guard_strongholds(world: &mut World) {
    let waiting = world.resource::<Realm>().strongholds.iter().map(|&(_, waiting)| waiting > 0).collect_vec();
    campaign::set_guards(world, &waiting);
}

pub(super) fn gather(world: &mut World) {
    let (side, daily) = (world.resource::<Turn>().side, world.resource::<Setting>().0.setup().heroes.gathered_a_day);
    for (site, holder) in campaign::holders(world).into_iter().enumerate() {
        let (called, waiting) = world.resource::<Realm>().strongholds[site];
        if holder == Some(side) && called && waiting > 0 {
            turn_out(world, site, side, waiting.min(daily));
        }
    }
}

/// A stronghold that is attacked turns out all its points at once, called or not.
pub(super) fn sound_the_alarm(world: &mut World) {
    let level = world.resource::<Setting>().0.clone();
    for (site, holder) in campaign::holders(world).into_iter().enumerate() {
        let (waiting, at) = (world.resource::<Realm>().strongholds[site].1, level.setup().sites[site].at);
        let attacked =
            |side: &SideId| waiting > 0 && hosts_at(world, at).any(|(force, _)| level.are_enemies(force.side, *side));
        if let Some(side) = holder.filter(attacked) {
            turn_out(world, site, side, waiting);
        }
    }
}

fn hosts_at(world: &World, hex: Hex) -> impl Iterator<Item = (&Force, &Host)> {
    let hosts = world
        .resource::<Roster>()
        .iter()
        .filter_map(|entity| Some((world.get::<Force>(entity)?, world.get::<Host>(entity)?)));
    hosts.filter(move |(force, _)| force.on_map() && force.hex == hex)
}

/// The points join a host of the side that stands there, or else form a new one.
fn turn_out(world: &mut World, site: usize, side: SideId, points: i32) {
    let level = world.resource::<Setting>().0.clone();
    let place = &level.setup().sites[site];
    let has_room = |(force, host): &(&Force, &Host)| {
        force.side == side && force.may_attack && host.reformed_points() + points <= limits::ARMY_POINTS
    };
    let standing_there = hosts_at(world, place.at).find(has_room).map(|(force, _)| force.id);
    let host = standing_there.unwrap_or_else(|| {
        let new = raise(world, (side, place.at), (&format!("Levy of {}", place.name), Emblem::Pikes), Host::default());
        campaign::force_mut(world, new).presence = Presence::OnMap;
        new
    });
    world.resource_mut::<Realm>().strongholds[site].1 -= points;
    guard_strongholds(world);
    join(world, host, MusterLine { source: Levy::Stronghold, name: place.name.clone(), points }, 0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Refused,
    ArrivesOn(u32),
}
