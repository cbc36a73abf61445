//! The scene of a battle: its backdrop, and the ranks that stand on it.

mod backdrop;
mod ranks;

pub use backdrop::{HORIZON, draw_backdrop};
pub use ranks::Ranks;
