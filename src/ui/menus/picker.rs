//! Picks a level or a save: a list, a preview of its map, its briefing, and who plays.

use std::{path::PathBuf, time::SystemTime};

use egui::{Align2, Key, Rect, ScrollArea, Stroke, Ui, vec2};

use super::skirmish;
use crate::{
    board::{self, Camera, Marches, battlefield},
    files::{FileError, SHIPPED, SavedGame, Shelf, Shipped, guided_settings},
    game::{Settings, gm::Mind},
    level::RuleSet,
    look::{Pen, Type, livery, palette::*},
    map::Hex,
    play::{Offer, Request, Task},
    rules::{capitalised, count},
    skirmish::Skirmish,
    ui::{
        Desk, Job,
        gm::seating,
        map::objectives,
        theme::{
            Action, Button, FileField, GAP, PADDING, caption, cut, dialog, heading, inside, list_row, paragraph,
            pressed, row, split, text_field,
        },
    },
};

const ROW: f32 = 51.0;

struct Listing {
    /// `None` for a skirmish.
    path: Option<PathBuf>,
    title: String,
    note: String,
    /// Only the saves that the game keeps can be deleted from here.
    is_a_kept_save: bool,
}

pub(in crate::ui) struct Picker {
    pub title: &'static str,
    listings: Vec<Listing>,
    chosen: usize,
    opening: Option<Task<Result<Offer, FileError>>>,
    opened: Option<Result<Offer, FileError>>,
    /// With the save that is on its way to the trash.
    deleting: Option<Task<Result<PathBuf, FileError>>>,
    asks_to_delete: bool,
    file: FileField,
    players: [String; 6],
    minds: [Option<Mind>; 6],
    skirmish: Skirmish,
    gm: bool,
    /// Level options that the players turn on over the level's own.
    fog: bool,
    hero_moments: bool,
}

impl Picker {
    pub fn of_levels(shelf: &Shelf) -> Self {
        let mut chapter = 0;
        let listing = |shipped: &Shipped| {
            let level = shipped.level();
            let (setup, days) =
                (level.setup(), level.last_day().map_or("no day limit".into(), |days| count(days, "day", "days")));
            let note = if setup.is_a_chapter() {
                chapter += 1;
                format!("Campaign, chapter {chapter} · {days}")
            } else {
                format!("{} · {} sides · {days}", capitalised(setup.rules), setup.sides.len())
            };
            Listing { path: Some(shipped.id.into()), title: setup.title.clone(), note, is_a_kept_save: false }
        };
        let mut listings: Vec<_> = SHIPPED.iter().map(listing).collect();
        listings.insert(
            1,
            Listing {
                path: None,
                title: "Skirmish".into(),
                note: "A new map every time".into(),
                is_a_kept_save: false,
            },
        );
        let own = |file: SavedGame| Listing {
            path: Some(file.path),
            title: file.name,
            note: format!("Your level · {}", ago(file.written)),
            is_a_kept_save: false,
        };
        listings.splice(2..2, shelf.levels().list().into_iter().map(own));
        Self::new("New game", listings)
    }

    pub fn of_saves(shelf: &Shelf) -> Self {
        let listing = |save: SavedGame| {
            let note = format!("{} · {}", if save.automatic { "Autosave" } else { "Saved" }, ago(save.written));
            Listing { path: Some(save.path), title: save.name, note, is_a_kept_save: true }
        };
        Self::new("Load game", shelf.list().into_iter().map(listing).collect())
    }

    fn new(title: &'static str, listings: Vec<Listing>) -> Self {
        let (file, players) = Default::default();
        let mut picker = Self {
            title,
            listings,
            chosen: 0,
            opening: None,
            opened: None,
            deleting: None,
            asks_to_delete: false,
            file,
            players,
            minds: std::array::from_fn(|side| (side > 0).then_some(Mind::Captain)),
            skirmish: Skirmish { seed: skirmish::another(), armies: Some(10), ..Skirmish::default() },
            gm: false,
            fog: false,
            hero_moments: false,
        };
        picker.choose(0);
        picker
    }

    fn choose(&mut self, index: usize) {
        if let Some(path) = self.listings.get(index).map(|listing| listing.path.clone()) {
            let skirmish = self.skirmish;
            let generate =
                move || Offer::of_setup(skirmish.setup().map_err(|cause| FileError::new("Skirmish", cause))?);
            (self.chosen, self.opening) =
                (index, Some(Task::spawn(move || path.map_or_else(generate, |path| Offer::open(&path)))));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, mut page: Rect, desk: &mut Desk) {
        if let Some(opened) = Task::outcome(&mut self.opening) {
            self.opened = Some(opened);
        }
        if self.opening.is_some() {
            desk.caption.clear();
        }
        self.edit(ui, Rect::from_min_size(page.right_top() + vec2(-220.0, -44.0), vec2(96.0, 32.0)), desk);
        self.delete(ui, Rect::from_min_size(page.right_top() + vec2(-328.0, -44.0), vec2(100.0, 32.0)), desk);
        let (list, details) = (cut::left(&mut page, 320.0, 0.0), cut::right(&mut page, 400.0, 0.0));
        self.preview(ui, page, desk);
        for (column, edge) in [(list, list.right()), (details, details.left())] {
            ui.painter().rect_filled(column, 0.0, PANEL);
            ui.painter().vline(edge, column.y_range(), Stroke::new(1.0, BRASS_EDGE));
        }
        self.list(ui, list.shrink(PADDING), desk);
        let (mut details, before) = (details.shrink(20.0), self.skirmish);
        if self.listings.get(self.chosen).is_some_and(|listing| listing.path.is_none()) {
            inside(ui, cut::top(&mut details, 104.0, GAP), "skirmish", |ui| skirmish::choices(ui, &mut self.skirmish));
        }
        // In fog a skirmish lasts longer, so it is made afresh.
        self.details(ui, details, desk);
        self.skirmish.fog = self.fog;
        if self.skirmish != before && self.listings.get(self.chosen).is_some_and(|listing| listing.path.is_none()) {
            self.choose(self.chosen);
        }
    }

    fn edit(&self, ui: &Ui, rect: Rect, desk: &mut Desk) {
        let job = || match (&self.listings.get(self.chosen)?.path, &self.opened) {
            (Some(path), _) => Some(Job::File(path.clone())),
            (None, Some(Ok(skirmish))) => Some(Job::Fresh(skirmish.view.level.setup().clone().into())),
            _ => None,
        };
        let ready = self.listings.first().filter(|_| self.opening.is_none()).ok_or("Choose a level or a save first.");
        if Button::new("Edit").key(Some(Key::E)).tip("Open it in the level editor").unless(ready).at(ui, rect) {
            desk.edit = job();
        }
    }

    fn delete(&mut self, ui: &Ui, rect: Rect, desk: &mut Desk) {
        match Task::outcome(&mut self.deleting) {
            Some(Ok(deleted)) => {
                self.listings.retain(|listing| listing.path.as_ref() != Some(&deleted));
                (self.opening, self.opened) = (None, None);
                self.choose(self.chosen.min(self.listings.len().saturating_sub(1)));
            }
            Some(Err(trouble)) => desk.complain(trouble),
            None => {}
        }
        let Some(Listing { path: Some(save), is_a_kept_save: true, title, note }) = self.listings.get(self.chosen)
        else {
            return;
        };
        let idle = if self.deleting.is_none() { Ok(()) } else { Err("A save is being deleted.") };
        let button = Button::new("Delete").key(Some(Key::Delete)).tip("Move this save to the system's trash");
        self.asks_to_delete |= button.unless(idle).at(ui, rect);
        if !self.asks_to_delete {
            return;
        }
        let (keeps, deletes) = dialog(ui.ctx(), "Move this save to the trash?", 480.0, |ui| {
            paragraph(ui, Type::STRONG.of(title).then(Type::NOTE, format!("\n{note}")));
            let [keep, delete] = split(row(ui, 40.0));
            (Button::of(Action::Back).label("Keep it").at(ui, keep), Button::main("Move to the trash").at(ui, delete))
        });
        self.asks_to_delete = !keeps && !deletes;
        if deletes {
            let (shelf, save) = (desk.shelf.clone(), save.clone());
            self.deleting = Some(Task::spawn(move || shelf.delete(&save).map(|()| save)));
        }
    }

    fn list(&mut self, ui: &mut Ui, mut column: Rect, desk: &mut Desk) {
        let typed = self.file.show(ui, cut::bottom(&mut column, 36.0, PADDING), "Path of a level or save");
        if let Some(path) = typed.or(desk.dropped.take()) {
            let title = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
            self.listings.retain(|listing| listing.path.as_ref() != Some(&path));
            self.listings
                .insert(0, Listing { path: Some(path), title, note: "From a file".into(), is_a_kept_save: false });
            self.choose(0);
        }
        let step = isize::from(pressed(ui, Key::ArrowDown)) - isize::from(pressed(ui, Key::ArrowUp));
        let mut picked = self.chosen.checked_add_signed(step).filter(|_| step != 0);
        inside(ui, column, "list", |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.listings.len(), |ui, rows| {
                for (index, listing) in rows.clone().zip(&self.listings[rows]) {
                    let rect = row(ui, ROW);
                    if step != 0 && Some(index) == picked {
                        ui.scroll_to_rect(rect.expand(ROW), None);
                    }
                    if list_row(ui, rect, &listing.title, index == self.chosen).clicked() {
                        picked = Some(index);
                    }
                    self::listing(ui, rect, &listing.title, &listing.note);
                }
            });
        });
        picked.into_iter().for_each(|index| self.choose(index));
    }

    fn preview(&self, ui: &mut Ui, frame: Rect, desk: &mut Desk) {
        let painter = ui.painter().with_clip_rect(frame);
        match &self.opened {
            Some(Ok(Offer { view, .. })) if view.level.setup().single_battle => {
                battlefield::draw_backdrop(&painter, frame, view, Hex::new(1, 1))
            }
            Some(Ok(Offer { view, .. })) => {
                let camera = Camera::fitting(view.level.map().grid, frame.shrink(PADDING));
                desk.show_terrain(ui, view, camera);
                board::draw_still(&painter, &camera, view, (&Marches::default(), 0.0));
                if view.level.setup().options.fog {
                    painter.letter(
                        frame.center(),
                        Type::italic(28.0).tint(INK).of("Fog hides the land until it is explored"),
                        0.0,
                    );
                }
            }
            Some(Err(trouble)) => {
                desk.caption = trouble.to_string().lines().take(1).collect();
                painter.rect_filled(frame, 0.0, NIGHT);
                inside(ui, frame.shrink(40.0), "faults", |ui| {
                    paragraph(ui, Type::serif(25.0).tint(BAD).of("This file cannot be played"));
                    ui.spacing_mut().item_spacing.y = GAP;
                    paragraph(
                        ui,
                        Type::NOTE.of("Edit, above, mends a level, and imports a picture or another tool's map."),
                    );
                    ScrollArea::vertical().show(ui, |ui| {
                        trouble.to_string().lines().take(200).for_each(|line| drop(paragraph(ui, Type::BODY.of(line))))
                    });
                });
            }
            None => {
                painter.rect_filled(frame, 0.0, NIGHT);
                let text = if self.listings.is_empty() { "There are no saved games" } else { "Opening…" };
                painter.write(frame.center(), Align2::CENTER_CENTER, Type::italic(23.0).tint(MUTED).of(text));
            }
        }
    }

    fn details(&mut self, ui: &mut Ui, mut column: Rect, desk: &mut Desk) {
        let Some(Ok(offer)) = &self.opened else { return };
        let (view, saved) = (&offer.view, offer.saved_settings());
        let sides = view.level.sides().count();
        let footer = cut::bottom(&mut column, 42.0, GAP);
        let switches = cut::bottom(&mut column, if saved.is_none() { 32.0 } else { 0.0 }, GAP);
        let seats = cut::bottom(&mut column, 28.0 + 36.0 * sides as f32, GAP);
        inside(ui, column, "briefing", |ui| {
            paragraph(ui, Type::serif(28.0).of(&view.level.setup().title));
            if saved.is_some() {
                let state = if view.outcome().is_some() {
                    "the game is over".into()
                } else {
                    format!("the turn of {}", view.level.side_name(view.turn))
                };
                paragraph(ui, Type::STRONG.tint(BRASS).of(format!("Day {}: {state}", view.day)));
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| objectives::briefing(ui, view));
        });
        inside(ui, seats, "players", |ui| {
            heading(ui, "Players");
            for ((side, typed), mind) in view.level.sides().zip(&mut self.players).zip(&mut self.minds) {
                let mut line = row(ui, 32.0);
                livery(side).counter(ui.painter(), cut::left(&mut line, 24.0, GAP).center(), 24.0, None);
                let name = cut::left(&mut line, 92.0, GAP);
                ui.painter().write_within(
                    name.left_center(),
                    Align2::LEFT_CENTER,
                    Type::STRONG.of(view.level.side_name(side)),
                    name.width(),
                );
                match saved.map(|settings| settings.players.get(side.0).map_or("", String::as_str)) {
                    None => {
                        seating::seat(ui, cut::right(&mut line, 116.0, GAP), "", mind);
                        if mind.is_none() {
                            text_field(ui, line, typed, "Name");
                        } else {
                            caption(ui, line, "The computer");
                        }
                    }
                    Some(player) => {
                        let player = view.table.computers.get(&side).map_or(player.to_owned(), capitalised);
                        _ = ui.painter().write_within(
                            line.left_center(),
                            Align2::LEFT_CENTER,
                            Type::BODY.of(player),
                            line.width(),
                        )
                    }
                }
            }
        });
        if saved.is_none() {
            let toggle = Button::new("GM mode")
                .chosen(self.gm)
                .tip("One person sees and can change everything, and has the projector");
            let ([gm, fog, heroes], setup) = (split(switches), view.level.setup());
            if toggle.at(ui, gm) {
                // A GM plays every side until one is handed over.
                self.gm ^= true;
                if self.gm {
                    self.minds = [None; 6];
                }
            }
            self.fog ^= Button::new("Fog")
                .chosen(self.fog || setup.options.fog)
                .tip("Each side sees only what its armies and sites can")
                .at(ui, fog);
            let moments = Button::new("Hero moments")
                .chosen(self.hero_moments || setup.options.hero_moments)
                .tip("The GM may give the party's fight a part in each battle");
            self.hero_moments ^= moments
                .unless(
                    (self.gm && setup.rules == RuleSet::Armies)
                        .then_some(())
                        .ok_or("That needs GM mode and the Armies rules."),
                )
                .at(ui, heroes);
        }
        let ready = match (&self.opening, &self.deleting) {
            (None, None) => Ok(()),
            (_, None) => Err("It is being opened."),
            (_, Some(_)) => Err("A save is being deleted."),
        };
        if Button::main(if saved.is_some() { "Resume" } else { "Begin" }).unless(ready).at(ui, footer)
            && let Some(Ok(offer)) = self.opened.take()
        {
            let offer = offer.with_options(|options| {
                (options.fog, options.hero_moments) =
                    (options.fog || self.fog, options.hero_moments || self.hero_moments)
            });
            let computers =
                offer.view.level.sides().zip(self.minds).filter_map(|(side, mind)| Some((side, mind?))).collect();
            let players = self.players[..sides].iter().map(|name| name.trim().to_owned()).collect();
            let seed = guided_settings(&offer.view.level).map_or_else(rand::random, |guided| guided.seed);
            desk.ask(Request::Play(offer, Settings { seed, gm: self.gm, players, computers, ..Settings::default() }));
        }
    }
}

/// The words on a line of a list of files.
pub(in crate::ui) fn listing(ui: &Ui, rect: Rect, title: &str, note: &str) {
    let inner = rect.shrink2(vec2(14.0, 5.0));
    ui.painter().write_within(inner.left_top(), Align2::LEFT_TOP, Type::serif(20.0).of(title), inner.width());
    ui.painter().write_within(inner.left_bottom(), Align2::LEFT_BOTTOM, Type::NOTE.of(note), inner.width());
}

pub(in crate::ui) fn ago(when: SystemTime) -> String {
    match when.elapsed().map_or(0, |age| age.as_secs() / 60) {
        0 => "just now".into(),
        minutes @ ..60 => count(minutes, "minute ago", "minutes ago"),
        minutes @ ..1440 => count(minutes / 60, "hour ago", "hours ago"),
        minutes => count(minutes / 1440, "day ago", "days ago"),
    }
}
