//! The game being played: its orders, its autosave, and the view of whoever is at the keyboard.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use super::{Past, autosave::Saver};
use crate::{
    chronicle,
    files::{FileError, Shelf},
    game::{
        Audience, Awaiting, Game, News, Order, Refusal, Reply, Report, Settings, View, armies::BattleNews,
        campaign::ForceId, heroes::HostNews,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Markdown,
    Html,
    Picture,
}

impl Export {
    #[must_use]
    pub fn ending(self) -> &'static str {
        ["md", "html", "png"][self as usize]
    }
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
    /// While the chronicle is open.
    pub past: Option<Past>,
    /// Whose view a GM has chosen to play by.
    gm_sees: Audience,
    last_change: Vec<Arc<Report>>,
    /// The GM's and the players' views, built when first asked for after a change.
    others: [OnceLock<View>; 2],
}

impl Session {
    /// An autosave goes on in its own file. Any other game gets a new one, so none overwrites another.
    #[must_use]
    pub fn new(game: Game, from: Option<PathBuf>, shelf: &Shelf) -> Self {
        let view = game.view(audience(&game, Audience::Gm));
        let latest = view.recent.iter().rev().filter(|_| from.is_none()).cloned().collect();
        let autosave = from
            .filter(|path| shelf.is_autosave(path))
            .unwrap_or_else(|| shelf.new_autosave(&game.level().setup().title));
        Self {
            game,
            saver: Saver::new(autosave),
            fighting: None,
            id: rand::random(),
            revision: 0,
            view,
            latest,
            past: None,
            gm_sees: Audience::Gm,
            last_change: Vec::new(),
            others: Default::default(),
        }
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

    #[must_use]
    pub fn awaiting(&self) -> Awaiting {
        self.game.awaiting()
    }

    /// The GM's or the players' view. With no GM there is only the view of whoever is at the keyboard.
    #[must_use]
    pub fn view_of(&self, audience: Audience) -> &View {
        match audience {
            _ if audience == self.view.audience || !self.view.gm => &self.view,
            Audience::Gm => self.others[0].get_or_init(|| self.game.view(audience)),
            _ => self.others[1].get_or_init(|| self.game.view(Audience::Players)),
        }
    }

    /// What the last change brought, as a view's audience saw it.
    #[must_use]
    pub fn latest_for(&self, view: &View) -> Vec<Arc<Report>> {
        self.last_change.iter().filter_map(|report| view.as_seen(report)).collect()
    }

    /// The whole chronicle as a page.
    #[must_use]
    pub fn story(&self, audience: Audience, format: Export) -> String {
        let (view, page) =
            (self.view_of(audience), if format == Export::Html { chronicle::html } else { chronicle::markdown });
        page(view, &self.game.seen(view).collect::<Vec<_>>())
    }

    pub fn seat_a_gm(&mut self) {
        self.game.seat_a_gm();
        self.change(|_| Ok(Vec::new())).ok();
    }

    pub fn view_as(&mut self, audience: Audience) {
        self.gm_sees = audience;
        self.take_in(Vec::new());
    }

    /// Opens the chronicle or steps through it; `None` closes it.
    pub fn review(&mut self, step: Option<isize>) -> Result<(), Refusal> {
        match (&mut self.past, step) {
            (Some(past), Some(step)) => past.wind(step),
            (_, step) => self.past = step.map(|_| Past::of(&self.game, self.view.audience)).transpose()?,
        }
        Ok(())
    }

    pub fn answer(&mut self, reply: Reply) -> Result<(), Refusal> {
        self.change(|game| game.answer(reply))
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
        self.take_in(reports);
        Ok(())
    }

    fn take_in(&mut self, reports: Vec<Arc<Report>>) {
        (self.view, self.last_change, self.others) =
            (self.game.view(audience(&self.game, self.gm_sees)), reports, Default::default());
        self.latest = self.latest_for(&self.view);
        self.revision += 1;
    }
}

/// In hot-seat the screen belongs to the side that the game is waiting for. Once it is over there are no more secrets.
fn audience(game: &Game, gm_sees: Audience) -> Audience {
    match game.awaiting() {
        _ if game.settings().gm => gm_sees,
        Awaiting::Nothing(_) => Audience::Gm,
        _ => Audience::Side(game.side_at_the_keyboard()),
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
