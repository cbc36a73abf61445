//! The lists of armies to pick from: the ready-made ones, and the user's library.

use egui::{Key, Rect, Ui, vec2};
use itertools::Itertools;

use super::card;
use crate::{
    files::{FileError, Library, LibraryContents},
    level::{SideId, ready_made},
    look::{Type, palette::BAD},
    rules::{StatBlock, fold},
    ui::{
        form,
        theme::{Button, GAP, cut, heading, list_row, paragraph, row, text_field},
    },
};

/// By its place in the library's list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Army(usize),
    Commander(usize),
}

#[derive(Default)]
pub(super) struct Shelves {
    pub chosen: Option<StatBlock>,
    search: String,
    /// The army or commander whose Remove has been pressed once.
    doomed: Option<Item>,
}

impl Shelves {
    /// With no library, lists the ready-made armies. Gives whether the library has changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut page: Rect,
        side: SideId,
        library: Option<(&LibraryContents, Library)>,
    ) -> Result<bool, FileError> {
        let search = cut::top(&mut page, 32.0, GAP);
        text_field(ui, search, &mut self.search, "Search");
        form::tip(ui, search, "By name or type. Up and Down step through the list");
        let all = library.as_ref().map_or_else(
            || ready_made().iter().collect_vec(),
            |(contents, _)| contents.armies.iter().map(|kept| &kept.item).collect(),
        );
        let wanted = fold(&self.search);
        let found = all
            .into_iter()
            .enumerate()
            .filter(|(_, army)| fold(&format!("{} {}", army.name, army.kind)).contains(&wanted));
        let found = found.collect_vec();
        let pressed = |key| isize::from(ui.input(|input| input.key_pressed(key)));
        let step = pressed(Key::ArrowDown) - pressed(Key::ArrowUp);
        let place = found.iter().position(|(_, army)| Some(*army) == self.chosen.as_ref()).unwrap_or(0);
        let place = place.saturating_add_signed(step).min(found.len().saturating_sub(1));
        self.chosen = found.get(place).map(|(_, army)| (*army).clone());
        let mut removed = None;
        form::column(ui, page, "shelf", |ui| {
            for (shown, &(index, army)) in found.iter().enumerate() {
                let mut rect = row(ui, 48.0);
                if step != 0 && shown == place {
                    ui.scroll_to_rect(rect, None);
                }
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let remove = library.is_some().then(|| cut::right(&mut rect, 84.0, GAP).shrink2(vec2(0.0, 8.0)));
                if list_row(ui, rect, &army.name, shown == place).clicked() {
                    self.chosen = Some(army.clone());
                }
                card::line(ui.painter(), rect.shrink2(vec2(GAP, 0.0)), side, army);
                removed = remove.and_then(|rect| self.remove(ui, rect, Item::Army(index))).or(removed);
            }
            if found.is_empty() {
                form::note(
                    ui,
                    if wanted.is_empty() {
                        "Press Keep in library on any army to have it here."
                    } else {
                        "No army matches."
                    },
                );
            }
            if let Some((contents, _)) = &library {
                removed = self.commanders(ui, contents).or(removed);
            }
        });
        match library.zip(removed) {
            Some(((contents, library), Item::Army(index))) => {
                library.remove_army(&contents.armies[index]).map(|()| true)
            }
            Some(((contents, library), Item::Commander(index))) => {
                library.remove_commander(&contents.commanders[index]).map(|()| true)
            }
            None => Ok(false),
        }
    }

    fn commanders(&mut self, ui: &mut Ui, contents: &LibraryContents) -> Option<Item> {
        let mut removed = None;
        if !contents.commanders.is_empty() {
            heading(ui, "Commanders, for the builder");
        }
        for (index, kept) in contents.commanders.iter().enumerate() {
            let mut rect = row(ui, 32.0);
            removed = self.remove(ui, cut::right(&mut rect, 84.0, GAP), Item::Commander(index)).or(removed);
            form::column(ui, rect, &kept.item.name, |ui| paragraph(ui, Type::serif(19.0).of(&kept.item.name)));
        }
        contents.faults.iter().for_each(|fault| drop(paragraph(ui, Type::NOTE.tint(BAD).of(fault.to_string()))));
        removed
    }

    fn remove(&mut self, ui: &Ui, rect: Rect, which: Item) -> Option<Item> {
        let button = Button::new("Remove").tip("Press it twice to delete this from your library for good");
        form::twice(ui, rect, button, &mut self.doomed, which)
    }
}
