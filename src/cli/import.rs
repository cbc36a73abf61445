//! `import`: a level from another tool's map, or from a picture of one.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{Outcome, Output, causes, require_apart, width_by_height};
use crate::{
    files::{ImportSummary, ImportedMap, level_as_text, read_picture, replace, title_of},
    level::{Level, LevelSetup},
    map::{Grid, GridFit, Hex, Likeness, MOST_EXAMPLES, MapSetup, Orientation, Stagger, Terrain},
    rules::{count, limits},
};

const MOST_HEXES_NAMED: usize = 30;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Text Mapper text, a Worldographer .wxx, a hex key as a spreadsheet, or a picture; `-` is standard input
    map: PathBuf,
    /// The level to write
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    picture: Option<OfAPicture>,
}

#[derive(clap::Args)]
#[group(requires_all = ["origin", "hex_width", "size", "example"])]
#[command(next_help_heading = "For a picture")]
struct OfAPicture {
    /// The pixel at the centre of hex 1.1, as X,Y
    #[arg(long, required = false, allow_hyphen_values = true, value_parser = pixel)]
    origin: (f32, f32),
    /// The pixels between the centres of neighbouring hexes
    #[arg(long, required = false)]
    hex_width: f32,
    /// Columns and rows, such as 30x20
    #[arg(long, required = false, value_parser = size)]
    size: [i32; 2],
    /// pointy or flat [default: pointy]
    #[arg(long)]
    grid: Option<Orientation>,
    /// Which rows or columns stand out: even or odd [default: even]
    #[arg(long)]
    stagger: Option<Stagger>,
    /// A hex and its terrain, such as 3.4=forest; give about three of each terrain
    #[arg(long, num_args = 1.., value_parser = example)]
    example: Vec<(Hex, char)>,
}

fn pixel(text: &str) -> Result<(f32, f32), &'static str> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok()).collect_tuple();
    numbers.and_then(|(x, y)| Option::zip(x, y)).ok_or("write it as X,Y, such as 40,35.5")
}

fn size(text: &str) -> Result<[i32; 2], String> {
    let limit = limits::MAP_SIDE as i32;
    let size = width_by_height(text).filter(|size| size.iter().all(|side| (1..=limit).contains(side)));
    size.ok_or_else(|| format!("write it as columns by rows, from 1x1 to {limit}x{limit}"))
}

fn example(text: &str) -> Result<(Hex, char), String> {
    let (hex, name) = text.split_once('=').ok_or("write it as HEX=TERRAIN, such as 3.4=forest")?;
    let is_meant =
        |kind: &&Terrain| kind.name.eq_ignore_ascii_case(name.trim()) || name.trim().chars().eq([kind.letter]);
    let names = || Terrain::standard().iter().map(|kind| kind.name.to_lowercase()).join(", ");
    let terrain = Terrain::standard().iter().find(is_meant).ok_or_else(|| format!("the terrains are {}", names()))?;
    Ok((hex.trim().parse()?, terrain.letter))
}

pub(super) fn run(Arguments { map, output, picture }: &Arguments) -> Outcome {
    require_apart(map, output)?;
    let (level, summary) = match picture {
        Some(picture) => picture.level(map)?,
        None => ImportedMap::read(map).map(|map| (map.level(), map.summary()))?,
    };
    replace(output, level_as_text(&level).as_bytes())?;
    let size = format!("Wrote {}: {} × {}, {} hexes", output.display(), summary.columns, summary.rows, summary.hexes);
    let terrain = summary.terrain.iter().map(|(kind, hexes)| format!("{kind} {hexes}")).join(", ");
    let unknown = (!summary.unknown.is_empty()).then(|| {
        format!("Unknown terrain: {}. Open the map in the level editor to assign it.", summary.unknown.join(", "))
    });
    let text = [size, terrain].iter().chain(&unknown).chain(&summary.notes).join("\n");
    Ok(Output { text, json: serde_json::to_value(summary)? })
}

impl OfAPicture {
    fn level(&self, file: &Path) -> Outcome<(LevelSetup, ImportSummary)> {
        let ([columns, rows], orientation, stagger) =
            (self.size, self.grid.unwrap_or_default(), self.stagger.unwrap_or_default());
        let grid = Grid { first: Hex::FIRST, columns, rows, orientation, stagger };
        let fit = GridFit { grid, origin: self.origin, hex_width: self.hex_width };
        let mut level = LevelSetup::sandbox(&title_of(file), fit.map(read_picture(file)?));
        Level::new(level.clone()).map_err(causes)?;
        let mut likeness = Likeness::of(level.map.backdrop.as_ref().expect("a fitted map has its picture"), grid)?;
        let guesses = likeness.guesses(&self.examples(grid, &likeness)?);
        level.map.terrain = MapSetup::drawn(grid, |hex| guesses[grid.index(hex)].letter).terrain;

        let doubtful = grid.hexes().filter(|&hex| guesses[grid.index(hex)].is_doubtful).collect_vec();
        let more = if doubtful.len() > MOST_HEXES_NAMED { ", and more" } else { "" };
        let named = doubtful.iter().take(MOST_HEXES_NAMED).join(", ");
        let note = (!doubtful.is_empty())
            .then(|| format!("{} doubtful: {named}{more}", count(doubtful.len(), "hex is", "hexes are")));
        let summary = ImportSummary::of(grid, guesses.iter().map(|guess| guess.letter));
        Ok((level, ImportSummary { notes: note.into_iter().collect(), ..summary }))
    }

    fn examples(&self, grid: Grid, likeness: &Likeness) -> Result<BTreeMap<Hex, char>, String> {
        let mut examples = BTreeMap::new();
        for &(hex, letter) in &self.example {
            grid.require(hex)?;
            if !likeness.sees(hex) {
                return Err(format!("hex {hex} is off the picture: check --origin and --hex-width"));
            }
            if examples.insert(hex, letter).is_some_and(|earlier| earlier != letter) {
                return Err(format!("hex {hex} is given as an example of two terrains"));
            }
        }
        if examples.len() > MOST_EXAMPLES {
            return Err(format!("give {MOST_EXAMPLES} examples at most"));
        }
        Ok(examples)
    }
}
