//! The whole stat block of the selected army. Every derived figure explains itself on hover.

use egui::{Align2, Color32, Stroke, StrokeKind, Ui, vec2};

use super::command;
use crate::{
    game::{Awaiting, ForceView, View, armies::ArmyView},
    look::{Pen, Type, livery, palette::*},
    map::MILES_PER_HEX,
    rules::{Condition, Cover, Stat, StatBlock, count, signed},
    ui::{
        Desk,
        heroes::host_card,
        stats,
        theme::{colour_of, cut, explain, heading, morale_track, paragraph, row, split, stat_tile, touch},
    },
};

pub(super) fn show(ui: &mut Ui, view: &View, force: &ForceView, desk: &mut Desk) {
    let army = view.armies.get(&force.id);
    let mut head = row(ui, 68.0);
    let (crest, colours, painter) =
        (cut::left(&mut head, 60.0, 12.0).center(), livery(force.side), ui.painter().clone());
    colours.shadow(&painter, crest, 64.0);
    colours.counter(&painter, crest, 64.0, Some(force.emblem));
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
    lists(ui, view, army);
}

fn tiles(ui: &mut Ui, view: &View, force: &ForceView, army: &ArmyView) {
    let [acr, dv, om, speed] = split(row(ui, 54.0));
    let block = &army.stats;
    stats::acr_tile(ui, acr, block);
    let held = view.holder(force.hex).is_some_and(|holder| !view.level.are_enemies(holder, force.side));
    let site = view.site_at(force.hex).filter(|_| held).map_or(0, |site| site.defense());
    let cover = Cover { site, terrain: view.map.favours_defender(force.hex) };
    let note =
        format!("{}{}", if cover == Cover::default() { "" } else { "When attacked where it stands. " }, stats::DV_NOTE);
    stats::tally_tile(
        ui,
        dv,
        "DV",
        (&cover.added_to(block.dv()).modified(Stat::Dv, &force.modifiers), block.dv().total()),
        &note,
    );
    stats::tally_tile(
        ui,
        om,
        "OM",
        (&block.om().modified(Stat::Om, &force.modifiers), block.om().total()),
        stats::OM_NOTE,
    );
    let miles = force.speed as usize * MILES_PER_HEX;
    let note = format!(
        "{} a day: {miles} miles. Clear ground and roads cost 1 a hex; difficult ground and rivers cost 2.",
        count(force.speed, "point", "points")
    );
    explain(stat_tile(ui, speed, &force.speed.to_string(), Type::SMALL.of("Speed")), "Speed", None, &note);
}

fn lists(ui: &mut Ui, view: &View, army: &ArmyView) {
    let StatBlock { tactics, resources, special, .. } = &*army.stats;
    let boons = view.commander_of(army).map_or(&[][..], |commander| &commander.profile.boons);
    heading(ui, "Tactics and resources");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        if let Some(om) = army.stats.shooting_om() {
            chip(
                ui,
                &format!("Ranged {}", signed(om)),
                TEXT,
                "It shoots at this OM in a Ranged phase, before the melee begins.",
            );
        }
        chip(ui, "Withdraw", TEXT, "Every army knows this tactic. It tries to leave the battle, at OM −2 and DV −2.");
        let named = [("Tactic", &tactics[..]), ("Resource", resources), ("Special ability", special), ("Boon", boons)];
        for (kind, name) in named.into_iter().flat_map(|(kind, names)| names.iter().map(move |name| (kind, name))) {
            if !["withdraw", "standard"].contains(&name.to_lowercase().as_str()) {
                chip(ui, name, MUTED, &format!("{kind}, with no automatic effect."));
            }
        }
        let source =
            if army.stats.consumption.is_some() { "Stated in its stat block." } else { "Half its ACR, at least 1." };
        chip(
            ui,
            &format!("Consumption {}", army.stats.consumption()),
            MUTED,
            &format!("{source} Its upkeep for a week, which this level does not charge."),
        );
    });
}

fn chip(ui: &mut Ui, text: &str, colour: Color32, note: &str) {
    let words = Type::sans(13.0).tint(colour).of(text);
    let width = ui.painter().lay_out(words.clone()).size().x.min(260.0);
    let rect = ui.allocate_space(vec2(width + 20.0, 24.0)).1;
    ui.painter().rect(rect, 12.0, RAISED, Stroke::new(1.0, RULE), StrokeKind::Inside);
    ui.painter().write_within(rect.center(), Align2::CENTER_CENTER, words, width);
    touch(ui, rect, text, false)
        .on_hover_ui(|ui| drop(paragraph(ui, Type::STRONG.of(text).then(Type::NOTE, format!("\n{note}")))));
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
