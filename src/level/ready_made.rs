//! The armies that come with the game, from `assets/armies.ron`.

use std::sync::LazyLock;

use ron::{Options, extensions::Extensions};

use crate::rules::StatBlock;

/// The weakest first. None has a commander.
#[must_use]
pub fn ready_made() -> &'static [StatBlock] {
    static ARMIES: LazyLock<Vec<StatBlock>> = LazyLock::new(|| {
        let dialect = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        dialect.from_str(include_str!("../../assets/armies.ron")).expect("the ready-made armies are valid")
    });
    &ARMIES
}
