//! Finds the rosters among rows of cells, whether they have an army in each row or in each column.

use std::{ops::Range, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{
    Block, Label, Piece,
    languages::Language,
    markup::pattern,
    numbers,
    record::{self, Column},
};
use crate::files::cells::Row;

/// No roster's labels begin further in than this.
const WIDEST_MARGIN: usize = 8;

static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    let of_what = r"(?: (?:upkeep|cost|consumption|hp|strength|armies|forces|\(.*\)))?";
    pattern(&format!(r"(?i)^(?:grand |sub-?)?(?:totals?|totale|totaux|sum|summe|gesamt|average){of_what}:?$"))
});
const DITTO: [&str; 3] = ["\"", "”", "〃"];

#[derive(Clone, Copy)]
struct Cell<'a> {
    line: usize,
    text: &'a str,
}

/// One row under a header, or one column beside the labels.
type Record<'a> = Vec<Cell<'a>>;

pub(super) struct Table<'a> {
    /// Those that it takes up, by their place among all that were searched.
    pub rows: Range<usize>,
    header: Vec<&'a str>,
    records: Vec<Record<'a>>,
}

pub(super) fn find(rows: &[Row], language: Language) -> Vec<Table<'_>> {
    let labels = |row: &Row| match row.cells.len() {
        ..2 if !row.is_of_a_sheet => vec![None; row.cells.len()],
        _ => row.cells.iter().map(|cell| record::label_of(cell, language)).collect(),
    };
    let search = Search { rows, labels: rows.iter().map(labels).collect(), language };
    let (mut tables, mut at) = (Vec::new(), 0);
    while at < rows.len() {
        let found = if search.is_a_header(at) { Ok(search.across(at)) } else { search.down(at) };
        at = found.as_ref().map_or_else(|&next| next, |table| table.rows.end);
        tables.extend(found.ok().filter(|table| !table.records.is_empty()));
    }
    tables
}

struct Search<'a> {
    rows: &'a [Row],
    /// For each cell.
    labels: Vec<Vec<Option<Label>>>,
    language: Language,
}

impl<'a> Search<'a> {
    /// Labels that each have their value beside them are no header.
    fn is_a_header(&self, at: usize) -> bool {
        let labels = &self.labels[at];
        let has = |wanted: fn(Label) -> bool| labels.iter().flatten().any(|&label| wanted(label));
        let side_by_side = labels.iter().tuple_windows().any(|(one, next)| one.is_some() && next.is_some());
        let has_figures = self.rows[at].filled().any(numbers::begins_with_one);
        let is_one_of_a_column = self.labels.get(at + 1).is_some_and(|below| below.iter().any(Option::is_some));
        match side_by_side {
            true => has(Label::is_strength) || (has(|label| label == Label::Name) && !has_figures),
            false => {
                let names_a_column = labels[0].is_none() && record::is_a_word_for_army(self.rows[at].cell(0));
                let enough = labels.iter().flatten().count() > 1 || names_a_column;
                has(Label::is_strength) && enough && !has_figures && (!is_one_of_a_column || names_a_column)
            }
        }
    }

    /// As a table of commanders under the roster does.
    fn heads_something_else(&self, at: usize) -> bool {
        let row = &self.rows[at];
        self.labels[at].first().is_some_and(Option::is_some)
            && row.filled().count() > 1
            && !row.filled().any(numbers::begins_with_one)
    }

    fn across(&self, start: usize) -> Table<'a> {
        let (header, labels) = (&self.rows[start], &self.labels[start]);
        let has_a_strength = |row: &Row, is_one: fn(&str) -> bool| {
            labels.iter().zip(&row.cells).any(|(label, cell)| label.is_some_and(Label::is_strength) && is_one(cell))
        };
        let has_a_figure = |row: &Row| has_a_strength(row, numbers::begins_with_one);
        let is_a_record = |row: &Row| {
            row.is_of_a_sheet
                || row.cells.len() >= header.cells.len()
                || (row.cells.len() > 1 && has_a_strength(row, |cell| !cell.is_empty() && !cell.contains(' ')))
        };
        // A short row is the title of a section if the table goes on under it.
        let mut end = start + 1;
        for at in (start + 1..self.rows.len()).take_while(|&at| !self.is_a_header(at) && !self.heads_something_else(at))
        {
            let row = &self.rows[at];
            if has_a_figure(row) || (at == end && is_a_record(row)) {
                end = at + 1;
            } else if at > end + 1 {
                break;
            }
        }
        let record = |row: &'a Row| row.cells.iter().map(|text| Cell { line: row.line, text }).collect();
        let mut records: Vec<Record> = self.rows[start + 1..end].iter().map(record).collect();
        for at in 1..records.len() {
            let (earlier, later) = records.split_at_mut(at);
            let dittos = later[0].iter_mut().zip(&earlier[at - 1]).filter(|(cell, _)| DITTO.contains(&cell.text));
            dittos.for_each(|(cell, above)| cell.text = above.text);
        }
        Table { rows: start..end, header: header.cells.iter().map(String::as_str).collect(), records }
    }

    /// A label and at most one value. Tabs that only line text up are left to the reader of text.
    fn is_a_plain_pair(&self, at: usize, column: usize) -> bool {
        let (row, label) = (&self.rows[at], self.labels[at].get(column).copied().flatten());
        let mut within_the_value = self.language.spellings().found_in(row.cell(column + 1));
        let has_more_figures =
            label.is_some_and(Label::is_number) && within_the_value.any(|(label, ..)| label.is_number());
        let is_text = row.cells.len() == 1 && record::label_of(row.cell(0), self.language).is_none();
        !has_more_figures && !is_text && row.cells.iter().skip(column + 2).all(String::is_empty)
    }

    /// A table whose names are in this row, or else the row at which to look next.
    fn down(&self, start: usize) -> Result<Table<'a>, usize> {
        let first_label = |at: usize| self.labels.get(at)?.iter().take(WIDEST_MARGIN).position(Option::is_some);
        let own = first_label(start).filter(|&column| self.labels[start][column] == Some(Label::Name));
        let column = own.or(first_label(start)).or(first_label(start + 1)).ok_or(start + 1)?;
        let label_at = |at: usize| self.labels[at].get(column).copied().flatten();
        let values = |at: usize| self.rows[at].cells.iter().skip(column + 1).filter(|cell| !cell.is_empty()).count();
        if values(start) == 0 && label_at(start).is_none() {
            return Err(start + 1);
        }

        let (mut end, mut has_its_names) = (start + 1, label_at(start).is_none_or(|label| label == Label::Name));
        for at in (start + 1..self.rows.len()).take_while(|&at| !self.is_a_header(at)) {
            let (row, is_names) = (&self.rows[at], label_at(at) == Some(Label::Name));
            let is_a_bare_label = row.cells.len() == 1 && record::label_of(row.cell(0), self.language).is_some();
            if (is_names && has_its_names && at > start + 1 && label_at(start).is_some()) || at > end + 1 {
                break;
            }
            has_its_names |= is_names;
            if values(at) > 0 || is_a_bare_label || label_at(at).is_some() {
                end = at + 1;
            }
        }
        let span = start..end;
        let names = span.clone().find(|&at| label_at(at) == Some(Label::Name)).unwrap_or(start);
        let has_a_strength = span.clone().any(|at| label_at(at).is_some_and(Label::is_strength) && values(at) > 0);
        let has_labels_among_values =
            span.clone().any(|at| self.labels[at].iter().skip(column + 1).flatten().any(|label| label.is_number()));
        let is_lone =
            values(names) == 1 && label_at(names).is_some() && span.clone().all(|at| self.is_a_plain_pair(at, column));
        if !has_its_names || !has_a_strength || has_labels_among_values || !(values(names) > 1 || is_lone) {
            return Err(if label_at(start).is_some() { end } else { start + 1 });
        }

        let rows = &self.rows[span.clone()];
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut header = rows.iter().map(|row| row.cell(column)).collect_vec();
        header[names - start] = "Name";
        let record = |column| rows.iter().map(|row| Cell { line: row.line, text: row.cell(column) }).collect();
        // A table that is mostly gaps would take memory out of all proportion to its file.
        let is_dense = width * rows.len() <= 64 * rows.iter().map(|row| row.cells.len()).sum::<usize>();
        is_dense.then(|| Table { rows: span, header, records: (column + 1..width).map(record).collect() }).ok_or(end)
    }
}

impl Table<'_> {
    pub fn line_of_record(&self, index: usize) -> Option<usize> {
        Some(self.records.get(index)?.first()?.line)
    }

    /// One for each army, and one for each row or column that is passed over.
    pub fn blocks(&self, language: Language) -> Vec<Block> {
        let columns = self.columns(language);
        let records = self.records.iter().filter(|record| record.iter().any(|cell| !cell.text.is_empty()));
        let (last, is_a_roster) = (records.clone().count().saturating_sub(1), records.clone().count() > 1);
        let block_of = |(place, record): (usize, &Record)| {
            let cells = columns.iter().zip(record).map(|(column, cell)| (column, cell.line, cell.text));
            let mut block = record::block_of(cells, language);
            let line = record[0].line;
            let is_a_section = block.fields.len() < 2 && !block.fields.keys().any(|label| label.is_strength());
            if is_a_section || is_called_a_total(record, &block) || (place == last && self.adds_up(record, &block)) {
                let words = record.iter().map(|cell| cell.text).filter(|text| !text.is_empty()).join(" ");
                let is_only_its_number = words.parse::<u32>().is_ok();
                block = Block::default();
                block.passed_over.extend((!is_only_its_number).then(|| Piece::of_a_cell(line, None, words)));
            } else if record.iter().skip(columns.len()).any(|cell| !cell.text.is_empty()) {
                let cause = "this row has more cells than the header: put quotes round a cell that holds a separator";
                block.faults.push((line, cause.into()));
            } else if is_a_roster && !block.has(Label::Name) {
                block.add(Label::Name, Piece::of_a_cell(line, Some(Label::Name), String::new()));
            }
            block
        };
        records.enumerate().map(block_of).collect()
    }

    fn columns(&self, language: Language) -> Vec<Column> {
        let mut columns = self.header.iter().map(|heading| Column::headed(heading, language)).collect_vec();
        record::tell_wounds_from_strength(columns.iter_mut());
        let cells_of = |column: usize| {
            self.records.iter().filter_map(move |record| record.get(column)).filter(|cell| !cell.text.is_empty())
        };
        let is_all_numbers =
            |column: usize| cells_of(column).all(|cell| cell.text.trim_end_matches('.').parse::<u32>().is_ok());
        if columns.first().is_some_and(|first| first.label.is_none()) && is_all_numbers(0) {
            columns[0].is_ignored = record::is_a_word_for_numbering(self.header[0]);
        }
        if columns.iter().all(|column| column.label != Some(Label::Name)) {
            let free =
                (0..columns.len()).filter(|&at| columns[at].label.is_none() && !is_all_numbers(at)).collect_vec();
            // A column of factions, in which one name comes again and again, does not name armies.
            let is_first = |&&at: &&usize| (0..at).all(|before| columns[before].label.is_none());
            let differs = |&&at: &&usize| cells_of(at).map(|cell| cell.text).all_unique();
            let names = free.iter().find(|&&at| record::is_a_word_for_army(self.header[at]));
            if let Some(&names) = names.or(free.iter().filter(is_first).find(differs)).or(free.first().filter(is_first))
            {
                columns[names] = Column::headed("Name", language);
            }
        }
        columns
    }

    /// Whether a last record with no name only sums those before it.
    fn adds_up(&self, last: &Record, block: &Block) -> bool {
        let number = |cell: &Cell| numbers::whole(cell.text).ok().map(i64::from);
        let is_a_sum = |(column, cell): (usize, &Cell)| {
            let all = self.records.iter().filter_map(|record| number(record.get(column)?)).sum::<i64>();
            number(cell).is_some_and(|total| 2 * total == all)
        };
        !block.has(Label::Name) && last.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()).all(is_a_sum)
    }
}

/// By its name or, if it has none, by its first cell.
fn is_called_a_total(record: &Record, block: &Block) -> bool {
    let first = record.iter().map(|cell| cell.text).find(|text| !text.is_empty());
    block.fields.get(&Label::Name).map(|name| name.text.as_str()).or(first).is_some_and(|name| TOTAL.is_match(name))
}
