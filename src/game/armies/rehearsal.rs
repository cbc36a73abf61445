//! A battle as a viewer knows it, to be fought again and again on other dice by the steps that fight the real one.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Plan, STEPS,
    field::{Army, Chief, Field, repertoire},
    fighter::{Clock, Fighter, ThisPhase},
};
use crate::{
    game::{
        View,
        campaign::{Battle, Force, ForceId, Party, Presence},
        dice::Dice,
    },
    level::{Level, TeamId},
    map::Hex,
    rules::{Bearing, Phase, Span, Stance, Strategy},
};

/// Armies go by their place among the parties.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    level: Arc<Level>,
    battle: Battle,
    clock: Clock,
    armies: Vec<Army>,
}

impl PartialEq for Rehearsal {
    fn eq(&self, other: &Self) -> bool {
        (&self.battle, &self.clock, &self.armies) == (&other.battle, &other.clock, &other.armies)
    }
}

impl View {
    /// The battle being fought, on the orders that this audience knows or expects.
    pub fn rehearse_battle(&self) -> Option<Rehearsal> {
        let (battle, field) = self.field().filter(|(battle, field)| battle.result.is_none() && !field.is_decided)?;
        let parties = battle.parties.iter().filter(|party| party.on_field).cloned().collect();
        let mut rehearsal = self.rehearse(Battle::between(parties, battle.hex, battle.ground.clone()), field.phase)?;
        for army in &mut rehearsal.armies {
            let (id, seen) = (army.force.id, field.fighters.get(&army.force.id)?);
            (army.fighter.plan, army.fighter.strategy) = (self.expected_plan(id)?, seen.strategy);
            army.fighter.set_back_through = seen.set_back.then_some(field.phase);
            army.bearing = field.bearings.get(&id)?.clone();
        }
        Some(rehearsal)
    }

    /// The battle that there would be if these armies came against a hex from the next one, with all who stand there.
    pub fn rehearse_attack(&self, attackers: &[ForceId], from: Hex, hex: Hex) -> Option<Rehearsal> {
        let battle = Battle::between(self.parties_to_an_attack(attackers, from, hex)?, hex, self.ground_at(hex));
        let mut rehearsal = self.rehearse(battle, Phase::Ranged)?;
        if !(0..rehearsal.armies.len()).any(|army| rehearsal.stance(army).posture().can_attack()) {
            rehearsal.clock.phase = Phase::Melee(1);
        }
        Some(rehearsal)
    }

    fn rehearse(&self, battle: Battle, phase: Phase) -> Option<Rehearsal> {
        let army = |party: &Party| {
            let (army, seen) = (self.armies.get(&party.force)?, self.forces.get(&party.force)?);
            let chief = self.commander_of(army).map(|commander| {
                let escort = &self.forces[&commander.rides_with];
                let apart = if battle.parties.iter().any(|party| party.force == escort.id) {
                    0
                } else {
                    self.map.grid.distance(escort.hex, battle.hex)
                };
                Arc::new(Chief {
                    profile: commander.profile.clone(),
                    boons: commander.boons.clone(),
                    rides_with: escort.id,
                    in_contact: army.contact != super::Contact::CutOff && commander.profile.reaches(apart),
                })
            });
            let this_phase =
                ThisPhase { in_contact: chief.as_ref().is_none_or(|chief| chief.in_contact), ..ThisPhase::default() };
            Some(Army {
                force: Force {
                    presence: Presence::OnMap,
                    attacker: party.attacker,
                    ..Force::new(party.force, party.side, battle.hex)
                },
                kit: army.kit.clone(),
                hp: army.hp,
                morale: army.morale,
                modifiers: seen.modifiers.clone(),
                fighter: Fighter { this_phase, ..Fighter::fresh(army.hp).0 },
                bearing: Bearing::default(),
                scars: army.scars.clone(),
                upkeep: army.upkeep,
                repertoire: repertoire(&self.level, &army.kit, chief.as_deref()),
                chief,
            })
        };
        let armies = battle.parties.iter().map(army).collect::<Option<_>>()?;
        let contested = !battle.parties.iter().map(|party| party.team).all_equal();
        let clock = Clock::at(phase);
        contested.then(|| Rehearsal { level: self.level.clone(), battle, clock, armies })
    }
}

impl Rehearsal {
    pub fn parties(&self) -> &[Party] {
        &self.battle.parties
    }

    /// Night drives the attackers from the field, and leaves it to such a team.
    pub fn is_defending(&self, team: TeamId) -> bool {
        self.parties().iter().any(|party| party.team == team && !party.attacker)
    }

    pub fn place_of(&self, army: ForceId) -> Option<usize> {
        self.parties().iter().position(|party| party.force == army)
    }

    pub fn plan(&self, army: usize) -> Plan {
        self.armies[army].fighter.plan
    }

    /// `None` before the first Melee phase.
    pub fn last_strategy(&self, army: usize) -> Option<Strategy> {
        self.armies[army].fighter.strategy
    }

    pub fn is_set_back(&self, army: usize) -> bool {
        self.armies[army].fighter.is_set_back(self.clock.phase)
    }

    pub fn takes_orders(&self, army: usize) -> bool {
        self.armies[army].fighter.this_phase.in_contact
    }

    /// How an army stands before the coming phase's orders.
    pub fn stance(&self, army: usize) -> Stance<'_> {
        self.armies[army].stance(&self.level, (&self.battle, army), &self.clock)
    }

    /// Gives an army orders, and takes it that they are obeyed, as far as the army is able.
    pub fn hold(&mut self, place: usize, change: impl FnOnce(&mut Plan)) {
        if !self.takes_orders(place) {
            return;
        }
        let (mut plan, posture) = (self.plan(place), self.stance(place).posture());
        change(&mut plan);
        let usable = |&id: &_| self.level.catalogue().get(id).is_some_and(|tactic| posture.may_use(tactic).is_ok());
        plan.tactic = plan.tactic.filter(usable);
        plan.strategy = posture.may_adopt(plan.strategy).map(|()| plan.strategy).unwrap_or_default();
        drop(posture);
        let army = &mut self.armies[place];
        (army.fighter.plan, army.fighter.strategy) = (plan, Some(plan.strategy));
        // The opening tactic is left to the phase, where an ambush may forbid it.
        army.bearing.tactic = plan.tactic.filter(|_| army.bearing.engaged);
    }

    /// With every army's orders taken to be obeyed.
    pub fn held(mut self) -> Self {
        (0..self.armies.len()).for_each(|army| self.hold(army, |_| {}));
        self
    }

    pub fn perform(&self, seed: u64) -> Performance {
        Performance { now: self.clone(), dice: Dice::seeded(seed), phases: 0 }
    }
}

/// One fight of a rehearsal after another.
pub struct Performance {
    now: Rehearsal,
    dice: Dice,
    pub phases: u32,
}

impl Performance {
    pub fn start_over(&mut self, from: &Rehearsal) {
        let now = &mut self.now;
        now.battle.parties.clone_from(&from.battle.parties);
        (now.battle.ground.weather, now.battle.over, now.battle.winner) = (from.battle.ground.weather, false, None);
        now.armies.clone_from(&from.armies);
        (now.clock, self.phases) = (from.clock, 0);
    }

    /// Fights one phase, and gives whether the battle goes on.
    pub fn fight(&mut self) -> bool {
        let Rehearsal { level, battle, clock, armies } = &mut self.now;
        let mut field = Field { battle, clock, level, armies, dice: &mut self.dice, reports: None };
        for steps in STEPS {
            steps.iter().for_each(|step| step(&mut field));
            lose_chiefs(field.armies);
        }
        if self.phases == 0 {
            armies.iter_mut().for_each(|army| army.modifiers.retain(|modifier| modifier.span != Span::Phase));
        }
        self.dice.forget();
        self.phases += 1;
        !battle.over
    }

    pub fn parties(&self) -> &[Party] {
        self.now.parties()
    }

    pub fn winner(&self) -> Option<TeamId> {
        self.now.battle.winner
    }

    /// An army's hp as it left the field, or none if it has left the game.
    pub fn hp_left(&self, army: usize) -> i32 {
        let army = &self.now.armies[army];
        if army.force.on_map() { army.hp } else { 0 }
    }
}

fn lose_chiefs(armies: &mut [Army]) {
    for army in 0..armies.len() {
        let escort = armies[army]
            .chief
            .as_ref()
            .and_then(|chief| armies.binary_search_by_key(&chief.rides_with, |army| army.force.id).ok());
        if escort.is_some_and(|escort| !armies[escort].force.on_map()) {
            armies[army].chief = None;
        }
    }
}
