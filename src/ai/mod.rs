//! Computer players. Each gets its side's view and gives orders, as a person does.

mod battle;
mod errands;
mod march;
mod strength;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub use march::{Motive, Move};

use crate::{
    game::{Awaiting, Order, View, armies::Plan, campaign::ForceId, gm::Mind},
    level::SideId,
};
use march::Roads;

/// In fog a turn is planned this many times, so that what the first armies see can change the orders of the rest.
const PASSES_IN_FOG: u32 = 3;

type Lots = Xoshiro256PlusPlus;

pub struct Player {
    pub side: SideId,
    pub mind: Mind,
    /// Its own generator, which never touches the game's dice.
    lots: Lots,
    roads: Roads,
    /// The day that it last marched on, and how often it has planned that day.
    passes: (u32, u32),
}

impl Player {
    pub fn new(side: SideId, mind: Mind, seed: u64) -> Self {
        Self { side, mind, lots: Lots::seed_from_u64(!seed ^ side.0 as u64), roads: Roads::default(), passes: (0, 0) }
    }

    /// Its next few orders. Any that the game refuses by the time it comes to them can be dropped. In battle they are
    /// its picks, and somebody else rolls.
    pub fn orders(&mut self, view: &View) -> Vec<Order> {
        let orders = match view.awaiting {
            Awaiting::Marches(_) => self.errand(view).map_or_else(|| self.marches(view), |errand| vec![errand]),
            Awaiting::BattleChoice(_) => {
                Vec::from_iter(view.battles_to_fight.first().map(|&hex| Order::OpenBattle(hex)))
            }
            Awaiting::BattleOrders(_) => Vec::from_iter(self.picks(view)),
            _ => Vec::new(),
        };
        orders.into_iter().map(|order| order.by_computer(self.side)).collect()
    }

    /// A purchase, a lesson or a step of the muster that it would see to before marching.
    pub fn errand(&self, view: &View) -> Option<Order> {
        (self.mind != Mind::Random).then(|| errands::next(view, self.side, self.mind))?
    }

    /// Where it would send each force that can still be given an order, and why.
    pub fn moves(&mut self, view: &View) -> Vec<Move> {
        march::plan(view, (self.side, self.mind), &mut self.roads, &mut self.lots)
    }

    /// The orders that it would give its armies in the battle at hand.
    pub fn plans(&mut self, view: &View) -> Vec<(ForceId, Plan)> {
        battle::plans(view, (self.side, self.mind), &mut self.lots)
    }

    /// The orders that it would advise a person to give in the battle at hand.
    pub fn advice(&mut self, view: &View) -> Vec<(ForceId, Plan)> {
        battle::advice::for_a_person(view, view.level.team(self.side), self.plans(view))
    }

    fn picks(&mut self, view: &View) -> Option<Order> {
        let mut plans = self.plans(view);
        plans.retain(|&(army, plan)| {
            view.expected_plan(army) != Some(plan) && view.check(&Order::Plan { army, plan }).is_ok()
        });
        (!plans.is_empty()).then_some(Order::Plans(plans))
    }

    fn marches(&mut self, view: &View) -> Vec<Order> {
        self.passes = (view.day, if self.passes.0 == view.day { self.passes.1 + 1 } else { 1 });
        let wary = view.sight.is_some() && self.mind == Mind::Warlord && self.passes.1 < PASSES_IN_FOG;
        let mut moves = self.moves(view);
        if wary && self.passes.1 == 1 {
            moves.retain(|planned| planned.motive == Motive::Scout);
        }
        moves.into_iter().filter_map(|planned| planned.order).chain((!wary).then_some(Order::EndTurn)).collect()
    }
}
