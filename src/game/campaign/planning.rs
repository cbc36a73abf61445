//! Routes and march orders, worked out from a view so that they betray no secret.

use std::collections::HashSet;

use super::ForceId;
use crate::{
    game::{Awaiting, ForceView, Refusal, View, order::require},
    level::SideId,
    map::{Hex, Marcher, Route},
    rules::limits,
};

impl View {
    /// A force that can be given an order in this Movement phase.
    pub fn commandable(&self, id: ForceId) -> Result<&ForceView, Refusal> {
        let force = self.forces.get(&id).filter(|force| force.on_map).ok_or("That army is not on the map.")?;
        let side = self.level.side_name(force.side);
        require(self.awaiting == Awaiting::Marches(force.side), || format!("It is not the turn of {side} to march."))?;
        require(!self.waits_for_the_computer(), || format!("The computer is playing {side}."))?;
        self.check_contact(id)?;
        Ok(force)
    }

    /// The forces whose side has done nothing with them this turn.
    pub fn without_orders(&self) -> impl Iterator<Item = &ForceView> {
        let idle = |force: &&ForceView| {
            force.march.as_ref().is_some_and(|march| !march.marched && !march.resting && march.route.is_empty())
        };
        self.on_map()
            .filter(|force| force.side == self.turn)
            .filter(idle)
            .filter(|force| self.commandable(force.id).is_ok())
    }

    #[must_use]
    pub fn enemy_hexes(&self, side: SideId) -> HashSet<Hex> {
        let held = self.on_map().map(|force| (force.hex, force.side)).chain(self.guarded.iter().copied());
        held.filter(|&(_, other)| self.level.are_enemies(side, other)).map(|(hex, _)| hex).collect()
    }

    /// How a force stands to march: today in its own Movement phase, otherwise on its next turn.
    #[must_use]
    pub fn marcher(&self, force: &ForceView) -> Marcher<'_> {
        let fresh = Marcher { gait: force.gait, ..Marcher::fresh(&self.map, force.hex, force.speed) };
        match &force.march {
            Some(march) if self.awaiting == Awaiting::Marches(force.side) => {
                Marcher { points: march.points, kept_for: march.kept_for, ..fresh }
            }
            Some(march) => Marcher { kept_for: march.kept_for, ..fresh },
            None => fresh,
        }
    }

    /// Every hex that a force can be in by tonight.
    #[must_use]
    pub fn reach(&self, force: &ForceView) -> Vec<Hex> {
        let enemies = self.enemy_hexes(force.side);
        let mut reach = self.marcher(force).reach(&enemies);
        reach.retain(|hex| force.may_attack || *hex == force.hex || !enemies.contains(hex));
        reach
    }

    /// The quickest way to a hex that passes through no enemy.
    pub fn route(&self, force: &ForceView, goal: Hex) -> Result<Route, Refusal> {
        let map = &self.map;
        map.grid.require(goal)?;
        require(map.admits(goal, force.gait), || {
            format!("{} is impassable, except by a road.", map.terrain(goal).name)
        })?;
        require(goal != force.hex, || "It is already here.")?;
        let enemies = self.enemy_hexes(force.side);
        if enemies.contains(&goal) {
            require(force.may_attack, || format!("{} cannot start a battle yet.", force.name))?;
            let full = self.on_map().filter(|other| other.hex == goal).count() >= limits::ARMIES_IN_BATTLE;
            require(!full, || format!("A battle holds at most {} armies.", limits::ARMIES_IN_BATTLE))?;
        }
        Ok(self.marcher(force).route_to(goal, &enemies).ok_or("Impassable ground or enemies bar every way there.")?)
    }

    pub(in crate::game) fn check_march(&self, id: ForceId, route: &[Hex]) -> Result<(), Refusal> {
        let force = self.commandable(id)?;
        let marchable = !route.is_empty() && self.marcher(force).along(route).is_some();
        require(marchable, || "A route must lead from hex to neighbouring hex, over passable ground.")
    }
}
