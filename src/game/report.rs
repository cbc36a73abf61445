//! What happened. The chronicle, the animations and the commands' output are all made from reports.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    armies::{BattleNews, CommandChange, CommanderId},
    campaign::{ForceId, Halt, Outcome},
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
    pub seen_by: Option<Vec<TeamId>>,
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

    /// Whether the sides, teams and events that it speaks of are the level's.
    pub(super) fn fits(&self, level: &Level) -> bool {
        let is_side = |side: SideId| side.0 < level.sides().count();
        match *self {
            Self::TurnBegan(side) | Self::SiteTaken { by: side, .. } => is_side(side),
            Self::BattleEnded { winner: Some(team), .. } | Self::GameEnded(Outcome::Victory(team)) => {
                is_side(team.first_side())
            }
            Self::Host(ref news) => news.sides().into_iter().all(is_side),
            Self::Event(index) => index < level.setup().events.len(),
            Self::Marched { ref path, .. } => path.len() > 1,
            _ => true,
        }
    }
}

/// The reports of the order being carried out.
#[derive(Resource, Default)]
pub(super) struct Reports {
    pub day: u32,
    made: Vec<Arc<Report>>,
}

impl Reports {
    pub fn tell(&mut self, news: News) {
        self.made.push(Arc::new(Report { day: self.day, seen_by: None, news }));
    }

    pub fn whisper(&mut self, team: TeamId, news: News) {
        self.made.push(Arc::new(Report { day: self.day, seen_by: Some(vec![team]), news }));
    }

    pub fn take(world: &mut World) -> Vec<Arc<Report>> {
        std::mem::take(&mut world.resource_mut::<Self>().made)
    }
}
