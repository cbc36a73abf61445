//! An army as it is written down (A1). A figure that is not stated is derived.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Acr, Commander, Emblem, Faults, HitDie, Morale, Size, limits, vocabulary};

vocabulary! {
    #[derive(Default)]
    Alignment is "an alignment" { LG, NG, CG, LN, #[default] N, CN, LE, NE, CE }
}

/// A unit that moves 30 feet.
const USUAL_SPEED: i32 = 2;
/// A counter's picture in base64, even if it does not compress at all.
const PICTURE_LETTERS: usize = 64 << 10;
const COMMON_CLASSES: [&str; 5] = ["warrior", "commoner", "expert", "adept", "aristocrat"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatBlock {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub alignment: Alignment,
    pub size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emblem: Option<Emblem>,
    /// The user's own small picture, as base64, which is drawn in place of the emblem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Arc<str>>,
    /// The CR of one unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cr: Option<Acr>,
    pub hit_die: HitDie,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub acr: Option<Acr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_hp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dv: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub om: Option<i32>,
    pub ranged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranged_om: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<i32>,
    pub morale: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consumption: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tactics: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub special: Vec<String>,
    /// Resources, tactics and abilities that came later, so that no stated figure includes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gained: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commander: Option<Commander>,
}

impl StatBlock {
    /// The stated ACR; or the unit's CR moved by the size; or the nearest to the stated hp.
    #[must_use]
    pub fn acr(&self) -> Acr {
        self.find_acr().unwrap_or(Acr::LOWEST)
    }

    fn find_acr(&self) -> Option<Acr> {
        let from_unit = || self.unit_cr()?.moved(self.size.acr_steps());
        let from_hp = || self.hp.filter(|_| self.cr.is_none()).map(Acr::nearest_to_hp);
        self.acr.or_else(from_unit).or_else(from_hp)
    }

    /// The CR of one unit: stated, or from a class and level in the type, as in `humans (warrior 3)`.
    #[must_use]
    pub fn unit_cr(&self) -> Option<Acr> {
        self.cr.or_else(|| {
            let (class, level) = self.kind.rsplit_once('(')?.1.trim_end_matches(')').rsplit_once(' ')?;
            let common = COMMON_CLASSES.contains(&class.to_lowercase().as_str());
            Acr::whole_number(level.parse().ok()?)?.moved(if common { -2 } else { -1 })
        })
    }

    #[must_use]
    pub fn max_hp(&self) -> i32 {
        self.hp.unwrap_or_else(|| self.acr().hp(self.hit_die))
    }

    #[must_use]
    pub fn starting_hp(&self) -> i32 {
        self.current_hp.unwrap_or_else(|| self.max_hp())
    }

    #[must_use]
    pub fn is_stated_ranged(&self) -> bool {
        self.ranged || self.ranged_om.is_some()
    }

    #[must_use]
    pub fn speed(&self) -> i32 {
        self.speed.unwrap_or(USUAL_SPEED)
    }

    #[must_use]
    pub fn emblem(&self) -> Emblem {
        self.emblem.unwrap_or_else(|| Emblem::guess(self))
    }

    /// How many names there are in all its lists.
    #[must_use]
    pub fn entries(&self) -> usize {
        self.tactics.len() + self.resources.len() + self.special.len() + self.gained.len()
    }

    /// For an army that is being typed or read in.
    pub fn check_as_typed(&self, faults: &mut Faults) {
        self.check_within(limits::CONSUMPTION, faults);
    }

    /// For an army that is in a game or has been stored.
    pub fn check(&self, faults: &mut Faults) {
        self.check_within(limits::STORED_CONSUMPTION, faults);
    }

    fn check_within(&self, consumption: RangeInclusive<i32>, faults: &mut Faults) {
        if self.name.trim().is_empty() {
            faults.add("name", "the army needs a name");
        }
        match (self.find_acr(), self.unit_cr()) {
            (Some(_), _) => {}
            (None, Some(cr)) if self.size.acr_steps() < 0 => {
                faults.add(
                    "cr",
                    format!("a {} force of CR {cr} units is below ACR 1/8, so it is not an army", self.size),
                );
            }
            (None, Some(cr)) => {
                faults.add(
                    "cr",
                    format!("a {} army of CR {cr} units is past the limit of ACR {}", self.size, limits::ACR),
                );
            }
            (None, None) => faults.add("name", format!("{} needs an ACR, a unit's CR or hp", self.name)),
        }
        if self.picture.as_ref().is_some_and(|picture| picture.len() > PICTURE_LETTERS) {
            faults.add("picture", format!("an army's picture is past the limit of {} KiB", PICTURE_LETTERS >> 10));
        }
        faults.in_range("hp", self.hp, limits::HP);
        faults.in_range("current_hp", self.current_hp, 1..=self.max_hp().max(1));
        faults.in_range("dv", self.dv, limits::MODIFIER);
        faults.in_range("om", self.om, limits::MODIFIER);
        faults.in_range("ranged_om", self.ranged_om, limits::MODIFIER);
        faults.in_range("speed", self.speed, limits::SPEED);
        faults.in_range("morale", self.morale, Morale::LOWEST..=Morale::HIGHEST);
        faults.in_range("consumption", self.consumption, consumption);
        faults.in_range("special", self.entries(), 0..=limits::ENTRIES_AN_ARMY);
        if let Some(commander) = &self.commander {
            faults.within("commander", |faults| commander.check(faults));
        }
    }
}
