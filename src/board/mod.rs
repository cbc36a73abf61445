//! Draws a view. Terrain is painted into tiles that Bevy shows as sprites; what changes with the game is drawn
//! over them each frame.

pub mod battlefield;
mod camera;
mod counters;
mod geometry;
mod marks;
mod motion;
mod places;
mod terrain;
mod tiles;

pub use camera::Camera;
pub use counters::{Counters, Spot};
pub use marks::{draw_hex_numbers, draw_path, draw_reach, draw_ring};
pub use motion::Marches;
pub use places::{draw_labels, draw_sites};
pub use tiles::{Framing, Viewfinder, plugin};
