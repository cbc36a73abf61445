//! What hosts report.

use serde::{Deserialize, Serialize};

use crate::{
    game::campaign::ForceId,
    level::{SideId, TeamId},
    map::Hex,
    rules::{Gambit, MusterLine, Roll},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum HostNews {
    CalledToArms {
        side: SideId,
        at: Hex,
    },
    /// `roll` is `None` when the GM gave the answer.
    AllyAsked {
        side: SideId,
        ally: usize,
        roll: Option<Roll>,
        agreed: bool,
    },
    Joined {
        host: ForceId,
        line: MusterLine,
        gold: i32,
    },
    Merged {
        host: ForceId,
        other: ForceId,
    },
    Split {
        host: ForceId,
        new: ForceId,
        points: i32,
    },
    HeroMoved {
        hero: String,
        to: ForceId,
    },
    /// After a day's rest.
    Reformed {
        host: ForceId,
        from: i32,
        to: i32,
    },
    Round(Round),
    Reforming(Reforming),
    /// `points` is what it has now, and `reformed` what it will have.
    Fate {
        host: ForceId,
        points: i32,
        reformed: i32,
        retreat: Option<Hex>,
        trapped: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Round {
    pub number: u32,
    /// The heroes' rolls, when the game plays their fight.
    pub duels: Vec<Duel>,
    /// The party that lost 1 Stamina.
    pub tired: Option<TeamId>,
    pub heroes_won: Option<TeamId>,
    pub checks: Vec<(TeamId, Roll)>,
    pub loser: Option<(TeamId, i32)>,
    pub routed: Vec<TeamId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    pub team: TeamId,
    pub gambit: Gambit,
    pub roll: Roll,
}

/// How one team's hosts came out of a battle (H4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reforming {
    pub team: TeamId,
    pub start: i32,
    pub left: i32,
    pub routed: bool,
    pub casters: i32,
    pub rabble: i32,
    pub loss: i32,
    pub reformed: i32,
}

impl HostNews {
    /// Every side and team that it speaks of.
    pub(in crate::game) fn sides(&self) -> Vec<SideId> {
        match self {
            Self::CalledToArms { side, .. } | Self::AllyAsked { side, .. } => vec![*side],
            Self::Reforming(reforming) => vec![reforming.team.first_side()],
            Self::Round(Round { duels, tired, heroes_won, checks, loser, routed, .. }) => {
                let rolled = duels.iter().map(|duel| duel.team).chain(checks.iter().map(|check| check.0));
                let named = rolled
                    .chain(*tired)
                    .chain(*heroes_won)
                    .chain(loser.map(|loser| loser.0))
                    .chain(routed.iter().copied());
                named.map(TeamId::first_side).collect()
            }
            _ => Vec::new(),
        }
    }
}
