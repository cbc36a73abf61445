//! The user's own armies and commanders, on disk.

use hexmarch::{
    files::{KeptArmies, Shelf},
    level::ready_made,
    rules::{Commander, StatBlock},
};
use itertools::Itertools;

#[test]
fn the_library_keeps_replaces_and_removes_and_a_bad_file_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let library = Shelf { folder: folder.path().into() }.library();
    let army = |name: &str, morale| StatBlock { name: name.into(), morale, commander: None, ..ready_made()[0].clone() };
    let commander = Commander { name: "Oda".into(), charisma: 2, ..Commander::default() };
    let led = StatBlock { commander: Some(commander.clone()), ..army("Owls*", 1) };
    for army in [army("Owls?", 0), led.clone(), army("Owls?", 2)] {
        library.keep(&[army]).unwrap();
    }
    assert!(library.keep(&[army("", 0)]).is_err());
    std::fs::write(library.read().armies[0].path.with_file_name("newer.ron"), "(version: 2, armies: [])").unwrap();

    let contents = library.read();
    assert_eq!(contents.armies.iter().map(|kept| kept.item.clone()).collect_vec(), [led, army("Owls?", 2)]);
    assert_eq!(contents.commanders[0].item, commander);
    assert!(contents.faults.iter().join("").contains("newer.ron: this file of armies is from a newer Hexmarch"));

    library.remove_army(&contents.armies[0]).unwrap();
    library.remove_commander(&contents.commanders[0]).unwrap();
    assert_eq!((library.read().armies.len(), library.read().commanders.len()), (1, 0));
}

#[test]
fn an_army_is_replaced_whatever_its_file_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let library = Shelf { folder: folder.path().into() }.library();
    let army = |morale| StatBlock { morale, ..ready_made()[0].clone() };
    library.keep(&[army(0)]).unwrap();
    let path = library.read().armies.remove(0).path;
    std::fs::rename(&path, path.with_file_name("mine.ron")).unwrap();

    library.keep(&[army(2)]).unwrap();

    assert_eq!(library.read().armies.into_iter().map(|kept| kept.item).collect_vec(), [army(2)]);
}

#[test]
fn armies_of_one_name_are_each_kept_and_the_count_is_true() {
    let folder = tempfile::tempdir().unwrap();
    let library = Shelf { folder: folder.path().into() }.library();
    let militia = |morale| StatBlock { name: "Militia".into(), morale, ..ready_made()[0].clone() };
    let keep = |morales: &[i32]| {
        let KeptArmies { stored, replaced } =
            library.keep(&morales.iter().copied().map(militia).collect_vec()).unwrap();
        (stored, replaced, library.read().armies.iter().map(|kept| kept.item.morale).sorted().collect_vec())
    };

    assert_eq!(keep(&[1, 2, 2]), (2, 0, vec![1, 2]));
    assert_eq!(keep(&[1, 2]), (2, 0, vec![1, 2]), "keeping them again changes nothing");
    assert_eq!(keep(&[1, 3]), (2, 1, vec![1, 3]), "the one that was changed is replaced");
    assert_eq!(keep(&[4]), (1, 0, vec![1, 3, 4]), "there is no telling which of two is meant");
}

#[test]
fn keeping_ten_times_as_many_armies_is_ten_times_the_work() {
    let work = |armies: usize| {
        let folder = tempfile::tempdir().unwrap();
        let library = Shelf { folder: folder.path().into() }.library();
        let army = |number| StatBlock {
            name: format!("Levy {}", number % (armies / 2)),
            hp: Some(number as i32 + 1),
            ..ready_made()[0].clone()
        };
        let armies = (0..armies).map(army).collect_vec();
        crate::support::bytes_allocated(|| assert_eq!(library.keep(&armies).unwrap().stored, armies.len()))
    };
    // The first call also builds the writer's tables.
    let [_, few, many] = [2, 10, 100].map(work);
    assert!(many < 12 * few, "{few} bytes, and then {many}");
}
