//! The commands. Only `play`, or no command at all, opens a window.

mod army;
mod battle;
mod export;
mod generate;
mod heroic;
mod import;
mod inspect;
mod odds;
mod play;
mod simulate;

use std::{
    error::Error,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    str::FromStr,
};

use clap::{Parser, Subcommand};
use itertools::Itertools;
use serde_json::json;

use crate::{
    app,
    files::{FileError, Playable, replace},
    game::Game,
    rules::Fault,
};

/// Fantasy mass combat on a hex map. With no command, opens the main menu.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open a level or a save straight onto the map
    Play(play::Arguments),
    /// List the shipped levels, the one to start with first
    Levels,
    /// Read stat blocks, or build an army from its unit
    Army(army::Arguments),
    /// Fight the armies of one file against those of another
    Battle(battle::Arguments),
    /// Fight a Heroes battle between hosts of these Army Points
    Heroic(heroic::Arguments),
    /// Work out the chances of a battle
    Odds(odds::Arguments),
    /// Have computer players play a level many times
    Simulate(simulate::Arguments),
    /// Write a skirmish level made from a seed
    Generate(generate::Arguments),
    /// Write a level from a Text Mapper or Worldographer map, a hex key or a picture
    Import(import::Arguments),
    /// Find the quickest route across a map
    March(inspect::MarchArguments),
    /// Validate levels, saves and armies, and list every fault
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Write the story of a game, as .md or .html
    Chronicle(export::Arguments),
    /// Write the picture that a viewer would see, as .png
    Screenshot {
        #[command(flatten)]
        arguments: export::Arguments,
        #[arg(long, default_value = "1920x1080", value_parser = export::size)]
        size: [u32; 2],
    },
    /// Play a save's log again, and fail unless it arrives at the saved state
    Replay { save: PathBuf },
}

/// What a command has to say, for a person and for a program.
struct Output {
    text: String,
    json: serde_json::Value,
}

type Outcome<T = Output> = Result<T, Box<dyn Error>>;

pub fn run() -> ExitCode {
    match carry_out(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn carry_out(Arguments { command, json }: Arguments) -> Outcome<()> {
    let output = match command {
        None => return Ok(app::run(None)?),
        Some(Command::Play(arguments)) => return Ok(app::run(Some(play::opening(arguments)?))?),
        Some(Command::Levels) => inspect::levels(),
        Some(Command::Army(arguments)) => {
            let (output, unread) = army::run(arguments)?;
            print(output, json)?;
            return unread.map_or(Ok(()), |unread| Err(unread.into()));
        }
        Some(Command::Battle(arguments)) => battle::run(&arguments)?,
        Some(Command::Heroic(arguments)) => heroic::run(&arguments)?,
        Some(Command::Odds(arguments)) => odds::run(&arguments)?,
        Some(Command::Simulate(arguments)) => simulate::run(&arguments)?,
        Some(Command::Generate(arguments)) => generate::run(&arguments)?,
        Some(Command::Import(arguments)) => import::run(&arguments)?,
        Some(Command::March(arguments)) => inspect::march(&arguments)?,
        Some(Command::Check { files }) => inspect::check(&files)?,
        Some(Command::Chronicle(arguments)) => export::chronicle(&arguments)?,
        Some(Command::Screenshot { arguments, size }) => export::screenshot(&arguments, size)?,
        Some(Command::Replay { save }) => inspect::replay(&save)?,
    };
    print(output, json)
}

fn print(output: Output, json: bool) -> Outcome<()> {
    let printed = if json { format!("{:#}", output.json) } else { output.text };
    match writeln!(std::io::stdout(), "{}", printed.trim_end()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

fn written(path: &Path, bytes: &[u8]) -> Outcome {
    replace(path, bytes)?;
    Ok(Output { text: format!("Wrote {}", path.display()), json: json!({ "file": path.display().to_string() }) })
}

fn open_save(file: &Path) -> Outcome<Box<Game>> {
    match Playable::open(file)? {
        Playable::Save(game) => Ok(game),
        Playable::Level(_) => Err(FileError::new(file.display(), "this is a level, not a save").into()),
    }
}

/// For faults in the arguments themselves, which have no file or line.
fn causes(faults: Vec<Fault>) -> String {
    faults.into_iter().map(|fault| fault.cause).join("\n")
}

/// As in `40x30`.
fn width_by_height<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let [width, height] = text.split(['x', 'X', '×']).map(|side| side.trim().parse().ok()).collect_array()?;
    Some([width?, height?])
}

/// For a command that writes another kind of file than it reads, so that the first would be lost.
fn require_apart(input: &Path, output: &Path) -> Result<(), FileError> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written => {
            Err(FileError::new(output.display(), "this is the file that is being read: write to another"))
        }
        _ => Ok(()),
    }
}
