//! What a level says under the option Supply.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{Catalogue, Commander, StatBlock, vocabulary};

vocabulary! {
    /// Daily rations, or a weekly treasury.
    #[strum(serialize_all = "lowercase")]
    Period is "a period" { Day, Week }
}

impl Period {
    #[must_use]
    pub fn days(self) -> u32 {
        if self == Self::Day { 1 } else { 7 }
    }

    /// The Morale that an army loses by going without.
    #[must_use]
    pub fn hunger(self) -> i32 {
        if self == Self::Day { 1 } else { 2 }
    }

    #[must_use]
    pub fn unit(self) -> &'static str {
        if self == Self::Day { "rations" } else { "BP" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub stock: i32,
    pub every: Period,
}

/// Something that a site's holder can buy. An army or a commander is sold once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Offer {
    Army {
        price: u16,
        army: Arc<StatBlock>,
    },
    Commander {
        price: u16,
        commander: Commander,
    },
    Resource {
        name: String,
        /// For a Medium army, in place of the catalogue's.
        #[serde(default)]
        price: Option<u16>,
    },
}

impl Offer {
    /// A resource has no price until it is known what army it is for.
    #[must_use]
    pub fn price(&self, catalogue: &Catalogue, army: Option<&StatBlock>) -> Option<i32> {
        match self {
            Self::Army { price, .. } | Self::Commander { price, .. } => Some((*price).into()),
            Self::Resource { name, price } => {
                catalogue.find(name).zip(army).map(|(held, army)| held.cost(price.unwrap_or(held.entry.price), army))
            }
        }
    }
}
