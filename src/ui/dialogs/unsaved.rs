//! Asks what to do before a game that cannot be saved is left.

use std::path::Path;

use egui::Context;

use crate::{
    look::{Type, palette::*},
    play::{Request, Unsaved, UnsavedChoice},
    ui::{
        Desk,
        theme::{Action, Button, FileField, dialog, paragraph, row, split},
    },
};

pub(in crate::ui) struct UnsavedDialog {
    folder: FileField,
}

impl Default for UnsavedDialog {
    fn default() -> Self {
        Self { folder: FileField::for_a_folder() }
    }
}

impl UnsavedDialog {
    /// Gives whether the player has chosen to stay in the game.
    pub fn show(&mut self, ctx: &Context, unsaved: &Unsaved, desk: &mut Desk) -> bool {
        if let Some(file) = &unsaved.saved_as {
            say_where(ctx, file, desk);
            return false;
        }
        desk.caption = "This game is not saved".into();
        let choice = dialog(ctx, "This game is not saved", 620.0, |ui| {
            paragraph(ui, Type::BODY.tint(BAD).of(unsaved.failure.to_string()));
            let advice = "If you leave now, every order since the last good save is lost. Make room on the disk and try \
                again, or save the game in another folder.";
            paragraph(ui, Type::BODY.of(advice));
            let line = row(ui, 36.0);
            let elsewhere = self.folder.show(ui, line, "The path of another folder").map(UnsavedChoice::SaveIn);
            let buttons = [
                (Button::of(Action::Back).label("Back to the game"), UnsavedChoice::Stay),
                (Button::new("Leave without saving"), UnsavedChoice::LeaveAnyway),
                (Button::main("Try again"), UnsavedChoice::TryAgain),
            ];
            let mut choice = None;
            for ((button, meaning), rect) in buttons.into_iter().zip(split::<3>(row(ui, 40.0))) {
                if button.at(ui, rect) {
                    choice = Some(meaning);
                }
            }
            elsewhere.or(choice)
        });
        let stays = matches!(choice, Some(UnsavedChoice::Stay));
        desk.requests.extend(choice.map(Request::Unsaved));
        stays
    }
}

fn say_where(ctx: &Context, file: &Path, desk: &mut Desk) {
    desk.caption = "This game is saved".into();
    dialog(ctx, "This game is saved", 620.0, |ui| {
        paragraph(ui, Type::STRONG.of(file.display().to_string()));
        paragraph(ui, Type::BODY.of("To go on with it, open that file under Load game. Continue has an older save."));
        let line = row(ui, 40.0);
        if Button::main("Leave").at(ui, line) {
            desk.ask(Request::Unsaved(UnsavedChoice::LeaveAnyway));
        }
    });
}
