//! The level editor: its start page, the ways into it, and the way back from a trial game.

mod canvas;
mod draft;
mod drawing;
mod events;
mod examples;
mod faults;
mod forces;
mod goals;
mod hex_page;
mod level_page;
mod line_up;
mod map_page;
mod pages;
mod screen;
mod sides;
mod start;
mod stroke;
mod terrain_names;
mod tools;

use std::path::PathBuf;

use egui::{Area, Context, Key, vec2};

use super::{
    Desk,
    theme::{Button, TOP_BAR},
};
use crate::{
    files::FileError,
    level::LevelSetup,
    map::Map,
    play::{Opened, Request, Screen, Task, Workpiece},
    rules::Faults,
};
use line_up::{LineUp, Verdict};
use screen::{Editor, Exit};
use start::StartPage;

/// For the list of keys. Those of the tools and the pages are on their buttons.
pub(super) const KEYS: [(&str, &str); 5] = [
    ("Shift + arrows", "Point at a hex by keyboard"),
    ("Space", "Use the tool there; begin or end a river or a road"),
    ("Shift + Space", "Begin a drag: Shift + arrows carry it on, and Space lets go"),
    ("Enter, Tab", "Go to the page beside the map; go to the next control"),
    ("Esc", "Let go of a drag or a control, or else close the level"),
];

/// Something to open in the editor.
pub enum Job {
    File(PathBuf),
    Draft(PathBuf),
    Fresh(Box<LevelSetup>),
}

/// It outlives its screen, so that a level is still open after a game has been tried on it.
#[derive(Default)]
pub struct Workshop {
    start: Option<StartPage>,
    opening: Option<Task<Result<Opened, FileError>>>,
    line_up: Option<LineUp>,
    editor: Option<Editor>,
    /// The game at the table is a trial of the open level.
    on_trial: bool,
}

impl Workshop {
    /// The level that is open, as it stands.
    #[must_use]
    pub fn setup(&self) -> Option<&LevelSetup> {
        self.editor.as_ref().map(|editor| &editor.draft.setup)
    }

    /// Why the open level's unsaved work is not on the disk.
    pub(super) fn danger(&self) -> Option<FileError> {
        self.editor.as_ref()?.draft.danger()
    }

    /// Closes what is open, whose draft is then on the disk, and opens something else.
    pub fn take_up(&mut self, job: Job, desk: &Desk) {
        self.editor.take_if(|open| open.draft.danger().is_none());
        self.line_up = None;
        self.open(job, desk);
    }

    fn open(&mut self, job: Job, desk: &Desk) {
        let shelf = desk.shelf.clone();
        self.opening = Some(Task::spawn(move || match job {
            Job::File(path) => Opened::file(&path, &shelf),
            Job::Draft(path) => {
                Workpiece::of_draft(crate::files::DraftFile(path)).map(|piece| Opened::Level(piece.into()))
            }
            Job::Fresh(setup) => {
                Ok(Opened::Level(Workpiece { saved: Some(*setup.clone()), ..Workpiece::unsaved(*setup) }.into()))
            }
        }));
    }

    pub fn show(&mut self, ui: &mut egui::Ui, desk: &mut Desk) {
        if let Some(opened) = Task::outcome(&mut self.opening) {
            opened.and_then(|opened| self.receive(opened, desk)).unwrap_or_else(|trouble| desk.complain(trouble));
        }
        let before = (self.editor.is_some(), self.line_up.is_some());
        let job = match (&mut self.line_up, &mut self.editor) {
            (Some(line_up), _) => {
                line_up.show(ui, desk).into_iter().for_each(|verdict| self.lined_up(verdict, desk));
                None
            }
            (_, Some(editor)) => match editor.show(ui, desk) {
                Some(Exit::Open(path)) => Some(Job::File(path)),
                Some(Exit::Trial) => {
                    self.on_trial = true;
                    None
                }
                Some(Exit::Close) => {
                    (self.editor, self.start, self.on_trial) = (None, None, false);
                    None
                }
                None => None,
            },
            _ => self.start.get_or_insert_with(|| StartPage::new(desk.shelf)).show(ui, self.opening.is_some(), desk),
        };
        if before != (self.editor.is_some(), self.line_up.is_some()) || job.is_some() {
            ui.ctx().request_repaint();
        }
        job.into_iter().for_each(|job| self.open(job, desk));
    }

    fn receive(&mut self, opened: Opened, desk: &Desk) -> Result<(), FileError> {
        match opened {
            Opened::Level(piece) if self.editor.as_ref().is_some_and(|open| open.draft.is_of(&piece.origin)) => {}
            Opened::Level(piece) => self.edit(*piece, desk)?,
            Opened::Map(map) => {
                self.edit(Workpiece::unsaved(map.level()), desk)?;
                let summary = map.summary();
                let has_news = !(summary.unknown.is_empty() && summary.notes.is_empty());
                if let Some(editor) = self.editor.as_mut().filter(|_| has_news) {
                    editor.imported = Some(terrain_names::TerrainNames::of(*map));
                }
            }
            Opened::Picture(picture, title) => self.line_up = Some(LineUp::new(picture, title)),
            Opened::Armies(armies) => {
                let homeless = || FileError::new("Stat blocks", "open a level first, and then add them to it");
                self.editor.as_mut().ok_or_else(homeless)?.offer_armies(armies);
            }
        }
        Ok(())
    }

    fn edit(&mut self, piece: Workpiece, desk: &Desk) -> Result<(), FileError> {
        self.danger().map_or(Ok(()), Err)?;
        let mut faults = Faults::default();
        let (map, faults) = (Map::build(&piece.setup.map, &mut faults), faults.finish(()).err().unwrap_or_default());
        // Any other fault can be mended on a map that is drawn.
        let Some(map) = map.filter(|_| faults.iter().all(|fault| !fault.path.starts_with("/backdrop"))) else {
            let faults = faults.into_iter().map(|fault| (None, fault.cause)).collect();
            return Err(FileError { file: piece.setup.title, faults });
        };
        (self.editor, self.start) = (Some(Editor::new(draft::Draft::new(piece, map, desk.shelf))), None);
        Ok(())
    }

    /// A picture goes under the open level, or else begins one.
    fn lined_up(&mut self, verdict: Verdict, desk: &mut Desk) {
        let (Some(LineUp { picture, title, .. }), Verdict::Fits(fit)) = (self.line_up.take(), verdict) else { return };
        let map = fit.map(picture);
        if let Some(Editor { draft, .. }) = &mut self.editor {
            draft.setup.resize(draft.map.grid, fit.grid, '.');
            draft.setup.map.backdrop = map.backdrop;
        } else {
            let piece = Workpiece::unsaved(LevelSetup::sandbox(&title, map));
            self.edit(piece, desk).unwrap_or_else(|trouble| desk.complain(trouble));
        }
        if let Some(editor) = &mut self.editor {
            (editor.tools.tool, editor.tools.letter) = (tools::Tool::Example, '.');
        }
    }

    /// A menu is up: any trial is over, and the start page's lists may change.
    pub(super) fn leave(&mut self) {
        (self.start, self.on_trial) = (None, false);
    }

    /// Over a trial game, the button that ends it.
    pub(super) fn way_back(&mut self, ctx: &Context, desk: &mut Desk) {
        if !self.on_trial {
            return;
        }
        let corner = ctx.content_rect().center_top() + vec2(-270.0, TOP_BAR + 8.0);
        let button = Button::new("Back to the editor").key(Some(Key::F5)).tip("Leave this game and go on editing");
        if Area::new("way back".into()).fixed_pos(corner).show(ctx, |ui| button.show(ui, vec2(180.0, 32.0))).inner {
            desk.ask(Request::CloseGame(Screen::Editor));
        }
    }
}
