//! An army's size, which fixes its head count and moves its rating.

use super::vocabulary;

vocabulary! {
    #[derive(Default)]
    Size is "a size" { Fine, Diminutive, Tiny, Small, #[default] Medium, Large, Huge, Gargantuan, Colossal }
}

impl Size {
    #[must_use]
    pub fn units(self) -> u32 {
        [1, 10, 25, 50, 100, 200, 500, 1_000, 2_000][self as usize]
    }

    /// A Medium army's price or upkeep for a resource, for an army of this size: at least 1.
    #[must_use]
    pub fn equipment(self, for_medium: i32) -> i32 {
        let (times, over) = [(1, 8), (1, 6), (1, 4), (1, 2), (1, 1), (2, 1), (4, 1), (10, 1), (20, 1)][self as usize];
        (for_medium * times / over).max(1)
    }

    /// How far along the ladder the army's ACR stands from the CR of one unit.
    #[must_use]
    pub fn acr_steps(self) -> i32 {
        2 * (self as i32 - Self::Medium as i32)
    }
}
