//! The Map page: its size, its grid and the picture under it.

use std::path::PathBuf;

use egui::Ui;

use super::pages::Known;
use crate::{
    level::LevelSetup,
    map::{FURTHEST_PIXEL, Grid, Hex, Map, Orientation, Stagger, Terrain},
    rules::limits,
    ui::{
        form,
        theme::{Button, FileField, heading, row},
    },
};

pub(super) const HEX_TOPS: form::Words = ("Hex tops", "A corner or an edge at the top");

pub(super) fn require_size(grid: Grid) -> Result<(), String> {
    let limit = limits::MAP_SIDE as i32;
    let fits = [grid.columns, grid.rows].iter().all(|side| (1..=limit).contains(side));
    fits.then_some(()).ok_or_else(|| format!("A map is from 1 × 1 to {limit} × {limit} hexes."))
}

#[derive(Default)]
pub(super) struct MapPage {
    /// Hexes to add at the north, south, west and east.
    growth: [i16; 4],
    ground: Option<&'static Terrain>,
    file: FileField,
}

impl MapPage {
    /// Gives a file that is to be opened.
    pub fn show(&mut self, ui: &mut Ui, setup: &mut LevelSetup, map: &Map, known: &Known) -> Option<PathBuf> {
        let grid = map.grid;
        heading(ui, &format!("Size: {} × {}", grid.columns, grid.rows));
        for (edge, growth) in ["North", "South", "West", "East"].into_iter().zip(&mut self.growth) {
            form::value(ui, (edge, "Hexes to add at this edge, or with a minus to take away"), growth);
        }
        let [north, south, west, east] = self.growth.map(i32::from);
        let first = Hex::new(grid.first.column - west, grid.first.row - north);
        let resized = Grid { first, columns: grid.columns + west + east, rows: grid.rows + north + south, ..grid };
        let allowed = match () {
            () if resized == grid => Err("Type how many hexes to add at an edge.".into()),
            () if known.running.is_some() && self.growth.iter().any(|&growth| growth < 0) => {
                Err("A game in progress keeps every hex of its map.".into())
            }
            () => require_size(resized).and_then(|()| resized.require_numbers()),
        };
        let ground = self.ground.get_or_insert(&Terrain::standard()[0]);
        let about = "What is added is filled with this. Hexes keep their numbers";
        form::pick(ui, ("New hexes", about), ground, Terrain::standard(), |kind| kind.name.clone());
        let (button, rect) =
            (Button::new(format!("Resize to {} × {}", resized.columns, resized.rows)), row(ui, form::LINE));
        if button.tip("What falls off the map is removed").unless(allowed).at(ui, rect) {
            setup.resize(grid, resized, ground.letter);
            self.growth = [0; 4];
        }
        if known.running.is_none() && setup.map.backdrop.is_none() {
            form::word(ui, HEX_TOPS, &mut setup.map.grid, Orientation::ALL);
            form::word(ui, ("Stagger", "Which rows or columns stand out"), &mut setup.map.stagger, Stagger::ALL);
        }
        heading(ui, "Picture");
        if let Some(backdrop) = &mut setup.map.backdrop {
            let about = "How much the painted terrain covers the picture";
            form::pick(ui, ("Terrain", about), &mut backdrop.opacity, (0..=100).step_by(10), |share| {
                format!("{share}% solid")
            });
            pixels(ui, ("Hex width", "Pixels from one hex's centre to the next"), &mut backdrop.hex_width, 1.0);
            pixels(
                ui,
                ("First hex, x", "The pixel under the first hex's centre"),
                &mut backdrop.origin.0,
                -FURTHEST_PIXEL,
            );
            pixels(
                ui,
                ("First hex, y", "The pixel under the first hex's centre"),
                &mut backdrop.origin.1,
                -FURTHEST_PIXEL,
            );
            if form::button(ui, ("Remove the picture", "The painted terrain stays")) {
                setup.map.backdrop = None;
            }
        } else {
            form::note(ui, "A PNG, JPEG or WebP can lie under the terrain. The map is resized to fit it.");
        }
        let line = row(ui, form::LINE);
        self.file.show(ui, line, "Path of a picture")
    }
}

/// The map is drawn as this is typed, so a figure that it could not be drawn with is not taken.
fn pixels(ui: &mut Ui, words: form::Words, value: &mut f32, least: f32) {
    let shown = (*value * 100.0).round() / 100.0;
    let mut typed = shown;
    form::value(ui, words, &mut typed);
    if typed != shown && (least..=FURTHEST_PIXEL).contains(&typed) {
        *value = typed;
    }
}
