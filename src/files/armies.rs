//! Files of armies, as RON or as text, and armies as JSON.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    FileError, Source,
    figures::{Figure, departures, worked_out},
    outline::Head,
    stat_text,
};
use crate::rules::{Catalogue, Faults, StatBlock, Tag, limits};

const ARMIES_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Armies {
    pub armies: Vec<StatBlock>,
    /// What was changed or passed over in reading, each as `file:line: note`.
    pub notes: Vec<String>,
    /// For each army, to show before it is accepted: stated figures that are not the formula's, and its own notes.
    pub remarks: Vec<Vec<String>>,
    /// For each army, the values that may have been meant otherwise, each with its line.
    pub doubts: Vec<Vec<String>>,
    /// The blocks that could not be read, and so are not among the armies.
    pub unread: Option<FileError>,
    /// A note on each sheet of a workbook that gave no army.
    pub sheets_passed_over: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmyFile {
    #[serde(default)]
    version: u32,
    armies: Vec<StatBlock>,
}

impl ArmyFile {
    pub fn of(armies: Vec<StatBlock>) -> Self {
        Self { version: ARMIES_VERSION, armies }
    }
}

impl Source {
    /// All of them or none, so that nothing is done with an army missing.
    pub fn armies(&self) -> Result<Armies, FileError> {
        let mut read = self.readable_armies()?;
        read.unread.take().map_or(Ok(read), Err)
    }

    /// For a caller that shows what is [`Armies::unread`].
    pub fn readable_armies(&self) -> Result<Armies, FileError> {
        self.armies_held_to(StatBlock::check_as_typed)
    }

    /// Those of a file in the library.
    pub(super) fn stored_armies(&self) -> Result<Vec<StatBlock>, FileError> {
        let read = self.armies_held_to(StatBlock::check)?;
        read.unread.map_or(Ok(read.armies), Err)
    }

    fn armies_held_to(&self, check: fn(&StatBlock, &mut Faults)) -> Result<Armies, FileError> {
        let (armies, within): (Vec<StatBlock>, _) = match Head::of(&self.text) {
            Head::NotRon => return stat_text::read(self),
            Head::Save(_) | Head::Level(_) | Head::Muster(_) => {
                return Err(self.fault_at(1, "this is a level, a save or a muster, not a file of armies"));
            }
            Head::Versioned(version) => {
                self.require_version("file of armies", version, ARMIES_VERSION)?;
                (self.parse::<ArmyFile>()?.armies, Some("/armies"))
            }
            Head::ArmyList => (self.parse()?, Some("")),
            Head::Army => (vec![self.parse()?], None),
        };
        if !(1..=limits::ARMIES_IN_LEVEL).contains(&armies.len()) {
            return Err(self.fault_at(
                1,
                format!("a file holds from 1 to {} armies, not {}", limits::ARMIES_IN_LEVEL, armies.len()),
            ));
        }
        let mut faults = Faults::default();
        for (index, army) in armies.iter().enumerate() {
            match within {
                Some(_) => faults.within(index, |faults| check(army, faults)),
                None => check(army, &mut faults),
            }
        }
        faults.finish(()).map_err(|faults| self.locate(within.unwrap_or_default(), faults))?;
        let (remarks, doubts) = (armies.iter().map(departures).collect(), vec![Vec::new(); armies.len()]);
        Ok(Armies { armies, remarks, doubts, ..Armies::default() })
    }
}

#[must_use]
pub fn army_as_json(army: &StatBlock) -> Value {
    let (kit, boons) = worked_out(army);
    json!({
        "name": army.name,
        "alignment": army.alignment,
        "size": army.size.to_string().to_lowercase(),
        "type": army.kind,
        "hp": army.max_hp(),
        "current_hp": army.starting_hp(),
        "acr": army.acr(),
        "dv": kit.dv(&boons).total(),
        "om": kit.om(&boons).total(),
        "ranged": kit.is(Tag::Ranged),
        "ranged_om": kit.shooting_om(&boons),
        "speed": army.speed(),
        "morale": army.morale,
        "consumption": kit.upkeep.total(),
        "tactics": army.tactics,
        "resources": army.resources,
        "special": army.special,
        "commander": army.commander,
        "gained": army.gained,
        "derived": Figure::derived_in(army),
        "no_effect": Catalogue::standard().without_effect(army),
    })
}
