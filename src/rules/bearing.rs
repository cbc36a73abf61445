//! What a battle has done to an army, and what the army has set going.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{EntryId, Fate, Phase, Weather, vocabulary};

vocabulary! {
    #[derive(Default)]
    Light is "a light" {
        #[default] #[strum(to_string = "Normal light")] Normal,
        #[strum(to_string = "Bright light")] Bright,
        #[strum(to_string = "Dim light")] Dim,
        Darkness,
    }
}

/// How a force gets about (M2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    #[default]
    Walks,
    Swims,
    Flies,
    Teleports,
}

/// What touches every army in a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ground {
    pub weather: Weather,
    pub light: Light,
    pub terrain: String,
    pub water: bool,
    pub nightfall: Option<u32>,
    pub strategy_damage: bool,
}

/// One of the Uses in an entry, by its place among the entry's effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UseId(pub EntryId, pub u8);

/// Other armies go by their number. It lasts until the battle is over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bearing {
    /// `None` is Standard.
    pub tactic: Option<EntryId>,
    /// Whether it has fought a phase, after which a new tactic takes a check.
    pub engaged: bool,
    pub using: Vec<UseId>,
    /// Each Use that it has triggered, and in which phase.
    pub used: Vec<(EntryId, Phase)>,
    pub chosen: Option<usize>,
    /// The tactics that it has attacked with in earlier Melee phases.
    pub attacked_with: Vec<EntryId>,
    pub feigned_in: Option<Phase>,
    /// The armies whose taunts it has fallen for in this phase.
    pub taunted_by: Vec<usize>,
    pub taunts_ignored: u8,
    /// What will make it take a die as the next phase begins, one for each attacker.
    pub bleeding: Vec<Arc<str>>,
    pub pinned: u16,
    pub afraid: bool,
    /// The phase in which fear keeps it from attacking.
    pub cowers_in: Option<Phase>,
    /// The fate that it is putting off, and the last phase that it fights.
    pub last_stand: Option<(Fate, Phase)>,
}

impl Bearing {
    /// Two passes make an army deaf to taunts for the battle.
    #[must_use]
    pub fn heeds_taunts(&self) -> bool {
        self.taunts_ignored < 2
    }
}

/// What outlasts a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scars {
    /// How many times it was drained today, and yesterday.
    pub drained: (u16, u16),
    pub disease: Option<Disease>,
    pub engines_lost: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Disease {
    pub penalty: u16,
    pub mending: bool,
}
