//! The game being played: its orders, its autosave, and the view of whoever is at the keyboard.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use super::autosave::Saver;
use crate::{
    files::{FileError, Shelf},
    game::{
        Audience, Awaiting, Game, News, Order, Refusal, Report, Settings, View, armies::BattleNews, campaign::ForceId,
        heroes::HostNews,
    },
    level::SideId,
};

/// How long auto-resolve may hold up one frame.
const SLICE: Duration = Duration::from_millis(12);

/// How far one key press takes a battle. Each repeats one order, so the same dice give the same result as phase by phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Until an army leaves the field or reaches half its hp.
    ToATurningPoint,
    ToTheEnd,
}

pub struct Session {
    game: Game,
    saver: Saver,
    fighting: Option<(Pace, Order)>,
    /// Tells one game from another.
    pub id: u64,
    /// Goes up with every change.
    pub revision: u64,
    pub view: View,
    /// What the last change brought, as far as the viewer saw it.
    pub latest: Vec<Arc<Report>>,
}

impl Session {
    /// An autosave goes on in its own file. Any other game gets a new one, so none overwrites another.
    #[must_use]
    pub fn new(game: Game, from: Option<PathBuf>, shelf: &Shelf) -> Self {
        let view = game.view(audience(&game));
        let latest = view.recent.iter().rev().filter(|_| from.is_none()).cloned().collect();
        let autosave = from
            .filter(|path| shelf.is_autosave(path))
            .unwrap_or_else(|| shelf.new_autosave(&game.level().setup().title));
        Self { game, saver: Saver::new(autosave), fighting: None, id: rand::random(), revision: 0, view, latest }
    }

    #[must_use]
    pub fn settings(&self) -> &Settings {
        self.game.settings()
    }

    /// The name of whoever plays a side, or else the side's own.
    #[must_use]
    pub fn player(&self, side: SideId) -> &str {
        self.settings()
            .players
            .get(side.0)
            .filter(|name| !name.is_empty())
            .map_or(self.view.level.side_name(side), String::as_str)
    }

    pub fn can_undo(&self) -> Result<(), Refusal> {
        self.game.can_undo()
    }

    pub fn can_redo(&self) -> Result<(), Refusal> {
        self.game.can_redo()
    }

    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.change(|game| game.apply(order))
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.change(|game| game.undo().map(|()| Vec::new()))
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.change(Game::redo)
    }

    pub fn fight(&mut self, pace: Pace, order: Order) {
        self.fighting = Some((pace, order));
        self.keep_fighting();
    }

    /// Rolls phases for a moment, and gives whether there are more to roll.
    pub fn keep_fighting(&mut self) -> bool {
        let Some((pace, order)) = self.fighting.take() else { return false };
        let began = Instant::now();
        let mut above_half =
            self.view.armies.iter().map(|(&id, army)| (id, army.hp - army.stats.max_hp() / 2)).collect();
        let mut more = false;
        let rolled = self.change(|game| {
            loop {
                let reports = game.apply(order.clone())?;
                let stops = pace == Pace::ToATurningPoint && turns_the_battle(&reports, &mut above_half);
                more = !stops && matches!(game.awaiting(), Awaiting::BattleOrders(_));
                if !more || began.elapsed() > SLICE {
                    return Ok(reports);
                }
            }
        });
        self.fighting = (more && rolled.is_ok()).then_some((pace, order));
        self.fighting.is_some()
    }

    pub fn save_as(&mut self, path: PathBuf) {
        self.saver.write(self.game.record(), Some(path));
    }

    /// The named save that holds the game as it stands.
    #[must_use]
    pub fn saved_to(&self) -> Option<&Path> {
        self.saver.saved_to.as_deref()
    }

    pub fn save_failure(&mut self) -> Option<FileError> {
        self.saver.catch_up(false);
        self.saver.failure.take()
    }

    fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<Vec<Arc<Report>>, Refusal>) -> Result<(), Refusal> {
        // No order begins before the last is on the disk, so a crash costs one at most.
        self.saver.catch_up(true);
        self.fighting = None;
        let reports = change(&mut self.game)?;
        self.saver.write(self.game.record(), None);
        self.view = self.game.view(audience(&self.game));
        self.latest = reports.into_iter().filter(|report| self.view.saw(report)).collect();
        self.revision += 1;
        Ok(())
    }
}

/// In hot-seat the screen belongs to the side that the game is waiting for.
fn audience(game: &Game) -> Audience {
    match game.awaiting() {
        _ if game.settings().gm => Audience::Gm,
        Awaiting::Marches(side) | Awaiting::BattleChoice(side) | Awaiting::BattleOrders(side) => Audience::Side(side),
        _ => Audience::Players,
    }
}

/// `above_half` holds how many hp each army can lose before it is at half.
fn turns_the_battle(reports: &[Arc<Report>], above_half: &mut BTreeMap<ForceId, i32>) -> bool {
    reports.iter().any(|report| match report.news {
        News::Battle(BattleNews::LeftField { .. }) => true,
        News::Host(HostNews::Round(ref round)) => round.checks.is_empty() || !round.routed.is_empty(),
        News::Battle(BattleNews::Attack { target, damage, .. }) => {
            let margin = above_half.entry(target).or_default();
            *margin -= damage;
            *margin <= 0 && *margin + damage > 0
        }
        _ => false,
    })
}
