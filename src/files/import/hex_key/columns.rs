//! Which column of a hex key holds what.

use itertools::Itertools;

use crate::{
    files::{cells::Row, import::text_lines::Statement},
    map::Hex,
};

/// A header is among this many rows, and the hex among this many columns.
const NEAR_THE_EDGE: usize = 12;

#[derive(Default)]
pub(super) struct Columns {
    /// How many rows come before the key.
    pub top: usize,
    /// The hex's number, or its column and its row.
    hex: Vec<usize>,
    /// Hexes are written as `01.10`, which a spreadsheet has cut to `1.1`.
    has_two_decimals: bool,
    pub terrain: Option<usize>,
    /// Only a column that is headed as one of settlements is shown to the players.
    pub settlement: Option<usize>,
    pub feature: Option<usize>,
    /// Says whether the row's settlement is a secret.
    pub secrecy: Option<usize>,
    /// For the GM, each with what to write before it.
    pub notes: Vec<(usize, String)>,
    /// Cells from here on are under no heading.
    pub width: Option<usize>,
}

/// A spreadsheet drops the zeros from `0102`.
fn numbered(cell: &str) -> Option<Hex> {
    match Statement::of(&format!("{cell:0>4}")) {
        Statement::Hex(point, "") if !cell.is_empty() => Some(point.hex),
        _ => None,
    }
}

impl Columns {
    pub fn of(rows: &[Row], may_begin_with_the_hex: bool) -> Option<Self> {
        let top = &rows[..rows.len().min(NEAR_THE_EDGE)];
        // A roster may say in which hex each army stands.
        if top
            .iter()
            .flat_map(Row::filled)
            .any(|cell| ["acr", "dv", "om"].iter().any(|figure| figure.eq_ignore_ascii_case(cell)))
        {
            return None;
        }
        let headed = top.iter().enumerate().find_map(|(at, row)| Some(Self { top: at + 1, ..Self::headed(row)? }));
        let mut columns = headed.or_else(|| Self::by_position(rows, may_begin_with_the_hex))?;
        columns.has_two_decimals = rows.iter().any(|row| row.is_of_a_sheet && row.cell(columns.hex[0]).contains(".0"));
        rows.iter().any(|row| columns.hex_of(row).is_some()).then_some(columns)
    }

    fn headed(row: &Row) -> Option<Self> {
        let headings =
            row.cells.iter().map(|cell| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")).collect_vec();
        let is_among = |column: usize, words: &str| words.split(' ').any(|word| word == headings[column]);
        let first = |words: &str| (0..headings.len()).find(|&column| is_among(column, words));
        let number = first("hex hexkey hexno hexnumber hexid coordinates coords").map(|column| vec![column]);
        let mut columns = Self {
            hex: number.or_else(|| Some(vec![first("x col column")?, first("y row")?]))?,
            terrain: first("terrain terraintype biome").or_else(|| first("type")),
            settlement: first("settlement settlements town"),
            feature: first(
                "feature features name location landmark site settlementfeature featuresettlement settlementorfeature",
            ),
            secrecy: first("hidden secret gmonly"),
            width: Some(headings.len()),
            ..Self::default()
        };
        let used = [columns.terrain, columns.settlement, columns.feature]
            .into_iter()
            .flatten()
            .chain(columns.hex.clone())
            .collect_vec();
        let about_the_sheet = "x y author dm gm link url moreinfourl themes";
        let others = (0..headings.len()).filter(|column| !used.contains(column) && !is_among(*column, about_the_sheet));
        let with_its_lead = |column: usize| {
            let is_plain = headings[column].is_empty() || is_among(column, "description descriptions notes note");
            (column, if is_plain { String::new() } else { format!("{}: ", row.cell(column)) })
        };
        columns.notes = others.map(with_its_lead).collect();
        (row.filled().count() > 1).then_some(columns)
    }

    /// The hex, then its terrain and its feature. The description is the wordiest column after the hex.
    fn by_position(rows: &[Row], may_begin_with_the_hex: bool) -> Option<Self> {
        let is_a_hex = |cell: &String| cell.len() > 2 && numbered(cell).is_some();
        let hex_column =
            |row: &Row| row.cells.iter().take(NEAR_THE_EDGE).position(is_a_hex).filter(|at| at + 1 < row.cells.len());
        let (hex, keyed) =
            rows.iter().filter_map(hex_column).counts().into_iter().max_by_key(|&(column, rows)| (rows, column))?;
        if 2 * keyed <= rows.len() || (hex == 0 && !may_begin_with_the_hex) {
            return None;
        }
        let wordiness = |&column: &usize| rows.iter().map(|row| row.cell(column).matches(' ').count()).sum::<usize>();
        let description = (hex + 2..hex + NEAR_THE_EDGE).max_by_key(wordiness).filter(|column| wordiness(column) > 0);
        Some(Self {
            hex: vec![hex],
            terrain: Some(hex + 1),
            feature: Some(hex + 2).filter(|&column| Some(column) != description),
            notes: description.map(|column| (column, String::new())).into_iter().collect(),
            ..Self::default()
        })
    }

    pub fn hex_of(&self, row: &Row) -> Option<Hex> {
        let at = |column: &str, row: &str| {
            Some(Hex::new(column.trim().parse::<i16>().ok()?.into(), row.trim().parse::<i16>().ok()?.into()))
        };
        let cell = row.cell(self.hex[0]);
        match (self.hex.get(1), cell.split_once('.')) {
            (Some(&down), _) => at(cell, row.cell(down)),
            (_, Some((column, row))) if self.has_two_decimals => at(column, &format!("{row:0<2}")),
            (_, Some((column, row))) => at(column, row),
            (_, None) => numbered(cell),
        }
    }
}
