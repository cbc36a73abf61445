//! The campaign's share of a snapshot.

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Banner, Battle, BattleSlot, Exits, Force, Knowledge, March, Modifiers, Outcome, Roster, Turn, battle,
    battle::close_battle,
    events::{Fired, Trodden},
    flow::Stage,
    sites::{Holder, Sites, sites},
    survey,
};
use crate::{
    game::history::Change,
    level::{Level, SideId, TeamId},
    map::Hex,
    rules::{Faults, limits},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct CampaignState {
    pub turn: Turn,
    sites: Vec<Holder>,
    events_fired: Vec<bool>,
    /// Hexes retreated to, whose events wait until the field is left.
    trodden: Vec<(Hex, SideId)>,
    pub forces: Vec<(Force, Banner, March, Modifiers)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub knowledge: Option<Knowledge>,
    pub battle: Option<Battle>,
}

impl CampaignState {
    pub fn take(world: &World) -> Self {
        let force = |entity| {
            Some((
                *world.get::<Force>(entity)?,
                world.get::<Banner>(entity)?.clone(),
                world.get::<March>(entity)?.clone(),
                world.get::<Modifiers>(entity)?.clone(),
            ))
        };
        Self {
            turn: world.resource::<Turn>().clone(),
            sites: sites(world).copied().collect(),
            events_fired: world.resource::<Fired>().0.clone(),
            trodden: world.resource::<Trodden>().0.iter().copied().sorted().collect(),
            forces: world.resource::<Roster>().iter().filter_map(force).collect(),
            battle: battle(world).cloned(),
            knowledge: world.get_resource().cloned(),
        }
    }

    /// Spawns the forces and the battle afresh, for the rule set to add its components to.
    pub fn restore(&self, world: &mut World) {
        world.insert_resource(self.turn.clone());
        world.insert_resource(Fired(self.events_fired.clone()));
        world.insert_resource(Trodden(self.trodden.iter().copied().collect()));
        for (site, &holder) in world.resource::<Sites>().0.clone().into_iter().zip(&self.sites) {
            world.entity_mut(site).insert(holder);
        }
        for entity in std::mem::take(&mut world.resource_mut::<Roster>().0) {
            world.despawn(entity);
        }
        world.resource_mut::<Roster>().0 = world.spawn_batch(self.forces.iter().cloned()).collect();
        match self.knowledge.clone() {
            Some(knowledge) => world.insert_resource(knowledge),
            None => _ = world.remove_resource::<Knowledge>(),
        }
        close_battle(world);
        world.resource_mut::<BattleSlot>().0 = self.battle.clone().map(|mut battle| {
            // Whatever a file says, those who fight a battle see it.
            battle.witnesses = battle.parties.iter().fold(battle.witnesses, |teams, party| teams.with(party.team));
            world.spawn(battle).id()
        });
    }

    /// Each site's holder, and whether it is hidden.
    pub fn holdings(self) -> impl Iterator<Item = (Option<SideId>, bool)> {
        self.sites.into_iter().map(|site| (site.side, site.hidden))
    }

    pub fn carried_over(&self, start: &Self, change: &Change) -> Self {
        let mut state = self.clone();
        state.sites = change.new.setup().sites.iter().map(|site| Holder::of(site, change.new)).collect();
        state.events_fired.resize(start.events_fired.len(), false);
        state.knowledge = self.knowledge.as_ref().map(|knowledge| knowledge.carried_over(change));
        for (force, _, march, _) in &mut state.forces {
            let steps = [&force.hex].into_iter().chain(&march.route).tuple_windows();
            if steps.map(|(&from, &to)| change.new.map().cost(from, to, march.gait)).contains(&None) {
                march.route.clear();
            }
        }
        state
    }

    /// Has every team take in a changed map.
    pub fn look_again(world: &mut World, has_secrets: bool) {
        if has_secrets {
            survey::keep_secrets(world);
        }
        survey::survey(world);
    }

    pub fn check(&self, start: &Self, level: &Level, faults: &mut Faults) {
        let is_side = |side: SideId| level.sides().contains(&side);
        let is_team = |team: TeamId| level.teams().contains(&team);
        let on_map = |hex: &Hex| level.map().grid.contains(*hex);
        let mut require = |sound: bool, part: &str, cause: &str| {
            if !sound {
                faults.add(part, format!("the save is damaged: {cause}"));
            }
        };
        let Turn { day, side, stage, .. } = self.turn;
        let winner_exists = !matches!(stage, Stage::Over(Outcome::Victory(team)) if !is_team(team));
        require(limits::DAYS.contains(&day) && is_side(side) && winner_exists, "turn", "no such day, side or team");
        let same_places = self.sites.iter().map(|site| site.at).eq(start.sites.iter().map(|site| site.at));
        require(
            same_places && self.sites.iter().filter_map(|site| site.side).all(is_side),
            "sites",
            "these are not the level's sites and sides",
        );
        require(
            self.events_fired.len() == start.events_fired.len(),
            "events_fired",
            "these are not the level's events",
        );
        require(self.forces.len() >= start.forces.len(), "forces", "some of the level's armies are missing");
        for (index, (force, _, march, _)) in self.forces.iter().enumerate() {
            let part = format!("forces/{index}");
            require(force.id.0 == index && is_side(force.side), &part, "no such army or side");
            require(
                on_map(&force.hex) && march.route.iter().all(on_map),
                &part,
                "this army or its route is off the map",
            );
            require(
                limits::SPEED.contains(&march.speed) && (0..1 << 22).contains(&march.points),
                &part,
                "no such Speed",
            );
        }
        let hexes = level.map().grid.area();
        let fits = |Knowledge { explored, in_sight, sites, .. }: &Knowledge| {
            let named = sites.iter().flatten().all(|(&team, holder)| is_team(team) && holder.is_none_or(is_side));
            explored.0.len() == hexes && in_sight.0.len() == hexes && sites.len() == self.sites.len() && named
        };
        require(
            self.knowledge.as_ref().map_or(start.knowledge.is_none(), fits),
            "knowledge",
            "what is explored does not fit the map",
        );
        let Some(battle) = &self.battle else { return };
        let parties_fit = battle.parties.iter().all(|party| {
            let exits_fit = match &party.exits {
                Exits::Anywhere => true,
                Exits::Hexes(hexes) => hexes.iter().all(on_map),
            };
            let side_fits = self
                .forces
                .get(party.force.0)
                .is_some_and(|(force, ..)| force.side == party.side && is_side(party.side));
            side_fits
                && level.team(party.side) == party.team
                && exits_fit
                && limits::DEFENSE.contains(&party.cover.site)
        });
        let in_order = !battle.parties.is_empty() && battle.parties.is_sorted_by(|one, next| one.force < next.force);
        let sound = stage == Stage::Battles
            && on_map(&battle.hex)
            && battle.winner.is_none_or(is_team)
            && parties_fit
            && in_order;
        require(sound, "battle", "this battle does not fit the armies or the map");
    }
}
