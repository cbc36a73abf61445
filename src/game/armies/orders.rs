//! The opening steps of a phase: orders, Uses, tactics and strategies.

use super::{BattleNews, Happening, field::Field, fighter::ThisPhase};
use crate::{
    game::Purpose,
    rules::{CheckKind, Knacks, Occasion, Phase, STRATEGY_DC, Script, Strategy, TACTIC_DC, Weather, limits},
};

/// There is a Ranged phase only if some army can shoot.
pub(super) fn open_fire(field: &mut Field) {
    if !field.everyone().any(|army| field.can_attack(army)) {
        field.clock.phase = Phase::Melee(1);
    }
}

/// Out of contact an army attacks the default target and cannot Withdraw (A2).
pub(super) fn read_orders(field: &mut Field) {
    field.tell(BattleNews::PhaseBegan(field.clock.phase));
    for army in field.everyone() {
        let in_contact = field.army(army).chief.as_ref().is_none_or(|chief| chief.in_contact);
        *field.now_mut(army) = ThisPhase { in_contact, ..ThisPhase::default() };
    }
    aim(field);
}

fn aim(field: &mut Field) {
    // Unless some army has gone out of reach, a whole team has the same default target.
    let all_in_reach = field.armies.iter().all(|army| army.bearing.using.is_empty());
    let mut defaults = [None; *limits::SIDES.end()];
    for army in field.standing() {
        let target = match field.plan(army).and_then(|plan| plan.target) {
            None if all_in_reach => {
                *defaults[field.battle.parties[army].team.0].get_or_insert_with(|| field.target(army, None))
            }
            chosen => field.target(army, chosen),
        };
        field.now_mut(army).target = target.map(|target| field.id(target));
    }
}

/// Under Hero moments, heroes who have won rout every enemy as the next phase begins.
pub(super) fn heed_the_heroes(field: &mut Field) {
    let Some(victors) = field.clock.heroes_won.take() else { return };
    for army in field.standing() {
        if field.battle.parties[army].team != victors {
            field.rout(army);
        }
    }
}

pub(super) fn spring_ambushes(field: &mut Field) {
    for army in field.standing_if(|army| field.battle.parties[army].cover.ambush) {
        field.battle.parties[army].cover.ambush = false;
        let Some(target) = field.place_of(field.now(army).target) else { continue };
        let (own, foe) = (field.posture(army), field.posture(target));
        let (om, dv) = (own.om(Some(&foe), Occasion::Ambush), foe.dv(Some(&own), Occasion::Ambush).total());
        drop((own, foe));
        let roll = field.roll(army, Purpose::Ambush, om);
        let passed = roll.total() > dv;
        field.now_mut(target).ambushed |= passed;
        field.tell(BattleNews::Check {
            army: field.id(army),
            cause: "Ambush".into(),
            purpose: Purpose::Ambush,
            roll,
            dc: dv + 1,
            passed,
        });
    }
}

pub(super) fn trigger_uses(field: &mut Field) {
    let (phase, mut any) = (field.clock.phase, false);
    let busy = |army| {
        field.may(army, Knacks::from(Script::Chooses) | Script::Sandstorm)
            || field.plan(army).is_some_and(|plan| plan.uses != [None; 6])
    };
    for army in field.standing_if(busy) {
        for wanted in field.plan(army).map(|plan| plan.uses).unwrap_or_default().into_iter().flatten() {
            let Some(power) = field.posture(army).powers().into_iter().find(|power| power.id == wanted) else {
                continue;
            };
            let in_use = field.bearing(army).using.iter().any(|other| other.0 == wanted.0);
            if in_use && field.posture(army).with_script(Script::CanBeEnded).is_some_and(|held| held.id == wanted.0) {
                field.bearing_mut(army).using.retain(|other| other.0 != wanted.0);
                field.happen(army, power.name, Happening::Ends);
            } else if power.ready && !in_use {
                field.bearing_mut(army).using.push(wanted);
                field.bearing_mut(army).used.push((wanted.0, phase));
                let upkeep = power.held.cost(power.held.entry.upkeep_a_use, &field.army(army).kit.stats);
                field.army_mut(army).upkeep.extra += upkeep;
                field.happen(army, power.name, Happening::Uses);
                any = true;
            } else {
                continue;
            }
            if power.left.is_some() {
                field.army_mut(army).fighter.plan.toggle(wanted);
            }
        }
        if field.bearing(army).chosen.is_none() && field.posture(army).has(Script::Chooses) {
            let target = field.now(army).target;
            field.bearing_mut(army).chosen = target.map(|target| target.0);
        }
        if field.posture(army).has(Script::Sandstorm) {
            field.battle.ground.weather = Weather::Sandstorm;
        }
    }
    // An army may have gone out of reach.
    if any {
        aim(field);
    }
}

/// The first tactic is free. Withdraw needs no check, and the old tactic waits for it to end.
pub(super) fn change_tactics(field: &mut Field) {
    let level = field.level;
    let (catalogue, phase) = (level.catalogue(), field.clock.phase);
    for army in field.standing() {
        let by_the_book = field.bearing(army).tactic.is_none()
            && field.plan(army).is_none_or(|plan| plan.tactic.is_none() && !plan.withdraw);
        if by_the_book && !field.may(army, Script::FalseRetreat) {
            field.bearing_mut(army).engaged = true;
            continue;
        }
        let (plan, current, engaged) =
            (field.plan(army).copied(), field.bearing(army).tactic, field.bearing(army).engaged);
        let usable = |field: &Field, tactic| {
            catalogue.get(tactic).is_some_and(|tactic| field.posture(army).may_use(tactic).is_ok())
        };
        let may_leave = !field.now(army).ambushed && field.battle.parties[army].can_retreat();
        let withdrawing = plan.is_some_and(|plan| plan.withdraw)
            && may_leave
            && catalogue.withdraw().is_some_and(|tactic| usable(field, tactic.id));
        let mut tactic = current.filter(|&tactic| usable(field, tactic));
        let wanted = plan
            .filter(|_| !field.now(army).ambushed)
            .map_or(tactic, |plan| plan.tactic.filter(|&tactic| usable(field, tactic)));
        if wanted != tactic && !(withdrawing && engaged) {
            let name =
                wanted.and_then(|id| catalogue.get(id)).map_or("Standard".into(), |tactic| tactic.called.clone());
            if !engaged || field.named_check(army, &name, (Purpose::Tactic, CheckKind::Tactic), TACTIC_DC) {
                tactic = wanted;
            }
        }
        field.now_mut(army).withdrawing = withdrawing;
        (field.bearing_mut(army).tactic, field.bearing_mut(army).engaged) = (tactic, true);
        if field.script(army, Script::FalseRetreat).is_some() {
            field.bearing_mut(army).feigned_in.get_or_insert(phase);
        }
    }
}

/// A strategy that is barred resets to Standard.
pub(super) fn change_strategies(field: &mut Field) {
    if field.clock.phase == Phase::Ranged {
        return;
    }
    for army in field.standing() {
        let allowed = |strategy: Strategy| {
            if !field.may(army, Knacks::BARS | Script::Mindless) || field.posture(army).may_adopt(strategy).is_ok() {
                strategy
            } else {
                Strategy::Standard
            }
        };
        let current = field.army(army).fighter.strategy.map(allowed);
        let wanted = field.plan(army).map_or(current.unwrap_or_default(), |plan| allowed(plan.strategy));
        let news = |army, roll, obeyed| BattleNews::StrategyCheck { army, wanted, roll, obeyed };
        let obeyed = !wanted.needs_check_from(current)
            || field.check(army, (Purpose::Strategy, CheckKind::All), STRATEGY_DC, news);
        field.army_mut(army).fighter.strategy = Some(if obeyed { wanted } else { current.unwrap_or_default() });
    }
}
