//! What an import could not place or passed over, with a terrain to assign to each unknown name.

use egui::Context;

use crate::{
    files::ImportedMap,
    level::LevelSetup,
    map::Terrain,
    rules::{capitalised, count},
    ui::{
        Desk, form,
        theme::{Action, Button, cut, dialog, dropdown, heading, option, row},
    },
};

pub(super) struct TerrainNames {
    map: ImportedMap,
    /// Each name that was unknown, how many hexes have it, and what it has been assigned.
    unknown: Vec<(String, usize, Option<&'static Terrain>)>,
    notes: Vec<String>,
}

impl TerrainNames {
    pub fn of(map: ImportedMap) -> Self {
        let unknown = map.unknown().into_iter().map(|name| (name.name.clone(), name.hexes, None)).collect();
        Self { unknown, notes: map.summary().notes, map }
    }

    /// Gives whether it was closed.
    pub fn show(&mut self, ctx: &Context, setup: &mut LevelSetup, desk: &mut Desk) -> bool {
        desk.caption += ": imported";
        dialog(ctx, "The imported map", 560.0, |ui| {
            let height = 36.0 * self.unknown.len() as f32 + 26.0 * self.notes.len() as f32 + 90.0;
            let page = row(ui, height.min(480.0));
            form::column(ui, page, "names", |ui| {
                if !self.unknown.is_empty() {
                    heading(ui, "Terrain that could not be placed");
                    form::note(ui, "A hex with nothing else to go by is plains until you assign its terrain.");
                }
                for (name, hexes, assigned) in &mut self.unknown {
                    let (rect, label) = (row(ui, 31.0), format!("{name} ({})", count(*hexes, "hex", "hexes")));
                    dropdown(ui, rect, (&label, assigned.map_or("Unassigned", |kind| &kind.name)), None, |ui| {
                        for kind in Terrain::standard() {
                            if option(ui, &kind.name, "", *assigned == Some(kind))
                                && self.map.assign(name, kind.letter).is_ok()
                            {
                                (*assigned, *setup) = (Some(kind), self.map.level());
                            }
                        }
                    });
                    form::tip(ui, rect, "The terrain that this name stands for");
                }
                if !self.notes.is_empty() {
                    heading(ui, "Also in the file");
                }
                self.notes.iter().for_each(|note| form::note(ui, capitalised(note)));
            });
            let done = cut::right(&mut row(ui, 40.0), 170.0, 0.0);
            Button::main("Done").tip("Go on to edit the map").at(ui, done) || Action::Back.pressed(ui)
        })
    }
}
