//! Finds the tables, the front matter and the plain text in a file, and makes blocks of each.

use std::path::Path;

use itertools::Itertools;

use super::{
    Block, Label, Piece, Remark, blocks, json,
    languages::Language,
    markup,
    pieces::{self, Line},
    tables::{self, Table},
    too_many_armies,
};
use crate::{
    files::cells::{self, LineCounter, Row, Sheet},
    rules::{fold, limits},
};

const MOST_LINES: usize = 60 * limits::ARMIES_IN_LEVEL;

/// Both those that are armies, and what lies between them.
pub(super) fn blocks_in(text: &str, file: &str) -> Result<Vec<Block>, Remark> {
    let text = cells::with_plain_breaks(text);
    let mut saying_something = (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric));
    if let Some((extra, _)) = saying_something.nth(MOST_LINES) {
        return Err((extra, format!("stat blocks may take {MOST_LINES} lines at most")));
    }
    let language = Language::of(&text);
    if let Some(json) = json::within(&text) {
        return json::blocks_in(json, language);
    }
    match json::front_matter(&text, language) {
        Some((properties, body)) => Ok(with_properties(body_of(&body, language)?, properties, &body, file)),
        None => body_of(&text, language),
    }
}

pub(super) fn blocks_on(sheet: &Sheet) -> Result<Vec<Block>, Remark> {
    let language = Language::of(&sheet.rows.iter().flat_map(Row::filled).join("\n"));
    let mut gathering = Gathering::new(language);
    gathering.add_rows(&sheet.rows, tables::find(&sheet.rows, language), |gathering, rows| {
        rows.iter().for_each(|row| gathering.add_lines(Line::all_in(&row.filled().join("\t"), row.line)));
        Ok(())
    })?;
    let mut blocks = gathering.finish();
    if let Ok(only) = blocks.iter_mut().filter(|block| block.is_an_army()).exactly_one()
        && !only.has(Label::Name)
    {
        only.add(Label::Name, Piece::of_a_cell(only.first_line(), Some(Label::Name), sheet.name.clone()));
    }
    Ok(blocks)
}

fn body_of(text: &str, language: Language) -> Result<Vec<Block>, Remark> {
    let (mut gathering, mut lines, mut read_up_to) = (Gathering::new(language), LineCounter::new(text, 1), 0);
    for mut rows in cells::in_markdown(text).map_err(|cause| (1, cause))? {
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = markup::strip_cell(cell));
        let (tables, span) = (tables::find(&rows, language), rows[0].span.start..rows[rows.len() - 1].span.end);
        if !tables.is_empty() {
            gathering.add_text(&text[read_up_to..span.start], lines.line_at(read_up_to))?;
            gathering.add_rows(&rows, tables, |gathering, rows| gathering.add_as_written(text, rows))?;
            read_up_to = span.end;
        }
    }
    gathering.add_text(&text[read_up_to..], lines.line_at(read_up_to))?;
    Ok(gathering.finish())
}

/// A note's properties fill in its one army, or are an army themselves under the note's title.
fn with_properties(mut blocks: Vec<Block>, mut properties: Block, body: &str, file: &str) -> Vec<Block> {
    // With no strength among them, the name and the type are the note's own.
    if !properties.fields.keys().any(|label| label.is_strength()) {
        properties.fields.retain(|label, _| ![Label::Name, Label::Type].contains(label));
    }
    let name_in = |block: &Block| block.fields.get(&Label::Name).map(|name| fold(&name.text));
    let mut armies = blocks.iter_mut().filter(|block| block.is_an_army()).collect_vec();
    if let [army] = &mut armies[..]
        && name_in(army).zip(name_in(&properties)).is_none_or(|(below, above)| below == above)
    {
        properties.fields.into_iter().for_each(|(label, piece)| army.add(label, piece));
        return blocks;
    }
    let mut army = properties;
    if armies.is_empty() && army.is_an_army() && !army.has(Label::Name) {
        let heading = (1..).zip(body.lines()).find(|(_, line)| line.starts_with("# "));
        let stem = Path::new(file).extension().and(Path::new(file).file_stem()).unwrap_or_default().to_string_lossy();
        let (line, name) =
            heading.map_or((1, stem.into()), |(line, heading)| (line, markup::strip(heading).trim().into()));
        for block in &mut blocks {
            block.passed_over.retain(|piece| piece.line != line);
            block.fields.retain(|_, piece| piece.line != line);
        }
        army.add(Label::Name, Piece::of_a_cell(line, Some(Label::Name), name));
    }
    blocks.insert(0, army);
    blocks
}

struct Gathering {
    language: Language,
    blocks: Vec<Block>,
    /// Those since the last roster.
    pieces: Vec<Piece>,
}

impl Gathering {
    fn new(language: Language) -> Self {
        Self { language, blocks: Vec::new(), pieces: Vec::new() }
    }

    fn finish(mut self) -> Vec<Block> {
        self.blocks.extend(blocks::gather(&self.pieces));
        self.blocks
    }

    /// Text that may be CSV or its like, in whole or in part.
    fn add_text(&mut self, text: &str, first_line: usize) -> Result<(), Remark> {
        for separator in cells::SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator))) {
            let mut rows = cells::delimited(text, separator, first_line).map_err(|cause| (first_line, cause))?;
            if separator == b'\t' {
                rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = markup::strip_cell(cell));
            }
            let tables = tables::find(&rows, self.language);
            if !tables.is_empty() {
                return self.add_rows(&rows, tables, |gathering, rows| gathering.add_as_written(text, rows));
            }
        }
        self.add_marked_up(text, first_line)
    }

    /// Text whose markup may hold a table, as that of HTML, BBCode or a wiki does.
    fn add_marked_up(&mut self, text: &str, first_line: usize) -> Result<(), Remark> {
        let lines = Line::all_in(text, first_line);
        let row_of = |(at, line): (usize, &Line)| {
            let cells = line.text.split('\t').map(|cell| cell.trim().to_owned()).collect();
            Row { line: line.number, cells, span: at..at + 1, is_of_a_sheet: false }
        };
        let rows = lines.iter().enumerate().map(row_of).collect_vec();
        self.add_rows(&rows, tables::find(&rows, self.language), |gathering, rows| {
            gathering.add_lines(rows.iter().map(|row| lines[row.span.start].clone()).collect());
            Ok(())
        })
    }

    fn add_as_written(&mut self, text: &str, rows: &[Row]) -> Result<(), Remark> {
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(()) };
        let lines = text[first.span.start..last.span.end].lines().map(|line| line.trim_end_matches([',', ';', '\t']));
        self.add_marked_up(&lines.collect_vec().join("\n"), first.line)
    }

    fn add_lines(&mut self, lines: Vec<Line>) {
        self.pieces.extend(pieces::of(&lines, self.language));
    }

    /// The rows outside the tables go to `add_the_rest`, in their turn.
    fn add_rows(
        &mut self,
        rows: &[Row],
        tables: Vec<Table>,
        add_the_rest: impl Fn(&mut Self, &[Row]) -> Result<(), Remark>,
    ) -> Result<(), Remark> {
        let mut next = 0;
        for table in tables {
            add_the_rest(self, &rows[next..table.rows.start])?;
            next = table.rows.end;
            if let Some(extra) = table.line_of_record(2 * limits::ARMIES_IN_LEVEL) {
                return Err((extra, too_many_armies()));
            }
            self.add_table(table.blocks(self.language));
        }
        add_the_rest(self, &rows[next..])
    }

    /// A table of one army may have its name above it, and more of its figures below.
    fn add_table(&mut self, mut blocks: Vec<Block>) {
        if let [only] = &mut blocks[..]
            && only.faults.is_empty()
        {
            self.pieces.extend(std::mem::take(only).into_pieces());
            return;
        }
        self.blocks.extend(blocks::gather(&std::mem::take(&mut self.pieces)));
        self.blocks.extend(blocks);
    }
}
