//! Start-up, memory and the time that orders and commands take.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use hexmarch::{
    files::{Playable, SaveWriter, Shelf},
    game::{Game, Order, Settings},
    map::Hex,
    play::Session,
};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

#[cfg(target_os = "linux")]
use super::desktop;

/// A square map of blotchy terrain, with two sides' armies scattered over its two halves.
fn generated_level(side: usize, armies: usize) -> String {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let blotches = (0..side * side).map(|_| b"....cffhmb~"[dice.random_range(0..11)] as char).collect_vec();
    let letter = |column: usize, row: usize| {
        if row.is_multiple_of(4) { '.' } else { blotches[row / 3 * side + (column + row % 2) / 3] }
    };
    let rows = (1..=side).map(|row| (1..=side).map(|column| letter(column, row)).collect::<String>()).collect_vec();
    let army = |number: usize| {
        let (column, row) =
            (dice.random_range(1..=side / 2) + number % 2 * side / 2, dice.random_range(1..=side / 4) * 4);
        format!(
            r#"(side: "{}", at: "{column}.{row}", army: (name: "Army {number}", acr: 5)),"#,
            ["West", "East"][number % 2]
        )
    };
    let armies: String = (0..armies).map(army).collect();
    format!(
        r#"(version: 1, title: "Generated", map: (terrain: {rows:?}), sides: [(name: "West"), (name: "East")], armies: [{armies}])"#
    )
}

fn median(runs: usize, mut measure: impl FnMut() -> Duration) -> String {
    format!("{:.1} ms", (0..runs).map(|_| measure()).sorted().nth(runs / 2).unwrap_or_default().as_secs_f64() * 1e3)
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

fn command(arguments: &[&str]) -> String {
    let run =
        || assert!(Command::new(env!("CARGO_BIN_EXE_hexmarch")).args(arguments).output().unwrap().status.success());
    median(9, || timed(run))
}

fn engine(level: &str, shelf: &Shelf) {
    let game = || Game::new(Playable::open(level.as_ref()).unwrap().level().clone(), Settings::default());
    let mut session = Session::new(game(), None, shelf);
    let turn = || {
        // A person does not give the next order before the last is saved.
        std::thread::sleep(Duration::from_millis(150));
        timed(|| session.order(Order::EndTurn))
    };
    println!("  an order, on the main thread  {}", median(9, turn));
    let view = &session.view;
    let (force, grid) = (view.on_map().next().unwrap(), view.level.map().grid);
    println!(
        "  a route across the map        {}",
        median(5, || timed(|| view.route(force, Hex::new(grid.columns - 1, grid.rows / 4 * 4))))
    );
    let save = shelf.named("measured");
    SaveWriter::default().write(&game().record(), &save).unwrap();
    println!("  `check` of the level          {}", command(&["check", level]));
    println!("  `check` of a save             {}", command(&["check", save.to_str().unwrap()]));
}

#[cfg(target_os = "linux")]
fn window(level: &str) {
    let mut desktop = desktop::Desktop::new();
    let map_is_up = |desktop: &desktop::Desktop| {
        [(300.0, 400.0), (500.0, 300.0), (700.0, 450.0)].into_iter().any(|point| desktop.shows_map_at(point))
    };
    let start_up = || {
        desktop.kill();
        desktop.wait_until("a blank screen", |desktop| !map_is_up(desktop));
        timed(|| {
            desktop.start(&["play", level]);
            desktop.wait_until("the map", map_is_up);
        })
    };
    println!("  `play` to map on screen       {}", median(9, start_up));
    let process = |desktop: &desktop::Desktop, file: &str| {
        std::fs::read_to_string(format!("/proc/{}/{file}", desktop.game.as_ref().unwrap().id())).unwrap()
    };
    let idle = |desktop: &desktop::Desktop| {
        let ticks = || {
            process(desktop, "stat").split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f32>().unwrap()).sum::<f32>()
        };
        let before = ticks();
        std::thread::sleep(Duration::from_secs(5));
        (ticks() - before) / 5.0
    };
    desktop.expect("Day 1");
    desktop.xdotool(&["mousemove", "500", "400", "sleep", "2"]);
    println!("  idle CPU                      {:.1}%", idle(&desktop));
    // The panning comes after, so that the peak includes it.
    desktop.xdotool(&[
        "click", "--repeat", "4", "4", "keydown", "Right", "sleep", "1", "keyup", "Right", "click", "--repeat", "9",
        "5", "sleep", "1",
    ]);
    let peak = process(&desktop, "status")
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u32>().ok());
    println!("  peak memory, after panning    {} MiB", peak.unwrap_or_default() / 1024);
    desktop.start(&["play", level, "--gm"]);
    desktop.expect("Day 1");
    desktop.xdotool(&["key", "p", "sleep", "3"]);
    println!("  idle CPU, with the projector  {:.1}%", idle(&desktop));
}

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let levels = [
        ("The first level", "three-bridges".to_owned()),
        ("128 × 128, 200 armies", write("large.ron", generated_level(128, 200))),
        ("512 × 512, 5,000 armies", write("limits.ron", generated_level(512, 5_000))),
    ];
    for (name, level) in levels {
        println!("{name}");
        #[cfg(target_os = "linux")]
        window(&level);
        engine(&level, &Shelf { folder: folder.path().into() });
    }
    let (one, hundred) =
        (write("one.txt", "Name: Levy\nACR: 5\n".into()), write("hundred.txt", "Name: Levy\nACR: 5\n".repeat(100)));
    println!("`army`                          {}", command(&["army", &one]));
    println!("`battle`, a duel                {}", command(&["battle", &one, &one, "--seed", "1"]));
    println!("`battle`, 100 against 100       {}", command(&["battle", &hundred, &hundred, "--seed", "1"]));
    let armed = write("armed.txt", "Name: Trolls\nACR: 5\nResources: improved armor, ranged weapons\nSpecial: darkvision, poison, regeneration 2, rend\n".repeat(100));
    println!("  with six entries each         {}", command(&["battle", &armed, &armed, "--seed", "1"]));
}
