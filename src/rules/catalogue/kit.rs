//! An army's lists, looked up in the catalogue.

use std::{fmt, sync::Arc};

use itertools::Itertools;

use super::{Amount, Catalogue, CatalogueEntry, EntryId, Figure, Kind, Knacks, Primitive, Script, Tag, When};
use crate::rules::{Acr, Commander, Gait, Source, StatBlock, Tally, fold};

/// An entry as one army has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub id: EntryId,
    pub entry: Arc<CatalogueEntry>,
    /// Its name, or the alias that the army has it under.
    pub called: Arc<str>,
    pub number: i32,
    /// What stands in brackets after it.
    pub argument: Arc<str>,
    pub knacks: Knacks,
}

impl Held {
    pub(super) fn plain(id: EntryId, entry: &Arc<CatalogueEntry>) -> Self {
        Self {
            id,
            entry: entry.clone(),
            called: entry.name.clone(),
            number: entry.number.unwrap_or(1).into(),
            argument: entry.argument.as_str().into(),
            knacks: Knacks::of(&entry.effects),
        }
    }

    /// A die counts as its faces here; whoever rolls it puts the result in their place.
    #[must_use]
    pub fn amount(&self, amount: Amount, acr: i32) -> i32 {
        match amount {
            Amount::N(number) => number.into(),
            Amount::Die(faces) => faces.into(),
            Amount::A(above, below) => acr * i32::from(above) / i32::from(below.max(1)),
            Amount::X(above, below) => self.number * i32::from(above) / i32::from(below.max(1)),
        }
    }

    #[must_use]
    pub fn is_called(&self, name: &str) -> bool {
        self.called.eq_ignore_ascii_case(name) || self.entry.name.eq_ignore_ascii_case(name)
    }

    /// A name from one of its effects, with `"?"` replaced by each name in its brackets.
    pub fn names<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        (if name == "?" { &self.argument } else { name })
            .split([',', ';'])
            .flat_map(|part| part.split(" and "))
            .map(str::trim)
    }

    /// Its price or upkeep for an army: by the piece, or by the army's size and at least 1.
    #[must_use]
    pub fn cost(&self, for_medium: u16, army: &StatBlock) -> i32 {
        if self.entry.each || for_medium == 0 {
            i32::from(for_medium).saturating_mul(self.number)
        } else {
            army.size.equipment(for_medium.into())
        }
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&*self.argument, self.number) {
            ("", 1) => write!(f, "{}", self.called),
            ("", number) => write!(f, "{} {number}", self.called),
            (argument, _) => write!(f, "{} ({argument})", self.called),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Kit {
    pub stats: Arc<StatBlock>,
    /// Its resources and abilities, as they are now.
    pub held: Vec<Held>,
    pub tactics: Vec<Held>,
    /// Those of the commander in its stat block.
    pub boons: Vec<Held>,
    pub acr: Acr,
    pub max_hp: i32,
    /// Names that the catalogue does not know.
    pub unknown: Vec<String>,
    /// DV and OM with no always-on bonus. A stated figure has had those of its printed lists taken out.
    pub base_dv: Tally,
    pub base_om: Tally,
    /// The always-on bonuses to OM that a stated second OM includes.
    pub printed_om_bonus: i32,
    pub upkeep: Tally,
}

/// The always-on bonuses of some entries to one figure.
fn always_on(tally: Tally, figure: Figure, held: &[Held], acr: i32) -> Tally {
    let effects = held
        .iter()
        .unique_by(|held| held.id)
        .flat_map(|held| held.entry.effects.iter().map(move |effect| (held, effect)));
    effects.fold(tally, |tally, (held, effect)| match effect.does {
        Primitive::Mod(stat, amount) if effect.always && stat == figure => {
            tally.plus(Source::Named(held.called.clone()), held.amount(amount, acr))
        }
        _ => tally,
    })
}

impl Catalogue {
    #[must_use]
    pub fn boons(&self, commander: Option<&Commander>) -> Vec<Held> {
        commander.iter().flat_map(|commander| &commander.boons).filter_map(|name| self.find(name)).collect()
    }

    /// The names in an army's lists, and among its commander's boons, that are unknown or do nothing.
    #[must_use]
    pub fn without_effect<'a>(&self, army: &'a StatBlock) -> Vec<&'a String> {
        let boons = army.commander.iter().flat_map(|commander| &commander.boons);
        let names = [&army.tactics, &army.resources, &army.special, &army.gained].into_iter().flatten().chain(boons);
        names
            .filter(|name| fold(name) != "standard" && self.find(name).is_none_or(|held| held.entry.is_inert()))
            .collect()
    }

    #[must_use]
    pub fn kit(&self, stats: &Arc<StatBlock>) -> Kit {
        let mut unknown = Vec::new();
        let mut look_up = |lists: &[&Vec<String>]| {
            let names = lists.iter().copied().flatten().filter(|name| fold(name) != "standard");
            let (found, missing): (Vec<_>, Vec<_>) =
                names.map(|name| self.find(name).ok_or_else(|| name.clone())).partition_result();
            unknown.extend(missing);
            found
        };
        let (printed, gained) =
            (look_up(&[&stats.tactics, &stats.resources, &stats.special]), look_up(&[&stats.gained]));
        let in_force = |all: Vec<Held>| {
            let replaced = |held: &Held| {
                all.iter().any(|other| other.entry.replaces.as_ref().is_some_and(|name| held.is_called(name)))
            };
            // Things that are counted add up.
            let mut kept: Vec<Held> = Vec::new();
            for held in all.iter().filter(|held| !replaced(held)) {
                match kept.iter_mut().find(|other| other.id == held.id && held.entry.each) {
                    Some(first) => first.number += held.number,
                    None => kept.push(held.clone()),
                }
            }
            kept.into_iter().partition::<Vec<_>, _>(|held| held.entry.kind == Kind::Tactic)
        };
        let ((tactics, held), (_, printed)) = (in_force([printed.clone(), gained].concat()), in_force(printed));
        let boons = self.boons(stats.commander.as_ref());
        let (acr, on_the_sheet) = (stats.acr().whole(), [&printed[..], &boons].concat());
        let bonus = |figure| always_on(Tally::default(), figure, &on_the_sheet, acr).total();
        let base = |formula: Tally, stated: Option<i32>, included: i32| {
            // A kit may be made of a stat block that has not been checked yet.
            let difference = stated.map_or(0, |stated| stated.saturating_sub(included).saturating_sub(formula.total()));
            formula.plus(Source::Stated, difference)
        };
        let upkeep_of = |held: &Held| held.cost(held.entry.upkeep, stats);
        let upkeep = base(
            Tally::of(Source::HalfAcr, (acr / 2).max(1)),
            stats.consumption,
            printed.iter().map(upkeep_of).fold(0, i32::saturating_add),
        );
        Kit {
            base_dv: base(Tally::of(Source::Base, 10).plus(Source::Acr, acr), stats.dv, bonus(Figure::Dv)),
            base_om: base(Tally::of(Source::Acr, acr), stats.om, bonus(Figure::Om)),
            printed_om_bonus: bonus(Figure::Om),
            upkeep: held
                .iter()
                .fold(upkeep, |tally, held| tally.plus(Source::Named(held.called.clone()), upkeep_of(held))),
            stats: stats.clone(),
            boons,
            acr: stats.acr(),
            max_hp: stats.max_hp(),
            tactics: tactics.into_iter().filter(|tactic| !tactic.entry.has(Script::Withdraw)).collect(),
            held,
            unknown,
        }
    }
}

impl Kit {
    /// Its DV out of battle, under a commander with these boons.
    #[must_use]
    pub fn dv(&self, boons: &[Held]) -> Tally {
        always_on(self.base_dv.clone(), Figure::Dv, &[&self.held, boons].concat(), self.stats.acr().whole())
    }

    #[must_use]
    pub fn om(&self, boons: &[Held]) -> Tally {
        always_on(self.base_om.clone(), Figure::Om, &[&self.held, boons].concat(), self.stats.acr().whole())
    }

    /// Whether it has a tag wherever it is.
    #[must_use]
    pub fn is(&self, tag: Tag) -> bool {
        let holds = |when: &When| *when == When::Built && self.stats.om.is_none();
        let tagged = self
            .held
            .iter()
            .flat_map(|held| &held.entry.effects)
            .any(|effect| effect.does == Primitive::Tag(tag) && effect.when.iter().all(holds));
        tagged || (tag == Tag::Ranged && self.stats.is_stated_ranged())
    }

    /// The OM that it shoots at, if it is ranged.
    #[must_use]
    pub fn shooting_om(&self, boons: &[Held]) -> Option<i32> {
        let first_om = self.printed_om_bonus + self.base_om.total();
        let instead = self.stats.ranged_om.map_or(0, |stated| stated.saturating_sub(first_om));
        self.is(Tag::Ranged).then(|| self.om(boons).total().saturating_add(instead))
    }

    #[must_use]
    pub fn has(&self, script: Script) -> bool {
        self.held.iter().any(|held| held.entry.has(script))
    }

    #[must_use]
    pub fn gait(&self) -> Gait {
        let gaits = [
            (self.has(Script::Teleports), Gait::Teleports),
            (self.is(Tag::Flying), Gait::Flies),
            (self.has(Script::Swims), Gait::Swims),
        ];
        gaits.into_iter().find(|(has, _)| *has).map_or(Gait::Walks, |(_, gait)| gait)
    }
}
