//! What armies do as their side's turn begins: heal after a day's rest (M6), and rally (A5).

use bevy_ecs::prelude::*;

use super::{
    Hp, Morale, Stats,
    command::{Command, Leaders},
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Force, March, Modifiers, Roster, Setting, Turn},
        dice::Dice,
        report::Reports,
    },
    rules::{RALLY_DC, Stat, rested_hp},
};

pub(super) fn rest(
    turn: Res<Turn>,
    roster: Res<Roster>,
    mut armies: Query<(&Force, &March, &Stats, &mut Hp)>,
    mut reports: ResMut<Reports>,
) {
    for entity in roster.iter() {
        let Ok((force, march, stats, mut hp)) = armies.get_mut(entity) else { continue };
        let healed = rested_hp(hp.0, &stats.0);
        if force.side == turn.side && force.on_map() && march.has_rested() && healed > hp.0 {
            reports.tell(News::Rested { army: force.id, from: hp.0, to: healed });
            hp.0 = healed;
        }
    }
}

pub(super) fn rally(
    (setting, turn, roster): (Res<Setting>, Res<Turn>, Res<Roster>),
    leaders: Leaders,
    mut armies: Query<(&mut Force, &Morale, &Command, &Modifiers)>,
    mut dice: ResMut<Dice>,
    mut reports: ResMut<Reports>,
) {
    for entity in roster.iter() {
        let Ok((force, morale, command, modifiers)) = armies.get(entity) else { continue };
        if force.side != turn.side || !force.on_map() || force.may_attack {
            continue;
        }
        let leader =
            leaders.of(command).and_then(|leader| Some((leader, armies.get(roster[leader.rides_with]).ok()?.0)));
        let in_contact = command.contact(force, leader, setting.0.map().grid).takes_orders();
        let commander = leader.filter(|_| in_contact).map(|(leader, _)| &*leader.profile);
        let roll = dice.roll(force, Purpose::Rally, morale.0.check(commander).modified(Stat::Morale, &modifiers.0));
        let rallied = roll.total() >= RALLY_DC;
        reports.tell(News::RallyCheck { army: force.id, roll, rallied });
        if let Ok((mut force, ..)) = armies.get_mut(entity) {
            force.may_attack = rallied;
        }
    }
}
