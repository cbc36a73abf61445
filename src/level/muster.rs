//! A host added up for one battle with no map, and the level that two of them make.

use serde::{Deserialize, Serialize};

use super::{HostSetup, Level, LevelSetup, Options, RuleSet, SideSetup, quick};
use crate::rules::{Building, Cause, Fault, Faults, Hero, HeroFigures, Levy, MusterLine, fold, limits, list};

pub const MUSTER_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Muster {
    pub muster_version: u32,
    pub name: String,
    pub cause: Cause,
    /// Points with no line of their own.
    pub points: i32,
    pub buildings: Vec<Building>,
    pub allies: Vec<AskedAlly>,
    pub gold: i32,
    pub rabble: i32,
    pub sworn: i32,
    pub partners: Vec<MusterLine>,
    /// Lines of any name and value.
    pub extras: Vec<MusterLine>,
    pub heroes: Vec<Hero>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskedAlly {
    pub name: String,
    pub points: i32,
    pub dc: i32,
    /// The d20, if they were asked by a roll.
    #[serde(default)]
    pub die: Option<u8>,
    /// The GM's word, which stands over any roll.
    #[serde(default)]
    pub word: Option<bool>,
}

impl AskedAlly {
    /// `None` until they have been asked.
    #[must_use]
    pub fn answer(&self, cause: Cause) -> Option<bool> {
        self.word.or(self.die.map(|die| i32::from(die) + HeroFigures::default().ally_bonus(cause) >= self.dc))
    }
}

impl Default for Muster {
    fn default() -> Self {
        let (name, cause, buildings, allies, partners, extras, heroes) = Default::default();
        Self {
            muster_version: MUSTER_VERSION,
            name,
            cause,
            points: 0,
            buildings,
            allies,
            gold: 0,
            rabble: 0,
            sworn: 0,
            partners,
            extras,
            heroes,
        }
    }
}

impl Muster {
    /// The lines of its own host. Partners are hosts beside it.
    #[must_use]
    pub fn lines(&self) -> Vec<MusterLine> {
        let figures = HeroFigures::default();
        let line = |source, name: &str, points| MusterLine { source, name: name.to_owned(), points };
        let hired = |kind, points| {
            line(kind, &format!("{} gp", figures.price(kind, self.cause).saturating_mul(points)), points)
        };
        let stronghold =
            line(Levy::Stronghold, &list(&self.buildings, "and"), figures.stronghold_points(&self.buildings));
        let allies = self.allies.iter().filter(|ally| ally.answer(self.cause) == Some(true));
        let lines = [line(Levy::Troops, &self.name, self.points), stronghold].into_iter();
        let lines = lines.chain(allies.map(|ally| line(Levy::Allies, &ally.name, ally.points)));
        let lines = lines
            .chain([hired(Levy::Rabble, self.rabble), hired(Levy::Sworn, self.sworn)])
            .chain(self.extras.iter().cloned());
        lines.filter(|line| line.points != 0).collect()
    }

    pub fn check(&self, faults: &mut Faults) {
        let figures = HeroFigures::default();
        faults.in_range("rabble", self.rabble, 0..=limits::ARMY_POINTS);
        faults.in_range("sworn", self.sworn, 0..=limits::ARMY_POINTS);
        faults.in_range("gold", self.gold, limits::GOLD);
        faults.each("allies", &self.allies, |faults, ally| {
            faults.in_range("points", ally.points, 1..=limits::ARMY_POINTS)
        });
        faults.each("partners", &self.partners, |faults, partner| {
            faults.in_range("points", partner.points, 1..=limits::ARMY_POINTS)
        });
        if self.cost() > self.gold {
            let (cost, cause, gold) = (self.cost(), self.cause, self.gold);
            faults.add(
                "gold",
                format!("The mercenaries cost {cost} gp for a {cause} cause, and there are only {gold} gp."),
            );
        }
        figures.check_host(&self.lines(), &self.heroes, faults);
    }

    /// What its mercenaries are paid.
    #[must_use]
    pub fn cost(&self) -> i32 {
        let price = |kind, points: i32| HeroFigures::default().price(kind, self.cause).saturating_mul(points);
        price(Levy::Rabble, self.rabble).saturating_add(price(Levy::Sworn, self.sworn))
    }

    /// The first muster attacks.
    pub fn battle(musters: &[Self; 2], swift_battle: bool) -> Result<Level, Vec<Fault>> {
        let mut faults = Faults::default();
        faults.each("musters", musters, |faults, muster| muster.check(faults));
        if fold(&musters[0].name) == fold(&musters[1].name)
            || musters.iter().any(|muster| muster.name.trim().is_empty())
        {
            faults.add("name", "Each side needs a name of its own.");
        }
        faults.finish(())?;
        let hosts = |muster: &Self| {
            let host = |name: &str, lines, heroes| HostSetup {
                side: muster.name.clone(),
                at: quick::FIELD,
                name: name.into(),
                emblem: None,
                points: 0,
                lines,
                heroes,
            };
            let partners = muster.partners.iter().map(|partner| host(&partner.name, vec![partner.clone()], Vec::new()));
            [host(&muster.name, muster.lines(), muster.heroes.clone())].into_iter().chain(partners).collect::<Vec<_>>()
        };
        Level::new(LevelSetup {
            rules: RuleSet::Heroes,
            options: Options { swift_battle, ..Options::default() },
            sides: musters
                .iter()
                .map(|muster| SideSetup { cause: muster.cause, ..SideSetup::named(&muster.name) })
                .collect(),
            hosts: musters.iter().flat_map(hosts).collect(),
            ..quick::one_hex("Tonight's battle", '.')
        })
    }
}
