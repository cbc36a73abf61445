//! What follows a battle for each army (A5).

use super::{BattleNews, Happening, field::Field};
use crate::{
    game::campaign::Presence,
    rules::{Fate, Script, recovered_hp},
};

pub(super) fn settle_fates(field: &mut Field) {
    super::phase::end_last_stands(field, true);
    for healer in field.everyone() {
        let sick = |&other: &usize| {
            !field.are_enemies(healer, other)
                && field.army(other).force.on_map()
                && field.army(other).scars.disease.is_some()
        };
        let cure = field.script(healer, Script::Cures).filter(|_| field.army(healer).force.on_map());
        if let Some((cause, patient)) = cure.and_then(|cause| Some((cause, field.everyone().find(sick)?))) {
            field.army_mut(patient).scars.disease = None;
            field.happen(patient, cause, Happening::Cured);
        }
    }
    let stayed = if field.battle.winner.is_some() { Fate::Victorious } else { Fate::Held };
    for index in field.everyone() {
        let retreat = field.battle.parties[index].retreated_to;
        let army = field.army_mut(index);
        let (hp, morale) = (army.hp, army.morale.get());
        let mut fate = army.fighter.fate.unwrap_or(stayed);
        if matches!(fate, Fate::Victorious | Fate::Routed) {
            army.hp = recovered_hp(hp, &army.kit.stats);
        }
        if fate == Fate::Routed {
            army.morale = army.morale.after_rout();
            army.force.may_attack = false;
            if army.morale.disbands() {
                (fate, army.force.presence) = (Fate::Disbanded, Presence::Gone);
            }
        }
        army.fighter.fate = Some(fate);
        army.upkeep.won_this_week |= fate == Fate::Victorious;
        let news = BattleNews::Aftermath {
            army: army.force.id,
            fate,
            hp: (hp, army.hp),
            morale: (morale, army.morale.get()),
            retreat: retreat.filter(|_| !fate.leaves_the_game()),
        };
        field.tell(news);
    }
}
