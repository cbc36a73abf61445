//! Everything that a player can tell the game to do.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Audience, Awaiting, View,
    armies::{self, CommandChange, Lesson, Plan, SupplyOrder},
    campaign::{self, ForceId},
    gm::{self, Override, Seating},
    heroes::{self, ClashOrder, HostOrder, MusterOrder, Word},
};
use crate::{level::SideId, map::Hex};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    /// Marches at once as far as today's points go, and on at the end of each later turn.
    March {
        force: ForceId,
        route: Vec<Hex>,
    },
    /// Stays where it is until it gets another order.
    Rest {
        force: ForceId,
    },
    Command(CommandChange),
    Supply(SupplyOrder),
    Learn(Lesson),
    Muster(MusterOrder),
    Host(HostOrder),
    /// Ends the Movement phase.
    EndTurn,
    /// Picks which of several battles comes next.
    OpenBattle(Hex),
    /// An army's orders in battle, which stand until changed.
    Plan {
        army: ForceId,
        plan: Plan,
    },
    /// Several armies' at once.
    Plans(Vec<(ForceId, Plan)>),
    /// Hides a side's picks for this phase and passes to the next side.
    Seal(SideId),
    /// Rolls one phase on the orders that stand.
    Fight,
    /// Fights one round between hosts, on the GM's word.
    Call(Word),
    Clash(ClashOrder),
    /// Closes a finished battle.
    LeaveField,
    EndSandbox,
    Seat(Seating),
    Gm(Override),
    /// An order that the computer gave for a side.
    Computer {
        side: SideId,
        order: Box<Order>,
    },
}

/// Why an order cannot be given, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl<T: Into<String> + AsRef<str>> From<T> for Refusal {
    fn from(sentence: T) -> Self {
        Self(sentence.into())
    }
}

pub(super) fn require<T: Into<Refusal>>(allowed: bool, otherwise: impl FnOnce() -> T) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(otherwise().into()) }
}

impl View {
    /// Whether the turn is the computer's, and this audience must wait for it.
    pub fn waits_for_the_computer(&self) -> bool {
        matches!(self.awaiting, Awaiting::Marches(_) | Awaiting::BattleChoice(_))
            && self.table.computers.contains_key(&self.turn)
            && self.audience != Audience::Side(self.turn)
            && self.audience != Audience::Gm
    }

    /// Whether an order can be given now. It reads only the view, so a refusal betrays no secret.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        match (order, &self.awaiting) {
            (_, Awaiting::Nothing(_)) => Err("The game is over.".into()),
            (Order::Gm(ruling), _) => self.check_override(ruling),
            (_, Awaiting::Gm(_)) => Err("The GM must answer first.".into()),
            (_, Awaiting::Die(_)) => Err("A die must be rolled first.".into()),
            (Order::Seat(seating), _) => self.check_seating(seating),
            (Order::Computer { order, .. }, _) => self.check(order),
            (_, &(Awaiting::Marches(side) | Awaiting::BattleChoice(side))) if self.waits_for_the_computer() => {
                Err(format!("The computer is playing {}.", self.level.side_name(side)).into())
            }
            (Order::Plans(plans), Awaiting::BattleOrders(_)) => {
                plans.iter().try_for_each(|(army, plan)| self.check_plan(*army, *plan))
            }
            (Order::March { force, route }, Awaiting::Marches(_)) => self.check_march(*force, route),
            (Order::Rest { force }, Awaiting::Marches(_)) => self.commandable(*force).map(drop),
            (Order::Command(change), Awaiting::Marches(_)) => self.check_command(*change),
            (Order::Learn(lesson), _) => self.check_lesson(*lesson),
            (Order::Supply(order), Awaiting::Marches(_)) => self.check_supply(*order),
            (Order::Muster(order), Awaiting::Marches(_)) => self.check_muster(order),
            (Order::Host(order), Awaiting::Marches(_)) => self.check_host_order(*order),
            (Order::Call(word), Awaiting::BattleOrders(_)) => self.check_word(*word),
            (Order::Clash(order), Awaiting::BattleOrders(_)) => self.check_clash_order(*order),
            (Order::EndTurn, Awaiting::Marches(_))
            | (Order::Fight, Awaiting::BattleOrders(_))
            | (Order::LeaveField, Awaiting::Aftermath) => Ok(()),
            (Order::EndSandbox, Awaiting::Marches(_)) => {
                require(self.open_ended, || "This level ends by its objectives.")
            }
            (Order::OpenBattle(hex), Awaiting::BattleChoice(_)) => {
                require(self.battles_to_fight.contains(hex), || format!("There is no battle to fight in hex {hex}."))
            }
            (Order::Plan { army, plan }, Awaiting::BattleOrders(_)) => self.check_plan(*army, *plan),
            (Order::Seal(side), Awaiting::BattleOrders(picking)) => {
                require(side == picking, || "Another side is giving its orders.")?;
                let others = self.battle.as_ref().is_some_and(|battle| battle.still_to_pick.len() > 1);
                require(others, || "Every other side has given its orders.")
            }
            (_, Awaiting::Marches(_)) => Err("No battle is being fought.".into()),
            (_, Awaiting::BattleChoice(_)) => Err("Choose the next battle first.".into()),
            (_, Awaiting::BattleOrders(_)) => Err("The battle must be fought first.".into()),
            (_, Awaiting::Aftermath) => Err("This battle is over.".into()),
        }
    }
}

impl Order {
    pub fn by_computer(self, side: SideId) -> Self {
        Self::Computer { side, order: Box::new(self) }
    }

    /// Whether it is a move in the game, and no business of the table's.
    pub(super) fn is_a_players(&self) -> bool {
        !matches!(self, Self::Gm(_) | Self::Seat(_) | Self::Call(_) | Self::EndSandbox | Self::Computer { .. })
    }

    /// The order has passed [`View::check`].
    pub(super) fn carry_out(&self, world: &mut World) {
        match self {
            Self::March { force, route } => campaign::give_route(world, *force, route),
            Self::Rest { force } => campaign::give_route(world, *force, &[]),
            Self::Command(change) => armies::change_command(world, *change),
            Self::Supply(order) => armies::provide(world, *order),
            Self::Learn(lesson) => armies::learn(world, *lesson),
            Self::Muster(order) => heroes::muster(world, order),
            Self::Host(order) => heroes::reorganise(world, *order),
            Self::Call(word) => heroes::call(world, *word),
            Self::Clash(order) => heroes::prepare(world, *order),
            Self::EndTurn => campaign::end_movement(world),
            Self::OpenBattle(hex) => campaign::open_battle(world, *hex),
            Self::Plan { army, plan } => armies::set_plan(world, *army, *plan),
            Self::Plans(plans) => plans.iter().for_each(|(army, plan)| armies::set_plan(world, *army, *plan)),
            Self::Computer { order, .. } => order.carry_out(world),
            Self::Seal(side) => campaign::seal(world, *side),
            Self::Fight => campaign::fight(world),
            Self::LeaveField => campaign::leave_field(world),
            Self::Seat(seating) => gm::seat(world, seating),
            Self::Gm(ruling) => gm::overrule(world, ruling),
            Self::EndSandbox => campaign::end_sandbox(world),
        }
    }
}
