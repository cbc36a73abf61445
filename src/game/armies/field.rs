//! The armies in a battle, and what the steps of a phase share.

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    BattleNews, Hp, Morale, Stats,
    command::{Command, Leaders},
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Battle, Force, ForceId, Modifiers, Presence, Roster},
        dice::Dice,
        report::Reports,
    },
    level::TeamId,
    map::Grid,
    rules::{Fate, Phase, Posture, Roll, Source, Stat, Strategy},
};

/// An army's orders in battle. They stand until changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// `None` for the enemy with the fewest hp.
    pub target: Option<ForceId>,
    pub strategy: Strategy,
    pub withdraw: bool,
    pub pursuit: Pursuit,
}

/// Whom an army takes its parting shot at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pursuit {
    /// The routing enemy with the fewest hp.
    #[default]
    Weakest,
    /// Its own target if that routs, or else the weakest.
    Target,
    Nobody,
}

/// On the battle's entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clock {
    /// The phase to be fought next or, once the battle is over, the last one.
    pub phase: Phase,
    /// Phases since an army last reached a new low in hp.
    pub quiet_phases: u32,
    /// The team whose heroes have won, under Hero moments.
    #[serde(default)]
    pub heroes_won: Option<TeamId>,
}

/// On each army from the start of a battle until the start of its next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fighter {
    pub plan: Plan,
    /// `None` before the first Melee phase.
    pub strategy: Option<Strategy>,
    /// The last phase in which a natural 1 keeps it from attacking.
    pub set_back_through: Option<Phase>,
    pub starting_hp: i32,
    pub lowest_hp: i32,
    pub fate: Option<Fate>,
    pub this_phase: ThisPhase,
}

/// What an army did and suffered in the phase being fought or, between phases, in the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThisPhase {
    pub in_contact: bool,
    pub target: Option<ForceId>,
    pub withdrawing: bool,
    /// It won some of its Withdraw checks: it is attacked, and then leaves.
    pub leaving: bool,
    pub routed: bool,
    pub hp_lost: i32,
}

impl Fighter {
    pub fn fresh(hp: i32) -> Self {
        Self { starting_hp: hp, lowest_hp: hp, ..Self::default() }
    }

    pub fn is_set_back(&self, phase: Phase) -> bool {
        self.set_back_through.is_some_and(|through| phase <= through)
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Army {
    pub force: &'static mut Force,
    pub stats: &'static Stats,
    pub hp: &'static mut Hp,
    pub morale: &'static mut Morale,
    pub command: &'static Command,
    pub modifiers: &'static Modifiers,
    pub fighter: &'static mut Fighter,
}

/// A battle as its systems see it. Armies go by their place among the battle's parties, which is listed order.
#[derive(SystemParam)]
pub(super) struct Field<'w, 's> {
    pub battle: Single<'w, 's, &'static mut Battle>,
    pub clock: Single<'w, 's, &'static mut Clock>,
    armies: Query<'w, 's, Army>,
    roster: Res<'w, Roster>,
    leaders: Leaders<'w, 's>,
    dice: ResMut<'w, Dice>,
    reports: ResMut<'w, Reports>,
}

impl<'s> Field<'_, 's> {
    pub fn id(&self, army: usize) -> ForceId {
        self.battle.parties[army].force
    }

    pub fn army(&self, army: usize) -> ArmyReadOnlyItem<'_, 's> {
        self.armies.get(self.roster[self.id(army)]).expect("each party is an army")
    }

    pub fn army_mut(&mut self, army: usize) -> ArmyItem<'_, 's> {
        self.armies.get_mut(self.roster[self.id(army)]).expect("each party is an army")
    }

    pub fn now(&self, army: usize) -> ThisPhase {
        self.army(army).fighter.this_phase
    }

    pub fn everyone(&self) -> std::ops::Range<usize> {
        0..self.battle.parties.len()
    }

    pub fn standing(&self) -> Vec<usize> {
        self.battle.parties.iter().positions(|party| party.on_field).collect()
    }

    pub fn are_enemies(&self, one: usize, other: usize) -> bool {
        self.battle.parties[one].team != self.battle.parties[other].team
    }

    pub fn standing_enemies(&self, army: usize) -> impl Iterator<Item = usize> {
        self.everyone().filter(move |&other| self.battle.parties[other].on_field && self.are_enemies(army, other))
    }

    /// The one with the fewest hp left, the first listed on a tie.
    pub fn weakest(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.min_by_key(|&army| self.army(army).hp.0)
    }

    /// The enemy that an army attacks: `chosen` while that is on the field, or else the default.
    pub fn target(&self, army: usize, chosen: Option<ForceId>) -> Option<usize> {
        self.standing_enemies(army)
            .find(|&enemy| Some(self.id(enemy)) == chosen)
            .or_else(|| self.weakest(self.standing_enemies(army)))
    }

    pub fn posture(&self, army: usize) -> Posture<'_> {
        let ArmyReadOnlyItem { stats, fighter, modifiers, .. } = self.army(army);
        Posture {
            stats: &stats.0,
            strategy: fighter.strategy.unwrap_or_default(),
            withdrawing: fighter.this_phase.withdrawing,
            cover: self.battle.parties[army].cover,
            phase: self.clock.phase,
            weather: self.battle.ground.weather,
            modifiers: &modifiers.0,
        }
    }

    /// `escorts` finds the forces that have never fought, which the query of armies does not match.
    pub fn in_contact(&self, army: usize, escorts: &Query<&Force, Without<Fighter>>, grid: Grid) -> bool {
        let ArmyReadOnlyItem { force, command, .. } = self.army(army);
        let leader = self.leaders.of(command).and_then(|leader| {
            let escort = self.roster[leader.rides_with];
            Some((leader, self.armies.get(escort).map(|army| army.force).or_else(|_| escorts.get(escort)).ok()?))
        });
        command.contact(force, leader, grid).takes_orders()
    }

    pub fn morale_check(&mut self, army: usize, purpose: Purpose) -> Roll {
        let ArmyReadOnlyItem { morale, command, fighter, modifiers, .. } = self.army(army);
        let commander =
            self.leaders.of(command).filter(|_| fighter.this_phase.in_contact).map(|leader| &*leader.profile);
        let weather = self.battle.ground.weather;
        let cloak = if purpose == Purpose::Withdraw { weather.withdraw_bonus() } else { 0 };
        let bonus =
            morale.0.check(commander).plus(Source::Weather(weather), cloak).modified(Stat::Morale, &modifiers.0);
        let force = *self.army(army).force;
        self.dice.roll(&force, purpose, bonus)
    }

    pub fn offense_roll(&mut self, army: usize, purpose: Purpose) -> Roll {
        let (force, om) = (*self.army(army).force, self.posture(army).om());
        self.dice.roll(&force, purpose, om)
    }

    /// Takes an army off the field with this fate, if it has somewhere to retreat to.
    pub fn retreat(&mut self, army: usize, fate: Fate) -> bool {
        let mut force = *self.army(army).force;
        let left = self.battle.retreat(army, &mut force);
        if left {
            *self.army_mut(army).force = force;
            self.seal_fate(army, fate);
        }
        left
    }

    /// With nowhere to retreat to, it is captured.
    pub fn rout(&mut self, army: usize) {
        if self.retreat(army, Fate::Routed) {
            self.army_mut(army).fighter.this_phase.routed = true;
        } else {
            self.destroy(army, Fate::Captured);
        }
    }

    /// Takes an army out of the game.
    pub fn destroy(&mut self, army: usize, fate: Fate) {
        self.battle.parties[army].on_field = false;
        self.army_mut(army).force.presence = Presence::Gone;
        self.seal_fate(army, fate);
    }

    fn seal_fate(&mut self, army: usize, fate: Fate) {
        self.army_mut(army).fighter.fate = Some(fate);
        self.tell(BattleNews::LeftField { army: self.id(army), fate });
    }

    pub fn tell(&mut self, news: BattleNews) {
        self.reports.tell(News::Battle(news));
    }
}

pub(super) fn take_the_field(
    mut commands: Commands,
    battle: Single<(Entity, &Battle)>,
    roster: Res<Roster>,
    armies: Query<(&Stats, &Hp)>,
) {
    let (entity, battle) = *battle;
    let mut shooting = false;
    for army in battle.parties.iter().map(|party| roster[party.force]) {
        let Ok((stats, hp)) = armies.get(army) else { continue };
        shooting |= stats.0.is_ranged() && battle.ground.weather.allows_shooting();
        commands.entity(army).insert(Fighter::fresh(hp.0));
    }
    commands.entity(entity).insert(Clock {
        phase: if shooting { Phase::Ranged } else { Phase::Melee(1) },
        quiet_phases: 0,
        heroes_won: None,
    });
}

pub(in crate::game) fn set_plan(world: &mut World, army: ForceId, plan: Plan) {
    let entity = world.resource::<Roster>()[army];
    if let Some(mut fighter) = world.get_mut::<Fighter>(entity) {
        fighter.plan = plan;
    }
}
