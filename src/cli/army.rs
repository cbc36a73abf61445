//! `army`: reads stat blocks, or builds one from a unit.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Outcome, Output, causes};
use crate::{
    files::{Armies, FileError, Source, army_as_json, army_as_text},
    rules::{Acr, Catalogue, Faults, HitDie, Size, StatBlock},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Stat blocks or a roster: text, Markdown, CSV, TSV, .xlsx, .ods, JSON or RON; `-` is standard input
    #[arg(required_unless_present = "cr", conflicts_with_all = ["cr", "size", "hit_die", "name"])]
    file: Option<PathBuf>,
    /// The CR of one unit, such as 1/3 or 4
    #[arg(long)]
    cr: Option<Acr>,
    /// From fine to colossal
    #[arg(long, default_value = "medium")]
    size: Size,
    /// 6, 8, 10 or 12
    #[arg(long, default_value = "10")]
    hit_die: HitDie,
    #[arg(long, default_value = "New army")]
    name: String,
}

/// With the blocks that could not be read, which fail the command once the rest are printed.
pub(super) fn run(Arguments { file, cr, size, hit_die, name }: Arguments) -> Outcome<(Output, Option<FileError>)> {
    let mut unread = None;
    let armies = match file {
        Some(file) => {
            let mut read = Source::read(&file)?.readable_armies()?;
            unread = read.unread.take();
            with_its_notes_told(read)
        }
        None => {
            let (army, mut faults) = (StatBlock { name, cr, size, hit_die, ..StatBlock::default() }, Faults::default());
            army.check(&mut faults);
            faults.finish(vec![army]).map_err(causes)?
        }
    };
    let inert = armies.iter().flat_map(|army| {
        let names = Catalogue::standard().without_effect(army).into_iter();
        names.map(|name| format!("{}: \"{name}\" has no automatic effect.\n", army.name))
    });
    eprint!("{}", inert.collect::<String>());
    let output =
        Output { text: armies.iter().map(army_as_text).join("\n"), json: armies.iter().map(army_as_json).collect() };
    Ok((output, unread))
}

/// Refuses a file of which any block cannot be read.
pub(super) fn read(file: &Path) -> Outcome<Vec<StatBlock>> {
    Ok(with_its_notes_told(Source::read(file)?.armies()?))
}

/// Notes go to standard error, so that they never mix with the result.
fn with_its_notes_told(read: Armies) -> Vec<StatBlock> {
    if !read.notes.is_empty() {
        eprintln!("{}", read.notes.join("\n"));
    }
    read.armies
}
