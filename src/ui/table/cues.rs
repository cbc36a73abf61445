//! Which sounds go with a change of the game.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    game::{News, Report, armies::BattleNews, campaign::Outcome, heroes::HostNews},
    play::Session,
    rules::{Fate, Phase},
    sound::Sound,
};

/// What the last change sounds like to whoever is at the keyboard. `own_map` is whether they may see its marches.
pub(super) fn heard(session: &Session, own_map: bool) -> impl Iterator<Item = (Sound, f32)> {
    let view = &session.view;
    let is_lost =
        matches!(view.outcome(), Some(Outcome::Victory(team)) if view.table.computers.contains_key(&team.first_side()));
    let watching_a_battle = view.battle.is_some() && !session.computer_has_the_move();
    of(&session.latest).into_iter().filter_map(move |(sound, at)| match sound {
        Sound::Drum => own_map.then_some((sound, at)),
        Sound::Fanfare => Some((if is_lost { Sound::Rout } else { sound }, at)),
        _ => watching_a_battle.then_some((sound, at)),
    })
}

/// Each sound once, with the seconds into the animation at which it falls.
fn of(reports: &[Arc<Report>]) -> Vec<(Sound, f32)> {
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
        News::GameEnded(Outcome::Victory(_)) => vec![(Sound::Fanfare, 0.2)],
        _ => Vec::new(),
    };
    reports.iter().flat_map(|report| cues(&report.news)).unique_by(|cue| cue.0 as u8).collect()
}
