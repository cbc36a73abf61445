//! The dialogs over a game: its menu, saving, the controls, the briefing and news.

pub(super) mod settings;

use egui::{Align2, Context, ScrollArea, Ui, vec2};

use super::{
    Desk,
    gm::{GmDesk, seating},
    hand_over,
    heroes::muster::MusterPage,
    hint::Hint,
    map::{objectives, supply},
    reference,
    theme::{Action, Button, GAP, cut, dialog, heading, paragraph, pressed, row, split, text_field},
};
use crate::{
    chronicle::Line,
    game::Order,
    look::{Pen, Type, palette::*},
    play::{Request, Screen, Session},
};

pub(super) enum Dialog {
    Menu,
    Save {
        name: String,
        asked: bool,
    },
    Controls,
    Briefing,
    Story(String),
    Muster(MusterPage),
    Gm(Box<GmDesk>),
    Projector,
    Dice,
    Recap(Vec<Line>),
    /// With the words searched for.
    Reference(String),
    Supply,
    Settings,
    Hint(Hint),
}

impl Dialog {
    /// Gives the dialog that is up afterwards.
    pub fn show(mut self, ctx: &Context, session: &Session, desk: &mut Desk) -> Option<Self> {
        let view = &session.view;
        let closed = match self {
            Self::Menu => return dialog(ctx, "Menu", 320.0, |ui| menu(ui, session, desk)),
            Self::Save { name, asked } => {
                return dialog(ctx, "Save game", 440.0, |ui| save(ui, name, asked, session, desk));
            }
            Self::Muster(ref mut page) => page.show(ctx, view, desk),
            Self::Gm(ref mut gm) => gm.show(ctx, session, desk),
            Self::Projector => desk.projector.controls(ctx) || desk.projector.in_main_window,
            Self::Dice => {
                dialog(ctx, "Players and dice", 700.0, |ui| reading(ui, |ui| seating::for_everyone(ui, view, desk)))
            }
            Self::Recap(ref lines) => {
                desk.caption += ": Recap";
                dialog(ctx, "Since your last turn", 560.0, |ui| reading(ui, |ui| hand_over::recap(ui, lines)))
            }
            Self::Reference(ref mut words) => {
                desk.caption += ": Rules";
                reference::show(ctx, view.level.catalogue(), words)
            }
            Self::Hint(ref mut hint) => hint.show(ctx, view, desk),
            Self::Settings => settings::show(ctx, &mut desk.projector.preferences),
            Self::Supply => dialog(ctx, "Supply", 760.0, |ui| reading(ui, |ui| supply::page(ui, view, desk))),
            Self::Controls => list_the_keys(ctx),
            Self::Briefing => {
                dialog(ctx, &view.level.setup().title, 560.0, |ui| reading(ui, |ui| objectives::briefing(ui, view)))
            }
            Self::Story(ref text) => {
                desk.caption += ": News";
                dialog(ctx, &format!("Day {}", view.day), 480.0, |ui| {
                    reading(ui, |ui| drop(paragraph(ui, Type::italic(20.0).of(text))))
                })
            }
        };
        (!closed).then_some(self)
    }
}

pub(super) fn trouble(ctx: &Context, text: &str, desk: &mut Desk) {
    if dialog(ctx, "That did not work", 620.0, |ui| {
        reading(ui, |ui| text.lines().take(200).for_each(|line| drop(paragraph(ui, Type::BODY.of(line)))))
    }) {
        desk.ask(Request::Trouble(None));
    }
}

/// Gives whether it was closed.
pub(super) fn list_the_keys(ctx: &Context) -> bool {
    dialog(ctx, "Controls", 660.0, |ui| reading(ui, controls))
}

/// Something to read, with one button. Gives whether it was closed.
fn reading(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = ui.ctx().content_rect().height() - 200.0;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        let pages = f32::from(pressed(ui, egui::Key::PageUp)) - f32::from(pressed(ui, egui::Key::PageDown));
        ui.scroll_with_delta(vec2(0.0, pages * room * 0.8));
        contents(ui);
    });
    ui.add_space(GAP);
    let button = cut::right(&mut row(ui, 40.0), 170.0, 0.0);
    Button::main("Continue").at(ui, button) || Action::Back.pressed(ui)
}

fn menu(ui: &mut Ui, session: &Session, desk: &mut Desk) -> Option<Dialog> {
    let view = &session.view;
    let pick = |ui: &mut Ui, button: Button| button.show(ui, vec2(ui.available_width(), 40.0));
    paragraph(ui, Type::NOTE.of("The game saves itself after every order."));
    if pick(ui, Button::new("Save as…").tip("Keep a copy that play never changes")) {
        return Some(Dialog::Save { name: format!("{}, day {}", view.level.setup().title, view.day), asked: false });
    }
    if pick(ui, Button::new("Load game").tip("This game stays saved")) {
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
        Button::new("Players and dice")
            .tip("Hand a side to the computer, or have it roll real dice")
            .unless((!shared).then_some(()).ok_or("This can be changed once the battle is over.")),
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
    if pick(ui, Button::new("Main menu").tip("Continue brings you back to this game")) {
        desk.ask(Request::CloseGame);
    }
    if pick(ui, Button::new("Quit").tip("The game is saved")) {
        desk.ask(Request::Quit);
    }
    (!pick(ui, Button::of(Action::Back).label("Resume").brass(true))).then_some(Dialog::Menu)
}

fn save(ui: &mut Ui, mut name: String, mut asked: bool, session: &Session, desk: &mut Desk) -> Option<Dialog> {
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
}
