//! An earlier moment of the game being played.

use crate::game::{Audience, Game, Refusal, View};

pub struct Past {
    /// A copy of the game, wound back.
    game: Game,
    pub view: View,
    /// How many orders had been given, and how many there are.
    pub step: usize,
    pub steps: usize,
}

impl Past {
    pub(super) fn of(game: &Game, audience: Audience) -> Result<Self, Refusal> {
        let mut game = game.replay()?;
        game.seat_a_gm();
        let steps = game.orders_logged().0;
        Ok(Self { view: game.view(audience), game, step: steps, steps })
    }

    /// A single step passes over orders that this viewer saw nothing of.
    pub(super) fn wind(&mut self, by: isize) {
        let newest = |game: &Game, view: &View| game.seen(view).next();
        let before = newest(&self.game, &self.view);
        while if by < 0 { self.game.undo().is_ok() } else { self.game.redo().is_ok() } {
            if by.unsigned_abs() == 1 && newest(&self.game, &self.view) != before {
                break;
            }
        }
        (self.step, self.view) = (self.game.orders_logged().0, self.game.view(self.view.audience));
    }
}
