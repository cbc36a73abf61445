//! Tables as rows of cells, from delimited text, Markdown or a workbook. What the cells mean is for their readers.

mod workbook;

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub(super) use workbook::{Sheet, is_a_workbook, sheets};

/// In the order that they are tried.
pub(super) const SEPARATORS: [u8; 3] = *b"\t;,";
/// In one file, counting the blank ones before the last that is filled.
const MOST_CELLS: usize = 4_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The line on which it begins, or its number in a workbook.
    pub line: usize,
    pub cells: Vec<String>,
    /// Where it stands in the text that it was read from.
    pub span: Range<usize>,
    /// It is a row of cells for certain, where a short one in a text may be a line of something else.
    pub is_of_a_sheet: bool,
}

impl Row {
    /// Blank if the row is too short to have it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

pub(super) fn too_many_cells() -> String {
    format!("a table has at most {MOST_CELLS} cells")
}

/// The text with every kind of line break as `\n`, so that lines can be counted.
pub(super) fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// Counts lines up to offsets that never go back.
pub(super) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, offset: 0, line: first_line }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        self.line += self.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }
}

/// The rows of CSV or its like that are not blank.
pub(super) fn delimited(text: &str, separator: u8, first_line: usize) -> Result<Vec<Row>, String> {
    if text.bytes().filter(|&byte| byte == separator || byte == b'\n').count() > MOST_CELLS {
        return Err(too_many_cells());
    }
    let (mut rows, mut lines) = (Vec::new(), LineCounter::new(text, first_line));
    let mut add = |cells: &[String], span: Range<usize>| {
        let cells = cells.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row { line: lines.line_at(span.start), cells, span, is_of_a_sheet: false });
        }
    };
    for (cells, span) in records(text, separator) {
        if !has_a_stray_quote(&cells, &text[span.clone()], separator) {
            add(&cells, span);
            continue;
        }
        let mut start = span.start;
        for line in text[span].split_inclusive('\n') {
            let cells = match line.matches('"').count() {
                quotes if quotes > 0 && quotes % 2 == 0 => records(line, separator).next().unwrap_or_default().0,
                _ => line.split(char::from(separator)).map(str::to_owned).collect(),
            };
            add(&cells, start..start + line.len());
            start += line.len();
        }
    }
    Ok(rows)
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (Vec<String>, Range<usize>)> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut end) = (csv::StringRecord::new(), 0);
    std::iter::from_fn(move || {
        // Text in memory, with rows of any length, gives no error.
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        // The reader counts the empty lines before a row as a part of it.
        Some((record.iter().map(str::to_owned).collect(), end - text[start..end].trim_start_matches('\n').len()..end))
    })
}

/// A quote that is never closed, or is a ditto mark, would swallow the rows under it.
fn has_a_stray_quote(cells: &[String], written: &str, separator: u8) -> bool {
    let is_stray = |cell: &String| {
        written.matches('"').count() % 2 == 1 || cell.contains('\t') || cell.starts_with([char::from(separator), '\n'])
    };
    cells.iter().filter(|cell| cell.contains('\n')).take(1).any(is_stray)
}

/// The rows of each table in some Markdown. A cell keeps its markup.
pub(super) fn in_markdown(text: &str) -> Result<Vec<Vec<Row>>, String> {
    match text.matches('|').count() {
        0 => return Ok(Vec::new()),
        bars if bars > MOST_CELLS => return Err(too_many_cells()),
        _ => {}
    }
    let (mut tables, mut rows, mut row) = (Vec::new(), Vec::new(), Row::default());
    let (mut lines, mut last_cell_ends) = (LineCounter::new(text, 1), 0);
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                // From the start of its line, so that the mark of a quotation goes with it.
                let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
                row = Row { line: lines.line_at(start), span: start..span.end, ..Row::default() };
            }
            Event::Start(Tag::TableCell) => {
                last_cell_ends = span.end;
                row.cells.push(text[span].trim().to_owned());
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                // Markdown drops the cells that its header has no column for.
                let dropped = text.get(last_cell_ends..span.end).unwrap_or_default().trim_matches(['|', ' ', '\n']);
                row.cells.extend((!dropped.is_empty()).then(|| dropped.to_owned()));
                rows.push(std::mem::take(&mut row));
            }
            Event::End(TagEnd::Table) => tables.push(std::mem::take(&mut rows)),
            _ => {}
        }
    }
    Ok(tables)
}
