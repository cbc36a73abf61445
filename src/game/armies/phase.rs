//! The fighting steps of a phase (A3): attacks, defeat, routs, parting shots and nightfall.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{BattleNews, Happening, Pursuit, field::Field};
use crate::{
    game::Purpose,
    rules::{CheckKind, Fate, Occasion, Phase, ROUT_DC, STALEMATE_PHASES, Script, Source, Tally, must_check_rout},
};

pub(super) fn attack(field: &mut Field) {
    let aims = |army: usize| {
        let target = field.target(army, field.now(army).target)?;
        (field.can_attack(army) && !field.now(army).leaving).then_some((army, target))
    };
    let attacks = field.standing().into_iter().filter_map(aims).collect::<SmallVec<_, 8>>();
    strike(field, &attacks, Occasion::Usual);
}

/// No damage is taken until every die is rolled, so that it all lands together.
fn strike(field: &mut Field, attacks: &[(usize, usize)], occasion: Occasion) {
    let (phase, parting) = (field.clock.phase, occasion == Occasion::Parting);
    let (mut wounds, mut wrecked) = (SmallVec::<_, 8>::new(), Vec::new());
    for &(army, target) in attacks {
        if field.army(army).fighter.is_set_back(phase) {
            field.tell(BattleNews::SetBack(field.id(army)));
            continue;
        }
        let (own, foe) = (field.posture(army), field.posture(target));
        if let Some(cause) = own.held_back_by() {
            drop((own, foe));
            field.happen(army, cause, Happening::HoldsBack);
            continue;
        }
        let (om, dv, harm) = (own.om(Some(&foe), occasion), foe.dv(Some(&own), occasion), own.harm(&foe, occasion));
        let wrecker = own
            .with_script(Script::Siegebreaker)
            .filter(|_| foe.has(Script::SiegeEngines))
            .map(|held| (held.called.clone(), own.wrecking(&foe)));
        drop((own, foe));
        let roll = field.roll(army, if parting { Purpose::PartingShot } else { Purpose::Offense }, om);
        let (excess, beaten_by) = (roll.total() - dv.total(), dv.total() + 1);
        let hit = harm.hits(roll.die, excess);
        let mut bonus = if hit { harm.bonus.clone() } else { Tally::default() };
        for (name, faces, scales) in harm.dice.iter().filter(|_| hit) {
            let rolled = field.roll_die(army, Purpose::Damage, *faces, Tally::default());
            bonus = bonus.plus(Source::Named(format!("{name} d{faces}").into()), scales.of(rolled.total()));
        }
        let damage = if hit { harm.of_a_hit(excess, bonus.total()) } else { 0 };
        if roll.die == 1 {
            field.army_mut(army).fighter.set_back_through = Some(phase.next());
        }
        let (victim, dice) = (field.id(target), if hit { harm.dice.len() as u8 } else { 0 });
        (field.now_mut(army).attacked, field.now_mut(army).hit) = (true, hit.then_some(victim));
        wounds.push((target, damage));
        field.tell(BattleNews::Attack {
            army: field.id(army),
            target: victim,
            parting,
            roll,
            dv,
            damage,
            bonus,
            dice,
            scales: harm.scales,
        });
        if let Some((cause, om)) = wrecker.filter(|_| hit) {
            let roll = field.roll(army, Purpose::Wrecking, om);
            let passed = roll.total() >= beaten_by;
            wrecked.extend(passed.then_some(target));
            field.tell(BattleNews::Check {
                army: field.id(army),
                cause,
                purpose: Purpose::Wrecking,
                roll,
                dc: beaten_by,
                passed,
            });
        }
    }
    wounds.into_iter().for_each(|(target, damage)| field.wound(target, damage));
    for target in wrecked {
        let standing = field.posture(target).has(Script::SiegeEngines);
        field.army_mut(target).scars.engines_lost += u16::from(standing);
    }
}

/// Puts a fate off for one more Melee phase, if the army has that in it. Gives whether it did.
fn fights_on(field: &mut Field, army: usize, fate: Fate) -> bool {
    let through = field.clock.phase.next();
    let Some(cause) = field
        .script(army, Script::LastStand)
        .filter(|_| field.bearing(army).last_stand.is_none() && field.battle.parties[army].on_field)
    else {
        return false;
    };
    field.bearing_mut(army).last_stand = Some((fate, through));
    field.happen(army, cause, Happening::FightsOn);
    true
}

/// An army in its last stand falls only once that is over.
pub(super) fn remove_the_defeated(field: &mut Field) {
    let fallen = field.everyone().filter(|&army| field.army(army).hp == 0 && field.army(army).force.on_map());
    let unopposed = |army: usize| {
        field.battle.parties[army].on_field && field.standing_enemies(army).all(|enemy| field.army(enemy).hp == 0)
    };
    for (army, unopposed) in fallen.map(|army| (army, unopposed(army))).collect_vec() {
        if let Some(cause) = field.script(army, Script::Regenerates).filter(|_| unopposed) {
            field.army_mut(army).hp = 1;
            field.happen(army, cause, Happening::GetsUp)
        } else if (field.bearing(army).last_stand.is_none() || !field.battle.parties[army].on_field)
            && !fights_on(field, army, Fate::Defeated)
        {
            field.destroy(army, Fate::Defeated);
        }
    }
}

/// Applies the fates that were put off: those that are due, or with `all` every one.
pub(super) fn end_last_stands(field: &mut Field, all: bool) {
    let due = |army| field.bearing(army).last_stand.is_some_and(|(_, through)| all || through <= field.clock.phase);
    field.standing_if(due).into_iter().for_each(|army| field.rout(army));
}

/// Who must check is settled first, so the last armies of both teams can rout together.
pub(super) fn check_for_routs(field: &mut Field) {
    let shaken = |army: usize| {
        let (now, hurt) = (field.now(army), field.army(army));
        (now.panicked || (now.hp_lost > 0 && must_check_rout(hurt.hp, hurt.kit.acr)))
            && field.standing_enemies(army).next().is_some()
            && hurt.bearing.last_stand.is_none()
    };
    let mut routing = Vec::new();
    for army in field.standing_if(shaken) {
        let news = |army, roll, held| BattleNews::RoutCheck { army, roll, held };
        if field.now(army).panicked {
            field.happen(army, "Afraid".into(), Happening::Panics);
        } else if field.check(army, (Purpose::Rout, CheckKind::Rout), ROUT_DC, news) {
            continue;
        }
        routing.push(army);
    }
    end_last_stands(field, false);
    for army in routing {
        if !fights_on(field, army, Fate::Routed) {
            field.rout(army);
        }
    }
}

pub(super) fn take_parting_shots(field: &mut Field) {
    let routed = field.everyone().filter(|&army| field.now(army).routed).collect_vec();
    if routed.is_empty() {
        return;
    }
    let shot = |army: usize| {
        let fleeing = || {
            routed
                .iter()
                .copied()
                .filter(|&other| field.are_enemies(army, other) && field.posture(army).can_reach(&field.posture(other)))
        };
        let target = match field.plan(army).map(|plan| plan.pursuit).unwrap_or_default() {
            Pursuit::Nobody => return None,
            Pursuit::Target => fleeing().find(|&other| Some(field.id(other)) == field.now(army).target),
            Pursuit::Weakest => None,
        };
        let target = target.or_else(|| field.weakest(fleeing()))?;
        field.can_attack(army).then_some((army, target))
    };
    let shots = field.standing().into_iter().filter_map(shot).collect_vec();
    for &(army, _) in &shots {
        field.now_mut(army).hit = None;
    }
    strike(field, &shots, Occasion::Parting);
    for (army, target) in shots {
        if field.now(army).hit.is_some() && field.army(target).hp == 0 {
            super::effects::raise_spawn(field, army, target);
        }
    }
}

pub(super) fn end_phase(field: &mut Field) {
    let in_melee = field.clock.phase != Phase::Ranged;
    field.clock.quiet_phases += 1;
    for army in field.everyone() {
        let lasting = if field.bearing(army).using.is_empty() {
            Vec::new()
        } else {
            field.posture(army).powers().into_iter().filter(|power| power.lasts).map(|power| power.id).collect()
        };
        let fighting = field.army_mut(army);
        let (now, bearing) = (fighting.fighter.this_phase, &mut fighting.bearing);
        bearing.using.retain(|power| lasting.contains(power));
        bearing.taunted_by.clear();
        let practised = bearing
            .tactic
            .filter(|tactic| in_melee && now.attacked && !now.withdrawing && !bearing.attacked_with.contains(tactic));
        bearing.attacked_with.extend(practised);
        if fighting.hp < fighting.fighter.lowest_hp {
            fighting.fighter.lowest_hp = fighting.hp;
            field.clock.quiet_phases = 0;
        }
    }
    let contested = |field: &Field| !field.battle.standing().map(|party| party.team).all_equal();
    let dusk = field.battle.ground.nightfall.is_some_and(|phases| field.clock.phase >= Phase::Melee(phases));
    if contested(field) && !dusk && field.clock.quiet_phases < STALEMATE_PHASES {
        field.clock.phase = field.clock.phase.next();
        return;
    }
    end_last_stands(field, true);
    if contested(field) {
        night_falls(field)
    } else {
        let last = field.battle.standing().next().map(|party| party.team);
        field.battle.winner = last
    }
    field.battle.over = true;
}

pub(super) fn night_falls(field: &mut Field) {
    field.tell(BattleNews::NightFell);
    for army in field.standing() {
        if field.battle.parties[army].attacker {
            field.retreat(army, Fate::Withdrawn);
        }
    }
}
