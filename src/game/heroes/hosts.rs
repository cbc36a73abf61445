//! A host, and merging, splitting and moving heroes between hosts (H1).

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::HostNews;
use crate::{
    game::{
        News, Refusal, View,
        campaign::{self, Banner, Force, ForceId, March, Presence, Recruit, Roster, Setting},
        order::require,
        report::Reports,
    },
    level::SideId,
    map::Hex,
    rules::{Emblem, Hero, MusterLine, check_army_points, limits, points_of, share_loss},
};

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Host {
    pub lines: Vec<MusterLine>,
    /// Points that a beaten host gets back after a day's rest.
    pub scattered: i32,
    pub heroes: Vec<Hero>,
}

impl Host {
    /// What it would fight with now.
    #[must_use]
    pub fn points(&self) -> i32 {
        self.reformed_points() - self.scattered
    }

    #[must_use]
    pub fn reformed_points(&self) -> i32 {
        points_of(&self.lines)
    }

    /// How many spell casters have joined it, and so stay out of the heroes' fight.
    #[must_use]
    pub fn casters(&self) -> i32 {
        self.heroes.iter().filter(|hero| hero.with_host).count() as i32
    }

    pub(super) fn add(&mut self, new: MusterLine) {
        match self.lines.iter_mut().find(|line| (line.source, &line.name) == (new.source, &new.name)) {
            Some(line) => line.points += new.points,
            None => self.lines.push(new),
        }
    }

    /// Removes points from its largest lines, and gives them.
    pub(super) fn take(&mut self, points: i32) -> Vec<MusterLine> {
        let mut left = self.lines.iter().map(|line| line.points).collect_vec();
        share_loss(&mut left, points);
        let cut = |(line, left): (&mut MusterLine, i32)| MusterLine {
            points: std::mem::replace(&mut line.points, left) - left,
            ..line.clone()
        };
        let taken = self.lines.iter_mut().zip(left).map(cut).filter(|line| line.points != 0).collect();
        self.lines.retain(|line| line.points != 0);
        taken
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum HostOrder {
    /// `other` becomes part of `host`.
    Merge {
        host: ForceId,
        other: ForceId,
    },
    Split {
        host: ForceId,
        points: i32,
    },
    MoveHero {
        host: ForceId,
        hero: usize,
        to: ForceId,
    },
}

/// Adds a host that is not yet on the map.
pub(super) fn raise(
    world: &mut World,
    (side, hex): (SideId, Hex),
    (name, emblem): (&str, Emblem),
    host: Host,
) -> ForceId {
    let speed = world.resource::<Setting>().0.setup().heroes.speed;
    campaign::enlist(world, Recruit { side, hex, speed, banner: Banner { name: name.into(), emblem } }, host)
}

pub(super) fn host_mut(world: &mut World, id: ForceId) -> Mut<'_, Host> {
    campaign::part_mut(world, id)
}

pub(super) fn tell(world: &mut World, news: HostNews) {
    world.resource_mut::<Reports>().tell(News::Host(news));
}

impl View {
    pub(super) fn own_host(&self, id: ForceId) -> Result<&Host, Refusal> {
        self.commandable(id)?;
        Ok(self.hosts.get(&id).ok_or("That is not a host.")?)
    }

    pub(super) fn room_for_a_host(&self) -> Result<(), Refusal> {
        require(self.forces.len() < limits::ARMIES_IN_LEVEL, || {
            format!("A game has at most {} hosts.", limits::ARMIES_IN_LEVEL)
        })
    }

    pub(in crate::game) fn check_host_order(&self, order: HostOrder) -> Result<(), Refusal> {
        let fit = |id: ForceId| {
            require(self.forces[&id].may_attack, || format!("{} must rest for a day and reform first.", self.name(id)))
        };
        let together = |host: ForceId, other: ForceId| {
            let (host, other) =
                (&self.forces[&host], self.forces.get(&other).filter(|other| other.on_map && other.id != host));
            let beside =
                other.is_some_and(|other| other.hex == host.hex && !self.level.are_enemies(host.side, other.side));
            require(beside, || "The two hosts must be friends, in one hex.")
        };
        match order {
            HostOrder::Merge { host, other } => {
                check_army_points(self.own_host(host)?.points() + self.own_host(other)?.points())?;
                together(host, other).and(fit(host)).and(fit(other))?;
                let name = self.name(other);
                require(!self.level.is_named_in_a_goal(name), || {
                    format!("An objective names {name}, so the other host must join it.")
                })
            }
            HostOrder::Split { host, points } => {
                let most = self.own_host(host)?.points() - 1;
                require((1..=most).contains(&points), || "Each of the two hosts needs at least 1 Army Point.")?;
                fit(host).and(self.room_for_a_host())
            }
            HostOrder::MoveHero { host, hero, to } => {
                require(hero < self.own_host(host)?.heroes.len(), || "There is no such hero.")?;
                together(host, to)
            }
        }
    }
}

pub(in crate::game) fn reorganise(world: &mut World, order: HostOrder) {
    let entity = |world: &World, id| world.resource::<Roster>()[id];
    let news = match order {
        HostOrder::Merge { host, other } => {
            let Host { lines, heroes, .. } = std::mem::take(&mut *host_mut(world, other));
            lines.into_iter().for_each(|line| host_mut(world, host).add(line));
            host_mut(world, host).heroes.extend(heroes);
            let slower = world.get::<March>(entity(world, other)).cloned();
            if let Some((mut march, other)) = world.get_mut::<March>(entity(world, host)).zip(slower) {
                (march.points, march.marched) = (march.points.min(other.points), march.marched || other.marched);
            }
            campaign::force_mut(world, other).presence = Presence::Merged;
            HostNews::Merged { host, other }
        }
        HostOrder::Split { host, points } => {
            let parent = world.entity(entity(world, host));
            let (Some(&force), Some(march), Some(banner)) =
                (parent.get::<Force>(), parent.get::<March>().cloned(), parent.get::<Banner>().cloned())
            else {
                return;
            };
            let taken = world.query::<&Banner>().iter(world).map(|banner| banner.name.to_string()).collect_vec();
            let stem = banner.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
            let name =
                (2..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(name)).unwrap_or_default();
            let lines = host_mut(world, host).take(points);
            let new = raise(world, (force.side, force.hex), (&name, banner.emblem), Host { lines, ..Host::default() });
            world
                .entity_mut(entity(world, new))
                .insert((Force { id: new, ..force }, March { route: [].into(), resting: false, ..march }));
            HostNews::Split { host, new, points }
        }
        HostOrder::MoveHero { host, hero, to } => {
            let hero = host_mut(world, host).heroes.remove(hero);
            let news = HostNews::HeroMoved { hero: hero.name.clone(), to };
            host_mut(world, to).heroes.push(hero);
            news
        }
    };
    tell(world, news);
}
