//! Shows each computer player its view of a game, and gives the game its orders.

use std::collections::HashMap;

use crate::{
    ai::Player,
    game::{Awaiting, Game, Order, gm::Mind},
    level::SideId,
};

pub struct Computers {
    seed: u64,
    players: HashMap<(SideId, Mind), Player>,
}

impl Computers {
    pub fn new(seed: u64) -> Self {
        Self { seed, players: HashMap::new() }
    }

    /// Whether the game can go on with no person: on the computer's turn, or in a battle that only it fights, with no GM.
    pub fn have_the_move(game: &Game) -> bool {
        let is_theirs = |side: &SideId| game.computers().contains_key(side);
        match game.awaiting() {
            Awaiting::Marches(side) | Awaiting::BattleChoice(side) => is_theirs(&side),
            Awaiting::BattleOrders(_) | Awaiting::Aftermath => {
                !game.settings().gm && game.sides_in_battle().iter().all(is_theirs)
            }
            _ => false,
        }
    }

    /// Makes their next few moves, if they have the move, and gives the orders.
    pub fn play(&mut self, game: &mut Game) -> Option<Vec<Order>> {
        if !Self::have_the_move(game) {
            return None;
        }
        // Two other sides may fight on a side's turn, out of its sight, and then one of them must roll.
        let fighting = game.sides_in_battle();
        let side = match fighting.first() {
            Some(&first) if !fighting.contains(&game.turn().1) => first,
            _ => game.turn().1,
        };
        let (mut given, last) = match game.awaiting() {
            Awaiting::BattleOrders(_) => (self.pick(game, None), Order::Fight),
            Awaiting::Aftermath => (Vec::new(), Order::LeaveField),
            _ => return Some(self.give_orders(game, side, game.computers()[&side])),
        };
        let last = last.by_computer(side);
        game.apply(last.clone()).ok()?;
        given.push(last);
        Some(given)
    }

    /// Makes the picks for the coming phase: their own, and as a warlord those of a side that has been handed over.
    pub fn pick(&mut self, game: &mut Game, handed_over: Option<SideId>) -> Vec<Order> {
        let mut given = Vec::new();
        for side in game.sides_with_picks() {
            let mind = game.computers().get(&side).copied().or((handed_over == Some(side)).then_some(Mind::Warlord));
            given.extend(mind.map_or(Vec::new(), |mind| self.give_orders(game, side, mind)));
        }
        given
    }

    fn give_orders(&mut self, game: &mut Game, side: SideId, mind: Mind) -> Vec<Order> {
        let player = self.players.entry((side, mind)).or_insert_with(|| Player::new(side, mind, self.seed));
        let mut orders = player.orders(&game.view_without_reports(side));
        // What an earlier march has met can overtake a later order.
        orders.retain(|order| game.apply(order.clone()).is_ok());
        orders
    }
}
