//! One battle with no map, set up as a level of a single hex so that it plays and saves like any other.

use std::sync::Arc;

use super::{LEVEL_VERSION, Level, LevelSetup, Options, Placement, SideSetup, SiteKind, SiteSetup};
use crate::{
    map::{Hex, MapSetup},
    rules::{CatalogueEntry, Fault, Light, StatBlock, Weather},
};

pub(super) const FIELD: Hex = Hex::FIRST;
const SIDES: [&str; 2] = ["Attackers", "Defenders"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuickBattle {
    /// The attackers, then the defenders.
    pub line_ups: [Vec<StatBlock>; 2],
    /// The letter of a standard terrain; plains if there is none.
    pub terrain: Option<char>,
    /// The Defense of the site that the defenders hold.
    pub defense: i32,
    pub weather: Weather,
    pub light: Light,
    pub options: Options,
    /// House rules.
    pub catalogue: Vec<Arc<CatalogueEntry>>,
}

impl QuickBattle {
    pub fn level(&self) -> Result<Level, Vec<Fault>> {
        let armies = SIDES.iter().zip(&self.line_ups).flat_map(|(&side, armies)| {
            armies.iter().map(move |army| Placement::new(side.into(), FIELD, Arc::new(army.clone())))
        });
        let kinds = [SiteKind::Village, SiteKind::Town, SiteKind::Fort];
        let kind = kinds.into_iter().find(|kind| kind.usual_defense() >= self.defense).unwrap_or(SiteKind::Castle);
        let site = SiteSetup {
            holder: Some(SIDES[1].into()),
            defense: Some(self.defense),
            ..SiteSetup::new("The defences".into(), kind, FIELD)
        };
        Level::new(LevelSetup {
            weather: self.weather,
            light: self.light,
            options: self.options,
            catalogue: self.catalogue.clone(),

            sides: SIDES.map(SideSetup::named).into(),
            sites: (self.defense != 0).then_some(site).into_iter().collect(),
            armies: armies.collect(),
            ..one_hex("Quick battle", self.terrain.unwrap_or('.'))
        })
    }
}

pub(super) fn one_hex(title: &str, terrain: char) -> LevelSetup {
    let map = MapSetup { terrain: vec![terrain.into()], ..MapSetup::default() };
    LevelSetup { version: LEVEL_VERSION, title: title.into(), single_battle: true, map, ..LevelSetup::default() }
}
