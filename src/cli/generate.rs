//! `generate`: a skirmish level from a seed.

use std::path::PathBuf;

use super::{Outcome, width_by_height, written};
use crate::{files::level_as_text, level::RuleSet, skirmish::Skirmish};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The same seed and options give the same level
    #[arg(long)]
    seed: Option<u64>,
    /// Columns and rows
    #[arg(long, default_value = "21x15", value_parser = size)]
    size: [usize; 2],
    #[arg(long, default_value_t = 2)]
    sides: usize,
    /// Armies or hosts, in all
    #[arg(long)]
    armies: Option<usize>,
    /// armies or heroes
    #[arg(long, default_value = "armies")]
    rules: RuleSet,
    #[arg(long)]
    fog: bool,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    width_by_height(text).ok_or("write a size such as 40x30")
}

pub(super) fn run(&Arguments { seed, size, sides, armies, rules, fog, ref output }: &Arguments) -> Outcome {
    let seed = seed.unwrap_or_else(|| rand::random_range(1..100_000));
    written(output, level_as_text(&Skirmish { seed, size, sides, armies, rules, fog }.setup()?).as_bytes())
}
