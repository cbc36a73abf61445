//! Many games, and many crashes, to show that none is lost. These run only when they are named.

use std::sync::Arc;

use hexmarch::{
    game::gm::Mind,
    level::{Level, RuleSet},
    simulation::play_level,
    skirmish::Skirmish,
};
use rayon::prelude::*;

pub fn games() {
    let quick = [Mind::Random, Mind::Recruit, Mind::Captain, Mind::Stack];
    for (games, minds) in [(10_000, &quick[..]), (200, &[Mind::Warlord])] {
        let orders = |seed: u64| {
            let pick = |choices: usize, digit: u64| (seed / digit) as usize % choices;
            let (sides, rules) = (2 + pick(5, 1) / 3, RuleSet::ALL[pick(3, 5) / 2]);
            let skirmish = Skirmish {
                seed,
                size: [9 + pick(5, 7), 7 + pick(4, 11)],
                sides,
                armies: Some(3 * sides),
                rules,
                fog: pick(4, 13) == 0,
            };
            let level = Arc::new(Level::new(skirmish.setup().unwrap()).unwrap());
            let minds = [3, 17, 19].map(|digit| minds[pick(minds.len(), digit)]);
            let game = play_level(&level, &minds, seed).unwrap().game;
            game.replay().unwrap_or_else(|cause| panic!("seed {seed}: {cause}")).orders_logged().0
        };
        println!(
            "{games} games of {minds:?} ended and replayed, in {} orders",
            (0..games).into_par_iter().map(orders).sum::<usize>()
        );
    }
}

/// Turns are ended as fast as keys can be pressed, and the game is killed at a random moment.
#[cfg(target_os = "linux")]
pub fn crashes() {
    use hexmarch::files::{Playable, Shelf};
    const KILLS: usize = 200;
    let mut desktop = crate::desktop::Desktop::new();
    let shelf = Shelf { folder: desktop.home.path().join("hexmarch/saves") };
    let level = desktop.write("level.ron", &crate::speed::generated_level(32, 20));
    let turn_in = |title: &str| {
        Some(
            2 * title.strip_prefix("Day ")?.split(',').next()?.parse::<usize>().ok()?
                + usize::from(title.contains("East")),
        )
    };
    let mut behind = [0; 2];
    desktop.start(&["play", &level]);
    for _ in 0..KILLS {
        desktop.expect("Day ");
        desktop.press("Return");
        let shown = std::thread::scope(|scope| {
            scope.spawn(|| desktop.xdotool(&["key", "--repeat", "8", "--delay", "25", "Return"]));
            std::thread::sleep(std::time::Duration::from_millis(rand::random_range(0..250)));
            let process = desktop.game.as_ref().unwrap().id().to_string();
            // Stopping it first leaves the last turn that it showed in the window's title.
            std::process::Command::new("kill").args(["-STOP", &process]).status().unwrap();
            turn_in(&desktop.title()).unwrap()
        });
        desktop.kill();
        let Playable::Save(game) = Playable::open(&shelf.list()[0].path).unwrap() else { panic!("that is no save") };
        behind[shown.saturating_sub(2 * game.turn().0 as usize + game.turn().1.0)] += 1;
        desktop.start(&[]);
        desktop.expect("Main menu");
        desktop.press("Return");
    }
    println!("{KILLS} kills: Continue opened every time, {} of them one order behind", behind[1]);
}

#[cfg(not(target_os = "linux"))]
pub fn crashes() {}
