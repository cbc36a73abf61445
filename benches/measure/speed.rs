//! The time that orders and commands take.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use hexmarch::{
    files::{Playable, SaveWriter, Shelf, Source},
    game::{Audience, Game, Order, Settings, gm::Override},
    level::{Level, ready_made},
    map::Hex,
    play::Session,
    rules::StatBlock,
};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A square map of blotchy terrain, with two sides' armies scattered over its two halves.
fn generated(side: usize, armies: usize, more_armies: &str) -> String {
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
        r#"(version: 1, title: "Generated", map: (terrain: {rows:?}), sides: [(name: "West"), (name: "East")], armies: [{more_armies}{armies}])"#
    )
}

pub fn generated_level(side: usize, armies: usize) -> String {
    generated(side, armies, "")
}

/// One size of game, as arguments for `play`.
pub struct Sample {
    pub name: &'static str,
    pub level: String,
    /// A level of that size whose first turn ends in a battle.
    pub battle: String,
}

pub fn samples(folder: &Path) -> [Sample; 3] {
    let write = |name: String, text: String| {
        std::fs::write(folder.join(&name), text).unwrap();
        folder.join(name).display().to_string()
    };
    let fighter =
        |(side, number)| format!(r#"(side: "{side}", at: "1.4", army: (name: "{side} {number}", acr: 5, hp: 200)),"#);
    let fighters: String = ["West", "East"].into_iter().cartesian_product(0..3).map(fighter).collect();
    let sample = |name, side: usize, armies: usize| Sample {
        name,
        level: write(format!("{side}.ron"), generated_level(side, armies)),
        battle: write(format!("{side}-battle.ron"), generated(side, armies - 6, &fighters)),
    };
    [
        Sample { name: "A shipped level", level: "three-bridges".into(), battle: "first-command".into() },
        sample("128 × 128, 200 armies", 128, 200),
        sample("512 × 512, 5,000 armies", 512, 5_000),
    ]
}

pub fn median(runs: usize, mut measure: impl FnMut() -> Duration) -> String {
    format!("{:.2} ms", (0..runs).map(|_| measure()).sorted().nth(runs / 2).unwrap_or_default().as_secs_f64() * 1e3)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

pub fn command(arguments: &[&str]) -> String {
    let run =
        || assert!(Command::new(env!("CARGO_BIN_EXE_hexmarch")).args(arguments).output().unwrap().status.success());
    // A slow command is tried fewer times.
    median(if timed(run).as_millis() > 300 { 1 } else { 9 }, || timed(run))
}

fn engine(level: &str, shelf: &Shelf) {
    let game = || Game::new(Playable::open(level.as_ref()).unwrap().level().clone(), Settings::default());
    let mut session = Session::new(game(), None, shelf);
    let turn = || after_its_autosave(&mut session, |session| session.order(Order::EndTurn).unwrap());
    println!("  ending a turn                  {}", median(9, turn));
    let mover = session.view.on_map().find(|force| force.side == session.view.turn).unwrap().id;
    let mut after_a_pause = |work: &dyn Fn(&mut Session)| after_its_autosave(&mut session, work);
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
    println!("  100 undos: median; slowest    {}", hundred_undos(&mut session));
    let view = &session.view;
    let (force, grid) = (view.on_map().next().unwrap(), view.level.map().grid);
    println!(
        "  a route across the map        {}",
        median(5, || timed(|| view.route(force, Hex::new(grid.columns - 1, grid.rows / 4 * 4))))
    );
    let save = shelf.named("measured");
    SaveWriter::default().write(&game().record(), &save).unwrap();
    println!("  `check` of the level          {}", command(&["check", level]));
    let goal = Hex::new(grid.columns - 1, grid.rows / 4 * 4).to_string();
    println!(
        "  `march`                       {}",
        command(&["march", level, "--from", "5.4", "--to", &goal, "--speed", "2"])
    );
    let (save, out) = (save.to_str().unwrap(), |name: &str| shelf.folder.join(name).display().to_string());
    println!("  `check`, `replay` of a save   {}, {}", command(&["check", save]), command(&["replay", save]));
    println!("  `chronicle`                   {}", command(&["chronicle", save, "-o", &out("story.html")]));
    println!("  `screenshot`                  {}", command(&["screenshot", save, "-o", &out("picture.png")]));
}

/// Waits as a person does, who gives no order before the last is saved.
fn after_its_autosave(session: &mut Session, work: impl FnOnce(&mut Session)) -> Duration {
    session.wait_for_the_disk();
    timed(|| work(session))
}

fn hundred_undos(session: &mut Session) -> String {
    session.seat_a_gm();
    for column in (1..=10).cycle().take(100) {
        session.order(Order::Gm(Override::PartyMarker(Some(Hex::new(column, 4))))).unwrap();
    }
    let undos = (0..100).map(|_| after_its_autosave(session, |session| session.undo().unwrap())).sorted().collect_vec();
    format!("{:.2?}; {:.2?}", undos[50], undos[99])
}

fn phase(level: &str, shelf: &Shelf) {
    let level = Playable::open(level.as_ref()).unwrap().level().clone();
    let mut session = Session::new(Game::new(level, Settings { gm: true, ..Settings::default() }), None, shelf);
    session.order(Order::EndTurn).unwrap();
    let fight = || {
        let time = after_its_autosave(&mut session, |session| session.order(Order::Fight).unwrap());
        session.undo().unwrap();
        time
    };
    println!("  a phase of a battle           {}", median(9, fight));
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
    let mut after_a_pause = |work: &dyn Fn(&mut Session)| median(9, || after_its_autosave(&mut session, work));
    println!("A log of 100,000 orders, {} MiB", save.metadata().unwrap().len() >> 20);
    println!(
        "  ending a turn; undoing it     {}; {}",
        after_a_pause(&|session| session.order(Order::EndTurn).unwrap()),
        after_a_pause(&|session| session.undo().unwrap())
    );
    println!("  100 undos: median; slowest    {}", hundred_undos(&mut session));
    println!("  opening the chronicle         {}", median(1, || timed(|| session.review(Some(0)))));
    println!("  `check` of the save           {}", command(&["check", save.to_str().unwrap()]));
}

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let shelf = Shelf { folder: folder.path().into() };
    for sample in samples(folder.path()) {
        println!("{}", sample.name);
        engine(&sample.level, &shelf);
        phase(&sample.battle, &shelf);
    }
    long_game(&shelf);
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
    for side in [20, 128, 512] {
        let hex = |(column, row): (usize, usize)| {
            format!("{column:03}{row:03} {}\n", ["grass", "forest", "hill"][column * row % 3])
        };
        let map = write("map.txt", (1..=side).cartesian_product(1..=side).map(hex).collect());
        println!(
            "`import`, {side:3} × {side:<16}{}",
            command(&["import", &map, "-o", &write("made.ron", String::new())])
        );
    }
    println!(
        "`levels`; `heroic 10 12`        {}; {}",
        command(&["levels"]),
        command(&["heroic", "10", "12", "--seed", "1"])
    );
    println!(
        "`simulate`, 20 games            {}",
        command(&["simulate", "three-bridges", "--games", "20", "--seed", "1"])
    );
    // Only a natural 20 wounds, so it takes 20 phases for each hp.
    for phases in [600, 6_000] {
        let wall = |side| {
            format!(
                r#"(side: "{side}", at: "1.1", army: (name: "{side}", acr: 3, hp: {}, dv: 25, om: 0))"#,
                phases / 20
            )
        };
        let sides = r#"single_battle: true, map: (terrain: ["."]), sides: [(name: "A"), (name: "B")]"#;
        let duel = write(
            "duel.ron",
            format!(r#"(version: 1, title: "Long", {sides}, armies: [{}, {}])"#, wall("A"), wall("B")),
        );
        println!("`simulate`, a duel of {phases:<10}{}", command(&["simulate", &duel, "--games", "1", "--seed", "1"]));
    }
    for armies in [50, 500] {
        let army = |number| StatBlock { name: format!("Levy {number}"), ..ready_made()[0].clone() };
        let (armies, library) =
            ((0..armies).map(army).collect_vec(), Shelf { folder: folder.path().join(armies.to_string()) }.library());
        println!(
            "keeping {:<3} armies              {}",
            armies.len(),
            median(1, || timed(|| _ = library.keep(&armies).unwrap()))
        );
    }
    let armed = write("armed.txt", "Name: Trolls\nACR: 5\nResources: improved armor, ranged weapons\nSpecial: darkvision, poison, regeneration 2, rend\n".repeat(100));
    println!("`battle`, 100 with six entries  {}", command(&["battle", &armed, &armed, "--seed", "1"]));
}
