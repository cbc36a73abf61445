//! Turns tables of armies into a label on each line, whether the labels run across or down.

use itertools::Itertools;

use super::{Label, Line};

/// Fewer labels than this side by side are a label and its value, not a heading.
const LEAST_LABELS: usize = 2;

pub(super) fn unfold(lines: &[Line]) -> Vec<Line> {
    let mut unfolded = Vec::new();
    for rows in lines.chunk_by(|one, next| cells(one).len() == cells(next).len()) {
        let is_label = |cell: &&&str| Label::named(cell).is_some();
        let labels_across = |row: &Line| cells(row).iter().filter(is_label).count();
        let is_heading =
            |row: &Line| labels_across(row) >= LEAST_LABELS && !row.text.contains(|c: char| c.is_numeric());
        let width = cells(&rows[0]).len();
        let labelled_down = rows.iter().filter(|row| labels_across(row) == 1 && is_label(&&cells(row)[0])).count();
        if width > 1 && rows.len() > 1 && is_heading(&rows[0]) {
            let mut heading = Vec::new();
            for row in rows {
                if is_heading(row) {
                    heading = cells(row);
                } else {
                    let values = heading.iter().zip(cells(row)).enumerate();
                    unfolded.extend(values.filter_map(|(at, (label, value))| labelled(row, at == 0, label, value)));
                }
            }
        } else if width > 2 && labelled_down > LEAST_LABELS && labelled_down + 1 >= rows.len() && is_filled(rows) {
            let table = rows.iter().map(|row| (row, cells(row))).collect_vec();
            for (column, (at, (row, cells))) in (1..width).cartesian_product(table.iter().enumerate()) {
                unfolded.extend(labelled(row, at == 0, cells[0], cells[column]));
            }
        } else {
            unfolded.extend_from_slice(rows);
        }
    }
    unfolded
}

fn cells(line: &Line) -> Vec<&str> {
    line.text.split('\t').map(str::trim).collect()
}

/// Tabs that only line values up leave the second column empty.
fn is_filled(rows: &[Line]) -> bool {
    let figures = rows.iter().map(cells).filter(|cells| Label::named(cells[0]).is_some_and(Label::is_strength));
    figures
        .into_iter()
        .all(|cells| cells[1..].iter().all(|cell| cell.starts_with(|c: char| !c.is_alphabetic() && c != '(')))
}

fn labelled(row: &Line, is_first: bool, label: &str, value: &str) -> Option<Line> {
    let names_the_army = is_first && Label::named(label).is_none();
    let label = if names_the_army { "Name" } else { label.trim_end_matches(':') };
    (!value.is_empty()).then(|| Line { number: row.number, text: format!("{label}: {value}") })
}
