//! A map as a level file writes it.

use serde::{Deserialize, Serialize};

use super::{Backdrop, Hex, Orientation, Stagger, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapSetup {
    pub grid: Orientation,
    pub stagger: Stagger,
    /// The number of the top left hex, if it is not 1.1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Hex>,
    pub kinds: Vec<Terrain>,
    /// One string of terrain letters for each row. Spaces mean nothing.
    pub terrain: Vec<String>,
    /// Each river's turning points, from source to mouth.
    pub rivers: Vec<Vec<Hex>>,
    pub roads: Vec<Vec<Hex>>,
    pub labels: Vec<Label>,
    #[serde(skip_serializing_if = "GmOnly::is_empty")]
    pub gm_only: GmOnly,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<Backdrop>,
}

/// The parts of a map that the players are not shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GmOnly {
    /// Uncharted, even with no fog, until a side comes in sight of them or the GM reveals them.
    pub hexes: Vec<Hex>,
    pub rivers: Vec<Vec<Hex>>,
    pub roads: Vec<Vec<Hex>>,
    pub labels: Vec<Label>,
}

impl GmOnly {
    #[must_use]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The name of a region or a sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub text: String,
    pub at: Hex,
    /// Degrees, clockwise.
    #[serde(default)]
    pub angle: i16,
}
