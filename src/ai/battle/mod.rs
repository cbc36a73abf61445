//! A computer player's picks for one phase of a battle between armies.

pub(super) mod advice;
mod exchange;
mod powers;

use itertools::Itertools;
use rand::{RngExt, seq::IteratorRandom};

use super::{Lots, march::must_stand};
use crate::{
    game::{
        View,
        armies::{Plan, Rehearsal},
        campaign::ForceId,
        gm::Mind,
    },
    level::{SideId, TeamId},
    odds::{self, Odds},
    rules::{EntryId, Phase, Stance, Strategy},
};
use exchange::Exchange;

/// It leaves a battle that it is more likely than this to lose.
const HOPELESS: f64 = 0.85;
/// Army-phases that it samples before it does.
const SECOND_THOUGHTS: usize = 600;
/// Exact odds follow a duel to its end, so asking for them in every phase of a longer one would cost its square.
const LONGEST_DUEL: u32 = 50;

pub(super) fn plans(view: &View, (side, mind): (SideId, Mind), lots: &mut Lots) -> Vec<(ForceId, Plan)> {
    let Some(mut battle) = view.rehearse_battle() else { return Vec::new() };
    let own = (0..battle.parties().len())
        .filter(|&army| battle.parties()[army].side == side && battle.takes_orders(army))
        .collect_vec();
    let plans = match mind {
        _ if own.is_empty() => Vec::new(),
        Mind::Random => own.iter().map(|&army| at_random(view, &battle, army, lots)).collect(),
        Mind::Recruit => own.iter().map(|&army| by_feel(&battle, army)).collect(),
        _ => with_care(view, &mut battle, (&own, view.level.team(side)), mind, lots),
    };
    own.iter().map(|&army| battle.parties()[army].force).zip(plans).collect()
}

/// The strategies that an army can take up with no check.
fn free_strategies(battle: &Rehearsal, army: usize) -> Vec<Strategy> {
    let (posture, current) = (battle.stance(army).posture(), battle.last_strategy(army));
    let free = Strategy::ALL
        .iter()
        .copied()
        .filter(|strategy| !strategy.needs_check_from(current) && posture.may_adopt(*strategy).is_ok());
    free.pad_using(1, |_| Strategy::Standard).collect()
}

/// Standard comes first.
fn usable_tactics(battle: &Rehearsal, army: usize) -> Vec<Option<EntryId>> {
    let posture = battle.stance(army).posture();
    let known = posture.tactics().into_iter().filter(|tactic| posture.may_use(tactic).is_ok()).take(5);
    [None].into_iter().chain(known.map(|tactic| Some(tactic.id))).collect()
}

fn at_random(view: &View, battle: &Rehearsal, army: usize, lots: &mut Lots) -> Plan {
    Plan {
        target: view.foes(battle.parties()[army].force).choose(lots),
        strategy: free_strategies(battle, army).into_iter().choose(lots).unwrap_or_default(),
        tactic: usable_tactics(battle, army).into_iter().choose(lots).flatten(),
        ..Plan::default()
    }
}

/// Bold while it is fresh, and cautious once it is hurt.
fn by_feel(battle: &Rehearsal, army: usize) -> Plan {
    let Stance { hp, kit, .. } = battle.stance(army);
    let wanted = [Strategy::Cautious, Strategy::Standard, Strategy::Aggressive][(hp * 3 / (kit.max_hp + 1)) as usize];
    let strategy = free_strategies(battle, army).into_iter().min_by_key(|&free| (free as i32).abs_diff(wanted as i32));
    Plan { strategy: strategy.unwrap_or_default(), ..Plan::default() }
}

fn with_care(
    view: &View,
    battle: &mut Rehearsal,
    (own, team): (&[usize], TeamId),
    mind: Mind,
    lots: &mut Lots,
) -> Vec<Plan> {
    let exchange = Exchange::of(battle, team);
    let picks = if mind == Mind::Captain { exchange.best_reply() } else { exchange.mixed(lots) };
    let mut plans = own.iter().map(|&army| powers::with_powers(battle, &exchange, army, picks[army])).collect_vec();
    if mind == Mind::Captain {
        return plans;
    }
    let mut outlook = None;
    if let ([army], [plan]) = (own, &mut plans[..])
        && (exchange.phases_left() < LONGEST_DUEL
            || battle.stance(*army).ground.nightfall.is_some_and(|dusk| dusk < LONGEST_DUEL))
        && let Some((best, odds)) = best_for_a_duel(battle, *army, team)
    {
        // A later change of tactic may be refused, which the exchange has allowed for and exact odds do not.
        let tactic = if battle.stance(*army).bearing.engaged { plan.tactic } else { best.tactic };
        (plan.strategy, plan.tactic, outlook) = (best.strategy, tactic, Some(odds));
    }
    if mind == Mind::Warlord
        && exchange.advantage() < 0.6
        && !view.battle.as_ref().is_some_and(|at| must_stand(view, team, at.hex))
    {
        let mut held = battle.clone();
        own.iter().zip(&plans).for_each(|(&army, plan)| held.hold(army, |standing| *standing = *plan));
        let outlook = outlook.or_else(|| odds::sample(&held, team, lots.random(), SECOND_THOUGHTS));
        if outlook.is_some_and(|odds| odds.lose > HOPELESS) {
            for (&army, plan) in own.iter().zip(&mut plans) {
                let posture = battle.stance(army).posture();
                if battle.parties()[army].can_retreat()
                    && view.level.catalogue().withdraw().is_some_and(|tactic| posture.may_use(tactic).is_ok())
                {
                    *plan = Plan {
                        withdraw: true,
                        strategy: free_strategies(battle, army)[0],
                        tactic: plan.tactic,
                        ..Plan::default()
                    };
                }
            }
        }
    }
    plans
}

/// The strategy and tactic with the best exact odds, if the battle is a duel that has any.
fn best_for_a_duel(battle: &Rehearsal, army: usize, team: TeamId) -> Option<(Plan, Odds)> {
    let Stance { hp, phase, bearing, .. } = battle.stance(army);
    // Past this, so many exact answers would hold the game up.
    if battle.parties().len() != 2 || hp + battle.stance(1 - army).hp > 120 {
        return None;
    }
    let (mut trial, draw) = (battle.clone(), if battle.parties()[army].attacker { 0.35 } else { 0.75 });
    let tactics = if bearing.engaged { vec![bearing.tactic] } else { usable_tactics(battle, army) };
    let strategies =
        free_strategies(battle, army).into_iter().step_by(if phase == Phase::Ranged { 2 } else { 1 }).collect_vec();
    let tried = tactics.into_iter().cartesian_product(strategies).map(|(tactic, strategy)| {
        trial.hold(army, |plan| *plan = Plan { strategy, tactic, ..Plan::default() });
        Some((trial.plan(army), odds::duel(&trial, team)?))
    });
    let score = |odds: &Odds| {
        let [ours, theirs] = odds.losses.each_ref().map(|losses| losses.mean / f64::from(losses.of.max(1)));
        odds.win + draw * (odds.neither - odds.wiped_out) + 0.2 * (theirs - ours)
    };
    tried.collect::<Option<Vec<_>>>()?.into_iter().max_by(|one, other| score(&one.1).total_cmp(&score(&other.1)))
}
