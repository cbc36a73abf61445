//! The GM's last word. Each override is an order like any other: logged, saved and undoable.

mod check;
mod forces;
mod secrets;
mod table;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use table::seat;
pub use table::{Arrangements, Disclosure, Mind, Seating};

use super::{
    Awaiting, News, armies,
    campaign::{self, ForceId, Teams, Turn},
    report::Reports,
};
use crate::{
    level::{SideId, TeamId},
    map::Hex,
    rules::{Light, Modifier, StatBlock, Switch, Weather},
};

/// Passing days stops here if nothing has happened.
const LONGEST_WAIT: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Override {
    /// Its hp and Morale become the block's.
    Restat {
        army: ForceId,
        stats: Arc<StatBlock>,
    },
    Points {
        host: ForceId,
        points: i32,
    },
    /// Into the battle, if one is being fought in that hex.
    AddArmy {
        side: SideId,
        at: Hex,
        stats: Arc<StatBlock>,
    },
    AddHost {
        side: SideId,
        at: Hex,
        name: String,
        points: i32,
    },
    Move {
        force: ForceId,
        to: Hex,
    },
    HandOver {
        force: ForceId,
        to: SideId,
    },
    Remove(ForceId),
    Modify {
        force: ForceId,
        modifier: Modifier,
    },
    /// With no switch, removes the modifier.
    Switch {
        force: ForceId,
        modifier: usize,
        to: Option<Switch>,
    },
    Contact {
        army: ForceId,
        cut: bool,
    },
    Rout(ForceId),
    Rally(ForceId),
    /// Nobody wins, as at nightfall.
    EndBattle,
    /// The level option Hero moments: +2 on this phase's Offense checks, or victory.
    HeroMoment {
        team: TeamId,
        won: bool,
    },
    Weather(Weather),
    Light(Light),
    /// Battlefield advantage, in the battle being fought.
    Advantage {
        team: TeamId,
        on: bool,
    },
    /// Adds to a side's stock under Supply, or takes from it.
    Supplies {
        side: SideId,
        amount: i32,
    },
    PartyMarker(Option<Hex>),
    PassDays,
    /// Shows something to the players, or hides it from them.
    Reveal {
        what: Subject,
        shown: bool,
    },
    /// Leaves a force to the rules of sight again.
    Unveil(ForceId),
    /// An empty note removes the one there is.
    Note {
        about: Subject,
        text: String,
    },
    Players(Vec<SideId>),
    Disclose(Disclosure),
    /// Whether the chances of a fight are shown.
    Odds(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    Hex(Hex),
    /// A hex and all within this many of it.
    Around(Hex, u8),
    Force(ForceId),
    Site(Hex),
}

pub(super) fn overrule(world: &mut World, ruling: &Override) {
    world.resource_mut::<Reports>().whisper(Teams::default(), News::Override(ruling.clone()));
    match ruling {
        Override::Weather(weather) => campaign::change_weather(world, *weather),
        Override::Light(light) => campaign::change_light(world, *light),
        Override::Advantage { team, on } => campaign::favour(world, *team, *on),
        Override::Supplies { side, amount } => world.resource_mut::<armies::Stores>().add(*side, *amount),
        Override::PartyMarker(hex) => world.resource_mut::<Arrangements>().party_marker = *hex,
        Override::Odds(shown) => world.resource_mut::<Arrangements>().no_odds = !shown,
        Override::Players(sides) => world.resource_mut::<Arrangements>().players.clone_from(sides),
        Override::Disclose(disclosure) => world.resource_mut::<Arrangements>().disclosure = *disclosure,
        Override::Note { about, text } if text.trim().is_empty() => {
            _ = world.resource_mut::<Arrangements>().notes.remove(about)
        }
        Override::Note { about, text } => {
            _ = world.resource_mut::<Arrangements>().notes.insert(*about, text.trim().into())
        }
        Override::Reveal { what, shown } => secrets::reveal(world, *what, *shown),
        Override::Unveil(force) => campaign::force_mut(world, *force).hidden = None,
        Override::HeroMoment { team, won } => armies::hero_moment(world, *team, *won),
        Override::PassDays => pass_days(world),
        Override::Restat { .. }
        | Override::Points { .. }
        | Override::AddArmy { .. }
        | Override::AddHost { .. }
        | Override::Move { .. }
        | Override::HandOver { .. }
        | Override::Remove(_)
        | Override::Modify { .. }
        | Override::Switch { .. }
        | Override::Contact { .. }
        | Override::Rout(_)
        | Override::Rally(_)
        | Override::EndBattle => forces::overrule(world, ruling),
    }
}

/// Ends turn after turn, until there is news of more than marching and resting.
fn pass_days(world: &mut World) {
    let last = world.resource::<Turn>().day + LONGEST_WAIT;
    let routine = |news: &News| match news {
        News::TurnBegan(_) | News::Marched { .. } | News::Glimpsed { .. } | News::Rested { .. } | News::Override(_) => {
            true
        }
        News::Supply(news) => matches!(news, armies::SupplyNews::Drawn { .. }),
        News::RallyCheck { rallied, .. } => !rallied,
        _ => false,
    };
    while matches!(campaign::awaiting(world), Awaiting::Marches(_))
        && world.resource::<Turn>().day < last
        && world.resource::<Reports>().so_far().all(routine)
    {
        campaign::end_movement(world);
    }
}

impl Override {
    /// Every side and team that it speaks of.
    pub(super) fn sides(&self) -> Vec<SideId> {
        match self {
            Self::AddArmy { side, .. }
            | Self::AddHost { side, .. }
            | Self::Supplies { side, .. }
            | Self::HandOver { to: side, .. } => vec![*side],
            Self::HeroMoment { team, .. } | Self::Advantage { team, .. } => vec![team.first_side()],
            Self::Players(sides) => sides.clone(),
            _ => Vec::new(),
        }
    }
}
