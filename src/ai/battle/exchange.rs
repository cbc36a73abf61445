//! One phase as a game of secret picks: each army's footing and target, weighed by the damage dealt and taken.

use itertools::Itertools;
use rand::RngExt;

use super::{free_strategies, usable_tactics};
use crate::{
    ai::{
        Lots,
        strength::{mean_excess, staying_power},
    },
    game::armies::{Plan, Rehearsal},
    level::TeamId,
    rules::{CheckKind, EntryId, Occasion, Phase, Posture, Script, Stance, Strategy, TACTIC_DC, chance_to_reach},
};

const TARGETS_WEIGHED: usize = 5;
/// In a large battle, about this many armies share a target.
const GANG: usize = 4;
const ROUNDS: usize = 24;

/// A strategy and a tactic, and what they add to OM and DV.
#[derive(Clone, Copy)]
struct Footing {
    strategy: Strategy,
    tactic: Option<EntryId>,
    om: f32,
    dv: f32,
}

struct Aim {
    target: usize,
    edge: f32,
    /// What multiplies the damage.
    scale: f32,
}

struct Contender {
    ours: bool,
    strikes: bool,
    staying_power: f32,
    /// The one that it has now comes first.
    footings: Vec<Footing>,
    aims: Vec<Aim>,
    /// What each hp that it loses is worth.
    price: f32,
}

pub(super) struct Exchange {
    armies: Vec<Contender>,
    /// The phases that the enemy needs to win, over those that we need.
    advantage: f32,
    /// Roughly, until one camp is spent.
    phases_left: u32,
}

/// A footing and an aim, by their places in an army's lists.
type Choice = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub plan: Plan,
    pub target: usize,
}

impl Exchange {
    pub fn of(battle: &Rehearsal, team: TeamId) -> Self {
        let plain = |army| Stance { strategy: Strategy::Standard, tactic: None, ..battle.stance(army) }.posture();
        let postures = (0..battle.parties().len()).map(plain).collect_vec();
        let (is_ours, stays) =
            (|army: usize| battle.parties()[army].team == team, postures.iter().map(staying_power).collect_vec());
        let frailest_first = |ours| {
            (0..postures.len())
                .filter(|&army| is_ours(army) == ours)
                .sorted_by(|&one, &other| stays[one].total_cmp(&stays[other]))
                .collect_vec()
        };
        let (camps, mut places) = ([false, true].map(frailest_first), [0, 0]);
        let contender = |(army, posture): (usize, &Posture)| {
            let (ours, foes) = (is_ours(army), &camps[usize::from(!is_ours(army))]);
            let first = (places[usize::from(ours)] / GANG).min(foes.len().saturating_sub(TARGETS_WEIGHED));
            places[usize::from(ours)] += 1;
            let aim = |&target: &usize| {
                let harm = posture.harm(&postures[target], Occasion::Usual);
                let scale = harm.scales.of(100) as f32 / 100.0;
                let bonus = harm.bonuses().iter().map(|&(bonus, chance)| bonus as f32 * chance as f32).sum::<f32>();
                Aim {
                    target,
                    edge: posture.edge(&postures[target], Occasion::Usual) as f32 + 0.9 * bonus,
                    scale: scale.max(0.02),
                }
            };
            Contender {
                ours,
                strikes: posture.can_attack() && !battle.is_set_back(army),
                staying_power: stays[army],
                footings: footings(battle, army, (posture, &postures[foes[first]])),
                aims: foes.iter().skip(first).take(TARGETS_WEIGHED).map(aim).collect(),
                price: 0.0,
            }
        };
        let mut exchange =
            Self { armies: postures.iter().enumerate().map(contender).collect(), advantage: 1.0, phases_left: 0 };
        exchange.set_prices(battle, camps[1][0]);
        exchange
    }

    /// An hp counts against the damage that its enemies deal, and for more in an army that hits hard and is nearly spent.
    fn set_prices(&mut self, battle: &Rehearsal, one_of_ours: usize) {
        let rate = |army: &Contender| {
            army.aims.iter().map(|aim| aim.scale * mean_excess(aim.edge)).sum::<f32>() / army.aims.len() as f32
        };
        let sum = |ours: bool, part: &dyn Fn(&Contender) -> f32| {
            self.armies.iter().filter(|army| army.ours == ours).map(part).sum::<f32>()
        };
        let (rates, hp) = (
            [false, true].map(|ours| sum(ours, &rate)),
            [false, true].map(|ours| sum(ours, &|army| army.staying_power)),
        );
        let lasts = [hp[0] / rates[1], hp[1] / rates[0]];
        self.advantage = lasts[1] / lasts[0];
        self.phases_left = lasts[0].min(lasts[1]) as u32;
        // Night is the defenders' friend, so time makes their hp dearer to both camps.
        let Stance { phase, ground, .. } = battle.stance(one_of_ours);
        let fought = if let Phase::Melee(number) = phase { number - 1 } else { 0 };
        let defenders = usize::from(!battle.parties()[one_of_ours].attacker);
        let dusk = ground
            .nightfall
            .map_or(0.0, |phases| (lasts[defenders] / phases.saturating_sub(fought).max(1) as f32).min(1.5));
        for army in &mut self.armies {
            let camp = usize::from(army.ours);
            let exposure = rate(army) / rates[camp] * hp[camp] / army.staying_power;
            army.price = (0.6 + 0.6 * exposure.min(5.0)) / rates[1 - camp]
                * if camp == defenders { 1.0 + 0.3 * dusk } else { 1.0 };
        }
    }

    pub fn advantage(&self) -> f32 {
        self.advantage
    }

    pub fn phases_left(&self) -> u32 {
        self.phases_left
    }

    pub fn price(&self, army: usize) -> f32 {
        self.armies[army].price
    }

    /// The best answer to everyone's keeping their footing and striking the frailest.
    pub fn best_reply(&self) -> Vec<Pick> {
        self.picks(&self.replies(1)[0])
    }

    /// Each camp answers all that the other has tried so far, which settles into a mix that no fixed pick can beat.
    pub fn mixed(&self, lots: &mut Lots) -> Vec<Pick> {
        let rounds = if self.armies.len() > 30 { ROUNDS / 3 } else { ROUNDS };
        self.picks(&self.replies(rounds)[lots.random_range(rounds / 3..rounds)])
    }

    fn picks(&self, choices: &[Choice]) -> Vec<Pick> {
        let pick = |(army, &(footing, aim)): (&Contender, &Choice)| {
            let Footing { strategy, tactic, .. } = army.footings[footing];
            Pick { plan: Plan { strategy, tactic, ..Plan::default() }, target: army.aims[aim].target }
        };
        self.armies.iter().zip(choices).map(pick).collect()
    }

    fn harm(&self, army: &Contender, aim: &Aim, edge: f32) -> f32 {
        let (target, now) = (&self.armies[aim.target], if army.strikes { 1.0 } else { 0.02 });
        now * target.price * (aim.scale * mean_excess(aim.edge + edge)).min(target.staying_power)
    }

    fn replies(&self, rounds: usize) -> Vec<Vec<Choice>> {
        // For each army, footing and aim, what it would have gained against all the choices so far.
        let mut gains = self.armies.iter().map(|army| vec![[0.0; TARGETS_WEIGHED]; army.footings.len()]).collect_vec();
        let mut last: Vec<Choice> = vec![(0, 0); self.armies.len()];
        let mut round = |_| {
            for (index, army) in self.armies.iter().enumerate() {
                for (place, aim) in army.aims.iter().enumerate() {
                    let guard = self.armies[aim.target].footings[last[aim.target].0].dv;
                    army.footings
                        .iter()
                        .zip(&mut gains[index])
                        .for_each(|(own, gain)| gain[place] += self.harm(army, aim, own.om - guard));
                }
                let (om, aim) = (army.footings[last[index].0].om, &army.aims[last[index].1]);
                for (theirs, gain) in self.armies[aim.target].footings.iter().zip(&mut gains[aim.target]) {
                    let harm = self.harm(army, aim, om - theirs.dv);
                    gain.iter_mut().for_each(|gain| *gain -= harm);
                }
            }
            for ((army, gains), last) in self.armies.iter().zip(&gains).zip(&mut last) {
                let choices = (0..army.footings.len()).cartesian_product(0..army.aims.len());
                *last = choices
                    .reduce(|best, next| if gains[next.0][next.1] > gains[best.0][best.1] { next } else { best })
                    .unwrap_or_default();
            }
            last.clone()
        };
        (0..rounds).map(&mut round).collect()
    }
}

/// Tactics are weighed against one enemy, and by the chance that a change is obeyed.
fn footings(battle: &Rehearsal, army: usize, (plain, foe): (&Posture, &Posture)) -> Vec<Footing> {
    let (now, usual) = (battle.stance(army), Occasion::Usual);
    let figures = |tactic: Option<EntryId>| {
        let posture =
            Stance { tactic, target: Some(foe.stance.number), phase: now.phase.max(Phase::Melee(1)), ..plain.stance }
                .posture();
        let taunts = posture.has(Script::Taunt) && foe.stance.bearing.heeds_taunts();
        let feints = posture.has(Script::FalseRetreat) && now.bearing.feigned_in.is_none();
        let guile = 1.2 * f32::from(taunts) + f32::from(feints);
        let om = posture.om(Some(foe), usual).total() + posture.harm(foe, usual).bonus.total();
        [om, posture.dv(Some(foe), usual).total()].map(|figure| figure as f32 + guile)
    };
    let orderly = battle.takes_orders(army);
    let obeyed = if now.bearing.engaged {
        chance_to_reach(plain.check(CheckKind::Tactic, &[], usual).total(), TACTIC_DC) as f32 / 100.0
    } else {
        1.0
    };
    let (base, current) = (figures(None), figures(now.tactic));
    let tactics = [now.tactic]
        .into_iter()
        .chain(usable_tactics(battle, army).into_iter().filter(|_| orderly && !now.bearing.afraid))
        .unique();
    let strategies = if orderly { free_strategies(battle, army) } else { vec![now.strategy] };
    let strategies = strategies.into_iter().sorted_by_key(|&strategy| strategy != now.strategy).collect_vec();
    let of_tactic = |tactic| {
        let wanted = figures(tactic);
        let [om, dv] =
            [0, 1].map(|figure| current[figure] + obeyed * (wanted[figure] - current[figure]) - base[figure]);
        strategies.iter().map(move |&strategy| {
            let shift = if now.phase == Phase::Ranged { 0.0 } else { strategy.om() as f32 };
            Footing {
                strategy,
                tactic,
                om: om + shift * if now.ground.strategy_damage { 2.3 } else { 1.0 },
                dv: dv - shift,
            }
        })
    };
    tactics.flat_map(of_tactic).collect()
}
