//! Settlements and strongholds (M5).

use serde::{Deserialize, Serialize};

use crate::{
    map::Hex,
    rules::{Building, vocabulary},
};

vocabulary! {
    #[strum(serialize_all = "lowercase")]
    SiteKind is "a kind of site" { Camp, Ruin, Village, Watchtower, Town, Fort, City, Castle }
}

impl SiteKind {
    #[must_use]
    pub fn usual_defense(self) -> i32 {
        match self {
            Self::Camp | Self::Ruin => 0,
            Self::Village => 1,
            Self::Watchtower | Self::Town => 2,
            Self::Fort | Self::City => 4,
            Self::Castle => 6,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteSetup {
    pub name: String,
    pub kind: SiteKind,
    pub at: Hex,
    #[serde(default)]
    pub holder: Option<String>,
    #[serde(default)]
    pub defense: Option<i32>,
    /// What makes it a stronghold, under the Heroes rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub buildings: Vec<Building>,
    /// Unknown to other teams until they enter its hex or the GM reveals it.
    #[serde(default)]
    pub hidden: bool,
    /// Under Supply: what it adds to its holder's stock at each draw, and what can be bought there.
    #[serde(default)]
    pub income: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<super::Offer>,
}

impl SiteSetup {
    /// Unheld, in plain sight, and with its kind's usual Defense.
    #[must_use]
    pub fn new(name: String, kind: SiteKind, at: Hex) -> Self {
        Self {
            name,
            kind,
            at,
            holder: None,
            defense: None,
            buildings: Vec::new(),
            hidden: false,
            income: 0,
            offers: Vec::new(),
        }
    }

    #[must_use]
    pub fn defense(&self) -> i32 {
        self.defense.unwrap_or(self.kind.usual_defense())
    }
}
