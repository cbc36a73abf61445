//! Sets of teams: who saw a report, and who has explored each hex.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{level::TeamId, rules::limits};

/// A set of teams, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Teams(u8);

impl Teams {
    pub const ALL: Self = Self(u8::MAX);

    #[must_use]
    pub fn has(self, team: TeamId) -> bool {
        self.meets(team.into())
    }

    #[must_use]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[must_use]
    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[must_use]
    pub fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl From<TeamId> for Teams {
    fn from(team: TeamId) -> Self {
        Self(1 << team.0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Teams {
    fn from_iter<I: IntoIterator<Item = T>>(teams: I) -> Self {
        teams.into_iter().fold(Self::default(), Self::with)
    }
}

/// Some teams for each hex. A save writes it as runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Teams, u16)>", into = "Vec<(Teams, u16)>")]
pub(in crate::game) struct Layer(pub Arc<Vec<Teams>>);

impl From<Vec<(Teams, u16)>> for Layer {
    fn from(runs: Vec<(Teams, u16)>) -> Self {
        let hexes = runs.into_iter().flat_map(|(teams, length)| std::iter::repeat_n(teams, length.into()));
        Self(Arc::new(hexes.take(limits::MAP_SIDE.pow(2) + 1).collect()))
    }
}

impl From<Layer> for Vec<(Teams, u16)> {
    fn from(layer: Layer) -> Self {
        let runs = layer.0.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(u16::MAX.into()));
        runs.map(|run| (run[0], run.len() as u16)).collect()
    }
}
