//! A game in progress. Orders go in; reports and views come out.

pub mod armies;
pub mod campaign;
mod dice;
pub mod heroes;
mod history;
mod order;
mod report;
mod snapshot;
mod view;

use std::{collections::VecDeque, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use dice::{Purpose, Question, Roller};
pub use history::{Entry, Record};
pub use order::{Order, Refusal};
pub use report::{News, Report};
pub use snapshot::Snapshot;
pub use view::{Audience, Awaiting, BattleView, ForceView, MarchView, View};

use crate::level::{Level, RuleSet};
use dice::Dice;
use report::Reports;

/// Goes up whenever the same level, seed and orders would give another game.
pub const RULES_REVISION: u32 = 1;

/// How a game is played, apart from its level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub seed: u64,
    /// The GM sees everything and may undo rolls.
    pub gm: bool,
    /// Who plays each side; a name may be blank.
    pub players: Vec<String>,
    /// Every die is asked for instead of rolled.
    pub table_dice: bool,
}

/// An order that is waiting for a die.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pending {
    order: Order,
    answers: Vec<u8>,
    question: Question,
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
    /// The states before the last few entries of the log, oldest first.
    earlier: VecDeque<Snapshot>,
    undone: Vec<Arc<Entry>>,
}

impl Game {
    #[must_use]
    pub fn new(level: Arc<Level>, settings: Settings) -> Self {
        let mut world = World::new();
        world.insert_resource(Dice::seeded(settings.seed));
        world.init_resource::<Reports>();
        campaign::install(&mut world, &level);
        match level.setup().rules {
            RuleSet::Armies => armies::install(&mut world, &level),
            RuleSet::Heroes => heroes::install(&mut world, &level),
        }
        campaign::begin(&mut world);
        let opening = Entry { order: None, answers: Vec::new(), dice: Vec::new(), reports: Reports::take(&mut world) };
        Self {
            base: Arc::new(Snapshot::take(&world)),
            base_entries: 1,
            log: vec![Arc::new(opening)],
            world,
            level,
            settings: Arc::new(settings),
            pending: None,
            earlier: VecDeque::new(),
            undone: Vec::new(),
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

    /// Who must do what next.
    #[must_use]
    pub fn awaiting(&self) -> Awaiting {
        match &self.pending {
            Some(pending) => Awaiting::Die(pending.question.clone()),
            None => campaign::awaiting(&self.world),
        }
    }

    #[must_use]
    pub fn view(&self, audience: Audience) -> View {
        View::build(self, audience, &self.log)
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
        Ok(self.run(order, Vec::new()))
    }

    /// Gives the face of the die that [`Awaiting::Die`] asks for.
    pub fn answer(&mut self, face: u8) -> Result<Vec<Arc<Report>>, Refusal> {
        if !(1..=20).contains(&face) {
            return Err(Refusal(format!("A d20 shows 1 to 20, not {face}.")));
        }
        let Pending { order, mut answers, .. } = self.pending.take().ok_or("No die has been asked for.")?;
        answers.push(face);
        Ok(self.run(order, answers))
    }

    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        View::build(self, Audience::Gm, &[]).check(order)
    }

    /// Systems never wait: lacking a die they carry on with a stand-in, and the whole order is then taken back.
    fn run(&mut self, order: Order, answers: Vec<u8>) -> Vec<Arc<Report>> {
        let before = self.snapshot();
        self.world.resource_mut::<Dice>().begin_order(self.settings.table_dice.then_some(&answers));
        order.carry_out(&mut self.world);
        let reports = Reports::take(&mut self.world);
        match self.world.resource_mut::<Dice>().end_order() {
            Ok(dice) => {
                self.remember(before, Entry { order: Some(order), answers, dice, reports: reports.clone() });
                reports
            }
            Err(question) => {
                before.restore(&mut self.world);
                self.pending = Some(Pending { order, answers, question });
                Vec::new()
            }
        }
    }
}
