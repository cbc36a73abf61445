//! What follows a battle for each army (A5).

use super::{BattleNews, field::Field};
use crate::{
    game::campaign::Presence,
    rules::{Fate, recovered_hp},
};

pub(super) fn settle_fates(mut field: Field) {
    let stayed = if field.battle.winner.is_some() { Fate::Victorious } else { Fate::Held };
    for index in field.everyone() {
        let retreat = field.battle.parties[index].retreated_to;
        let mut army = field.army_mut(index);
        let (hp, morale) = (army.hp.0, army.morale.0.get());
        let mut fate = army.fighter.fate.unwrap_or(stayed);
        if matches!(fate, Fate::Victorious | Fate::Routed) {
            army.hp.0 = recovered_hp(hp, &army.stats.0);
        }
        if fate == Fate::Routed {
            army.morale.0 = army.morale.0.after_rout();
            army.force.may_attack = false;
            if army.morale.0.disbands() {
                (fate, army.force.presence) = (Fate::Disbanded, Presence::Gone);
            }
        }
        army.fighter.fate = Some(fate);
        let news = BattleNews::Aftermath {
            army: army.force.id,
            fate,
            hp: (hp, army.hp.0),
            morale: (morale, army.morale.0.get()),
            retreat: retreat.filter(|_| !fate.leaves_the_game()),
        };
        field.tell(news);
    }
}
