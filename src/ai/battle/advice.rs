//! Picks to advise a person of. A defender is advised by the chance to win or to hold, as the screen's "Best" is.

use super::{HOPELESS, free_strategies};
use crate::{
    game::{
        View,
        armies::{Plan, Rehearsal},
        campaign::ForceId,
    },
    level::TeamId,
    odds::{self, Odds},
    rules::Strategy,
};

/// Army-phases that are sampled for each set of picks.
const WORK: usize = 40_000;

type Plans = Vec<(ForceId, Plan)>;

/// The computer's own picks, unless standing on one strategy would clearly do better.
pub(in crate::ai) fn for_a_person(view: &View, team: TeamId, own: Plans) -> Plans {
    let Some(battle) = view.rehearse_battle().filter(|battle| battle.is_defending(team)) else { return own };
    let Some(to_beat) = outlook(&battle, team, &own) else { return own };
    let stands = Strategy::ALL.iter().map(|&strategy| standing_on(view, &battle, &own, strategy));
    let weighed = stands.filter_map(|plans| Some((outlook(&battle, team, &plans)?, plans)));
    match weighed.max_by(|(one, _), (other, _)| one.success().total_cmp(&other.success())) {
        Some((odds, plans)) if odds.lose <= HOPELESS && odds.success() > to_beat.success() + odds.margin() + 0.005 => {
            plans
        }
        _ => own,
    }
}

/// Each army goes as far towards a strategy as it can with no check.
fn standing_on(view: &View, battle: &Rehearsal, plans: &Plans, wanted: Strategy) -> Plans {
    let changed = |&(army, plan): &(ForceId, Plan)| {
        let free = free_strategies(battle, battle.place_of(army)?);
        let strategy = free.into_iter().min_by_key(|&strategy| (strategy as u8).abs_diff(wanted as u8))?;
        let target = plan.target.or(view.expected_target(army));
        Some((army, Plan { strategy, target, withdraw: false, ..plan }))
    };
    plans.iter().filter_map(changed).collect()
}

fn outlook(battle: &Rehearsal, team: TeamId, plans: &Plans) -> Option<Odds> {
    let mut held = battle.clone().held();
    for &(army, plan) in plans {
        held.hold(battle.place_of(army)?, |standing| *standing = plan);
    }
    odds::duel(&held, team).or_else(|| odds::sample(&held, team, 0, WORK))
}
