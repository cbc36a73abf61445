//! Odds from fighting a rehearsal many times.

use rayon::prelude::*;

use super::Odds;
use crate::{
    game::{
        armies::{Performance, Rehearsal},
        campaign::Party,
    },
    level::TeamId,
};

/// Enough for a margin of one point.
const SAMPLES: u32 = 10_000;
/// Sampling stops here whatever the margin. Work is counted in phases of one army.
const MOST_WORK: usize = 30_000_000;
/// Fixed, so that the figures are the same on any number of cores.
const STREAMS: u32 = 8;
const FIRST_SLICE: usize = 100;
const LARGEST_SLICE: usize = 20_000;

/// One generator's run of battles. It can stop in the middle of one, and go on from there.
struct Stream {
    performance: Performance,
    sums: Odds,
    fought: u32,
}

impl Stream {
    fn new(battle: &Rehearsal, team: TeamId, seed: u64) -> Self {
        let sums = Odds::of_armies(battle, team, hp_by_camp(battle, team, |army| battle.stance(army).hp));
        Self { performance: battle.perform(seed), sums, fought: 0 }
    }

    fn run(&mut self, (battle, team): (&Rehearsal, TeamId), battles: u32, work: usize) {
        let Self { performance, sums, fought } = self;
        for _ in 0..work.div_ceil(battle.parties().len()) {
            if *fought == battles {
                return;
            }
            if performance.fight() {
                continue;
            }
            *match performance.winner() {
                Some(winner) if winner == team => &mut sums.win,
                Some(_) => &mut sums.lose,
                None => &mut sums.neither,
            } += 1.0;
            let left = hp_by_camp(battle, team, |army| performance.hp_left(army));
            sums.losses.iter_mut().zip(left).for_each(|(losses, left)| losses.add(losses.of - left, 1.0));
            sums.wiped_out += f64::from(left == [0, 0]);
            let holds = |party: &Party| party.on_field && (party.team == team || !sums.defends);
            sums.held += f64::from(performance.winner().is_none() && performance.parties().iter().any(holds));
            sums.length += f64::from(performance.phases);
            *fought += 1;
            performance.start_over(battle);
        }
    }
}

fn hp_by_camp(battle: &Rehearsal, team: TeamId, hp: impl Fn(usize) -> i32) -> [i32; 2] {
    let mut sums = [0, 0];
    battle.parties().iter().enumerate().for_each(|(army, party)| sums[usize::from(party.team != team)] += hp(army));
    sums
}

/// A rough answer on this thread, from as many battles as some work allows.
pub fn sample(battle: &Rehearsal, team: TeamId, seed: u64, work: usize) -> Option<Odds> {
    let mut stream = Stream::new(battle, team, seed);
    stream.run((battle, team), SAMPLES, work);
    (stream.fought > 0).then(|| stream.sums.averaged(stream.fought))
}

pub(super) struct Sampler<'a> {
    question: (&'a Rehearsal, TeamId),
    streams: Vec<Stream>,
    work_done: usize,
    most_work: usize,
}

impl<'a> Sampler<'a> {
    /// It is one of `sharers` that divide the work allowed.
    pub fn new(battle: &'a Rehearsal, team: TeamId, sharers: usize) -> Self {
        let streams = (0..STREAMS).map(|seed| Stream::new(battle, team, seed.into())).collect();
        Self { question: (battle, team), streams, work_done: 0, most_work: MOST_WORK / sharers }
    }

    /// Does a slice of work on every core, and gives whether there is more to do.
    pub fn sharpen(&mut self) -> bool {
        let (slice, each) = (self.work_done.clamp(FIRST_SLICE, LARGEST_SLICE), SAMPLES / STREAMS);
        self.streams.par_iter_mut().for_each(|stream| stream.run(self.question, each, slice));
        self.work_done += slice * self.streams.len();
        self.work_done < self.most_work && self.streams.iter().any(|stream| stream.fought < each)
    }

    pub fn odds(&self) -> Option<Odds> {
        let fought: u32 = self.streams.iter().map(|stream| stream.fought).sum();
        let sums = self.streams[1..]
            .iter()
            .fold(self.streams[0].sums.clone(), |sums, stream| sums.blend(1.0, &stream.sums, 1.0));
        (fought > 0).then(|| sums.averaged(fought))
    }
}
