//! The whole stat block of the selected army. Every derived figure explains itself on hover.

use egui::{Align2, Color32, Ui, vec2};

use super::command;
use crate::{
    game::{Awaiting, ForceView, Order, View, armies::ArmyView},
    look::{Pen, Type, livery, palette::*},
    map::MILES_PER_HEX,
    rules::{Condition, Cover, Tally, count, signed},
    ui::{
        Desk,
        heroes::host_card,
        reference::{Term, chip},
        stats,
        theme::{
            colour_of, cut, described_option, dropdown, explain, heading, morale_track, row, split, stat_tile, touch,
        },
    },
};

pub(super) fn show(ui: &mut Ui, view: &View, force: &ForceView, desk: &mut Desk) {
    let army = view.armies.get(&force.id);
    let mut head = row(ui, 68.0);
    let (crest, colours, painter) =
        (cut::left(&mut head, 60.0, 12.0).center(), livery(force.side), ui.painter().clone());
    colours.shadow(&painter, crest, 64.0);
    match army {
        Some(army) => crate::ui::armoury::crest(&painter, crest, 64.0, force.side, &army.stats),
        None => colours.counter(&painter, crest, 64.0, Some(force.emblem)),
    }
    painter.write_within(head.left_top(), Align2::LEFT_TOP, Type::serif(25.0).of(&*force.name), head.width());
    let description = army.map_or_else(
        || format!("A host of {}", view.level.side_name(force.side)),
        |army| stats::description(&army.stats),
    );
    painter.write_within(
        head.left_top() + vec2(0.0, 31.0),
        Align2::LEFT_TOP,
        Type::NOTE.of(&description),
        head.width(),
    );
    let (state, colour) = status(view, force);
    painter.write_within(
        head.left_top() + vec2(0.0, 49.0),
        Align2::LEFT_TOP,
        Type::NOTE.tint(colour).of(&state),
        head.width(),
    );
    explain(touch(ui, head, &force.name, false), &force.name, None, &format!("{description}\n{state}"));

    if let Some(host) = view.hosts.get(&force.id) {
        host_card::show(ui, view, force, host, desk);
    }
    let Some(army) = army else { return };
    lessons(ui, view, force, desk);
    let mut gauge = row(ui, 58.0);
    let (line, condition) = (cut::top(&mut gauge, 22.0, 2.0), army.condition.unwrap_or(Condition::Fresh));
    painter.write(line.left_center(), Align2::LEFT_CENTER, stats::hp_words(army.hp, &army.stats));
    painter.write(
        line.right_center(),
        Align2::RIGHT_CENTER,
        Type::STRONG.tint(colour_of(condition)).of(condition.to_string()),
    );
    stats::hp_gauge(ui, cut::top(&mut gauge, 14.0, 0.0), (force, army), (army.hp, 0), true);

    tiles(ui, view, force, army);
    let mut line = row(ui, 28.0);
    stats::explain_morale(touch(ui, line, "Morale", false), view, force.id);
    painter.write(
        cut::left(&mut line, 70.0, 0.0).left_center(),
        Align2::LEFT_CENTER,
        Type::BODY.tint(MUTED).of("Morale"),
    );
    painter.write(
        cut::right(&mut line, 40.0, 0.0).right_center(),
        Align2::RIGHT_CENTER,
        Type::bold(16.0).of(signed(army.morale.get())),
    );
    morale_track(&painter, line, army.morale.get());

    command::show(ui, view, force, army, desk);
    lists(ui, view, force, army, desk);
}

fn tiles(ui: &mut Ui, view: &View, force: &ForceView, army: &ArmyView) {
    let [acr, dv, om, speed] = split(row(ui, 54.0));
    stats::acr_tile(ui, acr, &army.stats);

    let cover = view.cover(force.side, false, force.hex);
    let Some((dv_here, om_at_rest)) = stats::on_the_map(view, force) else { return };
    let boons = view.boons(force.id);
    let note =
        format!("{}{}", if cover == Cover::default() { "" } else { "When attacked where it stands. " }, stats::DV_NOTE);
    stats::tally_tile(ui, dv, "DV", (&dv_here.opened(&army.kit.base_dv), army.kit.dv(&boons).total()), &note);
    stats::tally_tile(
        ui,
        om,
        "OM",
        (&om_at_rest.opened(&army.kit.base_om), army.kit.om(&boons).total()),
        stats::OM_NOTE,
    );
    let miles = force.speed as usize * MILES_PER_HEX;
    let note = format!(
        "{} a day: {miles} miles. Clear ground and roads cost 1 a hex; difficult ground and rivers cost 2.",
        count(force.speed, "point", "points")
    );
    explain(stat_tile(ui, speed, &force.speed.to_string(), Type::SMALL.of("Speed")), "Speed", None, &note);
}

fn lists(ui: &mut Ui, view: &View, force: &ForceView, army: &ArmyView, desk: &mut Desk) {
    heading(ui, "Tactics and resources");
    let plain = |ui: &mut Ui, (text, colour): (&str, Color32), tally: Option<&Tally>, note: &str| {
        let rect = chip(ui, text, colour).0;
        explain(touch(ui, rect, text, false), text, tally, note);
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        for (_, ailment) in stats::ailments(&army.scars).into_iter().filter(|ailment| ailment.0) {
            plain(ui, (ailment, BAD), None, "It lowers DV and OM until it passes; their tiles show by how much.");
        }
        if let Some(om) = army.kit.shooting_om(&view.boons(force.id)) {
            plain(
                ui,
                (&format!("Ranged {}", signed(om)), TEXT),
                None,
                "It shoots at this OM in a Ranged phase, before the melee begins.",
            );
        }
        Term::all_of(view, force.id).iter().for_each(|term| term.chip(ui, desk));
        let eats = army.upkeep.consumption(&army.kit);
        let note = view.level.setup().sides[force.side.0]
            .supply
            .map_or("Its upkeep, which this level does not charge.".to_owned(), |supply| {
                format!("Drawn from its side's stock each {}.", supply.every)
            });
        plain(ui, (&format!("Consumption {}", eats.total()), MUTED), Some(&eats), &note);
    });
}

/// What it has earned under Veterans.
fn lessons(ui: &mut Ui, view: &View, force: &ForceView, desk: &mut Desk) {
    let lessons = view.lessons(force.id);
    if lessons.is_empty() || view.awaiting != Awaiting::Marches(force.side) {
        return;
    }
    let (rect, catalogue) = (row(ui, 34.0), view.level.catalogue());
    dropdown(ui, rect, ("Veterans", "Choose what it learns"), None, |ui| {
        for lesson in lessons {
            let Some(held) = catalogue.get(lesson.entry) else { continue };
            let taught = lesson.tactic.and_then(|id| catalogue.get(id));
            let name =
                taught.as_ref().map_or(held.called.to_string(), |tactic| format!("{}: {}", held.called, tactic.called));
            let (about, order) = (&taught.as_ref().unwrap_or(&held).entry.text, Order::Learn(lesson));
            if described_option(
                ui,
                (&name, &held.entry.kind.to_string(), about),
                false,
                view.check(&order).map_err(|refusal| refusal.0),
            ) {
                desk.order(order);
            }
        }
    });
}

/// What a force is doing, in a few words.
pub(super) fn status(view: &View, force: &ForceView) -> (String, Color32) {
    let level = &view.level;
    let may_march = view.awaiting == Awaiting::Marches(force.side);
    let doing = match &force.march {
        Some(march) if !march.route.is_empty() => {
            format!("Marching to {}", view.place_name(march.route[march.route.len() - 1]))
        }
        _ if view.check_contact(force.id).is_err() => return ("Out of contact".into(), BAD),
        Some(march) if march.resting => "Resting".into(),
        Some(march) if may_march && !march.marched && force.may_attack => return ("Awaiting orders".into(), BRASS),
        Some(march) if may_march => format!("{} of {} points left today", march.points, force.speed),
        _ => format!("{}, at {}", level.side_name(force.side), view.place_name(force.hex)),
    };
    if force.may_attack {
        (doing, MUTED)
    } else {
        (format!("{} · {doing}", if view.realm.is_some() { "Reforming" } else { "Routed" }), BAD)
    }
}
