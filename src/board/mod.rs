//! Draws a view. Terrain is painted into tiles that Bevy shows; what changes with the game is drawn
//! over them each frame.

pub mod battlefield;
mod camera;
mod counters;
mod fog;
mod geometry;
mod marks;
mod motion;
mod picture;
mod places;
mod portraits;
mod terrain;
mod tiles;

use std::collections::HashSet;

pub use camera::Camera;
pub use counters::{Counters, Spot};
pub use marks::{draw_hex_numbers, draw_patch, draw_path, draw_reach, draw_ring};
pub use motion::Marches;
pub use picture::{AS_PAINTED, PictureMaterial, UnitSquare};
pub use portraits::draw_portrait;
pub use tiles::{Framing, Viewfinder, paint_terrain_into};

use crate::{
    game::View,
    level::{SideId, SiteSetup},
    map::{Hex, Map},
};

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((picture::plugin, tiles::plugin));
}

/// Everything on the map that lies under the counters and over the rules' own marks.
pub fn draw_scenery(painter: &egui::Painter, camera: &Camera, view: &View) {
    let (sites, occupied): (Vec<_>, _) = (view.sites().collect(), view.on_map().map(|force| force.hex).collect());
    places::draw_sites(painter, camera, &sites, &occupied);
    fog::draw_gloom(painter, camera, view);
    places::draw_labels(painter, camera, &view.map, &sites, &occupied);
    fog::draw_marks(painter, camera, view);
}

/// The sites, each with its holder, and the lettering of a map that no game is played on.
pub fn draw_draft(
    painter: &egui::Painter,
    camera: &Camera,
    map: &Map,
    sites: &[(&SiteSetup, Option<SideId>)],
    occupied: &HashSet<Hex>,
) {
    places::draw_sites(painter, camera, sites, occupied);
    places::draw_labels(painter, camera, map, sites, occupied);
}

/// The whole board, for looking at.
pub fn draw_still(painter: &egui::Painter, camera: &Camera, view: &View, marches: (&Marches, f32)) {
    draw_scenery(painter, camera, view);
    Counters { view, camera, selected: None, fanned: None, marches }.draw(painter);
}
