//! What a battle between armies reports.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    game::{Purpose, campaign::ForceId},
    map::Hex,
    rules::{Fate, Phase, Roll, Scales, Status, Strategy, Tally, is_default},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BattleNews {
    PhaseBegan(Phase),
    StrategyCheck {
        army: ForceId,
        wanted: Strategy,
        roll: Roll,
        obeyed: bool,
    },
    WithdrawCheck {
        army: ForceId,
        enemy: ForceId,
        roll: Roll,
        opposed: Roll,
        won: bool,
    },
    Attack {
        army: ForceId,
        target: ForceId,
        parting: bool,
        roll: Roll,
        dv: Tally,
        damage: i32,
        /// What a hit added, and how many of those amounts were dice.
        #[serde(default, skip_serializing_if = "is_default")]
        bonus: Tally,
        #[serde(default, skip_serializing_if = "is_default")]
        dice: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        scales: Scales,
    },
    /// Any other roll against a figure.
    Check {
        army: ForceId,
        cause: Arc<str>,
        purpose: Purpose,
        roll: Roll,
        dc: i32,
        passed: bool,
    },
    Effect {
        army: ForceId,
        cause: Arc<str>,
        what: Happening,
    },
    /// It makes no attack, because of a natural 1.
    SetBack(ForceId),
    RoutCheck {
        army: ForceId,
        roll: Roll,
        held: bool,
    },
    LeftField {
        army: ForceId,
        fate: Fate,
    },
    NightFell,
    /// Each pair is the figure before and after the aftermath.
    Aftermath {
        army: ForceId,
        fate: Fate,
        hp: (i32, i32),
        morale: (i32, i32),
        retreat: Option<Hex>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Happening {
    Uses,
    Ends,
    Heals(i32),
    Suffers {
        roll: Option<Roll>,
        damage: i32,
    },
    /// `left` is what remains of the fortification.
    Batters {
        roll: Roll,
        left: i32,
    },
    Gains(Status),
    Passes(Purpose),
    HoldsBack,
    Panics,
    FightsOn,
    GetsUp,
    Cured,
}

impl BattleNews {
    pub(in crate::game) fn dice(&self) -> usize {
        match self {
            Self::WithdrawCheck { .. } => 2,
            Self::Attack { dice, .. } => 1 + usize::from(*dice),
            Self::StrategyCheck { .. } | Self::RoutCheck { .. } | Self::Check { .. } => 1,
            Self::Effect { what, .. } => {
                matches!(what, Happening::Suffers { roll: Some(_), .. } | Happening::Batters { .. }).into()
            }
            _ => 0,
        }
    }

    /// Whether it belongs to the blow-by-blow rather than to the story of the war.
    #[must_use]
    pub fn is_detail(&self) -> bool {
        !matches!(self, Self::Aftermath { .. })
    }
}
