//! The level option Supply: a stock that armies draw on, and what a side can buy with it at its sites.

use std::{collections::BTreeSet, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Morale, Stats, Upkeep, muster};
use crate::{
    game::{
        News, Refusal, View,
        campaign::{self, Force, ForceId, Happened, March, Presence, Roster, Setting, Turn},
        order::require,
        report::Reports,
    },
    level::{Level, Offer, Period, SideId},
    rules::{Kit, Script, Source, Stance, Tally, limits},
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stores {
    /// For each side; `None` if it is not under Supply, or its stock is not known.
    pub stock: Vec<Option<i32>>,
    /// The armies and commanders that have been taken, each by its site and its place among the site's offers.
    pub sold: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SupplyOrder {
    /// A resource or a commander is for an army that stands at the site.
    Buy { site: usize, offer: usize, army: Option<ForceId> },
    /// For the rest of the week.
    Forage(ForceId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SupplyNews {
    Drawn { side: SideId, income: i32, spent: i32, left: i32 },
    WentWithout { army: ForceId, morale: i32, disbanded: bool },
    Bought { army: ForceId, what: Arc<str>, price: i32 },
    Forages(ForceId),
}

impl Stores {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            stock: level.setup().sides.iter().map(|side| side.supply.map(|supply| supply.stock)).collect(),
            sold: BTreeSet::new(),
        }
    }

    pub(in crate::game) fn add(&mut self, side: SideId, amount: i32) {
        self.stock[side.0] = self.stock[side.0].map(|stock| stock.saturating_add(amount).clamp(0, *limits::GOLD.end()));
    }
}

impl Upkeep {
    /// What an army draws each time.
    #[must_use]
    pub fn consumption(&self, kit: &Kit) -> Tally {
        let usual = kit.upkeep.clone();
        let halved = if self.foraging { (usual.total() / 2).max(1) - usual.total() } else { 0 };
        let feasted = self.won_this_week && kit.has(Script::EatsTheFallen) && usual.total() + halved > 0;
        usual
            .plus(Source::Foraging, halved.min(0))
            .plus(Source::Victory, -i32::from(feasted))
            .plus(Source::Used, self.extra)
    }
}

impl View {
    /// A side's income and its armies' Consumption, for each draw.
    #[must_use]
    pub fn budget(&self, side: SideId) -> (i32, i32) {
        let income =
            self.sites().filter(|(_, holder)| *holder == Some(side)).map(|(site, _)| i32::from(site.income)).sum();
        let armies = self.on_map().filter(|force| force.side == side).filter_map(|force| self.armies.get(&force.id));
        (income, armies.map(|army| army.upkeep.consumption(&army.kit).total()).sum())
    }

    /// How many days a side's stock lasts. `None` if it is not running down.
    #[must_use]
    pub fn days_of_supply(&self, side: SideId) -> Option<i32> {
        let ((income, spent), days) = (self.budget(side), self.level.setup().sides[side.0].supply?.every.days() as i32);
        let draws = (*self.stores.stock.get(side.0)?)?.checked_div((spent - income).max(0))?;
        Some(draws.saturating_mul(days).saturating_add(days - 1 - (self.day as i32 - 1) % days))
    }

    /// The price of an offer, for the army that it would go to.
    #[must_use]
    pub fn price(&self, offer: &Offer, army: Option<ForceId>) -> Option<i32> {
        offer.price(self.level.catalogue(), army.and_then(|id| self.armies.get(&id)).map(|army| &*army.stats))
    }

    pub(in crate::game) fn check_supply(&self, order: SupplyOrder) -> Result<(), Refusal> {
        let stock = self.stores.stock.get(self.turn.0).copied().flatten().ok_or("This side is not under Supply.")?;
        let (site, index, army) = match order {
            SupplyOrder::Buy { site, offer, army } => (site, offer, army),
            SupplyOrder::Forage(id) => {
                self.commandable(id)?;
                require(
                    self.at_rest(id).is_some_and(|army| army.has(Script::Forage)),
                    || "Its commander does not know how to live off the land.",
                )?;
                return require(!self.armies[&id].upkeep.foraging, || "It forages until the week is out.");
            }
        };
        let place = self
            .level
            .setup()
            .sites
            .get(site)
            .filter(|_| self.holders[site] == Some(self.turn))
            .ok_or("You do not hold that site.")?;
        let offer = place
            .offers
            .get(index)
            .filter(|_| !self.stores.sold.contains(&(site, index)))
            .ok_or("That is no longer on offer.")?;
        let here = || -> Result<_, Refusal> {
            let id = army
                .filter(|id| self.forces.get(id).is_some_and(|force| force.hex == place.at))
                .ok_or_else(|| format!("Select an army that stands at {}.", place.name))?;
            self.commandable(id)?;
            Ok((id, self.armies.get(&id).ok_or("That is not an army.")?))
        };
        match offer {
            Offer::Army { .. } => require(self.forces.len() < limits::ARMIES_IN_LEVEL, || "The game is full.")?,
            Offer::Commander { .. } => require(here()?.1.commander.is_none(), || "That army has a commander already.")?,
            Offer::Resource { name, .. } => {
                here()?.1.room_for_an_entry()?;
                let (kit, wanted) =
                    (&here()?.1.kit, self.level.catalogue().find(name).ok_or("There is no such resource.")?);
                let outdone = |held: &crate::rules::Held| {
                    held.id == wanted.id || held.entry.replaces.as_ref().is_some_and(|name| wanted.is_called(name))
                };
                require(wanted.entry.each || !kit.held.iter().any(outdone), || "It has that already, or better.")?;
                require(
                    Stance::at_rest(self.level.catalogue(), kit).posture().meets_the_needs_of(&wanted),
                    || "That kind of army cannot use it.",
                )?;
            }
        }
        let price = self.price(offer, army).unwrap_or_default();
        require(price <= stock, || format!("That costs {price}, and the stock is {stock}."))
    }
}

pub(in crate::game) fn provide(world: &mut World, order: SupplyOrder) {
    let (level, side) = (world.resource::<Setting>().0.clone(), world.resource::<Turn>().side);
    let news = match order {
        SupplyOrder::Forage(id) => {
            campaign::part_mut::<Upkeep>(world, id).foraging = true;
            let mut march = campaign::part_mut::<March>(world, id);
            march.speed = (march.speed / 2).max(1);
            march.points = march.points.min(march.speed);
            SupplyNews::Forages(id)
        }
        SupplyOrder::Buy { site, offer: index, army } => {
            let (place, stats) = (
                &level.setup().sites[site],
                army.and_then(|id| world.get::<Stats>(*world.resource::<Roster>().get(id)?))
                    .map(|stats| stats.0.stats.clone()),
            );
            let price = place.offers[index].price(level.catalogue(), stats.as_deref()).unwrap_or_default();
            let (army, what) = match (&place.offers[index], army) {
                (Offer::Army { army: stats, .. }, _) => {
                    let army = muster::enlist(world, (side, place.at), stats);
                    campaign::place(world, army, place.at);
                    (army, stats.name.as_str())
                }
                (Offer::Commander { commander, .. }, Some(army)) => {
                    muster::appoint(world, army, Some(commander));
                    (army, commander.name.as_str())
                }
                (Offer::Resource { name, .. }, Some(army)) => {
                    muster::grant(world, army, name);
                    (army, name.as_str())
                }
                (_, None) => return,
            };
            let mut stores = world.resource_mut::<Stores>();
            stores.add(side, -price);
            stores.sold.extend((!matches!(place.offers[index], Offer::Resource { .. })).then_some((site, index)));
            SupplyNews::Bought { army, what: what.into(), price }
        }
    };
    world.resource_mut::<Reports>().whisper(level.team(side), News::Supply(news));
}

pub(super) fn take_deliveries(setting: Res<Setting>, happened: Res<Happened>, mut stores: ResMut<Stores>) {
    for (side, amount) in happened.0.iter().flat_map(|&index| &setting.0.setup().events[index].supplies) {
        if let Some(side) = setting.0.side_named(side) {
            stores.add(side, *amount);
        }
    }
}

/// Sites pay in first. Armies then draw in listed order, and one that the stock cannot cover goes without.
pub(super) fn draw(world: &mut World) {
    let (level, day, holders) =
        (world.resource::<Setting>().0.clone(), world.resource::<Turn>().day, campaign::holders(world));
    let armies: Vec<Entity> = world.resource::<Roster>().iter().collect();
    let mut bodies = world.query::<(&mut Force, &Stats, &mut Morale, &mut Upkeep, &mut March)>();
    for side in level.sides() {
        let Some(every) = level.setup().sides[side.0]
            .supply
            .map(|supply| supply.every)
            .filter(|every| day.is_multiple_of(every.days()))
        else {
            continue;
        };
        let income = level
            .setup()
            .sites
            .iter()
            .zip(&holders)
            .filter(|(_, holder)| **holder == Some(side))
            .map(|(site, _)| i32::from(site.income))
            .sum();
        let (stock, mut spent, mut news) =
            (world.resource::<Stores>().stock[side.0].unwrap_or_default() + income, 0, Vec::new());
        for &entity in &armies {
            let Some((mut force, stats, mut morale, mut upkeep, mut march)) =
                bodies.get_mut(world, entity).ok().filter(|army| army.0.side == side && army.0.on_map())
            else {
                continue;
            };
            let needs = upkeep.consumption(&stats.0).total().max(0);
            if spent + needs <= stock {
                spent += needs;
            } else {
                morale.0 = (morale.0.get() - every.hunger()).into();
                force.presence = if morale.0.disbands() { Presence::Gone } else { force.presence };
                news.push(SupplyNews::WentWithout {
                    army: force.id,
                    morale: morale.0.get(),
                    disbanded: morale.0.disbands(),
                });
            }
            upkeep.extra = 0;
            if day.is_multiple_of(Period::Week.days()) {
                (upkeep.foraging, upkeep.won_this_week, march.speed) = (false, false, stats.0.stats.speed());
            }
        }
        world.resource_mut::<Stores>().add(side, income - spent);
        let drawn = SupplyNews::Drawn { side, income, spent, left: stock - spent };
        for news in [drawn].into_iter().chain(news) {
            world.resource_mut::<Reports>().whisper(level.team(side), News::Supply(news));
        }
    }
}
