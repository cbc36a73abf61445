//! Leaving a battle: the Withdraw tactic, and Hit and Run.

use itertools::Itertools;

use super::{BattleNews, Happening, field::Field};
use crate::{
    game::Purpose,
    rules::{CheckKind, Fate, Occasion, Phase, Script},
};

/// One opposed Morale check against each enemy that stays and targets it. A tie loses. Gives the wins and the checks.
fn slip_away(field: &mut Field, army: usize, occasion: Occasion) -> (usize, usize) {
    let blockers = field
        .hunters(army)
        .into_iter()
        .filter(|&enemy| occasion == Occasion::Running || !field.now(enemy).withdrawing)
        .collect_vec();
    let mut wins = 0;
    for &enemy in &blockers {
        let pass = field.posture(army).passes_by(CheckKind::Withdraw, Some(&field.posture(enemy)));
        if let Some(cause) = pass {
            field.happen(army, cause, Happening::Passes(Purpose::Withdraw));
            wins += 1;
            continue;
        }
        let roll = field.morale_roll(army, (Purpose::Withdraw, CheckKind::Withdraw), occasion);
        let opposed = field.morale_roll(enemy, (Purpose::Block, CheckKind::Block), Occasion::Usual);
        let won = roll.total() > opposed.total();
        wins += usize::from(won);
        field.tell(BattleNews::WithdrawCheck { army: field.id(army), enemy: field.id(enemy), roll, opposed, won });
    }
    (wins, blockers.len())
}

pub(super) fn try_to_withdraw(field: &mut Field) {
    for army in field.standing_if(|army| field.now(army).withdrawing && field.bearing(army).last_stand.is_none()) {
        match slip_away(field, army, Occasion::Usual) {
            (wins, checks) if wins == checks => _ = field.retreat(army, Fate::Withdrawn),
            (wins, _) => field.now_mut(army).leaving = wins > 0,
        }
    }
}

/// An army that won only some of its checks leaves once it has been attacked.
pub(super) fn finish_withdrawals(field: &mut Field) {
    for army in field.standing_if(|army| field.now(army).leaving) {
        field.retreat(army, Fate::Withdrawn);
    }
}

pub(super) fn hit_and_run(field: &mut Field) {
    for army in field.standing_if(|army| {
        field.clock.phase <= Phase::Melee(1) && field.plan(army).is_some_and(|plan| plan.hit_and_run)
    }) {
        let able = field.battle.parties[army].can_retreat()
            && field.standing_enemies(army).next().is_some()
            && field.bearing(army).last_stand.is_none();
        if able && field.posture(army).has(Script::HitAndRun) {
            let (wins, checks) = slip_away(field, army, Occasion::Running);
            if wins == checks {
                field.retreat(army, Fate::Withdrawn);
            }
        }
    }
}
