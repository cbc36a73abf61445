//! What happened. The chronicle, the animations and the commands' output are all made from reports.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    armies::{BattleNews, CommandChange, CommanderFate, CommanderId, SupplyNews},
    campaign::{ForceId, Halt, Outcome, Teams, witness},
    gm::Override,
    heroes::HostNews,
};
use crate::{
    level::{Level, SideId, TeamId},
    map::Hex,
    rules::{Roll, Weather},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub day: u32,
    /// The teams that saw it, unless everyone did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<Teams>,
    pub news: News,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum News {
    TurnBegan(SideId),
    /// The path has both ends.
    Marched {
        force: ForceId,
        path: Vec<Hex>,
    },
    /// The part of a march that another team could see.
    Glimpsed {
        force: ForceId,
        path: Vec<Hex>,
    },
    Sighted {
        force: ForceId,
        at: Hex,
    },
    Override(Override),
    Halted {
        force: ForceId,
        before: Hex,
        why: Halt,
    },
    Rested {
        army: ForceId,
        from: i32,
        to: i32,
    },
    RallyCheck {
        army: ForceId,
        roll: Roll,
        rallied: bool,
    },
    Command(CommandChange),
    CommanderLost(CommanderId),
    Contact {
        army: ForceId,
        cut: bool,
    },
    SiteTaken {
        at: Hex,
        by: SideId,
    },
    /// The level's event at this position has happened.
    Event(usize),
    Weather(Weather),
    Arrived {
        force: ForceId,
        at: Hex,
    },
    BattleBegan {
        at: Hex,
        forces: Vec<ForceId>,
    },
    Battle(BattleNews),
    /// A check or an effect away from any battle.
    Camp(BattleNews),
    Supply(SupplyNews),
    Learnt {
        army: ForceId,
        what: Arc<str>,
    },
    /// The d100 for a commander whose army is lost, under Veterans.
    CommandersFate {
        commander: CommanderId,
        die: u8,
        fate: CommanderFate,
    },
    Host(HostNews),
    BattleEnded {
        at: Hex,
        winner: Option<TeamId>,
    },
    GameEnded(Outcome),
}

impl News {
    /// Whether it belongs to the blow-by-blow of a battle rather than to the story of the war.
    #[must_use]
    pub fn is_detail(&self) -> bool {
        matches!(self, Self::Host(HostNews::Round(_) | HostNews::Reforming(_)))
            || matches!(self, Self::Battle(news) if news.is_detail())
    }

    /// How many dice it shows.
    pub(super) fn dice(&self) -> usize {
        match self {
            Self::Battle(news) | Self::Camp(news) => news.dice(),
            Self::RallyCheck { .. } | Self::CommandersFate { .. } => 1,
            Self::Host(HostNews::AllyAsked { roll, .. }) => roll.iter().count(),
            Self::Host(HostNews::Round(round)) => round.duels.len() + round.checks.len(),
            _ => 0,
        }
    }

    /// Whether the sides, teams and events that it speaks of are the level's.
    pub(super) fn fits(&self, level: &Level) -> bool {
        let is_side = |side: SideId| side.0 < level.sides().count();
        match *self {
            Self::TurnBegan(side) | Self::Supply(SupplyNews::Drawn { side, .. }) | Self::SiteTaken { by: side, .. } => {
                is_side(side)
            }
            Self::BattleEnded { winner: Some(team), .. } | Self::GameEnded(Outcome::Victory(team)) => {
                is_side(team.first_side())
            }
            Self::Host(ref news) => news.sides().into_iter().all(is_side),
            Self::Event(index) => index < level.setup().events.len(),
            Self::Override(ref ruling) => ruling.sides().into_iter().all(is_side),
            Self::Marched { ref path, .. } | Self::Glimpsed { ref path, .. } => path.len() > 1,
            _ => true,
        }
    }
}

/// The reports of the order being carried out.
#[derive(Resource, Default)]
pub(super) struct Reports {
    pub day: u32,
    unstamped: Vec<Report>,
    made: Vec<Report>,
}

impl Reports {
    /// It is stamped with its witnesses before anything else can change who sees what.
    pub fn tell(&mut self, news: News) {
        self.unstamped.push(Report { day: self.day, seen_by: None, news });
    }

    pub fn whisper(&mut self, to: impl Into<Teams>, news: News) {
        self.unstamped.push(Report { day: self.day, seen_by: Some(to.into()), news });
    }

    pub fn take_unstamped(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.unstamped)
    }

    pub fn file(&mut self, stamped: Vec<Report>) {
        self.made.extend(stamped);
    }

    pub fn so_far(&self) -> impl Iterator<Item = &News> {
        self.made.iter().chain(&self.unstamped).map(|report| &report.news)
    }

    pub fn take(world: &mut World) -> Vec<Arc<Report>> {
        witness(world);
        world.resource_mut::<Self>().made.drain(..).map(Arc::new).collect()
    }
}
