//! The steps of a phase that only abilities, resources and tactics bring about.

use super::{
    Happening,
    field::{Army, Field},
};
use crate::{
    game::Purpose,
    rules::{CheckKind, Disease, Knacks, Phase, Script, Source, Status, Tally},
};

pub(super) fn bleed(field: &mut Field) {
    for army in field.standing_if(|army| !field.bearing(army).bleeding.is_empty()) {
        for cause in std::mem::take(&mut field.bearing_mut(army).bleeding) {
            let resisted = Tally::default().plus(Source::Resistance, -field.posture(army).resistance_to(&cause));
            let roll = field.roll_die(army, Purpose::Bleeding, 6, resisted);
            let damage = roll.total().max(1);
            field.wound(army, damage);
            field.happen(army, cause, Happening::Suffers { roll: Some(roll), damage });
        }
    }
    for raiser in field.standing_if(|army| field.may(army, Script::Sandstorm)) {
        let Some(storm) = field.script(raiser, Script::Sandstorm) else { continue };
        for army in field.standing() {
            field.wound(army, 1);
            field.happen(army, storm.clone(), Happening::Suffers { roll: None, damage: 1 });
        }
    }
}

pub(super) fn heal(field: &mut Field) {
    for army in field.standing_if(|army| field.may(army, Knacks::HEAL)) {
        let healing = field.posture(army).healing();
        healing.into_iter().for_each(|(cause, amount)| field.heal(army, cause, amount));
    }
}

/// The walls are the whole team's, so they fall for all of it.
pub(super) fn batter_the_walls(field: &mut Field) {
    for army in field.standing_if(|army| field.may(army, Script::SiegeEngines) && field.clock.phase != Phase::Ranged) {
        let posture = field.posture(army);
        let engines = posture
            .with_script(Script::SiegeEngines)
            .map(|held| (held.called.clone(), posture.stance.number_left(held)));
        drop(posture);
        let Some(((cause, engines), target)) = engines.zip(field.target(army, field.now(army).target)) else {
            continue;
        };
        for _ in 0..engines {
            let (team, walls) = (field.battle.parties[target].team, field.battle.parties[target].cover.site);
            if walls == 0 {
                break;
            }
            let roll = field.roll_die(army, Purpose::Siege, 4, Tally::default());
            let left = (walls - roll.total()).max(0);
            field
                .battle
                .parties
                .iter_mut()
                .filter(|party| party.team == team)
                .for_each(|party| party.cover.site = party.cover.site.min(left));
            field.happen(army, cause.clone(), Happening::Batters { roll, left });
        }
    }
}

pub(super) fn taunt(field: &mut Field) {
    for army in field.standing_if(|army| field.may(army, Script::Taunt)) {
        let Some((cause, target)) = field
            .script(army, Script::Taunt)
            .and_then(|cause| Some((cause, field.target(army, field.now(army).target)?)))
        else {
            continue;
        };
        let taunter = field.id(army).0;
        if !field.bearing(target).heeds_taunts() {
            continue;
        }
        if field.named_check(target, &cause, (Purpose::Taunt, CheckKind::All), 10 + field.acr(army)) {
            field.bearing_mut(target).taunts_ignored += 1;
        } else {
            field.bearing_mut(target).taunted_by.push(taunter);
        }
    }
}

/// For an army whose hit has defeated its target.
pub(super) fn raise_spawn(field: &mut Field, army: usize, target: usize) {
    let size = |army| field.army(army).kit.stats.size.units();
    let prey = field.battle.parties[army].on_field && size(target) >= size(army) && field.posture(target).is_living();
    if prey && let Some(cause) = field.script(army, Script::Spawns) {
        field.heal(army, cause, (2 * field.acr(army)).max(1));
    }
}

/// What this phase's hits leave behind.
pub(super) fn inflict_statuses(field: &mut Field) {
    let next = field.clock.phase.next();
    for army in field.everyone() {
        let marks = field.now(army).hit.filter(|_| field.may(army, Knacks::ON_HIT | Script::Spawns));
        let Some(target) = field.place_of(marks) else { continue };
        if !field.army(target).force.on_map() {
            raise_spawn(field, army, target);
            continue;
        }
        let statuses = field.posture(army).inflicts(&field.posture(target));
        for (status, cause) in statuses {
            let fear = (Purpose::Fear, CheckKind::Fear);
            if status == Status::Afraid
                && (!field.battle.parties[target].on_field
                    || field.named_check(target, &cause, fear, 10 + field.acr(army)))
            {
                continue;
            }
            let Army { bearing, scars, .. } = field.army_mut(target);
            match status {
                Status::Bleeding => bearing.bleeding.push(cause.clone()),
                Status::Pinned => bearing.pinned = bearing.pinned.saturating_add(1),
                Status::Drained => scars.drained.0 = scars.drained.0.saturating_add(1),
                Status::Afraid => (bearing.afraid, bearing.cowers_in) = (true, Some(next)),
                Status::Diseased => {
                    scars.disease = Some(Disease { mending: false, ..scars.disease.unwrap_or_default() })
                }
            }
            field.happen(target, cause, Happening::Gains(status));
        }
    }
}
