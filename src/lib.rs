//! Hexmarch: fantasy mass combat on a hex map. `docs/architecture.md` says how the folders fit together.

pub mod ai;
pub mod app;
pub mod board;
pub mod chronicle;
pub mod cli;
pub mod files;
pub mod game;
pub mod level;
pub mod look;
pub mod map;
pub mod odds;
pub mod play;
pub mod rules;
pub mod simulation;
pub mod skirmish;
pub mod sound;
pub mod ui;
