//! The dialogs over a game: its menu, saving, the controls, the briefing and news.

mod keys;
mod menu;
pub(super) mod settings;
mod unsaved;

use egui::{Context, ScrollArea, Ui, vec2};

use super::{
    Desk,
    gm::{GmDesk, seating},
    hand_over,
    heroes::muster::MusterPage,
    hint::Hint,
    map::{objectives, supply},
    reference,
    theme::{GAP, closing_button, dialog, paragraph, pressed, row},
};
use crate::{
    chronicle::Line,
    look::Type,
    play::{Request, Session},
};
pub(super) use keys::list_the_keys;
pub(super) use unsaved::UnsavedDialog;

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
            Self::Menu => return dialog(ctx, "Menu", 320.0, |ui| menu::show(ui, session, desk)),
            Self::Save { name, asked } => {
                return dialog(ctx, "Save game", 440.0, |ui| menu::save(ui, name, asked, session, desk));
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
            Self::Hint(ref mut hint) => hint.show(ctx, session, desk),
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

/// Something to read, with one button. Gives whether it was closed.
fn reading(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = ui.ctx().content_rect().height() - 200.0;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        let pages = f32::from(pressed(ui, egui::Key::PageUp)) - f32::from(pressed(ui, egui::Key::PageDown));
        ui.scroll_with_delta(vec2(0.0, pages * room * 0.8));
        contents(ui);
    });
    ui.add_space(GAP);
    let foot = row(ui, 40.0);
    closing_button(ui, foot, "Continue")
}
