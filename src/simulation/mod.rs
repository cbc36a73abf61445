//! Computer players at a game: their share of one with people in it, or whole games with no window.

mod computers;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

pub use computers::Computers;

use crate::{
    game::{Awaiting, Game, Order, Refusal, Settings, campaign::Outcome, gm::Mind},
    level::Level,
};

/// A game with no last day is called off when this one has ended.
const LAST_DAY: u32 = 100;

pub struct Played {
    pub game: Game,
    pub outcome: Outcome,
    /// With its battles, and the carrying out of its orders.
    pub slowest_turn: Duration,
}

/// `minds` has a player for each side.
pub fn play_level(level: &Arc<Level>, minds: &[Mind], seed: u64) -> Result<Played, Refusal> {
    let computers = level.sides().zip(minds.iter().copied()).collect();
    play_on(Game::new(level.clone(), Settings { seed, computers, ..Settings::default() }), seed)
}

/// Plays a game in which the computer has every side to its end.
pub fn play_on(mut game: Game, seed: u64) -> Result<Played, Refusal> {
    let mut computers = Computers::new(seed);
    let (mut turn, mut began, mut slowest_turn) = (game.turn(), Instant::now(), Duration::ZERO);
    loop {
        slowest_turn = slowest_turn.max(began.elapsed());
        if std::mem::replace(&mut turn, game.turn()) != turn {
            began = Instant::now();
        }
        match game.awaiting() {
            Awaiting::Nothing(outcome) => return Ok(Played { game, outcome, slowest_turn }),
            Awaiting::Marches(_) if turn.0 > LAST_DAY && game.apply(Order::EndSandbox).is_ok() => {}
            _ => drop(computers.play(&mut game).ok_or("The game is waiting for a person.")?),
        }
    }
}
