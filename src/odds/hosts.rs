//! Odds for hosts: which is the last to stand, if the hero bonus goes the same way in every round.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Odds;
use crate::{
    game::{View, campaign::ForceId},
    level::TeamId,
    map::Hex,
    rules::{HERO_BONUS, Stat, Tally, round_loss, rout_line},
};

const NEGLIGIBLE: f64 = 1e-15;
/// Only several large teams at once come to more, and are then sampled.
const MOST_STATES: usize = 260_000;
const SAMPLES: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostBattle {
    /// The team that is asked about comes first.
    ranks: Vec<Line>,
    swift: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    team: TeamId,
    start: i32,
    left: i32,
    bonus: i32,
}

impl HostBattle {
    /// The battle being fought, while it has Army Checks to roll.
    pub fn at_hand(view: &View, ours: TeamId) -> Option<Self> {
        let (_, clash) =
            view.clash().filter(|(battle, clash)| battle.result.is_none() && clash.heroes_won.is_none())?;
        let ranks = clash.standing().map(|rank| Line {
            team: rank.team,
            start: rank.start,
            left: rank.left(),
            bonus: extras(view, rank.hosts.iter().map(|host| host.0)),
        });
        Self::between(ranks, ours, clash.swift)
    }

    /// The battle that there would be if a host came against a hex. A stronghold there turns out.
    pub fn attack(view: &View, attacker: ForceId, hex: Hex) -> Option<Self> {
        let (level, realm) = (&view.level, view.realm.as_ref()?);
        let line = |team: TeamId| {
            let present = view
                .on_map()
                .filter(|force| (force.hex == hex || force.id == attacker) && level.team(force.side) == team);
            let hosts = present.map(|force| force.id).collect_vec();
            let mustered: i32 = hosts
                .iter()
                .filter_map(|id| view.hosts.get(id))
                .map(|host| host.points() + host.casters() * level.setup().heroes.caster_points)
                .sum();
            let stronghold =
                level.site_index(hex).filter(|_| view.holder(hex).is_some_and(|side| level.team(side) == team));
            let points = mustered + stronghold.map_or(0, |site| realm.strongholds[site].1);
            Line { team, start: points, left: points, bonus: extras(view, hosts.into_iter()) }
        };
        Self::between(
            level.teams().map(line),
            level.team(view.forces.get(&attacker)?.side),
            level.setup().options.swift_battle,
        )
    }

    fn between(ranks: impl Iterator<Item = Line>, ours: TeamId, swift: bool) -> Option<Self> {
        let ranks = ranks
            .filter(|rank| rank.left > rout_line(rank.start))
            .sorted_by_key(|rank| rank.team != ours)
            .collect_vec();
        (ranks.len() > 1 && ranks[0].team == ours).then_some(Self { ranks, swift })
    }

    pub fn teams(&self) -> impl Iterator<Item = TeamId> {
        self.ranks.iter().map(|rank| rank.team)
    }

    /// With the hero bonus given to a team in every round, or to none.
    pub fn favouring(&self, team: Option<TeamId>) -> Self {
        let favoured =
            |rank: &Line| Line { bonus: rank.bonus + if Some(rank.team) == team { HERO_BONUS } else { 0 }, ..*rank };
        Self { ranks: self.ranks.iter().map(favoured).collect(), swift: self.swift }
    }

    pub(super) fn odds(&self) -> Odds {
        let start = self.ranks.iter().map(|rank| rank.left).collect_vec();
        let (mut odds, mut open) = (Odds::over(camps(&start)), BTreeMap::from([(start.clone(), 1.0)]));
        // Points only fall, so nothing leads to the highest state that is still open.
        for _ in 0..MOST_STATES {
            let Some((left, chance)) = open.pop_last() else { return odds };
            for (next, share) in
                self.round(&left, chance, &mut odds).into_iter().filter(|(_, share)| chance * share > NEGLIGIBLE)
            {
                *open.entry(next).or_default() += chance * share;
            }
        }
        let (mut sums, mut dice) = (Odds::over(camps(&start)), Xoshiro256PlusPlus::seed_from_u64(0));
        let battles = (MOST_STATES as u32 * 8 / start.iter().sum::<i32>() as u32).clamp(1, SAMPLES);
        for _ in 0..battles {
            let mut left = Some(start.clone());
            while let Some(now) = left {
                let mut lot: f64 = dice.random();
                left = self
                    .round(&now, 1.0, &mut sums)
                    .into_iter()
                    .take_while_inclusive(|(_, share)| {
                        lot -= share;
                        lot > 0.0
                    })
                    .last()
                    .map(|next| next.0);
            }
        }
        sums.averaged(battles)
    }

    /// Counts a state towards the odds, and gives the states that the next lost check leads to, with their shares.
    fn round(&self, left: &[i32], weight: f64, odds: &mut Odds) -> Vec<(Vec<i32>, f64)> {
        let standing = (0..left.len()).filter(|&rank| left[rank] > rout_line(self.ranks[rank].start)).collect_vec();
        if let [victor] = standing[..] {
            *(if victor == 0 { &mut odds.win } else { &mut odds.lose }) += weight;
            odds.losses.iter_mut().zip(camps(left)).for_each(|(losses, left)| losses.add(losses.of - left, weight));
            return Vec::new();
        }
        let adds = |rank: usize| left[rank] + self.ranks[rank].bonus;
        let alone_lowest = |&rank: &usize| {
            let all_higher = |total: i32| {
                standing
                    .iter()
                    .filter(|&&other| other != rank)
                    .map(|&other| f64::from((20 + adds(other) - total).clamp(0, 20)) / 20.0)
                    .product::<f64>()
            };
            (1..=20).map(|die| all_higher(die + adds(rank))).sum::<f64>() / 20.0
        };
        let chances = standing.iter().map(alone_lowest).collect_vec();
        // A tie is rolled again.
        let decisive: f64 = chances.iter().sum();
        odds.length += weight / decisive;
        let after = |(&rank, chance): (&usize, f64)| {
            let mut next = left.to_vec();
            next[rank] = (left[rank] - round_loss(self.ranks[rank].start, self.swift)).max(0);
            (next, chance / decisive)
        };
        standing.iter().zip(chances).filter(|(_, chance)| *chance > 0.0).map(after).collect()
    }
}

fn camps(left: &[i32]) -> [i32; 2] {
    [left[0], left[1..].iter().sum()]
}

/// What the GM's modifiers add to these hosts' Army Check.
fn extras(view: &View, hosts: impl Iterator<Item = ForceId>) -> i32 {
    Tally::default().modified(Stat::ArmyCheck, hosts.flat_map(|host| &view.forces[&host].modifiers)).total()
}
