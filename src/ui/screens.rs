//! Which screen the main window shows, and the dialogs that can come over any of them.

use std::{
    collections::HashSet,
    path::PathBuf,
    time::{Duration, Instant},
};

use egui::Ui;

use super::{
    Desk, Job, Table, Workshop,
    dialogs::{self, UnsavedDialog},
    menus::Menu,
    odds, project,
    projector::Projection,
    theme::Action,
};
use crate::play::{Play, Request, Screen};

#[derive(Default)]
pub struct Screens {
    menu: Option<(Screen, Menu)>,
    table: Table,
    projection: Projection,
    workshop: Workshop,
    /// A job waits here until the game in progress has closed, and its last save is on the disk.
    to_edit: Option<Job>,
    unsaved: Option<UnsavedDialog>,
    /// The damaged saves that the player has been told of.
    known_damage: HashSet<PathBuf>,
    /// When the player was told that quitting would lose work in the editor.
    warned_of_the_draft: Option<Instant>,
}

impl Screens {
    pub fn show(&mut self, ui: &mut Ui, play: &Play, screen: Screen, desk: &mut Desk) {
        if desk.projector.in_main_window {
            self.players_screen(ui, play, desk);
        } else {
            self.own_screen(ui, play, screen, desk);
        }
        if let Some(crash) = odds::take_crash(ui) {
            desk.complain(format!("The odds cannot be given. {crash}"));
        }
        self.guard_the_draft(desk);
        if let Some(unsaved) = &play.unsaved {
            let stays = self.unsaved.get_or_insert_default().show(ui.ctx(), unsaved, desk);
            self.to_edit.take_if(|_| stays);
        } else {
            self.unsaved = None;
        }
        if let Some(session) = &play.session {
            let has_a_dialog = self.table.is_covered() || play.trouble.is_some();
            let is_covered = screen != Screen::Table || (has_a_dialog && !desk.projector.in_main_window);
            if session.is_paused() != is_covered {
                desk.ask(Request::Pause(is_covered));
            }
        }
    }

    fn players_screen(&mut self, ui: &Ui, play: &Play, desk: &mut Desk) {
        desk.framing = project(ui, &mut self.projection, play.session.as_ref(), desk.projector);
        desk.projector.blank ^= Action::Blank.pressed(ui);
        desk.projector.in_main_window = !Action::PlayersView.pressed(ui);
        desk.caption = "The players' screen".into();
    }

    fn own_screen(&mut self, ui: &mut Ui, play: &Play, screen: Screen, desk: &mut Desk) {
        self.menu.take_if(|(shown, _)| *shown != screen);
        match (screen, &play.session) {
            (Screen::Table, Some(session)) => {
                self.table.show(ui, session, desk);
                self.workshop.way_back(ui.ctx(), desk);
            }
            (Screen::Editor, _) => {
                if let Some(job) = self.to_edit.take() {
                    self.workshop.take_up(job, desk);
                }
                self.workshop.show(ui, desk);
            }
            (Screen::Table | Screen::Loading, _) => {}
            _ => {
                let (_, menu) = self.menu.get_or_insert_with(|| (screen, Menu::open(screen, &play.shelf)));
                menu.show(ui, play.session.is_some(), &mut self.known_damage, desk);
                self.workshop.leave();
            }
        }
        if let Some(job) = desk.edit.take() {
            self.to_edit = Some(job);
            desk.ask(Request::CloseGame(Screen::Editor));
        }
        if let Some(trouble) = &play.trouble {
            dialogs::trouble(ui.ctx(), trouble, desk);
        }
    }

    /// The editor's work is safe in its draft, unless that cannot be written. Then the first try to quit only says so.
    fn guard_the_draft(&mut self, desk: &mut Desk) {
        let Some(danger) = self.workshop.danger() else { return };
        let quits = |request: &Request| matches!(request, Request::Quit);
        let is_warned = self.warned_of_the_draft.is_some_and(|when| when.elapsed() < Duration::from_mins(1));
        if desk.requests.iter().any(quits) && !is_warned {
            self.warned_of_the_draft = Some(Instant::now());
            desk.requests.retain(|request| !quits(request));
            let advice = "Your work in the editor is in no file. It is kept by itself as soon as there is room. If you \
                quit again before that, it is lost.";
            desk.complain(format!("{danger}\n{advice}"));
        }
    }
}
