//! The chances of a fight: exact where they can be, and otherwise sampled. It knows only what a view does.

mod duel;
mod hosts;
mod sample;

pub use duel::duel;
pub use hosts::HostBattle;
pub use sample::sample;

use crate::{
    game::{View, armies::Rehearsal},
    level::TeamId,
};
use sample::Sampler;

/// How many bars a plot of losses has: one for none, and one for each tenth.
pub const LOSS_BARS: usize = 11;

/// From one team's point of view. Chances run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub win: f64,
    pub lose: f64,
    pub neither: f64,
    /// The part of `neither` in which no army is left in the game.
    pub wiped_out: f64,
    /// The part of `neither` in which armies still hold the field as the battle ends, as at nightfall.
    pub held: f64,
    /// Whether the team is defending, so that holding the field is as good as winning it.
    pub defends: bool,
    /// The mean number of phases or rounds.
    pub length: f64,
    /// Its own, and then all its enemies'.
    pub losses: [Losses; 2],
    /// `None` if the figures are exact.
    pub samples: Option<u32>,
}

/// In hp or Army Points, before any are regained.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Losses {
    /// What there is to lose.
    pub of: i32,
    pub mean: f64,
    /// The chance of losing nothing, up to a tenth, up to two tenths, and so on.
    pub bars: [f64; LOSS_BARS],
}

impl Losses {
    /// Healing can leave an army better off, which counts as no loss.
    fn add(&mut self, lost: i32, weight: f64) {
        let (lost, of) = (lost.clamp(0, self.of) as usize, self.of.max(1) as usize);
        self.mean += weight * lost as f64;
        self.bars[(lost * (LOSS_BARS - 1)).div_ceil(of)] += weight;
    }
}

impl Odds {
    fn over(strengths: [i32; 2]) -> Self {
        Self { losses: strengths.map(|of| Losses { of, ..Losses::default() }), ..Self::default() }
    }

    fn of_armies(battle: &Rehearsal, team: TeamId, strengths: [i32; 2]) -> Self {
        Self { defends: battle.is_defending(team), ..Self::over(strengths) }
    }

    /// The chance that the team gets what it fights for.
    pub fn success(&self) -> f64 {
        if self.defends { self.win + self.held } else { self.win }
    }

    /// The 95% half-width of the least certain chance, by Wilson's interval. It is 0 when they are exact.
    pub fn margin(&self) -> f64 {
        const Z: f64 = 1.96;
        let spread =
            [self.win, self.lose, self.neither].map(|chance| chance * (1.0 - chance)).into_iter().fold(0.0, f64::max);
        self.samples.map(f64::from).map_or(0.0, |n| Z * (spread * n + Z * Z / 4.0).sqrt() / (n + Z * Z))
    }

    /// A weighted sum of every chance and mean.
    fn blend(mut self, own_weight: f64, other: &Self, other_weight: f64) -> Self {
        let mix = |own: &mut f64, theirs: f64| *own = *own * own_weight + theirs * other_weight;
        mix(&mut self.win, other.win);
        mix(&mut self.lose, other.lose);
        mix(&mut self.neither, other.neither);
        mix(&mut self.wiped_out, other.wiped_out);
        mix(&mut self.held, other.held);
        mix(&mut self.length, other.length);
        for (own, theirs) in self.losses.iter_mut().zip(&other.losses) {
            mix(&mut own.mean, theirs.mean);
            own.bars.iter_mut().zip(theirs.bars).for_each(|(own, theirs)| mix(own, theirs));
        }
        self
    }

    /// Turns the sums over some samples into their means.
    fn averaged(self, samples: u32) -> Self {
        Self { samples: Some(samples), ..self.blend(1.0 / f64::from(samples), &Self::default(), 0.0) }
    }
}

/// Of several ways to fight, the one most likely to succeed or, among equals in that, to win outright. `None` if sampling
/// could explain its lead.
#[must_use]
pub fn best(answers: &[Option<Odds>]) -> Option<usize> {
    let mut leaders: Vec<_> =
        answers.iter().enumerate().filter_map(|(index, odds)| Some((index, odds.as_ref()?))).collect();
    if leaders.len() < 2 {
        return None;
    }
    for measure in [Odds::success, |odds: &Odds| odds.win] {
        let (_, first) = *leaders.iter().max_by(|one, other| measure(one.1).total_cmp(&measure(other.1)))?;
        leaders.retain(|(_, odds)| measure(first) - measure(odds) <= first.margin().max(odds.margin()).max(0.0005));
    }
    if let [(only, _)] = leaders[..] { Some(only) } else { None }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Armies(Rehearsal, TeamId),
    Hosts(HostBattle),
}

impl View {
    /// A level or its GM can turn them off. The players' screen has too few of the enemy's figures to give any.
    pub fn shows_odds(&self) -> bool {
        !self.table.no_odds
            && self.level.sides().all(|side| self.disclosure(side) == crate::game::gm::Disclosure::Everything)
    }
}

/// Answers some questions, and passes the answers to `so_far` each time that they grow sharper, until it gives `false`.
/// A question has no answer while not one of its battles has come to an end.
pub fn work_out(questions: &[Question], mut so_far: impl FnMut(&[Option<Odds>]) -> bool) -> Vec<Option<Odds>> {
    let (mut answers, mut samplers) = (Vec::new(), Vec::new());
    for (index, question) in questions.iter().enumerate() {
        answers.push(match question {
            Question::Hosts(battle) => Some(battle.odds()),
            Question::Armies(battle, team) => duel(battle, *team).or_else(|| {
                samplers.push((index, Sampler::new(battle, *team, questions.len())));
                None
            }),
        });
    }
    loop {
        samplers.retain_mut(|(index, sampler)| {
            let more = sampler.sharpen();
            answers[*index] = sampler.odds();
            more
        });
        if !so_far(&answers) || samplers.is_empty() {
            return answers;
        }
    }
}
