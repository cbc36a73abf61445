//! From another tool's map to a battle, in the real window.

use hexmarch::{
    files::{DraftFile, ImportedMap, Playable, Shelf},
    ui::theme,
};

use crate::support::{desktop::Desktop, hex};

#[test]
fn a_map_is_imported_and_given_two_pasted_armies_and_survives_a_crash_to_be_saved_and_played() {
    let mut desktop = Desktop::new();
    let (map, shelf) =
        (desktop.write("vale.txt", &super::vale()), Shelf { folder: desktop.home.path().join("hexmarch/saves") });
    let (setup, window) = (ImportedMap::read(map.as_ref()).unwrap().level(), egui::vec2(1280.0, 720.0));
    let scale = theme::scale_for(window, None);
    let place = |number| (super::panels::place(&setup, (window / scale).into(), number) * scale).into();
    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("e");
    desktop.expect("Level editor");
    desktop.click((580.0, 670.0));
    desktop.xdotool(&["type", &map]);
    desktop.press("Return");
    desktop.expect("Editing Vale, unsaved: imported");
    desktop.press("Return");
    desktop.expect("unsaved –");
    desktop.wait_until("the map", |desktop| desktop.shows_map_at(place("3.3")));

    // Each block is typed and cut, since that puts it on the clipboard with no other program.
    desktop.press("a");
    for (side, block) in [("1", "Name: Wardens\nACR: 6\nOM: +7"), ("2", "Bog Raiders\nhp 9; ACR 2\nDV 12; OM +2")] {
        desktop.press(side);
        desktop.click(place("3.3"));
        desktop.expect(": armies");
        for line in block.lines() {
            desktop.xdotool(&["type", line]);
            desktop.press("Return");
        }
        desktop.xdotool(&["keydown", "ctrl"]);
        ["a", "x", "v", "Return"].into_iter().for_each(|key| desktop.press(key));
        desktop.xdotool(&["keyup", "ctrl"]);
        desktop.expect("unsaved –");
    }
    let drafted = || shelf.drafts().list().pop().map_or(0, |draft| DraftFile(draft.path).read().unwrap().armies.len());
    desktop.wait_until("the draft", |_| drafted() == 2);

    desktop.start(&[]);
    desktop.expect("Main menu");
    desktop.press("e");
    desktop.expect("Level editor");
    desktop.click((150.0, 168.0));
    desktop.expect("Editing Vale, unsaved");
    desktop.press("ctrl+s");
    desktop.expect("Editing Vale, saved");
    let saved = Playable::open(&shelf.levels().named("Vale")).unwrap();
    let armies = saved.level().placements().map(|placed| (&*placed.side, &*placed.army.name, placed.at));
    assert!(armies.eq([("Players", "Wardens", hex("3.3")), ("Foes", "Bog Raiders", hex("3.3"))]));

    desktop.press("F6");
    desktop.expect("Day 1, Players");
    desktop.press("Return");
    desktop.expect("Melee 1");
    desktop.press("F5");
    desktop.expect("Editing Vale, saved");
    assert_eq!(shelf.drafts().list(), []);
}
