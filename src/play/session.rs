//! The game being played: its orders, its autosave, and the view of whoever is at the keyboard.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use super::{Pace, Past, Task, autosave::Saver, opponent::Opponent, rolling::Rolling};
use crate::{
    chronicle,
    files::{Claim, FileError, Shelf},
    game::{Audience, Awaiting, Game, News, Order, Refusal, Reply, Report, Settings, View},
    level::SideId,
    rules::capitalised,
    simulation::Computers,
};

/// How long auto-resolve or the computer may hold up one frame.
const SLICE: Duration = Duration::from_millis(12);

/// How long the computer leaves a march on the screen before its next move.
const MARCH_SHOWN: Duration = Duration::from_millis(800);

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
    rolling: Option<Rolling>,
    opponent: Opponent,
    /// An undo that has to replay the log. Any other change calls it off.
    undoing: Option<Task<Result<Game, Refusal>>>,
    /// The last change has not had its frame.
    undrawn: bool,
    /// Nothing goes on by itself, because a menu is over the game.
    paused: bool,
    /// Something to tell the player once.
    pub notice: Option<String>,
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
        let is_new = from.is_none();
        let latest = view.recent.iter().rev().filter(|_| is_new).cloned().collect();
        let own = from.filter(|path| shelf.is_autosave(path)).map(|path| Claim::on(&path).map(|claim| (path, claim)));
        let notice = matches!(own, Some(Err(_))).then(|| "Another copy of Hexmarch is playing this game. This one goes on in a save of its own, so neither overwrites the other.".to_owned());
        let (autosave, claim) = own.and_then(Result::ok).unwrap_or_else(|| {
            let path = shelf.new_autosave(&game.level().setup().title);
            let claim = Claim::on(&path).ok().flatten();
            (path, claim)
        });
        let mut saver = Saver::new(autosave, claim);
        // The survivors of the last chapter are in no other file.
        if is_new && !game.level().setup().carried_over.is_empty() {
            saver.write(game.record(), None);
        }
        Self {
            opponent: Opponent::new(game.settings().seed),
            game,
            saver,
            notice,
            rolling: None,
            undoing: None,
            undrawn: true,
            paused: false,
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

    /// Who plays a side, if it is the computer or somebody who has given a name.
    #[must_use]
    pub fn player_name(&self, side: SideId) -> Option<String> {
        let person = self.settings().players.get(side.0).filter(|name| !name.is_empty()).cloned();
        self.game.computers().get(&side).map(capitalised).or(person)
    }

    /// Whether there is nothing for a person to do but watch.
    pub fn computer_has_the_move(&self) -> bool {
        Computers::have_the_move(&self.game)
    }

    /// What a hint to a side is worked out from. With no GM that is only ever the side at the keyboard.
    pub fn view_for(&self, side: SideId) -> View {
        if self.view.gm { self.game.view(Audience::Side(side)) } else { self.view.clone() }
    }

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
    pub fn review(&mut self, step: Option<isize>) {
        self.rolling = None;
        self.drop_the_computers_orders();
        match (&mut self.past, step) {
            (Some(past), Some(step)) => past.wind(step),
            (_, step) => self.past = step.map(|_| Past::of(&self.game, self.view.audience)),
        }
    }

    pub fn answer(&mut self, reply: Reply) -> Result<(), Refusal> {
        self.change(|game| game.answer(reply))
    }

    /// With no GM, the dice wait until the last side that a person plays has the keyboard.
    pub fn may_roll(&self) -> Result<(), Refusal> {
        match self.view.battle.as_ref().and_then(|battle| battle.still_to_pick.get(1)) {
            Some(&next) if !self.view.gm => {
                Err(format!("{} has still to pick. Pass on first.", self.player(next)).into())
            }
            _ => Ok(()),
        }
    }

    pub fn can_undo(&self) -> Result<(), Refusal> {
        if self.undoing.is_some() { Err("The order is being taken back.".into()) } else { self.game.can_undo() }
    }

    pub fn can_redo(&self) -> Result<(), Refusal> {
        self.game.can_redo()
    }

    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        if order == Order::Fight && self.computer_picks(None) {
            self.fight(Pace::OnePhase, order);
            return Ok(());
        }
        self.change(|game| game.apply(order))
    }

    pub fn orders(&mut self, orders: Vec<Order>) {
        self.change(|game| Ok(orders.into_iter().flat_map(|order| game.apply(order)).flatten().collect())).ok();
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        if self.undoing.is_none() {
            let Some(mut twin) = self.game.twin_for_a_slow_undo() else {
                return self.change(|game| game.undo_a_persons_order().map(|()| Vec::new()));
            };
            self.undoing = Some(Task::spawn(move || twin.undo_a_persons_order().map(|()| twin)));
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.change(Game::redo_a_persons_order)
    }

    pub fn fight(&mut self, pace: Pace, order: Order) {
        if !self.opponent.is_busy() {
            self.roll(Rolling::new(pace, order, &self.view));
        }
    }

    /// Whether phase after phase is being rolled.
    pub fn is_rolling_on(&self) -> bool {
        self.rolling.is_some() || self.opponent.pace().is_some_and(|pace| pace != Pace::OnePhase)
    }

    /// The battle stays as the screen has it.
    pub fn stop_rolling(&mut self) {
        if self.is_rolling_on() {
            self.rolling = None;
            self.drop_the_computers_orders();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
        if paused {
            self.stop_rolling();
        }
    }

    pub fn computer_is_stuck(&self) -> bool {
        self.opponent.is_stuck
    }

    /// Those that it has given out of a batch are not saved yet.
    fn drop_the_computers_orders(&mut self) {
        if !self.opponent.orders.is_empty() {
            self.saver.write(self.game.record(), None);
        }
        self.opponent.forget();
    }

    fn computer_picks(&self, handed_over: Option<SideId>) -> bool {
        handed_over.is_some()
            || self.game.sides_with_picks().iter().any(|side| self.game.computers().contains_key(side))
    }

    /// Rolls phases for a moment, or sets the computer to.
    fn roll(&mut self, mut rolling: Rolling) {
        if self.computer_picks(rolling.handed_over()) {
            return self.opponent.think(&self.game, Some(rolling), Duration::ZERO);
        }
        let began = Instant::now();
        let rolled = self.change(|game| {
            loop {
                let reports = rolling.roll(game)?;
                if rolling.finished || began.elapsed() > SLICE {
                    return Ok(reports);
                }
            }
        });
        self.rolling = Some(rolling).filter(|rolling| rolled.is_ok() && !rolling.finished);
    }

    /// Does a frame's share of whatever goes on by itself, and gives whether it needs another frame.
    pub fn keep_going(&mut self) -> bool {
        if std::mem::take(&mut self.undrawn) {
            return true;
        }
        if let Some(past) = &mut self.past {
            return past.catch_up().unwrap_or_else(|refusal| {
                self.notice = Some(refusal.0);
                true
            });
        }
        if self.undoing.is_some() {
            let Some(undone) = Task::outcome(&mut self.undoing) else { return false };
            let changed = self.change(|game| undone.map(|undone| *game = undone).map(|()| Vec::new()));
            self.notice = changed.err().map(|refusal| refusal.0);
            return true;
        }
        if self.paused {
            return false;
        }
        match self.opponent.collect() {
            Ok(rolling) => self.rolling = rolling.or(self.rolling.take()),
            Err(cause) => {
                let way_on = "To go on, hand its side to a person under Players and dice, in the menu.";
                self.notice = Some(format!("The computer could not make its move. {cause}\n{way_on}"));
                return true;
            }
        }
        if !self.opponent.orders.is_empty() {
            self.follow_the_computer();
        } else if self.opponent.is_busy() || self.opponent.is_stuck {
            return false;
        } else if let Some(rolling) = self.rolling.take() {
            self.roll(rolling);
        } else if self.computer_has_the_move() {
            let marched =
                self.latest.iter().any(|report| matches!(report.news, News::Marched { .. } | News::Glimpsed { .. }));
            self.opponent.think(&self.game, None, if marched { MARCH_SHOWN } else { Duration::ZERO });
        }
        self.undrawn
    }

    /// The computer's orders can be worked out again, so they do not wait for the disk.
    fn follow_the_computer(&mut self) {
        let (began, mut reports) = (Instant::now(), Vec::new());
        while began.elapsed() < SLICE
            && let Some(order) = self.opponent.orders.pop_front()
        {
            reports.extend(self.game.apply(order).into_iter().flatten());
        }
        if self.opponent.orders.is_empty() {
            self.saver.write(self.game.record(), None);
        }
        self.take_in(reports);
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

    /// Whether the last try at saving the game failed.
    pub fn is_unsaved(&self) -> bool {
        self.saver.unsaved.is_some()
    }

    /// Makes sure that the game as it stands is in a file, and tries again if it is not.
    pub fn secure(&mut self) -> Result<(), FileError> {
        self.rolling = None;
        self.drop_the_computers_orders();
        self.wait_for_the_disk();
        if self.is_unsaved() {
            self.saver.write(self.game.record(), None);
            self.wait_for_the_disk();
        }
        // The caller is told, so nobody else need be.
        self.saver.unsaved.clone().map_or(Ok(()), |failure| {
            self.saver.failure = None;
            Err(failure)
        })
    }

    /// Saves the game in a folder, under a name that replaces nothing there.
    pub fn save_in(&mut self, folder: PathBuf) -> Result<PathBuf, FileError> {
        let path = Shelf { folder }.unused(&format!("{}, day {}", self.view.level.setup().title, self.view.day));
        self.save_as(path.clone());
        self.wait_for_the_disk();
        self.saver.failure.take().filter(|_| self.saved_to().is_none()).map_or(Ok(path), Err)
    }

    /// Whether a file is the one that this game saves itself in, however its path is spelt.
    pub fn is_saved_in(&self, file: &Path) -> bool {
        let own = self.saver.autosave().canonicalize();
        own.is_ok_and(|own| file.canonicalize().is_ok_and(|file| file == own))
    }

    pub fn wait_for_the_disk(&mut self) {
        self.saver.catch_up(true);
    }

    fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<Vec<Arc<Report>>, Refusal>) -> Result<(), Refusal> {
        // No order begins before the last is on the disk, so a crash costs one at most.
        self.wait_for_the_disk();
        let reports = change(&mut self.game)?;
        (self.rolling, self.undoing) = (None, None);
        self.opponent.forget();
        self.saver.write(self.game.record(), None);
        self.take_in(reports);
        Ok(())
    }

    fn take_in(&mut self, reports: Vec<Arc<Report>>) {
        (self.view, self.last_change, self.others) =
            (self.game.view(audience(&self.game, self.gm_sees)), reports, Default::default());
        self.latest = self.latest_for(&self.view);
        (self.revision, self.undrawn) = (self.revision + 1, true);
    }
}

impl Drop for Session {
    /// The last chance, when the system ends the program and nobody can be asked.
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The game may be half way through an order, and the last save is better than that.
            self.wait_for_the_disk();
        } else {
            self.secure().ok();
        }
    }
}

/// In hot-seat the screen belongs to the side that the game is waiting for. Once it is over only the GM's own secrets are kept.
fn audience(game: &Game, gm_sees: Audience) -> Audience {
    let setup = game.level().setup();
    let onlooker =
        if setup.notes.is_empty() && setup.map.gm_only == Default::default() { Audience::Gm } else { Audience::Public };
    match game.awaiting() {
        _ if game.settings().gm => gm_sees,
        Awaiting::Nothing(_) if onlooker == Audience::Gm => onlooker,
        _ => game.side_at_the_keyboard().map_or(onlooker, Audience::Side),
    }
}
