//! Builds a view from the world.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
};

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    Audience, Awaiting, BattleView, ForceView, Game, MarchView, News, Report, Sight, View, armies,
    campaign::{self, Banner, Battle, Exits, Force, Knowledge, March, Modifiers, Party, Presence, Roster, Teams, Turn},
    gm::Arrangements,
    heroes,
};
use crate::{
    level::{Level, SideId},
    map::{Hex, Map},
    rules::Gait,
};

/// How many of the latest reports a view carries, apart from the rolls of battles.
const RECENT_REPORTS: usize = 200;

/// Each audience's map, kept until it explores more, since the board repaints whenever its map is another.
#[derive(Default)]
pub(super) struct Charts(Mutex<HashMap<Teams, Chart>>);

/// Which hexes are explored, and the map of them.
type Chart = (Vec<bool>, Arc<Map>);

impl Game {
    #[must_use]
    pub fn view(&self, audience: Audience) -> View {
        let mut view = self.bare_view(audience);
        let recent = self.seen(&view).filter(|report| !report.news.is_detail()).take(RECENT_REPORTS).collect();
        let began = |report: &Arc<Report>| matches!(report.news, News::BattleBegan { .. });
        let of_the_battle =
            view.battle.as_ref().map(|_| self.seen(&view).take_while(|report| !began(report)).collect_vec());
        if let Some((battle, reports)) = view.battle.as_mut().zip(of_the_battle) {
            battle.reports = reports.into_iter().rev().collect();
        }
        view.recent = recent;
        view.so_far =
            self.pending.iter().flat_map(|pending| &pending.so_far).filter_map(|report| view.as_seen(report)).collect();
        view.be_discreet();
        view
    }

    /// How things stand for a side. Unlike [`Game::view`], it takes no longer as a battle goes on.
    #[must_use]
    pub fn view_without_reports(&self, side: SideId) -> View {
        self.bare_view(Audience::Side(side))
    }

    /// The whole story as a view's audience knows it, newest first.
    pub fn seen(&self, view: &View) -> impl Iterator<Item = Arc<Report>> {
        self.log.iter().rev().flat_map(|entry| entry.reports.iter().rev()).filter_map(|report| view.as_seen(report))
    }

    /// A view with no reports.
    pub(super) fn bare_view(&self, audience: Audience) -> View {
        let (world, level) = (&self.world, &self.level);
        let (turn, table, knowledge) =
            (world.resource::<Turn>(), world.resource::<Arrangements>(), world.get_resource::<Knowledge>());
        let (players, is_gm) = (table.players.iter().map(|&side| level.team(side)).collect(), audience == Audience::Gm);
        let teams = match audience {
            Audience::Gm => Teams::ALL,
            Audience::Side(side) => level.team(side).into(),
            Audience::Players => players,
            Audience::Public => Teams::default(),
        };
        // With no fog, what every team knows is public.
        let eyes = if is_gm { players } else { teams };
        let everyone: Teams = level.teams().collect();
        let knows = |who: Teams| {
            who.meets(eyes) || (audience == Audience::Public && !level.setup().options.fog && who.includes(everyone))
        };
        let flags = |layer: &campaign::Layer| layer.0.iter().map(|&who| knows(who)).collect();
        let sight = knowledge
            .map(|knowledge| Sight { explored: flags(&knowledge.explored), watched: flags(&knowledge.in_sight) });

        let sites = &level.setup().sites;
        let found = |site: usize| {
            let Some((knowledge, sight)) = knowledge.zip(sight.as_ref()) else { return true };
            sight.explored[level.map().grid.index(sites[site].at)]
                && knows(knowledge.sites[site].keys().copied().collect())
        };
        let secrets = knowledge.filter(|_| !is_gm);
        let mut holders = campaign::holders(world);
        if let Some(knowledge) = secrets {
            for (site, holder) in holders.iter_mut().enumerate() {
                let beliefs = knowledge.sites[site]
                    .iter()
                    .filter(|(team, _)| found(site) && (teams.has(**team) || audience == Audience::Public))
                    .map(|(_, side)| *side)
                    .collect_vec();
                *holder = if beliefs.contains(holder) { *holder } else { beliefs.first().copied().flatten() };
            }
        }
        let map = match sight.as_ref().filter(|_| !is_gm) {
            Some(sight) => self.charts.of(
                level,
                teams,
                sight,
                (0..sites.len()).filter(|&site| found(site)).map(|site| sites[site].at).collect(),
            ),
            None => level.map().clone(),
        };

        let battle = campaign::battle(world).filter(|battle| secrets.is_none() || knows(battle.witnesses));
        let mut view = View {
            level: level.clone(),
            audience,
            teams,
            gm: self.settings.gm,
            awaiting: self.awaiting(),
            day: turn.day,
            turn: turn.side,
            weather: turn.weather,
            light: turn.light,
            stores: armies::Stores::default(),
            open_ended: turn.open_ended || level.is_sandbox(),
            table: Arrangements {
                notes: if is_gm { table.notes.clone() } else { BTreeMap::new() },
                rolled_by: BTreeMap::new(),
                ..table.clone()
            },
            forces: BTreeMap::new(),
            armies: BTreeMap::new(),
            commanders: Vec::new(),
            hosts: BTreeMap::new(),
            realm: None,
            guarded: campaign::guards(world)
                .into_iter()
                .filter(|guard| {
                    secrets.is_none() || (map.sites.contains(&guard.0) && knows(campaign::overlooking(world, guard.0)))
                })
                .collect(),
            secret_sites: (0..sites.len()).filter(|&site| is_gm && !found(site)).map(|site| sites[site].at).collect(),
            objectives: campaign::progress(world, &holders, secrets.map(|_| teams)),
            battles_to_fight: Vec::new(),
            battle: None,
            recent: Vec::new(),
            so_far: Vec::new(),
            holders,
            map,
            sight: None,
        };
        let force = |entity| view.force_view(world.entity(entity), knowledge, battle, &knows);
        view.forces = world.resource::<Roster>().iter().filter_map(force).map(|force| (force.id, force)).collect();
        view.table.rolled_by = table
            .rolled_by
            .iter()
            .filter(|(id, _)| view.forces.contains_key(id))
            .map(|(id, name)| (*id, name.clone()))
            .collect();
        view.battle = battle.map(|battle| self.battle_view(battle, &view, secrets.is_some()));
        let is_ours = |side| secrets.is_none() || view.is_friend(side);
        view.awaiting = match self.awaiting() {
            Awaiting::BattleChoice(side) if is_ours(side) => {
                view.battles_to_fight = campaign::battles_to_fight(world);
                Awaiting::BattleChoice(side)
            }
            Awaiting::Die(question) if is_ours(question.roller.side) || view.battle.is_some() => {
                Awaiting::Die(question)
            }
            awaiting @ Awaiting::Gm(_) if is_gm => awaiting,
            awaiting @ Awaiting::Nothing(_) => awaiting,
            _ if view.battle.is_some() => self.awaiting_an_order(),
            _ => Awaiting::Marches(turn.side),
        };
        view.sight = sight;
        armies::fill_view(world, &mut view);
        heroes::fill_view(world, &mut view);
        view
    }

    /// The campaign's part of it. A rule set fills in its own.
    fn battle_view(&self, battle: &Battle, view: &View, keeps_secrets: bool) -> BattleView {
        // Where an enemy can retreat to would tell what else stands near.
        let party = |party: &Party| Party {
            exits: if keeps_secrets && !view.is_friend(party.side) { Exits::Anywhere } else { party.exits.clone() },
            ..party.clone()
        };
        BattleView {
            hex: battle.hex,
            ground: battle.ground.clone(),
            parties: battle.parties.iter().map(party).collect(),
            still_to_pick: match view.audience {
                Audience::Side(side) if self.computers().contains_key(&side) => vec![side],
                _ => campaign::people_to_pick(&self.world),
            },
            result: battle.over.then_some(battle.winner),
            reports: Vec::new(),
            field: None,
            clash: None,
        }
    }
}

impl Charts {
    fn of(&self, level: &Level, teams: Teams, sight: &Sight, sites: HashSet<Hex>) -> Arc<Map> {
        let mut charts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if charts.get(&teams).is_none_or(|(explored, map)| *explored != sight.explored || map.sites != sites) {
            let map = level.map().charted(&|hex| sight.explored[level.map().grid.index(hex)], sites);
            charts.insert(teams, (sight.explored.clone(), Arc::new(map)));
        }
        charts[&teams].1.clone()
    }
}

impl View {
    /// `knows` says whether what some teams know is known to this audience or, for the GM, to the players.
    /// `battle` is the one that this audience is shown.
    fn force_view(
        &self,
        entity: EntityRef,
        knowledge: Option<&Knowledge>,
        battle: Option<&Battle>,
        knows: &dyn Fn(Teams) -> bool,
    ) -> Option<ForceView> {
        let (force, banner, march, modifiers) =
            (entity.get::<Force>()?, entity.get::<Banner>()?, entity.get::<March>()?, entity.get::<Modifiers>()?);
        let (own, is_gm) = (self.level.team(force.side), self.audience == Audience::Gm);
        // The screens of a battle look up each of its parties.
        let is_fighting = battle.is_some_and(|battle| {
            knows(battle.witnesses) && battle.parties.binary_search_by_key(&force.id, |party| party.force).is_ok()
        });
        let in_sight = is_fighting
            || knowledge.is_none_or(|knowledge| {
                knows(self.level.teams().filter(|&team| team == own || knowledge.sees(team, force.id)).collect())
            });
        let remembered = ForceView {
            id: force.id,
            side: force.side,
            name: banner.name.clone(),
            emblem: banner.emblem,
            hex: force.hex,
            on_map: false,
            lost: false,
            last_seen: None,
            secret: false,
            hidden: None,
            speed: 1,
            gait: Gait::Walks,
            may_attack: true,
            modifiers: Vec::new(),
            march: None,
        };
        if force.presence == Presence::Expected {
            return None;
        }
        if !in_sight && !is_gm {
            let sightings = self
                .level
                .teams()
                .filter(|&team| self.teams.has(team))
                .filter_map(|team| knowledge?.sightings.get(&(force.id, team)));
            let last = sightings.max_by_key(|sighting| sighting.day)?;
            let last_seen = (last.presence == Presence::OnMap).then_some(last.day);
            return Some(ForceView { hex: last.hex, lost: last.presence == Presence::Gone, last_seen, ..remembered });
        }
        let orders = || MarchView {
            points: march.points,
            kept_for: march.kept_for,
            route: march.route.iter().copied().collect(),
            marched: march.marched,
            resting: march.resting,
        };
        Some(ForceView {
            on_map: force.presence == Presence::OnMap,
            lost: force.presence == Presence::Gone,
            secret: !in_sight,
            hidden: force.hidden.filter(|_| is_gm),
            speed: modifiers.speed(march.speed),
            gait: march.gait,
            may_attack: force.may_attack,
            modifiers: modifiers.0.clone(),
            march: self.knows_orders_of(force.side).then(orders),
            ..remembered
        })
    }
}
