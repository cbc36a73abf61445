//! An open level: the top bar, the tools, the map and the pages beside it.

use std::{path::PathBuf, sync::Arc};

use egui::{Key, Rect, Stroke, Ui};
use itertools::Itertools;

use super::{
    canvas::Canvas,
    draft::Draft,
    faults,
    forces::{self, Roll, Slot},
    goals, happenings, place, settings, sides,
    terrain_names::TerrainNames,
    tools::Tools,
};
use crate::{
    files::Armies,
    game::Settings,
    level::{Level, RuleSet, SideId},
    look::palette::*,
    map::Hex,
    play::Request,
    rules::Catalogue,
    ui::{
        Desk,
        armoury::{self, Armoury},
        form,
        theme::{Action, Button, GAP, PADDING, cut, split, top_bar},
    },
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    Hex,
    #[default]
    Level,
    Map,
    Sides,
    Goals,
    Events,
}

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
    map_page: settings::MapPage,
    has_saved: bool,
}

/// What the pages' lines choose from.
pub(super) struct Known<'a> {
    pub sides: Vec<String>,
    pub sites: Vec<String>,
    pub forces: Vec<String>,
    pub rules: RuleSet,
    pub catalogue: Arc<Catalogue>,
    /// The level as it was, if a game is in progress on it.
    pub running: Option<Arc<Level>>,
    /// The hex and the side that something new is given.
    pub hex: Hex,
    pub side: SideId,
    pub armoury: &'a mut Option<(Armoury, Slot)>,
    /// A force's old name and its new one.
    pub renamed: Option<(String, String)>,
}

impl Known<'_> {
    pub fn side_named(&self, name: &str) -> SideId {
        side_among(&self.sides, name).unwrap_or_default()
    }

    pub fn side_name(&self) -> String {
        self.sides.get(self.side.0).cloned().unwrap_or_default()
    }
}

pub(super) fn side_among<'a>(sides: impl IntoIterator<Item = &'a String>, name: &str) -> Option<SideId> {
    sides.into_iter().position(|side| crate::rules::fold(side) == crate::rules::fold(name)).map(SideId)
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        let (grid, (tools, canvas, page, map_page)) = (draft.map.grid, Default::default());
        let selected = Hex::new(grid.first.column + grid.columns / 2, grid.first.row + grid.rows / 2);
        Self { draft, tools, canvas, page, selected, armoury: None, imported: None, map_page, has_saved: false }
    }

    pub fn offer_armies(&mut self, armies: Armies) {
        self.armoury = Some((Armoury::of_armies(self.tools.side, armies), Slot::new(Roll::Map, self.selected)));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Exit> {
        form::guard_escape(ui);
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
            (self.page, self.selected, self.canvas.look_at) = (page, hex.unwrap_or(self.selected), hex);
        }
        exit = self.pages(ui, pages).map(Exit::Open).or(exit);
        self.board(ui, screen, desk);
        if let Some(text) = armoury::pasted(ui).filter(|_| self.draft.setup.rules == RuleSet::Armies) {
            self.selected = self.canvas.hovered.unwrap_or(self.selected);
            self.armoury = Some((Armoury::of_text(self.tools.side, text), Slot::new(Roll::Map, self.selected)));
        }
        self.dialogs(ui, was_open, desk);
        let (typing, mid_stroke) = (ui.memory(|memory| memory.focused()), self.canvas.stroke.is_some());
        let gesture = if mid_stroke { Some(ui.id()) } else { typing.filter(|_| ui.ctx().text_edit_focused()) };
        if self.draft.settle(gesture, mid_stroke) || was_open != self.armoury.is_some() {
            ui.ctx().request_repaint();
        }
        exit.or(desk.dropped.take().map(Exit::Open))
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
                ui.ctx().request_repaint();
            }
        }
        let tip = if draft.origin.running().is_some() {
            "Write the changes into the saved game. Its earlier orders can then no longer be undone"
        } else {
            "Keep it among your levels, under its title"
        };
        if Button::new("Save").key(Some(Key::S)).tip(tip).at(ui, save) {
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

    /// Gives a file that is to be opened.
    fn pages(&mut self, ui: &mut Ui, mut column: Rect) -> Option<PathBuf> {
        let tabs = [
            (Page::Hex, "Hex", Key::H, "The site, forces, labels and note in the selected hex"),
            (Page::Level, "Level", Key::I, "Title, briefing, rules and options"),
            (Page::Map, "Map", Key::M, "Size, and a picture under the terrain"),
            (Page::Sides, "Sides", Key::P, "Sides, teams, supply, allies and mercenaries"),
            (Page::Goals, "Goals", Key::O, "Each team's objective"),
            (Page::Events, "Events", Key::E, "Reinforcements, weather and news"),
        ];
        let rects = [4.0, 10.0].map(|gap| split::<3>(cut::top(&mut column, 30.0, gap))).concat();
        for ((page, label, key, tip), rect) in tabs.into_iter().zip(rects) {
            if Button::new(label).key(Some(key)).tip(tip).chosen(self.page == page).at(ui, rect) {
                self.page = page;
                ui.ctx().request_repaint();
            }
        }
        let Draft { setup, map, origin, catalogue, .. } = &mut self.draft;
        self.tools.side.0 = self.tools.side.0.min(setup.sides.len().saturating_sub(1));
        let mut known = Known {
            sides: setup.sides.iter().map(|side| side.name.clone()).collect(),
            sites: setup.sites.iter().map(|site| site.name.clone()).collect(),
            forces: setup.force_names().cloned().collect_vec(),
            rules: setup.rules,
            catalogue: catalogue.clone(),
            running: origin.running().cloned(),
            hex: self.selected,
            side: self.tools.side,
            armoury: &mut self.armoury,
            renamed: None,
        };
        let mut file = None;
        form::column(ui, column, &format!("page {}", self.page as u8), |ui| match self.page {
            Page::Hex => place::show(ui, setup, map, &mut known),
            Page::Level => settings::level(ui, setup, &known),
            Page::Map => file = self.map_page.show(ui, setup, map, &known),
            Page::Sides => sides::show(ui, setup, map, &known),
            Page::Goals => goals::show(ui, setup, &known),
            Page::Events => happenings::show(ui, setup, &mut known),
        });
        known.renamed.iter().for_each(|(old, new)| setup.follow_force(old, new));
        self.selected = known.hex;
        file
    }
}
