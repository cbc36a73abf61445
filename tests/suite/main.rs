//! Every test, in one binary, because each test binary links Bevy.

mod advice;
mod architecture;
mod armies;
mod campaign;
mod catalogue;
mod comfort;
mod commands;
mod computer;
mod damaged_saves;
#[cfg(target_os = "linux")]
mod desktop;
mod fog;
mod gm;
mod heroes;
mod history;
mod leaving;
mod machines;
mod marching;
mod mishaps;
mod odds;
mod panels;
mod properties;
mod readers;
mod samples;
mod saved_games;
mod support;
#[cfg(target_os = "linux")]
mod window;
mod wording;
