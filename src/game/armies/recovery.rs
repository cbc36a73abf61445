//! What time does to armies between battles: rest (M6), rallying (A5), disease and draining.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    BattleNews, Happening, Hp, Morale, Stats,
    command::{Command, Leaders},
    fighter::Scars,
};
use crate::{
    game::{
        News, Purpose,
        campaign::{Force, March, Modifiers, Roster, Setting, Turn},
        dice::Dice,
        report::Reports,
    },
    rules::{CheckKind, Occasion, RALLY_DC, Roll, Script, Source, Stance, Status, rested_hp},
};

const DISEASE_DC: i32 = 15;

/// Morale checks away from any battle.
#[derive(SystemParam)]
pub(super) struct Camp<'w, 's> {
    setting: Res<'w, Setting>,
    roster: Res<'w, Roster>,
    leaders: Leaders<'w, 's>,
    forces: Query<'w, 's, &'static mut Force>,
    armies: Query<'w, 's, (&'static Stats, &'static Morale, &'static Command, &'static Modifiers)>,
    dice: ResMut<'w, Dice>,
    reports: ResMut<'w, Reports>,
}

impl Camp<'_, '_> {
    fn on_map(&self) -> Vec<(Entity, Force)> {
        self.roster
            .iter()
            .filter_map(|entity| Some((entity, *self.forces.get(entity).ok()?)))
            .filter(|(_, force)| force.on_map())
            .collect()
    }

    /// `None` if the army passes with no roll.
    fn check(&mut self, (entity, force): (Entity, Force), purpose: Purpose, penalty: i32) -> Option<Roll> {
        let (stats, morale, command, modifiers) = self.armies.get(entity).ok()?;
        let leader = self
            .leaders
            .of(command)
            .and_then(|leader| Some((leader, self.forces.get(self.roster[leader.rides_with]).ok()?)));
        let in_contact = command.contact(&force, leader, self.setting.0.map().grid).takes_orders();
        let commander = leader.filter(|_| in_contact).map(|(leader, _)| &*leader.profile);
        let boons = self.setting.0.catalogue().boons(commander);
        let posture = Stance {
            morale: morale.0,
            commander,
            boons: &boons,
            modifiers: &modifiers.0,
            ..Stance::at_rest(self.setting.0.catalogue(), &stats.0)
        }
        .posture();
        if let Some(cause) = posture.passes_by(CheckKind::All, None) {
            self.reports.tell(News::Camp(BattleNews::Effect {
                army: force.id,
                cause,
                what: Happening::Passes(purpose),
            }));
            return None;
        }
        let bonus =
            posture.check(CheckKind::All, &[], Occasion::Usual).plus(Source::Status(Status::Diseased), -penalty);
        Some(self.dice.roll(&force, purpose, bonus))
    }
}

pub(super) fn rest(
    turn: Res<Turn>,
    roster: Res<Roster>,
    mut armies: Query<(&Force, &March, &Stats, &mut Hp)>,
    mut reports: ResMut<Reports>,
) {
    for entity in roster.iter() {
        let Ok((force, march, stats, mut hp)) = armies.get_mut(entity) else { continue };
        let healed = rested_hp(hp.0, &stats.0.stats);
        if force.side == turn.side && force.on_map() && march.has_rested() && healed > hp.0 {
            reports.tell(News::Rested { army: force.id, from: hp.0, to: healed });
            hp.0 = healed;
        }
    }
}

pub(super) fn rally(turn: Res<Turn>, mut camp: Camp) {
    for (entity, force) in camp.on_map().into_iter().filter(|(_, force)| force.side == turn.side && !force.may_attack) {
        let roll = camp.check((entity, force), Purpose::Rally, 0);
        let rallied = roll.as_ref().is_none_or(|roll| roll.total() >= RALLY_DC);
        if let Some(roll) = roll {
            camp.reports.tell(News::RallyCheck { army: force.id, roll, rallied });
        }
        if let Ok(mut force) = camp.forces.get_mut(entity) {
            force.may_attack = rallied;
        }
    }
}

pub(super) fn pass_the_night(mut camp: Camp, mut bodies: Query<(&Stats, &mut Hp, &mut Scars)>) {
    for (entity, force) in camp.on_map() {
        let Ok((stats, mut hp, mut scars)) = bodies.get_mut(entity) else { continue };
        let full = stats.0.stats.max_hp();
        if hp.0 < full && stats.0.has(Script::HealsOvernight) {
            camp.reports.tell(News::Rested { army: force.id, from: std::mem::replace(&mut hp.0, full), to: full });
        }
        scars.0.drained = (0, scars.0.drained.0);
        let Some(disease) = &mut scars.0.disease else { continue };
        disease.penalty =
            if disease.mending { disease.penalty.saturating_sub(1) } else { disease.penalty.saturating_add(1) };
        if !disease.mending {
            let roll = camp.check((entity, force), Purpose::Disease, disease.penalty.into());
            disease.mending = roll.as_ref().is_none_or(|roll| roll.total() >= DISEASE_DC);
            let news = |roll| BattleNews::Check {
                army: force.id,
                cause: "Disease".into(),
                purpose: Purpose::Disease,
                roll,
                dc: DISEASE_DC,
                passed: disease.mending,
            };
            if let Some(roll) = roll {
                camp.reports.tell(News::Camp(news(roll)));
            }
        }
        scars.0.disease.take_if(|disease| disease.penalty == 0);
    }
}
