//! The menu of a game in progress, and saving under a name.

use egui::{Ui, vec2};

use super::{Dialog, reading};
use crate::{
    game::Order,
    look::{Type, palette::*},
    play::{Request, Screen, Session},
    ui::{
        Desk,
        theme::{Action, Button, paragraph, row, split, text_field},
    },
};

pub(super) fn show(ui: &mut Ui, session: &Session, desk: &mut Desk) -> Option<Dialog> {
    let view = &session.view;
    let pick = |ui: &mut Ui, button: Button| button.show(ui, vec2(ui.available_width(), 40.0));
    let (state, tip) = if session.is_unsaved() {
        (
            Type::NOTE.tint(BAD).of("The latest orders are not saved."),
            "It tries to save again, and asks before anything is lost",
        )
    } else {
        (
            Type::NOTE.of("The game saves itself after every order."),
            "The game is saved, and Continue brings you back to it",
        )
    };
    paragraph(ui, state);
    if pick(ui, Button::new("Save as…").tip("Keep a copy that play never changes")) {
        return Some(Dialog::Save { name: format!("{}, day {}", view.level.setup().title, view.day), asked: false });
    }
    if pick(ui, Button::new("Load game").tip("Open another game, or delete old ones")) {
        desk.ask(Request::Show(Screen::Saves));
        return None;
    }
    // While the sides share a battle's screen, neither may open its own map.
    let shared = view.sight.is_some() && !view.gm && view.battle.is_some();
    if pick(
        ui,
        Button::of(Action::Chronicle).unless((!shared).then_some(()).ok_or("It can be read once the battle is over.")),
    ) {
        desk.ask(Request::Review(Some(0)));
        return None;
    }
    if pick(
        ui,
        Button::new("Players and dice").tip("Hand a side to the computer, or have it roll real dice").unless(
            (!shared || session.computer_is_stuck())
                .then_some(())
                .ok_or("This can be changed once the battle is over."),
        ),
    ) {
        return Some(Dialog::Dice);
    }
    if !view.gm
        && pick(
            ui,
            Button::new("Switch to GM mode")
                .tip("For the rest of this game. The GM sees every secret, and can change anything"),
        )
    {
        desk.ask(Request::BecomeGm);
        return None;
    }
    if view.realm.is_none() && pick(ui, Button::of(Action::Rules)) {
        return Some(Dialog::Reference(String::new()));
    }
    let [keys, settings] = split(row(ui, 40.0));
    if Button::of(Action::Controls).at(ui, keys) {
        return Some(Dialog::Controls);
    }
    if Button::new("Settings").tip("Size, animations and sound").at(ui, settings) {
        return Some(Dialog::Settings);
    }
    if view.open_ended && pick(ui, Button::new("End this game").unless(view.check(&Order::EndSandbox))) {
        desk.order(Order::EndSandbox);
        return None;
    }
    if pick(ui, Button::new("Main menu").tip(tip)) {
        desk.ask(Request::CloseGame(Screen::MainMenu));
    }
    if pick(ui, Button::new("Quit").tip(tip)) {
        desk.ask(Request::Quit);
    }
    (!pick(ui, Button::of(Action::Back).label("Resume").brass(true))).then_some(Dialog::Menu)
}

pub(super) fn save(
    ui: &mut Ui,
    mut name: String,
    mut asked: bool,
    session: &Session,
    desk: &mut Desk,
) -> Option<Dialog> {
    let path = desk.shelf.named(&name);
    if asked && session.saved_to() == Some(&path) {
        let saved = Type::STRONG.tint(GOOD).of("Saved as ").then(Type::BODY, path.display().to_string());
        return (!reading(ui, |ui| drop(paragraph(ui, saved)))).then_some(Dialog::Save { name, asked });
    }
    let rect = row(ui, 36.0);
    let field = text_field(ui, rect, &mut name, "A name for this save");
    let taken = path.exists();
    let note = if taken {
        Type::NOTE.tint(BAD).of("A save of this name exists, and will be replaced.")
    } else {
        Type::NOTE.of("It will be listed under Load game.")
    };
    paragraph(ui, note);
    let [back, confirm] = split(row(ui, 40.0));
    let named = if name.trim().is_empty() { Err("Give the save a name.") } else { Ok(()) };
    if Button::main(if taken { "Replace" } else { "Save" }).unless(named).at(ui, confirm) && !field.changed() {
        desk.ask(Request::SaveAs(path));
        asked = true;
    } else if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
    Some(if Button::of(Action::Back).at(ui, back) { Dialog::Menu } else { Dialog::Save { name, asked } })
}
