//! Every screen of the main window, with its requests carried out, but with no window and no graphics card.

use std::time::{Duration, Instant};

use egui::{Key, Shape};
use egui_kittest::{Harness, kittest::Queryable};
use hexmarch::{
    files::Shelf,
    game::{Game, View},
    play::{Next, Play, Screen, Session},
    ui::{Desk, Screens, projector::Projector, theme},
};
use itertools::Itertools;
use tempfile::TempDir;

pub struct State {
    pub play: Play,
    pub projector: Projector,
    pub screen: Screen,
    pub has_quit: bool,
    pub caption: String,
    screens: Screens,
}

pub struct App {
    pub harness: Harness<'static, State>,
    _folder: TempDir,
}

impl App {
    /// In the smallest window, on a game or else on the main menu. `prepare` can first put files among the saves.
    pub fn start(game: Option<Game>, prepare: impl FnOnce(&Shelf)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf { folder: folder.path().join("saves") };
        prepare(&shelf);
        let session = game.map(|game| Session::new(game, None, &shelf));
        let state = State {
            screen: if session.is_some() { Screen::Table } else { Screen::MainMenu },
            play: Play::new(shelf, session),
            projector: Projector::default(),
            has_quit: false,
            caption: String::new(),
            screens: Screens::default(),
        };
        let mut has_fonts = false;
        let frame = move |ui: &mut egui::Ui, state: &mut State| {
            if std::mem::replace(&mut has_fonts, true) { state.frame(ui) } else { theme::install(ui.ctx()) }
        };
        let mut harness = Harness::builder().with_size([1422.0, 800.0]).with_max_steps(2).build_ui_state(frame, state);
        harness.run_steps(3);
        Self { harness, _folder: folder }
    }

    pub fn playing(game: Game) -> Self {
        Self::start(Some(game), |_| {})
    }

    pub fn state(&self) -> &State {
        self.harness.state()
    }

    pub fn session(&self) -> &Session {
        self.state().play.session.as_ref().expect("a game is open")
    }

    pub fn view(&self) -> &View {
        &self.session().view
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(6);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run_steps(6);
    }

    /// Replaces what is in the field that shows `old`.
    pub fn retype(&mut self, old: &str, new: &str) {
        self.harness.get_all_by_value(old).next().unwrap().focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        for letter in new.chars() {
            self.harness.event(egui::Event::Text(letter.into()));
            self.harness.run_steps(2);
        }
    }

    /// All that is written on the screen, a piece to a line.
    pub fn text(&self) -> String {
        let shapes = self.harness.output().shapes.iter();
        shapes
            .filter_map(|clipped| if let Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None })
            .join("\n")
    }

    #[track_caller]
    pub fn run_until(&mut self, mut happened: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !happened(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "waited in vain, at:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        self.run_until(|app| app.text().contains(words) || app.state().caption.contains(words));
        self.harness.run_steps(3);
    }
}

impl State {
    fn frame(&mut self, ui: &mut egui::Ui) {
        self.play.keep_going();
        let mut desk = Desk::new(&self.play.shelf, &mut self.projector);
        self.screens.show(ui, &self.play, self.screen, &mut desk);
        self.caption = desk.caption;
        for request in desk.requests {
            match self.play.serve(request) {
                Some(Next::Show(screen)) => self.screen = screen,
                Some(Next::Exit) => self.has_quit = true,
                None => {}
            }
        }
    }
}
