//! An earlier moment of the game being played.

use std::sync::Arc;

use super::Task;
use crate::game::{Audience, Game, Refusal, View};

pub struct Past {
    /// A copy of the game, wound back. It is shared only while a replay is under way.
    game: Arc<Game>,
    replay: Option<Task<Result<Game, Refusal>>>,
    pub view: View,
    /// How many orders had been given, and how many there are.
    pub step: usize,
    pub steps: usize,
}

impl Past {
    pub(super) fn of(game: &Game, audience: Audience) -> Self {
        let (game, steps) = (game.copy(), game.orders_logged().0);
        Self { view: game.view(audience), game: Arc::new(game), replay: None, step: steps, steps }
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// A single step passes over orders that this viewer saw nothing of. A longer one is replayed off the main thread.
    pub(super) fn wind(&mut self, by: isize) {
        let Some(game) = Arc::get_mut(&mut self.game).filter(|_| self.replay.is_none()) else { return };
        let newest = |game: &Game| game.seen(&self.view).next();
        let before = newest(game);
        let mut wanted = (by.unsigned_abs() > 1).then(|| self.step.saturating_add_signed(by).min(self.steps));
        while wanted.is_none() && newest(game) == before {
            if by < 0 && game.undoes_slowly() && game.can_undo().is_ok() {
                wanted = Some(game.orders_logged().0 - 1);
            } else if if by < 0 { game.undo().is_err() } else { game.redo().is_err() } {
                break;
            }
        }
        self.look();
        let game = self.game.clone();
        self.replay = wanted.map(|orders| Task::spawn(move || game.after(orders)));
    }

    /// Takes in a replay that has finished, and gives whether there was one.
    pub(super) fn catch_up(&mut self) -> Result<bool, Refusal> {
        let Some(game) = Task::outcome(&mut self.replay).transpose()? else { return Ok(false) };
        self.game = Arc::new(game);
        self.look();
        Ok(true)
    }

    fn look(&mut self) {
        (self.step, self.view) = (self.game.orders_logged().0, self.game.view(self.view.audience));
    }
}
