//! The sums of a phase: OM, DV, damage, healing and Morale checks, each amount under its name.

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Held, Occasion, Phase, Posture, Source, Stance, Stat, Strategy, Tally,
    catalogue::{Amount, CheckKind, Figure, Knacks, Primitive, Scaled, Status},
};

const TAUNTED: i32 = -2;

/// Named fractions, multiplied together before anything is rounded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scales(pub Vec<(Arc<str>, u8, u8)>);

impl Scales {
    fn factor(&self) -> f64 {
        let product =
            |part: fn(&(Arc<str>, u8, u8)) -> u8| self.0.iter().map(|scale| f64::from(part(scale))).product::<f64>();
        product(|scale| scale.1) / product(|scale| scale.2.max(1))
    }

    /// Rounds toward 0.
    #[must_use]
    pub fn of(&self, amount: i32) -> i32 {
        if self.0.is_empty() {
            return amount;
        }
        (f64::from(amount) * self.factor() * (1.0 + 1e-12)).clamp(-1e6, 1e6) as i32
    }
}

/// What a hit adds to its excess over the DV, and what then multiplies it.
#[derive(Clone, Debug, Default)]
pub struct Harm {
    pub bonus: Tally,
    /// Each die's name and faces, and what multiplies it.
    pub dice: Vec<(Arc<str>, u8, Scales)>,
    pub scales: Scales,
}

impl Harm {
    /// Whether an Offense check is a hit. A natural 20 always is; against ×0, nothing else.
    #[must_use]
    pub fn hits(&self, die: u8, excess: i32) -> bool {
        die == 20 || (excess > 0 && self.scales.factor() > 0.0)
    }

    /// The hp that a hit takes (A3), given all its bonuses: at least 1.
    ///
    /// ```
    /// # use hexmarch::rules::{Harm, Scales};
    /// assert_eq!(Harm::default().of_a_hit(4, 0), 4);
    /// let halved = Harm { scales: Scales(vec![("Fog".into(), 1, 2)]), ..Harm::default() };
    /// assert_eq!([halved.of_a_hit(5, 2), halved.of_a_hit(1, 0)], [3, 1]);
    /// ```
    #[must_use]
    pub fn of_a_hit(&self, excess: i32, bonus: i32) -> i32 {
        // A natural 20 that does not beat the DV deals its 1 before any bonus.
        self.scales.of(excess.max(1) + bonus).max(1)
    }

    /// Each total that a hit's bonus and dice can come to, and its chance.
    pub fn bonuses(&self) -> Vec<(i32, f64)> {
        self.dice.iter().fold(vec![(self.bonus.total(), 1.0)], |totals, (_, faces, scales)| {
            let mut sums = BTreeMap::new();
            for ((total, chance), face) in totals.into_iter().cartesian_product(1..=*faces) {
                *sums.entry(total + scales.of(face.into())).or_default() += chance / f64::from(*faces);
            }
            sums.into_iter().collect()
        })
    }

    /// What an Offense check can be expected to do when its OM is `edge` above the DV.
    pub fn blow(&self, edge: i32) -> Blow {
        let bonuses = self.bonuses();
        let hits = (1..=20).filter(|&die| self.hits(die, i32::from(die) + edge));
        let mean = |die: u8| {
            bonuses
                .iter()
                .map(|&(bonus, chance)| f64::from(self.of_a_hit(i32::from(die) + edge, bonus)) * chance)
                .sum::<f64>()
        };
        let (faces, sum) = hits.fold((0, 0.0), |(faces, sum), die| (faces + 1, sum + mean(die)));
        Blow { percent: faces * 5, mean_damage: sum as f32 / 20.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The chance of dealing any damage.
    pub percent: i32,
    pub mean_damage: f32,
}

impl Blow {
    #[must_use]
    pub fn only_on_a_twenty(self) -> bool {
        self.percent <= 5
    }
}

fn named(held: &Held) -> Source {
    Source::Named(held.called.clone())
}

impl Posture<'_> {
    fn acr(&self) -> i32 {
        self.stance.kit.acr.whole()
    }

    fn scales(&self, foe: Option<&Posture>, wanted: impl Fn(&Scaled) -> bool) -> Scales {
        let scale = |(held, does): (&Held, &Primitive)| match does {
            Primitive::Scale(what, above, below) if wanted(what) => Some((held.called.clone(), *above, *below)),
            _ => None,
        };
        if !self.may(Knacks::SCALE) {
            return Scales::default();
        }
        Scales(self.acting(Knacks::SCALE, foe, Occasion::Usual).into_iter().filter_map(scale).collect())
    }

    /// What multiplies one of this army's amounts: its own senses if it is a penalty, and the foe's defences if not.
    fn scales_on(&self, held: &Held, figure: Figure, penalty: bool, foe: Option<&Posture>) -> Scales {
        let lists = |names: &Vec<String>| names.iter().any(|name| held.is_called(name));
        let softens = |what: &Scaled| {
            matches!(what, Scaled::Penalties(names) if lists(names)) && matches!(figure, Figure::Om | Figure::Dv)
        };
        let wards = |what: &Scaled| matches!(what, Scaled::Theirs(theirs, names) if *theirs == figure && lists(names));
        match foe {
            _ if penalty => self.scales(foe, softens),
            Some(foe) => foe.scales(Some(self), wards),
            None => Scales::default(),
        }
    }

    /// Adds its own effects on a figure, and those that `imposers` put on it.
    fn add(
        &self,
        tally: Tally,
        figure: Figure,
        foe: Option<&Posture>,
        imposers: &[&Posture],
        occasion: Occasion,
    ) -> Tally {
        if !self.may(figure) && !imposers.iter().any(|enemy| enemy.may(Knacks::FOE)) {
            return tally;
        }
        let applies = |theirs: Figure| {
            theirs == figure || (matches!(figure, Figure::Check(_)) && theirs == Figure::Check(CheckKind::All))
        };
        let own = self.acting(figure, foe, occasion).into_iter().filter_map(|(held, does)| match *does {
            Primitive::Mod(theirs, amount) if applies(theirs) && !matches!(amount, Amount::Die(_)) => {
                Some((held, held.amount(amount, self.acr())))
            }
            _ => None,
        });
        let imposed = imposers.iter().flat_map(|enemy| {
            enemy.acting(Knacks::FOE, Some(self), occasion).into_iter().filter_map(|(held, does)| match *does {
                Primitive::Foe(theirs, amount) if applies(theirs) => Some((held, held.amount(amount, enemy.acr()))),
                _ => None,
            })
        });
        own.chain(imposed).fold(tally, |tally, (held, amount)| {
            tally.plus(named(held), self.scales_on(held, figure, amount < 0, foe).of(amount))
        })
    }

    fn strategy(&self) -> Strategy {
        if self.stance.phase == Phase::Ranged { Strategy::Standard } else { self.stance.strategy }
    }

    /// What weighs on OM and DV alike.
    fn burdens(&self, tally: Tally, foe: Option<&Posture>) -> Tally {
        let Stance { scars, bearing, .. } = self.stance;
        let taunted = foe.is_some_and(|foe| bearing.taunted_by.contains(&foe.stance.number));
        tally
            .plus(Source::Status(Status::Drained), -i32::from(scars.drained.0) - i32::from(scars.drained.1))
            .plus(Source::Status(Status::Diseased), -scars.disease.map_or(0, |disease| i32::from(disease.penalty)))
            .plus(Source::Taunted, if taunted { TAUNTED } else { 0 })
    }

    #[must_use]
    pub fn om(&self, target: Option<&Posture>, occasion: Occasion) -> Tally {
        let (Stance { kit, phase, modifiers, .. }, strategy) = (self.stance, self.strategy());
        let base = match phase {
            Phase::Ranged => Tally::of(
                Source::RangedOm,
                kit.stats.ranged_om.map_or(kit.base_om.total(), |stated| stated - kit.printed_om_bonus),
            ),
            Phase::Melee(_) => Tally::of(Source::Om, kit.base_om.total()),
        };
        let tally = self.add(
            base.plus(Source::Strategy(strategy), strategy.om()),
            Figure::Om,
            target,
            target.as_slice(),
            occasion,
        );
        self.burdens(tally, target).modified(Stat::Om, modifiers)
    }

    #[must_use]
    pub fn dv(&self, attacker: Option<&Posture>, occasion: Occasion) -> Tally {
        let (Stance { kit, cover, bearing, modifiers, .. }, strategy) = (self.stance, self.strategy());
        let walls = attacker.map_or(cover.site, |attacker| {
            attacker.scales(Some(self), |what| *what == Scaled::Fortification).of(cover.site)
        });
        let base = Tally::of(Source::Dv, kit.base_dv.total())
            .plus(Source::Site, walls)
            .plus(Source::Strategy(strategy), strategy.dv());
        let tally = self
            .add(base, Figure::Dv, attacker, attacker.as_slice(), occasion)
            .plus(Source::Status(Status::Pinned), -i32::from(bearing.pinned));
        self.burdens(tally, attacker).modified(Stat::Dv, modifiers)
    }

    /// The OM of the second check that wrecks a siege engine.
    #[must_use]
    pub fn wrecking(&self, target: &Posture) -> Tally {
        self.add(self.om(Some(target), Occasion::Usual), Figure::Wrecking, Some(target), &[], Occasion::Usual)
    }

    #[must_use]
    pub fn harm(&self, target: &Posture, occasion: Occasion) -> Harm {
        let (foe, strategy) = (Some(target), self.strategy());
        let shapes = Knacks::SCALE | Knacks::FOE | Figure::Damage;
        if !(self.may(shapes) || target.may(shapes) || self.stance.ground.strategy_damage) {
            return Harm::default();
        }
        let by_strategy = Tally::default().plus(
            Source::Strategy(strategy),
            if self.stance.ground.strategy_damage { strategy.om() * 3 / 2 } else { 0 },
        );
        let die = |(held, does): (&Held, &Primitive)| match *does {
            Primitive::Mod(Figure::Damage, Amount::Die(faces)) => {
                Some((held.called.clone(), faces, self.scales_on(held, Figure::Damage, false, foe)))
            }
            _ => None,
        };
        Harm {
            bonus: self.add(by_strategy, Figure::Damage, foe, &[target], occasion),
            dice: self.acting(Figure::Damage, foe, occasion).into_iter().filter_map(die).collect(),
            scales: Scales(
                [
                    self.scales(foe, |what| *what == Scaled::Dealt).0,
                    target.scales(Some(self), |what| *what == Scaled::Taken).0,
                ]
                .concat(),
            ),
        }
    }

    /// What one Offense check against `target` can be expected to do.
    #[must_use]
    pub fn blow_against(&self, target: &Posture) -> Blow {
        self.harm(target, Occasion::Usual).blow(self.edge(target, Occasion::Usual))
    }

    /// How far its OM stands above a target's DV.
    pub fn edge(&self, target: &Posture, occasion: Occasion) -> i32 {
        self.om(Some(target), occasion).total() - target.dv(Some(self), occasion).total()
    }

    /// What a Morale check adds. `hunters` are the enemies that target this army.
    #[must_use]
    pub fn check(&self, kind: CheckKind, hunters: &[&Posture], occasion: Occasion) -> Tally {
        let Stance { morale, commander, modifiers, .. } = self.stance;
        self.add(morale.check(commander), Figure::Check(kind), None, hunters, occasion)
            .modified(Stat::Morale, modifiers)
    }

    /// The entry that lets it pass a check unrolled. `Auto(All)` is for checks with a DC only.
    #[must_use]
    pub fn passes_by<'s>(&'s self, kind: CheckKind, opposed_by: Option<&'s Posture>) -> Option<Arc<str>> {
        let passes = |does: &Primitive| {
            *does == Primitive::Auto(kind) || (*does == Primitive::Auto(CheckKind::All) && opposed_by.is_none())
        };
        self.acting(Knacks::GRACE, opposed_by, Occasion::Usual)
            .into_iter()
            .find(|(_, does)| passes(does))
            .map(|(held, _)| held.called.clone())
    }

    #[must_use]
    pub fn rerolls(&self, kind: CheckKind) -> bool {
        self.acting(Knacks::GRACE, None, Occasion::Usual)
            .iter()
            .any(|(_, does)| [kind, CheckKind::All].map(Primitive::Reroll).contains(does))
    }

    /// What it heals in this phase. Each heal is at least 1.
    #[must_use]
    pub fn healing(&self) -> Vec<(Arc<str>, i32)> {
        let heal = |(held, does): (&Held, &Primitive)| {
            if let Primitive::Heal(amount) = *does {
                Some((held.called.clone(), held.amount(amount, self.acr()).max(1)))
            } else {
                None
            }
        };
        self.acting(Knacks::HEAL, None, Occasion::Usual).into_iter().filter_map(heal).collect()
    }

    /// How much less it takes from the bleeding of an ability.
    #[must_use]
    pub fn resistance_to(&self, ability: &str) -> i32 {
        let resists = |(held, does): (&Held, &Primitive)| match does {
            Primitive::Resist(name, amount) if held.names(name).any(|name| name.eq_ignore_ascii_case(ability)) => {
                held.amount(*amount, self.acr())
            }
            _ => 0,
        };
        self.acting(Knacks::RESIST, None, Occasion::Usual).into_iter().map(resists).sum()
    }

    /// The statuses that its hit puts on a target, each once, with the ability that does it.
    #[must_use]
    pub fn inflicts(&self, target: &Posture) -> Vec<(Status, Arc<str>)> {
        let status = |(held, does): (&Held, &Primitive)| {
            if let Primitive::OnHit(status) = does { Some((*status, held.called.clone())) } else { None }
        };
        self.acting(Knacks::ON_HIT, Some(target), Occasion::Usual)
            .into_iter()
            .filter_map(status)
            .unique_by(|(status, _)| *status)
            .collect()
    }
}
