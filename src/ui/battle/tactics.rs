//! The selected army's tactic, and its powers and other standing choices.

use egui::{Rect, Ui};
use itertools::Itertools;

use super::Fight;
use crate::{
    game::{
        Order,
        armies::{Plan, Pursuit},
        campaign::ForceId,
    },
    look::Type,
    rules::{CheckKind, Held, Occasion, Posture, Script, Stance, TACTIC_DC, chance_to_reach, count, signed},
    ui::{
        Desk,
        theme::{described_option, dropdown, heading, paragraph},
    },
};

impl Fight<'_> {
    fn offer_plan(
        self,
        ui: &mut Ui,
        (label, figures, note): (&str, &str, &str),
        chosen: bool,
        order: Order,
        desk: &mut Desk,
    ) {
        if described_option(ui, (label, figures, note), chosen, self.view.check(&order).map_err(|refusal| refusal.0)) {
            desk.order(order);
        }
    }
}

pub(super) fn tactic(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, desk: &mut Desk) {
    let view = fight.view;
    let Some((now, foe)) = view.posture(army).zip(view.expected_target(army).and_then(|foe| view.posture(foe))) else {
        return;
    };
    let name = |tactic: Option<&Held>| tactic.map_or("Standard".to_owned(), |tactic| tactic.called.to_string());
    let chosen = now.stance.tactic.and_then(|id| view.level.catalogue().get(id));
    dropdown(ui, rect, ("Tactic", &name(chosen)), view.check_contact(army).err().map(|refusal| refusal.0), |ui| {
        for tactic in [None].into_iter().chain(now.tactics().iter().map(Some)) {
            let id = tactic.map(|tactic| tactic.id);
            let figures = forecast(&Stance { tactic: id, withdrawing: false, ..now.stance }.posture(), &foe);
            let text = tactic.map_or("Fights by the book, with no bonus or penalty.", |tactic| &tactic.entry.text);
            fight.offer_plan(
                ui,
                (&name(tactic), &figures, text),
                id == now.stance.tactic,
                fight.replan(army, |plan| plan.tactic = id),
                desk,
            );
        }
        let price = if now.stance.bearing.engaged {
            let chance = chance_to_reach(now.check(CheckKind::Tactic, &[], Occasion::Usual).total(), TACTIC_DC);
            format!("A change takes a DC {TACTIC_DC} Morale check: {chance}% to obey.")
        } else {
            "The first tactic of a battle is free.".to_owned()
        };
        paragraph(
            ui,
            Type::SMALL.of(format!("Figures are for this phase against {}. {price}", foe.stance.kit.stats.name)),
        );
    });
}

fn forecast(own: &Posture, foe: &Posture) -> String {
    let mean = |from: &Posture, to: &Posture| {
        if from.can_attack() && from.held_back_by().is_none() { from.blow_against(to).mean_damage } else { 0.0 }
    };
    let (dv, om) = (own.dv(Some(foe), Occasion::Usual).total(), own.om(Some(foe), Occasion::Usual).total());
    format!("DV {dv} · OM {} · {:.1} out · {:.1} in", signed(om), mean(own, foe), mean(foe, own))
}

pub(super) fn powers(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, desk: &mut Desk) {
    let view = fight.view;
    let Some((now, plan)) = view.posture(army).zip(view.expected_plan(army)) else { return };
    let (powers, runs) = (now.powers(), now.with_script(Script::HitAndRun));
    let ordered = plan.uses.iter().flatten().count() + usize::from(plan.hit_and_run);
    let ready =
        powers.iter().filter(|power| power.ready).unique_by(|power| power.id.0).count() + usize::from(runs.is_some());
    let label = match (ordered, ready) {
        (0, 0) => "More".to_owned(),
        (0, _) => count(ready, "power", "powers"),
        _ => format!("{ordered} to use"),
    };
    dropdown(ui, rect, ("", &label), view.check_contact(army).err().map(|refusal| refusal.0), |ui| {
        (!powers.is_empty() || runs.is_some()).then(|| heading(ui, "Use as the phase begins"));
        for power in &powers {
            let left = match power.left {
                _ if now.stance.using.contains(&power.id) => "In use".to_owned(),
                Some(left) => format!("{left} left"),
                None => "Each phase, until you stop it".to_owned(),
            };
            let order = fight.replan(army, |plan| plan.toggle(power.id));
            fight.offer_plan(
                ui,
                (&power.name, &left, &power.held.entry.text),
                plan.uses.contains(&Some(power.id)),
                order,
                desk,
            );
        }
        if let Some(boon) = runs {
            fight.offer_plan(
                ui,
                (&boon.called, "", &boon.entry.text),
                plan.hit_and_run,
                fight.replan(army, |plan| plan.hit_and_run ^= true),
                desk,
            );
        }
        parting_shot(ui, fight, (army, plan), desk);
    });
}

fn parting_shot(ui: &mut Ui, fight: Fight, (army, plan): (ForceId, Plan), desk: &mut Desk) {
    heading(ui, "Parting shot");
    let choices = [
        (Pursuit::Weakest, "Weakest", "At the routing enemy with the fewest hp."),
        (Pursuit::Target, "Its target", "At its own target if that routs, or else the weakest."),
        (Pursuit::Nobody, "None", "Let them run."),
    ];
    for (pursuit, label, note) in choices {
        fight.offer_plan(
            ui,
            (label, "", note),
            pursuit == plan.pursuit,
            fight.replan(army, |plan| plan.pursuit = pursuit),
            desk,
        );
    }
}
