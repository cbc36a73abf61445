//! An army's commander, and moving commanders between armies.

use egui::{Align2, Ui, vec2};
use itertools::Itertools;

use crate::{
    game::{
        Awaiting, ForceView, Order, View,
        armies::{ArmyView, CommandChange, CommanderView, Contact},
    },
    look::{Pen, Type, palette::*},
    rules::{Commander, signed},
    ui::{
        Desk, stats,
        theme::{Button, cut, heading, paragraph, popup, row},
    },
};

pub(super) fn show(ui: &mut Ui, view: &View, force: &ForceView, army: &ArmyView, desk: &mut Desk) {
    heading(ui, "Commander");
    let commander = view.commander_of(army);
    let mut line = row(ui, 26.0);
    let changes = changes(view, force, army);
    if view.awaiting == Awaiting::Marches(force.side) && (commander.is_some() || !changes.is_empty()) {
        let button =
            Button::new("Reassign").tip("Move a commander to another army in this hex, or change who leads this one");
        popup(&button.respond(ui, cut::right(&mut line, 82.0, 6.0)), |ui| options(ui, view, changes, desk));
    }
    let name = commander.map_or("Its own officers", |commander| &commander.profile.name);
    ui.painter().write_within(line.left_center(), Align2::LEFT_CENTER, Type::serif(19.0).of(name), line.width());
    if let Some(CommanderView { profile, rides_with, .. }) = commander {
        let Commander { charisma, ranks, leadership, message_magic, .. } = **profile;
        let magic = if message_magic { " · message magic" } else { "" };
        paragraph(
            ui,
            Type::NOTE.of(format!("Cha {} · Soldier {ranks} ranks · Leadership {leadership}{magic}", signed(charisma))),
        );
        let escort = view.name(*rides_with);
        let whereabouts = match army.contact {
            Contact::TooFar(hexes) => {
                Some((format!("Out of contact: {hexes} hexes away, with {escort}. This army takes no orders."), BAD))
            }
            Contact::CutOff => Some(("Out of contact: this army is cut off, and takes no orders.".into(), BAD)),
            _ => (*rides_with != force.id).then(|| (format!("In contact, riding with {escort}"), GOOD)),
        };
        whereabouts.map(|(text, colour)| paragraph(ui, Type::NOTE.tint(colour).of(text)));
    }
    for passenger in view.riders(force.id).filter(|rider| Some(rider.id) != army.commander) {
        paragraph(ui, Type::NOTE.of(format!("{} rides with it, but does not lead it.", passenger.profile.name)));
    }
    let bonus = view.morale_check(force.id).total();
    let check = Type::NOTE
        .of("Morale checks ")
        .then(Type::semibold(13.0), format!("d20 {} {}", if bonus < 0 { '−' } else { '+' }, bonus.unsigned_abs()));
    stats::explain_morale(paragraph(ui, check), view, force.id);
}

/// Every change of command that touches this army, allowed or not.
fn changes(view: &View, force: &ForceView, army: &ArmyView) -> Vec<CommandChange> {
    let beside = |other: &&ForceView| other.side == force.side && other.hex == force.hex && other.id != force.id;
    let riders = view.riders(force.id).map(|rider| rider.id).collect_vec();
    let mut changes = Vec::new();
    for other in view.on_map().filter(beside).take(50) {
        let away = riders.iter().map(|&commander| (commander, other.id));
        for (commander, army) in away.chain(view.riders(other.id).map(|rider| (rider.id, force.id))) {
            changes.extend([CommandChange::Ride { commander, army }, CommandChange::TakeOver { commander, army }]);
        }
    }
    changes.extend(riders.iter().map(|&commander| CommandChange::TakeOver { commander, army: force.id }));
    changes.retain(|change| !matches!(*change, CommandChange::TakeOver { commander, army } if view.armies[&army].commander == Some(commander)));
    changes.extend(army.commander.map(|commander| CommandChange::HandOver { commander, army: force.id }));
    changes
}

fn options(ui: &mut Ui, view: &View, changes: Vec<CommandChange>, desk: &mut Desk) {
    ui.set_width(400.0);
    for change in changes {
        let (commander, army) = change.parts();
        let (commander, army) =
            (view.commander(commander).map_or("", |commander| &commander.profile.name), view.name(army));
        let label = match change {
            CommandChange::Ride { .. } => format!("{commander} rides with {army}"),
            CommandChange::TakeOver { .. } => format!("{commander} takes over {army}"),
            CommandChange::HandOver { .. } => format!("Hand {army} to its own officers"),
        };
        let order = Order::Command(change);
        if Button::new(label).unless(view.check(&order)).show(ui, vec2(400.0, 32.0)) {
            desk.order(order);
        }
    }
    paragraph(ui, Type::SMALL.of("A commander can move to an army in the same hex once a turn, before marching, and leads any army within one hex."));
}
