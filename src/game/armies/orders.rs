//! The opening steps of a phase: orders, Uses, tactics and strategies.

use super::{
    BattleNews, Happening,
    field::{Field, ThisPhase},
};
use crate::{
    game::Purpose,
    rules::{CheckKind, Occasion, Phase, STRATEGY_DC, Script, Strategy, TACTIC_DC, Weather},
};

/// Out of contact an army attacks the default target and cannot Withdraw (A2).
pub(super) fn read_orders(mut field: Field) {
    field.tell(BattleNews::PhaseBegan(field.clock.phase));
    for army in field.everyone() {
        let in_contact = field.in_contact(army);
        *field.now_mut(army) = ThisPhase { in_contact, ..ThisPhase::default() };
    }
    aim(&mut field);
}

fn aim(field: &mut Field) {
    for army in field.standing() {
        let target = field.target(army, field.plan(army).and_then(|plan| plan.target)).map(|target| field.id(target));
        field.now_mut(army).target = target;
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

pub(super) fn spring_ambushes(mut field: Field) {
    for army in field.standing() {
        let sprung = std::mem::take(&mut field.battle.parties[army].cover.ambush);
        let Some(target) = field.place_of(field.now(army).target).filter(|_| sprung) else { continue };
        let (own, foe) = (field.posture(army), field.posture(target));
        let (om, dv) = (own.om(Some(&foe), Occasion::Ambush), foe.dv(Some(&own), Occasion::Ambush).total());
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

pub(super) fn trigger_uses(mut field: Field) {
    let (phase, mut any) = (field.clock.phase, false);
    for army in field.standing() {
        for wanted in field.plan(army).into_iter().flat_map(|plan| plan.uses).flatten() {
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
                let upkeep = power.held.cost(power.held.entry.upkeep_a_use, &field.army(army).stats.0.stats);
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
    any.then(|| aim(&mut field));
}

/// The first tactic is free. Withdraw needs no check, and the old tactic waits for it to end.
pub(super) fn change_tactics(mut field: Field) {
    let level = field.setting.0.clone();
    let (catalogue, phase) = (level.catalogue(), field.clock.phase);
    for army in field.standing() {
        let (plan, current, engaged) = (field.plan(army), field.bearing(army).tactic, field.bearing(army).engaged);
        let usable = |field: &Field, tactic| {
            catalogue.get(tactic).is_some_and(|tactic| field.posture(army).may_use(&tactic).is_ok())
        };
        let may_leave = !field.now(army).ambushed && field.battle.parties[army].can_retreat();
        let withdrawing = plan.is_some_and(|plan| plan.withdraw)
            && may_leave
            && catalogue.with_script(Script::Withdraw).is_some_and(|tactic| usable(&field, tactic.id));
        let mut tactic = current.filter(|&tactic| usable(&field, tactic));
        let wanted = plan
            .filter(|_| !field.now(army).ambushed)
            .map_or(tactic, |plan| plan.tactic.filter(|&tactic| usable(&field, tactic)));
        if wanted != tactic && !(withdrawing && engaged) {
            let name = wanted.and_then(|id| catalogue.get(id)).map_or("Standard".into(), |tactic| tactic.called);
            if !engaged || field.named_check(army, &name, (Purpose::Tactic, CheckKind::Tactic), TACTIC_DC) {
                tactic = wanted;
            }
        }
        field.now_mut(army).withdrawing = withdrawing;
        (field.bearing_mut(army).tactic, field.bearing_mut(army).engaged) = (tactic, true);
        if field.posture(army).has(Script::FalseRetreat) {
            field.bearing_mut(army).feigned_in.get_or_insert(phase);
        }
    }
}

/// A strategy that is barred resets to Standard.
pub(super) fn change_strategies(mut field: Field) {
    if field.clock.phase == Phase::Ranged {
        return;
    }
    for army in field.standing() {
        let allowed = |strategy: Strategy| {
            if field.posture(army).may_adopt(strategy).is_ok() { strategy } else { Strategy::Standard }
        };
        let current = field.army(army).fighter.strategy.map(allowed);
        let wanted = field.plan(army).map_or(current.unwrap_or_default(), |plan| allowed(plan.strategy));
        let news = |army, roll, obeyed| BattleNews::StrategyCheck { army, wanted, roll, obeyed };
        let obeyed = !wanted.needs_check_from(current)
            || field.check(army, (Purpose::Strategy, CheckKind::All), STRATEGY_DC, news);
        field.army_mut(army).fighter.strategy = Some(if obeyed { wanted } else { current.unwrap_or_default() });
    }
}
