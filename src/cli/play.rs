//! `play`: opens the window straight onto a map.

use std::path::PathBuf;

use super::Outcome;
use crate::{
    app::Opening,
    files::{FileError, Playable, guided_settings},
    game::{Game, Settings, gm::Mind},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped level's id, a level file or a save
    level: PathBuf,
    /// Fix the dice of a new game
    #[arg(long)]
    seed: Option<u64>,
    /// Let the computer play every side but the first: recruit, captain or warlord
    #[arg(long)]
    against: Option<Mind>,
    /// See every side's orders, and undo past rolls
    #[arg(long)]
    gm: bool,
}

pub(super) fn opening(Arguments { level: path, seed, against, gm }: Arguments) -> Outcome<Opening> {
    Ok(match Playable::open(&path)? {
        Playable::Level(level) => {
            let mut settings =
                guided_settings(&level).unwrap_or_else(|| Settings { seed: rand::random(), ..Settings::default() });
            settings.computers.extend(level.sides().skip(1).filter_map(|side| Some((side, against?))));
            (settings.seed, settings.gm) = (seed.unwrap_or(settings.seed), gm);
            Opening { game: Game::new(level, settings), from: None }
        }
        Playable::Save(_) if seed.is_some() || against.is_some() => {
            let cause = "a save carries its own dice and players, so --seed and --against cannot be used with it";
            return Err(FileError::new(path.display(), cause).into());
        }
        Playable::Save(mut game) => {
            if gm {
                game.seat_a_gm();
            }
            Opening { game: *game, from: Some(path) }
        }
    })
}
