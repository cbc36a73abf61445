//! A battle between hosts: who stands in it, and what can be ordered before and between its rounds.

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Host, hosts::host_mut};
use crate::{
    game::{
        Refusal, View,
        campaign::{self, BattleSlot, ForceId, Setting},
        order::require,
    },
    level::{SideId, TeamId},
    rules::{Gambit, prowess, stamina},
};

/// On the battle's entity.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clash {
    /// How many have been fought.
    pub rounds: u32,
    pub swift: bool,
    /// The attackers first.
    pub ranks: Vec<Rank>,
    pub heroes_won: Option<TeamId>,
}

/// All the hosts of one team, which roll, rout and reform as one total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub team: TeamId,
    /// Each host, and the points that it has left.
    pub hosts: Vec<(ForceId, i32)>,
    pub start: i32,
    /// The part of `start` that spell casters bring.
    pub casters: i32,
    pub routed: bool,
    /// `None` if it has no heroes in the fight.
    pub prowess: Option<i32>,
    pub stamina: i32,
    /// The secret pick for the coming round.
    pub gambit: Option<Gambit>,
}

impl Rank {
    #[must_use]
    pub fn left(&self) -> i32 {
        self.hosts.iter().map(|(_, left)| left).sum()
    }

    #[must_use]
    pub fn has_a_party(&self) -> bool {
        self.prowess.is_some() && self.stamina > 0
    }
}

/// The GM's word on a round of the heroes' fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Word {
    Bonus(TeamId),
    Neither,
    HeroesWon(TeamId),
    /// Ends the battle in favour of the host that stands.
    Enough,
}

/// The word for the round being fought. With none, the game plays the heroes' fight.
#[derive(Resource, Default)]
pub(super) struct Called(pub Option<Word>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ClashOrder {
    Swift(bool),
    Place { host: ForceId, hero: usize, with_host: bool },
    Pick { side: SideId, gambit: Gambit },
}

impl View {
    pub(in crate::game) fn check_word(&self, word: Word) -> Result<(), Refusal> {
        let (_, clash) = self.clash().ok_or("No hosts are fighting.")?;
        require(self.gm, || "Only a GM gives the word.")?;
        match word {
            Word::Bonus(team) | Word::HeroesWon(team) => {
                require(clash.rank(team).is_some(), || "That team is not in this battle.")
            }
            Word::Neither => Ok(()),
            Word::Enough => {
                require(clash.standing().count() <= 1, || "The battle goes on until a host routs or the heroes win.")
            }
        }
    }

    pub(in crate::game) fn check_clash_order(&self, order: ClashOrder) -> Result<(), Refusal> {
        let (battle, clash) = self.clash().ok_or("No hosts are fighting.")?;
        let picking =
            |side: SideId| require(battle.still_to_pick.contains(&side), || "That side has no choice to make now.");
        let before_the_dice = || require(clash.rounds == 0, || "That is settled before the first round.");
        match order {
            ClashOrder::Swift(_) => before_the_dice(),
            ClashOrder::Place { host, hero, with_host } => {
                before_the_dice().and(picking(battle.party(host).ok_or("That host is not in this battle.")?.side))?;
                self.check_placing(host, hero, with_host)
            }
            ClashOrder::Pick { side, .. } => {
                picking(side)?;
                require(
                    clash.rank(self.level.team(side)).is_some_and(Rank::has_a_party),
                    || "This side has no heroes in the fight.",
                )
            }
        }
    }
}

pub(super) fn clash_mut(world: &mut World) -> Option<Mut<'_, Clash>> {
    world.get_mut(world.resource::<BattleSlot>().0?)
}

pub(in crate::game) fn call(world: &mut World, word: Word) {
    world.resource_mut::<Called>().0 = Some(word);
    campaign::fight(world);
}

pub(in crate::game) fn prepare(world: &mut World, order: ClashOrder) {
    let level = world.resource::<Setting>().0.clone();
    let Some(mut clash) = clash_mut(world) else { return };
    match order {
        ClashOrder::Pick { side, gambit } => {
            return clash
                .ranks
                .iter_mut()
                .filter(|rank| rank.team == level.team(side))
                .for_each(|rank| rank.gambit = Some(gambit));
        }
        ClashOrder::Swift(swift) => clash.swift = swift,
        ClashOrder::Place { host, hero, with_host } => host_mut(world, host).heroes[hero].with_host = with_host,
    }
    form_ranks(world);
}

/// Adds up each team. It runs again whenever a choice before the first round changes the sums.
pub(super) fn form_ranks(world: &mut World) {
    let level = world.resource::<Setting>().0.clone();
    let (Some(entity), Some(battle)) = (world.resource::<BattleSlot>().0, campaign::battle(world)) else { return };
    let (figures, parties, earlier) =
        (&level.setup().heroes, battle.parties.clone(), world.get::<Clash>(entity).cloned());
    let mut muster = |id: ForceId| -> Host {
        // A beaten host that is attacked before it reforms fights from the figure that it has.
        let mut host = host_mut(world, id);
        let scattered = std::mem::take(&mut host.scattered);
        host.take(scattered);
        host.clone()
    };
    let hosts = parties.iter().map(|party| (party, muster(party.force))).collect_vec();
    let casters = |host: &Host| host.casters() * figures.caster_points;
    let rank = |team: TeamId| {
        let ours = || hosts.iter().filter(|(party, _)| party.team == team);
        let points = ours().map(|(party, host)| (party.force, host.points() + casters(host))).collect_vec();
        Rank {
            team,
            start: points.iter().map(|(_, points)| points).sum(),
            hosts: points,
            casters: ours().map(|(_, host)| casters(host)).sum(),
            routed: false,
            prowess: prowess(ours().flat_map(|(_, host)| &host.heroes)),
            stamina: 0,
            gambit: earlier
                .iter()
                .flat_map(|clash| &clash.ranks)
                .find(|rank| rank.team == team)
                .and_then(|rank| rank.gambit),
        }
    };
    let mut ranks =
        parties.iter().sorted_by_key(|party| !party.attacker).map(|party| party.team).unique().map(rank).collect_vec();
    let swift = earlier.as_ref().map_or(level.setup().options.swift_battle, |clash| clash.swift);
    let wind = figures
        .stamina
        .unwrap_or_else(|| stamina(&ranks.iter().map(|rank| rank.start - rank.casters).collect_vec(), swift));
    ranks.iter_mut().for_each(|rank| rank.stamina = wind);
    let has_heroes = |side: &SideId| hosts.iter().any(|(party, host)| party.side == *side && !host.heroes.is_empty());
    let idle = level.sides().filter(|side| !has_heroes(side)).collect();
    campaign::excuse_from_picking(world, idle);
    world.entity_mut(entity).insert(Clash { rounds: 0, swift, ranks, heroes_won: None });
}
