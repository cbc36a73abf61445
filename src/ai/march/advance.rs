//! Where the bands of one mission stop tonight: as far on as they can safely get, and together.

use itertools::Itertools;

use super::{Motive, Move, bands::Band, missions::Mission, situation::Situation};
use crate::{ai::strength::Strength, game::gm::Mind, map::Hex};

pub(super) fn carry_out(situation: &mut Situation, mission: &Mission) -> Vec<Move> {
    let (mut moves, mut waiting) = (Vec::new(), mission.bands.clone());
    while let Some((hex, party)) = best_stop(situation, mission, &waiting) {
        waiting.retain(|band| !party.contains(band));
        for &index in &party {
            let band = &situation.bands[index];
            let next = mission.way.as_ref().and_then(|way| way.next(hex, band.gait));
            // One that could have gone further has chosen to stop.
            let onward = next.filter(|next| {
                !band.reach.contains(next)
                    && (hex != band.hex || rest(situation, band) < situation.pace * band.strength.worth)
            });
            let motive = match mission.motive {
                _ if hex == band.hex && onward.is_none() && next.is_some() && rest(situation, band) > 0.0 => {
                    Motive::Rest
                }
                _ if onward.is_none() && next.is_some() && progress(situation, mission, band, hex) <= 0.0 => {
                    Motive::Shelter
                }
                motive => motive,
            };
            moves.extend(band.go(situation.view, &situation.enemy_hexes, (hex, onward), motive));
            situation.place(band.strength, hex);
        }
    }
    moves
}

/// The hex that is best for all the waiting bands that can reach it, and those bands.
fn best_stop(situation: &Situation, mission: &Mission, waiting: &[usize]) -> Option<(Hex, Vec<usize>)> {
    let stops = waiting.iter().flat_map(|&band| situation.bands[band].reach.iter().map(move |&hex| (hex, band)));
    let stops = stops.filter(|(hex, _)| !situation.enemy_hexes.contains(hex)).sorted().chunk_by(|stop| stop.0);
    let parties = stops.into_iter().map(|(hex, stops)| (hex, stops.map(|stop| stop.1).collect_vec()));
    let score = |(hex, party): &(Hex, Vec<usize>)| {
        let bands = || party.iter().map(|&band| &situation.bands[band]);
        let (ours, others) = (bands().map(|band| band.strength).sum::<Strength>(), situation.placed_at(*hex));
        let (threat, ransom) = (situation.threat(*hex, *hex), bands().map(|band| situation.ransom(band)).sum());
        // A routed army takes no site.
        let unclaimed =
            if situation.is_ours(*hex) || bands().any(|band| band.may_attack()) { 0.0 } else { situation.stake(*hex) };
        let ground = situation.standing(others + ours, ransom, *hex, threat)
            - situation.standing(others, 0.0, *hex, threat)
            - unclaimed;
        let own = |band: &Band| {
            progress(situation, mission, band, *hex) + if band.hex == *hex { rest(situation, band) } else { 0.0 }
        };
        let shelter = situation.view.map.favours_defender(*hex) && !threat.is_nothing();
        (ground + bands().map(own).sum::<f32>()) / ours.worth.max(1e-6)
            + 0.01 * party.len().min(5) as f32
            + 0.005 * f32::from(shelter)
    };
    parties.map(|stop| (score(&stop), stop)).max_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1)
}

fn progress(situation: &Situation, mission: &Mission, band: &Band, to: Hex) -> f32 {
    let Some(way) = &mission.way else { return 0.0 };
    let gained = band.days(way, band.hex).zip(band.days(way, to)).map_or(0.0, |(before, after)| before - after);
    let pressed = band.days(way, band.hex).is_some_and(|days| days >= situation.aims.days_left as f32 - 1.0);
    let errand = match mission.motive {
        Motive::Reach(_) if pressed => 3.0 * situation.ransom(band) + band.strength.worth,
        Motive::Reach(_) => 0.5 * situation.ransom(band) + band.strength.worth,
        Motive::Hold(hex) if situation.aims.is_vital(hex) => band.strength.worth,
        _ => 0.0,
    };
    let arrives = to == way.goal && matches!(mission.motive, Motive::Reach(_));
    gained * situation.pace * (band.strength.worth + 2.0 * errand) + if arrives { 4.0 * errand } else { 0.0 }
}

/// What a day's rest would give back.
fn rest(situation: &Situation, band: &Band) -> f32 {
    let view = situation.view;
    let share = |force: &&crate::game::ForceView| match view.armies.get(&force.id) {
        _ if force.march.as_ref().is_some_and(|march| march.marched) => 0.0,
        Some(army) => {
            0.6 * (army.kit.max_hp - army.hp).min(army.kit.acr.whole().max(1)) as f32 / army.hp.max(1) as f32
                * f32::from(situation.mind == Mind::Warlord)
        }
        None => f32::from(!force.may_attack),
    };
    situation.care * band.strength.worth * band.forces.iter().map(share).sum::<f32>() / band.forces.len() as f32
}
