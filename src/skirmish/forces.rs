//! One muster, copied for every side and set down around its capital.

use std::sync::Arc;

use itertools::Itertools;
use rand::{RngExt, seq::SliceRandom};

use super::{
    Lots, Names,
    land::{Land, WATER},
};
use crate::{
    level::{HostSetup, LevelSetup, Placement, RuleSet, SiteSetup, ready_made},
    map::Hex,
    rules::{Commander, Hero, StatBlock},
};

/// Where the forces cannot be shared equally, the sides that move last have one more.
pub(super) fn raise(
    setup: &mut LevelSetup,
    (land, capitals): (&Land, &[SiteSetup]),
    total: usize,
    (names, lots): (&mut Names, &mut Lots),
) {
    let mut kinds = ready_made()
        .iter()
        .filter(|army| (3..=6).contains(&army.acr().whole()) && (2..=3).contains(&army.speed()))
        .collect_vec();
    kinds.shuffle(lots);
    let most = total.div_ceil(capitals.len());
    let talents = (0..most).map(|_| (lots.random_range(1..=3), lots.random_range(3..=8))).collect_vec();
    let first_camp = camp(land, capitals, 0, most);
    for (side, capital) in capitals.iter().enumerate() {
        let mirrored = first_camp.iter().map(|&hex| land.twin(hex)).collect::<Option<Vec<_>>>().filter(|_| side == 1);
        let (hexes, holder) =
            (mirrored.unwrap_or_else(|| camp(land, capitals, side, most)), setup.sides[side].name.clone());
        for (number, &(charisma, ranks)) in talents.iter().enumerate().take((total + side) / capitals.len()) {
            let (kind, at, led) = (kinds[number % kinds.len()], hexes[number % hexes.len()], number % 3 == 0);
            let company = if number < kinds.len() { String::new() } else { format!(" {}", number / kinds.len() + 1) };
            if setup.rules == RuleSet::Heroes {
                let heroes = Vec::from_iter(led.then(|| Hero {
                    name: names.person(),
                    level: 4 + charisma,
                    caster: false,
                    with_host: false,
                }));
                let name = format!("{} Host {}", capital.name, number + 1);
                setup.hosts.push(HostSetup {
                    side: holder.clone(),
                    at,
                    name,
                    emblem: Some(kind.emblem()),
                    points: ranks,
                    lines: Vec::new(),
                    heroes,
                });
            } else {
                let commander = led.then(|| Commander {
                    name: names.person(),
                    charisma,
                    ranks,
                    leadership: ranks + charisma,
                    ..Commander::default()
                });
                let army = Arc::new(StatBlock {
                    name: format!("{} {}{company}", capital.name, kind.name),
                    commander,
                    ..kind.clone()
                });
                setup.armies.push(Placement::new(holder.clone(), at, army));
            }
        }
    }
}

/// The dry hexes nearest a capital, well clear of every other.
fn camp(land: &Land, capitals: &[SiteSetup], side: usize, wanted: usize) -> Vec<Hex> {
    let (grid, home) = (land.grid, capitals[side].at);
    let room =
        capitals.iter().map(|other| grid.distance(home, other.at)).filter(|&apart| apart > 0).min().unwrap_or(0) / 4;
    let dry = |hex: &Hex| land.has(*hex) && land.letter(*hex) != WATER && (*hex == home || !land.settled.contains(hex));
    let near = pathfinding::prelude::bfs_reach(home, |&hex| {
        grid.neighbours(hex).filter(dry).filter(|&next| grid.distance(home, next) <= room).collect_vec()
    });
    let easiest_first =
        near.take(wanted.max(7)).sorted_by_key(|&hex| (grid.distance(home, hex), grid.distance(hex, land.middle)));
    easiest_first.take(wanted).collect()
}
