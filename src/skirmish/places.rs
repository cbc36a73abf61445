//! Capitals on a ring, the places between them that are fought over, and the roads that join them.

use std::{collections::HashSet, f32::consts::TAU};

use hexx::Vec2;
use itertools::Itertools;
use pathfinding::prelude::astar;

use super::{
    Names,
    land::{Land, WATER},
};
use crate::{
    level::{SiteKind, SiteSetup},
    map::Hex,
    rules::portable,
};

pub(super) struct Realm {
    /// One for each side.
    pub capitals: Vec<SiteSetup>,
    /// The one in the middle comes first.
    pub prizes: Vec<SiteSetup>,
    /// In days at Speed 2, from a capital to the middle.
    pub longest_march: u32,
}

pub(super) fn settle(land: &mut Land, sides: &[&str], names: &mut Names) -> Realm {
    let (middle, span, grid) = (land.middle, land.span(), land.grid);
    // More than two sides need a true circle, to be as far from each other as from the middle.
    let radii = if sides.len() == 2 { span } else { Vec2::splat(span.min_element() * 1.08) };
    let first = if span.x >= span.y { 0.5 } else { 0.75 };
    let spot = |side: f32, out: f32| {
        grid.hex_at(
            grid.centre(middle)
                + Vec2::from(portable::direction(TAU * (first + side / sides.len() as f32))) * radii * out,
        )
    };
    let mut found = |ideal: Hex, twin_of: Option<Hex>, kind: SiteKind, holder: Option<&str>| {
        let free = |hex: &Hex| land.has(*hex) && !land.settled.contains(hex);
        let at = twin_of
            .and_then(|hex| land.twin(hex))
            .or_else(|| grid.within(ideal, 4).filter(free).min_by_key(|&hex| grid.distance(hex, ideal)))
            .unwrap_or(ideal);
        land.settled.insert(at);
        for (index, hex) in grid.within(at, 1).enumerate() {
            if hex == at || (land.letter(hex) == WATER && holder.is_some()) {
                land.paint(hex, '.');
            } else if land.letter(hex) == '.'
                && index % 3 == 0
                && kind != SiteKind::Watchtower
                && !land.settled.contains(&hex)
            {
                land.paint(hex, 'c');
            }
        }
        let defense = holder.is_none().then_some(1);
        SiteSetup { holder: holder.map(String::from), defense, ..SiteSetup::new(names.place(), kind, at) }
    };
    let mut prizes = vec![found(middle, None, SiteKind::Town, None)];
    let mut ring = |turn: f32, out: f32, kind: SiteKind, held: bool| {
        let mut sites: Vec<SiteSetup> = Vec::new();
        for (index, &side) in sides.iter().enumerate() {
            sites.push(found(
                spot(index as f32 + turn, out),
                sites.last().map(|site| site.at),
                kind,
                held.then_some(side),
            ));
        }
        sites
    };
    let capitals = ring(0.0, 0.68, SiteKind::City, true);
    let flanks = ring(0.5, if sides.len() == 2 { 0.62 } else { 0.7 }, SiteKind::Village, false);
    let outposts = if sides.len() == 2 {
        [ring(0.27, 0.55, SiteKind::Watchtower, false), ring(0.73, 0.55, SiteKind::Watchtower, false)].concat()
    } else {
        Vec::new()
    };

    let (mut paved, mut longest) = (HashSet::new(), 0);
    for (index, capital) in capitals.iter().enumerate().take(if sides.len() == 2 { 1 } else { sides.len() }) {
        let ends = [
            Some(&prizes[0]),
            flanks.get(index),
            flanks.get((index + sides.len() - 1) % sides.len()),
            outposts.first(),
            outposts.last(),
        ];
        for end in ends.into_iter().flatten() {
            let road = road(land, &paved, capital.at, end.at);
            longest = longest.max(road.len() as u32);
            for road in land.with_twin(road) {
                paved.extend(road.iter().copied());
                land.roads.push(road);
            }
        }
    }
    prizes.extend(flanks.into_iter().chain(outposts));
    Realm { capitals, prizes, longest_march: longest / 2 }
}

/// It keeps to easy ground and to other roads, but never so far that one side's march is much longer than another's.
fn road(land: &Land, paved: &HashSet<Hex>, from: Hex, to: Hex) -> Vec<Hex> {
    let cost = |hex: Hex| match land.letter(hex) {
        _ if paved.contains(&hex) => 10,
        '.' | 'c' => 11,
        WATER => 30,
        'm' | 's' => 18,
        _ => 14,
    };
    let steps = |&hex: &Hex| {
        land.grid.neighbours(hex).filter(|&next| land.has(next)).map(|next| (next, cost(next))).collect_vec()
    };
    astar(&from, steps, |&hex| 11 * land.grid.distance(hex, to), |&hex| hex == to)
        .map_or(vec![from, to], |(road, _)| road)
}
