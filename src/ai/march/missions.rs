//! Shares the bands that do not fight today among the things worth marching for.

use itertools::Itertools;
use rand::seq::IteratorRandom;

use super::{
    Motive,
    roads::{Roads, Way},
    situation::Situation,
};
use crate::{
    ai::{Lots, strength::Strength},
    map::Hex,
    rules::portable,
};

const MOST_SITES: usize = 16;
const MOST_HUNTS: usize = 8;
/// More bands than this are never sent in one step.
const LARGEST_PARTY: usize = 40;
/// What a prize keeps of its value for each day that it is put off.
const PATIENCE: f32 = 0.95;

pub(super) struct Mission {
    pub motive: Motive,
    /// `None` for bands with nowhere to go.
    pub way: Option<Way>,
    pub bands: Vec<usize>,
}

struct Target {
    mission: Mission,
    value: f32,
    /// The bands that could come, and the foes, each with its days, the nearest first.
    comers: Vec<(usize, f32)>,
    rivals: Vec<(Strength, f32)>,
    sent: Strength,
    /// Until the last of those sent is there.
    days: f32,
}

/// The places worth marching for, and what each is worth.
pub(super) fn places(situation: &Situation, lots: &mut Lots) -> Vec<(Motive, Hex, f32)> {
    let (view, aims) = (situation.view, &situation.aims);
    let apart =
        |hex: Hex| situation.bands.iter().map(|band| view.map.grid.distance(band.hex, hex)).min().unwrap_or(0) as f32;
    let best = |places: Vec<(Motive, Hex, f32)>, most| {
        places
            .into_iter()
            .map(|place| (place.2 / (apart(place.1) + 4.0), place))
            .sorted_by(|one, other| other.0.total_cmp(&one.0))
            .take(most)
            .map(|ranked| ranked.1)
    };
    let posts = view.sites().map(|(site, _)| site.at).chain(aims.barred.iter().copied()).unique();
    let posts = posts.map(|hex| {
        (
            if situation.is_ours(hex) || aims.barred.contains(&hex) { Motive::Hold(hex) } else { Motive::Take(hex) },
            hex,
            situation.stake(hex),
        )
    });
    // A team that wins by waiting has less to gain from a fight.
    let zeal = situation.care * if aims.ahead { 0.18 } else { 0.5 };
    let hunts = situation.stacks.iter().filter(|(hex, _)| !aims.sites.contains_key(hex));
    let hunts = hunts.map(|(&hex, (stack, bounty))| (Motive::Hunt(hex), hex, zeal * stack.worth + bounty));
    let ends = aims.ends.iter().map(|&(hex, _)| (Motive::Reach(hex), hex, 2.0 * situation.objective));
    best(posts.collect(), MOST_SITES)
        .chain(best(hunts.collect(), MOST_HUNTS))
        .chain(ends)
        .chain(lookouts(situation, lots))
        .collect()
}

/// In fog: where an enemy was last seen, and ground that nobody has charted or, failing that, is watching.
fn lookouts(situation: &Situation, lots: &mut Lots) -> Vec<(Motive, Hex, f32)> {
    let (view, grid) = (situation.view, situation.view.map.grid);
    let Some(sight) = view.sight.as_ref().filter(|_| !situation.bands.is_empty()) else { return Vec::new() };
    let (searching, unwatched) = (situation.aims.unfound > 0, |hex: &Hex| !sight.watched[grid.index(*hex)]);
    let value = situation.objective
        * if searching {
            0.7
        } else if situation.foes.is_empty() && !situation.aims.ahead {
            0.4
        } else {
            0.05
        };
    let traces =
        view.forces.values().filter(|force| force.last_seen.is_some()).map(|force| force.hex).filter(unwatched).take(2);
    let posts = || grid.hexes().filter(|hex| hex.column % 2 == 0 && hex.row % 2 == 0 && unwatched(hex));
    // The edge of the map has less to show, and what a level is fought over seldom lies there.
    let unknown_around = |hex: Hex| grid.within(hex, 3).filter(|&near| view.map.is_uncharted(near)).count() as i32;
    let apart =
        |hex: Hex| situation.bands.iter().take(8).map(|band| grid.distance(band.hex, hex)).min().unwrap_or(0) as i32;
    let frontier = posts().filter(|&hex| view.map.is_uncharted(hex)).k_smallest_by_key(60, |&hex| apart(hex));
    let mut chosen: Vec<Hex> = traces.collect();
    for hex in frontier.sorted_by_cached_key(|&hex| 3 * apart(hex) - unknown_around(hex)) {
        chosen.extend((chosen.len() < 4 && chosen.iter().all(|&other| grid.distance(other, hex) > 3)).then_some(hex));
    }
    if chosen.is_empty() {
        chosen.extend(posts().filter(|&hex| view.map.is_passable(hex)).choose(lots));
    }
    chosen.into_iter().map(|hex| (Motive::Scout, hex, value)).collect()
}

impl Target {
    fn new(situation: &Situation, (motive, hex, value): (Motive, Hex, f32), roads: &mut Roads) -> Self {
        let way = roads.to(&situation.view.map, hex);
        let soonest = |one: &f32, other: &f32| one.total_cmp(other);
        let comers =
            situation.bands.iter().enumerate().filter_map(|(index, band)| Some((index, band.days(&way, band.hex)?)));
        let rivals = situation.foes.iter().filter_map(|foe| {
            let days = way.points(foe.force.hex, foe.force.gait)? / foe.force.speed as f32;
            (days > 0.0).then_some((foe.strength.times(foe.free), days))
        });
        // Each rival stands for itself and all that are nearer.
        let rivals =
            rivals.sorted_by(|one, other| soonest(&one.1, &other.1)).scan(Strength::default(), |all, (foe, days)| {
                *all = *all + foe;
                Some((*all, days))
            });
        Self {
            comers: comers.sorted_by(|one, other| soonest(&one.1, &other.1)).collect(),
            rivals: rivals.collect(),
            mission: Mission { motive, way: Some(way), bands: Vec::new() },
            value,
            sent: situation.placed_at(hex),
            days: 0.0,
        }
    }

    fn rivals_within(&self, days: f32) -> Strength {
        self.rivals[..self.rivals.partition_point(|rival| rival.1 <= days)]
            .last()
            .map(|rival| rival.0)
            .unwrap_or_default()
    }

    /// What it is worth to have these forces there in so many days.
    fn worth(&self, situation: &Situation, hex: Hex, ours: Strength, days: f32) -> f32 {
        let days_left = situation.aims.days_left as f32;
        if ours.is_nothing() || (days > days_left + 1.0 && !matches!(self.mission.motive, Motive::Reach(_))) {
            return 0.0;
        }
        let garrison = situation.stacks.get(&hex).map(|stack| stack.0).unwrap_or_default();
        let (first, soon) =
            (self.rivals_within(days.ceil() - 1.0), self.rivals_within((days.ceil() + 1.0).min(days_left + 1.0)));
        // Those who could get there first have other places to be as well.
        let takes = 0.3 * situation.attack(ours, garrison, hex).win
            + 0.7 * situation.attack(ours, garrison + first.times(0.15), hex).win;
        let keeps = 1.0 - 0.5 * situation.defence(ours, soon.times(0.25), hex).win;
        if situation.aims.is_vital(hex) && situation.is_ours(hex) {
            let coming = self.rivals_within(3.0_f32.min(days_left + 1.0));
            let in_time = self.rivals.first().is_none_or(|rival| days.ceil() <= rival.1.ceil());
            return self.value
                * f32::from(!coming.is_nothing())
                * (1.0 - situation.defence(ours, coming, hex).win)
                * if in_time { 1.0 } else { 0.5 }
                * portable::pow(PATIENCE, days);
        }
        let need = match self.mission.motive {
            // A post that no enemy can reach for days can be manned later.
            Motive::Hold(_) => match self.rivals.first().map(|rival| rival.1) {
                Some(nearest) if nearest > days_left + 1.0 => 0.02,
                Some(nearest) => 0.4 * portable::pow(0.6, (nearest.ceil() - days.ceil() - 1.0).max(0.0)),
                None => {
                    if situation.view.sight.is_some() {
                        0.4
                    } else {
                        0.02
                    }
                }
            },
            _ => 1.0,
        };
        self.value * need * takes * keeps * portable::pow(PATIENCE, days)
    }

    /// The nearest few free bands that add most for their worth: that gain, and how many they are.
    fn best_party(&self, situation: &Situation, taken: &[bool]) -> Option<(f32, usize)> {
        let hex = self.mission.way.as_ref()?.goal;
        let (before, mut ours, mut cost) = (self.worth(situation, hex, self.sent, self.days), self.sent, 0.0);
        let free = self.comers.iter().filter(|comer| !taken[comer.0]).take(LARGEST_PARTY);
        let gains = free.zip(1..).map(|(&(band, days), count)| {
            (ours, cost) = (ours + situation.bands[band].strength, cost + situation.bands[band].strength.worth);
            ((self.worth(situation, hex, ours, days.max(self.days)) - before) / cost, count)
        });
        gains.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|best| best.0 > 1e-3)
    }
}

/// Whatever adds most for the forces that it takes goes first. Those left over join the nearest mission that faces enemies.
pub(super) fn assign(situation: &Situation, roads: &mut Roads, lots: &mut Lots) -> Vec<Mission> {
    let (mut missions, mut taken) = (Vec::new(), vec![false; situation.bands.len()]);
    let mut targets =
        places(situation, lots).into_iter().map(|place| Target::new(situation, place, roads)).collect_vec();
    for (index, band) in situation.bands.iter().enumerate() {
        let end = situation.aims.ends.iter().find(|end| band.forces.iter().any(|force| Some(force.id) == end.1));
        if let Some(target) =
            targets.iter_mut().find(|target| end.is_some_and(|end| target.mission.motive == Motive::Reach(end.0)))
        {
            // The runner takes up to half of the other bands along, the nearest first.
            let apart = |other: &usize| situation.view.map.grid.distance(band.hex, situation.bands[*other].hex);
            let escort = (0..taken.len())
                .filter(|other| !taken[*other] && apart(other) <= 3)
                .sorted_by_key(|other| (*other != index, apart(other)));
            for other in escort.take(1 + situation.bands.len() / 2).collect_vec() {
                target.mission.bands.push(other);
                (taken[other], target.sent) = (true, target.sent + situation.bands[other].strength);
            }
        } else if let Some(stray) = band.stray.filter(|_| !taken[index]) {
            missions.push(Mission {
                motive: Motive::Rejoin,
                way: Some(roads.to(&situation.view.map, stray)),
                bands: vec![index],
            });
            taken[index] = true;
        }
    }
    loop {
        let parties = targets
            .iter()
            .enumerate()
            .filter_map(|(index, target)| Some((index, target.best_party(situation, &taken)?)));
        let Some((index, (_, count))) = parties.max_by(|one, other| one.1.0.total_cmp(&other.1.0)) else { break };
        let target = &mut targets[index];
        for (band, days) in target.comers.iter().copied().filter(|comer| !taken[comer.0]).take(count).collect_vec() {
            target.mission.bands.push(band);
            (taken[band], target.sent, target.days) =
                (true, target.sent + situation.bands[band].strength, target.days.max(days));
        }
    }
    let mut idle = Mission { motive: Motive::Shelter, way: None, bands: Vec::new() };
    for (index, band) in situation.bands.iter().enumerate().filter(|(index, _)| !taken[*index]) {
        let appeal = |target: &Target| {
            let days = band.days(target.mission.way.as_ref()?, band.hex)?;
            let quiet = target.rivals.first().map_or(0.0, |rival| rival.1)
                * f32::from(matches!(target.mission.motive, Motive::Hold(_)));
            Some(
                target.value
                    * portable::pow(PATIENCE, days + quiet)
                    * if target.mission.bands.is_empty() { 0.5 } else { 1.0 },
            )
        };
        let best = targets
            .iter_mut()
            .filter_map(|target| Some((appeal(target)?, target)))
            .max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or(&mut idle, |best| &mut best.1.mission).bands.push(index);
    }
    let targets = targets.into_iter().sorted_by(|one, other| one.days.total_cmp(&other.days));
    targets.map(|target| target.mission).chain(missions).chain([idle]).collect()
}
