//! A hex key that is kept as a spreadsheet: a row for each hex, or for each thing in one.

mod columns;

use std::{collections::BTreeSet, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{ImportedMap, Place, corners_of, vocabulary};
use crate::{
    files::{
        FileError, Source,
        cells::{self, Row},
        stat_text::yes_or_no,
    },
    level::SiteKind,
    map::{Hex, Orientation, Stagger},
    rules::{count, fold},
};
use columns::Columns;

const MOST_NAMED: usize = 12;

/// What a note's reader would not show: comments, the target of a link, and marks of emphasis.
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)%%.*?(?:%%|$)|<!--.*?(?:-->|$)|\[\[(?:[^\]|]*\|)?|\]\]|\*+").expect("the pattern is valid")
});

type Key<'a> = (&'a [Row], Columns);

/// `None` if the file has no hex key.
pub(super) fn read(source: &Source) -> Result<Option<ImportedMap>, FileError> {
    let visible = source.sheets.iter().filter(|sheet| !sheet.is_hidden);
    let mut keys = visible.filter_map(|sheet| Some((sheet, Columns::of(&sheet.rows, true)?)));
    if let Some((sheet, columns)) = keys.next() {
        let mut map = map_of(source, &[(&sheet.rows, columns)])?;
        map.notes.extend(
            keys.map(|(other, _)| format!("the sheet {} holds another key, which is not imported", other.name)),
        );
        return Ok(Some(map));
    }
    let text = cells::with_plain_breaks(&source.text);
    let refuse = |cause| FileError::new(&source.name, cause);
    // A note may have a table for each region.
    let tables = cells::in_markdown(&text).map_err(refuse)?;
    let keys = tables.iter().filter_map(|rows| Some((&rows[..], Columns::of(rows, true)?))).collect_vec();
    if !keys.is_empty() {
        return map_of(source, &keys).map(Some);
    }
    for separator in cells::SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator))) {
        let rows = cells::delimited(&text, separator, 1).map_err(refuse)?;
        // With tabs and no header, a hex number at the start of a line is Text Mapper's.
        if let Some(columns) = Columns::of(&rows, separator != b'\t') {
            return map_of(source, &[(&rows, columns)]).map(Some);
        }
    }
    Ok(None)
}

fn map_of(source: &Source, keys: &[Key]) -> Result<ImportedMap, FileError> {
    let rows = keys.iter().flat_map(|(rows, columns)| rows[columns.top..].iter().map(move |row| (row, columns)));
    let (keyed, skipped): (Vec<_>, Vec<_>) = rows
        .map(|(row, columns)| columns.hex_of(row).map(|hex| (hex, row, columns)).ok_or(row.line))
        .partition_result();
    let corners = corners_of(keyed.iter().map(|(hex, ..)| *hex));
    let mut map = ImportedMap::blank(source, corners, (Orientation::Flat, Stagger::Even))?;
    let (mut terrain, mut named, mut disagreeing) = (vec![None; map.mix_at.len()], BTreeSet::new(), BTreeSet::new());
    for &(at, row, columns) in &keyed {
        let (known, ground) = (terrain[map.grid.index(at)].get_or_insert(""), cell(row, columns.terrain));
        if known.is_empty() {
            *known = ground;
        } else if !ground.is_empty() && !ground.eq_ignore_ascii_case(known) {
            disagreeing.insert(at);
        }
        add_names(&mut map, at, (row, columns), &mut named);
        add_notes(&mut map, at, (row, columns));
    }
    let meaning = |text: &&str| (!text.is_empty()).then(|| (text.to_string(), vocabulary::of_free_text(text)));
    map.lay_terrain(&terrain, |text| meaning(text).into_iter().collect());

    let (notes, features, blank) =
        (map.gm_notes.len(), map.labels.len(), terrain.iter().filter(|ground| **ground == Some("")).count());
    let news = [
        (notes, format!("{} kept for the GM", count(notes, "description is", "descriptions are"))),
        (features, format!("{} shown to the GM only", count(features, "feature is", "features are"))),
        (blank, format!("{} no terrain, and so plains", count(blank, "hex has", "hexes have"))),
        (
            disagreeing.len(),
            format!("the first of several terrains is used for {}", disagreeing.iter().take(MOST_NAMED).join(", ")),
        ),
        (
            skipped.len(),
            format!(
                "skipped {} with no hex number: {}",
                count(skipped.len(), "line", "lines"),
                skipped.iter().take(MOST_NAMED).join(", ")
            ),
        ),
    ];
    map.notes.extend(news.into_iter().filter(|(things, _)| *things > 0).map(|(_, note)| note));
    Ok(map)
}

/// Blank if it says that there is nothing.
fn cell(row: &Row, column: Option<usize>) -> &str {
    column.map(|column| row.cell(column)).filter(|text| yes_or_no(text) != Some(false)).unwrap_or_default()
}

/// A name that comes again in its hex is the same place.
fn add_names(map: &mut ImportedMap, at: Hex, (row, columns): (&Row, &Columns), named: &mut BTreeSet<(Hex, String)>) {
    let mut new_name_in = |column| {
        let name = UNSEEN.replace_all(cell(row, column), "").split_whitespace().join(" ");
        (!name.is_empty() && named.insert((at, fold(&name)))).then_some(name)
    };
    if let Some(name) = new_name_in(columns.settlement) {
        let (kind, word) = vocabulary::place_in(&name).unwrap_or((SiteKind::Village, "village"));
        let gm_only = yes_or_no(cell(row, columns.secrecy)) == Some(true);
        map.places.push(Place { at, kind, word: word.into(), name: Some(name.clone()), gm_only });
    }
    new_name_in(columns.feature).inspect(|name| map.add_label(name, at, true));
}

fn add_notes(map: &mut ImportedMap, at: Hex, (row, columns): (&Row, &Columns)) {
    for (column, lead) in columns.notes.iter().take_while(|(column, _)| *column < row.cells.len()) {
        // Commas that were not quoted cut the last cell into several.
        let is_last = columns.width == Some(column + 1);
        let text = if is_last {
            row.cells[*column..].iter().filter(|part| !part.is_empty()).join(", ")
        } else {
            row.cell(*column).into()
        };
        if !text.is_empty() && yes_or_no(&text) != Some(false) {
            map.add_note(at, &format!("{lead}{}", text.replace("[[", "").replace("]]", "")));
        }
    }
}
