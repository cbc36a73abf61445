//! Which sounds go with a change of the game.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    game::{News, Report, armies::BattleNews, heroes::HostNews},
    rules::{Fate, Phase},
    sound::Sound,
};

/// Each sound once, with the seconds into the animation at which it falls.
pub(super) fn of(reports: &[Arc<Report>]) -> Vec<(Sound, f32)> {
    let shooting = reports.iter().any(|report| report.news == News::Battle(BattleNews::PhaseBegan(Phase::Ranged)));
    let cues = |news: &News| match news {
        News::Marched { .. } | News::Glimpsed { .. } => vec![(Sound::Drum, 0.0)],
        News::BattleBegan { .. } => vec![(Sound::Horn, 0.4)],
        News::Battle(BattleNews::Attack { .. }) if shooting => vec![(Sound::Dice, 0.0), (Sound::Volley, 0.3)],
        News::Battle(BattleNews::Attack { damage: 1.., .. }) => vec![(Sound::Dice, 0.0), (Sound::Steel, 0.62)],
        News::Battle(BattleNews::Attack { .. }) => vec![(Sound::Dice, 0.0)],
        News::Battle(BattleNews::LeftField { fate: Fate::Routed, .. }) => vec![(Sound::Rout, 1.05)],
        News::Host(HostNews::Round(round)) if round.routed.is_empty() => vec![(Sound::Dice, 0.0)],
        News::Host(HostNews::Round(_)) => vec![(Sound::Dice, 0.0), (Sound::Rout, 0.6)],
        News::GameEnded(crate::game::campaign::Outcome::Victory(_)) => vec![(Sound::Fanfare, 0.2)],
        _ => Vec::new(),
    };
    reports.iter().flat_map(|report| cues(&report.news)).unique_by(|cue| cue.0 as u8).collect()
}
