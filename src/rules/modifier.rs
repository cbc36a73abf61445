//! A GM's named modifiers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Source, Tally, vocabulary};

vocabulary! {
    Stat is "a stat" {
        #[strum(to_string = "OM")] Om,
        #[strum(to_string = "DV")] Dv,
        #[strum(to_string = "Morale checks")] Morale,
        Speed,
        #[strum(to_string = "Army Checks")] ArmyCheck,
    }
}

vocabulary! {
    Span is "a span" {
        #[strum(to_string = "one phase")] Phase,
        #[strum(to_string = "one battle")] Battle,
        #[strum(to_string = "good")] Always,
    }
}

vocabulary! {
    Switch is "a switch" {
        On,
        Off,
        /// Already part of the printed figure, so it adds nothing.
        Counted,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: Arc<str>,
    pub stat: Stat,
    pub amount: i16,
    pub span: Span,
    pub switch: Switch,
}

impl Tally {
    /// Adds, each by its name, the modifiers of one stat that are switched on.
    #[must_use]
    pub fn modified<'a>(self, stat: Stat, modifiers: impl IntoIterator<Item = &'a Modifier>) -> Self {
        let in_force = modifiers.into_iter().filter(|modifier| modifier.stat == stat && modifier.switch == Switch::On);
        in_force.fold(self, |tally, modifier| tally.plus(Source::Named(modifier.name.clone()), modifier.amount.into()))
    }
}
