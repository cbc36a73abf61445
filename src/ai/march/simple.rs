//! The players that make no plan: the recruit, the one that keeps a single pile, and the one that marches by lot.

use itertools::Itertools;
use rand::seq::IteratorRandom;

use super::{
    Motive, Move,
    bands::{self, Band, march},
    missions::places,
    roads::{Roads, Way},
    situation::Situation,
};
use crate::{
    ai::{Lots, strength::Strength},
    game::{ForceView, View},
    level::SideId,
    map::Hex,
};

pub(super) fn wander(view: &View, side: SideId, lots: &mut Lots) -> Vec<Move> {
    let enemies = view.enemy_hexes(side);
    let stroll = |force: &ForceView| {
        let to = bands::reach(view, force, &enemies).into_iter().choose(lots)?;
        Some(march(force, to, view.marcher(force).route_to(to, &enemies)?.path[1..].to_vec(), Motive::Scout))
    };
    view.on_map().filter(|force| force.side == side && view.commandable(force.id).is_ok()).filter_map(stroll).collect()
}

/// The nearest of the places that matter most: objectives that are not yet its own, or else the enemy, or else its posts.
fn nearest(
    situation: &Situation,
    band: &Band,
    places: &[(Motive, Hex, f32)],
    roads: &mut Roads,
) -> Option<(Motive, Way)> {
    let is_runner = |hex| {
        situation
            .aims
            .ends
            .iter()
            .any(|end| end.0 == hex && end.1.is_none_or(|id| band.forces.iter().any(|force| force.id == id)))
    };
    let rank = |&(motive, hex, _): &(Motive, Hex, f32)| match motive {
        Motive::Reach(_) if is_runner(hex) => 0,
        Motive::Take(_) if situation.aims.sites.contains_key(&hex) => 1,
        Motive::Hold(_) if situation.aims.ahead && situation.aims.sites.contains_key(&hex) => 1,
        Motive::Hunt(_) => 2,
        Motive::Scout => 3,
        _ => 4,
    };
    let ways = places.iter().filter_map(|place| {
        let way = roads.to(&situation.view.map, place.1);
        Some((rank(place), way.points(band.hex, band.gait)? as u32, place.0, way))
    });
    ways.min_by_key(|way| (way.0, way.1)).map(|way| (way.2, way.3))
}

/// The hex of these that is furthest along a way.
fn furthest(way: &Way, band: &Band, hexes: impl Iterator<Item = Hex>) -> Hex {
    hexes.filter_map(|hex| Some((way.points(hex, band.gait)? as u32, hex))).min().map_or(band.hex, |best| best.1)
}

/// Each band makes for what is nearest, and attacks whatever does not look much stronger than itself and those already there.
pub(super) fn each_for_itself(situation: &Situation, roads: &mut Roads, lots: &mut Lots) -> Vec<Move> {
    let (mut places, mut moves) = (places(situation, lots), Vec::new());
    let mut sent: Vec<(Hex, Strength)> = Vec::new();
    for band in &situation.bands {
        let with_friends =
            |hex: Hex| sent.iter().filter(|sent| sent.0 == hex).map(|sent| sent.1).sum::<Strength>() + band.strength;
        let dares = |hex: &Hex| {
            situation
                .stacks
                .get(hex)
                .is_some_and(|stack| band.may_attack() && with_friends(*hex).worth > 0.9 * stack.0.worth)
        };
        let Some((motive, way)) = nearest(situation, band, &places, roads) else { continue };
        let onward =
            || furthest(&way, band, band.reach.iter().copied().filter(|hex| !situation.enemy_hexes.contains(hex)));
        let to = band.reach.iter().copied().find(dares).filter(|_| band.hex != way.goal).unwrap_or_else(onward);
        moves.extend(band.go(situation.view, &situation.enemy_hexes, (to, way.next(to, band.gait)), motive));
        sent.push((to, band.strength));
        // One army is enough for a site that lies open.
        if !situation.stacks.contains_key(&way.goal) && places.len() > 1 {
            places.retain(|place| place.1 != way.goal);
        }
    }
    moves
}

/// Everything gathers on the strongest band, and then marches at the pace of the slowest.
pub(super) fn in_one_pile(situation: &Situation, roads: &mut Roads, lots: &mut Lots) -> Vec<Move> {
    let bands = &situation.bands;
    let weight = |hex: Hex| bands.iter().filter(|band| band.hex == hex).map(|band| band.strength.worth).sum::<f32>();
    let Some(core) = bands.iter().max_by(|one, other| weight(one.hex).total_cmp(&weight(other.hex))) else {
        return Vec::new();
    };
    let pile = bands.iter().filter(|band| band.reach.contains(&core.hex)).collect_vec();
    let strength: Strength = pile.iter().map(|band| band.strength).sum();
    let Some((motive, way)) = nearest(situation, core, &places(situation, lots), roads) else { return Vec::new() };
    let shared = || core.reach.iter().copied().filter(|hex| pile.iter().all(|band| band.reach.contains(hex)));
    let wins =
        |hex: &Hex| situation.stacks.get(hex).is_some_and(|stack| situation.attack(strength, stack.0, *hex).win > 0.4);
    let prey = shared().filter(wins).min_by_key(|&hex| hex != way.goal);
    let to = prey.unwrap_or_else(|| furthest(&way, core, shared().filter(|hex| !situation.enemy_hexes.contains(hex))));
    let rally = roads.to(&situation.view.map, to);
    let follow = |band: &Band| {
        let open = band
            .reach
            .iter()
            .copied()
            .filter(|hex| !situation.enemy_hexes.contains(hex) || (*hex == to && band.may_attack()));
        let stop = furthest(&rally, band, open);
        band.go(
            situation.view,
            &situation.enemy_hexes,
            (stop, if stop == to { &way } else { &rally }.next(stop, band.gait)),
            motive,
        )
    };
    bands.iter().flat_map(follow).collect()
}
