//! What a level of the Heroes rule set adds: hosts, allies to ask and mercenaries to hire.

use serde::{Deserialize, Serialize};

use crate::{
    map::Hex,
    rules::{Emblem, Hero, Levy, MusterLine},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostSetup {
    pub side: String,
    pub at: Hex,
    pub name: String,
    #[serde(default)]
    pub emblem: Option<Emblem>,
    /// Points with no line of their own.
    #[serde(default)]
    pub points: i32,
    #[serde(default)]
    pub lines: Vec<MusterLine>,
    #[serde(default)]
    pub heroes: Vec<Hero>,
}

impl HostSetup {
    #[must_use]
    pub fn muster(&self) -> Vec<MusterLine> {
        let own = (self.points != 0).then(|| MusterLine {
            source: Levy::Troops,
            name: self.name.clone(),
            points: self.points,
        });
        own.into_iter().chain(self.lines.iter().cloned()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AllySetup {
    /// The side that may ask them.
    pub side: String,
    pub name: String,
    pub points: i32,
    pub dc: i32,
    /// How long after agreeing they arrive, and where.
    pub days: u32,
    pub at: Hex,
    #[serde(default)]
    pub emblem: Option<Emblem>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompanySetup {
    pub name: String,
    /// Rabble or sworn.
    pub kind: Levy,
    /// How many points are for hire in all.
    pub points: i32,
    /// The only side that they will serve.
    #[serde(default)]
    pub side: Option<String>,
}
