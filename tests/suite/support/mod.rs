//! What the tests share.

mod allocations;
mod app;
#[cfg(target_os = "linux")]
pub mod desktop;
mod random_play;
mod table;
pub mod workbooks;

use std::sync::Arc;

pub use allocations::bytes_allocated;
pub use app::App;
pub use random_play::random_order;
pub use table::{Table, army};

use hexmarch::{
    files::{Document, FileError, SaveWriter, Source},
    game::Game,
    level::Level,
    map::Hex,
};

pub fn hex(number: &str) -> Hex {
    number.parse().unwrap()
}

pub fn read_level(text: &str) -> Result<Arc<Level>, FileError> {
    match Source::new("level.ron", text).document()? {
        Document::Level(level) => Ok(level),
        _ => panic!("this is not a level"),
    }
}

pub fn read_save(text: &str) -> Result<Game, FileError> {
    match Source::new("save.ron", text).document()? {
        Document::Save(game) => Ok(*game),
        _ => panic!("this is not a save"),
    }
}

pub fn save_text(game: &Game) -> String {
    SaveWriter::default().text(&game.record())
}
