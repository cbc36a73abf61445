//! The Sides page: sides and teams, and under Heroes the allies and mercenaries.

use egui::Ui;
use itertools::Itertools;

use super::pages::Known;
use crate::{
    level::{AllySetup, CompanySetup, LevelSetup, Period, RuleSet, SideSetup, Supply, free_name},
    map::Map,
    rules::{Cause, Emblem, Levy, limits},
    ui::form,
};

pub(super) fn show(ui: &mut Ui, setup: &mut LevelSetup, map: &Map, known: &Known) {
    let (mut renamed, is_new) = (None, known.running.is_none());
    let teams = setup.sides.iter().map(|side| side.team().to_owned()).unique().collect_vec();
    let terrains = map.kinds.iter().map(|kind| kind.name.clone()).unique().collect_vec();
    // A name is taken as it is typed, so passing through a team's would join that team and then rename it.
    let taken = [&known.sides[..], &teams].concat();
    let kept = if is_new { 0 } else { setup.sides.len() };
    form::each(ui, "Side", &mut setup.sides, kept, |ui, _, side| {
        let name = form::rename(ui, "Sides take their turns in this order", &side.name, &taken);
        renamed = name.map(|name| (side.name.clone(), name)).or(renamed.take());
        if is_new {
            let others = teams.iter().filter(|team| **team != side.name).cloned().collect_vec();
            form::maybe(ui, ("Team", "Sides of one team are allies"), &mut side.team, &others, "Its own");
        }
        if known.rules == RuleSet::Heroes {
            form::word(ui, ("Cause", "It sways allies and mercenaries' prices"), &mut side.cause, Cause::ALL);
            is_new.then(|| form::value(ui, ("Gold", "For hiring mercenaries"), &mut side.gold));
        } else {
            form::several(
                ui,
                ("Home ground", "Terrain on which it has battlefield advantage"),
                &mut side.home_ground,
                &terrains,
            );
            is_new.then(|| supply(ui, &mut side.supply));
        }
    });
    renamed.iter().for_each(|(old, new)| setup.rename_side(old, new));
    if is_new && setup.sides.len() < *limits::SIDES.end() && form::button(ui, ("Add a side", "A level has from 2 to 6"))
    {
        setup.sides.push(SideSetup::named(&free_name("Newcomers", &known.sides)));
    }
    help(ui, setup, known);
}

fn supply(ui: &mut Ui, supply: &mut Option<Supply>) {
    let mut period = supply.map(|supply| supply.every);
    let name = |period: &Option<Period>| {
        period.map_or("Off".into(), |period| format!("Draws {} each {period}", period.unit()))
    };
    form::pick(
        ui,
        ("Supply", "Whether its armies must be fed"),
        &mut period,
        [None, Some(Period::Day), Some(Period::Week)],
        name,
    );
    *supply = period.map(|every| Supply { stock: supply.map_or(50, |supply| supply.stock), every });
    if let Some(supply) = supply {
        form::value(ui, ("Stock", "What it starts with"), &mut supply.stock);
    }
}

fn help(ui: &mut Ui, setup: &mut LevelSetup, known: &Known) {
    let running = known.running.as_ref().map(|level| level.setup());
    form::each(ui, "Ally", &mut setup.allies, running.map_or(0, |old| old.allies.len()), |ui, _, ally| {
        form::text(ui, ("Name", "Who can be asked for help"), &mut ally.name);
        form::word(ui, ("Asked by", "The side that may ask"), &mut ally.side, &known.sides);
        form::value(ui, ("Army Points", "What they bring"), &mut ally.points);
        form::value(ui, ("DC", "Of the roll that wins them over"), &mut ally.dc);
        form::value(ui, ("Days", "From their yes until they arrive"), &mut ally.days);
        form::value(ui, ("Arrive at", "The hex in which they appear"), &mut ally.at);
        form::maybe(ui, ("Emblem", "For their counter"), &mut ally.emblem, Emblem::ALL, "The usual");
    });
    form::each(
        ui,
        "Company",
        &mut setup.mercenaries,
        running.map_or(0, |old| old.mercenaries.len()),
        |ui, _, company| {
            form::text(ui, ("Name", "Who is for hire"), &mut company.name);
            form::word(ui, ("Kind", "Sworn mercenaries cost more than rabble"), &mut company.kind, &Levy::MERCENARIES);
            form::value(ui, ("Army Points", "For hire in all"), &mut company.points);
            form::maybe(
                ui,
                ("Serves", "The only side that can hire them"),
                &mut company.side,
                &known.sides,
                "Any side",
            );
        },
    );
    if known.rules != RuleSet::Heroes {
        return;
    }
    match form::buttons(ui, [("Add an ally", "Help that can be asked for"), ("Add mercenaries", "A company for hire")])
    {
        Some(0) => {
            let (side, name) = (known.side_name(), "New ally".into());
            setup.allies.push(AllySetup { side, name, points: 4, dc: 12, days: 2, at: known.hex, emblem: None });
        }
        Some(_) => setup.mercenaries.push(CompanySetup {
            name: "Free company".into(),
            kind: Levy::Sworn,
            points: 5,
            side: None,
        }),
        None => {}
    }
}
