//! The Withdraw tactic.

use itertools::Itertools;

use super::{BattleNews, field::Field};
use crate::{game::Purpose, rules::Fate};

/// One opposed Morale check against each enemy that stays and targets it. A tie loses.
pub(super) fn try_to_withdraw(mut field: Field) {
    for army in field.standing() {
        if !field.now(army).withdrawing {
            continue;
        }
        let blocks = |&enemy: &usize| !field.now(enemy).withdrawing && field.now(enemy).target == Some(field.id(army));
        let blockers = field.standing_enemies(army).filter(blocks).collect_vec();
        let mut wins = 0;
        for &enemy in &blockers {
            let roll = field.morale_check(army, Purpose::Withdraw);
            let opposed = field.morale_check(enemy, Purpose::Block);
            let won = roll.total() > opposed.total();
            wins += usize::from(won);
            field.tell(BattleNews::WithdrawCheck { army: field.id(army), enemy: field.id(enemy), roll, opposed, won });
        }
        if wins == blockers.len() {
            field.retreat(army, Fate::Withdrawn);
        } else {
            field.army_mut(army).fighter.this_phase.leaving = wins > 0;
        }
    }
}

/// An army that won only some of its checks leaves once it has been attacked.
pub(super) fn finish_withdrawals(mut field: Field) {
    for army in field.standing() {
        if field.now(army).leaving {
            field.retreat(army, Fate::Withdrawn);
        }
    }
}
