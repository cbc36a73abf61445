//! No way out of a game drops an order without asking, and nothing that goes on by itself cannot be stopped.

use std::{fs, path::PathBuf};

use egui::Key;
use hexmarch::{
    files::{Playable, SHIPPED, Shelf},
    game::{Game, Order, Settings, gm::Mind},
    level::SideId,
    play::{Next, Offer, Play, Request, Screen, Session, Task, UnsavedChoice},
};
use tempfile::TempDir;

use crate::support::{App, Table, army};

fn new_game() -> Game {
    Game::new(SHIPPED[0].level(), Settings::default())
}

/// A file where the folder should be stops every save, even for root.
fn break_the_disk(shelf: &Shelf) {
    fs::write(&shelf.folder, "").unwrap();
}

/// A game on day 2, none of which is on the disk.
fn unsaved() -> (Play, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().join("saves") };
    break_the_disk(&shelf);
    let mut play = Play::new(shelf.clone(), Some(Session::new(new_game(), None, &shelf)));
    for _ in 0..2 {
        play.serve(Request::Order(Order::EndTurn));
    }
    play.session.as_mut().unwrap().wait_for_the_disk();
    (play, folder)
}

fn days_saved_in(folder: PathBuf) -> Vec<u32> {
    let day = |path: PathBuf| if let Playable::Save(game) = Playable::open(&path).unwrap() { game.turn().0 } else { 0 };
    Shelf { folder }.list().into_iter().map(|save| day(save.path)).collect()
}

fn ways_out() -> [(Request, Next); 4] {
    [
        (Request::Quit, Next::Exit),
        (Request::CloseGame(Screen::MainMenu), Next::Show(Screen::MainMenu)),
        (Request::CloseGame(Screen::Editor), Next::Show(Screen::Editor)),
        (Request::Play(Offer::of_level(SHIPPED[1].level()), Settings::default()), Next::Show(Screen::Table)),
    ]
}

#[test]
fn every_way_out_saves_again_if_there_is_room_by_then() {
    for (way_out, next) in ways_out() {
        let (mut play, _folder) = unsaved();
        fs::remove_file(&play.shelf.folder).unwrap();
        assert_eq!(play.serve(way_out), Some(next));
        assert_eq!(days_saved_in(play.shelf.folder.clone()), [2]);
    }
}

#[test]
fn every_way_out_asks_first_if_there_is_not() {
    for (way_out, next) in ways_out() {
        let (mut play, folder) = unsaved();
        assert_eq!(play.serve(way_out), None);
        assert_eq!(play.serve(Request::Unsaved(UnsavedChoice::TryAgain)), None);
        assert_eq!(play.serve(Request::Unsaved(UnsavedChoice::SaveIn(play.shelf.folder.clone()))), None);
        assert!(play.unsaved.as_ref().unwrap().failure.to_string().contains("no such folder"));
        assert_eq!(play.session.as_ref().unwrap().view.day, 2);

        let stick = folder.path().join("stick");
        fs::create_dir(&stick).unwrap();
        assert_eq!(play.serve(Request::Unsaved(UnsavedChoice::SaveIn(stick.clone()))), None);
        assert!(play.unsaved.as_ref().unwrap().saved_as.as_ref().unwrap().is_file());
        assert_eq!(play.serve(Request::Unsaved(UnsavedChoice::LeaveAnyway)), Some(next));
        assert_eq!(days_saved_in(stick), [2]);
    }
}

#[test]
fn a_game_that_has_been_saved_under_a_name_is_left_without_a_question() {
    let (mut play, folder) = unsaved();
    play.serve(Request::SaveAs(folder.path().join("kept.ron")));
    assert_eq!(play.serve(Request::Quit), Some(Next::Exit));
}

#[test]
fn a_program_that_is_ended_from_outside_tries_the_save_once_more() {
    let (play, _folder) = unsaved();
    let saves = play.shelf.folder.clone();
    fs::remove_file(&saves).unwrap();
    drop(play);
    assert_eq!(days_saved_in(saves), [2]);
}

#[test]
fn the_menu_owns_up_to_an_unsaved_game_and_its_player_can_stay_or_leave() {
    let mut app = App::start(Some(new_game()), break_the_disk);
    app.press(Key::Enter);
    app.expect("cannot be saved");
    app.press(Key::Enter);
    app.press(Key::Escape);
    app.expect("The latest orders are not saved.");
    app.click("Quit");
    app.expect("This game is not saved");
    app.click("Back to the game");
    assert!(!app.state().has_quit && app.view().turn == SideId(1));
    app.click("Quit");
    app.click("Leave without saving");
    assert!(app.state().has_quit);
}

#[test]
fn resuming_the_game_that_is_open_goes_back_to_it() {
    let mut app = App::playing(new_game());
    app.press(Key::Enter);
    let shelf = app.state().play.shelf.clone();
    app.run_until(|_| !shelf.list().is_empty());
    app.press(Key::Escape);
    app.click("Load game");
    app.expect("the turn of Karsk");
    app.press(Key::Enter);
    app.expect("Day 1, Karsk");
    assert_eq!(app.state().play.trouble, None);
    app.press(Key::Enter);
    app.harness.state_mut().play.session.as_mut().unwrap().wait_for_the_disk();
    assert_eq!(days_saved_in(shelf.folder), [2]);
}

#[test]
fn a_task_that_panics_finishes_with_the_reason() {
    let mut task = Some(Task::<u8>::spawn(|| panic!("no day {}", std::hint::black_box(0))));
    let outcome = (0..60_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        Task::finished(&mut task)
    });
    assert!(outcome.unwrap().unwrap_err().to_string().ends_with("no day 0") && task.is_none());
}

/// Each can be hurt only by a natural 20, and has the hp for 200,000 phases.
fn stalemate(settings: Settings) -> Game {
    let wall = |name| army(name).with(|army| (army.hp, army.dv) = (Some(10_000), Some(90)));
    Game::new(Table::battle([wall("Oak")], [wall("Stone")]).game.level().clone(), settings)
}

#[test]
fn auto_resolve_is_stopped_by_escape_by_its_button_and_by_any_dialog() {
    let against_the_computer = Settings { computers: [(SideId(1), Mind::Warlord)].into(), ..Settings::default() };
    for settings in [against_the_computer, Settings { gm: true, ..Settings::default() }] {
        let mut app = App::playing(stalemate(settings));
        let stops: [fn(&mut App); 3] = [|app| app.press(Key::Escape), |app| app.click("Stop"), |app| app.click("Menu")];
        for stop in stops {
            assert!(!app.text().contains("Save as"), "the key that stops the dice opens no menu");
            let before = app.session().revision;
            app.press(Key::A);
            app.run_until(|app| app.session().revision > before + 1 && app.session().is_rolling_on());
            stop(&mut app);
            let stopped_at = app.session().revision;
            app.harness.run_steps(20);
            assert!(!app.session().is_rolling_on() && app.session().revision == stopped_at);
        }
    }
}

#[test]
fn a_battle_between_computers_waits_under_the_menu() {
    let computers = [(SideId(0), Mind::Recruit), (SideId(1), Mind::Recruit)].into();
    let mut app = App::playing(stalemate(Settings { computers, ..Settings::default() }));
    app.run_until(|app| app.session().revision > 0);
    app.press(Key::Escape);
    let paused_at = app.session().revision;
    for _ in 0..40 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.harness.step();
    }
    assert_eq!(app.session().revision, paused_at);
    app.press(Key::Escape);
    app.run_until(|app| app.session().revision > paused_at);
}
