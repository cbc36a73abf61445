//! A level as its file writes it. `docs/levels.md` describes each field.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AllySetup, CompanySetup, Goal, HostSetup, SiteSetup, Supply};
use crate::{
    map::{Hex, MapSetup},
    rules::{CatalogueEntry, Cause, HeroFigures, Light, StatBlock, Weather, is_default, vocabulary},
};

vocabulary! {
    #[derive(Default)]
    #[strum(serialize_all = "lowercase")]
    RuleSet is "a rule set" { #[default] Armies, Heroes }
}

impl RuleSet {
    /// What one force is called, and several.
    #[must_use]
    pub fn force_nouns(self) -> (&'static str, &'static str) {
        if self == Self::Heroes { ("host", "hosts") } else { ("army", "armies") }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelSetup {
    pub version: u32,
    pub title: String,
    pub briefing: String,
    pub rules: RuleSet,
    pub last_day: Option<u32>,
    pub weather: Weather,
    pub light: Light,
    pub options: Options,
    /// House rules: entries that are added to the catalogue, or replace one of the same name.
    pub catalogue: Vec<Arc<CatalogueEntry>>,
    /// The game is one battle, which every army can retreat from.
    pub single_battle: bool,
    pub map: MapSetup,
    pub sides: Vec<SideSetup>,
    pub sites: Vec<SiteSetup>,
    pub armies: Vec<Placement>,
    pub hosts: Vec<HostSetup>,
    pub allies: Vec<AllySetup>,
    pub mercenaries: Vec<CompanySetup>,
    pub heroes: HeroFigures,
    pub objectives: Vec<Objective>,
    pub events: Vec<Event>,
    /// The next chapter of a campaign: a shipped level's id, or the name of one of the user's levels.
    pub sequel: Option<String>,
    /// The armies that stand for survivors of the chapter before, and are left out if they did not survive it.
    pub carried_over: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}

impl LevelSetup {
    /// Every army, reinforcements last.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.armies.iter().chain(self.events.iter().flat_map(|event| &event.armies))
    }

    /// Every host, reinforcements last.
    pub fn all_hosts(&self) -> impl Iterator<Item = &HostSetup> {
        self.hosts.iter().chain(self.events.iter().flat_map(|event| &event.hosts))
    }

    /// Of every army and host, reinforcements included.
    pub fn force_names(&self) -> impl Iterator<Item = &String> {
        self.placements().map(|placed| &placed.army.name).chain(self.all_hosts().map(|host| &host.name))
    }

    /// Whether it is part of a campaign.
    #[must_use]
    pub fn is_a_chapter(&self) -> bool {
        self.sequel.is_some() || !self.carried_over.is_empty()
    }
}

/// What the GM alone can read about a hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub at: Hex,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Night falls after this many Melee phases.
    pub nightfall: Option<u32>,
    /// A lost Army Check costs a sixth of the starting points.
    pub swift_battle: bool,
    pub fog: bool,
    pub strategy_damage: bool,
    pub veterans: bool,
    /// The GM may give the heroes a part in an Armies battle.
    pub hero_moments: bool,
    /// Nobody is shown the chances of a fight.
    pub no_odds: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideSetup {
    pub name: String,
    #[serde(default)]
    pub team: Option<String>,
    #[serde(default)]
    pub cause: Cause,
    #[serde(default)]
    pub gold: i32,
    #[serde(default)]
    pub supply: Option<Supply>,
    /// The kinds of terrain on which its armies have Battlefield advantage.
    #[serde(default)]
    pub home_ground: Vec<String>,
}

impl SideSetup {
    #[must_use]
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), team: None, cause: Cause::default(), gold: 0, supply: None, home_ground: Vec::new() }
    }

    /// A side with no team is a team by itself.
    #[must_use]
    pub fn team(&self) -> &str {
        self.team.as_ref().unwrap_or(&self.name)
    }
}

/// An army, and where it enters the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub side: String,
    pub at: Hex,
    /// The name of a commander who rides with another army.
    #[serde(default)]
    pub led_by: Option<String>,
    /// Out of contact, wherever its commander is.
    #[serde(default)]
    pub cut_off: bool,
    /// Unseen by its enemies until they meet it or the GM reveals it.
    #[serde(default)]
    pub hidden: bool,
    /// The tactics and the boons that it has earned, as in an earlier chapter, and has still to choose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub promotions: Promotions,
    pub army: Arc<StatBlock>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Promotions {
    pub tactics: u8,
    pub boons: u8,
}

impl Placement {
    /// In plain sight, and under its own commander or officers.
    #[must_use]
    pub fn new(side: String, at: Hex, army: Arc<StatBlock>) -> Self {
        Self { side, at, led_by: None, cut_off: false, hidden: false, promotions: Promotions::default(), army }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub team: String,
    pub goal: Goal,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub when: Trigger,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub weather: Option<Weather>,
    #[serde(default)]
    pub light: Option<Light>,
    /// Sides, and what is added to each one's stock.
    #[serde(default)]
    pub supplies: Vec<(String, i32)>,
    #[serde(default)]
    pub armies: Vec<Placement>,
    #[serde(default)]
    pub hosts: Vec<HostSetup>,
    /// Armies that lose contact with their commanders.
    #[serde(default)]
    pub cut_off: Vec<String>,
    /// Armies that are no longer cut off.
    #[serde(default)]
    pub reconnect: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    /// As this day begins.
    Day(u32),
    /// The first time that an army, of this side or of any, enters the hex.
    Entered {
        hex: Hex,
        #[serde(default)]
        side: Option<String>,
    },
}
