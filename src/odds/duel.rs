//! Exact odds for one army against one. While no figure depends on the course of the battle, what each army does to the
//! other is a chain of its own, over the victim's hp and the attacker's setback. The battle ends when either chain does.

use std::ops::Range;

use itertools::Itertools;

use super::{Losses, Odds};
use crate::{
    game::armies::{Plan, Pursuit, Rehearsal},
    level::TeamId,
    rules::{CheckKind, Occasion, Phase, Posture, ROUT_DC, Span, Stance, chance_to_reach},
};

/// A chance this small is dropped.
const NEGLIGIBLE: f64 = 1e-14;
/// Past this many cells, sampling is quicker.
const MOST_WORK: usize = 20_000_000;

/// `None` unless two armies stand, on orders and figures that hold steady.
pub fn duel(battle: &Rehearsal, team: TeamId) -> Option<Odds> {
    let [first, _] = battle.parties() else { return None };
    let armies = if first.team == team { [0, 1] } else { [1, 0] };
    let now = armies.map(|army| battle.stance(army));
    let is_simple = |army: usize| {
        let (plan, ambushed) = (battle.plan(army), battle.parties()[1 - army].cover.ambush);
        let hampered = ambushed && plan.tactic.is_some();
        plan.uses == Plan::default().uses && !plan.withdraw && !plan.hit_and_run && !hampered
    };
    if !armies.into_iter().all(is_simple) {
        return None;
    }
    let lasting =
        now.map(|army| army.modifiers.iter().filter(|modifier| modifier.span != Span::Phase).cloned().collect_vec());
    let exchange = |phase: Phase| {
        let [ours, theirs] = [0, 1].map(|camp| {
            let (Plan { strategy, tactic, .. }, stance) = (battle.plan(armies[camp]), now[camp]);
            let modifiers = if phase == stance.phase { stance.modifiers } else { &lasting[camp] };
            Stance { strategy, tactic, phase, modifiers, target: Some(now[1 - camp].number), ..stance }.posture()
        });
        (ours.is_steady(&theirs) && theirs.is_steady(&ours))
            .then(|| [Blows::of(&theirs, &ours), Blows::of(&ours, &theirs)])
    };
    let mut victims = [0, 1].map(|camp| {
        let (army, enemy) = (armies[camp], armies[1 - camp]);
        let pursued = battle.plan(enemy).pursuit != Pursuit::Nobody;
        Victim::new(&now[camp], battle.is_set_back(enemy), battle.parties()[army].can_retreat(), pursued)
    });

    let (mut odds, mut phase, mut work) = (Odds::of_armies(battle, team, now.map(|army| army.hp)), now[0].phase, 0);
    let mut blows = exchange(phase)?;
    for fought in 1.. {
        let before = victims[0].standing * victims[1].standing;
        victims.iter_mut().zip(&blows).for_each(|(victim, blows)| victim.suffer(blows));
        let [ours, theirs] = &victims;
        let after = ours.standing * theirs.standing;
        let last = now[0].ground.nightfall.is_some_and(|dusk| phase >= Phase::Melee(dusk)) || after < NEGLIGIBLE;
        // An army that would rout makes no check once its enemy is defeated.
        let beats = |victor: &Victim, loser: &Victim| {
            victor.standing * (loser.defeated + loser.breaks) + victor.breaks * loser.defeated
        };
        let (fall, rout) = (ours.defeated * theirs.defeated, ours.breaks * theirs.breaks);
        odds.win += beats(ours, theirs);
        odds.lose += beats(theirs, ours);
        let held = if last { after } else { 0.0 };
        odds.neither += fall + rout + held;
        odds.held += held;
        odds.wiped_out += fall + if ours.can_retreat || theirs.can_retreat { 0.0 } else { rout };
        odds.length += before;
        for camp in [0, 1] {
            victims[camp].count_losses(&victims[1 - camp], &blows[camp], last, &mut odds.losses[camp]);
        }
        work += ours.band.len() + theirs.band.len();
        if last || work > MOST_WORK {
            return last.then_some(odds);
        }
        phase = phase.next();
        // Figures change no more after the second Melee phase.
        if fought == 1 || phase == Phase::Melee(2) {
            blows = exchange(phase)?;
        }
    }
    None
}

/// Each amount of damage, and its chance.
type Spread = Vec<(usize, f64)>;

/// What one army does to the other in a phase.
struct Blows {
    /// On a die of 2 to 20, and on a natural 1.
    attack: [Spread; 2],
    parting: Spread,
    rout_chance: f64,
}

impl Blows {
    fn of(attacker: &Posture, victim: &Posture) -> Self {
        let spread = |occasion: Occasion, faces: Range<u8>| {
            let (edge, harm) = (attacker.edge(victim, occasion), attacker.harm(victim, occasion));
            let damage = |(die, (bonus, chance)): (u8, (i32, f64))| {
                let excess = i32::from(die) + edge;
                (if harm.hits(die, excess) { harm.of_a_hit(excess, bonus) as usize } else { 0 }, chance / 20.0)
            };
            let rolls = faces.cartesian_product(harm.bonuses()).map(damage).sorted_by_key(|roll| roll.0);
            rolls
                .coalesce(|one, next| if one.0 == next.0 { Ok((one.0, one.1 + next.1)) } else { Err((one, next)) })
                .collect()
        };
        if !attacker.can_attack() {
            return Self { attack: [vec![(0, 1.0)], Vec::new()], parting: vec![(0, 1.0)], rout_chance: 0.0 };
        }
        let fails = 1.0
            - f64::from(chance_to_reach(victim.check(CheckKind::Rout, &[attacker], Occasion::Usual).total(), ROUT_DC))
                / 100.0;
        Self {
            attack: [spread(Occasion::Usual, 2..21), spread(Occasion::Usual, 1..2)],
            parting: spread(Occasion::Parting, 1..21),
            rout_chance: match victim.passes_by(CheckKind::Rout, None) {
                Some(_) => 0.0,
                None if victim.rerolls(CheckKind::Rout) => fails * fails,
                None => fails,
            },
        }
    }
}

/// An army under attack, as if its enemy never fell. Each pair of lists is by its hp: with the enemy ready, and set back.
struct Victim {
    hp: [Vec<f64>; 2],
    next: [Vec<f64>; 2],
    /// Where it has failed a rout check in the last phase.
    breaking: [Vec<f64>; 2],
    /// The hp that it may still have.
    band: Range<usize>,
    can_retreat: bool,
    pursued: bool,
    /// The chances that the last phase left it standing, defeated it or broke it.
    standing: f64,
    defeated: f64,
    breaks: f64,
}

impl Victim {
    fn new(army: &Stance, enemy_set_back: bool, can_retreat: bool, pursued: bool) -> Self {
        let (full, line) = (army.hp as usize, army.kit.acr.whole() as usize);
        let lists = |length: usize| [vec![0.0; length + 1], vec![0.0; length + 1]];
        let mut hp = lists(full);
        hp[usize::from(enemy_set_back)][full] = 1.0;
        Self {
            hp,
            next: lists(full),
            breaking: lists(line.min(full)),
            band: full..full + 1,
            can_retreat,
            pursued,
            standing: 1.0,
            defeated: 0.0,
            breaks: 0.0,
        }
    }

    fn suffer(&mut self, blows: &Blows) {
        let (Range { start, end }, [ready, set_back]) = (self.band.clone(), &self.hp);
        let worst = blows.attack.iter().flatten().map(|blow| blow.0).max().unwrap_or(0);
        let mut band = start.saturating_sub(worst).max(1)..end;
        self.defeated = 0.0;
        for ((spread, next), breaking) in blows.attack.iter().zip(&mut self.next).zip(&mut self.breaking) {
            next[band.clone()].fill(0.0);
            breaking.fill(0.0);
            for &(damage, chance) in spread {
                let survives = (damage + 1).clamp(start, end);
                self.defeated += chance * ready[start..survives].iter().sum::<f64>();
                let lands = survives.saturating_sub(damage).min(end);
                next[lands..].iter_mut().zip(&ready[survives..end]).for_each(|(to, from)| *to += chance * from);
                let shaken = breaking.iter_mut().skip(lands).zip(&ready[survives..end]).filter(|_| damage > 0);
                shaken.for_each(|(to, from)| *to += chance * from * blows.rout_chance);
            }
            next.iter_mut().zip(&*breaking).for_each(|(standing, broken)| *standing -= broken);
        }
        self.next[0][start..end].iter_mut().zip(&set_back[start..end]).for_each(|(to, from)| *to += from);
        std::mem::swap(&mut self.hp, &mut self.next);
        let is_empty = |hp: usize| self.hp[0][hp] + self.hp[1][hp] < NEGLIGIBLE * NEGLIGIBLE;
        band.start = band.clone().find(|&hp| !is_empty(hp)).unwrap_or(band.end);
        band.end = band.clone().rfind(|&hp| !is_empty(hp)).map_or(band.start, |hp| hp + 1);
        self.standing = self.hp.iter().flat_map(|chances| &chances[band.clone()]).sum();
        (self.breaks, self.band) = (self.breaking.iter().flatten().sum(), band);
    }

    /// Adds its losses in the battles that the last phase has ended.
    fn count_losses(&self, enemy: &Self, blows: &Blows, last: bool, losses: &mut Losses) {
        let mut ends_with = |hp: usize, chance: f64| losses.add(losses.of - hp as i32, chance);
        let enemy_falls = enemy.defeated + enemy.breaks;
        ends_with(0, self.defeated * (enemy_falls + enemy.standing));
        let over = enemy_falls + if last { enemy.standing } else { 0.0 };
        if over > 0.0 {
            self.band.clone().for_each(|hp| ends_with(hp, (self.hp[0][hp] + self.hp[1][hp]) * over));
        }
        for (breaking, shot_at) in self.breaking.iter().zip([self.pursued, false]) {
            for (hp, &chance) in breaking.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                let (fled, shots) =
                    (if self.can_retreat { hp } else { 0 }, if shot_at { &blows.parting[..] } else { &[(0, 1.0)] });
                ends_with(hp, chance * enemy.defeated);
                ends_with(fled, chance * enemy.breaks);
                shots.iter().for_each(|(damage, lands)| {
                    ends_with(fled.saturating_sub(*damage), chance * enemy.standing * lands)
                });
            }
        }
    }
}
