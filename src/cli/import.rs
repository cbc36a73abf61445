//! `import`: a level from another tool's map.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Outcome, Output, require_apart};
use crate::files::{ImportedMap, level_as_text, replace};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Text Mapper text or a Worldographer .wxx; `-` is standard input
    map: PathBuf,
    /// The level to write
    #[arg(short, long)]
    output: PathBuf,
}

pub(super) fn run(Arguments { map, output }: &Arguments) -> Outcome {
    require_apart(map, output)?;
    let map = ImportedMap::read(map)?;
    replace(output, level_as_text(&map.level()).as_bytes())?;
    let summary = map.summary();
    let size = format!("Wrote {}: {} × {}, {} hexes", output.display(), summary.columns, summary.rows, summary.hexes);
    let terrain = summary.terrain.iter().map(|(kind, hexes)| format!("{kind} {hexes}")).join(", ");
    let unknown = (!summary.unknown.is_empty()).then(|| {
        format!("Unknown terrain: {}. Open the map in the level editor to assign it.", summary.unknown.join(", "))
    });
    let text = [size, terrain].iter().chain(&unknown).chain(&summary.notes).join("\n");
    Ok(Output { text, json: serde_json::to_value(summary)? })
}
