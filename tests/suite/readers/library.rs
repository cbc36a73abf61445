//! The user's own armies and commanders, on disk.

use hexmarch::{
    files::Shelf,
    level::ready_made,
    rules::{Commander, StatBlock},
};
use itertools::Itertools;

#[test]
fn the_library_keeps_replaces_and_removes_and_a_bad_file_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let library = Shelf { folder: folder.path().into() }.library();
    let army = |name: &str, morale| StatBlock { name: name.into(), morale, ..ready_made()[0].clone() };
    let commander = Commander { name: "Oda".into(), charisma: 2, ..Commander::default() };
    library.keep_army(&army("Owls?", 0)).unwrap();
    library.keep_army(&army("Owls*", 1)).unwrap();
    let path = library.keep_army(&army("Owls?", 2)).unwrap();
    library.keep_commander(&commander).unwrap();
    assert!(library.keep_army(&army("", 0)).is_err());
    std::fs::write(path.with_file_name("newer.ron"), "(version: 2, armies: [])").unwrap();

    let contents = library.read();
    assert_eq!(
        contents.armies.iter().map(|kept| kept.item.clone()).collect_vec(),
        [army("Owls*", 1), army("Owls?", 2)]
    );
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
    let path = library.keep_army(&army(0)).unwrap();
    std::fs::rename(&path, path.with_file_name("mine.ron")).unwrap();

    library.keep_army(&army(2)).unwrap();

    assert_eq!(library.read().armies.into_iter().map(|kept| kept.item).collect_vec(), [army(2)]);
}
