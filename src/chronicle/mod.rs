//! Reports as sentences.

mod chances;
mod export;
mod goals;
mod hosts;
mod overrides;
pub mod reference;
mod rolls;
mod story;

pub use chances::{certainty, percent};
pub use export::{html, markdown};
pub use goals::{GoalLine, goal_lines, loss_text, outcome_text};
pub use hosts::{reforming_text, round_text};
pub use rolls::{RollLine, Tone, roll_lines};
pub use story::{Line, battle_title, fate_text, line};
