//! What one audience may know. A view copies in what is allowed; it never blanks out what is not.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;

use super::{
    Entry, Game, News, Question, Report, Roller,
    armies::{self, ArmyView, CommanderView, FieldView},
    campaign::{
        self, Banner, Battle, Force, ForceId, Ground, March, Outcome, Party, Presence, Progress, Roster, Setting, Turn,
    },
    heroes::{self, ClashView, Host, Realm},
};
use crate::{
    level::{Level, SideId, TeamId},
    map::Hex,
    rules::{Emblem, Weather},
};

/// How many of the latest reports a view carries, apart from the rolls of battles.
const RECENT_REPORTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Side(SideId),
    /// A screen that everyone at the table can see.
    Players,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Marches(SideId),
    BattleChoice(SideId),
    BattleOrders(SideId),
    Aftermath,
    Die(Question),
    Nothing(Outcome),
}

#[derive(Clone, Debug)]
pub struct View {
    pub level: Arc<Level>,
    pub audience: Audience,
    /// Whether the game has a GM.
    pub gm: bool,
    pub awaiting: Awaiting,
    pub day: u32,
    /// Whose turn it is.
    pub turn: SideId,
    pub weather: Weather,
    /// The forces that are or have been on the map.
    pub forces: BTreeMap<ForceId, ForceView>,
    pub armies: BTreeMap<ForceId, ArmyView>,
    pub commanders: Vec<CommanderView>,
    pub hosts: BTreeMap<ForceId, Host>,
    pub realm: Option<Realm>,
    /// The sites that stop an enemy's march though no force stands there, with their holders.
    pub guarded: Vec<(Hex, SideId)>,
    /// For each of the level's sites.
    pub holders: Vec<Option<SideId>>,
    pub objectives: Vec<(TeamId, Progress)>,
    pub battles_to_fight: Vec<Hex>,
    pub battle: Option<BattleView>,
    /// Newest first.
    pub recent: Vec<Arc<Report>>,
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
    pub speed: i32,
    pub may_attack: bool,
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
    pub(super) fn build(game: &Game, audience: Audience, log: &[Arc<Entry>]) -> Self {
        let (world, awaiting) = (&game.world, game.awaiting());
        let turn = world.resource::<Turn>();
        let mut view = Self {
            level: world.resource::<Setting>().0.clone(),
            audience,
            day: turn.day,
            turn: turn.side,
            weather: turn.weather,
            forces: BTreeMap::new(),
            armies: BTreeMap::new(),
            commanders: Vec::new(),
            hosts: BTreeMap::new(),
            realm: None,
            guarded: campaign::guards(world),
            gm: game.settings.gm,
            holders: campaign::holders(world),
            objectives: campaign::progress(world),
            battles_to_fight: if matches!(awaiting, Awaiting::BattleChoice(_)) {
                campaign::battles_to_fight(world)
            } else {
                Vec::new()
            },
            battle: None,
            recent: Vec::new(),
            awaiting,
        };
        view.forces =
            world.resource::<Roster>().iter().filter_map(|entity| view.force_view(world.entity(entity))).collect();
        let newest_first =
            || log.iter().rev().flat_map(|entry| entry.reports.iter().rev()).filter(|report| view.saw(report));
        let is_headline = |report: &&Arc<Report>| !report.news.is_detail();
        let recent = newest_first().filter(is_headline).take(RECENT_REPORTS).cloned().collect();
        view.battle = campaign::battle(world).map(|battle| {
            let since_it_began = newest_first().take_while(|report| !matches!(report.news, News::BattleBegan { .. }));
            battle_view(battle, since_it_began.cloned().collect())
        });
        view.recent = recent;
        armies::fill_view(world, &mut view);
        heroes::fill_view(world, &mut view);
        view
    }

    fn force_view(&self, entity: EntityRef) -> Option<(ForceId, ForceView)> {
        let (force, banner, march) = (entity.get::<Force>()?, entity.get::<Banner>()?, entity.get::<March>()?);
        let orders = || MarchView {
            points: march.points,
            kept_for: march.kept_for,
            route: march.route.iter().copied().collect(),
            marched: march.marched,
            resting: march.resting,
        };
        let view = ForceView {
            id: force.id,
            side: force.side,
            name: banner.name.clone(),
            emblem: banner.emblem,
            hex: force.hex,
            on_map: force.presence == Presence::OnMap,
            lost: force.presence == Presence::Gone,
            speed: march.speed,
            may_attack: force.may_attack,
            march: self.knows_orders_of(force.side).then(orders),
        };
        (force.presence != Presence::Expected).then_some((force.id, view))
    }

    /// Allies share their orders.
    #[must_use]
    pub fn knows_orders_of(&self, side: SideId) -> bool {
        match self.audience {
            Audience::Gm => true,
            Audience::Side(own) => !self.level.are_enemies(own, side),
            Audience::Players => false,
        }
    }

    #[must_use]
    pub fn saw(&self, report: &Report) -> bool {
        report.seen_by.as_ref().is_none_or(|teams| {
            self.level.sides().any(|side| teams.contains(&self.level.team(side)) && self.knows_orders_of(side))
        })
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

fn battle_view(battle: &Battle, mut reports: Vec<Arc<Report>>) -> BattleView {
    reports.reverse();
    BattleView {
        hex: battle.hex,
        ground: battle.ground,
        parties: battle.parties.clone(),
        still_to_pick: battle.still_to_pick(),
        result: battle.over.then_some(battle.winner),
        reports,
        field: None,
        clash: None,
    }
}
