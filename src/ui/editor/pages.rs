//! The pages beside the map: their tabs, and what their lines choose from.

use std::{path::PathBuf, sync::Arc};

use egui::{FocusDirection, Key, Rect, Ui};
use itertools::Itertools;

use super::{draft::Draft, events, forces::Slot, goals, hex_page, level_page, screen::Editor, sides};
use crate::{
    level::{Level, RuleSet, SideId},
    map::Hex,
    rules::{Catalogue, fold},
    ui::{
        armoury::Armoury,
        form,
        theme::{Button, cut, pressed, split},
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
    sides.into_iter().position(|side| fold(side) == fold(name)).map(SideId)
}

impl Editor {
    /// Gives a file that is to be opened.
    pub(super) fn pages(&mut self, ui: &mut Ui, mut column: Rect) -> Option<PathBuf> {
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
        // By Tab alone, the page comes after every tool.
        if ui.memory(|memory| memory.focused().is_none()) && pressed(ui, Key::Enter) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
            ui.ctx().request_repaint();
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
            Page::Hex => hex_page::show(ui, setup, map, &mut known),
            Page::Level => level_page::show(ui, setup, &known),
            Page::Map => file = self.map_page.show(ui, setup, map, &known),
            Page::Sides => sides::show(ui, setup, map, &known),
            Page::Goals => goals::show(ui, setup, &known),
            Page::Events => events::show(ui, setup, &mut known),
        });
        known.renamed.iter().for_each(|(old, new)| setup.follow_force(old, new));
        if std::mem::replace(&mut self.selected, known.hex) != known.hex {
            self.canvas.go_to(known.hex);
        }
        file
    }
}
