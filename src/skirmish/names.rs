//! Names for places and people, put together from parts.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::Lots;

const ROOTS: [&str; 24] = [
    "Alder", "Ash", "Barley", "Briar", "Cold", "Crow", "Elm", "Fallow", "Flint", "Gorse", "Hart", "Heron", "Lark",
    "Mallow", "Nettle", "Otter", "Pike", "Rook", "Rush", "Sedge", "Tansy", "Thistle", "Wren", "Yarrow",
];
const ENDINGS: [&str; 10] = ["by", "combe", "cote", "field", "gate", "holt", "mead", "stead", "wick", "worth"];
const RANKS: [&str; 5] = ["Captain", "Marshal", "Warden", "Reeve", "Bailiff"];
const GIVEN: [&str; 14] = [
    "Aldith", "Bram", "Corwen", "Edda", "Fulk", "Gisla", "Hamon", "Ivetta", "Joss", "Linnet", "Maro", "Osric",
    "Sibley", "Wystan",
];

pub(super) struct Names {
    roots: Vec<&'static str>,
    endings: Vec<&'static str>,
    people: Vec<String>,
    /// How many places and people have been named.
    given: (usize, usize),
}

impl Names {
    pub fn shuffled(lots: &mut Lots) -> Self {
        let people = RANKS.iter().cartesian_product(GIVEN).map(|(rank, name)| format!("{rank} {name}")).collect();
        let mut names = Self { roots: ROOTS.into(), endings: ENDINGS.into(), people, given: (0, 0) };
        names.roots.shuffle(lots);
        names.endings.shuffle(lots);
        names.people.shuffle(lots);
        names
    }

    pub fn region(&mut self) -> &'static str {
        self.given.0 += 1;
        self.roots[self.given.0 % ROOTS.len()]
    }

    pub fn place(&mut self) -> String {
        format!("{}{}", self.region(), self.endings[self.given.0 % ENDINGS.len()])
    }

    pub fn person(&mut self) -> String {
        self.given.1 += 1;
        let name = &self.people[self.given.1 % self.people.len()];
        match self.given.1 / self.people.len() {
            0 => name.clone(),
            again => format!("{name} of {}", self.roots[again % ROOTS.len()]),
        }
    }
}
