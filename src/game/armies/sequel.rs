//! What a won level hands on to the next chapter of its campaign.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    game::{
        View,
        campaign::{ForceId, Outcome},
    },
    level::{LevelSetup, Placement, Promotions, SideId},
    rules::{Commander, StatBlock, fold},
};

/// A campaign follows the first side of each of its levels.
const OURS: SideId = SideId(0);

impl View {
    /// The level that comes next, once the first side has won.
    pub fn sequel(&self) -> Option<&str> {
        self.level.setup().sequel.as_deref().filter(|_| self.outcome() == Some(Outcome::Victory(self.level.team(OURS))))
    }

    /// The next level with the first side's survivors in it. Each takes the place of the army that has its name, or else
    /// joins the side's first army. One that this level's objectives name goes on only if it has a place.
    pub fn carry_over(&self, mut next: LevelSetup) -> LevelSetup {
        let Some(side) = next.sides.first().map(|side| side.name.clone()) else { return next };
        let (is_ours, expected) = (
            |placed: &Placement| fold(&placed.side) == fold(&side),
            next.carried_over.iter().map(|name| fold(name)).collect_vec(),
        );
        let (mut survivors, camp) =
            (self.survivors(), next.armies.iter().find(|placed| is_ours(placed)).map(|placed| placed.at));
        for list in [&mut next.armies].into_iter().chain(next.events.iter_mut().map(|event| &mut event.armies)) {
            list.retain_mut(|placed| {
                let place = survivors
                    .iter()
                    .position(|(army, _)| is_ours(placed) && fold(&army.name) == fold(&placed.army.name));
                if let Some(place) = place {
                    let (army, promotions) = survivors.remove(place);
                    *placed = Placement { army: Arc::new(army), promotions, led_by: None, ..placed.clone() };
                }
                place.is_some() || !is_ours(placed) || !expected.contains(&fold(&placed.army.name))
            });
        }
        let others = survivors.into_iter().filter(|(army, _)| !self.level.is_named_in_a_goal(&army.name));
        let join =
            |(army, promotions)| Some(Placement { promotions, ..Placement::new(side.clone(), camp?, Arc::new(army)) });
        next.armies.extend(others.filter_map(join));

        let living =
            next.placements().filter_map(|placed| Some(fold(&placed.army.commander.as_ref()?.name))).collect_vec();
        for placed in next.armies.iter_mut().chain(next.events.iter_mut().flat_map(|event| &mut event.armies)) {
            placed.led_by.take_if(|name| !living.contains(&fold(name)));
        }
        next
    }

    /// Healed, with their Morale and all that they have gained. A commander who has lost an army takes over one that has none.
    fn survivors(&self) -> Vec<(StatBlock, Promotions)> {
        let ours = self
            .on_map()
            .filter(|force| force.side == OURS && self.armies.contains_key(&force.id))
            .map(|force| force.id)
            .collect_vec();
        let head = |army: ForceId| self.riders(army).min_by_key(|rider| self.armies[&army].commander != Some(rider.id));
        let mut spare = ours.iter().flat_map(|&army| {
            self.riders(army).filter(move |rider| head(army).is_some_and(|head| head.id != rider.id))
        });
        ours.iter()
            .map(|&army| {
                let commander = head(army).or_else(|| spare.next()).map(|rider| Commander::clone(&rider.profile));
                let earned = self.armies[&army].upkeep;
                (
                    self.veteran(army, commander),
                    Promotions { tactics: earned.tactics_earned, boons: earned.boons_earned },
                )
            })
            .collect()
    }

    fn veteran(&self, id: ForceId, commander: Option<Commander>) -> StatBlock {
        let army = &self.armies[&id];
        let mut stats =
            StatBlock { current_hp: None, morale: army.morale.get(), commander, ..StatBlock::clone(&army.stats) };
        // A stated figure includes its commander's boons, so it moves with them.
        let (then, now) = (&army.kit, self.level.catalogue().kit(&Arc::new(stats.clone())));
        stats.dv = stats.dv.map(|dv| dv + then.base_dv.total() - now.base_dv.total());
        for om in [&mut stats.om, &mut stats.ranged_om].into_iter().flatten() {
            *om += now.printed_om_bonus - then.printed_om_bonus;
        }
        stats
    }
}
