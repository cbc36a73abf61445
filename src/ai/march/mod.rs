//! A computer player's Movement phase.

mod advance;
mod aims;
mod attacks;
mod bands;
mod missions;
mod roads;
mod simple;
mod situation;

pub(super) use aims::must_stand;
pub(super) use roads::Roads;

use super::Lots;
use crate::{
    game::{Order, View, campaign::ForceId, gm::Mind},
    level::SideId,
    map::Hex,
};
use situation::Situation;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub force: ForceId,
    /// Where it should stand tonight.
    pub to: Hex,
    /// `None` if it has only to stay as it is.
    pub order: Option<Order>,
    pub motive: Motive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    Attack,
    Take(Hex),
    Hold(Hex),
    /// The enemies in this hex.
    Hunt(Hex),
    Reach(Hex),
    Scout,
    /// To bring an army back into contact.
    Rejoin,
    Rest,
    /// To be where the enemy can do it least harm.
    Shelter,
}

pub(super) fn plan(view: &View, (side, mind): (SideId, Mind), roads: &mut Roads, lots: &mut Lots) -> Vec<Move> {
    if mind == Mind::Random {
        return simple::wander(view, side, lots);
    }
    roads.follow(&view.map);
    let mut situation = Situation::of(view, side, mind);
    match mind {
        Mind::Recruit => simple::each_for_itself(&situation, roads, lots),
        Mind::Stack => simple::in_one_pile(&situation, roads, lots),
        _ => {
            let mut moves = attacks::launch(&mut situation);
            for mission in missions::assign(&situation, roads, lots) {
                moves.extend(advance::carry_out(&mut situation, &mission));
            }
            moves
        }
    }
}
