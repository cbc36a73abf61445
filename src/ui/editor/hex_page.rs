//! The Hex page: everything in the selected hex.

use egui::Ui;

use super::{
    forces::{self, Roll},
    pages::Known,
};
use crate::{
    level::{LevelSetup, Note, Offer, RuleSet, SiteKind, SiteSetup},
    map::{Hex, Label, Map},
    rules::{Building, Commander, Kind},
    ui::{armoury, form, theme::heading},
};

/// Does nothing in a hex that has one.
pub(super) fn add_label(setup: &mut LevelSetup, at: Hex, gm_only: bool) {
    let labels = if gm_only { &mut setup.map.gm_only.labels } else { &mut setup.map.labels };
    if labels.iter().all(|label| label.at != at) {
        labels.push(Label { text: "New label".into(), at, angle: 0 });
    }
}

/// Shows those of the items that are `here`, each under a heading that removes it.
fn each_here<T>(
    ui: &mut Ui,
    title: &str,
    items: &mut Vec<T>,
    here: impl Fn(&T) -> bool,
    mut lines: impl FnMut(&mut Ui, usize, &mut T),
) {
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| here(item)) {
        removed = form::removable(ui, title, Ok(())).then_some(index).or(removed);
        lines(ui, index, item);
    }
    removed.map(|index| items.remove(index));
}

pub(super) fn show(ui: &mut Ui, setup: &mut LevelSetup, map: &Map, known: &mut Known) {
    form::value(ui, ("Hex", "Click a hex with Select, or type its number"), &mut known.hex);
    let (hex, supplied) = (known.hex, setup.sides.iter().any(|side| side.supply.is_some()));
    let on_map = map.grid.require(hex);
    let ground = |()| format!("{}: {} going.", map.terrain(hex).name, map.terrain(hex).going);
    form::note(ui, on_map.clone().map_or_else(crate::rules::capitalised, ground));
    let (mut renamed, leaders) = (None, forces::leaders(setup));
    each_here(
        ui,
        "Site",
        &mut setup.sites,
        |site| site.at == hex,
        |ui, index, site| {
            if let Some(name) = form::rename(ui, "What the site is called", &site.name, &known.sites) {
                renamed = Some((std::mem::replace(&mut site.name, name.clone()), name));
            }
            site_lines(ui, site, known);
            if known.rules == RuleSet::Armies && (supplied || !site.offers.is_empty()) {
                market(ui, site, index, known);
            }
        },
    );
    renamed.iter().for_each(|(old, new)| setup.follow_site(old, new));
    each_here(
        ui,
        "Army",
        &mut setup.armies,
        |placed| placed.at == hex,
        |ui, index, placed| {
            forces::army(ui, placed, (Roll::Map, index), &leaders, known);
        },
    );
    each_here(ui, "Host", &mut setup.hosts, |host| host.at == hex, |ui, _, host| forces::host(ui, host, known));
    for (title, labels) in [("Label", &mut setup.map.labels), ("GM's label", &mut setup.map.gm_only.labels)] {
        each_here(
            ui,
            title,
            labels,
            |label| label.at == hex,
            |ui, _, label| {
                form::text(ui, ("Text", "The name of a region or a sea"), &mut label.text);
                form::value(ui, ("Angle", "Degrees, clockwise"), &mut label.angle);
            },
        );
    }
    each_here(
        ui,
        "GM's note",
        &mut setup.notes,
        |note| note.at == hex,
        |ui, _, note| {
            form::prose(ui, ("Note", "Only the GM can read it."), &mut note.text, 70.0);
        },
    );
    if on_map.is_err() {
        return;
    }
    heading(ui, "Add here");
    if known.rules == RuleSet::Armies {
        forces::add_armies(ui, "Add armies", Roll::Map, known);
    } else if form::button(ui, ("Add a host", "For the side that is chosen on the left")) {
        setup.hosts.push(forces::new_host(known.side_name(), hex, &known.forces));
    }
    match form::buttons(
        ui,
        [("A site", "A hex has room for one"), ("A label", "Lettering on the map"), ("A note", "For the GM alone")],
    ) {
        Some(0) => setup.found_site(SiteKind::Village, hex),
        Some(1) => add_label(setup, hex, false),
        Some(_) => setup.notes.push(Note { at: hex, text: String::new() }),
        None => {}
    }
}

fn site_lines(ui: &mut Ui, site: &mut SiteSetup, known: &Known) {
    form::word(ui, ("Kind", "It sets the picture and the usual Defense"), &mut site.kind, SiteKind::ALL);
    form::maybe(ui, ("Holder", "The side that holds it"), &mut site.holder, &known.sides, "Nobody");
    form::destination(ui, ("At", "Type a hex and press Enter"), &mut site.at);
    if known.rules == RuleSet::Heroes {
        form::several(
            ui,
            ("Stronghold", "Its buildings, which give it Army Points"),
            &mut site.buildings,
            Building::ALL,
        );
    } else {
        let usual = site.kind.usual_defense().to_string();
        form::optional(ui, ("Defense", "Added to its defenders' DV; blank for the usual"), &mut site.defense, &usual);
    }
    form::switch(ui, ("Hidden", "Unknown to other teams until they enter its hex"), &mut site.hidden);
}

/// What a site yields and sells under Supply.
fn market(ui: &mut Ui, site: &mut SiteSetup, place: usize, known: &mut Known) {
    form::value(ui, ("Income", "Added to its holder's stock at each draw"), &mut site.income);
    let resources: Vec<_> = known.catalogue.of_kind(Kind::Resource).map(|held| held.called.to_string()).collect();
    let cost = ("Price", "Taken from the buyer's stock");
    form::each(ui, "Offer", &mut site.offers, 0, |ui, index, offer| match offer {
        Offer::Army { price, army } => {
            forces::summary(ui, army, known.side, (Roll::Offers(place), index), known);
            form::value(ui, cost, price);
        }
        Offer::Commander { price, commander } => {
            armoury::commander_lines(ui, commander, &known.catalogue);
            form::value(ui, cost, price);
        }
        Offer::Resource { name, price } => {
            form::word(ui, ("Resource", "Sold to any army that stands here"), name, &resources);
            form::optional(ui, cost, price, "the catalogue's");
        }
    });
    forces::add_armies(ui, "Sell an army", Roll::Offers(place), known);
    match form::buttons(ui, [("Sell a commander", "Sold once"), ("Sell a resource", "Sold any number of times")]) {
        Some(0) => {
            let commander = Commander { name: "New commander".into(), ..Commander::default() };
            site.offers.push(Offer::Commander { price: 5, commander });
        }
        Some(_) => {
            site.offers.extend(resources.first().map(|name| Offer::Resource { name: name.clone(), price: None }))
        }
        None => {}
    }
}
