//! What the board and the panels share: colours, type, art and heraldry.

mod art;
mod heraldry;
pub mod palette;
mod pen;
mod system_fonts;
mod typography;

pub use art::{ART_FILES, Art};
pub use heraldry::{Livery, livery};
pub use pen::{Pen, ease_out};
pub use system_fonts::SystemFonts;
pub use typography::{Type, Words, fonts};
