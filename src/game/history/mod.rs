//! The log of orders: what a save holds, and replaying it.

mod revision;
mod undo;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use revision::Change;

use super::{
    Game, Order, RULES_REVISION, Refusal, Reply, Report, Settings, Snapshot, dice::Dice, gm::Arrangements,
    order::require,
};
use crate::{
    level::Level,
    rules::{Fault, Faults},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// `None` for the opening of the game.
    pub order: Option<Order>,
    /// The dice that were typed, and the GM's answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Reply>,
    /// Whether there was a GM to ask.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gm: bool,
    /// Whether it charted new ground.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub explored: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<Arc<Report>>,
}

/// A whole game as plain data. It shares all but the state with the game, so taking one is quick.
#[derive(Clone, Debug)]
pub struct Record {
    pub rules_revision: u32,
    pub level: Arc<Level>,
    pub settings: Arc<Settings>,
    /// The state after this many entries, where replay begins. `None` if that is the start of the level.
    pub restart: Option<(usize, Arc<Snapshot>)>,
    pub state: Snapshot,
    /// The order that waits for a reply, with those that it has had.
    pub pending: Option<(Order, Vec<Reply>)>,
    pub log: Vec<Arc<Entry>>,
}

impl Game {
    #[must_use]
    pub fn record(&self) -> Record {
        Record {
            rules_revision: RULES_REVISION,
            level: self.level.clone(),
            settings: self.settings.clone(),
            restart: (self.base_entries > 1).then(|| (self.base_entries, self.base.clone())),
            state: self.snapshot(),
            pending: self.pending.as_ref().map(|pending| (pending.order.clone(), pending.replies.clone())),
            log: self.log.clone(),
        }
    }

    /// Takes up a recorded game. Its state is the truth: nothing is replayed.
    pub fn resume(record: Record) -> Result<Self, Vec<Fault>> {
        let mut game = Self::new(record.level.clone(), Settings::clone(&record.settings));
        let mut faults = Faults::default();
        faults.within("state", |faults| record.state.check(&game.base, &game.level, faults));
        if let Some((entries, state)) = &record.restart {
            faults.within("restart", |faults| state.check(&game.base, &game.level, faults));
            faults.in_range("restart", *entries, 1..=record.log.len());
        }
        let foreign = |entry: &Arc<Entry>| entry.reports.iter().any(|report| !report.news.fits(&game.level));
        if let Some(entry) = record.log.iter().position(foreign).or(record.log.is_empty().then_some(0)) {
            faults.add(format_args!("log/{entry}"), "the save is damaged: this log is not of this level");
        }
        faults.finish(())?;
        record.state.restore(&mut game.world);
        game.log = record.log;
        if record.rules_revision != RULES_REVISION {
            // Other rules would not arrive at this state, so it becomes the new starting point.
            game.start_from_here();
            return Ok(game);
        }
        if let Some(restart) = record.restart {
            (game.base_entries, game.base) = restart;
        }
        if let Some((order, replies)) = record.pending.filter(|(order, _)| game.check(order).is_ok()) {
            game.run(order, replies, game.settings.gm);
        }
        Ok(game)
    }

    /// A recorded game from where it stands, with no GM, on other dice that nobody has to type.
    pub fn branch(record: &Record, seed: u64) -> Self {
        let mut game = Self::new(record.level.clone(), Settings { gm: false, ..Settings::clone(&record.settings) });
        record.state.restore(&mut game.world);
        game.world.insert_resource(Dice::seeded(seed));
        game.world.resource_mut::<Arrangements>().table_dice.clear();
        // The new starting point needs an entry of its own.
        game.log = record.log.iter().cloned().chain([Arc::default()]).collect();
        game.start_from_here();
        game
    }

    /// Makes the present state the one that undo and replay go back to.
    fn start_from_here(&mut self) {
        (self.base_entries, self.base) = (self.log.len(), Arc::new(self.snapshot()));
    }

    /// How many orders can be replayed, and how many before them were given under older rules.
    #[must_use]
    pub fn orders_logged(&self) -> (usize, usize) {
        (self.log.len() - self.base_entries, self.base_entries - 1)
    }

    /// Plays the log again, and fails unless it arrives at the present state.
    pub fn replay(&self) -> Result<Self, Refusal> {
        let again = self.after(self.orders_logged().0)?;
        require(again.snapshot() == self.snapshot(), || "The log does not arrive at the saved state.")?;
        Ok(again)
    }

    /// A copy to step back and forth in, with the states that are kept for undoing.
    pub fn copy(&self) -> Self {
        let mut copy = Self::new(self.level.clone(), Settings { gm: true, ..Settings::clone(&self.settings) });
        self.snapshot().restore(&mut copy.world);
        Self {
            base: self.base.clone(),
            base_entries: self.base_entries,
            log: self.log.clone(),
            earlier: self.earlier.clone(),
            ..copy
        }
    }

    /// The game after so many orders, replayed from its start. The later ones can be redone.
    pub fn after(&self, orders: usize) -> Result<Self, Refusal> {
        let mut again = Self::new(self.level.clone(), Settings::clone(&self.settings));
        self.base.restore(&mut again.world);
        (again.base, again.base_entries) = (self.base.clone(), self.base_entries);
        again.log = self.log[..self.base_entries].to_vec();
        let mut entries = self.log.iter().chain(self.undone.iter().rev()).enumerate().skip(self.base_entries);
        for (number, entry) in entries.by_ref().take(orders) {
            again.repeat(entry).map_err(|cause| format!("Order {number} of the log cannot be replayed. {cause}"))?;
        }
        again.undone = entries.map(|(_, entry)| entry.clone()).collect();
        again.undone.reverse();
        Ok(again)
    }

    fn repeat(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let order = entry.order.clone().ok_or("It has no order.")?;
        self.check(&order)?;
        self.run(order, entry.replies.clone(), entry.gm);
        require(self.log.last().is_some_and(|last| **last == *entry), || "Its dice or results come out differently.")
    }
}
