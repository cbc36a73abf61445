//! Changing a map's terrain, and finding what has changed.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    Grid, Hex, Map, MapSetup, Orientation, Stagger,
    land::{kind_lettered, letters, trace},
};

impl MapSetup {
    /// A map with this terrain letter in each hex, and nothing else.
    pub fn drawn(grid: Grid, letter_at: impl FnMut(Hex) -> char) -> Self {
        let first = Some(grid.first).filter(|&first| first != Hex::FIRST);
        Self { first, grid: grid.orientation, stagger: grid.stagger, terrain: rows(grid, letter_at), ..Self::default() }
    }

    /// Rewrites only the rows that it touches. Hexes off `grid`, which is this map's, are left out.
    pub fn paint(&mut self, grid: Grid, hexes: &[Hex], letter: char) {
        for (row, hexes) in hexes.iter().filter(|&&hex| grid.contains(hex)).into_group_map_by(|hex| hex.row) {
            let Some(text) = self.terrain.get_mut((row - grid.first.row) as usize) else { continue };
            let mut painted = letters(text).pad_using(grid.columns as usize, |_| '.').collect_vec();
            hexes.iter().for_each(|hex| painted[(hex.column - grid.first.column) as usize] = letter);
            *text = row_text(grid, row, painted);
        }
    }

    /// Takes the rivers, roads, labels and secrecy off some hexes. A way that crosses one is cut there.
    pub fn clear(&mut self, grid: Grid, cleared: &dyn Fn(Hex) -> bool) {
        let secret = &mut self.gm_only;
        secret.hexes.retain(|&hex| !cleared(hex));
        for labels in [&mut self.labels, &mut secret.labels] {
            labels.retain(|label| !cleared(label.at));
        }
        let cut = |points: Vec<Hex>| {
            let hexes = trace(grid, &points);
            if !hexes.iter().any(|&hex| cleared(hex)) {
                return vec![points];
            }
            hexes
                .split(|&hex| cleared(hex))
                .filter(|part| part.len() > 1)
                .map(|part| grid.turning_points(part))
                .collect()
        };
        for ways in [&mut self.rivers, &mut self.roads, &mut secret.rivers, &mut secret.roads] {
            *ways = ways.drain(..).flat_map(cut).collect();
        }
    }

    /// Redraws the terrain on another grid, and keeps the backdrop where it was under it.
    pub fn resize(&mut self, from: Grid, to: Grid, letter: char) {
        let old = self.terrain.iter().map(|row| letters(row).collect_vec()).collect_vec();
        let kept =
            |hex: Hex| old.get((hex.row - from.first.row) as usize)?.get((hex.column - from.first.column) as usize);
        let drawn = Self::drawn(to, |hex| *kept(hex).unwrap_or(&letter));
        (self.terrain, self.first, self.grid, self.stagger) = (drawn.terrain, drawn.first, drawn.grid, drawn.stagger);
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.origin = backdrop.pixel_at(from, from.centre(to.first)).into();
        }
    }
}

fn rows(grid: Grid, mut letter_at: impl FnMut(Hex) -> char) -> Vec<String> {
    let rows = grid.hexes().chunk_by(|hex| hex.row);
    rows.into_iter().map(|(row, hexes)| row_text(grid, row, hexes.map(&mut letter_at))).collect()
}

/// Spaced and indented, so that the text has the shape of the map.
fn row_text(grid: Grid, row: i32, letters: impl IntoIterator<Item = char>) -> String {
    let stands_east = grid.orientation == Orientation::Pointy && (row % 2 == 0) == (grid.stagger == Stagger::Even);
    letters.into_iter().flat_map(|letter| [' ', letter]).skip(usize::from(!stands_east)).collect()
}

impl Map {
    /// A copy with some hexes painted, without reading the rows again. An unknown letter paints nothing.
    #[must_use]
    pub fn painted(&self, hexes: &[Hex], letter: char) -> Self {
        let mut map = self.clone();
        if let Some(kind) = kind_lettered(&self.kinds, letter) {
            for &hex in hexes.iter().filter(|&&hex| self.grid.contains(hex)) {
                map.kind_at[self.grid.index(hex)] = kind as u8;
            }
        }
        map
    }

    /// A hex, and all of its terrain that is joined to it.
    #[must_use]
    pub fn region(&self, start: Hex) -> Vec<Hex> {
        let (mut region, mut seen, mut next) = (vec![start], vec![false; self.kind_at.len()], 0);
        seen[self.grid.index(start)] = true;
        while let Some(&hex) = region.get(next) {
            let alike = self.grid.neighbours(hex).filter(|&other| self.kind(other) == self.kind(start));
            region.extend(alike.filter(|&other| !std::mem::replace(&mut seen[self.grid.index(other)], true)));
            next += 1;
        }
        region
    }

    /// For each hex, by [`Grid::index`], whether it is drawn differently on an earlier map of the same grid.
    #[must_use]
    pub fn changes_since(&self, earlier: &Self) -> Vec<bool> {
        if (self.grid, &self.kinds, &self.backdrop) != (earlier.grid, &earlier.kinds, &earlier.backdrop) {
            return vec![true; self.kind_at.len()];
        }
        let mut changed = self.kind_at.iter().zip(&earlier.kind_at).map(|(now, then)| now != then).collect_vec();
        let mut mark = |hex: &Hex| changed[self.grid.index(*hex)] = true;
        // A river widens along its length, so a change anywhere shows all along it.
        for (now, then) in [(&self.rivers, &earlier.rivers), (&self.roads, &earlier.roads)] {
            if now != then {
                let [now, then] = [now, then].map(HashSet::<_>::from_iter);
                now.symmetric_difference(&then).copied().flatten().for_each(&mut mark);
            }
        }
        self.sites.symmetric_difference(&earlier.sites).for_each(&mut mark);
        let [now, then] = [self, earlier].map(|map| map.labels.iter().map(|label| label.at).collect::<HashSet<_>>());
        now.symmetric_difference(&then).for_each(&mut mark);
        changed
    }
}
