//! Hexmarch: fantasy mass combat on a hex map. `docs/architecture.md` says how the folders fit together.

pub mod app;
pub mod chronicle;
pub mod cli;
pub mod files;
pub mod game;
pub mod level;
pub mod map;
pub mod rules;
