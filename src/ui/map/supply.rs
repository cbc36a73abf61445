//! Under Supply: a side's stock, who eats it, and what its sites sell.

use egui::{Align2, Rect, Ui};
use itertools::Itertools;

use crate::{
    game::{Order, View, armies::SupplyOrder, campaign::ForceId},
    level::Offer,
    look::{Pen, Type, Words, palette::*},
    rules::{Script, count},
    ui::{
        Desk, stats,
        theme::{Button, GAP, cut, explain, heading, paragraph, row, touch},
    },
};

/// As in `40 rations, for 5 days`, if the side whose turn it is keeps a stock.
pub(super) fn summary(view: &View) -> Option<String> {
    let (stock, supply) = ((*view.stores.stock.get(view.turn.0)?)?, view.level.setup().sides[view.turn.0].supply?);
    let lasts = view.days_of_supply(view.turn).map(|days| format!(", for {}", count(days, "day", "days")));
    Some(format!("{stock} {}{}", supply.every.unit(), lasts.unwrap_or_default()))
}

pub(in crate::ui) fn page(ui: &mut Ui, view: &View, desk: &mut Desk) {
    let Some((summary, supply)) = summary(view).zip(view.level.setup().sides[view.turn.0].supply) else { return };
    let ((income, spent), every) = (view.budget(view.turn), supply.every);
    let budget = format!(
        "\nEach {every} its sites bring {income} and its armies draw {spent}. An army that goes without loses {} Morale.",
        every.hunger()
    );
    paragraph(ui, Type::semibold(21.0).tint(BRASS).of(summary).then(Type::NOTE, budget));
    let own = || view.on_map().filter(|force| force.side == view.turn);

    for (site, place) in view
        .level
        .setup()
        .sites
        .iter()
        .enumerate()
        .filter(|(site, place)| view.holders[*site] == Some(view.turn) && !place.offers.is_empty())
    {
        heading(ui, &format!("On offer at {}", place.name));
        let here = own().filter(|force| force.hex == place.at).map(|force| Some(force.id)).take(12).collect_vec();
        for (offer, wares) in
            place.offers.iter().enumerate().filter(|(offer, _)| !view.stores.sold.contains(&(site, *offer)))
        {
            let buyers = if here.is_empty() || matches!(wares, Offer::Army { .. }) { &[None][..] } else { &here };
            for &army in buyers {
                let (mut line, (verb, words)) = (row(ui, 40.0), describe(view, wares, army));
                let label = view.price(wares, army).map_or(verb.to_owned(), |price| format!("{verb} for {price}"));
                let button = cut::right(&mut line, 130.0, GAP).shrink2(egui::vec2(0.0, 4.0));
                desk.offer(button, ui, view, Button::new(label), Order::Supply(SupplyOrder::Buy { site, offer, army }));
                words
                    .into_iter()
                    .zip([Align2::LEFT_BOTTOM, Align2::LEFT_TOP])
                    .for_each(|(words, anchor)| write(ui, line, anchor, words));
            }
        }
    }

    heading(ui, "Consumption");
    for (force, army) in own().filter_map(|force| Some((force, view.armies.get(&force.id)?))) {
        let mut line = row(ui, 26.0);
        if !ui.is_rect_visible(line) {
            continue;
        }
        let (eats, button) = (army.upkeep.consumption(&army.kit), cut::right(&mut line, 130.0, GAP));
        if view.at_rest(force.id).is_some_and(|army| army.has(Script::Forage)) {
            let forage = Button::new("Forage")
                .chosen(army.upkeep.foraging)
                .tip("Half its Consumption and half its Speed, until the week is out");
            desk.offer(button, ui, view, forage, Order::Supply(SupplyOrder::Forage(force.id)));
        }
        write(ui, line, Align2::LEFT_CENTER, Type::BODY.of(&*force.name));
        ui.painter().write(line.right_center(), Align2::RIGHT_CENTER, Type::STRONG.of(eats.total().to_string()));
        explain(touch(ui, line, &force.name, false), "Consumption", Some(&eats), &format!("Drawn each {every}."));
    }
}

fn write(ui: &Ui, line: Rect, anchor: Align2, words: Words) {
    ui.painter().write_within(line.left_center(), anchor, words, line.width());
}

fn describe(view: &View, wares: &Offer, army: Option<ForceId>) -> (&'static str, [Words; 2]) {
    let catalogue = view.level.catalogue();
    let (verb, name, about) = match wares {
        Offer::Army { army, .. } => {
            ("Raise", &army.name, format!("{} hp · {}", army.max_hp(), stats::summary(catalogue, army)))
        }
        Offer::Commander { commander, .. } => {
            let figures = format!("Soldier {} ranks · Leadership {}", commander.ranks, commander.leadership);
            ("Hire", &commander.name, [&figures].into_iter().chain(&commander.boons).join(" · "))
        }
        Offer::Resource { name, .. } => {
            ("Buy", name, catalogue.find(name).map(|held| held.entry.text.clone()).unwrap_or_default())
        }
    };
    let buyer = army.map(|id| format!("  for {}", view.name(id))).unwrap_or_default();
    (verb, [Type::STRONG.of(name).then(Type::NOTE, buyer), Type::SMALL.of(about)])
}
