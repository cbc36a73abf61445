//! The lines for an army or a host, on the map or among an event's reinforcements.

use std::sync::Arc;

use egui::{Ui, vec2};

use super::pages::Known;
use crate::{
    level::{HostSetup, LevelSetup, Offer, Placement, SideId, free_name},
    map::Hex,
    rules::{Emblem, Hero, Levy, MusterLine, StatBlock},
    ui::{
        armoury::{self, Armoury},
        form,
        theme::{Button, GAP, cut, row},
    },
};

const USUAL_PRICE: u16 = 20;

/// One of a level's lists of armies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Roll {
    Map,
    Event(usize),
    /// Those for sale at a site.
    Offers(usize),
}

/// Where the army chooser's armies go.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub roll: Roll,
    hex: Hex,
    /// The army that is being changed.
    changed: Option<usize>,
}

impl Slot {
    pub fn new(roll: Roll, hex: Hex) -> Self {
        Self { roll, hex, changed: None }
    }
}

pub(super) fn enlist(setup: &mut LevelSetup, Slot { roll, hex, changed }: Slot, side: SideId, armies: Vec<StatBlock>) {
    let side = setup.sides.get(side.0).map(|side| side.name.clone()).unwrap_or_default();
    for army in armies {
        let old = changed.and_then(|index| stat_block(setup, roll, index)).map(|old| old.name.clone());
        let name = free_name(&army.name, setup.force_names().filter(|name| Some(*name) != old.as_ref()));
        old.iter().filter(|_| !matches!(roll, Roll::Offers(_))).for_each(|old| setup.follow_force(old, &name));
        let army = Arc::new(StatBlock { name, ..army });
        let placed = |army| Placement::new(side.clone(), hex, army);
        match (changed.and_then(|index| stat_block(setup, roll, index)), roll) {
            (Some(old), _) => *old = army,
            (None, Roll::Map) => setup.armies.push(placed(army)),
            (None, Roll::Event(event)) => setup.events[event].armies.push(placed(army)),
            (None, Roll::Offers(site)) => setup.sites[site].offers.push(Offer::Army { price: USUAL_PRICE, army }),
        }
    }
}

fn stat_block(setup: &mut LevelSetup, roll: Roll, index: usize) -> Option<&mut Arc<StatBlock>> {
    match roll {
        Roll::Map => Some(&mut setup.armies.get_mut(index)?.army),
        Roll::Event(event) => Some(&mut setup.events.get_mut(event)?.armies.get_mut(index)?.army),
        Roll::Offers(site) => match setup.sites.get_mut(site)?.offers.get_mut(index)? {
            Offer::Army { army, .. } => Some(army),
            _ => None,
        },
    }
}

pub(super) fn add_armies(ui: &mut Ui, label: &str, roll: Roll, known: &mut Known) {
    if form::button(ui, (label, "Paste stat blocks, pick an army or build one")) {
        *known.armoury = Some((Armoury::new(known.side), Slot::new(roll, known.hex)));
    }
}

/// An army's name and figures, with the button that changes them.
pub(super) fn summary(ui: &mut Ui, army: &StatBlock, side: SideId, (roll, index): (Roll, usize), known: &mut Known) {
    let mut line = row(ui, 48.0);
    let edit = cut::right(&mut line, 72.0, GAP).shrink2(vec2(0.0, 9.0));
    armoury::line(ui.painter(), line, side, army);
    if Button::new("Edit").tip("Change it, copy it as text or keep it in your library").at(ui, edit) {
        *known.armoury = Some((Armoury::changing(side, army), Slot { roll, hex: known.hex, changed: Some(index) }));
    }
}

fn whereabouts(ui: &mut Ui, side: &mut String, at: &mut Hex, known: &Known) {
    form::word(ui, ("Side", "Who commands it"), side, &known.sides);
    form::destination(ui, ("At", "Type a hex and press Enter"), at);
}

pub(super) fn army(
    ui: &mut Ui,
    placed: &mut Placement,
    place: (Roll, usize),
    leaders: &[(String, String)],
    known: &mut Known,
) {
    summary(ui, &placed.army, known.side_named(&placed.side), place, known);
    whereabouts(ui, &mut placed.side, &mut placed.at, known);
    if known.running.is_none() {
        let ours = leaders.iter().filter(|(side, _)| *side == placed.side && placed.army.commander.is_none());
        let ours: Vec<_> = ours.map(|(_, leader)| leader.clone()).collect();
        if !ours.is_empty() || placed.led_by.is_some() {
            form::maybe(
                ui,
                ("Led by", "A commander who rides with another army"),
                &mut placed.led_by,
                &ours,
                "Its own officers",
            );
        }
        form::switch(ui, ("Cut off", "Out of contact, wherever its commander is"), &mut placed.cut_off);
    }
    form::switch(ui, ("Hidden", "Unseen by its enemies until they meet it"), &mut placed.hidden);
}

/// Each commander's side and name.
pub(super) fn leaders(setup: &LevelSetup) -> Vec<(String, String)> {
    let armies = setup.armies.iter().chain(setup.events.iter().flat_map(|event| &event.armies));
    armies.filter_map(|placed| Some((placed.side.clone(), placed.army.commander.as_ref()?.name.clone()))).collect()
}

pub(super) fn new_host<'a>(side: String, at: Hex, taken: impl IntoIterator<Item = &'a String>) -> HostSetup {
    let name = free_name(&format!("Host of {side}"), taken);
    HostSetup { side, at, name, emblem: None, points: 10, lines: Vec::new(), heroes: Vec::new() }
}

pub(super) fn host(ui: &mut Ui, host: &mut HostSetup, known: &mut Known) {
    if let Some(name) = form::rename(ui, "What the host is called", &host.name, &known.forces) {
        known.renamed = Some((std::mem::replace(&mut host.name, name.clone()), name));
    }
    whereabouts(ui, &mut host.side, &mut host.at, known);
    form::value(ui, ("Army Points", "Its own troops, apart from any lines below"), &mut host.points);
    if known.running.is_some() {
        return;
    }
    form::maybe(ui, ("Emblem", "For its counter and its stands"), &mut host.emblem, Emblem::ALL, "The usual");
    form::each(ui, "Line", &mut host.lines, 0, |ui, _, line| {
        form::text(ui, ("Name", "Who these troops are"), &mut line.name);
        form::word(ui, ("Source", "Where they come from"), &mut line.source, Levy::ALL);
        form::value(ui, ("Points", "The Army Points that they add"), &mut line.points);
    });
    form::each(ui, "Hero", &mut host.heroes, 0, |ui, _, hero| {
        form::text(ui, ("Name", "The hero's name"), &mut hero.name);
        form::value(ui, ("Level", "Character level"), &mut hero.level);
        form::switch(ui, ("Caster", "Casts spells that count in a battle"), &mut hero.caster);
        form::switch(ui, ("With the host", "Joins the host, and stays out of the heroes' fight"), &mut hero.with_host);
    });
    match form::buttons(
        ui,
        [("Add a line", "More troops, under a name of their own"), ("Add a hero", "A hero who marches with it")],
    ) {
        Some(0) => host.lines.push(MusterLine { source: Levy::Troops, name: "Levies".into(), points: 2 }),
        Some(_) => host.heroes.push(Hero { name: "New hero".into(), level: 5, caster: false, with_host: false }),
        None => {}
    }
}
