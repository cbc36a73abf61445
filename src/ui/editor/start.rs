//! The editor's start page: unsaved work, a new level, another tool's map, or a level to change.

use egui::{Align2, Rect, Ui, vec2};

use super::{
    Job,
    level_page::{RULES, TITLE},
    map_page::{HEX_TOPS, require_size},
};
use crate::{
    files::{DraftFile, SHIPPED, SavedGame, Shelf},
    level::{LevelSetup, RuleSet},
    look::{Pen, Type, palette::*},
    map::{Grid, Hex, MapSetup, Orientation, Stagger, Terrain},
    play::Screen,
    ui::{
        Desk, form,
        menus::{self, ago},
        theme::{Button, FileField, GAP, PADDING, cut, heading, list_row, panel, row, split, takes_dropped_files},
    },
};

pub(super) struct StartPage {
    drafts: Vec<SavedGame>,
    levels: Vec<SavedGame>,
    shipped: Vec<(&'static str, String)>,
    /// The draft whose Discard has been pressed once.
    doomed: Option<usize>,
    title: String,
    rules: RuleSet,
    grid: Grid,
    ground: &'static Terrain,
    file: FileField,
}

impl StartPage {
    pub fn new(shelf: &Shelf) -> Self {
        let titled =
            |file: SavedGame| SavedGame { name: DraftFile(file.path.clone()).title().unwrap_or(file.name), ..file };
        Self {
            drafts: shelf.drafts().list().into_iter().map(titled).collect(),
            levels: shelf.levels().list(),
            shipped: SHIPPED.iter().map(|shipped| (shipped.id, shipped.level().setup().title.clone())).collect(),
            doomed: None,
            title: "New level".into(),
            rules: RuleSet::Armies,
            grid: Grid {
                first: Hex::FIRST,
                columns: 18,
                rows: 16,
                orientation: Orientation::Pointy,
                stagger: Stagger::Even,
            },
            ground: &Terrain::standard()[0],
            file: FileField::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, is_opening: bool, desk: &mut Desk) -> Option<Job> {
        form::guard_escape(ui);
        let page = menus::page(ui, if is_opening { "Opening…" } else { "Level editor" }, Screen::MainMenu, desk);
        ui.painter().rect_filled(page, 0.0, NIGHT);
        let [mut own, mut foreign, mut new] = split(page.shrink(PADDING)).map(|column| column.shrink2(vec2(4.0, 0.0)));
        for (column, title) in
            [(&mut own, "Go on with a level"), (&mut foreign, "Bring a map"), (&mut new, "Begin a new level")]
        {
            panel(ui.painter(), *column, RULE);
            *column = column.shrink(20.0);
            ui.painter().write(
                cut::top(column, 36.0, GAP).left_center(),
                Align2::LEFT_CENTER,
                Type::serif(25.0).of(title),
            );
        }
        let listed = form::column(ui, own, "levels", |ui| self.lists(ui));
        let path = self.bring(ui, foreign).or(desk.dropped.take());
        self.begin(ui, new).or(listed).or(path.map(Job::File))
    }

    fn lists(&mut self, ui: &mut Ui) -> Option<Job> {
        let (mut job, mut discarded) = (None, None);
        (!self.drafts.is_empty()).then(|| heading(ui, "Unsaved work"));
        for (index, draft) in self.drafts.iter().enumerate() {
            let mut rect = row(ui, 48.0);
            let discard = cut::right(&mut rect, 84.0, GAP).shrink2(vec2(0.0, 8.0));
            if entry(ui, rect, &draft.name, &format!("A draft from {}", ago(draft.written))) {
                job = Some(Job::Draft(draft.path.clone()));
            }
            let button = Button::new("Discard").tip("Press it twice to throw this work away for good");
            discarded = form::twice(ui, discard, button, &mut self.doomed, index).or(discarded);
        }
        discarded.into_iter().for_each(|index| DraftFile(self.drafts.remove(index).path).discard());
        let own =
            self.levels.iter().map(|level| (level.path.clone(), &level.name, format!("Saved {}", ago(level.written))));
        let shipped =
            self.shipped.iter().map(|(id, title)| (id.into(), title, "Your changes go into a copy".to_owned()));
        for (title, levels) in [("Your levels", own.collect::<Vec<_>>()), ("The game's levels", shipped.collect())] {
            (!levels.is_empty()).then(|| heading(ui, title));
            for (path, name, note) in levels {
                let rect = row(ui, 48.0);
                job = entry(ui, rect, name, &note).then_some(Job::File(path)).or(job);
            }
        }
        job
    }

    fn bring(&mut self, ui: &mut Ui, mut column: Rect) -> Option<std::path::PathBuf> {
        let (field, kinds) = (cut::bottom(&mut column, 40.0, PADDING), cut::top(&mut column, 270.0, GAP));
        form::column(ui, kinds, "kinds", |ui| {
            for (kind, about) in [
                (
                    "A picture",
                    "Any PNG, JPEG or WebP. Line the grid up with two clicks, and mark a few hexes of each terrain.",
                ),
                (
                    "Text Mapper, Worldographer or a hex key",
                    "With its terrain, settlements, labels, rivers, roads and hex numbers. A key is a spreadsheet.",
                ),
                (
                    "A level or a saved game",
                    "A game in progress can have its map extended and repainted between evenings.",
                ),
            ] {
                heading(ui, kind);
                crate::ui::theme::paragraph(ui, Type::BODY.of(about));
                ui.add_space(GAP);
            }
        });
        let painter = ui.painter();
        painter.rect(column, 8.0, NIGHT, (1.0, BRASS_EDGE), egui::StrokeKind::Inside);
        painter.art("app-icon", None, column.center() - vec2(0.0, 30.0), 96.0, egui::Color32::WHITE);
        painter.write(
            column.center() + vec2(0.0, 44.0),
            Align2::CENTER_CENTER,
            Type::italic(21.0).tint(MUTED).of(if takes_dropped_files() {
                "Drop a file on the window"
            } else {
                "Browse for a file, below"
            }),
        );
        self.file.show(ui, field, "Or type its path")
    }

    fn begin(&mut self, ui: &mut Ui, mut column: Rect) -> Option<Job> {
        let (create, grid) = (cut::bottom(&mut column, 40.0, GAP), &mut self.grid);
        form::column(ui, column, "new", |ui| {
            form::text(ui, TITLE, &mut self.title);
            form::word(ui, RULES, &mut self.rules, RuleSet::ALL);
            form::value(ui, ("Columns", "Hexes from west to east, of 12 miles each"), &mut grid.columns);
            form::value(ui, ("Rows", "Hexes from north to south"), &mut grid.rows);
            form::word(ui, HEX_TOPS, &mut grid.orientation, Orientation::ALL);
            form::pick(ui, ("Ground", "What the map is filled with"), &mut self.ground, Terrain::standard(), |kind| {
                kind.name.clone()
            });
            form::note(ui, "All of this can be changed later.");
        });
        Button::main("Create").tip("Open an empty map").unless(require_size(*grid)).at(ui, create).then(|| {
            let map = MapSetup::drawn(*grid, |_| self.ground.letter);
            Job::Fresh(LevelSetup { rules: self.rules, ..LevelSetup::sandbox(self.title.trim(), map) }.into())
        })
    }
}

fn entry(ui: &Ui, rect: Rect, name: &str, note: &str) -> bool {
    let clicked = list_row(ui, rect, name, false).on_hover_text(Type::sans(13.0).of("Open it in the editor")).clicked();
    menus::listing(ui, rect, name, note);
    clicked
}
