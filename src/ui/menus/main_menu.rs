//! The title, over a living map.

use std::{collections::HashSet, path::PathBuf};

use egui::{Align2, Color32, Stroke, Ui, vec2};
use itertools::Itertools;

use super::latest::Latest;
use crate::{
    board::{self, Camera, Marches},
    files::{SHIPPED, Shelf, guided_settings},
    game::Settings,
    look::{Pen, Type, palette::*},
    play::{Offer, Request, Screen, Task},
    ui::{
        Desk, Job, dialogs,
        theme::{Action, Button, cut, split},
    },
};

const GUIDED: [(&str, &str); 2] = [("first-command", "Learn to play"), ("first-muster", "Learn Heroes")];

#[derive(Clone, Copy)]
enum Sheet {
    Settings,
    Keys,
}

pub(in crate::ui) struct MainMenu {
    scenery: Offer,
    has_drafts: bool,
    search: Option<Task<Latest>>,
    latest: Latest,
    sheet: Option<Sheet>,
}

impl MainMenu {
    pub fn new(shelf: &Shelf) -> Self {
        let saves = shelf.clone();
        let search = move || {
            saves.tidy();
            Latest::among(&saves.list())
        };
        Self {
            scenery: Offer::of_level(SHIPPED[1].level()),
            search: Some(Task::spawn(search)),
            latest: Latest::default(),
            sheet: None,
            has_drafts: !shelf.drafts().list().is_empty(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, known_damage: &mut HashSet<PathBuf>, desk: &mut Desk) {
        match Task::finished(&mut self.search) {
            Some(Ok(found)) => {
                let untold = found.damaged.iter().filter(|(save, _)| known_damage.insert(save.clone()));
                let notice = untold.map(|(_, fault)| fault).join("\n");
                if !notice.is_empty() {
                    desk.complain(notice);
                }
                self.latest = found;
            }
            Some(Err(crash)) => desk.complain(format!("The saved games could not be looked through. {crash}")),
            None => {}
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
        let mut body = column.shrink2(vec2(80.0, (column.height() - 750.0) / 2.0));
        painter.art("app-icon", None, cut::top(&mut body, 120.0, 4.0).center(), 120.0, Color32::WHITE);
        painter.write(cut::top(&mut body, 76.0, 0.0).center(), Align2::CENTER_CENTER, Type::serif(68.0).of("Hexmarch"));
        let motto = Type::italic(21.0).tint(BRASS).of("Mass combat for the role-playing table");
        painter.write(cut::top(&mut body, 28.0, 24.0).center(), Align2::CENTER_CENTER, motto);
        painter.write(
            column.center_bottom() - vec2(0.0, 8.0),
            Align2::CENTER_BOTTOM,
            Type::SMALL.of(concat!("Version ", env!("CARGO_PKG_VERSION"))),
        );

        let resumable = self.latest.game.is_some();
        if let Some(Offer { view, .. }) = &self.latest.game {
            let (button, note) = (cut::top(&mut body, 48.0, 4.0), cut::top(&mut body, 20.0, 12.0));
            painter.write_within(
                note.center(),
                Align2::CENTER_CENTER,
                Type::NOTE.of(format!("{}, day {}", view.level.setup().title, view.day)),
                note.width(),
            );
            if Button::main("Continue").at(ui, button) {
                desk.requests.extend(self.latest.game.take().map(|offer| Request::Play(offer, Settings::default())));
            }
        }
        let new_game = if resumable || self.search.is_some() {
            Button::new("New game").key(Some(egui::Key::N))
        } else {
            Button::main("New game")
        };
        let choices = [
            (new_game.tip("A level, the campaign or a skirmish, alone or with friends"), Request::Show(Screen::Levels)),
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
            if button.at(ui, cut::top(&mut body, 44.0, 10.0)) {
                desk.ask(request);
            }
        }
        for ((id, label), rect) in GUIDED.into_iter().zip(split::<2>(cut::top(&mut body, 44.0, 10.0))) {
            // A newcomer is pointed to the first.
            if Button::new(label)
                .chosen(!self.latest.any_saves && id == GUIDED[0].0)
                .tip("A short level with a guide")
                .at(ui, rect)
            {
                let play =
                    |offer: Offer| guided_settings(&offer.view.level).map(|settings| Request::Play(offer, settings));
                desk.requests.extend(Offer::open(id.as_ref()).ok().and_then(play));
            }
        }
        let (last, [settings, keys, quit]) = (cut::top(&mut body, 44.0, 10.0), split(cut::top(&mut body, 36.0, 4.0)));
        let editor = Button::new("Level editor").key(Some(egui::Key::E)).tip("Make a level, or bring your own map");
        desk.requests.extend(editor.at(ui, last).then_some(Request::Show(Screen::Editor)));
        let opened = [
            (Button::new("Settings").tip("Size, animations and sound"), settings, Sheet::Settings),
            (Button::of(Action::Controls), keys, Sheet::Keys),
        ];
        let opened = opened
            .into_iter()
            .fold(None, |opened, (button, rect, sheet)| button.at(ui, rect).then_some(sheet).or(opened));
        desk.requests.extend(Button::new("Quit").at(ui, quit).then_some(Request::Quit));
        if self.has_drafts {
            painter.write(
                body.left_top(),
                Align2::LEFT_TOP,
                Type::NOTE.tint(BRASS).of("Unsaved work is waiting in the editor"),
            );
        }
        self.sheet.take_if(|sheet| match sheet {
            Sheet::Settings => dialogs::settings::show(ui.ctx(), &mut desk.projector.preferences),
            Sheet::Keys => dialogs::list_the_keys(ui.ctx()),
        });
        self.sheet = opened.or(self.sheet);
        opened.inspect(|_| ui.ctx().request_repaint());
        desk.edit = desk.dropped.take().map(Job::File);
    }
}
