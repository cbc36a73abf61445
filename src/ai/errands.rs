//! What a computer player sees to before it marches: lessons, the muster and purchases.

use itertools::Itertools;

use crate::{
    game::{ForceView, Order, View, armies::SupplyOrder, gm::Mind, heroes::MusterOrder},
    level::{Offer, SideId},
    rules::{Knacks, Levy, Script, catalogue::Figure},
};

/// Each uses up what allowed it, so they come to an end.
pub(super) fn next(view: &View, side: SideId, mind: Mind) -> Option<Order> {
    let forces = view.on_map().filter(|force| force.side == side).collect_vec();
    let spends = mind != Mind::Recruit;
    let errands = [
        lessons(view, &forces),
        muster(view, side, &forces, spends),
        if spends { purchases(view, side, &forces) } else { Vec::new() },
    ];
    errands.into_iter().flatten().find(|order| view.check(order).is_ok())
}

/// Those that tell in every battle come first.
fn lessons(view: &View, forces: &[&ForceView]) -> Vec<Order> {
    let use_of = |entry| {
        let knacks = view.level.catalogue().get(entry).map(|held| held.knacks).unwrap_or_default();
        [knacks.meets(Figure::Dv), knacks.meets(Knacks::GRACE | Figure::Om | Figure::Damage | Script::Taunt)]
            .map(|helps| !helps)
    };
    let earned = forces.iter().flat_map(|force| view.lessons(force.id));
    earned.sorted_by_key(|lesson| use_of(lesson.entry)).map(Order::Learn).collect()
}

fn muster(view: &View, side: SideId, forces: &[&ForceView], spends: bool) -> Vec<Order> {
    let (Some(realm), setup) = (&view.realm, view.level.setup()) else { return Vec::new() };
    let mut orders = (0..setup.sites.len()).map(|site| MusterOrder::CallToArms { site }).collect_vec();
    orders.extend((0..setup.allies.len()).map(|ally| MusterOrder::Ask { ally, word: None }));
    for force in forces.iter().filter(|_| spends) {
        let Some(host) = view.hosts.get(&force.id) else { continue };
        // A caster is worth more with the host, unless the party's Prowess rests on it or the level gives it no points.
        let leader = host.heroes.iter().position_max_by_key(|hero| (hero.level, !hero.caster));
        let spare = host.heroes.iter().enumerate().filter(|&(hero, about)| Some(hero) != leader && !about.with_host);
        if setup.heroes.caster_points > 0 {
            orders.extend(spare.map(|(hero, _)| MusterOrder::Place { host: force.id, hero, with_host: true }));
        }
        for (company, offer) in
            setup.mercenaries.iter().enumerate().sorted_by_key(|(_, offer)| offer.kind != Levy::Rabble)
        {
            let price = setup.heroes.price(offer.kind, setup.sides[side.0].cause).max(1);
            orders.push(MusterOrder::Hire {
                company,
                points: realm.for_hire[company].min(realm.gold[side.0] / price),
                host: force.id,
            });
        }
    }
    orders.into_iter().map(Order::Muster).collect()
}

/// It keeps enough to feed its armies to the last day, or for three draws if that is sooner.
fn purchases(view: &View, side: SideId, forces: &[&ForceView]) -> Vec<Order> {
    let Some((stock, supply)) =
        view.stores.stock.get(side.0).copied().flatten().zip(view.level.setup().sides[side.0].supply)
    else {
        return Vec::new();
    };
    let (income, spent) = view.budget(side);
    let days_left = view.level.last_day().map_or(u32::MAX, |last| last.saturating_sub(view.day));
    let draws = (days_left / supply.every.days()).min(if supply.every.days() == 1 { 10 } else { 3 }) as i32;
    let spare = stock - draws * (spent - income).max(0);
    if spare < 0 {
        return forces.iter().map(|force| Order::Supply(SupplyOrder::Forage(force.id))).collect();
    }
    let mut wanted = Vec::new();
    for (site, place) in
        view.level.setup().sites.iter().enumerate().filter(|(site, _)| view.holders[*site] == Some(side))
    {
        for (index, offer) in place.offers.iter().enumerate() {
            let (rank, buyers) = match offer {
                Offer::Army { .. } => (0, vec![None]),
                _ => (1, forces.iter().filter(|force| force.hex == place.at).map(|force| Some(force.id)).collect()),
            };
            let is_more_of_the_same = |army: &Option<_>| {
                let owned = |name: &str| {
                    army.and_then(|id| view.armies.get(&id))
                        .is_some_and(|army| army.kit.held.iter().any(|held| held.is_called(name)))
                };
                matches!(offer, Offer::Resource { name, .. } if view.level.catalogue().find(name).is_none_or(|held| owned(&held.entry.name)))
            };
            let affordable = buyers.into_iter().filter(|army| {
                !is_more_of_the_same(army) && view.price(offer, *army).is_some_and(|price| price + draws <= spare)
            });
            wanted.extend(affordable.map(|army| (rank, SupplyOrder::Buy { site, offer: index, army })));
        }
    }
    wanted.into_iter().sorted_by_key(|(rank, _)| *rank).map(|(_, order)| Order::Supply(order)).collect()
}
