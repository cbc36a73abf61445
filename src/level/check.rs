//! Finds everything that is wrong with a level's setup.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{Event, Goal, HostSetup, LEVEL_VERSION, Level, Offer, Placement, RuleSet, Trigger};
use crate::{
    map::Hex,
    rules::{Fault, Faults, Kind, Levy, fold, limits, list},
};

struct Checker<'a> {
    level: &'a Level,
    /// How many armies go by each name.
    armies: HashMap<String, usize>,
    /// How many commanders go by each side and name.
    commanders: HashMap<(String, String), usize>,
}

pub(super) fn level(level: &Level, faults: &mut Faults) {
    let setup = level.setup();
    if setup.version != LEVEL_VERSION {
        faults.add("version", format!("a level begins with its format version: write `version: {LEVEL_VERSION},`"));
    }
    if setup.title.trim().is_empty() {
        faults.add("title", "the level needs a title");
    }
    faults.in_range("last_day", setup.last_day, limits::DAYS);
    faults.within("options", |faults| faults.in_range("nightfall", setup.options.nightfall, limits::NIGHTFALL));
    let armies = setup.force_names().count() + setup.allies.len();
    if armies > limits::ARMIES_IN_LEVEL {
        return faults
            .add("armies", format!("the level has {armies} armies, past the limit of {}", limits::ARMIES_IN_LEVEL));
    }
    let commander = |placed: &Placement| Some((fold(&placed.side), fold(&placed.army.commander.as_ref()?.name)));
    let checker = Checker {
        level,
        armies: setup.force_names().map(|name| fold(name)).counts(),
        commanders: level.placements().filter_map(commander).counts(),
    };
    checker.sides(faults);
    checker.sites(faults);
    faults.each("armies", &setup.armies, |faults, placed| checker.placement(placed, faults));
    checker.musters(faults);
    checker.supplies(faults);
    faults.in_range("catalogue", setup.catalogue.len(), 0..=limits::HOUSE_RULES);
    faults.each("catalogue", &setup.catalogue, |faults, entry| level.catalogue().check(entry, faults));
    faults.each("carried_over", &setup.carried_over, |faults, army| {
        if level.is_named_in_a_goal(army) {
            faults.add(
                "",
                format!("an objective names {army}, so it must be in the level whether or not it has survived"),
            );
        }
    });
    checker.crowding(faults);
    checker.objectives(faults);
    faults.each("events", &setup.events, |faults, event| checker.event(event, faults));
    faults.each("notes", &setup.notes, |faults, note| {
        level.map().grid.require(note.at).unwrap_or_else(|cause| faults.add("at", cause));
    });
}

impl Level {
    /// Holds its armies to the limits on what is typed. A level that is past them still opens.
    pub fn check_as_typed(&self) -> Result<(), Vec<Fault>> {
        let setup = self.setup();
        let mut faults = Faults::default();
        let placement = |faults: &mut Faults, placed: &Placement| {
            faults.within("army", |faults| placed.army.check_as_typed(faults))
        };
        faults.each("armies", &setup.armies, placement);
        faults.each("events", &setup.events, |faults, event| faults.each("armies", &event.armies, placement));
        faults.each("sites", &setup.sites, |faults, site| {
            faults.each("offers", &site.offers, |faults, offer| {
                if let Offer::Army { army, .. } = offer {
                    faults.within("army", |faults| army.check_as_typed(faults));
                }
            });
        });
        faults.finish(())
    }
}

impl Checker<'_> {
    fn sides(&self, faults: &mut Faults) {
        let mut names = HashSet::new();
        faults.each("sides", &self.level.setup().sides, |faults, side| {
            if side.name.trim().is_empty() || !names.insert(fold(&side.name)) {
                faults.add("name", format!("each side needs a name of its own, and \"{}\" is not one", side.name));
            }
        });
        if self.level.sides().count() > 1 && self.level.teams().count() < 2 {
            faults.add("sides", "all the sides are in one team, so nobody has an enemy");
        }
    }

    fn sites(&self, faults: &mut Faults) {
        let (mut names, mut hexes) = (HashSet::new(), HashSet::new());
        faults.each("sites", &self.level.setup().sites, |faults, site| {
            self.standing_room("at", site.at, faults);
            if site.name.trim().is_empty() || !names.insert(fold(&site.name)) {
                faults.add("name", format!("each site needs a name of its own, and \"{}\" is not one", site.name));
            }
            if !hexes.insert(site.at) {
                faults.add("at", format!("hex {} already has a site", site.at));
            }
            site.holder.iter().for_each(|holder| self.side("holder", holder, faults));
            faults.in_range("defense", site.defense, limits::DEFENSE);
        });
    }

    fn supplies(&self, faults: &mut Faults) {
        let (setup, terrains) = (self.level.setup(), &self.level.map().kinds);
        faults.each("sides", &setup.sides, |faults, side| {
            faults.in_range("supply", side.supply.map(|supply| supply.stock), limits::GOLD);
            for name in
                side.home_ground.iter().filter(|name| terrains.iter().all(|kind| !kind.name.eq_ignore_ascii_case(name)))
            {
                faults.add("home_ground", format!("there is no terrain called \"{name}\""));
            }
        });
        faults.each("sites", &setup.sites, |faults, site| {
            faults.each("offers", &site.offers, |faults, offer| match offer {
                Offer::Army { army, .. } => faults.within("army", |faults| army.check(faults)),
                Offer::Commander { commander, .. } => faults.within("commander", |faults| commander.check(faults)),
                Offer::Resource { name, .. }
                    if self.level.catalogue().find(name).is_some_and(|held| held.entry.kind == Kind::Resource) => {}
                Offer::Resource { name, .. } => {
                    faults.add("name", format!("the catalogue has no resource called \"{name}\""))
                }
            });
        });
        faults.each("events", &setup.events, |faults, event| {
            event.supplies.iter().for_each(|(side, _)| self.side("supplies", side, faults))
        });
    }

    /// What the Heroes rules add.
    fn musters(&self, faults: &mut Faults) {
        let setup = self.level.setup();
        faults.within("heroes", |faults| setup.heroes.check(faults));
        faults.each("sides", &setup.sides, |faults, side| faults.in_range("gold", side.gold, limits::GOLD));
        faults.each("sites", &setup.sites, |faults, site| {
            faults.in_range("buildings", setup.heroes.stronghold_points(&site.buildings), 0..=limits::ARMY_POINTS);
        });
        faults.each("hosts", &setup.hosts, |faults, host| self.host(host, faults));
        faults.each("allies", &setup.allies, |faults, ally| {
            self.side("side", &ally.side, faults);
            self.standing_room("at", ally.at, faults);
            faults.in_range("points", ally.points, 1..=limits::ARMY_POINTS);
            faults.in_range("days", ally.days, limits::DAYS);
        });
        faults.each("mercenaries", &setup.mercenaries, |faults, company| {
            company.side.iter().for_each(|side| self.side("side", side, faults));
            faults.in_range("points", company.points, 1..=limits::ARMY_POINTS);
            if !Levy::MERCENARIES.contains(&company.kind) {
                faults.add("kind", "mercenaries are \"rabble\" or \"sworn\"");
            }
        });
        if setup.rules != RuleSet::Heroes && !(setup.allies.is_empty() && setup.mercenaries.is_empty()) {
            faults.add("rules", "allies and mercenaries need `rules: \"heroes\"`");
        }
    }

    fn host(&self, host: &HostSetup, faults: &mut Faults) {
        if self.level.setup().rules != RuleSet::Heroes {
            faults.add("", "a host needs `rules: \"heroes\"`");
        }
        self.side("side", &host.side, faults);
        self.standing_room("at", host.at, faults);
        self.level.setup().heroes.check_host(&host.muster(), &host.heroes, faults);
    }

    fn placement(&self, placed: &Placement, faults: &mut Faults) {
        if self.level.setup().rules != RuleSet::Armies {
            faults.add("", "the Heroes rules have hosts, not armies");
        }
        self.side("side", &placed.side, faults);
        let (map, gait) = (self.level.map(), self.level.catalogue().kit(&placed.army).gait());
        if !(map.grid.contains(placed.at) && map.admits(placed.at, gait)) {
            self.standing_room("at", placed.at, faults);
        }
        faults.within("army", |faults| placed.army.check(faults));
        let Some(name) = &placed.led_by else { return };
        let side = &placed.side;
        match self.commanders.get(&(fold(side), fold(name))) {
            _ if placed.army.commander.is_some() => faults.add("led_by", "this army has a commander of its own"),
            None => faults.add("led_by", format!("no army of {side} has a commander called \"{name}\"")),
            Some(1) => {}
            Some(_) => faults.add("led_by", format!("{side} has several commanders called \"{name}\"")),
        }
    }

    fn crowding(&self, faults: &mut Faults) {
        let setup = self.level.setup();
        let armies = setup.armies.iter().map(|placed| (placed.at, &placed.side));
        let stacks = armies.chain(setup.hosts.iter().map(|host| (host.at, &host.side))).into_group_map();
        let teams = |stack: &[&String]| {
            stack
                .iter()
                .filter_map(|side| self.level.side_named(side))
                .map(|side| self.level.team(side))
                .unique()
                .count()
        };
        for (hex, stack) in stacks.iter().sorted_by_key(|(hex, _)| **hex) {
            if stack.len() > limits::ARMIES_IN_BATTLE && teams(stack) > 1 {
                let limit = limits::ARMIES_IN_BATTLE;
                let place = if setup.single_battle { String::new() } else { format!(" in hex {hex}") };
                faults.add("armies", format!("{} armies meet{place}, but a battle holds at most {limit}", stack.len()));
            }
        }
        if setup.single_battle && !(stacks.len() == 1 && stacks.values().all(|stack| teams(stack) > 1)) {
            faults.add("armies", "a single battle needs armies of two teams, all in one hex");
        } else if !self.level.is_sandbox()
            && self.armies.is_empty()
            && setup.sites.iter().all(|site| site.buildings.is_empty())
        {
            faults.add("armies", "a level with objectives needs armies");
        }
    }

    fn objectives(&self, faults: &mut Faults) {
        let mut teams = HashSet::new();
        faults.each("objectives", &self.level.setup().objectives, |faults, objective| {
            match self.level.team_named(&objective.team) {
                None => self.side("team", &objective.team, faults),
                Some(team) if !teams.insert(team) => {
                    faults.add(
                        "team",
                        format!("{} already has an objective: join the two with All or Any", objective.team),
                    );
                }
                Some(_) => {}
            }
            faults.within("goal", |faults| self.goal(&objective.goal, faults));
        });
    }

    fn goal(&self, goal: &Goal, faults: &mut Faults) {
        match goal {
            Goal::All(goals) | Goal::Any(goals) if goals.is_empty() => {
                faults.add("", "All and Any need at least one goal")
            }
            Goal::All(goals) | Goal::Any(goals) => faults.each("0", goals, |faults, goal| self.goal(goal, faults)),
            Goal::DestroyEnemy => {}
            Goal::Destroy(army) => self.army("", army, faults),
            Goal::Hold { sites, .. } if sites.is_empty() => faults.add("sites", "Hold needs at least one site"),
            Goal::Hold { sites, count } => {
                let mut seen = HashSet::new();
                faults.each("sites", sites, |faults, name| match self.level.site_named(name) {
                    None => faults.add("", format!("there is no site called \"{name}\"")),
                    Some(site) if !seen.insert(site) => faults.add("", format!("{name} is listed twice")),
                    Some(_) => {}
                });
                faults.in_range("count", *count, 1..=sites.len());
            }
            Goal::HoldMost(sites) => self.goal(&Goal::Hold { sites: sites.clone(), count: None }, faults),
            Goal::Reach { hex, army } => {
                self.standing_room("hex", *hex, faults);
                army.iter().for_each(|army| self.army("army", army, faults));
            }
            Goal::LastUntil(day) => self.day(*day, faults),
        }
    }

    fn event(&self, event: &Event, faults: &mut Faults) {
        faults.within("when", |faults| match &event.when {
            Trigger::Day(day) => self.day(*day, faults),
            Trigger::Entered { hex, side } => {
                self.standing_room("hex", *hex, faults);
                side.iter().for_each(|side| self.side("side", side, faults));
            }
        });
        faults.each("armies", &event.armies, |faults, placed| self.placement(placed, faults));
        faults.each("hosts", &event.hosts, |faults, host| self.host(host, faults));
        faults.each("cut_off", &event.cut_off, |faults, army| self.army("", army, faults));
        faults.each("reconnect", &event.reconnect, |faults, army| self.army("", army, faults));
    }

    fn day(&self, day: u32, faults: &mut Faults) {
        faults.in_range("day", day, 1..=self.level.last_day().unwrap_or(*limits::DAYS.end()));
    }

    fn side(&self, field: &str, name: &str, faults: &mut Faults) {
        if self.level.side_named(name).is_none() {
            let sides = list(self.level.sides().map(|side| self.level.side_name(side)), "and");
            faults.add(field, format!("there is no side called \"{name}\"; the sides are {sides}"));
        }
    }

    fn army(&self, field: &str, name: &str, faults: &mut Faults) {
        match self.armies.get(&fold(name)) {
            None => faults.add(field, format!("there is no army called \"{name}\"")),
            Some(1) => {}
            Some(_) => faults.add(field, format!("several armies are called \"{name}\": rename all but one")),
        }
    }

    fn standing_room(&self, field: &str, hex: Hex, faults: &mut Faults) {
        let map = self.level.map();
        match map.grid.require(hex) {
            Err(cause) => faults.add(field, cause),
            Ok(()) if !map.is_passable(hex) => {
                faults.add(field, format!("hex {hex} is {}, which no army can enter", map.terrain(hex).name));
            }
            Ok(()) => {}
        }
    }
}
