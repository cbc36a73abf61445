//! A game in progress. Orders go in; reports and views come out.

pub mod armies;
mod asking;
pub mod campaign;
mod dice;
mod discreet;
pub mod gm;
pub mod heroes;
mod history;
mod order;
mod report;
mod snapshot;
mod view;
mod viewing;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use dice::{Purpose, Question, Reply, Roller, Ruling};
pub use history::{Entry, Record};
pub use order::{Order, Refusal};
pub use report::{News, Report};
pub use snapshot::Snapshot;
pub use view::{Audience, Awaiting, BattleView, ForceView, MarchView, Sight, View};

use crate::level::{Level, RuleSet, SideId};
use asking::{Interruption, Pending};
use dice::{Asked, Dice};
use gm::{Arrangements, Mind};
use report::Reports;

/// Goes up whenever the same level, seed and orders would give another game.
pub const RULES_REVISION: u32 = 2;

/// How a game is played, apart from its level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub seed: u64,
    /// The GM sees everything and may undo rolls.
    pub gm: bool,
    /// Who plays each side; a name may be blank.
    pub players: Vec<String>,
    /// Every side starts on the table's own dice.
    pub table_dice: bool,
    /// The sides that the computer starts with.
    pub computers: BTreeMap<SideId, Mind>,
}

pub struct Game {
    world: World,
    level: Arc<Level>,
    settings: Arc<Settings>,
    /// The state that `log[base_entries..]` starts from.
    base: Arc<Snapshot>,
    base_entries: usize,
    log: Vec<Arc<Entry>>,
    pending: Option<Pending>,
    interruption: Interruption,
    /// The states before the last few entries of the log, oldest first.
    earlier: VecDeque<Arc<Snapshot>>,
    undone: Vec<Arc<Entry>>,
    charts: viewing::Charts,
}

impl Game {
    #[must_use]
    pub fn new(level: Arc<Level>, settings: Settings) -> Self {
        let mut world = World::new();
        world.insert_resource(Dice::seeded(settings.seed));
        world.init_resource::<Reports>();
        let table_dice = level.sides().filter(|_| settings.table_dice).collect();
        let mut computers = settings.computers.clone();
        computers.retain(|side, _| side.0 < level.sides().count());
        let players = vec![level.sides().find(|side| !computers.contains_key(side)).unwrap_or_default()];
        let no_odds = level.setup().options.no_odds;
        world.insert_resource(Arrangements { players, table_dice, computers, no_odds, ..Arrangements::default() });
        campaign::install(&mut world, &level);
        match level.setup().rules {
            RuleSet::Armies => armies::install(&mut world, &level),
            RuleSet::Heroes => heroes::install(&mut world, &level),
        }
        campaign::begin(&mut world);
        let opening = Entry { reports: Reports::take(&mut world), ..Entry::default() };
        Self {
            base: Arc::new(Snapshot::take(&world)),
            base_entries: 1,
            log: vec![Arc::new(opening)],
            world,
            level,
            settings: Arc::new(settings),
            pending: None,
            interruption: Interruption::default(),
            earlier: VecDeque::new(),
            undone: Vec::new(),
            charts: viewing::Charts::default(),
        }
    }

    #[must_use]
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    #[must_use]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Puts a game that was begun without a GM into GM mode.
    pub fn seat_a_gm(&mut self) {
        Arc::make_mut(&mut self.settings).gm = true;
    }

    pub fn computers(&self) -> &BTreeMap<SideId, Mind> {
        &self.world.resource::<Arrangements>().computers
    }

    /// The day, and whose turn it is.
    pub fn turn(&self) -> (u32, SideId) {
        let turn = self.world.resource::<campaign::Turn>();
        (turn.day, turn.side)
    }

    /// The sides that have armies on the field. Hosts need no picks: a gambit drawn by lot cannot be bettered.
    pub fn sides_with_picks(&self) -> Vec<SideId> {
        let standing = armies::battle_of_armies(&self.world).into_iter().flat_map(|battle| battle.standing());
        standing.map(|party| party.side).sorted().dedup().collect()
    }

    /// The sides that have forces in the battle being fought.
    pub fn sides_in_battle(&self) -> Vec<SideId> {
        let parties = campaign::battle(&self.world).into_iter().flat_map(|battle| &battle.parties);
        parties.map(|party| party.side).sorted().dedup().collect()
    }

    /// The person's side that the game is waiting for or, after a battle, one that fought it. While the computer plays, it is
    /// the last that had a turn. `None` if the computer has every side.
    pub fn side_at_the_keyboard(&self) -> Option<SideId> {
        let (turn, fought) = (self.world.resource::<campaign::Turn>().side, self.sides_in_battle());
        let asked = match self.awaiting() {
            Awaiting::BattleOrders(side) if fought.contains(&side) => Some(side),
            Awaiting::Die(question) => Some(question.roller.side),
            _ => None,
        };
        let sides = self.level.sides().count();
        let latest_first = (0..sides).map(|back| SideId((turn.0 + sides - back) % sides));
        let fought = fought.into_iter().sorted_by_key(|&side| side != turn);
        asked.into_iter().chain(fought).chain(latest_first).find(|side| !self.computers().contains_key(side))
    }

    /// Who must do what next.
    #[must_use]
    pub fn awaiting(&self) -> Awaiting {
        match &self.pending {
            Some(Pending { asked: Asked::Die(question), .. }) => Awaiting::Die(*question),
            Some(Pending { asked: Asked::Gm(ruling), .. }) => Awaiting::Gm(*ruling),
            None => self.awaiting_an_order(),
        }
    }

    fn awaiting_an_order(&self) -> Awaiting {
        match campaign::awaiting(&self.world) {
            Awaiting::BattleOrders(side) => {
                Awaiting::BattleOrders(campaign::people_to_pick(&self.world).first().copied().unwrap_or(side))
            }
            other => other,
        }
    }

    #[must_use]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::take(&self.world)
    }

    /// Carries out an order. A refused order changes nothing. One that needs a die from the table reports
    /// nothing until [`Game::answer`] has been given them all.
    pub fn apply(&mut self, order: Order) -> Result<Vec<Arc<Report>>, Refusal> {
        self.check(&order)?;
        self.undone.clear();
        // An override comes before the order that is waiting.
        self.interrupt();
        let mut reports = self.run(order, Vec::new(), self.settings.gm);
        reports.extend(self.carry_on());
        Ok(reports)
    }

    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Computer { side, order } => {
                order::require(
                    side.0 < self.level.sides().count() && order.is_a_players(),
                    || "The computer cannot give that order.",
                )?;
                self.bare_view(Audience::Side(*side)).check(order)
            }
            // A route is judged on what its side knows, or the refusal would chart the way for it.
            Order::March { .. } => {
                self.bare_view(Audience::Side(self.world.resource::<campaign::Turn>().side)).check(order)
            }
            _ => self.bare_view(Audience::Gm).check(order),
        }
    }
}
