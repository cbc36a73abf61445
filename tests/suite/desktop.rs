//! The real window on a real desktop: chords, the clipboard, the focus, the trash, and a TV that is unplugged.

use std::{thread::sleep, time::Duration};

use hexmarch::{
    files::{SHIPPED, Shelf},
    game::{Audience, Game, Settings},
    rules::Strategy,
    ui::photograph,
};

use crate::{
    support::{Table, army, desktop::Desktop, save_text},
    window::{autosave, orders_saved, place},
};

const TV: i16 = 1280;

fn shelf(desktop: &Desktop) -> Shelf {
    Shelf { folder: desktop.home.path().join("hexmarch/saves") }
}

/// With no pause at all, so that the modifier goes down and up within one frame.
fn chord(desktop: &Desktop, keys: &str) {
    desktop.xdotool(&["key", "--delay", "0", keys, "sleep", "0.4"]);
}

fn players_window(desktop: &Desktop) -> String {
    desktop.xdotool(&["search", "--onlyvisible", "--class", "projector"]).trim().to_owned()
}

/// The share of a monitor that shows, give or take the edges of letters, what the players should see of the first level.
fn likeness_to_the_players_map(desktop: &Desktop, left: i16) -> f32 {
    let view = Game::new(SHIPPED[0].level(), Settings { gm: true, ..Settings::default() }).view(Audience::Players);
    let wanted = photograph(&view, [1280, 720]).unwrap();
    let pairs = wanted.data().as_chunks::<4>().0.iter().zip(desktop.picture(left));
    let alike = pairs.filter(|(wanted, shown)| (0..3).all(|channel| wanted[channel].abs_diff(shown[channel]) <= 2));
    alike.count() as f32 / (1280.0 * 720.0)
}

fn wait_for_the_players_map(desktop: &Desktop, left: i16) {
    desktop.wait_until("the players' map, in its true colours", |desktop| {
        likeness_to_the_players_map(desktop, left) > 0.98
    });
}

#[test]
fn a_stat_block_is_pasted_with_no_field_to_take_it_and_a_name_into_one() {
    let mut desktop = Desktop::with_two_monitors();
    desktop.copy("Name: Salt Wardens\r\nACR: 6\r\n");
    desktop.start(&["play", "three-bridges", "--gm"]);
    desktop.expect("Day 1, Aldermark");
    desktop.xdotool(&["mousemove", "400", "420", "sleep", "0.5"]);
    chord(&desktop, "ctrl+v");
    assert!(desktop.title().contains("Day 1"), "Ctrl+V is not V, which shows the players' screen");
    desktop.press("g");
    desktop.expect(": GM");
    chord(&desktop, "ctrl+v");
    desktop.expect(": armies");
    desktop.press("Return");
    let has_them = |desktop: &Desktop| {
        autosave(desktop)
            .is_some_and(|game| game.view(Audience::Gm).on_map().any(|force| &*force.name == "Salt Wardens"))
    };
    desktop.wait_until("the pasted army", has_them);
    desktop.press("Escape");
    for (keys, is_there) in [("ctrl+z", false), ("ctrl+shift+z", true), ("ctrl+z", false), ("ctrl+y", true)] {
        chord(&desktop, keys);
        desktop.wait_until(keys, |desktop| has_them(desktop) == is_there);
    }

    desktop.copy("Before the storm");
    ["Escape", "Tab", "Return"].into_iter().for_each(|key| desktop.press(key));
    ["ctrl+a", "ctrl+v", "Return"].into_iter().for_each(|keys| chord(&desktop, keys));
    desktop.wait_until("the save", |desktop| shelf(desktop).named("Before the storm").exists());
}

#[test]
fn the_players_window_takes_keys_and_leaves_and_comes_back_with_the_tv() {
    let mut desktop = Desktop::with_two_monitors();
    desktop.start(&["play", "three-bridges", "--gm"]);
    desktop.expect("Day 1, Aldermark");
    // With nothing selected, the players' screen has the level's title.
    desktop.xdotool(&["mousemove", "247", "395", "sleep", "0.5", "click", "3"]);
    desktop.press("p");
    wait_for_the_players_map(&desktop, TV);

    desktop.xdotool(&["windowactivate", "--sync", &players_window(&desktop)]);
    ["f", "k", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.wait_until("a turn to be ended from the players' window", |desktop| orders_saved(desktop) == 1);

    desktop.run("xrandr", "--output DUMMY1 --off");
    desktop.wait_until("the players' window to close", |desktop| players_window(desktop).is_empty());
    desktop.run("xrandr", "--output DUMMY1 --mode hd --right-of DUMMY0");
    // It is still frozen, so it shows neither the title card nor the next turn.
    wait_for_the_players_map(&desktop, TV);

    // A TV that mirrors the GM's monitor has no window of its own to fill, until the desktop is extended again.
    desktop.run("xrandr", "--output DUMMY1 --same-as DUMMY0");
    desktop.wait_until("an ordinary window", |desktop| {
        likeness_to_the_players_map(desktop, 0) < 0.9 && !players_window(desktop).is_empty()
    });
    desktop.run("xrandr", "--output DUMMY1 --right-of DUMMY0");
    wait_for_the_players_map(&desktop, TV);

    desktop.xdotool(&["windowactivate", "--sync", &players_window(&desktop), "key", "alt+F4"]);
    desktop.wait_until("the players' window to be closed by hand", |desktop| players_window(desktop).is_empty());
    desktop.expect("Day 1, Karsk");
}

#[test]
fn a_gm_who_works_on_the_second_monitor_has_the_players_on_the_primary() {
    let mut desktop = Desktop::with_two_monitors();
    desktop.start(&["play", "three-bridges", "--gm"]);
    desktop.expect("Day 1, Aldermark");
    desktop.xdotool(&["mousemove", "247", "395", "sleep", "0.5", "click", "3", "sleep", "0.5"]);
    desktop.xdotool(&["search", "--class", "hexmarch", "windowmove", "1280", "0", "sleep", "1"]);
    desktop.press("p");
    wait_for_the_players_map(&desktop, 0);
}

#[test]
fn a_ping_shows_after_the_app_has_slept() {
    let (mut desktop, level) = (Desktop::new(), SHIPPED[0].level());
    desktop.start(&["play", "three-bridges", "--gm"]);
    desktop.expect("Day 1, Aldermark");
    desktop.press("p");
    desktop.wait_until("the second window", |desktop| !players_window(desktop).is_empty());
    desktop.xdotool(&["windowmove", &players_window(&desktop), "1280", "0"]);
    desktop.expect("Day 1, Aldermark");
    let (x, y) = place(&level, "10.6");
    desktop.xdotool(&["mousemove", &x.round().to_string(), &y.round().to_string()]);
    desktop.wait_until("the players' map", |desktop| desktop.shows_map_at((1980.0, 470.0)));
    // Longer than a ping lasts.
    sleep(Duration::from_secs(4));
    let at_rest = desktop.picture(TV);
    desktop.xdotool(&["key", "x"]);
    desktop.wait_until("the ping", |desktop| desktop.picture(TV) != at_rest);
}

#[test]
fn on_an_azerty_keyboard_the_top_row_picks_a_strategy_and_escape_stops_the_dice() {
    let mut desktop = Desktop::new();
    desktop.run("setxkbmap", "fr");
    let wall = |name| army(name).with(|army| (army.hp, army.dv) = (Some(10_000), Some(90)));
    let table = Table::battle([wall("Oak")], [wall("Stone")]);
    let game = Game::new(table.game.level().clone(), Settings { gm: true, ..Settings::default() });
    desktop.start(&["play", &desktop.write("walls.ron", &save_text(&game))]);
    desktop.expect("Melee 1");
    let strategy =
        |desktop: &Desktop| Some(autosave(desktop)?.view(Audience::Gm).expected_plan(table.id("Oak"))?.strategy);
    for (key, wanted) in ["ampersand", "eacute", "quotedbl", "apostrophe", "parenleft"].into_iter().zip(Strategy::ALL) {
        desktop.press(key);
        desktop.wait_until(key, |desktop| strategy(desktop) == Some(*wanted));
    }

    desktop.xdotool(&["key", "a"]);
    desktop.wait_until("the dice to roll", |desktop| !desktop.title().contains("Melee 1,"));
    desktop.press("Escape");
    desktop.wait_until("the dice to stop", |desktop| {
        let phase = desktop.title();
        sleep(Duration::from_secs(2));
        phase.contains("Melee") && desktop.title() == phase
    });
}

#[test]
fn closing_the_window_on_an_unsaved_game_asks_and_the_save_can_later_go_to_the_trash() {
    let mut desktop = Desktop::with_two_monitors();
    std::fs::create_dir(desktop.home.path().join("hexmarch")).unwrap();
    let in_the_way = desktop.write("hexmarch/saves", "");
    desktop.start(&["play", "three-bridges"]);
    desktop.expect("Day 1, Aldermark");
    desktop.press("Return");
    desktop.expect("Day 1, Karsk");
    desktop.press("alt+F4");
    desktop.expect("This game is not saved");
    std::fs::remove_file(in_the_way).unwrap();
    desktop.press("Return");
    desktop.wait_until("the window to close", |desktop| desktop.title().is_empty());
    assert!(desktop.game.as_mut().unwrap().wait().unwrap().success());
    assert_eq!(orders_saved(&desktop), 1);

    let name = shelf(&desktop).list().remove(0).path.file_name().unwrap().to_owned();
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("l");
    desktop.expect("Load game");
    desktop.press("Delete");
    desktop.press("Return");
    desktop.wait_until("the trash", |desktop| desktop.home.path().join("Trash/files").join(&name).exists());
    assert_eq!(shelf(&desktop).list(), []);
}
