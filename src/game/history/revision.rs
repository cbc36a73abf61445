//! Carries a game in progress over to a changed level.

use std::sync::Arc;

use itertools::Itertools;

use super::{Entry, Record};
use crate::{
    game::{
        Audience, Awaiting, ForceView, Game, Order, Refusal, Settings, View,
        campaign::{CampaignState, ForceId, Roster},
        gm::{Arrangements, Override, Subject},
        heroes::HeroesState,
        order::require,
        report::Reports,
    },
    level::{HostSetup, Level, LevelSetup, Note, Placement},
    map::Hex,
    rules::{Fault, Faults, StatBlock},
};

/// A level before and after a change.
pub(in crate::game) struct Change<'a> {
    pub old: &'a Level,
    pub new: &'a Level,
    /// For each new site, the old one that it was: by its name, or else by its hex.
    pub sites: Vec<Option<usize>>,
}

impl Game {
    /// Its level as things stand: the forces, holders and notes of today in place of those that it began with.
    pub fn as_it_stands(&self) -> Result<LevelSetup, Refusal> {
        require(
            matches!(self.awaiting(), Awaiting::Marches(_) | Awaiting::Nothing(_)),
            || "A game can be edited between battles. Finish this turn's battles first.",
        )?;
        let (view, mut setup) = (self.view(Audience::Gm), self.level.setup().clone());
        (setup.armies, setup.hosts) = view.on_map().partition_map(|force| {
            let (side, at) = (view.level.side_name(force.side).to_owned(), force.hex);
            let Some(army) = view.army_as_it_stands(force.id) else {
                let (name, points) = (force.name.to_string(), view.hosts[&force.id].points());
                let (emblem, lines, heroes) = (Some(force.emblem), Vec::new(), Vec::new());
                return itertools::Either::Right(HostSetup { side, at, name, emblem, points, lines, heroes });
            };
            let hidden = force.hidden == Some(true);
            itertools::Either::Left(Placement { hidden, ..Placement::new(side, at, army) })
        });
        for (site, (holder, hidden)) in setup.sites.iter_mut().zip(CampaignState::take(&self.world).holdings()) {
            (site.holder, site.hidden) = (holder.map(|side| self.level.side_name(side).to_owned()), hidden);
        }
        let note = |(about, text): (&Subject, &Arc<str>)| {
            if let Subject::Hex(at) = *about { Some(Note { at, text: text.to_string() }) } else { None }
        };
        setup.notes = view.table.notes.iter().filter_map(note).collect();
        Ok(setup)
    }

    /// A recorded game on an edited copy of [`Game::as_it_stands`]. Its state becomes a new starting point.
    pub fn revised(record: &Record, draft: &LevelSetup) -> Result<Self, Vec<Fault>> {
        let (old, catalogue) = (&record.level, record.level.catalogue());
        // Today's forces are checked apart from the goals and events, which may name those that have fallen.
        let (objectives, events) = Default::default();
        let today = Level::with_catalogue(LevelSetup { objectives, events, ..draft.clone() }, catalogue.clone())?;
        require_continuity(old, &today, draft)?;
        let level = Arc::new(Level::with_catalogue(with_first_forces(old, &today, draft), catalogue.clone())?);
        let by_name = draft.sites.iter().map(|site| old.site_named(&site.name)).collect_vec();
        let by_hex = |at| old.site_index(at).filter(|&site| level.site_named(&old.setup().sites[site].name).is_none());
        let sites = by_name.into_iter().zip(&draft.sites).map(|(named, site)| named.or(by_hex(site.at))).collect();

        let mut game = Self::new(level.clone(), Settings { gm: true, ..Settings::clone(&record.settings) });
        record.state.carried_over(&game.base, &Change { old, new: &level, sites }).restore(&mut game.world);
        HeroesState::post_guards(&mut game.world);
        CampaignState::look_again(&mut game.world, game.base.has_secrets());
        game.world.resource_mut::<Arrangements>().take_notes(&draft.notes);
        // The new starting point needs an entry of its own.
        let entry = Entry { reports: Reports::take(&mut game.world), ..Entry::default() };
        game.log = record.log.iter().cloned().chain([Arc::new(entry)]).collect();
        let mut faults = Faults::default();
        for (part, ruling) in rulings(&game.view(Audience::Gm), draft, game.world.resource::<Roster>().iter().count()) {
            if let Err(Refusal(cause)) = game.apply(Order::Gm(ruling)) {
                faults.add(part, cause);
            }
        }
        if game.pending.is_some() {
            faults.add("", "these changes call for a roll, so make them at the GM's desk");
        }
        (game.settings, game.earlier) = (record.settings.clone(), Default::default());
        game.start_from_here();
        faults.finish(game)
    }
}

impl View {
    /// An army's stat block with its wounds, its Morale and its commander of today.
    #[must_use]
    pub fn army_as_it_stands(&self, id: ForceId) -> Option<Arc<StatBlock>> {
        let army = self.armies.get(&id)?;
        let commander = self.commander_of(army).map(|commander| (*commander.profile).clone());
        let current_hp = Some(army.hp).filter(|&hp| hp != army.stats.max_hp());
        Some(Arc::new(StatBlock { current_hp, morale: army.morale.get(), commander, ..StatBlock::clone(&army.stats) }))
    }
}

/// The state and the chronicle know sides, events, allies and companies by their places, and hexes by their numbers.
fn require_continuity(old: &Level, today: &Level, draft: &LevelSetup) -> Result<(), Vec<Fault>> {
    let (before, was, now) = (old.setup(), old.map().grid, today.map().grid);
    let arrivals = |setup: &LevelSetup| {
        let counts = setup.events.iter().map(|event| event.armies.len() + event.hosts.len());
        counts.pad_using(draft.events.len(), |_| 0).collect_vec()
    };
    let teams = |level: &Level| level.sides().map(|side| level.team(side)).collect_vec();
    let same_layout = (was.orientation, was.stagger) == (now.orientation, now.stagger);
    let kept = [
        ("rules", (before.rules, before.options.fog) == (draft.rules, draft.options.fog), "its rules and its fog"),
        ("map", same_layout && now.contains(was.first) && now.contains(was.last()), "every hex of its map"),
        ("sides", teams(old) == teams(today), "its sides and teams"),
        ("events", arrivals(before) == arrivals(draft), "its events and their reinforcements"),
        ("allies", before.allies.len() <= draft.allies.len(), "its allies"),
        ("mercenaries", before.mercenaries.len() <= draft.mercenaries.len(), "its mercenaries"),
    ];
    let mut faults = Faults::default();
    for (part, _, what) in kept.into_iter().filter(|(_, is_kept, _)| !is_kept) {
        faults.add(part, format!("a game in progress keeps {what}"));
    }
    faults.finish(())
}

/// Forces are numbered by the lists that the game began with, so those stay, each force on ground that it could start on.
fn with_first_forces(old: &Level, today: &Level, draft: &LevelSetup) -> LevelSetup {
    let (map, first) = (today.map(), old.setup());
    let dry = |at: &mut Hex| {
        if !map.is_passable(*at) {
            let passable = map.grid.hexes().filter(|&hex| map.is_passable(hex));
            *at = passable.min_by_key(|&hex| map.grid.distance(*at, hex)).unwrap_or(*at);
        }
    };
    let renamed = |side: &mut String| *side = today.side_name(old.side_named(side).unwrap_or_default()).to_owned();
    let mut setup = LevelSetup { armies: first.armies.clone(), hosts: first.hosts.clone(), ..draft.clone() };
    let armies = setup.armies.iter_mut().map(|placed| (&mut placed.side, &mut placed.at));
    for (side, at) in armies.chain(setup.hosts.iter_mut().map(|host| (&mut host.side, &mut host.at))) {
        renamed(side);
        dry(at);
    }
    setup
}

/// The GM's overrides that turn the forces on the map into the draft's, each with the part of the draft that asks for it.
fn rulings(view: &View, draft: &LevelSetup, mut next_id: usize) -> Vec<(String, Override)> {
    let (mut unclaimed, mut rulings): (Vec<&ForceView>, _) = (view.on_map().collect(), Vec::new());
    let armies = draft.armies.iter().map(|placed| (&placed.army.name, &placed.side, placed.at));
    let hosts = draft.hosts.iter().map(|host| (&host.name, &host.side, host.at));
    for (index, (name, side, at)) in armies.chain(hosts).enumerate() {
        let (side, placed) = (view.level.side_named(side).unwrap_or_default(), draft.armies.get(index));
        let points = draft.hosts.get(index).map_or(0, |host| crate::rules::points_of(&host.muster()));
        let namesakes = unclaimed.iter().positions(|force| *force.name == **name);
        let nearest = namesakes.min_by_key(|&place| (unclaimed[place].hex != at, unclaimed[place].side != side));
        let force = nearest.map(|place| unclaimed.remove(place));
        let mut rule = |ruling| rulings.push((format!("{}/{index}", draft.rules.force_nouns().1), ruling));
        let id = force.map_or(ForceId(next_id), |force| force.id);
        next_id += usize::from(force.is_none());
        match (force, placed.map(|placed| placed.army.clone())) {
            (None, Some(stats)) => rule(Override::AddArmy { side, at, stats }),
            (None, None) => rule(Override::AddHost { side, at, name: name.clone(), points }),
            (_, Some(stats)) if view.army_as_it_stands(id).as_ref() != Some(&stats) => {
                rule(Override::Restat { army: id, stats })
            }
            (_, None) if view.hosts[&id].points() != points => rule(Override::Points { host: id, points }),
            _ => {}
        }
        if force.is_some_and(|force| force.side != side) {
            rule(Override::HandOver { force: id, to: side });
        }
        if force.is_some_and(|force| force.hex != at) {
            rule(Override::Move { force: id, to: at });
        }
        match (force.is_some_and(|force| force.hidden == Some(true)), placed.map(|placed| placed.hidden)) {
            (false, Some(true)) => rule(Override::Reveal { what: Subject::Force(id), shown: false }),
            (true, Some(false)) => rule(Override::Unveil(id)),
            _ => {}
        }
    }
    rulings.extend(unclaimed.into_iter().map(|force| (String::new(), Override::Remove(force.id))));
    rulings
}
