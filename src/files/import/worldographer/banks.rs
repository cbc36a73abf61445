//! Rivers that are drawn along the sides of hexes. Ours run through hexes, so each follows one bank.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;

use super::{hex_at, things::Point};
use crate::{files::import::ImportedMap, map::Hex};

/// A point is on a corner if a ring of this radius round it crosses three hexes.
const NEAR_A_CORNER: f64 = 20.0;

/// The three hexes that meet at it, in order.
type Corner = [Hex; 3];

/// Sides of hexes, as the corners that each corner is joined to.
#[derive(Default)]
pub(super) struct Sides(BTreeMap<Corner, BTreeSet<Corner>>);

fn corner_at(map: &ImportedMap, [x, y]: Point) -> Option<Corner> {
    let around = (0..12).map(|step| (f64::from(step) * 30.0 + 15.0).to_radians().sin_cos());
    let hexes = around.map(|(down, across)| hex_at(map, [x + across * NEAR_A_CORNER, y + down * NEAR_A_CORNER]));
    hexes.sorted().dedup().collect_array()
}

/// The two hexes that lie along the side between two corners.
fn between(one: &Corner, other: &Corner) -> Option<[Hex; 2]> {
    one.iter().copied().filter(|hex| other.contains(hex)).collect_array()
}

impl Sides {
    /// Takes a line in if it runs along sides all the way.
    pub fn take(&mut self, map: &ImportedMap, points: &[Point]) -> bool {
        let corners: Option<Vec<_>> = points.iter().map(|&point| corner_at(map, point)).collect();
        let sides = corners.unwrap_or_default().into_iter().dedup().tuple_windows().collect_vec();
        if sides.is_empty() || sides.iter().any(|(from, to)| between(from, to).is_none()) {
            return false;
        }
        for (from, to) in sides {
            self.0.entry(from).or_default().insert(to);
            self.0.entry(to).or_default().insert(from);
        }
        true
    }

    /// Each as hexes that touch. A tributary is carried on to the river that it joins.
    pub fn rivers(mut self, map: &ImportedMap) -> Vec<Vec<Hex>> {
        let ends = self.0.iter().filter(|(_, joined)| joined.len() == 1).map(|(&corner, _)| corner).collect_vec();
        let (mut rivers, mut wet) = (Vec::new(), HashSet::new());
        for start in ends.into_iter().chain(self.0.keys().copied().collect_vec()) {
            let chain = self.walk_from(start);
            if chain.len() < 2 {
                continue;
            }
            let mut river = bank(map, &chain);
            for end in [chain[chain.len() - 1], chain[0]] {
                let joins = end.into_iter().find(|hex| wet.contains(hex));
                river.extend(joins.filter(|_| river.last().is_some_and(|last| !wet.contains(last))));
                river.reverse();
            }
            wet.extend(river.iter().copied());
            rivers.push(river);
        }
        rivers
    }

    /// Uses up the sides that it follows.
    fn walk_from(&mut self, start: Corner) -> Vec<Corner> {
        let step = |here: &Corner| {
            let next = self.0.get_mut(here)?.pop_first()?;
            self.0.get_mut(&next)?.remove(here);
            Some(next)
        };
        std::iter::successors(Some(start), step).collect()
    }
}

/// Of the two banks, the one that is more on the map, and then the shorter, so long as it makes a line.
fn bank(map: &ImportedMap, chain: &[Corner]) -> Vec<Hex> {
    let mut banks = [Vec::new(), Vec::new()];
    for [one, other] in chain.iter().tuple_windows().filter_map(|(from, to)| between(from, to)) {
        // From one side to the next, one of the two hexes stays.
        let is_swapped = banks[0].last() == Some(&other) || banks[1].last() == Some(&one);
        banks[usize::from(is_swapped)].push(one);
        banks[usize::from(!is_swapped)].push(other);
    }
    let drawback = |bank: &Vec<Hex>| (bank.iter().filter(|&&hex| !map.has(hex)).count(), bank.len() == 1, bank.len());
    banks.map(without_loops).into_iter().min_by_key(drawback).unwrap_or_default()
}

fn without_loops(hexes: Vec<Hex>) -> Vec<Hex> {
    let (mut line, mut on_it) = (Vec::new(), HashSet::new());
    for hex in hexes {
        if on_it.insert(hex) {
            line.push(hex);
        }
        while let Some(looped) = line.pop_if(|last| *last != hex) {
            on_it.remove(&looped);
        }
    }
    line
}
