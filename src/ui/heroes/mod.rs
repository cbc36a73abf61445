//! The screens of the Heroes rule set.

mod clash;
pub(super) mod host_card;
pub(super) mod muster;
mod sheet;
pub(super) mod tonight;

pub(super) use clash::{ClashScreen, Contest};
