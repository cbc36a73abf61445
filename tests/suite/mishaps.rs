//! What can go wrong around a game loses none of it.

use std::fs;

use hexmarch::{
    files::{Playable, Preferences, SHIPPED, Shelf},
    game::{Game, Order, Settings},
    play::{Offer, Session},
};

fn new_game(shelf: &Shelf) -> Session {
    Session::new(Game::new(SHIPPED[0].level(), Settings::default()), None, shelf)
}

fn resumed(shelf: &Shelf) -> Session {
    let path = shelf.list().remove(0).path;
    let Playable::Save(game) = Playable::open(&path).unwrap() else { panic!("that is no save") };
    Session::new(*game, Some(path), shelf)
}

fn turns_ended(shelf: &Shelf, turns: usize) {
    let mut session = new_game(shelf);
    (0..turns).for_each(|_| session.order(Order::EndTurn).unwrap());
}

#[test]
fn two_copies_that_continue_one_game_each_keep_a_save_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    turns_ended(&shelf, 1);

    let [mut first, mut second] = [resumed(&shelf), resumed(&shelf)];
    first.order(Order::EndTurn).unwrap();
    second.order(Order::EndTurn).unwrap();

    assert!(first.notice.is_none() && second.notice.as_ref().unwrap().contains("Another copy"));
    drop((first, second));
    assert_eq!(shelf.list().len(), 2);
    assert!(resumed(&shelf).notice.is_none());
}

#[test]
fn a_damaged_autosave_has_the_one_before_it_to_fall_back_on() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    turns_ended(&shelf, 3);
    let path = shelf.list().remove(0).path;
    fs::write(&path, &fs::read(&path).unwrap()[..5_000]).unwrap();

    assert!(Offer::open(&path).err().unwrap().to_string().contains("Three Bridges"));
    let view = Offer::before(&path).unwrap().view;
    assert_eq!((view.day, view.turn.0), (2, 0));
}

#[test]
fn a_disk_that_takes_nothing_is_reported_once_and_the_game_is_saved_when_it_does() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().join("saves") };
    fs::write(&shelf.folder, "a file where the folder should be").unwrap();
    let mut session = new_game(&shelf);
    (0..2).for_each(|_| session.order(Order::EndTurn).unwrap());
    assert!(session.save_failure().unwrap().to_string().contains("cannot be saved"));
    session.order(Order::EndTurn).unwrap();
    assert!(session.save_failure().is_none());

    fs::remove_file(&shelf.folder).unwrap();
    session.order(Order::EndTurn).unwrap();
    drop(session);
    assert_eq!(resumed(&shelf).view.day, 3);
}

#[test]
fn settings_are_remembered_older_ones_still_open_and_damaged_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, kept) = (
        folder.path().join("settings.ron"),
        Preferences { size_percent: Some(125), volume_percent: 0, ..Preferences::default() },
    );
    kept.write(&path).unwrap();
    assert_eq!(Preferences::read(&path).unwrap(), kept);
    fs::write(&path, "(version: 1, text_percent: 130)").unwrap();
    assert_eq!(Preferences::read(&path).unwrap(), Preferences { text_percent: 130, ..Preferences::default() });
    fs::write(&path, "(version: 1,\nvolume_percent: 900)").unwrap();
    assert!(Preferences::read(&path).unwrap_err().to_string().contains("settings.ron:2: volume_percent is 900"));
}

#[test]
fn the_chronicle_steps_past_the_states_that_are_kept_and_to_either_end() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    turns_ended(&shelf, 4);
    let mut session = resumed(&shelf);
    let steps = [0, -1, -1, isize::MIN, 1, isize::MAX].map(|step| {
        session.review(Some(step));
        while session.past.as_ref().unwrap().is_replaying() {
            session.keep_going();
        }
        session.past.as_ref().map(|past| (past.step, past.view.day)).unwrap()
    });
    assert_eq!(steps, [(4, 3), (3, 2), (2, 2), (0, 1), (1, 1), (4, 3)]);
}

#[test]
fn a_title_in_letters_of_four_bytes_can_still_be_autosaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = Shelf { folder: folder.path().into() }.new_autosave(&"𝔄".repeat(60));
    hexmarch::files::replace(&path, b"").unwrap();
}

#[cfg(unix)]
#[test]
fn a_written_file_has_the_usual_permissions_or_its_old_ones_and_never_replaces_a_pipe() {
    use std::os::unix::fs::PermissionsExt;

    use hexmarch::files::replace;

    let folder = tempfile::tempdir().unwrap();
    let [usual, ours, pipe] = ["usual", "ours", "pipe"].map(|name| folder.path().join(name));
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    replace(&ours, b"new").unwrap();
    assert_eq!(mode(&ours), mode(&usual));
    fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&ours, b"again").unwrap();
    assert_eq!(mode(&ours), 0o640);

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(replace(&pipe, b"").unwrap_err().to_string().ends_with("it is not an ordinary file"));
}
