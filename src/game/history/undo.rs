//! Undo and redo, and when a player may use them.

use std::sync::Arc;

use super::Entry;
use crate::game::{Game, News, Order, Refusal, Report, Snapshot, order::require};

/// Undoing further back than this replays the log.
const KEPT_STATES: usize = 100;

impl Entry {
    fn is_the_computers(&self) -> bool {
        matches!(self.order, Some(Order::Computer { .. }))
    }

    /// The computer's picks belong to the roll that follows them.
    fn is_the_computers_picks(&self) -> bool {
        matches!(&self.order, Some(Order::Computer { order, .. }) if matches!(**order, Order::Plans(_)))
    }
}

impl Game {
    /// Whether undoing would have to replay the log.
    pub fn undoes_slowly(&self) -> bool {
        self.earlier.is_empty() && self.pending.is_none()
    }

    /// If taking back a person's order would have to replay the log, a twin of the game to do that on, on another thread.
    pub fn twin_for_a_slow_undo(&self) -> Option<Self> {
        let latest_first = || self.log[self.base_entries..].iter().rev();
        let since = latest_first().take_while(|entry| entry.is_the_computers()).count() + 1;
        let picks = latest_first().skip(since).take_while(|entry| entry.is_the_computers_picks()).count();
        let is_slow = self.pending.is_none() && self.earlier.len() < since + picks && self.can_undo().is_ok();
        is_slow.then(|| Self { settings: self.settings.clone(), undone: self.undone.clone(), ..self.copy() })
    }

    pub fn can_undo(&self) -> Result<(), Refusal> {
        if self.pending.is_some() {
            return require(self.settings.gm, || "Only a GM can undo a roll.");
        }
        let Some(last) = self.log[self.base_entries..].last() else {
            let older = "What came before was played under an older release's rules or before the level was edited, and cannot be undone.";
            return Err((if self.base_entries > 1 { older } else { "There is nothing to undo." }).into());
        };
        if self.settings.gm {
            return require(
                !self.log[self.base_entries..].iter().all(|entry| entry.is_the_computers()),
                || "Only the computer has moved.",
            );
        }
        require(!last.is_the_computers(), || "The computer has moved. Only a GM can undo that.")?;
        require(last.dice.is_empty(), || "Dice have been rolled. Only a GM can undo a roll.")?;
        require(!matches!(last.order, Some(Order::Seal(_))), || "The other side's picks are hidden now.")?;
        let foggy = self.level.setup().options.fog;
        let discovery = |news: &News| {
            matches!(news, News::Event(_) | News::Sighted { .. })
                || (foggy && matches!(news, News::TurnBegan(_) | News::Halted { .. } | News::BattleBegan { .. }))
        };
        // In fog any march looks into hexes that were out of sight.
        let discovered = last.explored
            || last
                .reports
                .iter()
                .any(|report| discovery(&report.news) || (foggy && matches!(report.news, News::Marched { .. })));
        require(!discovered, || "Something has been discovered. Only a GM can undo that.")
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.can_undo()?;
        self.interruption = Default::default();
        if self.pending.take().is_some() {
            return Ok(());
        }
        if self.earlier.is_empty() {
            self.earlier = self.replay()?.earlier;
        }
        if let Some(state) = self.earlier.pop_back() {
            state.restore(&mut self.world);
            self.undone.extend(self.log.pop());
        }
        Ok(())
    }

    /// Takes back a person's last order, with all that the computer has done since, or it would only do it again.
    pub fn undo_a_persons_order(&mut self) -> Result<(), Refusal> {
        let mut found = false;
        loop {
            found |=
                self.pending.as_ref().map_or(self.log.last().is_none_or(|last| !last.is_the_computers()), |waiting| {
                    !matches!(waiting.order, Order::Computer { .. })
                });
            self.undo()?;
            if self.can_undo().is_err() || (found && self.log.last().is_none_or(|last| !last.is_the_computers_picks()))
            {
                return Ok(());
            }
        }
    }

    pub fn redo_a_persons_order(&mut self) -> Result<Vec<Arc<Report>>, Refusal> {
        let mut reports = Vec::new();
        while self.undone.last().is_some_and(|next| next.is_the_computers()) {
            reports.extend(self.redo()?);
        }
        if reports.is_empty() || self.can_redo().is_ok() {
            reports.extend(self.redo()?);
        }
        while self.undone.last().is_some_and(|next| next.is_the_computers())
            && self
                .undone
                .iter()
                .rev()
                .take_while(|next| next.is_the_computers())
                .any(|next| !next.is_the_computers_picks())
        {
            reports.extend(self.redo()?);
        }
        Ok(reports)
    }

    pub fn can_redo(&self) -> Result<(), Refusal> {
        require(!self.undone.is_empty() && self.pending.is_none(), || "There is nothing to redo.")
    }

    pub fn redo(&mut self) -> Result<Vec<Arc<Report>>, Refusal> {
        self.can_redo()?;
        let mut undone = std::mem::take(&mut self.undone);
        let entry = undone.remove(undone.len() - 1);
        self.repeat(&entry)?;
        self.undone = undone;
        Ok(entry.reports.clone())
    }

    pub(in crate::game) fn remember(&mut self, before: Snapshot, entry: Entry) {
        if self.earlier.len() == KEPT_STATES {
            self.earlier.pop_front();
        }
        self.earlier.push_back(Arc::new(before));
        self.log.push(Arc::new(entry));
    }
}
