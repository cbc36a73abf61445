//! The real window: start-up, frames, memory, and each screen's time to open and cost at rest.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use itertools::{Itertools, iproduct};

use super::{
    desktop::Desktop,
    speed::{Sample, median, samples, timed},
};

/// A screen that has not changed for this long is taken to be complete.
const STILL: Duration = Duration::from_millis(1_200);

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    for sample in samples(folder.path()) {
        println!("{}", sample.name);
        map(&sample.level);
        screens(&sample);
    }
}

fn start_up(desktop: &mut Desktop, arguments: &[&str]) -> String {
    let map_is_up = |desktop: &Desktop| {
        [(300.0, 400.0), (500.0, 300.0), (700.0, 450.0)].into_iter().any(|point| desktop.shows_map_at(point))
    };
    median(9, || {
        desktop.kill();
        desktop.wait_until("a blank screen", |desktop| !map_is_up(desktop));
        timed(|| {
            desktop.start(arguments);
            desktop.wait_until("the map", map_is_up);
        })
    })
}

fn map(level: &str) {
    let mut desktop = Desktop::new();
    println!("  `play` to map on screen       {}", start_up(&mut desktop, &["play", level]));
    desktop.expect("Day 1");
    desktop.xdotool(&["mousemove", "500", "400", "sleep", "2"]);
    println!("  idle CPU                      {:.1}%", idle(&desktop));
    for (zoom, clicks) in [("as it opens", ["0", "4"]), ("zoomed out", ["12", "5"]), ("zoomed in", ["12", "4"])] {
        if clicks[0] != "0" {
            desktop.xdotool(&["click", "--repeat", clicks[0], "--delay", "30", clicks[1], "sleep", "1"]);
        }
        println!("  a frame of panning, {zoom:12}{:.0} ms", frame_time(&desktop));
    }
    desktop.xdotool(&[
        "click", "--repeat", "4", "4", "keydown", "Right", "sleep", "1", "keyup", "Right", "click", "--repeat", "9",
        "5", "sleep", "1",
    ]);
    let status = process(&desktop, "status");
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u32>().ok());
    println!("  peak memory, after panning    {} MiB", peak.unwrap_or_default() / 1024);
}

fn screens(sample: &Sample) {
    let mut desktop = Desktop::new();
    let visit = |desktop: &Desktop, (screen, key): (&str, &str)| {
        let (answered, complete) = opening(desktop, key);
        let (busy, idle) = (working(desktop), idle(desktop));
        println!(
            "  {screen:30}answers in {answered:.0?}, complete in {complete:.0?}, works on for {busy:.1?}, idles at {idle:.1}%"
        );
    };
    let visit_and_leave = |desktop: &Desktop, screen| {
        visit(desktop, screen);
        opening(desktop, "Escape");
    };
    desktop.start(&["play", &sample.level, "--gm"]);
    desktop.expect("Day 1");
    sleep(STILL);
    for screen in [
        ("the menu", "Escape"),
        ("the briefing", "b"),
        ("the rules", "F1"),
        ("a hint", "h"),
        ("the GM's desk", "g"),
        ("the chronicle", "c"),
    ] {
        visit_and_leave(&desktop, screen);
    }
    opening(&desktop, "Return");
    visit(&desktop, ("the projector", "p"));

    println!("  start to main menu            {}", start_up(&mut desktop, &[]));
    desktop.expect("Main menu");
    sleep(STILL);
    println!("  the main menu                 idles at {:.1}%", idle(&desktop));
    for screen in [("New game", "n"), ("Quick battle", "q"), ("Tonight's battle", "t")] {
        visit(&desktop, screen);
        desktop.click((1220.0, 25.0));
        desktop.expect("Main menu");
    }
    visit(&desktop, ("Load game", "l"));
    visit(&desktop, ("the editor", "e"));
    desktop.xdotool(&["key", "b", "mousemove", "500", "400", "sleep", "1"]);
    let stroke = ["mousedown", "1", "mousemove", "357", "431", "mousemove", "757", "431", "mouseup", "1"];
    println!("  a stroke of the brush         complete in {:.0?}", changes(&desktop, &stroke).1);

    desktop.start(&["play", &sample.battle, "--gm"]);
    desktop.expect("Day 1");
    sleep(STILL);
    visit(&desktop, ("a battle", "Return"));
}

fn opening(desktop: &Desktop, key: &str) -> (Duration, Duration) {
    changes(desktop, &["key", "--delay", "0", key])
}

/// From some input to the first change of the screen, and to the last.
fn changes(desktop: &Desktop, input: &[&str]) -> (Duration, Duration) {
    let look = || {
        iproduct!(0..16, 0..9)
            .map(|(x, y)| desktop.pixel((37.0 + 80.0 * x as f32, 31.0 + 80.0 * y as f32)))
            .collect_vec()
    };
    let (mut last, began, mut changes) = (look(), Instant::now(), Vec::new());
    desktop.xdotool(input);
    while began.elapsed() < changes.last().map_or(4 * STILL, |&changed| changed + STILL) {
        sleep(Duration::from_millis(2));
        changes.extend((std::mem::replace(&mut last, look()) != last).then(|| began.elapsed()));
    }
    changes.first().copied().zip(changes.last().copied()).unwrap_or_else(|| panic!("{input:?} changed nothing"))
}

fn process(desktop: &Desktop, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{file}", desktop.game.as_ref().unwrap().id())).unwrap()
}

/// The hundredths of a second of CPU that the game uses in a while.
fn ticks_in(desktop: &Desktop, time: Duration) -> f32 {
    let ticks =
        || process(desktop, "stat").split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f32>().unwrap()).sum::<f32>();
    let before = ticks();
    sleep(time);
    ticks() - before
}

/// How much longer a hint is thought over or odds are sharpened, up to ten seconds.
fn working(desktop: &Desktop) -> Duration {
    let step = Duration::from_millis(200);
    step * (0..50).take_while(|_| ticks_in(desktop, step) > 1.0).count() as u32
}

/// As a percentage of one core.
fn idle(desktop: &Desktop) -> f32 {
    ticks_in(desktop, Duration::from_secs(3)) / 3.0
}

/// The median time between changes of the screen while the map is dragged round in a small circle.
fn frame_time(desktop: &Desktop) -> f64 {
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
            sleep(Duration::from_millis(1));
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
