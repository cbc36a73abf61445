//! The armies in a battle, and what the steps of a phase share.

use std::sync::Arc;

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    BattleNews, Happening, Hp, Morale, Stats, Upkeep,
    command::{Command, Leaders},
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Battle, Force, ForceId, Modifiers, Presence, Roster, Setting},
        dice::Dice,
        report::Reports,
    },
    level::TeamId,
    rules::{self, CheckKind, EntryId, Fate, Occasion, Phase, Posture, Roll, Script, Stance, Strategy, Tally, UseId},
};

/// An army's orders in battle. They stand until changed, but a Use that is counted is given up once it is triggered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// `None` for the enemy with the fewest hp.
    pub target: Option<ForceId>,
    pub strategy: Strategy,
    /// `None` is Standard.
    pub tactic: Option<EntryId>,
    pub withdraw: bool,
    pub pursuit: Pursuit,
    /// To trigger as the phase begins. Naming one that lasts, and can be ended, ends it.
    pub uses: [Option<UseId>; 6],
    pub hit_and_run: bool,
}

impl Plan {
    /// Adds a Use in place of any other of its entry, or takes it out if it is there.
    pub fn toggle(&mut self, power: UseId) {
        let wanted = !self.uses.contains(&Some(power));
        self.uses.iter_mut().for_each(|slot| _ = slot.take_if(|other| other.0 == power.0));
        self.uses.iter_mut().find(|slot| wanted && slot.is_none()).into_iter().for_each(|slot| *slot = Some(power));
    }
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

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bearing(pub rules::Bearing);

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Scars(pub rules::Scars);

/// What an army did and suffered in the phase being fought or, between phases, in the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThisPhase {
    pub in_contact: bool,
    pub target: Option<ForceId>,
    pub ambushed: bool,
    pub withdrawing: bool,
    /// It won some of its Withdraw checks: it is attacked, and then leaves.
    pub leaving: bool,
    pub attacked: bool,
    /// The army that its Offense check hit.
    pub hit: Option<ForceId>,
    /// It failed a Morale check while afraid.
    pub panicked: bool,
    pub routed: bool,
    pub hp_lost: i32,
}

impl Fighter {
    pub fn fresh(hp: i32) -> (Self, Bearing) {
        (Self { starting_hp: hp, lowest_hp: hp, ..Self::default() }, Bearing::default())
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
    pub bearing: &'static mut Bearing,
    pub scars: &'static mut Scars,
    pub upkeep: &'static mut Upkeep,
}

/// A battle as its systems see it. Armies go by their place among the battle's parties, which is listed order.
#[derive(SystemParam)]
pub(super) struct Field<'w, 's> {
    pub battle: Single<'w, 's, &'static mut Battle>,
    pub clock: Single<'w, 's, &'static mut Clock>,
    pub setting: Res<'w, Setting>,
    armies: Query<'w, 's, Army>,
    /// The forces that have never fought, which the query of armies does not match.
    bystanders: Query<'w, 's, &'static Force, Without<Fighter>>,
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

    pub fn now_mut(&mut self, army: usize) -> &mut ThisPhase {
        &mut self.army_mut(army).fighter.into_inner().this_phase
    }

    pub fn bearing(&self, army: usize) -> &rules::Bearing {
        &self.army(army).bearing.0
    }

    pub fn bearing_mut(&mut self, army: usize) -> &mut rules::Bearing {
        &mut self.army_mut(army).bearing.into_inner().0
    }

    /// Its orders, or none if it is out of contact.
    pub fn plan(&self, army: usize) -> Option<Plan> {
        Some(self.army(army).fighter.plan).filter(|_| self.now(army).in_contact)
    }

    pub fn acr(&self, army: usize) -> i32 {
        self.army(army).stats.0.stats.acr().whole()
    }

    pub fn everyone(&self) -> std::ops::Range<usize> {
        0..self.battle.parties.len()
    }

    pub fn place_of(&self, id: Option<ForceId>) -> Option<usize> {
        self.battle.parties.binary_search_by_key(&id?, |party| party.force).ok()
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

    /// The enemies on the field that target an army.
    pub fn hunters(&self, army: usize) -> Vec<usize> {
        self.standing_enemies(army).filter(|&enemy| self.now(enemy).target == Some(self.id(army))).collect()
    }

    /// The one with the fewest hp left, the first listed on a tie.
    pub fn weakest(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.min_by_key(|&army| self.army(army).hp.0)
    }

    /// The enemy that an army attacks: `chosen` while that is on the field and in reach, or else the default.
    pub fn target(&self, army: usize, chosen: Option<ForceId>) -> Option<usize> {
        let in_reach =
            |&enemy: &usize| self.bearing(enemy).using.is_empty() || self.posture(army).can_reach(&self.posture(enemy));
        let chosen =
            self.place_of(chosen).filter(|&enemy| self.battle.parties[enemy].on_field && self.are_enemies(army, enemy));
        chosen.filter(in_reach).or_else(|| self.weakest(self.standing_enemies(army).filter(in_reach)))
    }

    pub fn posture(&self, place: usize) -> Posture<'_> {
        let army = self.army(place);
        let (now, bearing) = (army.fighter.this_phase, &army.bearing.0);
        let stance = Stance {
            catalogue: self.setting.0.catalogue(),
            number: army.force.id.0,
            kit: &army.stats.0,
            hp: army.hp.0,
            morale: army.morale.0,
            commander: self.leaders.of(army.command).filter(|_| now.in_contact).map(|leader| &*leader.profile),
            strategy: army.fighter.strategy.unwrap_or_default(),
            tactic: bearing.tactic,
            withdrawing: now.withdrawing,
            target: now.target.map(|target| target.0),
            using: &bearing.using,
            bearing,
            scars: &army.scars.0,
            cover: self.battle.parties[place].cover,
            phase: self.clock.phase,
            ground: &self.battle.ground,
            modifiers: &army.modifiers.0,
        };
        stance.posture()
    }

    /// The name of the entry that gives an army a script now.
    pub fn script(&self, army: usize, script: Script) -> Option<Arc<str>> {
        self.posture(army).with_script(script).map(|held| held.called.clone())
    }

    pub fn in_contact(&self, army: usize) -> bool {
        let ArmyReadOnlyItem { force, command, .. } = self.army(army);
        let leader = self.leaders.of(command).and_then(|leader| {
            let escort = self.roster[leader.rides_with];
            Some((
                leader,
                self.armies.get(escort).map(|army| army.force).or_else(|_| self.bystanders.get(escort)).ok()?,
            ))
        });
        command.contact(force, leader, self.setting.0.map().grid).takes_orders()
    }

    pub fn roll(&mut self, army: usize, purpose: Purpose, bonus: Tally) -> Roll {
        self.roll_die(army, purpose, 20, bonus)
    }

    pub fn roll_die(&mut self, army: usize, purpose: Purpose, faces: u8, bonus: Tally) -> Roll {
        let force = *self.army(army).force;
        self.dice.roll_die(&force, purpose, faces, bonus)
    }

    pub fn morale_roll(&mut self, army: usize, (purpose, kind): (Purpose, CheckKind), occasion: Occasion) -> Roll {
        let hunters = self.hunters(army).into_iter().map(|enemy| self.posture(enemy)).collect_vec();
        let bonus = self.posture(army).check(kind, &hunters.iter().collect_vec(), occasion);
        self.roll(army, purpose, bonus)
    }

    /// A Morale check against a DC, with any free pass or second try. `news` makes the report of each roll.
    pub fn check(
        &mut self,
        army: usize,
        what: (Purpose, CheckKind),
        dc: i32,
        news: impl Fn(ForceId, Roll, bool) -> BattleNews,
    ) -> bool {
        if let Some(cause) = self.posture(army).passes_by(what.1, None) {
            self.happen(army, cause, Happening::Passes(what.0));
            return true;
        }
        for _ in 0..=u8::from(self.posture(army).rerolls(what.1)) {
            let roll = self.morale_roll(army, what, Occasion::Usual);
            let passed = roll.total() >= dc;
            self.tell(news(self.id(army), roll, passed));
            if passed {
                return true;
            }
        }
        let afraid = self.bearing(army).afraid;
        self.now_mut(army).panicked |= afraid;
        false
    }

    /// A check that is reported under the name of its cause.
    pub fn named_check(&mut self, army: usize, cause: &Arc<str>, what: (Purpose, CheckKind), dc: i32) -> bool {
        self.check(army, what, dc, |army, roll, passed| BattleNews::Check {
            army,
            cause: cause.clone(),
            purpose: what.0,
            roll,
            dc,
            passed,
        })
    }

    pub fn wound(&mut self, army: usize, damage: i32) {
        let mut victim = self.army_mut(army);
        let lost = damage.min(victim.hp.0);
        victim.hp.0 -= lost;
        victim.fighter.this_phase.hp_lost += lost;
    }

    /// An army making its last stand cannot be healed.
    pub fn heal(&mut self, army: usize, cause: Arc<str>, amount: i32) {
        let mut patient = self.army_mut(army);
        let healed = amount.min(patient.stats.0.stats.max_hp() - patient.hp.0);
        if healed > 0 && patient.bearing.0.last_stand.is_none() {
            patient.hp.0 += healed;
            self.happen(army, cause, Happening::Heals(healed));
        }
    }

    /// Takes an army off the field with this fate, if it has somewhere to retreat to.
    pub fn retreat(&mut self, army: usize, fate: Fate) -> bool {
        let mut force = *self.army(army).force;
        // One that is fighting on at 0 hp gets no further.
        let left = self.army(army).hp.0 > 0 && self.battle.retreat(army, &mut force);
        if left {
            *self.army_mut(army).force = force;
            self.seal_fate(army, fate);
        }
        left
    }

    /// With nowhere to retreat to, it is captured.
    pub fn rout(&mut self, army: usize) {
        if self.retreat(army, Fate::Routed) {
            self.now_mut(army).routed = true;
        } else {
            self.destroy(army, if self.army(army).hp.0 == 0 { Fate::Defeated } else { Fate::Captured });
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

    pub fn happen(&mut self, army: usize, cause: Arc<str>, what: Happening) {
        self.tell(BattleNews::Effect { army: self.id(army), cause, what });
    }

    pub fn tell(&mut self, news: BattleNews) {
        self.reports.tell(News::Battle(news));
    }
}

pub(super) fn take_the_field(
    mut commands: Commands,
    battle: Single<(Entity, &Battle)>,
    roster: Res<Roster>,
    armies: Query<&Hp>,
) {
    let (entity, battle) = *battle;
    for army in battle.parties.iter().map(|party| roster[party.force]) {
        commands.entity(army).insert(Fighter::fresh(armies.get(army).map_or(1, |hp| hp.0)));
    }
    commands.entity(entity).insert(Clock { phase: Phase::Ranged, quiet_phases: 0, heroes_won: None });
}

/// There is a Ranged phase only if some army can shoot.
pub(super) fn open_fire(mut field: Field) {
    if !field.everyone().any(|army| field.posture(army).can_attack()) {
        field.clock.phase = Phase::Melee(1);
    }
}

pub(in crate::game) fn set_plan(world: &mut World, army: ForceId, plan: Plan) {
    let entity = world.resource::<Roster>()[army];
    if let Some(mut fighter) = world.get_mut::<Fighter>(entity) {
        fighter.plan = plan;
    }
}
