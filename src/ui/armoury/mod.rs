//! The one dialog in which armies are chosen: pasted, ready-made, from the user's library, or built.

mod builder;
mod card;
mod shelves;

use std::path::Path;

use egui::{Align2, Context, Event, Key, Modifiers, Rect, Ui};
use itertools::Itertools;

pub(super) use builder::commander_lines;
pub(super) use card::{crest, line};

use super::{
    Desk, form,
    theme::{Action, Button, FileField, GAP, PADDING, cut, dialog, keys_live, paragraph, row, split},
};
use crate::{
    files::{Armies, FileError, KeptArmies, LibraryContents, Source, army_as_text, departures},
    level::SideId,
    look::{Pen, Type, palette::*},
    rules::{Catalogue, Faults, StatBlock, count},
};
use builder::Builder;
use shelves::Shelves;

const MOST_CARDS: usize = 40;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Paste,
    ReadyMade,
    Library,
    Build,
}

#[derive(Default)]
pub(super) struct Armoury {
    /// Whose colours the cards wear.
    side: SideId,
    tab: Tab,
    /// One army is being changed, rather than any being added.
    changing: bool,
    text: String,
    read: Option<Result<Armies, FileError>>,
    file: FileField,
    library: Option<LibraryContents>,
    shelves: Shelves,
    builder: Builder,
    /// What the last button did, or why it could not.
    word: Option<Result<String, FileError>>,
    has_had_focus: bool,
}

/// Text that has been pasted where no field takes it.
pub(super) fn pasted(ui: &Ui) -> Option<String> {
    let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    let found = ui.input(|input| input.events.iter().find_map(text)).filter(|_| keys_live(ui))?;
    ui.input_mut(|input| input.events.retain(|event| text(event).is_none()));
    Some(found)
}

fn kept_text(KeptArmies { stored, replaced }: KeptArmies) -> String {
    let stored = count(stored, "army", "armies");
    match replaced {
        0 => format!("Kept {stored} in your library."),
        _ => format!("Kept {stored}, replacing {replaced} of the same name."),
    }
}

impl Armoury {
    pub fn new(side: SideId) -> Self {
        Self { side, ..Self::default() }
    }

    pub fn changing(side: SideId, army: &StatBlock) -> Self {
        Self { side, tab: Tab::Build, changing: true, builder: Builder::of(army.clone()), ..Self::default() }
    }

    pub fn of_armies(side: SideId, armies: Armies) -> Self {
        Self { side, read: Some(Ok(armies)), has_had_focus: true, ..Self::default() }
    }

    pub fn of_text(side: SideId, text: String) -> Self {
        let mut armoury = Self { side, text, has_had_focus: true, ..Self::default() };
        armoury.read_text();
        armoury
    }

    fn read_text(&mut self) {
        self.tab = Tab::Paste;
        self.read = (!self.text.trim().is_empty()).then(|| Source::new("Pasted text", &self.text).readable_armies());
    }

    fn read_file(&mut self, path: &Path) {
        (self.tab, self.read) = (Tab::Paste, Some(Source::read(path).and_then(|source| source.readable_armies())));
    }

    /// Once it is closed, gives the armies that were accepted: none if it was cancelled.
    pub fn show(&mut self, ctx: &Context, catalogue: &Catalogue, desk: &mut Desk) -> Option<Vec<StatBlock>> {
        desk.caption += ": armies";
        let library = self.library.take().unwrap_or_else(|| desk.shelf.library().read());
        match desk.dropped.take() {
            Some(path) if self.tab == Tab::Build => self.builder.read_picture(path),
            Some(path) => self.read_file(&path),
            None => {}
        }
        let closed = dialog(ctx, if self.changing { "Change the army" } else { "Add armies" }, 1140.0, |ui| {
            let was_typing = form::guard_escape(ui);
            let accepted = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
            if let Some(text) = pasted(ui) {
                self.text = text;
                self.read_text();
            }
            self.tabs(ui);
            let mut page = row(ui, 550.0);
            let cards = cut::right(&mut page, 480.0, PADDING);
            let outcome = match self.tab {
                Tab::Paste => {
                    self.paste(ui, page);
                    Ok(false)
                }
                Tab::ReadyMade => self.shelves.show(ui, page, self.side, None),
                Tab::Library => self.shelves.show(ui, page, self.side, Some((&library, desk.shelf.library()))),
                Tab::Build => self.builder.show(ui, page, catalogue, &library).map(|()| false),
            };
            (was_typing && self.tab == Tab::Build).then(|| form::swallow(ui, Key::Enter));
            let armies = self.chosen();
            form::column(ui, cards, "cards", |ui| self.cards(ui, &armies, catalogue));
            self.library = (outcome != Ok(true)).then_some(library);
            self.word = outcome.err().map(Err).or(self.word.take());
            self.footer(ui, armies, accepted, desk)
        });
        if closed.is_some() || self.library.is_none() {
            ctx.request_repaint();
        }
        closed
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Paste, "Paste or open", Key::F1, "Read stat blocks from text or a file"),
            (Tab::ReadyMade, "Ready-made", Key::F2, "The armies that come with the game"),
            (Tab::Library, "Your library", Key::F3, "The armies and commanders that you have kept"),
            (Tab::Build, "Build", Key::F4, "Make an army from its unit"),
        ];
        for ((tab, label, key, tip), rect) in tabs.into_iter().zip(split::<4>(row(ui, 34.0))) {
            // These keys type nothing, so they work from within a field too.
            let pressed = form::swallow(ui, key);
            if Button::new(label).key(Some(key)).tip(tip).chosen(self.tab == tab).at(ui, rect) || pressed {
                (self.tab, self.word, self.shelves) = (tab, None, Shelves::default());
                ui.ctx().request_repaint();
            }
        }
    }

    fn paste(&mut self, ui: &mut Ui, mut page: Rect) {
        let file = cut::bottom(&mut page, 34.0, GAP);
        let hint = "Paste stat blocks, or cells from a spreadsheet, in any layout. Ctrl+Enter accepts them.";
        let field = super::theme::inside(ui, page, "paste", |ui| {
            form::prose(ui, ("Stat blocks", hint), &mut self.text, page.height())
        });
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_had_focus, true) {
            field.request_focus();
        }
        if field.changed() {
            self.read_text();
        }
        if let Some(path) = self.file.show(ui, file, "Or the path of a text file, a spreadsheet or JSON") {
            self.read_file(&path);
        }
    }

    fn chosen(&self) -> Vec<StatBlock> {
        match self.tab {
            Tab::Paste => self.read.iter().flatten().flat_map(|read| read.armies.clone()).collect(),
            Tab::ReadyMade | Tab::Library => self.shelves.chosen.iter().cloned().collect(),
            Tab::Build => vec![self.builder.army.clone()],
        }
    }

    fn cards(&self, ui: &mut Ui, armies: &[StatBlock], catalogue: &Catalogue) {
        let read = self.read.as_ref().filter(|_| self.tab == Tab::Paste);
        if let Some(Err(refusal)) = read {
            paragraph(ui, Type::serif(21.0).tint(BAD).of("This cannot be read"));
            paragraph(ui, Type::BODY.of(refusal.to_string().lines().take(MOST_CARDS).join("\n")));
        } else if armies.is_empty() {
            paragraph(ui, Type::italic(19.0).tint(MUTED).of("Each army's card is shown here before you accept it."));
        }
        let read = read.and_then(|read| read.as_ref().ok());
        if let Some(unread) = read.and_then(|read| read.unread.as_ref()) {
            paragraph(ui, Type::serif(21.0).tint(BAD).of("Some cannot be read, and are left out"));
            paragraph(ui, Type::BODY.of(unread.to_string().lines().take(MOST_CARDS).join("\n")));
        }
        let doubts_of = |index: usize| read.map_or(&[][..], |read| &read.doubts[index]);
        // Those that need a look come first, since a long roster does not show them all.
        let (doubtful, plain): (Vec<_>, Vec<_>) = (0..armies.len()).partition(|&index| !doubts_of(index).is_empty());
        for &index in doubtful.iter().chain(&plain).take(MOST_CARDS) {
            let army = &armies[index];
            let mut notes = read.map_or_else(|| departures(army), |read| read.remarks[index].clone());
            notes.extend(
                catalogue.without_effect(army).iter().map(|name| format!("\"{name}\" has no automatic effect")),
            );
            card::show(ui, army, self.side, doubts_of(index), &notes);
        }
        if armies.len() > MOST_CARDS {
            let unseen = doubtful.len().saturating_sub(MOST_CARDS);
            let doubts = if unseen > 0 { format!(", of which {unseen} have doubtful values") } else { String::new() };
            form::note(ui, format!("And {} more{doubts}.", armies.len() - MOST_CARDS));
        }
        read.iter().flat_map(|read| &read.sheets_passed_over).for_each(|note| form::note(ui, note));
    }

    /// Whether the armies on the cards are not all that the text or the file held.
    fn leaves_some_out(&self) -> bool {
        self.tab == Tab::Paste && self.read.iter().flatten().any(|read| read.unread.is_some())
    }

    fn footer(&mut self, ui: &mut Ui, armies: Vec<StatBlock>, accepted: bool, desk: &Desk) -> Option<Vec<StatBlock>> {
        let (mut line, mut faults) = (row(ui, 40.0), Faults::default());
        let check = if self.tab == Tab::Build { StatBlock::check_as_typed } else { StatBlock::check };
        armies.iter().for_each(|army| check(army, &mut faults));
        let fault = faults.finish(()).map_err(|faults| crate::rules::capitalised(&faults[0].cause));
        let sound = if armies.is_empty() { Err("Paste or pick an army first.".into()) } else { fault.clone() };
        let one = sound.clone().and(if armies.len() == 1 { Ok(()) } else { Err("That takes one army.".into()) });
        let [accept, cancel] = [210.0, 110.0].map(|width| cut::right(&mut line, width, GAP));
        let mut offer = |label, tip, allowed: &Result<(), String>| {
            Button::new(label).tip(tip).unless(allowed.clone()).at(ui, cut::left(&mut line, 130.0, GAP))
        };
        let these = count(armies.len(), "army", "armies");
        if offer("Copy as text", "Put the stat block on the clipboard", &sound) {
            ui.ctx().copy_text(armies.iter().map(army_as_text).join("\n"));
            self.word = Some(Ok(format!("Copied {these}.")));
        }
        if offer("Keep in library", "With its commander. It replaces an army of the same name", &sound) {
            self.word = Some(desk.shelf.library().keep(&armies).map(kept_text));
            self.library = None;
        }
        if self.tab != Tab::Build && offer("Adjust", "Take this army into the builder", &one) {
            (self.tab, self.builder) = (Tab::Build, Builder::of(armies[0].clone()));
        }
        let word = match (fault, &self.word) {
            (Err(fault), _) => Type::NOTE.tint(BAD).of(fault),
            (_, Some(Err(trouble))) => Type::NOTE.tint(BAD).of(trouble.faults.iter().map(|fault| &fault.1).join("; ")),
            (_, word) => Type::NOTE.tint(GOOD).of(word.iter().flatten().join("")),
        };
        ui.painter().write_within(line.left_center(), Align2::LEFT_CENTER, word, line.width());
        if Button::of(Action::Back).label("Cancel").tip("Close this and change nothing").at(ui, cancel) {
            return Some(Vec::new());
        }
        let (label, allowed) = match (self.changing, armies.len()) {
            (true, _) => ("Apply".into(), one),
            _ if self.leaves_some_out() => (format!("Add only {these}"), sound),
            (_, 0 | 1) => ("Add the army".into(), sound),
            _ => (format!("Add {these}"), sound),
        };
        let button = Button::main(label).tip("Ctrl+Enter does this from within a field").unless(allowed.clone());
        (button.at(ui, accept) || (accepted && allowed.is_ok())).then_some(armies)
    }
}
