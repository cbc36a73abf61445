//! A commander's part of a stat block.

use serde::{Deserialize, Serialize};

use super::{Faults, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Commander {
    pub name: String,
    /// The modifier, not the score.
    pub charisma: i32,
    /// Ranks in Profession (soldier).
    pub ranks: i32,
    pub leadership: i32,
    pub boons: Vec<String>,
    pub message_magic: bool,
}

impl Commander {
    /// Whether an army this many hexes away is in contact (A2).
    #[must_use]
    pub fn reaches(&self, hexes: u32) -> bool {
        self.message_magic || hexes <= 1
    }

    pub fn check(&self, faults: &mut Faults) {
        if self.name.trim().is_empty() {
            faults.add("name", "the commander needs a name");
        }
        faults.in_range("charisma", self.charisma, limits::MODIFIER);
        faults.in_range("ranks", self.ranks, 0..=*limits::MODIFIER.end());
        faults.in_range("boons", self.boons.len(), 0..=limits::ENTRIES_AN_ARMY);
        faults.in_range("leadership", self.leadership, limits::MODIFIER);
    }
}
