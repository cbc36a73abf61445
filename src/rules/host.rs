//! Mustering a host (H1): where its Army Points come from, and what they cost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Faults, limits, vocabulary};

vocabulary! {
    #[derive(Default)]
    #[strum(serialize_all = "lowercase")]
    Cause is "a cause" { Just, #[default] Disputed, Unjust }
}

vocabulary! {
    #[derive(PartialOrd, Ord)]
    #[strum(serialize_all = "lowercase")]
    Building is "a building" { Wall, Moat, Watchtower, Barracks, Fort, Garrison, Keep, Castle }
}

vocabulary! {
    /// Where some of a host's points come from.
    #[derive(Default)]
    Levy is "a source of points" { #[default] Troops, Stronghold, Allies, Partners, Rabble, Sworn }
}

impl Levy {
    pub const MERCENARIES: [Self; 2] = [Self::Rabble, Self::Sworn];
}

/// One line of a host's muster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusterLine {
    #[serde(default)]
    pub source: Levy,
    pub name: String,
    pub points: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub level: i32,
    #[serde(default)]
    pub caster: bool,
    /// Joins the host, and so stays out of the heroes' fight.
    #[serde(default)]
    pub with_host: bool,
}

/// The figures of H1 and H5, any of which a level may replace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HeroFigures {
    pub speed: i32,
    /// In place of the usual ones.
    pub defence_points: BTreeMap<Building, i32>,
    pub gathered_a_day: i32,
    /// For a just, a disputed and an unjust cause.
    pub ally_bonus: (i32, i32, i32),
    pub rabble_price: i32,
    pub sworn_price: i32,
    /// For a just, a disputed and an unjust cause.
    pub price_percent: (i32, i32, i32),
    pub caster_level: i32,
    pub caster_points: i32,
    /// A party's Stamina, in place of the one that follows from the hosts' size.
    pub stamina: Option<i32>,
    pub rampant_penalty: i32,
}

impl Default for HeroFigures {
    fn default() -> Self {
        Self {
            speed: 2,
            defence_points: BTreeMap::new(),
            gathered_a_day: 2,
            ally_bonus: (5, 0, -5),
            rabble_price: 100,
            sworn_price: 200,
            price_percent: (100, 150, 200),
            caster_level: 5,
            caster_points: 1,
            stamina: None,
            rampant_penalty: 10,
        }
    }
}

impl HeroFigures {
    #[must_use]
    pub fn defence_points(&self, building: Building) -> i32 {
        self.defence_points.get(&building).copied().unwrap_or([1, 1, 1, 2, 2, 3, 4, 6][building as usize])
    }

    #[must_use]
    pub fn stronghold_points(&self, buildings: &[Building]) -> i32 {
        buildings.iter().fold(0, |sum, &building| sum.saturating_add(self.defence_points(building)))
    }

    #[must_use]
    pub fn ally_bonus(&self, cause: Cause) -> i32 {
        <[i32; 3]>::from(self.ally_bonus)[cause as usize]
    }

    /// The gold that one point of mercenaries costs.
    ///
    /// ```
    /// # use hexmarch::rules::{Cause, HeroFigures, Levy};
    /// assert_eq!(HeroFigures::default().price(Levy::Rabble, Cause::Just), 100);
    /// assert_eq!(HeroFigures::default().price(Levy::Sworn, Cause::Disputed), 300);
    /// ```
    #[must_use]
    pub fn price(&self, kind: Levy, cause: Cause) -> i32 {
        let usual = if kind == Levy::Rabble { self.rabble_price } else { self.sworn_price };
        usual * <[i32; 3]>::from(self.price_percent)[cause as usize] / 100
    }

    /// What hiring would cost, or why this much gold does not buy it.
    pub fn afford(&self, (kind, points): (Levy, i32), cause: Cause, gold: i32) -> Result<i32, String> {
        let cost = self.price(kind, cause).saturating_mul(points);
        if cost > gold {
            Err(format!("That costs {cost} gp for a {cause} cause, and there are only {gold} gp."))
        } else {
            Ok(cost)
        }
    }

    pub fn may_join_the_host(&self, hero: &Hero) -> Result<(), String> {
        let (name, needed) = (&hero.name, self.caster_level);
        match hero {
            Hero { caster: false, .. } => Err(format!("{name} is not a spell caster, and so adds nothing to a host.")),
            Hero { level, .. } if *level < needed => {
                Err(format!("{name} is level {level}. A caster needs level {needed} to turn a battle."))
            }
            _ => Ok(()),
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        faults.in_range("speed", self.speed, limits::SPEED);
        self.defence_points
            .values()
            .for_each(|&points| faults.in_range("defence_points", points, 0..=limits::ARMY_POINTS));
        faults.in_range("gathered_a_day", self.gathered_a_day, 1..=limits::ARMY_POINTS);
        <[i32; 3]>::from(self.ally_bonus)
            .into_iter()
            .for_each(|bonus| faults.in_range("ally_bonus", bonus, limits::MODIFIER));
        <[i32; 3]>::from(self.price_percent)
            .into_iter()
            .for_each(|percent| faults.in_range("price_percent", percent, 0..=1_000));
        faults.in_range("rabble_price", self.rabble_price, 0..=100_000);
        faults.in_range("sworn_price", self.sworn_price, 0..=100_000);
        faults.in_range("caster_points", self.caster_points, 0..=limits::ARMY_POINTS);
        faults.in_range("stamina", self.stamina, 1..=limits::ARMY_POINTS);
        faults.in_range("rampant_penalty", self.rampant_penalty, limits::MODIFIER);
    }

    /// Finds what is wrong with a host's lines and heroes.
    pub fn check_host(&self, lines: &[MusterLine], heroes: &[Hero], faults: &mut Faults) {
        faults.each("lines", lines, |faults, line| {
            faults.in_range("points", line.points, -limits::ARMY_POINTS..=limits::ARMY_POINTS)
        });
        if let Err(cause) = check_army_points(points_of(lines)) {
            faults.add("points", cause);
        }
        faults.each("heroes", heroes, |faults, hero| {
            faults.in_range("level", hero.level, limits::HERO_LEVEL);
            if let (true, Err(cause)) = (hero.with_host, self.may_join_the_host(hero)) {
                faults.add("with_host", cause);
            }
        });
    }
}

#[must_use]
pub fn points_of(lines: &[MusterLine]) -> i32 {
    lines.iter().fold(0, |sum, line| sum.saturating_add(line.points))
}

pub fn check_army_points(points: i32) -> Result<i32, String> {
    match points {
        ..0 => Err(format!("A host cannot have negative Army Points, and this one has {points}.")),
        0 => Err("A host needs at least 1 Army Point, and this one has none.".into()),
        _ if points > limits::ARMY_POINTS => {
            Err(format!("A host has at most {} Army Points, and this one has {points}.", limits::ARMY_POINTS))
        }
        _ => Ok(points),
    }
}
