//! Forces that march as one: an army that a commander rides with, and those that must keep in contact with it.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Motive, Move, roads::Way};
use crate::{
    ai::strength::{Strength, Yardstick},
    game::{ForceView, Order, View, armies::Contact},
    level::SideId,
    map::{Hex, Marcher},
    rules::Gait,
};

/// However fast a force is, no more of a day's march than this is weighed.
const HORIZON: i32 = 8;

pub(super) struct Band<'a> {
    /// Followers come before their commander, which is the order that they must be moved in.
    pub forces: Vec<&'a ForceView>,
    pub strength: Strength,
    pub hex: Hex,
    pub speed: f32,
    pub gait: Gait,
    /// The hexes that they can all be in by tonight, the enemy's included.
    pub reach: Vec<Hex>,
    /// Where a follower stands that is out of contact.
    pub stray: Option<Hex>,
}

pub(super) fn reach(view: &View, force: &ForceView, stops: &HashSet<Hex>) -> Vec<Hex> {
    let marcher = view.marcher(force);
    Marcher { points: marcher.points.min(HORIZON), ..marcher }.reach(stops)
}

/// Leaves out those that take no orders, or already face an enemy.
pub(super) fn muster<'a>(view: &'a View, side: SideId, yardstick: &Yardstick, enemies: &HashSet<Hex>) -> Vec<Band<'a>> {
    let escort = |force: &ForceView| {
        let commander = view.armies.get(&force.id).and_then(|army| view.commander_of(army));
        commander
            .filter(|commander| !commander.profile.message_magic)
            .map_or(force.id, |commander| commander.rides_with)
    };
    let free = view.on_map().filter(|force| force.side == side && !enemies.contains(&force.hex));
    let families =
        free.sorted_by_key(|force| (escort(force), escort(force) == force.id)).chunk_by(|force| escort(force));
    let band = |(_, family): (_, _)| {
        let (forces, strays): (Vec<&ForceView>, Vec<_>) =
            Iterator::partition(family, |force: &&ForceView| view.check_contact(force.id).is_ok());
        let leader = *forces.last()?;
        let mut shared = reach(view, leader, enemies);
        for follower in &forces[..forces.len() - 1] {
            let theirs = reach(view, follower, enemies);
            shared.retain(|hex| theirs.contains(hex) || *hex == leader.hex);
        }
        let too_far = |force: &&&ForceView| {
            view.armies.get(&force.id).is_some_and(|army| matches!(army.contact, Contact::TooFar(_)))
        };
        Some(Band {
            strength: forces.iter().map(|force| yardstick.weigh(force.id)).sum(),
            hex: leader.hex,
            speed: forces.iter().map(|force| force.speed).min()? as f32,
            gait: forces.iter().map(|force| force.gait).all_equal_value().unwrap_or_default(),
            reach: shared,
            stray: strays.iter().find(too_far).map(|force| force.hex),
            forces,
        })
    };
    families.into_iter().filter_map(band).collect()
}

impl Band<'_> {
    pub fn may_attack(&self) -> bool {
        self.forces.iter().all(|force| force.may_attack)
    }

    pub fn days(&self, way: &Way, from: Hex) -> Option<f32> {
        Some(way.points(from, self.gait)? / self.speed)
    }

    /// `onward` is a hex to keep a spare point for.
    pub fn go(
        &self,
        view: &View,
        enemies: &HashSet<Hex>,
        (to, onward): (Hex, Option<Hex>),
        motive: Motive,
    ) -> Vec<Move> {
        let order = |force: &&ForceView| {
            let marcher = view.marcher(force);
            let mut route = marcher
                .route_to(to, enemies)
                .filter(|_| force.hex != to)
                .map_or(Vec::new(), |route| route.path[1..].to_vec());
            let spent: i32 = [force.hex]
                .iter()
                .chain(&route)
                .tuple_windows()
                .filter_map(|(&from, &to)| marcher.cost(from, to))
                .sum();
            let tomorrow = |next: &Hex| {
                spent < marcher.points
                    && marcher.along(&[&route[..], &[*next]].concat()).is_some_and(|route| route.total_days() > 1)
            };
            route.extend(onward.filter(|next| !enemies.contains(next) && !enemies.contains(&to) && tomorrow(next)));
            march(force, to, route, motive)
        };
        self.forces.iter().map(order).collect()
    }
}

/// An empty route is to stay, which takes an order only if the force has a march to call off.
pub(super) fn march(force: &ForceView, to: Hex, route: Vec<Hex>, motive: Motive) -> Move {
    let order = match force.march.as_ref().is_some_and(|march| march.route == route) {
        true => None,
        false if route.is_empty() => Some(Order::Rest { force: force.id }),
        false => Some(Order::March { force: force.id, route }),
    };
    Move { force: force.id, to, order, motive }
}
