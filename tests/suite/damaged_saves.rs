//! A save that opens can be drawn, told and played on, however it has been changed.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::LazyLock,
};

use hexmarch::{
    chronicle,
    files::{Shelf, Source},
    game::{
        Audience, Awaiting, Game, Order, Settings,
        gm::{Mind, Override, Seating},
    },
    level::SideId,
    play::Session,
    simulation::{Computers, play_on},
    ui::{self, Desk, projector::Projector, theme},
};
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use regex::Regex;

use crate::{
    properties::{play, shipped},
    support::{Table, army, read_level, read_save, save_text},
};

/// Draws a game as the GM, each side and the players see it, and writes its chronicle.
fn show_everyone(ctx: &egui::Context, game: &Game, shelf: &Shelf) {
    let mut session = Session::new(game.copy(), None, shelf);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1422.0, 800.0)));
    let draw = |screen: &mut dyn FnMut(&mut egui::Ui)| {
        ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, screen).textures_delta.clear();
    };
    for audience in game.level().sides().map(Audience::Side).chain([Audience::Gm]) {
        session.view_as(audience);
        draw(&mut |ui| ui::Table::default().show(ui, &session, &mut Desk::new(shelf, &mut Projector::default())));
    }
    draw(&mut |ui| _ = ui::project(ui, &mut Default::default(), Some(&session), &mut Projector::default()));
    for view in [Audience::Gm, Audience::Players].map(|audience| game.view(audience)) {
        assert!(!chronicle::markdown(&view, &game.seen(&view).collect_vec()).is_empty());
    }
}

fn hand_to_the_computer(game: &Game) -> Game {
    let mut game = Game::branch(&game.record(), 1);
    for side in game.level().sides() {
        game.apply(Order::Seat(Seating::Computer { side, mind: Some(Mind::Captain) })).ok();
    }
    game
}

/// The computer must have an order to give at every step, and the game must move.
fn play_on_a_little(game: &Game) -> Game {
    let (mut game, mut computers) = (hand_to_the_computer(game), Computers::new(1));
    for _ in 0..12 {
        if !matches!(game.awaiting(), Awaiting::Nothing(_)) {
            let given = computers.play(&mut game).unwrap_or_default();
            assert!(!given.is_empty(), "nothing can be done at {:?}", game.awaiting());
        }
    }
    game
}

/// Saves of both rule sets, with fog and without, on the map, in a battle and after one.
fn sound_saves() -> Vec<String> {
    let mut saves = Vec::new();
    for (level, seed) in [(0, 3), (2, 3), (2, 4), (3, 3), (3, 5)] {
        let mut stages = Vec::new();
        play(&mut shipped(level, seed), seed, 600, |game, _| {
            let stage = std::mem::discriminant(&game.awaiting());
            if game.orders_logged().0 > 40 && !stages.contains(&stage) {
                stages.push(stage);
                saves.push(save_text(game));
            }
        });
    }
    saves
}

/// Changes one number, hex, flag or word of a save's state or log, or drops one line of it.
fn damage(save: &str, dice: &mut impl RngExt) -> (String, String) {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""\d+\.\d+"|-?\b\d{1,9}\b|\b(true|false|None|OnMap|Gone|Expected|Movement|Battles)\b|\[[^\[\]\n]+\]|(?m)^ {6,}\(.*\),$"#).unwrap()
    });
    let (state, log) = (save.find("\nstate:").unwrap(), save.find("\npending:").unwrap());
    let part = if dice.random_ratio(3, 4) { state..log } else { log..save.len() };
    let mut values = VALUE.find_iter(&save[part.clone()]).collect_vec();
    // Lists that are changed whole are looked into as well.
    static SCALAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""\d+\.\d+"|-?\b\d{1,9}\b|\b(true|false|None|OnMap|Gone)\b"#).unwrap());
    values.extend(SCALAR.find_iter(&save[part.clone()]));
    let value = values.choose(dice).unwrap();
    let others: &[&str] = match value.as_str().as_bytes()[0] {
        b'"' => &["\"1.1\"", "\"5.5\"", "\"9.7\"", "\"0.0\"", "\"400.400\""],
        b'[' => &["[]"],
        b' ' => &[""],
        b't' | b'f' => &["true", "false"],
        b'N' => &["0", "1", "7", "999", "true", "\"3.3\""],
        b'O' | b'G' | b'E' => &["OnMap", "Gone", "Expected"],
        b'M' | b'B' => &["Movement", "Battles"],
        _ => &["0", "1", "2", "3", "7", "-1", "255", "9999", "2147483647", "-2147483648", "4294967295", "None"],
    };
    let (start, end, other) = (part.start + value.start(), part.start + value.end(), others.choose(dice).unwrap());
    let before = &save[save.floor_char_boundary(start - 70)..start];
    (format!("{}{other}{}", &save[..start], &save[end..]), format!("{before:?} {:.60} to {other}", value.as_str()))
}

/// `DAMAGED_SAVES` sets how many are tried.
#[test]
fn a_damaged_save_is_refused_or_else_can_be_shown_and_played_on() {
    let tries = std::env::var("DAMAGED_SAVES").map_or(250, |tries| tries.parse().unwrap());
    let (saves, folder) = (sound_saves(), tempfile::tempdir().unwrap());
    let shelf = Shelf { folder: folder.path().into() };
    let new_context = || {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        ctx
    };
    let (mut ctx, mut opened, mut failures) = (new_context(), 0, Vec::new());
    // These put the lowest number in a logged roll, and leave a battle with no witnesses.
    let rare = [5_200, 5_607, 10_778];
    for seed in (0..tries).chain(rare) {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (text, change) = damage(saves.choose(dice).unwrap(), dice);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let Ok(game) = read_save(&text) else { return };
            opened += 1;
            show_everyone(&ctx, &game, &shelf);
            play_on_a_little(&game);
        }));
        if outcome.is_err() {
            failures.push(format!("{seed}: {change}"));
            ctx = new_context();
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(opened > tries / 4, "only {opened} opened, so little was tried");
}

#[test]
fn a_battle_is_drawn_though_a_side_has_no_sighting_of_its_enemy() {
    let mut table = Table::on_map("...", &["Blue Orcs 1.1", "Red Elves 1.1"], "options: (fog: true)");
    table.end_turns(1);
    let text = save_text(&table.game);
    let forgotten = Regex::new(r"\(1, 0\): \(hex[^)]*\)")
        .unwrap()
        .replace(&text, r#"(0, 0): (hex: "1.1", day: 1, presence: OnMap, in_sight: true)"#);
    assert_ne!(forgotten, text);
    let view = read_save(&forgotten).unwrap().view(Audience::Players);
    assert_eq!(view.name(table.id("Elves")), "Elves");
    assert!(ui::photograph(&view, [320, 180]).is_some());
}

#[test]
fn computers_fight_a_battle_that_the_side_whose_turn_it_is_cannot_see() {
    let armies = ["Green Owls 12.1", "Blue Orcs 1.1", "Blue Turncoats 1.1"];
    let rest = r#"options: (fog: true), last_day: 2, sides: [(name: "Green"), (name: "Blue"), (name: "Red")]"#;
    let table = Table::on_map("............", &armies, rest);
    let mut game = Game::new(table.game.level().clone(), Settings { gm: true, ..Settings::default() });
    game.apply(Order::Gm(Override::HandOver { force: table.id("Turncoats"), to: SideId(2) })).unwrap();
    game.apply(Order::EndTurn).unwrap();
    assert_eq!((game.turn().1, game.sides_in_battle()), (SideId(0), vec![SideId(1), SideId(2)]));

    assert_eq!(play_on(hand_to_the_computer(&game), 1).unwrap().game.turn().0, 2);
}

#[test]
fn whatever_is_nested_shallowly_enough_for_a_level_opens_from_its_save() {
    let nested =
        |depth: usize, open: &str, middle: &str, close: &str| open.repeat(depth) + middle + &close.repeat(depth);
    let goals = |depth| format!(r#"objectives: [(team: "A", goal: {})]"#, nested(depth, "All([", "DestroyEnemy", "])"));
    let house_rule = |depth| {
        let when = nested(depth, "Not(", "Melee", ")");
        format!(
            r#"catalogue: [(name: "Odd", kind: "tactic", text: "Odd.", effects: [(does: NoAttack, when: [{when}])])]"#
        )
    };
    for part in [&goals as &dyn Fn(usize) -> String, &house_rule] {
        let level = |depth| {
            let army = r#"(side: "A", at: "1.1", army: (name: "Orcs", acr: 3))"#;
            read_level(&format!(
                r#"(version: 1, title: "Deep", map: (terrain: [".."]), sides: [(name: "A"), (name: "B")], armies: [{army}], {})"#,
                part(depth)
            ))
        };
        let deepest = (1..).map_while(|depth| level(depth).ok()).last().unwrap();
        let game = Game::new(deepest, Settings::default());
        assert_eq!(read_save(&save_text(&game)).unwrap().level().setup(), game.level().setup());
        assert!(level(100_000).unwrap_err().to_string().ends_with("level.ron:1: this is nested too deeply"));
    }
}

#[test]
fn a_consumption_past_the_limit_is_refused_as_it_is_read_in_or_checked() {
    let read =
        |consumption: i32| Source::new("orcs.txt", format!("Name: Orcs\nACR: 3\nConsumption: {consumption}")).armies();
    assert!(read(1_000).is_ok());
    assert_eq!(
        read(1_001).unwrap_err().to_string(),
        "orcs.txt:3: consumption is 1001, but must be from 0 to 1000 (in \"Orcs\")"
    );
    let table = Table::battle([army("Orcs").with(|army| army.consumption = Some(1_001))], [army("Elves")]);
    let level = Source::new("orcs.ron", hexmarch::files::level_as_text(table.game.level().setup()));
    assert!(level.checked_document().err().unwrap().to_string().contains("must be from 0 to 1000"));
}

#[test]
fn computers_fight_a_battle_whose_save_says_that_nobody_sees_it() {
    let mut table = Table::on_map("...", &["Blue Orcs 1.1", "Red Elves 1.1"], "options: (fog: true), last_day: 2");
    table.end_turns(1);
    let text = save_text(&table.game);
    let unseen = Regex::new(r"witnesses: \(?\d+\)?")
        .unwrap()
        .replace(&text, |found: &regex::Captures| found[0].replace('3', "0"));
    assert_ne!(unseen, text);
    assert!(play_on(hand_to_the_computer(&read_save(&unseen).unwrap()), 1).is_ok());
}
