//! The steps of a battle phase (A3, A4), in the order that their dice are rolled.

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    BattleNews, Plan, Pursuit,
    field::{Field, Fighter, ThisPhase},
};
use crate::{
    game::{
        Purpose,
        campaign::{Force, Setting},
    },
    rules::{Fate, Phase, ROUT_DC, STALEMATE_PHASES, STRATEGY_DC, damage, must_check_rout},
};

/// Out of contact an army attacks the default target and cannot Withdraw (A2).
pub(super) fn read_orders(mut field: Field, escorts: Query<&Force, Without<Fighter>>, setting: Res<Setting>) {
    field.tell(BattleNews::PhaseBegan(field.clock.phase));
    for army in field.everyone() {
        field.army_mut(army).fighter.this_phase = ThisPhase::default();
    }
    for army in field.standing() {
        let in_contact = field.in_contact(army, &escorts, setting.0.map().grid);
        let plan = if in_contact { field.army(army).fighter.plan } else { Plan::default() };
        let target = field.target(army, plan.target).map(|target| field.id(target));
        let withdrawing = plan.withdraw && field.battle.parties[army].can_retreat();
        field.army_mut(army).fighter.this_phase = ThisPhase { in_contact, target, withdrawing, ..ThisPhase::default() };
    }
}

/// Under Hero moments, heroes who have won rout every enemy as the next phase begins.
pub(super) fn heed_the_heroes(mut field: Field) {
    let Some(victors) = field.clock.heroes_won.take() else { return };
    for army in field.standing() {
        if field.battle.parties[army].team != victors {
            field.rout(army);
        }
    }
}

pub(super) fn change_strategies(mut field: Field) {
    if field.clock.phase == Phase::Ranged {
        return;
    }
    for army in field.standing() {
        let Fighter { plan, strategy: current, this_phase, .. } = *field.army(army).fighter;
        let mut obeyed = this_phase.in_contact;
        if obeyed && plan.strategy.needs_check_from(current) {
            let roll = field.morale_check(army, Purpose::Strategy);
            obeyed = roll.total() >= STRATEGY_DC;
            field.tell(BattleNews::StrategyCheck { army: field.id(army), wanted: plan.strategy, roll, obeyed });
        }
        field.army_mut(army).fighter.strategy = Some(if obeyed { plan.strategy } else { current.unwrap_or_default() });
    }
}

pub(super) fn attack(mut field: Field) {
    let mut attacks = Vec::new();
    for army in field.standing() {
        let Some(target) = field.target(army, field.now(army).target) else { continue };
        if field.posture(army).can_attack() && !field.now(army).leaving {
            attacks.push((army, target));
        }
    }
    strike(&mut field, &attacks, Purpose::Offense);
}

/// Targets are settled before any die is rolled, so all the damage lands together.
fn strike(field: &mut Field, attacks: &[(usize, usize)], purpose: Purpose) {
    let (phase, parting) = (field.clock.phase, purpose == Purpose::PartingShot);
    for &(army, target) in attacks {
        if field.army(army).fighter.is_set_back(phase) {
            field.tell(BattleNews::SetBack(field.id(army)));
            continue;
        }
        let (roll, dv) = (field.offense_roll(army, purpose), field.posture(target).dv());
        let damage = damage(roll.die, roll.bonus.total(), dv.total(), field.battle.ground.weather);
        if roll.die == 1 {
            field.army_mut(army).fighter.set_back_through = Some(phase.next());
        }
        let mut victim = field.army_mut(target);
        let lost = damage.min(victim.hp.0);
        victim.hp.0 -= lost;
        victim.fighter.this_phase.hp_lost += lost;
        field.tell(BattleNews::Attack { army: field.id(army), target: field.id(target), parting, roll, dv, damage });
    }
}

pub(super) fn remove_the_defeated(mut field: Field) {
    for army in field.everyone() {
        if field.army(army).hp.0 == 0 && field.army(army).force.on_map() {
            field.destroy(army, Fate::Defeated);
        }
    }
}

/// Who must check is settled first, so the last armies of both teams can rout together.
pub(super) fn check_for_routs(mut field: Field) {
    let shaken = |&army: &usize| {
        let at_the_line = must_check_rout(field.army(army).hp.0, field.army(army).stats.0.acr());
        field.now(army).hp_lost > 0 && at_the_line && field.standing_enemies(army).next().is_some()
    };
    let mut routing = Vec::new();
    for army in field.standing().into_iter().filter(shaken).collect_vec() {
        let roll = field.morale_check(army, Purpose::Rout);
        let held = roll.total() >= ROUT_DC;
        routing.extend((!held).then_some(army));
        field.tell(BattleNews::RoutCheck { army: field.id(army), roll, held });
    }
    routing.into_iter().for_each(|army| field.rout(army));
}

pub(super) fn take_parting_shots(mut field: Field) {
    let routed = field.everyone().filter(|&army| field.now(army).routed).collect_vec();
    let shot = |army: usize| {
        let fleeing = || routed.iter().copied().filter(|&other| field.are_enemies(army, other));
        let now = field.now(army);
        let target = match if now.in_contact { field.army(army).fighter.plan.pursuit } else { Pursuit::default() } {
            Pursuit::Nobody => return None,
            Pursuit::Target => fleeing().find(|&other| Some(field.id(other)) == now.target),
            Pursuit::Weakest => None,
        };
        Some((army, target.or_else(|| field.weakest(fleeing()))?)).filter(|_| field.posture(army).can_attack())
    };
    let shots = field.standing().into_iter().filter_map(shot).collect_vec();
    strike(&mut field, &shots, Purpose::PartingShot);
}

pub(super) fn end_phase(mut field: Field) {
    field.clock.quiet_phases += 1;
    for army in field.everyone() {
        let mut fighting = field.army_mut(army);
        if fighting.hp.0 < fighting.fighter.lowest_hp {
            fighting.fighter.lowest_hp = fighting.hp.0;
            field.clock.quiet_phases = 0;
        }
    }
    let teams = field.battle.standing().map(|party| party.team).unique().collect_vec();
    let dusk = field.battle.ground.nightfall.is_some_and(|phases| field.clock.phase >= Phase::Melee(phases));
    if teams.len() <= 1 {
        (field.battle.over, field.battle.winner) = (true, teams.first().copied());
    } else if dusk || field.clock.quiet_phases >= STALEMATE_PHASES {
        night_falls(&mut field);
        field.battle.over = true;
    } else {
        field.clock.phase = field.clock.phase.next();
    }
}

pub(super) fn night_falls(field: &mut Field) {
    field.tell(BattleNews::NightFell);
    for army in field.standing() {
        if field.battle.parties[army].attacker {
            field.retreat(army, Fate::Withdrawn);
        }
    }
}
