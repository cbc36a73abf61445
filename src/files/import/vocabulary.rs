//! What other tools' words for terrain, places and paths mean here.

use itertools::Itertools;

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
    ('~', "water ocean sea coast coastal"),
];

/// A later row outranks an earlier one, so wooded hills are hills.
const COVERS: Table<char> = &[
    ('.', "bush bushes brushland grass plain plains grassland shrubland steppe savanna grazing moss island"),
    ('.', "clear steppes rough open countryside meadow meadows prairie grasslands heath"),
    ('.', "blank border"),
    ('c', "fields farmland farms"),
    ('d', "desert deserts beach dune dunes badlands barren wasteland wastes dead_lands dead_soil"),
    ('f', "tree trees forest forests forested fir firs woodland woodlands wood woods"),
    ('j', "jungle jungles"),
    ('b', "marsh marshes swamp swamps swamp2 wetland wetlands bog fen fens moor moors mud"),
    ('h', "hill hills foothills cliffs fin"),
    ('s', "tundra ice icy snow snowfields glacier"),
    ('m', "mountain mountains peak peaks volcano volcanoes snowcapped"),
    ('~', "lake shoals reefs"),
];

const DECORATIONS: &str = "shadow dry port red zone cliff0 cliff1 cliff2 cliff3 cliff4 cliff5 cliffs0 cliffs1 cliffs2 cliffs3 \
    battle naval_battle gate oasis bubble stone needle";

/// The icon sets join these to a word for terrain or for a place, as in `heavy_deciduous_forest`.
const QUALIFIERS: &str = "apoc light heavy deciduous evergreen dead green sandy rocky deep named inactive extinct ridge ridges \
    caves land lands field flats capital large small scale underwater";

const PLACES: Table<SiteKind> = &[
    (SiteKind::Camp, "camp mining"),
    (SiteKind::Village, "thorp hamlet village house inn church cathedral temple monastery"),
    (SiteKind::Watchtower, "tower watchtower lighthouse"),
    (SiteKind::Town, "town"),
    (SiteKind::Fort, "keep fort"),
    (SiteKind::City, "city capital metropolis"),
    (SiteKind::Castle, "castle fortress palace"),
    (SiteKind::Ruin, "ruin ruins ruined shrine law chaos cave pyramid dungeon monument"),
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

fn colour(word: &str) -> Option<Meaning> {
    look_up(COLOURS, word).map(|(row, letter)| Meaning { letter: Some(letter), rank: row as u8 })
}

/// The parts of an icon's name that say what it is. A name of qualifiers alone, such as `capital`, is its last part.
fn telling_parts(word: &str) -> Vec<&str> {
    let word = word.trim_end_matches("_small_scale");
    let parts = words(word).filter(|part| !QUALIFIERS.split_whitespace().contains(part)).collect_vec();
    if parts.is_empty() { words(word).last().into_iter().collect() } else { parts }
}

/// Places and decorations say nothing of the ground. A name with a part that is not known is unknown as a whole.
pub(super) fn of_text_mapper_word(word: &str) -> Option<Meaning> {
    if is_decoration(word) || place([word].into_iter()).is_some() {
        return None;
    }
    let known = |word: &str| cover(word).or_else(|| colour(word));
    let by_its_parts = || {
        let parts: Option<Vec<_>> = telling_parts(word).into_iter().map(known).collect();
        parts?.into_iter().max_by_key(|meaning| meaning.rank)
    };
    Some(known(word.trim_start_matches("apoc-")).or_else(by_its_parts).unwrap_or(UNKNOWN))
}

pub(super) fn is_decoration(word: &str) -> bool {
    DECORATIONS.split_whitespace().contains(&word.trim_start_matches("apoc-"))
}

/// As in `Plains, Imperial Highway` or `Hills / Badlands`: the first part that is known.
pub(super) fn of_free_text(text: &str) -> Meaning {
    let ground = |word: &str| cover(word).or_else(|| colour(word).filter(|meaning| meaning.letter != Some('.')));
    let of_a_part = |part: &str| {
        let is_ashore =
            words(part).any(|word| ["dry", "shore", "bed", "side"].iter().any(|dry| dry.eq_ignore_ascii_case(word)));
        let meanings = words(part).filter_map(ground).filter(|meaning| !(is_ashore && meaning.letter == Some('~')));
        meanings.max_by_key(|meaning| meaning.rank)
    };
    text.split([',', '/', ';', '(', '&', '\n']).find_map(of_a_part).unwrap_or(UNKNOWN)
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
    let of_an_icon = |word: &'a str| {
        let parts: Option<Vec<_>> = telling_parts(word).into_iter().map(|part| look_up(PLACES, part)).collect();
        Some((
            parts?.into_iter().max_by_key(|(row, _)| *row)?,
            word.trim_start_matches("apoc-").trim_end_matches("_small_scale"),
        ))
    };
    let known = words.filter_map(of_an_icon);
    known.max_by_key(|((row, _), _)| *row).map(|((_, kind), word)| (kind, word))
}

pub(super) fn place_in(name: &str) -> Option<(SiteKind, &str)> {
    place(words(name))
}

pub(super) fn way_in(name: &str) -> Option<Way> {
    words(name).find_map(|word| look_up(WAYS, word)).map(|(_, way)| way)
}
