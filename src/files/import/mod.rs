//! Maps from other tools, as levels.

mod hex_key;
mod level;
mod text_lines;
mod text_mapper;
mod unpack;
mod unread_formats;
mod vocabulary;
mod ways;
mod worldographer;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use itertools::Itertools;
use serde::Serialize;

use super::{FileError, Source, disk::read_bytes, outline::Head, pictures::is_a_picture};
use crate::{
    level::{LONGEST_NOTE, Note, SiteKind},
    map::{Grid, Hex, Label, Orientation, Stagger, Terrain},
    rules::limits,
};
use vocabulary::Meaning;
use ways::Ways;

/// What stands in for terrain that has not been placed.
const PLAINS: char = '.';

/// A map that has been read. Its terrain names can be assigned before it is made a level.
#[derive(Clone, Debug)]
pub struct ImportedMap {
    title: String,
    grid: Grid,
    names: Vec<TerrainName>,
    /// Each mix of names that some hex has, as positions in `names`.
    mixes: Vec<Vec<usize>>,
    /// For each hex, its position in `mixes`. A hole has none.
    mix_at: Vec<Option<usize>>,
    places: Vec<Place>,
    /// Each with whether it is for the GM only.
    labels: Vec<(Label, bool)>,
    ways: Ways,
    secret_hexes: Vec<Hex>,
    gm_notes: Vec<Note>,
    notes: Vec<String>,
}

/// A word for terrain in the other tool's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainName {
    pub name: String,
    /// How many hexes have it.
    pub hexes: usize,
    /// The standard terrain that it stands for, unless it is unknown.
    pub letter: Option<char>,
    /// Of a hex's names, the one of highest rank decides.
    rank: u8,
}

/// What `import` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ImportSummary {
    pub columns: i32,
    pub rows: i32,
    /// Holes are not counted.
    pub hexes: usize,
    /// By the terrain's name in lower case.
    pub terrain: BTreeMap<String, usize>,
    pub unknown: Vec<String>,
    pub notes: Vec<String>,
}

impl ImportSummary {
    /// From the terrain of each hex that is no hole.
    pub fn of(grid: Grid, letters: impl Iterator<Item = char>) -> Self {
        let counts = letters.counts();
        let counted = |kind: &Terrain| Some((kind.name.to_lowercase(), *counts.get(&kind.letter)?));
        Self {
            columns: grid.columns,
            rows: grid.rows,
            hexes: counts.values().sum(),
            terrain: Terrain::standard().iter().filter_map(counted).collect(),
            unknown: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// For a level that is made from a file.
#[must_use]
pub fn title_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    crate::rules::capitalised(Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("imported map"))
}

#[derive(Clone, Debug)]
struct Place {
    at: Hex,
    kind: SiteKind,
    /// The other tool's word for it, which serves where it has no name.
    word: String,
    name: Option<String>,
    gm_only: bool,
}

impl ImportedMap {
    /// Text Mapper text, a Worldographer file or a hex key, told apart by what it holds. `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (name, bytes) = read_bytes(path)?;
        Self::from_bytes(&name, &bytes)
    }

    /// `name` is for errors, and gives the level its title.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if is_a_picture(bytes) {
            let advice =
                "give its --origin, --hex-width, --size and an --example of each terrain, or open it in the editor";
            return Err(FileError::new(name, format!("this is a picture: {advice}")));
        }
        if let Some(map) = Self::if_packed(name, bytes) {
            return map;
        }
        let source = Source::decode(name, bytes)?;
        if Head::of(&source.text) != Head::NotRon {
            return Err(source.fault_at(1, "this is one of Hexmarch's own files, and needs no importing"));
        }
        Self::in_source(&source)?.ok_or_else(|| Self::not_one(&source))
    }

    pub(super) fn if_packed(name: &str, bytes: &[u8]) -> Option<Result<Self, FileError>> {
        unpack::is_gzip(bytes).then(|| worldographer::read(&unpack::xml(name, bytes)?))
    }

    /// `None` if it is no map at all.
    pub(super) fn in_source(source: &Source) -> Result<Option<Self>, FileError> {
        if let Some(cause) = unread_formats::refusal(&source.text) {
            return Err(FileError::new(&source.name, cause));
        }
        match text_mapper::in_a_note(source) {
            Some(map) => map,
            None => hex_key::read(source)?.map_or_else(|| text_mapper::read(source), |map| Ok(Some(map))),
        }
    }

    pub(super) fn not_one(source: &Source) -> FileError {
        let lacks = "has no Text Mapper line such as `0101 forest`, and no column of hex numbers";
        source.fault_at(1, format!("this is not a map: it is no Worldographer file, {lacks}"))
    }

    /// Those that have no terrain yet, the commonest first. A hex with nothing else to go by is plains.
    #[must_use]
    pub fn unknown(&self) -> Vec<&TerrainName> {
        let unknown = self.names.iter().filter(|name| name.letter.is_none());
        unknown.sorted_by_key(|name| std::cmp::Reverse(name.hexes)).collect()
    }

    /// Has a name, known or not, stand for the standard terrain of this letter.
    pub fn assign(&mut self, name: &str, letter: char) -> Result<(), String> {
        let terrain = Terrain::standard().iter().find(|terrain| terrain.letter.eq_ignore_ascii_case(&letter));
        let terrain = terrain.ok_or_else(|| format!("'{letter}' is not the letter of a standard terrain"))?;
        let named = self.names.iter_mut().find(|known| known.name.to_lowercase() == name.to_lowercase());
        named.ok_or_else(|| format!("the map has no terrain called \"{name}\""))?.letter = Some(terrain.letter);
        Ok(())
    }

    #[must_use]
    pub fn summary(&self) -> ImportSummary {
        let letters = self.letters();
        let afloat = self.places.iter().filter(|place| !level::is_dry(letters[self.grid.index(place.at)]));
        let afloat = tallied("settlements on water are kept as labels", afloat.map(|place| &place.word));
        ImportSummary {
            unknown: self.unknown().into_iter().map(|name| name.name.clone()).collect(),
            notes: self.notes.iter().cloned().chain(afloat).collect(),
            ..ImportSummary::of(self.grid, letters.iter().flatten().copied())
        }
    }

    /// For each hex that is no hole, its terrain.
    fn letters(&self) -> Vec<Option<char>> {
        let letter_of = |mix: &Vec<usize>| {
            let placed = mix.iter().map(|&name| &self.names[name]).filter(|name| name.letter.is_some());
            placed.max_by_key(|name| name.rank).and_then(|name| name.letter).unwrap_or(PLAINS)
        };
        let letters = self.mixes.iter().map(letter_of).collect_vec();
        self.mix_at.iter().map(|mix| mix.map(|mix| letters[mix])).collect()
    }

    /// A map of holes, for a reader to fill in.
    fn blank(source: &Source, [first, last]: [Hex; 2], layout: (Orientation, Stagger)) -> Result<Self, FileError> {
        let [columns, rows] = [(first.column, last.column), (first.row, last.row)].map(|(from, to)| to - from + 1);
        let limit = limits::MAP_SIDE as i32;
        if columns.min(rows) < 1 || columns.max(rows) > limit {
            let cause = format!("the map is {columns} × {rows} hexes, but must be from 1 × 1 to {limit} × {limit}");
            return Err(FileError::new(&source.name, cause));
        }
        let grid = Grid { first, columns, rows, orientation: layout.0, stagger: layout.1 };
        grid.require_numbers().map_err(|cause| FileError::new(&source.name, cause))?;
        let (names, mixes, places, labels, ways, secret_hexes, gm_notes, notes) = Default::default();
        Ok(Self {
            title: title_of(Path::new(&source.name)),
            grid,
            mix_at: vec![None; (columns * rows) as usize],
            names,
            mixes,
            places,
            labels,
            ways,
            secret_hexes,
            gm_notes,
            notes,
        })
    }

    /// Gives every hex its terrain. A hex's key stands for its words, which are looked up once for each key.
    fn lay_terrain<K: Eq + std::hash::Hash>(
        &mut self,
        keys: &[Option<K>],
        words: impl Fn(&K) -> Vec<(String, Meaning)>,
    ) {
        let (mut mixes, mut names, mut hexes) = (HashMap::new(), HashMap::new(), Vec::new());
        for (at, key) in keys.iter().enumerate().filter_map(|(at, key)| Some((at, key.as_ref()?))) {
            let mix = *mixes.entry(key).or_insert_with(|| {
                let position = |(name, Meaning { letter, rank }): (String, Meaning)| {
                    *names.entry(name.clone()).or_insert_with(|| {
                        self.names.push(TerrainName { name, hexes: 0, letter, rank });
                        self.names.len() - 1
                    })
                };
                self.mixes.push(words(key).into_iter().map(position).unique().collect());
                hexes.push(0);
                self.mixes.len() - 1
            });
            hexes[mix] += 1;
            self.mix_at[at] = Some(mix);
        }
        for (mix, hexes) in self.mixes.iter().zip(hexes) {
            mix.iter().for_each(|&name| self.names[name].hexes += hexes);
        }
    }

    fn has(&self, hex: Hex) -> bool {
        self.grid.contains(hex) && self.mix_at[self.grid.index(hex)].is_some()
    }

    /// A long one is kept whole, as several.
    fn add_note(&mut self, at: Hex, text: &str) {
        let mut rest = text.trim();
        while !rest.is_empty() {
            let fits = &rest[..rest.floor_char_boundary(LONGEST_NOTE)];
            let end = fits.rfind(char::is_whitespace).filter(|_| fits.len() < rest.len()).unwrap_or(fits.len());
            self.gm_notes.push(Note { at, text: rest[..end].trim_end().into() });
            rest = rest[end..].trim_start();
        }
    }

    fn add_label(&mut self, text: &str, at: Hex, gm_only: bool) {
        let text = text.split_whitespace().join(" ");
        self.labels.extend((!text.is_empty()).then_some((Label { text, at, angle: 0 }, gm_only)));
    }
}

/// The top left and the bottom right of the least map that has these hexes.
fn corners_of(hexes: impl Iterator<Item = Hex> + Clone) -> [Hex; 2] {
    [i32::min, i32::max].map(|pick: fn(i32, i32) -> i32| {
        let further = |corner: Hex, hex: Hex| Hex::new(pick(corner.column, hex.column), pick(corner.row, hex.row));
        hexes.clone().reduce(further).unwrap_or(Hex::FIRST)
    })
}

/// One note for many things of a kind, as in `skipped: canyon (2), border (1)`.
fn tallied<T: std::fmt::Display + Ord + std::hash::Hash>(
    what: &str,
    things: impl IntoIterator<Item = T>,
) -> Option<String> {
    const MOST_NAMED: usize = 20;
    let counts = things.into_iter().counts();
    let more = if counts.len() > MOST_NAMED { ", and more" } else { "" };
    let named = counts.iter().sorted().take(MOST_NAMED).map(|(thing, count)| format!("{thing} ({count})")).join(", ");
    (!counts.is_empty()).then(|| format!("{what}: {named}{more}"))
}
