//! Every test, in one binary, because each test binary links Bevy.

mod architecture;
mod armies;
mod campaign;
mod catalogue;
mod comfort;
mod commands;
mod computer;
mod fog;
mod gm;
mod heroes;
mod history;
mod marching;
mod mishaps;
mod odds;
mod panels;
mod properties;
mod readers;
mod samples;
mod support;
#[cfg(target_os = "linux")]
mod window;
