//! What a battle between armies reports.

use serde::{Deserialize, Serialize};

use crate::{
    game::campaign::ForceId,
    map::Hex,
    rules::{Fate, Phase, Roll, Strategy, Tally},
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

impl BattleNews {
    /// Whether it belongs to the blow-by-blow rather than to the story of the war.
    #[must_use]
    pub fn is_detail(&self) -> bool {
        !matches!(self, Self::Aftermath { .. })
    }
}
