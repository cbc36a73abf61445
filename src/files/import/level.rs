//! An imported map as a sandbox with no armies yet.

use std::collections::HashSet;

use itertools::Itertools;

use super::{ImportedMap, Place};
use crate::{
    level::{LevelSetup, SiteSetup},
    map::{GmOnly, Going, Label, MapSetup, Terrain},
    rules::{capitalised, fold},
};

pub(super) fn is_dry(letter: Option<char>) -> bool {
    Terrain::standard().iter().any(|kind| Some(kind.letter) == letter && kind.going != Going::Impassable)
}

impl ImportedMap {
    /// It passes every check, whatever has been assigned.
    #[must_use]
    pub fn level(&self) -> LevelSetup {
        let (grid, letters, hole) = (self.grid, self.letters(), Terrain::hole());
        let (sites, displaced) = self.sites(&letters);
        let (labels, secret_labels) = self.labels.iter().cloned().chain(displaced).partition_map(|(label, gm_only)| {
            if gm_only { itertools::Either::Right(label) } else { itertools::Either::Left(label) }
        });
        let ([rivers, roads], [secret_rivers, secret_roads]) = (self.ways.joined(false), self.ways.joined(true));
        let terrain = MapSetup::drawn(grid, |hex| letters[grid.index(hex)].unwrap_or(hole.letter));
        let map = MapSetup {
            kinds: letters.contains(&None).then_some(hole).into_iter().collect(),
            rivers,
            roads,
            labels,
            gm_only: GmOnly {
                hexes: self.secret_hexes.clone(),
                labels: secret_labels,
                rivers: secret_rivers,
                roads: secret_roads,
            },
            ..terrain
        };
        LevelSetup { sites, notes: self.gm_notes.clone(), ..LevelSetup::sandbox(&self.title, map) }
    }

    /// A hex has room for one site, and water for none. The other places become labels.
    fn sites(&self, letters: &[Option<char>]) -> (Vec<SiteSetup>, Vec<(Label, bool)>) {
        let (mut sites, mut labels, mut hexes, mut names) = (Vec::new(), Vec::new(), HashSet::new(), HashSet::new());
        // Open places come first, so that no name that the players see is shaped by a secret.
        for Place { at, kind, word, name, gm_only } in self.places.iter().sorted_by_key(|place| place.gm_only).cloned()
        {
            let word = capitalised(word.replace(['-', '_'], " "));
            if !is_dry(letters[self.grid.index(at)]) || !hexes.insert(at) {
                labels.push((Label { text: name.unwrap_or(word), at, angle: 0 }, gm_only));
                continue;
            }
            let mut name = name.unwrap_or_else(|| format!("{word} {at}"));
            while !names.insert(fold(&name)) {
                name = format!("{name} ({at})");
            }
            let (holder, defense, buildings, income, offers) = Default::default();
            sites.push(SiteSetup { name, kind, at, holder, defense, buildings, hidden: gm_only, income, offers });
        }
        (sites, labels)
    }
}
