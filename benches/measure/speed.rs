//! Start-up, memory and the time that orders and commands take.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use hexmarch::{
    files::Source,
    files::{Playable, SaveWriter, Shelf},
    game::Audience,
    game::{Game, Order, Settings},
    level::Level,
    map::Hex,
    play::Session,
};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

#[cfg(target_os = "linux")]
use super::desktop;

/// A square map of blotchy terrain, with two sides' armies scattered over its two halves.
pub fn generated_level(side: usize, armies: usize) -> String {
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

pub fn median(runs: usize, mut measure: impl FnMut() -> Duration) -> String {
    format!("{:.2} ms", (0..runs).map(|_| measure()).sorted().nth(runs / 2).unwrap_or_default().as_secs_f64() * 1e3)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

fn command(arguments: &[&str]) -> String {
    let run =
        || assert!(Command::new(env!("CARGO_BIN_EXE_hexmarch")).args(arguments).output().unwrap().status.success());
    // A slow command is tried fewer times.
    median(if timed(run).as_millis() > 300 { 1 } else { 9 }, || timed(run))
}

fn engine(level: &str, shelf: &Shelf) {
    let game = || Game::new(Playable::open(level.as_ref()).unwrap().level().clone(), Settings::default());
    let mut session = Session::new(game(), None, shelf);
    let turn = || {
        // A person does not give the next order before the last is saved.
        std::thread::sleep(Duration::from_millis(150));
        timed(|| session.order(Order::EndTurn))
    };
    println!("  ending a turn                  {}", median(9, turn));
    let mover = session.view.on_map().find(|force| force.side == session.view.turn).unwrap().id;
    let mut after_a_pause = |work: &dyn Fn(&mut Session)| {
        std::thread::sleep(Duration::from_millis(150));
        timed(|| work(&mut session))
    };
    let march = |session: &mut Session| {
        let route = vec![session.view.reach(&session.view.forces[&mover])[1]];
        session.order(Order::March { force: mover, route }).unwrap();
    };
    let (marches, undos): (Vec<_>, Vec<_>) =
        (0..9).map(|_| (after_a_pause(&march), after_a_pause(&|session| session.undo().unwrap()))).unzip();
    let (mut marches, mut undos) = (marches.into_iter(), undos.into_iter());
    println!(
        "  a march; undoing it           {}; {}",
        median(9, || marches.next().unwrap()),
        median(9, || undos.next().unwrap())
    );
    let view = &session.view;
    let (force, grid) = (view.on_map().next().unwrap(), view.level.map().grid);
    println!(
        "  a route across the map        {}",
        median(5, || timed(|| view.route(force, Hex::new(grid.columns - 1, grid.rows / 4 * 4))))
    );
    let save = shelf.named("measured");
    SaveWriter::default().write(&game().record(), &save).unwrap();
    println!("  `check` of the level          {}", command(&["check", level]));
    let (save, out) = (save.to_str().unwrap(), |name: &str| shelf.folder.join(name).display().to_string());
    println!("  `check`, `replay` of a save   {}, {}", command(&["check", save]), command(&["replay", save]));
    println!("  `chronicle`                   {}", command(&["chronicle", save, "-o", &out("story.html")]));
    println!("  `screenshot`                  {}", command(&["screenshot", save, "-o", &out("picture.png")]));
}

/// The median time between changes of the screen while the map is dragged round in a small circle.
#[cfg(target_os = "linux")]
fn frame_time(desktop: &desktop::Desktop) -> f64 {
    let spot = |step: i32| {
        [500.0 + 60.0 * (step as f32 / 20.0).cos(), 400.0 + 60.0 * (step as f32 / 20.0).sin()]
            .map(|part| part.round().to_string())
    };
    let moves = (0..400)
        .flat_map(|step| ["mousemove".into()].into_iter().chain(spot(step)).chain(["sleep".into(), "0.004".into()]))
        .collect_vec();
    let drag =
        ["mousedown", "1"].into_iter().chain(moves.iter().map(String::as_str)).chain(["mouseup", "1"]).collect_vec();
    let look = || (0..24).map(|step| desktop.pixel((300.0 + 17.0 * step as f32, 400.0))).collect_vec();
    std::thread::scope(|scope| {
        let (dragging, mut last, mut changes) = (scope.spawn(|| desktop.xdotool(&drag)), look(), Vec::new());
        while !dragging.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
            changes.extend((std::mem::replace(&mut last, look()) != last).then(Instant::now));
        }
        let gaps = changes
            .iter()
            .tuple_windows()
            .map(|(one, next)| *next - *one)
            .filter(|gap| gap.as_millis() > 3)
            .sorted()
            .collect_vec();
        gaps.get(gaps.len() / 2).map_or(f64::NAN, |gap| gap.as_secs_f64() * 1e3)
    })
}

/// A game of 100,000 orders: an army that walks to and fro.
fn long_game(shelf: &Shelf) {
    let mut game = Game::new(
        Level::new(Source::new("long", generated_level(16, 40)).level_setup().unwrap()).unwrap().into(),
        Settings::default(),
    );
    while game.orders_logged().0 < 100_000 {
        let view = game.view(Audience::Gm);
        let (enemies, own) = (view.enemy_hexes(view.turn), view.on_map().filter(|force| force.side == view.turn));
        for force in own {
            let home = |hex: &Hex| {
                *hex != force.hex
                    && !enemies.contains(hex)
                    && (hex.column > 8) == (force.side.0 == 1)
                    && view.map.grid.distance(*hex, force.hex) == 1
            };
            view.reach(force)
                .into_iter()
                .find(home)
                .map(|hex| game.apply(Order::March { force: force.id, route: vec![hex] }));
        }
        game.apply(Order::EndTurn).unwrap();
    }
    let save = shelf.named("long");
    SaveWriter::default().write(&game.record(), &save).unwrap();
    let mut session = Session::new(game, None, shelf);
    let mut after_a_pause = |work: &dyn Fn(&mut Session)| {
        median(9, || {
            std::thread::sleep(Duration::from_millis(700));
            timed(|| work(&mut session))
        })
    };
    println!("A log of 100,000 orders, {} MiB", save.metadata().unwrap().len() >> 20);
    println!(
        "  ending a turn; undoing it     {}; {}",
        after_a_pause(&|session| session.order(Order::EndTurn).unwrap()),
        after_a_pause(&|session| session.undo().unwrap())
    );
    println!("  opening the chronicle         {}", median(1, || timed(|| session.review(Some(0)))));
    println!("  `check` of the save           {}", command(&["check", save.to_str().unwrap()]));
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
    for (zoom, clicks) in [("as it opens", ["0", "4"]), ("zoomed out", ["12", "5"]), ("zoomed in", ["12", "4"])] {
        if clicks[0] != "0" {
            desktop.xdotool(&["click", "--repeat", clicks[0], "--delay", "30", clicks[1], "sleep", "1"]);
        }
        println!("  a frame of panning, {zoom:12}{:.0} ms", frame_time(&desktop));
    }
    for (screen, key) in [("the menu", "Escape"), ("the chronicle", "c")] {
        desktop.xdotool(&["key", key, "sleep", "2"]);
        println!("  idle CPU, in {screen:17}{:.1}%", idle(&desktop));
    }
    desktop.press("Escape");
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
    long_game(&Shelf { folder: folder.path().into() });
    let (one, hundred) =
        (write("one.txt", "Name: Levy\nACR: 5\n".into()), write("hundred.txt", "Name: Levy\nACR: 5\n".repeat(100)));
    println!("`army`                          {}", command(&["army", &one]));
    println!("`battle`, a duel                {}", command(&["battle", &one, &one, "--seed", "1"]));
    println!("`battle`, 100 against 100       {}", command(&["battle", &hundred, &hundred, "--seed", "1"]));
    let ten = write("ten.txt", "Name: Guard\nACR: 10\n".into());
    println!("`odds`, a duel at ACR 10        {}", command(&["odds", &ten, &ten]));
    println!("`odds`, 100 against 100         {}", command(&["odds", &hundred, &hundred]));
    println!("`odds --heroic 1000 1000`       {}", command(&["odds", "--heroic", "1000", "1000"]));
    for size in ["21x15", "128x128", "512x512"] {
        println!(
            "`generate`, {size:20}{}",
            command(&["generate", "--seed", "1", "--size", size, "-o", &write("made.ron", String::new())])
        );
    }
    let armed = write("armed.txt", "Name: Trolls\nACR: 5\nResources: improved armor, ranged weapons\nSpecial: darkvision, poison, regeneration 2, rend\n".repeat(100));
    println!("  with six entries each         {}", command(&["battle", &armed, &armed, "--seed", "1"]));
}
