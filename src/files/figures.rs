//! Which of an army's figures are derived, and where a stated one departs from the formula.

use serde::Serialize;

use crate::rules::{Catalogue, Held, HitDie, Kit, StatBlock};

/// A figure that a stat block may leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    #[strum(to_string = "ACR")]
    Acr,
    #[strum(to_string = "hp")]
    Hp,
    #[strum(to_string = "DV")]
    Dv,
    #[strum(to_string = "OM")]
    Om,
    Speed,
    Consumption,
}

/// An army by the standard catalogue, and its commander's boons.
pub(super) fn worked_out(army: &StatBlock) -> (Kit, Vec<Held>) {
    let catalogue = Catalogue::standard();
    (catalogue.kit(&army.clone().into()), catalogue.boons(army.commander.as_ref()))
}

impl Figure {
    pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Those that an army does not state.
    #[must_use]
    pub fn derived_in(army: &StatBlock) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|figure| figure.left_out_of(army) == *army).collect()
    }

    /// As it is printed.
    #[must_use]
    pub fn of(self, army: &StatBlock) -> String {
        let (kit, boons) = worked_out(army);
        match self {
            Self::Acr => army.acr().to_string(),
            Self::Hp => army.max_hp().to_string(),
            Self::Dv => kit.dv(&boons).total().to_string(),
            Self::Om => format!("{:+}", kit.om(&boons).total()),
            Self::Speed => army.speed().to_string(),
            Self::Consumption => kit.upkeep.total().to_string(),
        }
    }

    /// The same army, with this figure left to the formula.
    #[must_use]
    pub fn left_out_of(self, army: &StatBlock) -> StatBlock {
        let mut army = army.clone();
        match self {
            Self::Acr => army.acr = None,
            Self::Hp => {
                (army.acr, army.hp) = (army.acr.or(army.hp.and(army.unit_cr().is_none().then(|| army.acr()))), None)
            }
            Self::Dv => army.dv = None,
            Self::Om => army.om = None,
            Self::Speed => army.speed = None,
            Self::Consumption => army.consumption = None,
        }
        army
    }
}

/// A sentence for each stated figure that is not the formula's.
#[must_use]
pub fn departures(army: &StatBlock) -> Vec<String> {
    departures_by_figure(army).into_iter().map(|(_, sentence)| sentence).collect()
}

pub(super) fn departures_by_figure(army: &StatBlock) -> Vec<(Figure, String)> {
    // Few blocks print the hit die, so hp that any die gives is no surprise.
    let mut dice = [6, 8, 10, 12].into_iter().flat_map(HitDie::try_from);
    let fits_a_die = army.hit_die == HitDie::default() && dice.any(|die| army.acr().hp(die) == army.max_hp());
    let has_formula = |figure: &&Figure| match figure {
        Figure::Acr => army.unit_cr().is_some_and(|cr| cr.moved(army.size.acr_steps()).is_some()),
        Figure::Hp => !fits_a_die,
        Figure::Speed => false,
        _ => true,
    };
    let compare = |&figure: &Figure| {
        let (stated, formula) = (figure.of(army), figure.of(&figure.left_out_of(army)));
        (stated != formula)
            .then(|| (figure, format!("{figure} {stated} is kept as stated; the formula gives {formula}")))
    };
    Figure::ALL.iter().filter(has_formula).filter_map(compare).collect()
}
