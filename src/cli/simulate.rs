//! `simulate`: games between computer players.

use std::{path::PathBuf, time::Duration};

use indicatif::ParallelProgressIterator;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::{Outcome, Output, require_apart};
use crate::{
    files::{FileError, Playable, SaveWriter},
    game::{
        Game, Order, Refusal, Settings, campaign,
        gm::{Mind, Seating},
    },
    rules::count,
    simulation::{Played, play_on},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped level's id, a level file or a save
    level: PathBuf,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Play the same games every time
    #[arg(long)]
    seed: Option<u64>,
    /// One for each side, in order: recruit, captain, warlord, random or stack. The default is all warlords
    #[arg(long, value_delimiter = ',')]
    players: Vec<Mind>,
    /// Keep the last game
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn run(Arguments { level: file, games, seed, players, save }: &Arguments) -> Outcome {
    let (opened, seed) = (Playable::open(file)?, seed.unwrap_or_else(rand::random));
    let (level, sides) = (opened.level().clone(), opened.level().sides().count());
    let minds = if players.is_empty() { vec![Mind::Warlord; sides] } else { players.clone() };
    if minds.len() != sides {
        return Err(FileError::new(
            file.display(),
            format!("the level has {sides} sides, but --players names {}", minds.len()),
        )
        .into());
    }
    if let (Playable::Level(_), Some(save)) = (&opened, save) {
        require_apart(file, save)?;
    }
    let record = if let Playable::Save(game) = opened { Some(game.record()) } else { None };
    let play = |number: u32| -> Result<Played, Refusal> {
        let seed = seed.wrapping_add(u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut game = match &record {
            Some(record) => Game::branch(record, seed),
            None => Game::new(level.clone(), Settings { seed, ..Settings::default() }),
        };
        for (side, &mind) in level.sides().zip(&minds) {
            // A game that is over needs no players.
            game.apply(Order::Seat(Seating::Computer { side, mind: Some(mind) })).ok();
        }
        play_on(game, seed)
    };
    let result = |number| {
        play(number).map(|played| {
            (played.outcome, played.slowest_turn, (number + 1 == *games).then(|| Box::new(played.game.record())))
        })
    };
    let results: Vec<_> = (0..*games).into_par_iter().progress().map(result).collect::<Result<_, _>>()?;
    if let Some((path, last)) = save.as_ref().zip(results.last().and_then(|result| result.2.as_ref())) {
        SaveWriter::default().write(last, path)?;
    }
    let wins = level
        .sides()
        .map(|side| results.iter().filter(|result| result.0 == campaign::Outcome::Victory(level.team(side))).count())
        .collect_vec();
    let draws = results.iter().filter(|result| matches!(result.0, campaign::Outcome::Drawn(_))).count();
    let slowest = results.iter().map(|result| result.1).max().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3;
    let line = |name: &str, number: usize| {
        format!("{name:<32} {number:>6}  {:>3.0}%", 100.0 * number as f64 / f64::from(*games))
    };
    let rows = level
        .sides()
        .map(|side| line(&format!("{} ({})", level.side_name(side), minds[side.0]), wins[side.0]))
        .chain([line("Drawn", draws)])
        .join("\n");
    Ok(Output {
        text: format!(
            "{}: {}\n{rows}\nThe slowest turn took {slowest:.0} ms.",
            level.setup().title,
            count(*games, "game", "games")
        ),
        json: json!({ "games": games, "wins": wins, "draws": draws, "slowest_turn_ms": slowest }),
    })
}
