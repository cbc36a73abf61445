//! `army`: reads stat blocks, or builds one from a unit.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Outcome, Output, causes};
use crate::{
    files::{Source, army_as_json, army_as_text},
    rules::{Acr, Catalogue, Faults, HitDie, Size, StatBlock},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Stat blocks as text or RON; `-` is standard input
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

pub(super) fn run(Arguments { file, cr, size, hit_die, name }: Arguments) -> Outcome {
    let armies = match file {
        Some(file) => read(&file)?,
        None => {
            let (army, mut faults) = (StatBlock { name, cr, size, hit_die, ..StatBlock::default() }, Faults::default());
            army.check(&mut faults);
            faults.finish(vec![army]).map_err(causes)?
        }
    };
    for army in &armies {
        Catalogue::standard()
            .without_effect(army)
            .iter()
            .for_each(|name| eprintln!("{}: \"{name}\" has no automatic effect.", army.name));
    }
    Ok(Output { text: armies.iter().map(army_as_text).join("\n"), json: armies.iter().map(army_as_json).collect() })
}

/// Notes go to standard error, so that they never mix with the result.
pub(super) fn read(file: &Path) -> Outcome<Vec<StatBlock>> {
    let read = Source::read(file)?.armies()?;
    read.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(read.armies)
}
