//! The muster on the map: one page of everything that a side can raise, beside the host that it adds up to.

use egui::{Context, Ui};
use itertools::Itertools;

use super::{host_card, sheet};
use crate::{
    game::{
        Order, View,
        campaign::ForceId,
        heroes::{Answer, MusterOrder, Realm},
    },
    look::{Type, palette::*},
    rules::{Levy, chance_to_reach, count, signed},
    ui::{
        Desk,
        theme::{
            Button, GAP, choose, closing_button, cut, fitted_page, hanging_dialog, heading, number_field, paragraph,
            row, scrolling, split, text_field,
        },
    },
};

#[derive(Default)]
pub(in crate::ui) struct MusterPage {
    pub host: Option<ForceId>,
    line: (String, i32),
}

impl MusterPage {
    pub fn of(host: Option<ForceId>) -> Self {
        Self { host, line: (String::new(), 1) }
    }

    /// Gives whether it was closed.
    pub fn show(&mut self, ctx: &Context, view: &View, desk: &mut Desk) -> bool {
        let Some(realm) = &view.realm else { return true };
        let side = &view.level.setup().sides[view.turn.0];
        let hosts = view.on_map().filter(|force| force.side == view.turn).map(|force| force.id).collect_vec();
        self.host = self.host.filter(|host| hosts.contains(host)).or(hosts.first().copied());
        desk.caption += ": Muster";
        hanging_dialog(ctx, &format!("The muster of {}", side.name), 1000.0, |ui| {
            let purse = format!("{} gp", realm.gold[view.turn.0]);
            paragraph(
                ui,
                Type::STRONG
                    .tint(BRASS)
                    .of(purse)
                    .then(Type::BODY.tint(MUTED), format!("  ·  {} cause  ·  day {}", side.cause, view.day)),
            );
            fitted_page(ui, 540.0, |ui, mut page| {
                let mut sum = cut::right(&mut page, 330.0, 28.0);
                let sources = scrolling(ui, page, ("sources", 4.0), |ui| {
                    strongholds(ui, view, realm, desk);
                    allies(ui, view, realm, desk);
                    self.mercenaries(ui, view, realm, desk);
                    self.own_line(ui, view, desk);
                });
                if let Some(host) = &mut self.host {
                    choose(ui, cut::top(&mut sum, 34.0, GAP), "Host", host, &hosts, |host| view.name(host).to_owned());
                }
                sources.max(sum.top() - page.top() + scrolling(ui, sum, ("sum", 4.0), |ui| self.sum(ui, view, desk)))
            });
            let foot = row(ui, 40.0);
            closing_button(ui, foot, "Done")
        })
    }

    fn sum(&self, ui: &mut Ui, view: &View, desk: &mut Desk) {
        let Some((force, host)) = self.host.and_then(|id| view.forces.get(&id).zip(view.hosts.get(&id))) else {
            return drop(paragraph(
                ui,
                Type::NOTE.of("No host is in the field yet. One forms at a stronghold the day after its call to arms."),
            ));
        };
        host_card::sum(ui, view, force, host);
        let partners = host_card::beside(view, force)
            .map(|other| crate::rules::MusterLine {
                source: Levy::Partners,
                name: other.name.to_string(),
                points: view.hosts[&other.id].points(),
            })
            .collect_vec();
        if !partners.is_empty() {
            heading(ui, "Fighting beside it");
            sheet::lines(ui, &partners, (force.emblem, MUTED));
        }
        host_card::heroes(ui, view, force, host, desk);
    }

    fn mercenaries(&self, ui: &mut Ui, view: &View, realm: &Realm, desk: &mut Desk) {
        let setup = view.level.setup();
        let offers =
            setup.mercenaries.iter().enumerate().filter(|(_, offer)| {
                offer.side.as_ref().is_none_or(|side| view.level.side_named(side) == Some(view.turn))
            });
        for (place, (company, offer)) in offers.enumerate() {
            (place == 0).then(|| heading(ui, "Mercenaries"));
            let terms =
                if offer.kind == Levy::Rabble { "Rabble, who leave after one battle" } else { "Sworn, and will stay" };
            let price = setup.heroes.price(offer.kind, setup.sides[view.turn.0].cause);
            let rest = sheet::entry(
                ui,
                (&offer.name, &format!("{terms} · {price} gp a point · {} left", realm.for_hire[company])),
                130.0,
            );
            let hire =
                Order::Muster(MusterOrder::Hire { company, points: 1, host: self.host.unwrap_or(ForceId(usize::MAX)) });
            desk.offer(rest, ui, view, Button::new("Hire 1 point"), hire);
        }
    }

    fn own_line(&mut self, ui: &mut Ui, view: &View, desk: &mut Desk) {
        let Some(host) = self.host.filter(|_| view.gm) else { return };
        heading(ui, "The GM's own line");
        let mut line = row(ui, 32.0);
        let (add, points) = (cut::right(&mut line, 130.0, GAP), cut::right(&mut line, 70.0, GAP));
        text_field(ui, line, &mut self.line.0, "Any name");
        number_field(ui, points, &mut self.line.1);
        let order = Order::Muster(MusterOrder::AddLine { host, name: self.line.0.clone(), points: self.line.1 });
        if desk.offer(add, ui, view, Button::new("Add to host"), order) {
            self.line.0.clear();
        }
    }
}

fn strongholds(ui: &mut Ui, view: &View, realm: &Realm, desk: &mut Desk) {
    let (setup, figures) = (view.level.setup(), &view.level.setup().heroes);
    let held = setup
        .sites
        .iter()
        .enumerate()
        .filter(|(site, place)| view.holders[*site] == Some(view.turn) && !place.buildings.is_empty());
    for (index, (site, place)) in held.enumerate() {
        (index == 0).then(|| heading(ui, "Strongholds"));
        let (called, waiting) = realm.strongholds[site];
        let buildings = place
            .buildings
            .iter()
            .map(|&building| format!("{building} {}", figures.defence_points(building)))
            .join(" + ");
        let days = count((waiting + figures.gathered_a_day - 1) / figures.gathered_a_day, "day", "days");
        let state = if waiting == 0 { "all raised".to_owned() } else { format!("{waiting} to gather, in {days}") };
        let title = format!("{}: {} Defence Points", place.name, figures.stronghold_points(&place.buildings));
        let rest = sheet::entry(ui, (&title, &format!("{buildings} · {state}")), 130.0);
        let button = Button::new(if called { "Called" } else { "Call to arms" })
            .tip("They gather each day, or all at once if it is attacked");
        desk.offer(rest, ui, view, button, Order::Muster(MusterOrder::CallToArms { site }));
    }
}

fn allies(ui: &mut Ui, view: &View, realm: &Realm, desk: &mut Desk) {
    let (level, setup) = (&view.level, view.level.setup());
    let bonus = setup.heroes.ally_bonus(setup.sides[view.turn.0].cause);
    let ours = setup.allies.iter().enumerate().filter(|(_, ally)| level.side_named(&ally.side) == Some(view.turn));
    for (index, (ally, who)) in ours.enumerate() {
        (index == 0).then(|| heading(ui, "Allies"));
        let place = view.place_name(who.at);
        let note = match realm.answers[ally] {
            None => format!(
                "d20 {} against DC {}: {}% · {} to {place}",
                signed(bonus),
                who.dc,
                chance_to_reach(bonus, who.dc),
                count(who.days, "day", "days")
            ),
            Some(Answer::Refused) => "They refused".into(),
            Some(Answer::ArrivesOn(day)) if day > view.day => format!("They agreed, and reach {place} on day {day}"),
            Some(Answer::ArrivesOn(_)) => "They have come".into(),
        };
        let mut rest = sheet::entry(
            ui,
            (&format!("{}: {}", who.name, count(who.points, "point", "points")), &note),
            if view.gm { 246.0 } else { 130.0 },
        );
        let ask = |word| Order::Muster(MusterOrder::Ask { ally, word });
        desk.offer(
            cut::right(&mut rest, 130.0, GAP),
            ui,
            view,
            Button::new(if realm.answers[ally].is_some() { "Asked" } else { "Ask" }),
            ask(None),
        );
        if view.gm {
            for (rect, (label, word)) in split::<2>(rest).into_iter().zip([("Yes", true), ("No", false)]) {
                desk.offer(rect, ui, view, Button::new(label).tip("The GM's answer, with no roll"), ask(Some(word)));
            }
        }
    }
}
