//! The real binary in a real window, at 1280 × 720.

use egui::{Rect, pos2, vec2};
use hexmarch::{
    board::Camera,
    chronicle,
    files::{Playable, SHIPPED, Shelf},
    game::{Audience, Awaiting, Game, News, campaign::Outcome},
    level::Level,
    ui::theme,
};

use crate::support::{Table, army, desktop::Desktop, hex, read_level, save_text};

/// Where a hex is in the window, while the camera has not been moved.
pub fn place(level: &Level, number: &str) -> (f32, f32) {
    let (window, scale) = (vec2(1280.0, 720.0), theme::scale_for(vec2(1280.0, 720.0), None));
    let board = Rect::from_min_max(pos2(0.0, theme::TOP_BAR), pos2(window.x / scale - 340.0, window.y / scale));
    (Camera::opening(level.map().grid, board, None, 0.6).centre_of(hex(number)) * scale).into()
}

pub fn autosave(desktop: &Desktop) -> Option<Game> {
    let newest = Shelf { folder: desktop.home.path().join("hexmarch/saves") }.list().into_iter().next()?;
    if let Playable::Save(game) = Playable::open(&newest.path).unwrap() { Some(*game) } else { None }
}

pub fn orders_saved(desktop: &Desktop) -> usize {
    autosave(desktop).map_or(0, |game| game.orders_logged().0)
}

#[test]
fn a_game_goes_from_the_menu_through_a_march_a_crash_and_a_battle_to_victory() {
    let (mut desktop, level) = (Desktop::new(), SHIPPED[0].level());
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("Return");
    desktop.expect("New game");
    desktop.click((1090.0, 570.0));
    desktop.xdotool(&["type", "Ana"]);
    // Karsk goes from the computer to a person.
    desktop.click((1210.0, 603.0));
    desktop.click((1150.0, 473.0));
    desktop.click((1170.0, 683.0));
    desktop.expect("Day 1, Aldermark");
    desktop.wait_until("the map", |desktop| desktop.shows_map_at(place(&level, "7.7")));

    // Aldermark's three armies each make for a bridge.
    for (orders, bridge) in (1..).zip(["8.6", "8.2", "8.10"]) {
        desktop.click(place(&level, bridge));
        desktop.wait_until("a march to be saved", |desktop| orders_saved(desktop) == orders);
        desktop.press("Tab");
    }
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("Return");
    desktop.expect("Day 1, Aldermark");
    desktop.press("Return");

    // The Ashen Guard marches on Harrowmead. Whoever wins there, Aldermark keeps the other two bridges.
    desktop.expect("Day 1, Karsk");
    desktop.click(place(&level, "8.6"));
    for turn in ["Day 2, Aldermark", "Day 2, Karsk", "Battle of Harrowmead: Melee 1, Karsk"] {
        desktop.press("Return");
        desktop.expect(turn);
    }
    desktop.press("5");
    desktop.press("Return");
    desktop.expect("Melee 1, Aldermark");
    desktop.press("space");
    desktop.expect("Melee 2, Karsk");
    desktop.press("Return");
    desktop.expect("Melee 2, Aldermark");
    desktop.press("a");
    desktop.expect("Aftermath");
    for day in 3..=6 {
        desktop.press("Return");
        desktop.expect(&format!("Day {day}, Aldermark"));
        if day == 6 {
            desktop.expect("News");
            desktop.press("Return");
        }
        desktop.press("Return");
        desktop.expect(&format!("Day {day}, Karsk"));
    }
    desktop.press("Return");
    desktop.expect("Victory for Aldermark");

    desktop
        .wait_until("the end to be saved", |desktop| autosave(desktop).unwrap().view(Audience::Gm).outcome().is_some());
    let game = autosave(&desktop).unwrap();
    let view = game.view(Audience::Gm);
    assert_eq!(view.outcome(), Some(Outcome::Victory(level.team(view.level.side_named("Aldermark").unwrap()))));
    assert!(view.recent.iter().any(|report| matches!(report.news, News::BattleEnded { .. })));
    assert_eq!(game.settings().players[0], "Ana");
    game.replay().unwrap();
    desktop.press("Return");
    desktop.expect("Main menu");
}

#[test]
fn a_broken_file_is_named_in_the_window_and_the_game_in_progress_is_untouched() {
    let mut desktop = Desktop::new();
    let broken = desktop.write("broken.ron", "(version: 1,\ntitle: 3)");
    desktop.start(&["play", "ember-coast"]);
    desktop.expect("Day 1, Aldermark");
    desktop.press("Return");
    desktop.expect("Day 1, Karsk");
    desktop.press("Escape");
    desktop.click((640.0, 236.0));
    desktop.expect("Load game");
    desktop.click((100.0, 690.0));
    desktop.xdotool(&["type", &broken]);
    desktop.press("Return");
    desktop.expect("broken.ron:2: ");
    desktop.press("Escape");
    desktop.expect("Day 1, Karsk");
}

#[test]
fn a_host_is_mustered_on_the_map_and_fights_and_reforms() {
    let mut desktop = Desktop::new();
    let text = r#"(version: 1, title: "Ford", rules: "heroes", map: (terrain: ["......", "......", "......", "......"]),
        sides: [(name: "Us", cause: "just", gold: 200), (name: "Them")],
        sites: [(name: "Dun", kind: "fort", at: "3.3", holder: "Us", buildings: ["barracks"])],
        mercenaries: [(name: "Band", kind: "sworn", points: 5)],
        hosts: [(side: "Us", at: "3.3", name: "Ours", points: 9), (side: "Them", at: "4.3", name: "Theirs", points: 12)])"#;
    let (file, level) = (desktop.write("ford.ron", text), read_level(text).unwrap());
    desktop.start(&["play", &file, "--gm"]);
    desktop.expect("Day 1, Us");
    desktop.press("m");
    desktop.expect("Muster");
    for (orders, button) in (1..).zip([(700.0, 158.0), (700.0, 221.0)]) {
        desktop.click(button);
        desktop.wait_until("the call to arms and the hiring", |desktop| orders_saved(desktop) == orders);
    }
    for screen in ["Day 1, Us –", "Day 1, Them", "Day 2, Us"] {
        desktop.press("Return");
        desktop.expect(screen);
    }
    desktop.click(place(&level, "4.3"));
    desktop.press("Return");
    for (round, key) in (1..).zip(["1", "4", "space"]) {
        desktop.expect(&format!("Round {round}"));
        desktop.press(key);
    }
    desktop.expect("Reforming");
    desktop
        .wait_until("the battle to be saved", |desktop| autosave(desktop).unwrap().awaiting() == Awaiting::Aftermath);
    let view = autosave(&desktop).unwrap().view(Audience::Gm);
    let (battle, clash) = view.clash().unwrap();
    assert_eq!((clash.ranks[0].start, battle.result), (9 + 2 + 1, Some(Some(clash.ranks[0].team))));
    assert_eq!(view.hosts.values().nth(1).unwrap().reformed_points(), 10, "a routed host of 12 loses a fifth");
}

#[test]
fn two_typed_numbers_start_tonights_battle() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("t");
    desktop.expect("Tonight's battle");
    ["7", "Tab", "9", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.expect("Round 1: the GM's call");
    desktop.press("2");
    desktop.wait_until("the round to be saved", |desktop| orders_saved(desktop) == 1);
    let view = autosave(&desktop).unwrap().view(Audience::Gm);
    assert_eq!(view.clash().unwrap().1.ranks.iter().map(|rank| rank.start).collect::<Vec<_>>(), [7, 9]);
}

#[test]
fn the_projector_shows_the_players_map_and_can_be_blanked_frozen_and_closed() {
    let mut desktop = Desktop::new();
    desktop.start(&["play", "three-bridges", "--gm"]);
    desktop.expect("Day 1, Aldermark");
    desktop.press("p");
    let find = |desktop: &Desktop| desktop.xdotool(&["search", "--onlyvisible", "--class", "projector"]);
    desktop.wait_until("the second window", |desktop| !find(desktop).is_empty());
    desktop.xdotool(&["windowmove", find(&desktop).trim(), "1280", "0"]);
    desktop.expect("Day 1, Aldermark");
    let shows_map = |desktop: &Desktop| desktop.shows_map_at((1280.0 + 700.0, 470.0));
    desktop.wait_until("the players' map", shows_map);
    desktop.press("k");
    desktop.wait_until("the title card", |desktop| !shows_map(desktop));
    ["f", "k", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.expect("Day 1, Karsk");
    assert!(!shows_map(&desktop), "frozen, it keeps the title card");
    desktop.press("f");
    desktop.wait_until("the map again", shows_map);
    desktop.press("p");
    desktop.wait_until("the window to close", |desktop| find(desktop).is_empty());
    desktop.press("v");
    desktop.expect("The players' screen");
    desktop.press("v");
    desktop.expect("Day 1, Karsk");
}

#[test]
fn a_battle_is_played_on_typed_dice_by_keyboard_and_survives_a_crash_while_it_waits() {
    let mut desktop = Desktop::new();
    let table = Table::battle([army("Orcs")], [army("Elves").hp(4)]);
    desktop.start(&["play", &desktop.write("table.ron", &save_text(&table.game))]);
    desktop.expect("Melee 1, Attackers");
    desktop.press("Return");
    desktop.expect("Melee 1, Defenders");
    desktop.press("space");
    desktop.expect("Orcs, Offense check, d20+5");
    ["1", "9", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.expect("Elves, Offense check");
    desktop.wait_until("the die to be saved", |desktop| {
        autosave(desktop).is_some_and(|game| !game.view(Audience::Gm).so_far.is_empty())
    });
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("Return");
    desktop.expect("Elves, Offense check");
    desktop.press("Return");
    desktop.expect("Aftermath");
    desktop.wait_until("the battle to be saved", |desktop| orders_saved(desktop) == 2);
    let game = autosave(&desktop).unwrap();
    let view = game.view(Audience::Gm);
    let story = chronicle::html(&view, &game.seen(&view).collect::<Vec<_>>());
    assert!(story.contains("19 + 5 OM = 24 (typed)") && story.matches("(typed)").count() == 1, "{story}");
}

#[test]
fn the_first_chapter_is_played_against_the_computer_on_its_hints_and_leads_to_the_second() {
    let mut desktop = Desktop::new();
    desktop.start(&["play", "fords-of-sarn", "--seed", "1", "--against", "random"]);
    desktop.expect("Day 1, Aldermark");
    let mut advised = String::new();
    let mut step = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        let title = desktop.title();
        if title.contains("News") || title.contains("Aftermath") {
            desktop.press("Return");
        } else if title.contains(": Hint") {
            desktop.press(if title.contains("Battle") { "a" } else { "Return" });
            desktop.title().contains(": Hint").then(|| desktop.press("Escape"));
        } else if title.contains("Aldermark –") && !title.contains("Victory") {
            desktop.press(if std::mem::replace(&mut advised, title.clone()) == title { "Return" } else { "h" });
        }
        title.contains("Victory for Aldermark")
    };
    assert!((0..600).any(&mut step), "the window is called {}", desktop.title());
    desktop.press("Return");
    desktop.expect("Day 1, Aldermark");
    ["Return", "r"].into_iter().for_each(|key| desktop.press(key));
    desktop.wait_until("the second chapter", |desktop| {
        autosave(desktop).is_some_and(|game| game.level().setup().title.contains("Wolfswood"))
    });
    assert_eq!(autosave(&desktop).unwrap().computers().len(), 1);
}

#[test]
fn the_guided_level_is_begun_from_the_menu_and_played_by_keyboard_through_a_rout_and_a_rally() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.expect("Main menu");
    ["Tab", "Tab", "Tab", "Tab", "Tab", "Return"].into_iter().for_each(|key| desktop.press(key));
    desktop.expect("Day 1, Aldermark");
    desktop.xdotool(&[
        "keydown", "shift", "sleep", "0.3", "key", "Right", "sleep", "0.3", "key", "Right", "sleep", "0.3", "keyup",
        "shift", "sleep", "0.3",
    ]);
    ["space", "Return"].into_iter().for_each(|key| desktop.press(key));
    for (screen, key) in [("Melee 1", "a"), ("Aftermath", "Return"), ("Day 2, Aldermark", "Return")] {
        desktop.expect(screen);
        desktop.press(key);
    }
    desktop.wait_until("the third day", |desktop| autosave(desktop).unwrap().turn().0 == 3);
    let view = autosave(&desktop).unwrap().view(Audience::Gm);
    let rallies = view
        .recent
        .iter()
        .filter_map(|report| if let News::RallyCheck { rallied, .. } = report.news { Some(rallied) } else { None });
    assert_eq!(rallies.collect::<Vec<_>>(), [true, false]);
    assert_eq!(view.forces.values().next().unwrap().hex, hex("5.4"));
}

#[test]
fn a_guided_level_opened_by_name_is_played_against_the_recruit() {
    let mut desktop = Desktop::new();
    desktop.start(&["play", "first-muster"]);
    desktop.expect("Day 1");
    desktop.press("Return");
    desktop.wait_until("an autosave", |desktop| autosave(desktop).is_some());
    let game = autosave(&desktop).unwrap();
    assert_eq!((game.settings().seed, game.computers().len()), (1, 1));
}
