//! The grid, its terrain and the routes across it.

mod backdrop;
mod chart;
mod grid;
mod land;
mod likeness;
mod painting;
mod picture;
mod route;
mod setup;
mod terrain;

pub use backdrop::{Backdrop, FURTHEST_PIXEL, GridFit};
pub use grid::{Grid, Hex, Orientation, Stagger};
pub use land::{Map, Step};
pub use likeness::{Guess, Likeness, MOST_EXAMPLES};
pub use picture::Picture;
pub use route::{MILES_PER_HEX, Marcher, Route};
pub use setup::{GmOnly, Label, MapSetup};
pub use terrain::{Going, Landscape, Terrain};
