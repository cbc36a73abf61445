//! Finding, deleting and tidying saves.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use egui::Key;
use hexmarch::{
    files::{Claim, Playable, SHIPPED, SaveWriter, Shelf, earlier_autosave},
    game::{Game, Order, Settings},
    level::Level,
};
use itertools::Itertools;

use crate::{
    readers::backdrops::with_backdrop,
    support::{App, Table},
};

fn autosave(shelf: &Shelf, game: &Game, hours_ago: u64) -> PathBuf {
    let path = shelf.new_autosave(&game.level().setup().title);
    for _ in 0..2 {
        SaveWriter::default().write_autosave(&game.record(), &path).unwrap();
    }
    let written = SystemTime::now() - Duration::from_hours(hours_ago);
    File::options().write(true).open(&path).unwrap().set_modified(written).unwrap();
    path
}

fn over_a_picture() -> Game {
    Game::new(Level::new(with_backdrop(false)).unwrap().into(), Settings::default())
}

fn names_in(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|file| file.unwrap().file_name().display().to_string()).sorted().collect()
}

#[test]
fn continue_finds_an_unfinished_game_behind_any_number_of_finished_ones() {
    let mut finished = Table::on_map("..", &["Blue A 1.1", "Red B 2.1"], "");
    finished.order(Order::EndSandbox, &[]);
    let mut app = App::start(None, |shelf| {
        autosave(shelf, &Game::new(SHIPPED[0].level(), Settings::default()), 100);
        (0..25).for_each(|hours| _ = autosave(shelf, &finished.game, hours));
    });
    app.expect("Three Bridges, day 1");
    app.click("Continue");
    assert_eq!(app.view().level.setup().title, "Three Bridges");
}

#[test]
fn a_damaged_save_is_told_of_once() {
    let mut app = App::start(None, |shelf| {
        fs::create_dir_all(&shelf.folder).unwrap();
        fs::write(shelf.named("Torn"), "(save_version: 1, rules").unwrap();
    });
    app.expect("Torn.ron:1: ");
    app.press(Key::Enter);
    app.press(Key::T);
    app.click("Back");
    app.run_until(|app| app.state().caption == "Main menu");
    assert_eq!(app.state().play.trouble, None);
}

#[test]
fn a_deleted_autosave_is_whole_in_the_trash_and_its_picture_goes_with_the_last_save_that_names_it() {
    let (folder, trash) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let shelf = Shelf { folder: folder.path().into() };
    let to_trash =
        |path: &Path| fs::rename(path, trash.path().join(path.file_name().unwrap())).map_err(|cause| cause.to_string());
    let [first, second] = [1, 2].map(|hours| autosave(&shelf, &over_a_picture(), hours));
    let pictures = || names_in(&first.with_file_name("pictures")).len();

    let claim = Claim::on(&first).unwrap();
    assert!(shelf.delete_by(&first, to_trash).unwrap_err().to_string().contains("being played"));
    drop(claim);
    assert!(shelf.delete_by(&first, |_| Err("it is full".into())).is_err() && Playable::open(&first).is_ok());
    shelf.delete_by(&first, to_trash).unwrap();
    assert_eq!((pictures(), Playable::open(&second).is_ok()), (1, true));

    fs::remove_file(&second).and_then(|()| fs::write(&second, "torn")).unwrap();
    shelf.delete_by(&second, to_trash).unwrap();
    assert_eq!(pictures(), 0);
    assert_eq!(names_in(first.parent().unwrap()), ["pictures", "pictures.guard"]);
    for good_copy in [first, earlier_autosave(&second)] {
        let restored = Playable::open(&trash.path().join(good_copy.file_name().unwrap())).unwrap();
        assert!(restored.level().map().backdrop.is_some());
    }
}

#[test]
fn the_game_itself_removes_only_pictures_and_locks_that_no_save_refers_to() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    let save = autosave(&shelf, &over_a_picture(), 1);
    let (beside, pictures) = (|name: &str| save.with_file_name(name), save.with_file_name("pictures"));
    let unused = [pictures.join("ab".repeat(32)), beside("Crashed #1.lock")];
    let kept = [pictures.join("my map.png"), beside("notes.txt"), save.with_extension("lock")];
    unused.iter().chain(&kept).for_each(|file| fs::write(file, "").unwrap());
    let _new_game = Claim::on(&beside("New #2.ron")).unwrap();

    shelf.tidy();
    assert!(unused.iter().all(|file| !file.exists()) && kept.iter().all(|file| file.exists()));
    assert!(beside("New #2.lock").exists() && Playable::open(&save).is_ok());

    fs::remove_file(&save).unwrap();
    shelf.tidy();
    assert!(Playable::open(&earlier_autosave(&save)).is_ok(), "the earlier autosave still names the picture");
}
