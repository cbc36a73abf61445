//! The list of every key.

use egui::{Align2, Context, Ui};

use super::reading;
use crate::{
    look::{Pen, Type, palette::*},
    ui::theme::{Action, cut, dialog, heading, row},
};

/// Gives whether it was closed.
pub(in crate::ui) fn list_the_keys(ctx: &Context) -> bool {
    dialog(ctx, "Controls", 660.0, |ui| reading(ui, controls))
}

fn controls(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let line = |ui: &mut Ui, (key, effect): (&str, &str)| {
        let mut rect = row(ui, 19.0);
        ui.painter().write(cut::left(&mut rect, 140.0, 0.0).left_center(), Align2::LEFT_CENTER, Type::STRONG.of(key));
        ui.painter().write_within(
            rect.left_center(),
            Align2::LEFT_CENTER,
            Type::BODY.tint(MUTED).of(effect),
            rect.width(),
        );
    };
    let keys =
        |actions: &[Action]| actions.iter().map(|action| (action.key_name(), action.describe().2)).collect::<Vec<_>>();
    heading(ui, "Anywhere");
    let focus = [("Tab, Enter", "In a menu or a dialog: go to the next control, and use it")];
    keys(&[Action::Controls, Action::Focus]).into_iter().chain(focus).for_each(|control| line(ui, control));
    heading(ui, "On the map");
    let pointer = [
        ("Click", "Select an army, or march the selected one to a hex"),
        ("Right-click", "March to a hex, even onto a friend's counter"),
        ("Shift + arrows", "Point at a hex by keyboard: Space then clicks, and Shift + Space right-clicks"),
        ("Drag, arrows", "Pan; so do two fingers on a trackpad"),
        ("Wheel, + and −", "Zoom; so does a pinch"),
    ];
    pointer.into_iter().chain(keys(&Action::ON_THE_MAP)).for_each(|control| line(ui, control));
    heading(ui, "In battle");
    let picks = [
        ("Click", "Select one of your armies, or make an enemy its target"),
        ("1 to 5", "Pick a strategy; under Heroes, give the GM's word or pick a gambit"),
        ("Enter", "Hide your picks and pass on; the last side rolls"),
    ];
    picks.into_iter().chain(keys(&Action::IN_BATTLE)).for_each(|control| line(ui, control));
    heading(ui, "For the GM");
    keys(&Action::FOR_THE_GM).into_iter().for_each(|control| line(ui, control));
    heading(ui, "In the level editor");
    crate::ui::editor::KEYS.into_iter().for_each(|control| line(ui, control));
}
