//! Whatever marches and fights: an id, a side, a hex, and whether it may start a battle.

use std::{collections::HashMap, ops::Index, sync::Arc};

use bevy_ecs::{component::Mutable, prelude::*};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{March, Teams, sites::Holder};
use crate::{
    level::{Level, SideId},
    map::Hex,
    rules::{Emblem, Modifier, Source, Stat, Tally},
};

/// A force, by its place in the level's list. Whatever rolls or reports goes in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ForceId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::game) enum Presence {
    /// Reinforcements that have not come yet.
    Expected,
    OnMap,
    Gone,
    /// Has become part of another force.
    Merged,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Force {
    pub id: ForceId,
    pub side: SideId,
    pub hex: Hex,
    pub presence: Presence,
    pub may_attack: bool,
    /// While its hex holds enemies: whether it came against them.
    pub attacker: bool,
    /// The hex from which it entered the coming battle.
    pub came_from: Option<Hex>,
    /// The day that it arrives on, if that is not set by one of the level's events.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<u32>,
    /// Hidden from its enemies, or shown to them, whatever they could see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden: Option<bool>,
    /// The teams that could not see it when this turn began.
    #[serde(default)]
    pub unseen_by: Teams,
}

impl Force {
    /// One that is not yet on the map.
    pub fn new(id: ForceId, side: SideId, hex: Hex) -> Self {
        Self {
            id,
            side,
            hex,
            presence: Presence::Expected,
            may_attack: true,
            attacker: false,
            came_from: None,
            due: None,
            hidden: None,
            unseen_by: Teams::default(),
        }
    }

    pub fn on_map(&self) -> bool {
        self.presence == Presence::OnMap
    }
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct Banner {
    pub name: Arc<str>,
    pub emblem: Emblem,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::game) struct Modifiers(pub Vec<Modifier>);

impl Modifiers {
    pub fn speed(&self, unmodified: i32) -> i32 {
        Tally::of(Source::Base, unmodified).modified(Stat::Speed, &self.0).total().max(1)
    }
}

/// Each force's entity, in id order, since the order of a query is not stable.
#[derive(Resource, Default)]
pub(in crate::game) struct Roster(pub(super) Vec<Entity>);

impl Roster {
    pub fn get(&self, id: ForceId) -> Option<&Entity> {
        self.0.get(id.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().copied()
    }
}

impl Index<ForceId> for Roster {
    type Output = Entity;

    fn index(&self, id: ForceId) -> &Entity {
        &self.0[id.0]
    }
}

/// What the campaign needs to know of a new force.
pub(in crate::game) struct Recruit {
    pub side: SideId,
    pub hex: Hex,
    pub speed: i32,
    pub banner: Banner,
}

/// Adds a force that is not yet on the map, with the rule set's own components.
pub(in crate::game) fn enlist(world: &mut World, recruit: Recruit, components: impl Bundle) -> ForceId {
    let Recruit { side, hex, speed, banner } = recruit;
    let id = ForceId(world.resource::<Roster>().0.len());
    let force = Force::new(id, side, hex);
    let entity = world.spawn((force, banner, March::at_speed(speed), Modifiers::default(), components)).id();
    world.resource_mut::<Roster>().0.push(entity);
    id
}

/// A component that the force is known to have: one of the campaign's, or one of its own rule set's.
pub(in crate::game) fn part_mut<C: Component<Mutability = Mutable>>(world: &mut World, id: ForceId) -> Mut<'_, C> {
    world.get_mut(world.resource::<Roster>()[id]).expect("a force has every component of its rule set")
}

pub(in crate::game) fn force_mut(world: &mut World, id: ForceId) -> Mut<'_, Force> {
    part_mut(world, id)
}

/// Every force, on the map or not, in id order.
pub(super) fn forces(world: &World) -> impl Iterator<Item = &Force> {
    world.resource::<Roster>().iter().filter_map(|entity| world.get::<Force>(entity))
}

/// Who stands in each hex, kept up to date while forces move. A guarded site counts as a defender with no entity.
pub(super) struct Occupancy<'a> {
    level: &'a Level,
    stacks: HashMap<Hex, Vec<(Entity, SideId)>>,
}

impl<'a> Occupancy<'a> {
    pub fn survey(level: &'a Level, roster: &Roster, forces: &Query<&mut Force>, sites: &Query<&Holder>) -> Self {
        let guards = sites.iter().filter_map(Holder::guard).map(|(hex, side)| (hex, (Entity::PLACEHOLDER, side)));
        let present =
            roster.iter().filter_map(|entity| Some((entity, forces.get(entity).ok().filter(|force| force.on_map())?)));
        Self {
            level,
            stacks: present.map(|(entity, force)| (force.hex, (entity, force.side))).chain(guards).into_group_map(),
        }
    }

    pub fn count(&self, hex: Hex) -> usize {
        self.stacks.get(&hex).map_or(0, Vec::len)
    }

    pub fn at(&self, hex: Hex) -> impl Iterator<Item = Entity> {
        self.stacks.get(&hex).into_iter().flatten().map(|(entity, _)| *entity)
    }

    pub fn holds_enemy_of(&self, hex: Hex, side: SideId) -> bool {
        self.stacks.get(&hex).is_some_and(|stack| stack.iter().any(|&(_, other)| self.level.are_enemies(side, other)))
    }

    /// Puts a force in a hex and, if enemies are there, settles whether it attacks or joins the defence.
    pub fn enter(&mut self, entity: Entity, hex: Hex, forces: &mut Query<&mut Force>) {
        let Ok(&mover) = forces.get(entity) else { return };
        if let Some(left) = self.stacks.get_mut(&mover.hex).filter(|_| mover.on_map()) {
            left.retain(|&(other, _)| other != entity);
        }
        let meets_enemy = self.holds_enemy_of(hex, mover.side);
        let stack = self.stacks.entry(hex).or_default();
        let mut relieves_a_friend = false;
        if meets_enemy {
            let contested = !stack.iter().map(|&(_, side)| self.level.team(side)).all_equal();
            for &(other, side) in stack.iter() {
                let Ok(mut other) = forces.get_mut(other) else { continue };
                if !contested {
                    (other.attacker, other.came_from) = (false, None);
                }
                relieves_a_friend |= !other.attacker && !self.level.are_enemies(side, mover.side);
            }
        }
        stack.push((entity, mover.side));
        if let Ok(mut force) = forces.get_mut(entity) {
            let came_from = (meets_enemy && mover.on_map() && self.level.map().grid.distance(mover.hex, hex) == 1)
                .then_some(mover.hex);
            *force = Force {
                hex,
                presence: Presence::OnMap,
                attacker: meets_enemy && !relieves_a_friend,
                came_from,
                ..mover
            };
        }
    }
}
