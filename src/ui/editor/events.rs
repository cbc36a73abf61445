//! The Events page.

use egui::Ui;

use super::{
    forces::{self, Roll},
    pages::Known,
};
use crate::{
    level::{Event, LevelSetup, RuleSet, Trigger},
    rules::{Light, Weather},
    ui::form,
};

pub(super) fn show(ui: &mut Ui, setup: &mut LevelSetup, known: &mut Known) {
    if setup.events.is_empty() {
        form::note(ui, "An event happens once: on a day, or when a hex is entered.");
    }
    let (kept, leaders) =
        (known.running.as_ref().map_or(0, |level| level.setup().events.len()), forces::leaders(setup));
    let supplied = setup.sides.iter().any(|side| side.supply.is_some());
    form::each(ui, "Event", &mut setup.events, kept, |ui, index, event| {
        trigger(ui, &mut event.when, known);
        form::prose(ui, ("News", "What the players are told."), &mut event.text, 56.0);
        form::maybe(ui, ("Weather", "From then on"), &mut event.weather, Weather::ALL, "No change");
        form::maybe(ui, ("Light", "From then on"), &mut event.light, Light::ALL, "No change");
        if known.rules == RuleSet::Armies {
            form::several(
                ui,
                ("Cut off", "Armies that lose contact with their commanders"),
                &mut event.cut_off,
                &known.forces,
            );
            form::several(ui, ("Reconnect", "Armies that regain it"), &mut event.reconnect, &known.forces);
        }
        form::each(ui, "Delivery", &mut event.supplies, 0, |ui, _, (side, amount)| {
            form::word(ui, ("To", "The side whose stock changes"), side, &known.sides);
            form::value(ui, ("Amount", "Added to its stock"), amount);
        });
        if supplied && form::button(ui, ("Add a delivery", "Supplies for a side")) {
            event.supplies.push((known.side_name(), 10));
        }
        if known.running.is_none() {
            reinforcements(ui, event, index, &leaders, known);
        }
    });
    ui.add_space(8.0);
    if form::button(ui, ("Add an event", "Reinforcements, weather or news")) {
        let (text, weather, light, supplies, armies, hosts, cut_off, reconnect) = Default::default();
        setup.events.push(Event {
            when: Trigger::Day(2),
            text,
            weather,
            light,
            supplies,
            armies,
            hosts,
            cut_off,
            reconnect,
        });
    }
}

fn trigger(ui: &mut Ui, when: &mut Trigger, known: &Known) {
    let was_a_day = matches!(when, Trigger::Day(_));
    let (mut is_a_day, name) =
        (was_a_day, |day: &bool| if *day { "On a day" } else { "When a hex is entered" }.to_owned());
    form::pick(ui, ("When", "What sets it off"), &mut is_a_day, [true, false], name);
    if is_a_day != was_a_day {
        *when = if is_a_day { Trigger::Day(2) } else { Trigger::Entered { hex: known.hex, side: None } };
    }
    match when {
        Trigger::Day(day) => form::value(ui, ("Day", "As this day begins"), day),
        Trigger::Entered { hex, side } => {
            form::value(ui, ("Hex", "The first time that a force enters it"), hex);
            form::maybe(ui, ("By", "Whose force it must be"), side, &known.sides, "Any side");
        }
    }
}

fn reinforcements(ui: &mut Ui, event: &mut Event, place: usize, leaders: &[(String, String)], known: &mut Known) {
    form::each(ui, "Army", &mut event.armies, 0, |ui, index, placed| {
        forces::army(ui, placed, (Roll::Event(place), index), leaders, known);
    });
    form::each(ui, "Host", &mut event.hosts, 0, |ui, _, host| forces::host(ui, host, known));
    let label = format!("Add reinforcements at {}", known.hex);
    if known.rules == RuleSet::Armies {
        forces::add_armies(ui, &label, Roll::Event(place), known);
    } else if form::button(ui, (&label, "A host that arrives in the selected hex")) {
        event.hosts.push(forces::new_host(known.side_name(), known.hex, &known.forces));
    }
}
