//! Which of an army's powers are worth triggering now.

use itertools::Itertools;

use super::exchange::{Exchange, Pick};
use crate::{
    game::armies::{Plan, Rehearsal},
    rules::{Bearing, Knacks, Posture, Stance, UseId},
};

/// Each is tried against the army's target, and taken if the phase would then go better.
pub(super) fn with_powers(battle: &Rehearsal, exchange: &Exchange, army: usize, Pick { plan, target }: Pick) -> Plan {
    let mut plan = Plan { target: Some(battle.parties()[target].force), ..plan };
    let (now, foe) = (battle.stance(army), battle.stance(target).posture());
    let powers = now.posture().powers();
    if powers.is_empty() {
        return plan;
    }
    let bearing = Bearing { chosen: now.bearing.chosen.or(Some(foe.stance.number)), ..now.bearing.clone() };
    let (missing, strategy) = (now.kit.max_hp - now.hp, plan.strategy);
    let gain = |using: &[UseId]| {
        let own = Stance { using, bearing: &bearing, strategy, ..now }.posture();
        let harm = |from: &Posture, to: &Posture, place| {
            let strikes =
                from.can_attack() && from.held_back_by().is_none() && from.can_reach(to) && !battle.is_set_back(place);
            if strikes { from.blow_against(to).mean_damage } else { 0.0 }
        };
        let healed: i32 = own.healing().iter().map(|heal| heal.1).sum();
        // Healing that would be partly wasted is kept for later.
        let mended = if healed <= missing { healed as f32 } else { 0.0 };
        exchange.price(target) * harm(&own, &foe, army) + exchange.price(army) * (mended - harm(&foe, &own, target))
    };
    let mut using = now.using.to_vec();
    let fresh = powers.iter().filter(|power| power.ready && now.using.iter().all(|other| other.0 != power.id.0));
    for (_, choices) in &fresh.chunk_by(|power| power.id.0) {
        // Going out of reach only puts the enemy's blow off, or on to a friend.
        let choices = choices
            .filter(|power| power.held.knacks.meets(Knacks::HEAL) || !power.held.knacks.meets(Knacks::NO_ATTACK));
        let tried = choices.map(|power| (power.id, gain(&[&using[..], &[power.id]].concat())));
        if let Some((power, _)) =
            tried.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|best| best.1 > gain(&using))
        {
            using.push(power);
            plan.toggle(power);
        }
    }
    plan
}
