//! Text Mapper's maps: a line for each hex and each path.

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{
    ImportedMap, Place, corners_of, tallied,
    text_lines::{Description, Point, Statement},
    vocabulary,
};
use crate::{
    files::{FileError, Source},
    map::{Grid, Hex, Orientation, Stagger},
    rules::{count, limits},
};

/// Enough for every hex of the largest map to be drawn over several times.
const MOST_STATEMENTS: usize = 4 * limits::MAP_SIDE * limits::MAP_SIDE;
const MOST_LINES_NAMED: usize = 20;

#[derive(Default)]
struct Statements<'a> {
    hexes: Vec<(Point, &'a str)>,
    /// Each with its line.
    paths: Vec<(usize, Vec<Point>, &'a str)>,
    horizontal: bool,
    swapped: bool,
    skipped: Vec<usize>,
    notes: Vec<String>,
}

/// The first map that a Markdown note has fenced off, if it has any.
pub(super) fn in_a_note(source: &Source) -> Option<Result<Option<ImportedMap>, FileError>> {
    let is_a_map = |(event, _): &(Event, _)| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if kind.to_lowercase().replace('-', "").starts_with("textmapper"));
    let text = Some(&source.text).filter(|text| text.contains("```") || text.contains("~~~"))?;
    let mut maps = Parser::new(text).into_offset_iter().filter(is_a_map).map(|(_, span)| span);
    let (first, second) = (maps.next()?, maps.next());
    let lines_before = |offset: usize| text[..offset].matches('\n').count();
    let unfenced = text[first.clone()]
        .lines()
        .map(|line| line.trim_start_matches(['>', ' ']))
        .map(|line| if line.starts_with(['`', '~']) { "" } else { line });
    let alone = Source::new(&source.name, "\n".repeat(lines_before(first.start)) + &unfenced.collect_vec().join("\n"));
    let note = second.map(|span| {
        format!("line {}: the file holds a second map, and only the first is imported", lines_before(span.start) + 1)
    });
    let with_the_note = |mut map: ImportedMap| {
        map.notes.extend(note);
        map
    };
    Some(read(&alone).map(|map| map.map(with_the_note)))
}

/// `None` if it has no line for a hex.
pub(super) fn read(source: &Source) -> Result<Option<ImportedMap>, FileError> {
    let Statements { mut hexes, mut paths, horizontal, swapped, skipped, mut notes } = statements(source)?;
    let Some(floor) = hexes.iter().map(|(point, _)| point.floor).min() else { return Ok(None) };
    let upstairs =
        hexes.extract_if(.., |(point, _)| point.floor != floor).map(|(point, _)| format!("level {}", point.floor));
    notes.extend(tallied(&format!("only level {floor} is imported; hexes skipped"), upstairs));
    paths.retain(|(_, points, _)| points[0].floor == floor);
    if !skipped.is_empty() {
        let named = skipped.iter().take(MOST_LINES_NAMED).join(", ");
        notes.push(format!("skipped {}, neither hex nor path: {named}", count(skipped.len(), "line", "lines")));
    }

    let layout = (
        if horizontal { Orientation::Pointy } else { Orientation::Flat },
        if swapped { Stagger::Odd } else { Stagger::Even },
    );
    let mut map = ImportedMap::blank(source, corners_of(hexes.iter().map(|(point, _)| point.hex)), layout)?;
    map.notes = notes;
    add_hexes(&mut map, &hexes);
    add_paths(&mut map, &paths).map_err(|(line, cause)| source.fault_at(line, cause))?;
    Ok(Some(map))
}

fn statements(source: &Source) -> Result<Statements<'_>, FileError> {
    let mut found = Statements::default();
    for (line, text) in (1..).zip(source.text.lines().flat_map(|line| line.split('\r'))) {
        match Statement::of(text) {
            Statement::Ignored => continue,
            _ if found.hexes.len() + found.paths.len() + found.skipped.len() >= MOST_STATEMENTS => {
                return Err(
                    source.fault_at(line, format!("a map has at most {MOST_STATEMENTS} lines of hexes and paths"))
                );
            }
            Statement::Hex(point, rest) => found.hexes.push((point, rest)),
            Statement::Path(points, rest) => match run_of_hexes(&points, rest) {
                Some(run) => found.hexes.extend(run.into_iter().map(|point| (point, rest))),
                None => found.paths.push((line, points, rest)),
            },
            Statement::Include(name) if name.to_lowercase().contains("gridmapper") => {
                return Err(source.fault_at(line, "this is a map of squares, not of hexes"));
            }
            Statement::Include(name) if found.notes.len() < MOST_LINES_NAMED => {
                found
                    .notes
                    .push(format!("line {line}: `include {name}` is never opened, so any hexes in it are missing"));
            }
            Statement::Option(name) if name.eq_ignore_ascii_case("horizontal") => found.horizontal = true,
            Statement::Option(name) if name.eq_ignore_ascii_case("swap-even-odd") => found.swapped = true,
            Statement::Include(_) | Statement::Option(_) | Statement::Unknown => found.skipped.push(line),
        }
    }
    Ok(found)
}

/// `0101-0103 forest` fills a column or a row. With no word for terrain it is a path.
fn run_of_hexes(points: &[Point], description: &str) -> Option<Vec<Point>> {
    let &[from, to] = points else { return None };
    let words = Description::of(description).words;
    let is_terrain = |word: &str| {
        word != "border" && vocabulary::of_text_mapper_word(word).is_some_and(|meaning| meaning.letter.is_some())
    };
    let [first, last] = corners_of([from.hex, to.hex].into_iter());
    let (columns, rows) = (first.column..=last.column, first.row..=last.row);
    let is_straight = first.column == last.column || first.row == last.row;
    if !is_straight || vocabulary::way_in(&words).is_some() || !words.split_whitespace().any(is_terrain) {
        return None;
    }
    let run = columns.cartesian_product(rows).map(|(column, row)| Point { hex: Hex::new(column, row), ..from });
    // One past the limit is enough for the map to be refused.
    Some(run.take(limits::MAP_SIDE + 1).collect())
}

/// A comment, or a sentence in place of icons, is a note for the GM. No place or label is made from its words.
fn description_of(text: &str) -> Description {
    const LEAST_WORDS_OF_A_SENTENCE: usize = 3;
    const SECRECY: [&str; 2] = ["secret", "hidden"];
    let is_outside_quotes = |&(at, _): &(usize, &str)| text[..at].matches(['"', '“', '”']).count().is_multiple_of(2);
    let (icons, comment) =
        text.split_at(text.match_indices(" #").next().filter(is_outside_quotes).map_or(text.len(), |(at, _)| at));
    let mut description = Description::of(icons);
    let words = description.words.split_whitespace();
    let is_unknown =
        |word: &&str| vocabulary::of_text_mapper_word(word).is_some_and(|meaning| meaning.letter.is_none());
    let is_a_secret = words.clone().any(|word| SECRECY.contains(&word));
    // Looking words up is slow, and most lines have too few to be a sentence.
    let is_a_sentence = words.clone().count() >= LEAST_WORDS_OF_A_SENTENCE
        && words.clone().filter(is_unknown).count() >= LEAST_WORDS_OF_A_SENTENCE;
    if is_a_secret || is_a_sentence {
        let ground = words
            .take(1)
            .filter(|word| !SECRECY.contains(word))
            .map(|word| word.trim_end_matches(['.', ',', ':', ';']));
        let words = ground.filter(|word| vocabulary::place_in(word).is_none()).collect();
        return Description { words, label: None, asides: vec![text.into()] };
    }
    description.asides.push(comment.trim_start_matches([' ', '#']).into());
    description
}

fn add_hexes(map: &mut ImportedMap, hexes: &[(Point, &str)]) {
    let grid = map.grid;
    let (mut words, mut labels) = (vec![None::<String>; map.mix_at.len()], vec![None; map.mix_at.len()]);
    for &(Point { hex, .. }, text) in hexes {
        let (description, at) = (description_of(text), grid.index(hex));
        // A hex that comes again is drawn over itself.
        match &mut words[at] {
            Some(earlier) => earlier.extend([" ", &description.words]),
            none => *none = Some(description.words),
        }
        let covered = description.label.and_then(|label| labels[at].replace(label));
        description.asides.iter().chain(&covered).for_each(|text| map.add_note(hex, text));
    }
    let meanings = |word: &str| Some((word.to_owned(), vocabulary::of_text_mapper_word(word)?));
    map.lay_terrain(&words, |words| words.split_whitespace().filter_map(meanings).collect());

    // What a hex's words hold is the same for every hex that has them.
    let (mut known, mut decorations) = (vec![None; map.mixes.len()], Vec::new());
    for ((at, words), name) in grid.hexes().zip(&words).zip(labels) {
        let Some((words, mix)) = words.as_ref().zip(map.mix_at[grid.index(at)]) else { continue };
        let (place, decorated) = known[mix].get_or_insert_with(|| {
            let words = words.split_whitespace();
            (vocabulary::place(words.clone()), words.filter(|word| vocabulary::is_decoration(word)).collect_vec())
        });
        decorations.extend(decorated.iter().copied());
        match *place {
            Some((kind, word)) => map.places.push(Place { at, kind, word: word.into(), name, gm_only: false }),
            None => name.iter().for_each(|name| map.add_label(name, at, false)),
        }
    }
    map.notes.extend(tallied("decorations skipped", decorations));
    let asides = count(map.gm_notes.len(), "side note or extra label is", "side notes and extra labels are");
    map.notes.extend((!map.gm_notes.is_empty()).then(|| format!("{asides} kept for the GM")));
}

fn add_paths(map: &mut ImportedMap, paths: &[(usize, Vec<Point>, &str)]) -> Result<(), (usize, String)> {
    let mut skipped = Vec::new();
    for (line, points, text) in paths {
        let description = Description::of(text);
        let kind = description.words.split_whitespace().next().unwrap_or("with no type");
        let Some(way) = vocabulary::way_in(kind) else {
            skipped.push(kind.to_owned());
            let start = points.iter().map(|point| point.hex).find(|&hex| map.has(hex));
            description.label.zip(start).inspect(|(label, at)| map.add_label(label, *at, false));
            continue;
        };
        let (grid, legs) = (map.grid, points.iter().tuple_windows());
        let steps = legs.flat_map(|(from, to)| steps(grid, from.hex, to.hex));
        let hexes = [points[0].hex].into_iter().chain(steps).take(limits::WAY_HEXES + 1).collect_vec();
        map.add_way(way, &hexes, false).map_err(|cause| (*line, cause))?;
        let on_map = hexes.into_iter().filter(|&hex| map.has(hex)).collect_vec();
        description.label.zip(on_map.get(on_map.len() / 2)).inspect(|(label, at)| map.add_label(label, **at, false));
    }
    map.notes.extend(tallied("paths that are neither river nor road skipped", skipped));
    Ok(())
}

/// The hexes after `from` up to `to`. Text Mapper measures in column and row numbers, so its lines are not straight.
fn steps(grid: Grid, from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    const FROM_A_LOW_COLUMN: [(i32, i32); 6] = [(-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];
    const FROM_A_HIGH_COLUMN: [(i32, i32); 6] = [(-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)];
    let turned =
        move |hex: Hex| if grid.orientation == Orientation::Flat { hex } else { Hex::new(hex.row, hex.column) };
    let goal = turned(to);
    let step = move |&hex: &Hex| {
        let is_low = (hex.column & 1 == 0) == (grid.stagger == Stagger::Even);
        let around = if is_low { FROM_A_LOW_COLUMN } else { FROM_A_HIGH_COLUMN };
        let around = around.map(|(east, south)| Hex::new(hex.column + east, hex.row + south));
        let gap = |next: &Hex| i64::from(next.column - goal.column).pow(2) + i64::from(next.row - goal.row).pow(2);
        around.into_iter().min_by_key(gap).filter(|_| hex != goal)
    };
    std::iter::successors(Some(turned(from)), step).skip(1).map(turned)
}
