//! The Level page: title, briefing, rules and options.

use egui::Ui;

use super::pages::Known;
use crate::{
    level::{LevelSetup, RuleSet},
    rules::{Light, Weather},
    ui::{form, theme::heading},
};

pub(super) const TITLE: form::Words = ("Title", "It also names the level's file");
pub(super) const RULES: form::Words = ("Rules", "Armies have stat blocks; Heroes has hosts of Army Points");

pub(super) fn show(ui: &mut Ui, setup: &mut LevelSetup, known: &Known) {
    form::text(ui, TITLE, &mut setup.title);
    form::prose(
        ui,
        ("Briefing", "The briefing, which the players read before they begin."),
        &mut setup.briefing,
        110.0,
    );
    let usual = if setup.objectives.is_empty() { "none" } else { "100" };
    form::optional(ui, ("Last day", "The game is drawn when this day ends"), &mut setup.last_day, usual);
    let options = &mut setup.options;
    if known.running.is_none() {
        form::word(ui, RULES, &mut setup.rules, RuleSet::ALL);
        form::word(ui, ("Weather", "On the first day"), &mut setup.weather, Weather::ALL);
        form::word(ui, ("Light", "On the first day"), &mut setup.light, Light::ALL);
        heading(ui, "Options");
        form::switch(ui, ("Fog", "Each side sees only what its forces and sites can"), &mut options.fog);
        form::switch(ui, ("No odds", "Nobody is shown the chances of a fight"), &mut options.no_odds);
    }
    if setup.rules == RuleSet::Heroes {
        form::switch(
            ui,
            ("Swift battle", "A lost Army Check costs a sixth of the starting points"),
            &mut options.swift_battle,
        );
        let figures = &mut setup.heroes;
        heading(ui, "Figures");
        form::value(ui, ("Speed", "Of every host"), &mut figures.speed);
        form::value(ui, ("Gathered a day", "Points that a stronghold turns out each day"), &mut figures.gathered_a_day);
        form::value(ui, ("Rabble price", "Gold for one point"), &mut figures.rabble_price);
        form::value(ui, ("Sworn price", "Gold for one point"), &mut figures.sworn_price);
        form::optional(ui, ("Stamina", "A party's, in rounds"), &mut figures.stamina, "by the hosts' size");
        return;
    }
    form::switch(ui, ("Strategy damage", "Bold strategies hit harder"), &mut options.strategy_damage);
    form::switch(ui, ("Veterans", "Victors learn tactics and boons"), &mut options.veterans);
    form::switch(ui, ("Hero moments", "The GM may give the party a part in each battle"), &mut options.hero_moments);
    form::optional(
        ui,
        ("Nightfall", "Night ends a battle after this many Melee phases"),
        &mut options.nightfall,
        "never",
    );
    heading(ui, "Campaign");
    form::optional(ui, ("Sequel", "The level that follows a win for the first side"), &mut setup.sequel, "none");
    let about = "Armies that are here only if they survived the chapter before";
    form::several(ui, ("Carried over", about), &mut setup.carried_over, &known.forces);
}
