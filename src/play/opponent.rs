//! The computer's thinking. It plays on a copy of the game, off the main thread, and hands back the orders that it gave.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::{Pace, Task, rolling::Rolling};
use crate::{
    game::{Awaiting, Game, Order, Refusal},
    simulation::Computers,
};

/// It hands back what it has after this long, so that the screen keeps up with a long battle.
const STINT: Duration = Duration::from_millis(150);

pub(super) struct Opponent {
    computers: Arc<Mutex<Computers>>,
    thinking: Option<Task<(Vec<Order>, Option<Rolling>)>>,
    /// The pace of the person's battle that it is picking in, while it is thinking.
    pace: Option<Pace>,
    /// It could not make its move, and does not try again until the game changes.
    pub is_stuck: bool,
    /// Orders that the real game has yet to be given.
    pub orders: VecDeque<Order>,
}

impl Opponent {
    pub fn new(seed: u64) -> Self {
        Self {
            computers: Arc::new(Mutex::new(Computers::new(seed))),
            thinking: None,
            pace: None,
            is_stuck: false,
            orders: VecDeque::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.thinking.is_some() || !self.orders.is_empty()
    }

    /// The game has gone another way.
    pub fn forget(&mut self) {
        self.thinking = None;
        self.is_stuck = false;
        self.orders.clear();
    }

    pub fn pace(&self) -> Option<Pace> {
        self.pace.filter(|_| self.thinking.is_some())
    }

    /// With `rolling` it makes its picks in a person's battle, and otherwise its own moves. It takes at least `pause`.
    pub fn think(&mut self, game: &Game, mut rolling: Option<Rolling>, pause: Duration) {
        let (record, computers, began) = (game.record(), self.computers.clone(), Instant::now());
        self.pace = rolling.as_ref().map(|rolling| rolling.pace);
        self.thinking = Some(Task::spawn(move || {
            let (mut computers, mut orders) = (computers.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
            let mut game = Game::resume(record).expect("a game's own record is sound");
            let (turn, on_the_march) = (game.turn(), matches!(game.awaiting(), Awaiting::Marches(_)));
            let mut step = || match &mut rolling {
                Some(rolling) => {
                    orders.extend(computers.pick(&mut game, rolling.handed_over()));
                    orders.extend(rolling.roll(&mut game).is_ok().then(|| rolling.order.clone()));
                    !rolling.finished && began.elapsed() < STINT
                }
                // A turn's marches are shown together, and before its battles.
                None => {
                    let played = computers.play(&mut game).map(|given| orders.extend(given)).is_some();
                    played
                        && game.turn() == turn
                        && if on_the_march {
                            matches!(game.awaiting(), Awaiting::Marches(_))
                        } else {
                            began.elapsed() < STINT
                        }
                }
            };
            while step() {}
            drop(computers);
            std::thread::sleep(pause.saturating_sub(began.elapsed()));
            (orders, rolling.filter(|rolling| !rolling.finished))
        }));
    }

    /// Takes in what it has finished, if it has. Gives the rolling that is left to do.
    pub fn collect(&mut self) -> Result<Option<Rolling>, Refusal> {
        let Some(finished) = Task::finished(&mut self.thinking) else { return Ok(None) };
        self.is_stuck = !finished.as_ref().is_ok_and(|(orders, _)| !orders.is_empty());
        let (orders, rolling) = finished?;
        if self.is_stuck {
            return Err("The game takes none of its orders.".into());
        }
        self.orders = orders.into();
        Ok(rolling)
    }
}
