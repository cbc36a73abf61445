//! The vocabulary and the arithmetic of the rules: small types and pure functions.

mod acr;
mod bearing;
pub mod catalogue;
mod clash;
mod combat;
mod commander;
mod condition;
mod emblem;
mod fault;
mod host;
pub mod limits;
mod modifier;
mod morale;

pub mod portable;
mod posture;
mod size;
mod stat_block;
mod steady;
mod strategy;
mod sums;
mod tally;
mod weather;
mod words;

pub use acr::{Acr, HitDie};
pub use bearing::{Bearing, Disease, Gait, Ground, Light, Scars, UseId};
pub use catalogue::{
    Catalogue, CatalogueEntry, CheckKind, EntryId, Held, Kind, Kit, Knacks, Primitive, Script, Status, Tag,
};
pub use clash::{
    GAMBIT_BONUS, Gambit, HERO_BONUS, earliest_rout, prowess, reforming_loss, round_loss, rout_line, share_loss,
    stamina,
};
pub use combat::{Cover, Fate, Phase, STALEMATE_PHASES, must_check_rout, recovered_hp, rested_hp};
pub use commander::Commander;
pub use condition::Condition;
pub use emblem::Emblem;
pub use fault::{Fault, Faults};
pub use host::{Building, Cause, Hero, HeroFigures, Levy, MusterLine, check_army_points, points_of};
pub use modifier::{Modifier, Span, Stat, Switch};
pub use morale::{Morale, RALLY_DC, ROUT_DC, STRATEGY_DC, TACTIC_DC, chance_to_reach};

pub use posture::{Occasion, Posture, Power, Stance};
pub use size::Size;
pub use stat_block::{Alignment, StatBlock};
pub use strategy::Strategy;
pub use sums::{Blow, Harm, Scales};
pub use tally::{Roll, Source, Tally};
pub use weather::Weather;
pub use words::{capitalised, count, fold, list, signed};
pub(crate) use words::{is_default, parse_word, serde_as_text, vocabulary};
