//! Rolling a battle on for as many phases as one key press asks for.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    game::{
        Awaiting, Game, News, Order, Refusal, Report, View, armies::BattleNews, campaign::ForceId, heroes::HostNews,
    },
    level::SideId,
};

/// Each repeats one order, so the same dice give the same result as phase by phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    OnePhase,
    /// Until an army leaves the field or reaches half its hp.
    ToATurningPoint,
    ToTheEnd,
    /// To the end, with the computer picking for this side.
    HandedOver(SideId),
}

#[derive(Clone, Debug)]
pub(super) struct Rolling {
    pub pace: Pace,
    pub order: Order,
    /// How many hp each army can lose before it is at half.
    above_half: BTreeMap<ForceId, i32>,
    pub finished: bool,
}

impl Rolling {
    pub fn new(pace: Pace, order: Order, view: &View) -> Self {
        let above_half = view.armies.iter().map(|(&id, army)| (id, army.hp - army.kit.max_hp / 2)).collect();
        Self { pace, order, above_half, finished: false }
    }

    pub fn handed_over(&self) -> Option<SideId> {
        if let Pace::HandedOver(side) = self.pace { Some(side) } else { None }
    }

    pub fn roll(&mut self, game: &mut Game) -> Result<Vec<Arc<Report>>, Refusal> {
        self.finished = true;
        let reports = game.apply(self.order.clone())?;
        let stops = self.pace == Pace::OnePhase
            || (self.pace == Pace::ToATurningPoint && reports.iter().any(|report| self.turns_the_battle(&report.news)));
        self.finished = stops || !matches!(game.awaiting(), Awaiting::BattleOrders(_));
        Ok(reports)
    }

    fn turns_the_battle(&mut self, news: &News) -> bool {
        match *news {
            News::Battle(BattleNews::LeftField { .. }) => true,
            News::Host(HostNews::Round(ref round)) => round.checks.is_empty() || !round.routed.is_empty(),
            News::Battle(BattleNews::Attack { target, damage, .. }) => {
                let margin = self.above_half.entry(target).or_default();
                *margin -= damage;
                *margin <= 0 && *margin + damage > 0
            }
            _ => false,
        }
    }
}
