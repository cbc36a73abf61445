//! An open level: how its screen is laid out, its top bar, and the dialogs over it.

use std::path::PathBuf;

use egui::{Key, Rect, Stroke, Ui};

use super::{
    canvas::Canvas,
    draft::Draft,
    faults,
    forces::{self, Roll, Slot},
    map_page::MapPage,
    pages::Page,
    terrain_names::TerrainNames,
    tools::Tools,
};
use crate::{
    files::Armies,
    game::Settings,
    level::RuleSet,
    look::palette::*,
    map::Hex,
    play::Request,
    ui::{
        Desk,
        armoury::{self, Armoury},
        dialogs, form,
        theme::{Action, Button, GAP, PADDING, cut, top_bar},
    },
};

pub(super) enum Exit {
    Close,
    Trial,
    Open(PathBuf),
}

pub(super) struct Editor {
    pub draft: Draft,
    pub tools: Tools,
    pub canvas: Canvas,
    pub page: Page,
    pub selected: Hex,
    pub armoury: Option<(Armoury, Slot)>,
    pub imported: Option<TerrainNames>,
    pub map_page: MapPage,
    has_saved: bool,
    lists_the_keys: bool,
    /// A control had the keyboard's focus when the last frame ended.
    had_focus: bool,
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        let (grid, (tools, canvas, page, map_page)) = (draft.map.grid, Default::default());
        let selected = Hex::new(grid.first.column + grid.columns / 2, grid.first.row + grid.rows / 2);
        Self {
            draft,
            tools,
            canvas,
            page,
            selected,
            armoury: None,
            imported: None,
            map_page,
            has_saved: false,
            lists_the_keys: false,
            had_focus: false,
        }
    }

    pub fn offer_armies(&mut self, armies: Armies) {
        self.armoury = Some((Armoury::of_armies(self.tools.side, armies), Slot::new(Roll::Map, self.selected)));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Exit> {
        form::guard_escape(ui);
        // The Escape that lets go of a control or of a drag by keys does not also close the level.
        let drags_by_keys = self.canvas.stroke.as_ref().is_some_and(|stroke| stroke.by_keys);
        if (self.had_focus || drags_by_keys) && Action::Back.pressed(ui) {
            self.end_stroke(ui);
        }
        let (mut screen, was_open) = (ui.max_rect(), self.armoury.is_some());
        let mut exit = self.bar(ui, &mut screen, desk);
        let (tools, pages) = (cut::left(&mut screen, 248.0, 0.0), cut::right(&mut screen, 372.0, 0.0));
        for (column, edge) in [(tools, tools.right()), (pages, pages.left())] {
            ui.painter().rect_filled(column, 0.0, PANEL);
            ui.painter().vline(edge, column.y_range(), Stroke::new(1.0, BRASS_EDGE));
        }
        form::column(ui, tools.shrink(12.0), "tools", |ui| self.tools.show(ui, &mut self.draft));
        let mut pages = pages.shrink(PADDING);
        exit = self.play(ui, cut::bottom(&mut pages, 40.0, GAP), desk).or(exit);
        if let Some((page, hex)) = faults::show(ui, &mut pages, &self.draft) {
            (self.page, self.selected) = (page, hex.unwrap_or(self.selected));
            hex.into_iter().for_each(|hex| self.canvas.go_to(hex));
        }
        exit = self.pages(ui, pages).map(Exit::Open).or(exit);
        self.board(ui, screen, desk);
        if let Some(text) = armoury::pasted(ui).filter(|_| self.draft.setup.rules == RuleSet::Armies) {
            self.selected = self.canvas.hovered.unwrap_or(self.selected);
            self.armoury = Some((Armoury::of_text(self.tools.side, text), Slot::new(Roll::Map, self.selected)));
        }
        self.dialogs(ui, was_open, desk);
        let exit = exit.or(desk.dropped.take().map(Exit::Open));
        exit.is_some().then(|| self.end_stroke(ui));
        let (typing, mid_stroke) = (ui.memory(|memory| memory.focused()), self.canvas.stroke.is_some());
        self.had_focus = typing.is_some();
        let gesture = if mid_stroke { Some(ui.id()) } else { typing.filter(|_| ui.ctx().text_edit_focused()) };
        if self.draft.settle(gesture, mid_stroke) || was_open != self.armoury.is_some() {
            ui.ctx().request_repaint();
        }
        exit
    }

    /// The key that opens the chooser must not also be heard in it, so it is first shown a frame later.
    fn dialogs(&mut self, ui: &Ui, was_open: bool, desk: &mut Desk) {
        if let Some((armoury, slot)) = self.armoury.as_mut().filter(|_| was_open)
            && let Some(armies) = armoury.show(ui.ctx(), &self.draft.catalogue, desk)
        {
            if slot.roll == Roll::Map && !armies.is_empty() {
                self.page = Page::Hex;
            }
            forces::enlist(&mut self.draft.setup, *slot, self.tools.side, armies);
            self.armoury = None;
        }
        if self.imported.as_mut().is_some_and(|names| names.show(ui.ctx(), &mut self.draft.setup, desk)) {
            self.imported = None;
            ui.ctx().request_repaint();
        }
        let toggled = if self.lists_the_keys { dialogs::list_the_keys(ui.ctx()) } else { Action::Controls.pressed(ui) };
        if toggled {
            self.lists_the_keys ^= true;
            ui.ctx().request_repaint();
        }
    }

    fn bar(&mut self, ui: &Ui, screen: &mut Rect, desk: &mut Desk) -> Option<Exit> {
        let (danger, draft) = (self.draft.danger(), &mut self.draft);
        let (state, note) = match draft.origin.path.as_ref().and_then(|path| path.file_name()) {
            _ if danger.is_some() => ("in danger", "Unsaved, and no draft can be written".into()),
            _ if draft.is_unsaved => ("unsaved", "Unsaved · a draft is kept".into()),
            _ if draft.origin.running().is_some() => ("saved", "A game in progress · saved".into()),
            Some(file) if self.has_saved => ("saved", format!("Saved as {}", file.display())),
            _ => ("unchanged", "No changes".to_owned()),
        };
        desk.caption = format!("Editing {}, {state}", draft.setup.title);
        let mut bar = top_bar(ui, screen, &draft.setup.title, &note);
        let [close, save, redo, undo] = [(); 4].map(|()| cut::right(&mut bar, 96.0, GAP));
        let idle = if self.canvas.stroke.is_some() { Err("Finish the stroke first.") } else { Ok(()) };
        for (action, rect, back, tip) in
            [(Action::Undo, undo, true, "Take back the last change"), (Action::Redo, redo, false, "Make it again")]
        {
            if Button::of(action).tip(tip).unless(idle.and(draft.can_step(back))).at(ui, rect) {
                draft.step(back);
                self.tools.examples.follow(draft);
                ui.ctx().request_repaint();
            }
        }
        let tip = if draft.origin.running().is_some() {
            "Write the changes into the saved game. Its earlier orders can then no longer be undone"
        } else {
            "Keep it among your levels, under its title"
        };
        if Button::of(Action::Save).tip(tip).at(ui, save) {
            self.has_saved = draft.save(desk.shelf).map_err(|trouble| desk.complain(trouble)).is_ok();
            ui.ctx().request_repaint();
        }
        let safe = danger.map_or(Ok(()), |danger| Err(format!("Your work would be lost. {danger}")));
        let leave = Button::of(Action::Back).label("Close").tip("Unsaved work is kept as a draft").unless(safe);
        leave.at(ui, close).then_some(Exit::Close)
    }

    fn play(&mut self, ui: &Ui, mut line: Rect, desk: &mut Desk) -> Option<Exit> {
        let (draft, as_gm) = (&mut self.draft, cut::left(&mut line, 140.0, GAP));
        let (sound, running) =
            (draft.faults.is_empty().then_some(()).ok_or("Mend the faults first."), draft.origin.running().is_some());
        let (label, tip) =
            if running { ("Save and resume", "Go on with the game") } else { ("Play", "Try the level as it stands") };
        let gm = Button::new("Play as GM")
            .key(Some(Key::F6))
            .tip("With the GM's desk and the projector")
            .unless(sound)
            .at(ui, as_gm);
        if !(Button::main(label).key(Some(Key::F5)).tip(tip).unless(sound).at(ui, line) || gm) {
            return None;
        }
        let saved = if running && draft.is_unsaved { draft.save(desk.shelf) } else { Ok(()) };
        let offer =
            saved.and_then(|()| draft.origin.offer(&draft.setup, gm)).map_err(|trouble| desk.complain(trouble)).ok()?;
        desk.ask(Request::Play(offer, Settings { seed: rand::random(), gm, ..Settings::default() }));
        // A game moves on from the state that the editor holds, so that cannot be returned to.
        Some(if running { Exit::Close } else { Exit::Trial })
    }
}
