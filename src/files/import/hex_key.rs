//! A hex key that is kept as a spreadsheet: a row for each hex, or for each thing in one.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{ImportedMap, Place, text_lines::Statement, vocabulary};
use crate::{
    files::{
        FileError, Source,
        cells::{self, Row},
    },
    level::SiteKind,
    map::{Hex, Orientation, Stagger},
    rules::{count, fold},
};

/// A header, if there is one, is among this many rows.
const TOP: usize = 12;

/// Which column holds what.
#[derive(Default)]
struct Columns {
    /// The hex's number, or its column and its row.
    hex: Vec<usize>,
    terrain: Option<usize>,
    /// Only a column that is headed as one of settlements is shown to the players.
    settlement: Option<usize>,
    feature: Option<usize>,
    descriptions: Vec<usize>,
}

/// `None` if the file has no hex key.
pub(super) fn read(source: &Source) -> Result<Option<ImportedMap>, FileError> {
    let mut keys = source
        .sheets
        .iter()
        .filter(|sheet| !sheet.is_hidden)
        .filter_map(|sheet| Some((sheet, columns_of(&sheet.rows, true)?)));
    if let Some((sheet, columns)) = keys.next() {
        let mut map = map_of(source, &sheet.rows, &columns)?;
        map.notes.extend(
            keys.map(|(other, _)| format!("the sheet {} holds another key, which is not imported", other.name)),
        );
        return Ok(Some(map));
    }
    let text = cells::with_plain_breaks(&source.text);
    let refuse = |cause| FileError::new(&source.name, cause);
    for separator in cells::SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator))) {
        let rows = cells::delimited(&text, separator, 1).map_err(refuse)?;
        // With tabs and no header, a hex number at the start of a line is Text Mapper's.
        if let Some(columns) = columns_of(&rows, separator != b'\t') {
            return map_of(source, &rows, &columns).map(Some);
        }
    }
    let tables = cells::in_markdown(&text).map_err(refuse)?;
    let key = tables.iter().find_map(|rows| Some((rows, columns_of(rows, true)?)));
    key.map(|(rows, columns)| map_of(source, rows, &columns)).transpose()
}

/// A spreadsheet drops the zero from `0102`.
fn hex_in(cell: &str) -> Option<Hex> {
    let padded = format!("{cell:0>4}");
    match Statement::of(if cell.len() == 3 { &padded } else { cell }) {
        Statement::Hex(point, "") => Some(point.hex),
        _ => None,
    }
}

fn columns_of(rows: &[Row], may_begin_with_the_hex: bool) -> Option<Columns> {
    let top = &rows[..rows.len().min(TOP)];
    // A roster may say in which hex each army stands.
    if top
        .iter()
        .flat_map(Row::filled)
        .any(|cell| ["acr", "hp", "dv"].iter().any(|figure| figure.eq_ignore_ascii_case(cell)))
    {
        return None;
    }
    let columns = top.iter().find_map(by_its_header).or_else(|| by_position(rows, may_begin_with_the_hex))?;
    rows.iter().any(|row| columns.hex_of(row).is_some()).then_some(columns)
}

fn by_its_header(row: &Row) -> Option<Columns> {
    let headings =
        row.cells.iter().map(|cell| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")).collect_vec();
    let all =
        |words: &'static str| headings.iter().positions(move |heading| words.split(' ').any(|word| word == heading));
    let number = all("hex hexkey hexno hexnumber hexid coordinates coords").next().map(|column| vec![column]);
    let columns = Columns {
        hex: number.or_else(|| Some(vec![all("x col column").next()?, all("y row").next()?]))?,
        terrain: all("terrain terraintype biome").next(),
        settlement: all("settlement settlements town").next(),
        feature: all(
            "feature features name location landmark site settlementfeature featuresettlement settlementorfeature",
        )
        .next(),
        descriptions: all(
            "description descriptions notes note gmnotes details contents encounter encounters secret secrets",
        )
        .collect(),
    };
    (columns.terrain.is_some() || !columns.descriptions.is_empty()).then_some(columns)
}

/// The hex, then its terrain and its feature. The description is the wordiest column after the hex.
fn by_position(rows: &[Row], may_begin_with_the_hex: bool) -> Option<Columns> {
    let hex_column = |row: &Row| {
        row.cells.iter().take(TOP).position(|cell| hex_in(cell).is_some()).filter(|at| at + 1 < row.cells.len())
    };
    let (hex, keyed) =
        rows.iter().filter_map(hex_column).counts().into_iter().max_by_key(|&(column, rows)| (rows, column))?;
    if 2 * keyed <= rows.len() || (hex == 0 && !may_begin_with_the_hex) {
        return None;
    }
    let wordiness = |&column: &usize| rows.iter().map(|row| row.cell(column).matches(' ').count()).sum::<usize>();
    let description = (hex + 2..hex + TOP).max_by_key(wordiness).filter(|column| wordiness(column) > 0);
    let feature = Some(hex + 2).filter(|&column| Some(column) != description);
    Some(Columns {
        hex: vec![hex],
        terrain: Some(hex + 1),
        feature,
        descriptions: description.into_iter().collect(),
        ..Columns::default()
    })
}

impl Columns {
    fn hex_of(&self, row: &Row) -> Option<Hex> {
        match self.hex[..] {
            [across, down] => {
                Some(Hex::new(row.cell(across).parse::<i16>().ok()?.into(), row.cell(down).parse::<i16>().ok()?.into()))
            }
            _ => hex_in(row.cell(self.hex[0])),
        }
    }
}

fn map_of(source: &Source, rows: &[Row], columns: &Columns) -> Result<ImportedMap, FileError> {
    let keyed = rows.iter().filter_map(|row| Some((columns.hex_of(row)?, row))).collect_vec();
    let mut map = ImportedMap::blank(
        source,
        super::corners_of(keyed.iter().map(|(hex, _)| *hex)),
        (Orientation::Flat, Stagger::Even),
    )?;
    let (mut terrain, mut named, mut disagreeing) = (vec![None; map.mix_at.len()], BTreeSet::new(), BTreeSet::new());
    for &(at, row) in &keyed {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let (known, ground) = (terrain[map.grid.index(at)].get_or_insert(""), cell(columns.terrain));
        if known.is_empty() {
            *known = ground;
        } else if !ground.is_empty() && !ground.eq_ignore_ascii_case(known) {
            disagreeing.insert(at);
        }
        let mut if_new = |name: &str| {
            (!name.is_empty() && named.insert((at, fold(name)))).then(|| name.split_whitespace().join(" "))
        };
        if let Some(name) = if_new(cell(columns.settlement)) {
            let (kind, word) = vocabulary::place_in(&name).unwrap_or((SiteKind::Village, "village"));
            map.places.push(Place { at, kind, word: word.into(), name: Some(name.clone()), gm_only: false });
        }
        if_new(cell(columns.feature)).inspect(|name| map.add_label(name, at, true));
        for &column in &columns.descriptions {
            map.add_note(at, &row.cell(column).replace("[[", "").replace("]]", ""));
        }
    }
    let meaning = |text: &&str| (!text.is_empty()).then(|| (text.to_string(), vocabulary::of_free_text(text)));
    map.lay_terrain(&terrain, |text| meaning(text).into_iter().collect());

    let before_the_key = rows.iter().take_while(|row| columns.hex_of(row).is_none()).count();
    let skipped =
        rows[before_the_key..].iter().filter(|row| columns.hex_of(row).is_none()).map(|row| row.line).collect_vec();
    let blank = terrain.iter().filter(|ground| **ground == Some("")).count();
    let notes = [
        (
            map.gm_notes.len(),
            format!("{} kept for the GM", count(map.gm_notes.len(), "description is", "descriptions are")),
        ),
        (map.labels.len(), format!("{} shown to the GM only", count(map.labels.len(), "feature is", "features are"))),
        (blank, format!("{} no terrain, and so plains", count(blank, "hex has", "hexes have"))),
        (
            disagreeing.len(),
            format!("the first of several terrains is used for {}", disagreeing.iter().take(TOP).join(", ")),
        ),
        (
            skipped.len(),
            format!(
                "skipped {} with no hex number: {}",
                count(skipped.len(), "line", "lines"),
                skipped.iter().take(TOP).join(", ")
            ),
        ),
    ];
    map.notes.extend(notes.into_iter().filter(|(things, _)| *things > 0).map(|(_, note)| note));
    Ok(map)
}
