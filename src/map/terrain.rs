//! Kinds of terrain, which are data: the standard ones are in `assets/terrain.ron`, and a level may add its own.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::rules::vocabulary;

vocabulary! {
    /// How hard a hex is to enter (M2).
    #[strum(serialize_all = "lowercase")]
    Going is "a going" { Clear, Difficult, Impassable }
}

impl Going {
    /// The points that entering costs.
    #[must_use]
    pub fn cost(self) -> Option<i32> {
        match self {
            Self::Clear => Some(1),
            Self::Difficult => Some(2),
            Self::Impassable => None,
        }
    }
}

vocabulary! {
    /// The art that a kind of terrain is painted with.
    #[strum(serialize_all = "lowercase")]
    Landscape is "a look" { Plains, Farmland, Desert, Marsh, Hills, Snow, Mountains, Forest, Jungle, Water, Uncharted }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub letter: char,
    pub name: String,
    pub going: Going,
    pub look: Landscape,
    /// Red, green and blue, in place of the look's own colour.
    #[serde(default)]
    pub colour: Option<(u8, u8, u8)>,
    /// Gives a defender Advantageous terrain (M5), and a longer view (M7).
    #[serde(default)]
    pub high_ground: bool,
    /// In fog, an army here is seen only from the next hex (M7).
    #[serde(default)]
    pub conceals: bool,
}

impl Terrain {
    /// Where a ragged map has no hex. A map that needs it lists it among its own kinds.
    #[must_use]
    pub fn hole() -> Self {
        let (going, look) = (Going::Impassable, Landscape::Uncharted);
        Self { letter: '_', name: "Off the map".into(), going, look, colour: None, high_ground: false, conceals: false }
    }

    #[must_use]
    pub fn is_hole(&self) -> bool {
        (self.going, self.look) == (Going::Impassable, Landscape::Uncharted)
    }

    #[must_use]
    pub fn standard() -> &'static [Self] {
        static KINDS: LazyLock<Vec<Terrain>> = LazyLock::new(|| {
            ron::from_str(include_str!("../../assets/terrain.ron")).expect("the standard terrain is valid")
        });
        &KINDS
    }
}
