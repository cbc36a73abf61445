//! Undo, saves, replay and the three paces of a battle.

use std::{path::Path, sync::Arc};

use hexmarch::{
    files::{Playable, Preferences, SAVE_VERSION, SHIPPED, Shelf, Source},
    game::{Audience, Awaiting, Game, Order, RULES_REVISION, Reply, Settings},
    level::QuickBattle,
    play::{Pace, Session},
    rules::StatBlock,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::{Table, army, random_order, read_save, save_text};

fn skirmish(settings: Settings) -> Game {
    let troop = |name: &str| StatBlock { name: name.into(), acr: "9".parse().ok(), ..StatBlock::default() };
    let battle = QuickBattle {
        line_ups: [["A", "B", "C"].map(troop).into(), ["D", "E", "F"].map(troop).into()],
        ..QuickBattle::default()
    };
    Game::new(Arc::new(battle.level().unwrap()), settings)
}

fn played(orders: usize) -> Game {
    let mut game = Game::new(SHIPPED[2].level(), Settings { seed: 7, gm: true, ..Settings::default() });
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(7);
    while game.orders_logged().0 < orders
        && let Some(order) = random_order(&game.view(Audience::Gm), &mut dice)
    {
        game.apply(order).ok();
        while game.answer(Reply::Yes).is_ok() {}
    }
    game
}

#[test]
fn a_march_can_be_undone_and_redone_until_another_order_is_given() {
    let mut table = Table::on_map("....", &["Blue Orcs 1.1", "Red Elves 4.1"], "");
    table.march("Orcs", "3.1");
    table.game.undo().unwrap();
    assert_eq!(table.at("Orcs"), "1.1");
    table.game.redo().unwrap();
    assert_eq!(table.at("Orcs"), "3.1");
    table.game.undo().unwrap();
    table.march("Orcs", "2.1");
    assert!(table.game.redo().is_err());
}

#[test]
fn only_a_gm_undoes_a_roll_and_the_same_dice_come_again() {
    let mut game = skirmish(Settings::default());
    let rolled = game.apply(Order::Fight).unwrap();
    assert!(game.undo().unwrap_err().0.contains("Only a GM"));
    game.seat_a_gm();
    game.undo().unwrap();
    assert_eq!(game.apply(Order::Fight).unwrap(), rolled);
}

#[test]
fn undo_reaches_back_to_the_start_even_after_loading() {
    let game = played(130);
    let mut loaded = read_save(&save_text(&game)).unwrap();
    assert!(loaded.orders_logged().0 > 100);
    while loaded.can_undo().is_ok() {
        loaded.undo().unwrap();
    }
    assert_eq!(loaded.snapshot(), played(0).snapshot());
}

#[test]
fn a_game_saved_while_it_waits_for_a_die_goes_on_waiting() {
    let mut table = Table::battle([army("Orcs")], [army("Elves")]);
    table.game.apply(Order::Fight).unwrap();
    table.game.answer(Reply::Die(14)).unwrap();
    table.game = read_save(&save_text(&table.game)).unwrap();
    assert!(
        matches!(table.game.awaiting(), Awaiting::Die(question) if question.roller.force == Some(table.id("Elves")))
    );
    assert!(table.game.answer(Reply::Die(21)).is_err());
    table.game.answer(Reply::Die(12)).unwrap();
    assert_eq!([table.hp("Orcs"), table.hp("Elves")], [25, 23]);
}

#[test]
fn replay_fails_on_a_state_that_the_log_does_not_reach() {
    let text = save_text(&played(0)).replacen("hp: 27", "hp: 26", 1);
    assert!(read_save(&text).unwrap().replay().err().unwrap().0.contains("does not arrive"));
}

#[test]
fn a_save_of_older_rules_opens_as_a_new_starting_point() {
    let text = save_text(&played(20)).replace(&format!("rules_revision: {RULES_REVISION}"), "rules_revision: 0");
    let mut game = read_save(&text).unwrap();
    assert!(game.undo().unwrap_err().0.contains("older release"));
    game.apply(Order::Gm(hexmarch::game::gm::Override::PartyMarker(None))).unwrap();
    let game = read_save(&save_text(&game)).unwrap();
    assert_eq!(game.replay().unwrap().orders_logged(), (1, 20));
}

/// If this fails after a change to the rules, raise `RULES_REVISION` and add a save of the new revision.
#[test]
fn every_released_file_opens_and_saves_of_this_revision_replay() {
    let mut replayed = 0;
    let fixtures = Shelf { folder: Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures") };
    for file in fixtures.list() {
        if let Playable::Save(game) = Playable::open(&file.path).unwrap() {
            replayed += game.replay().unwrap().orders_logged().0;
        }
    }
    assert!(replayed > 100, "no fixture is of revision {RULES_REVISION}");
}

/// Its level has goals nested 30 deep, a picture and a Consumption of 1,001, and so has its autosave.
#[test]
fn everything_in_a_users_folder_of_format_1_opens() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/home-1");
    let shelf = Shelf { folder: home.join("saves") };

    let Playable::Save(game) = Playable::open(&shelf.list()[0].path).unwrap() else { panic!("that is no save") };
    assert_eq!(game.replay().unwrap().turn().0, 2);
    assert!(read_save(&save_text(&game)).unwrap().level().map().backdrop.is_some());
    assert_eq!(Playable::open(&shelf.levels().named("Deep Ford")).unwrap().level().setup(), game.level().setup());
    let library = shelf.library().read();
    assert_eq!(library.faults, []);
    assert_eq!((library.armies[0].item.consumption, &*library.commanders[0].item.name), (Some(1_001), "Ilse Marr"));
    assert_eq!(Source::read(&shelf.musters().named("Our host")).unwrap().muster().unwrap().name, "Our host");
    assert_eq!(Preferences::read(&home.join("settings.ron")).unwrap().size_percent, Some(75));
}

#[test]
#[ignore = "writes to tests/fixtures; run it once for each new format version or rules revision"]
fn add_fixtures_of_this_release() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let name = format!("armies-save-{SAVE_VERSION}-rules-{RULES_REVISION}.ron");
    std::fs::write(folder.join(name), save_text(&played(130))).unwrap();
    for (kind, level) in [("supply", 2), ("heroes", 3)] {
        let mut game = crate::properties::shipped(level, 3);
        crate::properties::play(&mut game, 3, 60, |_, _| {});
        std::fs::write(folder.join(format!("{kind}-save-{SAVE_VERSION}-rules-{RULES_REVISION}.ron")), save_text(&game))
            .unwrap();
    }
}

#[test]
fn the_three_paces_give_the_same_battle_on_the_same_dice() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    let fought = [None, Some(Pace::ToATurningPoint), Some(Pace::ToTheEnd)].map(|pace| {
        let mut session = Session::new(skirmish(Settings { seed: 3, ..Settings::default() }), None, &shelf);
        let mut presses = 0;
        while session.view.awaiting != Awaiting::Aftermath {
            match pace {
                Some(pace) => session.fight(pace, Order::Fight),
                None => session.order(Order::Fight).unwrap(),
            }
            while session.keep_going() {}
            presses += 1;
        }
        (presses, session.view.battle.clone().unwrap().reports)
    });
    assert!(fought[0].1 == fought[1].1 && fought[1].1 == fought[2].1);
    assert!(fought[0].0 > fought[1].0 && fought[1].0 > 1 && fought[2].0 == 1);
    assert_eq!(shelf.list().len(), 3, "each game has an autosave of its own");
}

#[test]
fn an_autosave_goes_on_in_its_own_file_and_a_named_save_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    let named = shelf.named("../Day: 1");
    let play_on = |from: Option<&Path>| {
        let game = from.map_or_else(|| played(0), |path| read_save(&std::fs::read_to_string(path).unwrap()).unwrap());
        let mut session = Session::new(game, from.map(Path::to_owned), &shelf);
        if from.is_none() {
            session.save_as(named.clone());
        }
        session.order(Order::EndTurn).unwrap();
    };
    play_on(None);
    let kept = std::fs::read(&named).unwrap();
    play_on(Some(&shelf.list().iter().find(|save| save.automatic).unwrap().path));
    assert_eq!(shelf.list().len(), 2);
    play_on(Some(&named));
    assert_eq!((shelf.list().len(), std::fs::read(&named).unwrap()), (3, kept));
}

#[test]
fn an_undo_that_must_replay_the_log_does_so_while_the_window_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = played(40);
    let mut session =
        Session::new(read_save(&save_text(&game)).unwrap(), None, &Shelf { folder: folder.path().into() });
    game.undo_a_persons_order().unwrap();

    session.undo().unwrap();
    assert_eq!((session.revision, session.can_undo().is_ok()), (0, false));
    while session.revision == 0 {
        session.keep_going();
    }

    assert_eq!(session.view.recent, game.view(Audience::Gm).recent);
    session.undo().unwrap();
    assert_eq!(session.revision, 2, "the replay has brought the earlier states back");
    session.redo().unwrap();
}
