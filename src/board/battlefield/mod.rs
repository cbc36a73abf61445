//! The scene of a battle: its backdrop, and the ranks that stand on it.

mod backdrop;
mod ranks;
mod stands;

pub use backdrop::{HORIZON, draw_backdrop};
pub use ranks::Ranks;
pub use stands::{MOST_STANDS, Stands, draw_heroes};
