//! What one audience may know. A view copies in only the forces and ground that are known; `discreet` then veils
//! the figures that the GM keeps from the players.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    News, Question, Report, Roller, Ruling,
    armies::{ArmyView, CommanderView, FieldView, Stores},
    campaign::{ForceId, Outcome, Party, Progress, Teams},
    gm::Arrangements,
    heroes::{ClashView, Host, Realm},
};
use crate::{
    level::{Level, SideId, SiteSetup, TeamId},
    map::{Hex, Map},
    rules::{Emblem, Gait, Ground, Light, Modifier, Weather},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Side(SideId),
    /// The sides that the GM calls the players, who learn of the enemy only what the GM chooses.
    Players,
    /// Someone on no side, as at a preview.
    Public,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Marches(SideId),
    BattleChoice(SideId),
    BattleOrders(SideId),
    Aftermath,
    Die(Question),
    Gm(Ruling),
    Nothing(Outcome),
}

#[derive(Clone, Debug)]
pub struct View {
    /// The setup, secrets included. Take terrain from `map` and sites from [`View::sites`].
    pub level: Arc<Level>,
    pub audience: Audience,
    /// The teams whose knowledge this is.
    pub teams: Teams,
    /// Whether the game has a GM.
    pub gm: bool,
    pub awaiting: Awaiting,
    pub day: u32,
    /// Whose turn it is.
    pub turn: SideId,
    pub weather: Weather,
    pub light: Light,
    pub stores: Stores,
    /// Whether objectives are no longer checked.
    pub open_ended: bool,
    pub table: Arrangements,
    /// As far as it has been explored.
    pub map: Arc<Map>,
    /// `None` in a game with no secrets.
    pub sight: Option<Sight>,
    /// The forces that are on the map or have been, as far as is known.
    pub forces: BTreeMap<ForceId, ForceView>,
    pub armies: BTreeMap<ForceId, ArmyView>,
    pub commanders: Vec<CommanderView>,
    pub hosts: BTreeMap<ForceId, Host>,
    pub realm: Option<Realm>,
    /// The sites that stop an enemy's march though no force stands there, with their holders.
    pub guarded: Vec<(Hex, SideId)>,
    /// For each of the level's sites, its holder as last known.
    pub holders: Vec<Option<SideId>>,
    /// The sites that the players have not found, for the GM.
    pub secret_sites: Vec<Hex>,
    pub objectives: Vec<(TeamId, Progress)>,
    pub battles_to_fight: Vec<Hex>,
    pub battle: Option<BattleView>,
    /// Newest first.
    pub recent: Vec<Arc<Report>>,
    /// While a die is awaited, what its order has brought so far.
    pub so_far: Vec<Arc<Report>>,
}

/// One flag for each hex, row by row. The GM is given the players'.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub explored: Vec<bool>,
    pub watched: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForceView {
    pub id: ForceId,
    pub side: SideId,
    pub name: Arc<str>,
    pub emblem: Emblem,
    pub hex: Hex,
    pub on_map: bool,
    /// Has left the game, other than by joining another force.
    pub lost: bool,
    /// The day that it slipped out of sight, in `hex`.
    pub last_seen: Option<u32>,
    /// For the GM: the players cannot see it.
    pub secret: bool,
    /// For the GM: hidden or revealed by hand.
    pub hidden: Option<bool>,
    pub speed: i32,
    pub gait: Gait,
    pub may_attack: bool,
    pub modifiers: Vec<Modifier>,
    /// Known to its own team.
    pub march: Option<MarchView>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarchView {
    pub points: i32,
    pub kept_for: Option<Hex>,
    pub route: Vec<Hex>,
    pub marched: bool,
    pub resting: bool,
}

#[derive(Clone, Debug)]
pub struct BattleView {
    pub hex: Hex,
    pub ground: Ground,
    pub parties: Vec<Party>,
    /// The sides that have not sealed this phase's picks, the one that is picking first.
    pub still_to_pick: Vec<SideId>,
    /// Once the battle is over, the team that won it, if any did.
    pub result: Option<Option<TeamId>>,
    /// Every report since it began, oldest first.
    pub reports: Vec<Arc<Report>>,
    pub field: Option<FieldView>,
    pub clash: Option<ClashView>,
}

impl View {
    /// Whether a side is one of this audience's, or an ally of one.
    #[must_use]
    pub fn is_friend(&self, side: SideId) -> bool {
        self.teams.has(self.level.team(side))
    }

    /// Allies share their orders. Players who are each other's enemies see nobody's on their shared screen.
    #[must_use]
    pub fn knows_orders_of(&self, side: SideId) -> bool {
        self.audience == Audience::Gm || self.teams == self.level.team(side).into()
    }

    /// A report as this audience has it, if it saw it.
    #[must_use]
    pub fn as_seen(&self, report: &Arc<Report>) -> Option<Arc<Report>> {
        let saw = match self.audience {
            Audience::Gm => !matches!(report.news, News::Glimpsed { .. } | News::Sighted { .. }),
            _ => report.seen_by.is_none_or(|teams| teams == Teams::ALL || teams.meets(self.teams)),
        };
        saw.then(|| self.retold(report)).flatten()
    }

    /// Whether a force's figures are known: it is a friend's, in sight, or in the battle being watched.
    #[must_use]
    pub fn is_in_view(&self, id: ForceId) -> bool {
        let in_battle = || self.battle.as_ref().is_some_and(|battle| battle.party(id).is_some());
        self.forces
            .get(&id)
            .is_some_and(|force| force.on_map || self.sight.is_none() || self.is_friend(force.side) || in_battle())
    }

    pub fn on_map(&self) -> impl Iterator<Item = &ForceView> {
        self.forces.values().filter(|force| force.on_map)
    }

    #[must_use]
    pub fn name(&self, force: ForceId) -> &str {
        self.forces.get(&force).map_or("An army", |force| &force.name)
    }

    #[must_use]
    pub fn roller_name(&self, roller: Roller) -> &str {
        roller.force.map_or_else(|| self.level.side_name(roller.side), |force| self.name(force))
    }

    /// The sites that are known of, with their holders.
    pub fn sites(&self) -> impl Iterator<Item = (&SiteSetup, Option<SideId>)> {
        self.level
            .setup()
            .sites
            .iter()
            .zip(self.holders.iter().copied())
            .filter(|(site, _)| self.map.sites.contains(&site.at))
    }

    #[must_use]
    pub fn site_at(&self, hex: Hex) -> Option<&SiteSetup> {
        self.level.site_at(hex).filter(|_| self.map.sites.contains(&hex))
    }

    /// A hex's site, or else its number.
    #[must_use]
    pub fn place_name(&self, hex: Hex) -> String {
        self.site_at(hex).map_or_else(|| format!("hex {hex}"), |site| site.name.clone())
    }

    #[must_use]
    pub fn holder(&self, hex: Hex) -> Option<SideId> {
        self.holders[self.level.site_index(hex)?]
    }

    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if let Awaiting::Nothing(outcome) = self.awaiting { Some(outcome) } else { None }
    }
}

impl BattleView {
    #[must_use]
    pub fn party(&self, force: ForceId) -> Option<&Party> {
        self.parties.iter().find(|party| party.force == force)
    }
}
