//! The sheets of an .xlsx or .ods workbook.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{MOST_CELLS, Row, too_many_cells};
use crate::rules::limits;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Clone, Debug)]
pub(in crate::files) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Those that are not blank.
    pub rows: Vec<Row>,
}

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

pub(in crate::files) fn is_a_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

pub(in crate::files) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    if bytes.starts_with(OLD_EXCEL) {
        return Err("this is an old Office file, or one with a password: save it as .xlsx, .ods or .csv".into());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    require_a_usable_size(&mut archive)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        read_xlsx(bytes)
    } else if archive.index_for_name("content.xml").is_some() {
        require_few_cells(&mut archive)?;
        read_ods(bytes)
    } else {
        Err("this is a packed file, but not an .xlsx or .ods workbook".into())
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the workbook is damaged or cut short: {cause}")
}

fn too_large() -> String {
    format!("the file unpacks to more than the limit of {} MiB", limits::UNPACKED_BYTES >> 20)
}

/// An archive may understate its sizes, so each part is also measured, without being kept.
fn require_a_usable_size(archive: &mut Archive) -> Result<(), String> {
    if archive.decompressed_size().is_some_and(|size| size > limits::UNPACKED_BYTES.into()) {
        return Err(too_large());
    }
    let mut room = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// A few bytes of an .ods can repeat a cell millions of times, and calamine makes them all as it opens the file.
fn require_few_cells(archive: &mut Archive) -> Result<(), String> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    let repeats = |tag: &BytesStart, attribute: &str| {
        let written = tag.try_get_attribute(attribute).ok().flatten();
        written.and_then(|written| written.value.parse::<u32>().ok()).map_or(1, |times| times as usize)
    };
    let (mut buffer, mut in_earlier_sheets) = (Vec::new(), 0_usize);
    let (mut row, mut column, mut height, mut width) = (0_usize, 0_usize, 0_usize, 0_usize);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.local_name().as_ref() {
            "table" => (in_earlier_sheets, row, height, width) = (in_earlier_sheets + height * width, 0, 0, 0),
            "table-row" => (row, column) = (row + repeats(&tag, "table:number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                column += repeats(&tag, "table:number-columns-repeated");
                let is_filled = tag.attributes().flatten().any(|attribute| {
                    attribute.key.as_ref().starts_with("office:") || attribute.key.as_ref() == "table:formula"
                });
                if is_filled {
                    (height, width) = (row, width.max(column));
                }
            }
            _ => {}
        }
        if height.saturating_mul(width).saturating_add(in_earlier_sheets) > MOST_CELLS {
            return Err(too_many_cells());
        }
    }
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut used) = (blank_sheets(book.sheets_metadata()), Used::default());
    for sheet in &mut sheets {
        // Cell by cell, since one stray cell far away would make a whole sheet vast.
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            used.put(sheet, (row as usize, column as usize), &cell.get_value().clone().into())?;
        }
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut used) = (blank_sheets(book.sheets_metadata()), Used::default());
    for sheet in &mut sheets {
        let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            used.put(sheet, (top as usize + row, left as usize + column), value)?;
        }
    }
    Ok(sheets)
}

fn blank_sheets(listed: &[calamine::Sheet]) -> Vec<Sheet> {
    let blank = |sheet: &calamine::Sheet| Sheet {
        name: sheet.name.clone(),
        is_hidden: sheet.visible != SheetVisible::Visible,
        rows: Vec::new(),
    };
    listed.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(blank).collect()
}

/// How much of the limits a workbook has taken so far.
#[derive(Default)]
struct Used {
    cells: usize,
    bytes: u64,
}

impl Used {
    /// Cells come row by row.
    fn put(&mut self, sheet: &mut Sheet, (row, column): (usize, usize), value: &Data) -> Result<(), String> {
        let text = text_of(value);
        if text.is_empty() {
            return Ok(());
        }
        if sheet.rows.last().is_none_or(|last| last.line != row + 1) {
            sheet.rows.push(Row { line: row + 1, is_of_a_sheet: true, ..Row::default() });
        }
        let cells = &mut sheet.rows.last_mut().expect("the row has just been added").cells;
        self.cells += (column + 1).saturating_sub(cells.len());
        self.bytes += text.len() as u64;
        if self.cells > MOST_CELLS {
            return Err(too_many_cells());
        }
        if self.bytes > limits::UNPACKED_BYTES {
            return Err(too_large());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }
}

fn text_of(value: &Data) -> String {
    match value {
        // As a number, a date would pass for a figure.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => super::with_plain_breaks(other.to_string().trim()),
    }
}
