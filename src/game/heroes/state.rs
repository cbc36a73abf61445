//! The Heroes rule set's share of a snapshot.

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Host, Realm, clash::Clash};
use crate::{
    game::{
        campaign::{BattleSlot, CampaignState, Presence, Roster},
        history::Change,
    },
    level::Level,
    rules::{Faults, limits},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct HeroesState {
    /// One for each force.
    hosts: Vec<Host>,
    realm: Realm,
    clash: Option<Clash>,
}

impl HeroesState {
    pub fn take(world: &World) -> Option<Self> {
        Some(Self {
            realm: world.get_resource::<Realm>()?.clone(),
            hosts: world.resource::<Roster>().iter().filter_map(|entity| world.get(entity).cloned()).collect(),
            clash: world.resource::<BattleSlot>().0.and_then(|battle| world.get(battle).cloned()),
        })
    }

    pub fn restore(&self, world: &mut World) {
        world.insert_batch(world.resource::<Roster>().iter().zip(self.hosts.iter().cloned()).collect_vec());
        world.insert_resource(self.realm.clone());
        if let (Some(battle), Some(clash)) = (world.resource::<BattleSlot>().0, &self.clash) {
            world.entity_mut(battle).insert(clash.clone());
        }
    }

    /// A stronghold or a company that has gained points has those to give, on top of what it had left.
    pub fn carried_over(&self, Change { old, new, sites }: &Change) -> Self {
        let (first, mut realm) = (Realm::of(old), Realm::of(new));
        realm.gold.clone_from(&self.realm.gold);
        realm.answers.splice(..self.realm.answers.len(), self.realm.answers.clone());
        for (now, site) in realm.strongholds.iter_mut().zip(sites).filter_map(|(now, site)| Some((now, (*site)?))) {
            let (called, waiting) = self.realm.strongholds[site];
            *now = (called, (now.1 - first.strongholds[site].1 + waiting).max(0));
        }
        for ((now, first), left) in realm.for_hire.iter_mut().zip(first.for_hire).zip(&self.realm.for_hire) {
            *now = (*now - first + left).max(0);
        }
        Self { realm, ..self.clone() }
    }

    pub fn post_guards(world: &mut World) {
        if world.contains_resource::<Realm>() {
            super::muster::guard_strongholds(world);
        }
    }

    pub fn check(&self, start: &Self, campaign: &CampaignState, level: &Level, faults: &mut Faults) {
        let shape = |Realm { gold, strongholds, answers, for_hire }: &Realm| {
            [gold.len(), strongholds.len(), answers.len(), for_hire.len()]
        };
        let amounts = self.realm.for_hire.iter().chain(self.realm.strongholds.iter().map(|(_, waiting)| waiting));
        let sound = amounts.copied().all(|points| (0..=limits::ARMY_POINTS).contains(&points))
            && self.realm.gold.iter().all(|gold| limits::GOLD.contains(gold));
        if self.hosts.len() != campaign.forces.len() || shape(&self.realm) != shape(&start.realm) || !sound {
            return faults
                .add("realm", "the save is damaged: these are not the level's hosts, sites, allies and companies");
        }
        let mut forces = campaign.forces.iter();
        faults.each("hosts", &self.hosts, |faults, host| {
            if forces.next().is_some_and(|(force, ..)| matches!(force.presence, Presence::OnMap | Presence::Expected)) {
                level.setup().heroes.check_host(&host.lines, &host.heroes, faults);
                faults.in_range("scattered", host.scattered, 0..=host.reformed_points().saturating_sub(1));
            }
        });
        let Some(battle) = &campaign.battle else { return };
        let fits = |clash: &Clash| {
            let hosts =
                clash.ranks.iter().flat_map(|rank| rank.hosts.iter().map(|&(host, _)| (host, rank.team))).sorted();
            let most = limits::ARMY_POINTS * limits::ARMIES_IN_BATTLE as i32;
            let figures = clash
                .ranks
                .iter()
                .flat_map(|rank| rank.hosts.iter().map(|host| host.1).chain([rank.start, rank.casters, rank.stamina]));
            hosts.eq(battle.parties.iter().map(|party| (party.force, party.team)))
                && clash.ranks.iter().all(|rank| !rank.hosts.is_empty() && rank.start > 0)
                && figures.into_iter().all(|figure| (0..=most).contains(&figure))
                && clash.heroes_won.is_none_or(|team| clash.ranks.iter().any(|rank| rank.team == team))
        };
        if !self.clash.as_ref().is_some_and(fits) {
            faults.add("clash", "the save is damaged: this battle does not fit its hosts");
        }
    }
}
