//! Writes .xlsx and .ods workbooks, with as little in them as their formats allow.

use std::io::{Cursor, Write};

use itertools::Itertools;
use zip::{ZipWriter, write::SimpleFileOptions};

/// A name, and rows of cells.
pub type Sheet<'a> = (&'a str, &'a [Vec<String>]);

pub fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn is_a_number(cell: &str) -> bool {
    cell.parse::<i32>().is_ok_and(|number| number.to_string() == cell)
}

pub fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |row: usize, (column, text): (usize, &String)| {
        let place = format!("{}{row}", char::from(b'A' + column as u8));
        match html_escape::encode_text(text) {
            text if text.is_empty() => String::new(),
            text if is_a_number(&text) => format!(r#"<c r="{place}"><v>{text}</v></c>"#),
            text => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let row = |(row, cells): (usize, &Vec<String>)| {
        format!(r#"<row r="{row}">{}</row>"#, cells.iter().enumerate().map(|found| cell(row, found)).join(""))
    };
    xlsx_of_rows(&sheets.iter().map(|(name, rows)| (*name, (1..).zip(*rows).map(row).join(""))).collect_vec())
}

/// From each sheet's name and XML. Style 1 is a date, and a sheet called `Hidden` is hidden.
pub fn xlsx_of_rows(sheets: &[(&str, String)]) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let listed = (1..).zip(sheets).map(|(id, (name, _))| {
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        format!(r#"<sheet name="{name}" sheetId="{id}" state="{state}" r:id="rId{id}"/>"#)
    });
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="rId{id}" Type="{SCHEMAS}/{kind}" Target="{target}"/>"#)
    };
    let links = (1..=sheets.len()).map(|id| link(id, "worksheet", &format!("worksheets/sheet{id}.xml"))).join("");
    let mut parts = vec![
        (
            "_rels/.rels".into(),
            format!("<Relationships>{}</Relationships>", link(1, "officeDocument", "xl/workbook.xml")),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{SCHEMAS}"><sheets>{}</sheets></workbook>"#, listed.collect::<String>()),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/styles.xml".into(),
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>"#.into(),
        ),
    ];
    parts.extend((1..).zip(sheets).map(|(id, (_, rows))| {
        (format!("xl/worksheets/sheet{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
    }));
    zipped(&parts)
}

pub fn ods(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |text: &String| match html_escape::encode_text(text) {
        text if text.is_empty() => "<table:table-cell/>".into(),
        text if is_a_number(&text) => format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#),
        text => {
            let lines = text.lines().map(|line| format!("<text:p>{line}</text:p>")).join("");
            format!(r#"<table:table-cell office:value-type="string">{lines}</table:table-cell>"#)
        }
    };
    ods_of_rows(
        &rows
            .iter()
            .map(|row| format!("<table:table-row>{}</table:table-row>", row.iter().map(cell).join("")))
            .join(""),
    )
}

pub fn ods_of_rows(rows: &str) -> Vec<u8> {
    let table =
        format!(r#"<office:spreadsheet><table:table table:name="Armies">{rows}</table:table></office:spreadsheet>"#);
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:document-content><office:body>{table}</office:body></office:document-content>"),
        ),
    ])
}
