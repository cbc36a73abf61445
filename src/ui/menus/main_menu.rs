//! The title, over a living map.

use egui::{Align2, Color32, Stroke, Ui, vec2};

use crate::{
    board::{self, Camera, Marches},
    files::{FileError, SHIPPED, Shelf},
    game::{Settings, View},
    look::{Pen, Type, palette::*},
    play::{Offer, Request, Screen, Task},
    ui::{
        Desk, Job,
        theme::{Button, GAP, cut},
    },
};

/// How many saves are looked through for an unfinished game.
const RECENT_SAVES: usize = 10;

pub(in crate::ui) struct MainMenu {
    scenery: Offer,
    has_drafts: bool,
    search: Option<Task<Result<Option<Offer>, FileError>>>,
    to_continue: Result<Option<Offer>, FileError>,
}

impl MainMenu {
    pub fn new(shelf: &Shelf) -> Self {
        let saves = shelf.list();
        let newest_unfinished = move || {
            let opened = saves.iter().take(RECENT_SAVES).map(|save| Offer::open(&save.path));
            // A campaign that was left at a victory goes on from there.
            let goes_on = |age: usize, view: &View| view.outcome().is_none() || (age == 0 && view.sequel().is_some());
            opened
                .enumerate()
                .find(|(age, offer)| offer.as_ref().map_or(true, |offer| goes_on(*age, &offer.view)))
                .map(|(_, offer)| offer)
                .transpose()
        };
        Self {
            scenery: Offer::of_level(SHIPPED[1].level()),
            search: Some(Task::spawn(newest_unfinished)),
            to_continue: Ok(None),
            has_drafts: !shelf.drafts().list().is_empty(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if let Some(found) = Task::finished(&mut self.search) {
            self.to_continue = found;
        }
        desk.caption = if self.search.is_none() { "Main menu".into() } else { String::new() };
        let mut screen = ui.max_rect();
        let column = cut::left(&mut screen, 480.0, 0.0);
        let (view, on_map) = (&self.scenery.view, ui.painter().with_clip_rect(screen));
        let camera = Camera::covering(view.level.map().grid, screen.expand(30.0));
        desk.show_terrain(ui, view, camera);
        board::draw_still(&on_map, &camera, view, (&Marches::default(), 0.0));

        let painter = ui.painter();
        painter.fade(column, 0.0, PANEL, NIGHT);
        painter.vline(column.right(), column.y_range(), Stroke::new(2.0, BRASS_EDGE));
        let mut body = column.shrink2(vec2(80.0, (column.height() - 690.0) / 2.0));
        painter.art("app-icon", None, cut::top(&mut body, 132.0, GAP).center(), 132.0, Color32::WHITE);
        painter.write(cut::top(&mut body, 76.0, 0.0).center(), Align2::CENTER_CENTER, Type::serif(68.0).of("Hexmarch"));
        let motto = Type::italic(21.0).tint(BRASS).of("Mass combat for the role-playing table");
        painter.write(cut::top(&mut body, 28.0, 44.0).center(), Align2::CENTER_CENTER, motto);
        painter.write(
            column.center_bottom() - vec2(0.0, 20.0),
            Align2::CENTER_BOTTOM,
            Type::SMALL.of(concat!("Version ", env!("CARGO_PKG_VERSION"))),
        );

        let resumable = !matches!(self.to_continue, Ok(None));
        if resumable {
            let (button, note) = (cut::top(&mut body, 48.0, 4.0), cut::top(&mut body, 20.0, 12.0));
            let about = match &self.to_continue {
                Ok(Some(Offer { view, .. })) => format!("{}, day {}", view.level.setup().title, view.day),
                _ => "The newest save cannot be opened".into(),
            };
            painter.write_within(note.center(), Align2::CENTER_CENTER, Type::NOTE.of(about), note.width());
            if Button::main("Continue").at(ui, button) {
                match &mut self.to_continue {
                    Ok(offer) => {
                        desk.requests.extend(offer.take().map(|offer| Request::Play(offer, Settings::default())))
                    }
                    Err(trouble) => desk.complain(trouble),
                }
            }
        }
        let new_game = if resumable || self.search.is_some() {
            Button::new("New game").key(Some(egui::Key::N))
        } else {
            Button::main("New game")
        };
        let choices = [
            (new_game, Request::Show(Screen::Levels)),
            (
                Button::new("Tonight's battle")
                    .key(Some(egui::Key::T))
                    .tip("Heroes rules: two hosts around your party's fight"),
                Request::Show(Screen::Tonight),
            ),
            (
                Button::new("Quick battle")
                    .key(Some(egui::Key::Q))
                    .tip("Armies rules: weigh the odds of two line-ups, and fight it out with no map"),
                Request::Show(Screen::QuickBattle),
            ),
            (Button::new("Load game").key(Some(egui::Key::L)), Request::Show(Screen::Saves)),
        ];
        for (button, request) in choices {
            if button.at(ui, cut::top(&mut body, 48.0, 12.0)) {
                desk.ask(request);
            }
        }
        let mut last = cut::top(&mut body, 48.0, 4.0);
        let quit = cut::right(&mut last, 100.0, 12.0);
        let editor = Button::new("Level editor").key(Some(egui::Key::E)).tip("Make a level, or bring your own map");
        desk.requests.extend(editor.at(ui, last).then_some(Request::Show(Screen::Editor)));
        desk.requests.extend(Button::new("Quit").at(ui, quit).then_some(Request::Quit));
        if self.has_drafts {
            painter.write(
                body.left_top(),
                Align2::LEFT_TOP,
                Type::NOTE.tint(BRASS).of("Unsaved work is waiting in the editor"),
            );
        }
        desk.edit = desk.dropped.take().map(Job::File);
    }
}
