//! What other tools' words for terrain, places and paths mean here.

use super::ways::Way;
use crate::level::SiteKind;

#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub letter: Option<char>,
    pub rank: u8,
}

type Table<T> = &'static [(T, &'static str)];

/// Once the user has assigned it, it decides.
const UNKNOWN: Meaning = Meaning { letter: None, rank: u8::MAX };

/// Any icon outranks these.
const COLOURS: Table<char> = &[
    ('.', "white light-grey grey dark-grey light-gray gray dark-gray blue-green poisoned light-green green dark-green"),
    ('.', "light-soil soil dark-soil rock empty"),
    ('d', "dust sand"),
    ('~', "water ocean sea coast"),
];

/// A later row outranks an earlier one, so wooded hills are hills.
const COVERS: Table<char> = &[
    ('.', "bush bushes brushland grass plain plains grassland shrubland steppe savanna grazing moor moss island"),
    ('.', "blank border"),
    ('c', "fields farmland"),
    ('d', "desert beach dunes badlands"),
    ('f', "tree trees forest fir firs fir-forest woodland woods"),
    ('j', "jungle"),
    ('b', "marsh swamp swamp2 wetland wetlands bog"),
    ('h', "hill hills forest-hill forest-hills fir-hill fir-hills"),
    ('s', "tundra ice icy snow snowfields glacier"),
    ('m', "mountain mountains forest-mountain forest-mountains fir-mountain fir-mountains volcano snowcapped"),
    ('~', "lake fin shoals reefs"),
];

const DECORATIONS: &str =
    "shadow dry port red zone cliff0 cliff1 cliff2 cliff3 cliff4 cliff5 cliffs0 cliffs1 cliffs2 cliffs3";

const PLACES: Table<SiteKind> = &[
    (SiteKind::Camp, "camp"),
    (SiteKind::Village, "thorp hamlet village house inn church cathedral temple monastery"),
    (SiteKind::Watchtower, "tower watchtower lighthouse"),
    (SiteKind::Town, "town large-town"),
    (SiteKind::Fort, "keep fort"),
    (SiteKind::City, "city capital"),
    (SiteKind::Castle, "castle fortress"),
    (SiteKind::Ruin, "ruin ruins ruined shrine law chaos cave pyramid dungeon"),
];

const WAYS: Table<Way> =
    &[(Way::River, "river rivers stream creek"), (Way::Road, "road roads trail trails track highway")];

fn look_up<T: Copy>(table: Table<T>, word: &str) -> Option<(usize, T)> {
    let has_it = |(_, words): &(T, &str)| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    table.iter().position(has_it).map(|row| (row, table[row].0))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn cover(word: &str) -> Option<Meaning> {
    look_up(COVERS, word).map(|(row, letter)| Meaning { letter: Some(letter), rank: (COLOURS.len() + row) as u8 })
}

/// Places and decorations say nothing of the ground.
pub(super) fn of_text_mapper_word(word: &str) -> Option<Meaning> {
    let colour = || look_up(COLOURS, word).map(|(row, letter)| Meaning { letter: Some(letter), rank: row as u8 });
    (!is_decoration(word) && look_up(PLACES, word).is_none()).then(|| cover(word).or_else(colour).unwrap_or(UNKNOWN))
}

pub(super) fn is_decoration(word: &str) -> bool {
    DECORATIONS.split(' ').any(|known| known == word)
}

/// A name is a relief and then a cover, as in `Hills Forest Mixed`. `Flat` alone says too little.
pub(super) fn of_worldographer_name(name: &str) -> Meaning {
    let is = |wanted: &str| words(name).any(|word| word.eq_ignore_ascii_case(wanted));
    match () {
        () if is("underdark") => UNKNOWN,
        () if is("water") || is("sea") || is("ocean") => cover("lake").unwrap_or(UNKNOWN),
        () => words(name).filter_map(cover).max_by_key(|meaning| meaning.rank).unwrap_or(UNKNOWN),
    }
}

/// The most telling of some words, so a ruined castle is a ruin.
pub(super) fn place<'a>(words: impl Iterator<Item = &'a str>) -> Option<(SiteKind, &'a str)> {
    let known = words.filter_map(|word| Some((look_up(PLACES, word)?, word)));
    known.max_by_key(|((row, _), _)| *row).map(|((_, kind), word)| (kind, word))
}

pub(super) fn place_in(name: &str) -> Option<(SiteKind, &str)> {
    place(words(name))
}

pub(super) fn way_in(name: &str) -> Option<Way> {
    words(name).find_map(|word| look_up(WAYS, word)).map(|(_, way)| way)
}
