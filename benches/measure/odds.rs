//! How long odds take, and how the computer players fare.

use std::{sync::Arc, time::Duration};

use hexmarch::{
    files::SHIPPED,
    game::{Audience, Game, Settings, campaign::Outcome, gm::Mind},
    level::{Level, QuickBattle, RuleSet, TeamId},
    odds::{Question, work_out},
    rules::StatBlock,
    simulation::play_level,
    skirmish::Skirmish,
};
use itertools::Itertools;
use rayon::prelude::*;

use crate::speed::{median, timed};

const GAMES: u64 = 200;
/// The players were tuned on other seeds, and on other sizes of map as well.
const FIRST_SEED: u64 = 7_000_000;

pub fn odds() {
    for (name, acr, armies) in [
        ("an exact duel at ACR 5", "5", 1),
        ("an exact duel at ACR 20", "20", 1),
        ("10,000 samples of 3 against 3", "5", 3),
    ] {
        let line_up = vec![StatBlock { name: "Levy".into(), acr: acr.parse().ok(), ..StatBlock::default() }; armies];
        let level = QuickBattle { line_ups: [line_up.clone(), line_up], ..QuickBattle::default() }.level().unwrap();
        let view = Game::new(Arc::new(level), Settings::default()).view(Audience::Gm);
        let work = || work_out(&[Question::Armies(view.rehearse_battle().unwrap().held(), TeamId(0))], |_| true);
        println!("{name:32}{}", median(9, || timed(work)));
    }
}

/// The share of games that each team wins, then the share drawn, and the slowest turn.
fn shares(
    teams: usize,
    games: u64,
    play: impl Fn(u64) -> (Option<usize>, Duration) + Sync + Send,
) -> (Vec<u64>, Duration) {
    let played: Vec<_> = (0..games).into_par_iter().map(play).collect();
    let share =
        |winner| (100.0 * played.iter().filter(|game| game.0 == winner).count() as f64 / games as f64).round() as u64;
    (
        (0..teams).map(Some).chain([None]).map(share).collect(),
        played.iter().map(|game| game.1).max().unwrap_or_default(),
    )
}

fn play(level: &Arc<Level>, minds: &[Mind], seed: u64) -> (Option<usize>, Duration) {
    let played = play_level(level, minds, FIRST_SEED + seed).unwrap();
    (level.teams().position(|team| played.outcome == Outcome::Victory(team)), played.slowest_turn)
}

fn generated(skirmish: Skirmish) -> Arc<Level> {
    Arc::new(Level::new(skirmish.setup().unwrap()).unwrap())
}

pub fn players() {
    println!("The warlord on mirrored maps, sides swapped: won, lost and drawn");
    for (name, rules, fog) in
        [("Armies", RuleSet::Armies, false), ("in fog", RuleSet::Armies, true), ("Heroes", RuleSet::Heroes, false)]
    {
        let against = |&mind: &Mind| {
            let game = |number: u64| {
                let (seat, mut minds) = (number as usize % 2, [mind; 2]);
                minds[seat] = Mind::Warlord;
                let (winner, slowest) = play(
                    &generated(Skirmish { seed: FIRST_SEED + number / 2, rules, fog, ..Skirmish::default() }),
                    &minds,
                    number,
                );
                (winner.map(|winner| winner ^ seat), slowest)
            };
            format!("{mind} {:?}", shares(2, GAMES, game).0)
        };
        println!(
            "  {name:8}{}",
            [Mind::Random, Mind::Recruit, Mind::Captain, Mind::Stack].iter().map(against).join("  ")
        );
    }
    let large = generated(Skirmish { seed: FIRST_SEED, size: [128, 128], armies: Some(200), ..Skirmish::default() });
    println!(
        "  slowest turn, 128 × 128 with 200 armies: {:.0?}",
        shares(2, 2, |seed| play(&large, &[Mind::Warlord; 2], seed)).1
    );
}

pub fn levels() {
    println!(
        "Shipped levels: each team's wins and the draws among warlords, the slowest turn, and each team's wins as a stack"
    );
    for shipped in SHIPPED {
        let (level, teams) = (shipped.level(), shipped.level().teams().collect_vec());
        let with_a_stack = |stack: Option<TeamId>| {
            let minds = level
                .sides()
                .map(|side| if Some(level.team(side)) == stack { Mind::Stack } else { Mind::Warlord })
                .collect_vec();
            shares(teams.len(), GAMES, |seed| play(&level, &minds, seed))
        };
        let ((even, slowest), stacked) = (
            with_a_stack(None),
            teams.iter().enumerate().map(|(place, &team)| with_a_stack(Some(team)).0[place]).collect_vec(),
        );
        println!("  {:16}{even:?}  {slowest:.0?}  {stacked:?}", shipped.id);
    }
}
