//! A map as a level file writes it.

use serde::{Deserialize, Serialize};

use super::{Backdrop, Hex, Orientation, Stagger, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapSetup {
    pub grid: Orientation,
    pub stagger: Stagger,
    pub kinds: Vec<Terrain>,
    /// One string of terrain letters for each row. Spaces mean nothing.
    pub terrain: Vec<String>,
    /// Each river's turning points, from source to mouth.
    pub rivers: Vec<Vec<Hex>>,
    pub roads: Vec<Vec<Hex>>,
    pub labels: Vec<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<Backdrop>,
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
