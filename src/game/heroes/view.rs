//! What an audience knows of hosts and the battle between them.

use bevy_ecs::prelude::*;

use super::{Host, Rank, Realm, clash::Clash};
use crate::{
    game::{
        BattleView, View,
        campaign::{BattleSlot, Roster},
    },
    level::TeamId,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ClashView {
    /// How many have been fought.
    pub rounds: u32,
    pub swift: bool,
    /// The attackers first.
    pub ranks: Vec<Rank>,
    pub heroes_won: Option<TeamId>,
}

impl ClashView {
    #[must_use]
    pub fn rank(&self, team: TeamId) -> Option<&Rank> {
        self.ranks.iter().find(|rank| rank.team == team)
    }

    pub fn standing(&self) -> impl Iterator<Item = &Rank> {
        self.ranks.iter().filter(|rank| !rank.routed)
    }
}

pub(in crate::game) fn fill_view(world: &World, view: &mut View) {
    let Some(realm) = world.get_resource::<Realm>() else { return };
    let (roster, level) = (world.resource::<Roster>(), view.level.clone());
    view.hosts = view
        .forces
        .keys()
        .filter(|&&id| view.is_in_view(id))
        .filter_map(|&id| Some((id, world.get::<Host>(roster[id])?.clone())))
        .collect();
    // Gold and allies' answers are known only to their own team.
    let knows = |name: &String| level.side_named(name).is_some_and(|side| view.knows_orders_of(side));
    let (fresh, is_open) =
        (Realm::of(&level), |side: Option<_>| view.sight.is_none() || side.is_some_and(|side| view.is_friend(side)));
    view.realm = Some(Realm {
        gold: level.sides().map(|side| if view.knows_orders_of(side) { realm.gold[side.0] } else { 0 }).collect(),
        answers: level
            .setup()
            .allies
            .iter()
            .zip(&realm.answers)
            .map(|(ally, answer)| answer.filter(|_| knows(&ally.side)))
            .collect(),
        // Under fog, what an enemy has raised or hired is taken to be as the level began.
        strongholds: (0..)
            .zip(&realm.strongholds)
            .zip(&fresh.strongholds)
            .map(|((site, now), then)| *if is_open(view.holders[site]) { now } else { then })
            .collect(),
        for_hire: if is_open(Some(view.turn)) { realm.for_hire.clone() } else { fresh.for_hire },
    });
    let Some(clash) = world.resource::<BattleSlot>().0.and_then(|battle| world.get::<Clash>(battle)) else { return };
    let rank = |rank: &Rank| Rank {
        gambit: rank.gambit.filter(|_| view.knows_orders_of(rank.team.first_side())),
        ..rank.clone()
    };
    let seen = ClashView {
        rounds: clash.rounds,
        swift: clash.swift,
        ranks: clash.ranks.iter().map(rank).collect(),
        heroes_won: clash.heroes_won,
    };
    if let Some(battle) = &mut view.battle {
        battle.clash = Some(seen);
    }
}

impl View {
    #[must_use]
    pub fn clash(&self) -> Option<(&BattleView, &ClashView)> {
        self.battle.as_ref().and_then(|battle| Some((battle, battle.clash.as_ref()?)))
    }
}
