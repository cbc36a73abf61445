//! The selected host on the map: its points, its heroes, and merging and splitting.

use egui::{Ui, vec2};

use super::sheet;
use crate::{
    game::{
        ForceView, Order, View,
        heroes::{Host, HostOrder, MusterOrder},
    },
    look::{Type, livery},
    ui::{
        Desk,
        theme::{Button, cut, heading, paragraph, popup, row, split},
    },
};

pub(in crate::ui) fn show(ui: &mut Ui, view: &View, force: &ForceView, host: &Host, desk: &mut Desk) {
    sum(ui, view, force, host);
    heroes(ui, view, force, host, desk);
    if view.commandable(force.id).is_err() {
        return;
    }
    let friends: Vec<_> = beside(view, force).take(30).collect();
    let merges = friends
        .iter()
        .filter(|other| other.side == force.side)
        .map(|other| (format!("Take in {}", other.name), HostOrder::Merge { host: force.id, other: other.id }));
    let splits = (1..=host.points() / 2).map(|points| {
        (format!("{} and {points}", host.points() - points), HostOrder::Split { host: force.id, points })
    });
    let moves = friends.iter().flat_map(|to| {
        host.heroes.iter().enumerate().map(|(hero, who)| {
            (format!("{} to {}", who.name, to.name), HostOrder::MoveHero { host: force.id, hero, to: to.id })
        })
    });
    ui.add_space(4.0);
    let menus: [(_, Vec<_>, _); 3] = [
        ("Merge", merges.collect(), "No other host of this side is in the hex."),
        ("Split", splits.collect(), "A host of 1 point cannot split."),
        ("Send hero", moves.collect(), "That needs a hero, and a friendly host in the same hex."),
    ];
    for ((label, choices, lacking), rect) in menus.into_iter().zip(split::<3>(row(ui, 30.0))) {
        let button = Button::new(label).unless(choices.first().ok_or(lacking)).respond(ui, rect);
        popup(&button, |ui| {
            for (label, order) in choices {
                let rect = ui.allocate_space(vec2(300.0, 30.0)).1;
                desk.offer(rect, ui, view, Button::new(label), Order::Host(order));
            }
        });
    }
}

/// The friendly hosts in the same hex.
pub(super) fn beside<'a>(view: &'a View, force: &'a ForceView) -> impl Iterator<Item = &'a ForceView> {
    view.on_map().filter(|other| {
        other.hex == force.hex && other.id != force.id && !view.level.are_enemies(force.side, other.side)
    })
}

pub(super) fn sum(ui: &mut Ui, view: &View, force: &ForceView, host: &Host) {
    let note = if force.may_attack {
        format!("Speed {}", force.speed)
    } else {
        format!("{} after a day's rest", host.reformed_points())
    };
    sheet::total(ui, host.points(), &note);
    heading(ui, "Muster");
    let colour = livery(force.side).bright;
    sheet::lines(ui, &host.lines, (force.emblem, colour));
    if sheet::casters(ui, &host.heroes, &view.level.setup().heroes, colour) > 0 {
        paragraph(ui, Type::SMALL.of("Casters are added when a battle begins."));
    }
}

pub(super) fn heroes(ui: &mut Ui, view: &View, force: &ForceView, host: &Host, desk: &mut Desk) {
    if !host.heroes.is_empty() {
        heading(ui, "Heroes");
    }
    let own = view.commandable(force.id).is_ok();
    for (index, hero) in host.heroes.iter().enumerate() {
        let order = Order::Muster(MusterOrder::Place { host: force.id, hero: index, with_host: !hero.with_host });
        let mut rest =
            sheet::entry(ui, (&hero.name, &sheet::hero_note(hero)), if own && hero.caster { 84.0 } else { 0.0 });
        if own && sheet::placing(ui, cut::right(&mut rest, 84.0, 0.0), hero, view.check(&order)) {
            desk.order(order);
        }
    }
}
