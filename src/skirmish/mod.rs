//! Levels made from a seed. Every side gets the same forces, and with two sides each half of the map mirrors the other.

mod forces;
mod land;
mod names;
mod places;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    level::{Goal, LEVEL_VERSION, LevelSetup, Objective, Options, RuleSet, SideSetup},
    rules::{count, limits},
};
use land::Land;
use names::Names;

pub const SMALLEST_SIDE: usize = 6;
const SIDES: [&str; 6] = ["Aldermark", "Karsk", "Sunreach", "Thornwold", "Pale Court", "Dunholt"];

type Lots = Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skirmish {
    pub seed: u64,
    /// Columns and rows.
    pub size: [usize; 2],
    pub sides: usize,
    /// In all. With `None`, as many as suit the map.
    pub armies: Option<usize>,
    pub rules: RuleSet,
    pub fog: bool,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self { seed: 0, size: [21, 15], sides: 2, armies: None, rules: RuleSet::Armies, fog: false }
    }
}

impl Skirmish {
    pub fn setup(&self) -> Result<LevelSetup, String> {
        let Self { seed, size: [columns, rows], sides, rules, fog, .. } = *self;
        if [columns, rows].iter().any(|side| !(SMALLEST_SIDE..=limits::MAP_SIDE).contains(side)) {
            return Err(format!(
                "a skirmish map is from {SMALLEST_SIDE} to {} hexes a side, not {columns} × {rows}",
                limits::MAP_SIDE
            ));
        }
        if !limits::SIDES.contains(&sides) {
            return Err(format!("a level has from 2 to 6 sides, not {sides}"));
        }
        let armies = self.armies.unwrap_or(sides * (columns * rows / 150).clamp(5, 12));
        if !(sides..=limits::ARMIES_IN_LEVEL).contains(&armies) {
            return Err(format!(
                "{sides} sides need from {sides} to {} armies in all, not {armies}",
                limits::ARMIES_IN_LEVEL
            ));
        }
        let mut lots = Lots::seed_from_u64(seed);
        let (mut land, mut names) = (Land::raise(self, &mut lots), Names::shuffled(&mut lots));
        let realm = places::settle(&mut land, &SIDES[..sides], &mut names);
        let (title, last_day) =
            (format!("The War for {}", realm.prizes[0].name), realm.longest_march * if fog { 3 } else { 2 } + 4);
        let prizes: Vec<String> = realm.prizes.iter().map(|site| site.name.clone()).collect();
        let goal = Goal::Any(vec![
            Goal::All(vec![Goal::HoldMost(prizes.clone()), Goal::LastUntil(last_day)]),
            Goal::DestroyEnemy,
        ]);
        let mut setup = LevelSetup {
            version: LEVEL_VERSION,
            briefing: format!(
                "{sides} realms lay claim to the same {}, and each has raised the same forces. Whoever holds the most of them when day {last_day} ends has won.\n\nThis is skirmish {seed}.",
                count(prizes.len(), "place", "places")
            ),
            title,
            rules,
            last_day: Some(last_day),
            options: Options { nightfall: (rules == RuleSet::Armies).then_some(12), fog, ..Options::default() },
            sides: SIDES[..sides].iter().map(|name| SideSetup::named(name)).collect(),
            objectives: SIDES[..sides]
                .iter()
                .map(|&team| Objective { team: team.into(), goal: goal.clone() })
                .collect(),
            ..LevelSetup::default()
        };
        forces::raise(&mut setup, (&land, &realm.capitals), armies, (&mut names, &mut lots));
        setup.sites = [realm.prizes, realm.capitals].concat();
        setup.map = land.into_setup(&mut names);
        Ok(setup)
    }
}
