//! A player who gives orders at random, most of them legal.

use rand::{RngExt, seq::IteratorRandom};

use hexmarch::{
    game::{
        Awaiting, Order, View,
        armies::{CommandChange, Plan, Pursuit},
    },
    rules::Strategy,
};

/// `None` once the game is over.
pub fn random_order(view: &View, dice: &mut impl RngExt) -> Option<Order> {
    let fallback = match &view.awaiting {
        Awaiting::Marches(_) => Order::EndTurn,
        Awaiting::BattleChoice(_) => Order::OpenBattle(*view.battles_to_fight.iter().choose(dice)?),
        Awaiting::BattleOrders(_) => Order::Fight,
        Awaiting::Aftermath => Order::LeaveField,
        Awaiting::Die(_) | Awaiting::Nothing(_) => return None,
    };
    Some(something_else(view, dice).unwrap_or(fallback))
}

fn something_else(view: &View, dice: &mut impl RngExt) -> Option<Order> {
    match (&view.awaiting, dice.random_range(0..10)) {
        (Awaiting::Marches(_), 0..7) => {
            let force = view.without_orders().choose(dice)?;
            let places =
                view.on_map().map(|other| other.hex).chain(view.level.setup().sites.iter().map(|site| site.at));
            let route = view.route(force, places.choose(dice)?);
            Some(route.map_or(Order::Rest { force: force.id }, |route| Order::March {
                force: force.id,
                route: route.path[1..].to_vec(),
            }))
        }
        (Awaiting::Marches(_), 7) => {
            let (commander, army) = (view.commanders.iter().choose(dice)?.id, view.on_map().choose(dice)?.id);
            let changes = [
                CommandChange::Ride { commander, army },
                CommandChange::TakeOver { commander, army },
                CommandChange::HandOver { commander, army },
            ];
            changes.into_iter().choose(dice).map(Order::Command)
        }
        (Awaiting::BattleOrders(_), 0..4) => {
            let army = view.battle.as_ref()?.parties.iter().choose(dice)?.force;
            let plan = Plan {
                target: view.foes(army).choose(dice),
                strategy: *Strategy::ALL.iter().choose(dice)?,
                withdraw: dice.random_ratio(1, 8),
                pursuit: [Pursuit::Weakest, Pursuit::Target, Pursuit::Nobody].into_iter().choose(dice)?,
            };
            Some(Order::Plan { army, plan })
        }
        (Awaiting::BattleOrders(side), 4) => Some(Order::Seal(*side)),
        _ => None,
    }
}
