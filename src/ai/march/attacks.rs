//! Which of today's possible attacks are worth making, with whom, and from which sides.

use itertools::Itertools;

use super::{
    Motive, Move,
    bands::{Band, march},
    situation::Situation,
};
use crate::{
    game::{ForceView, gm::Mind},
    map::Hex,
    rules::limits,
};

struct Attack {
    hex: Hex,
    bands: Vec<usize>,
    gain: f32,
    win: f32,
}

/// The best attack first, and then the best that the rest can make.
pub(super) fn launch(situation: &mut Situation) -> Vec<Move> {
    let (mut moves, mut open) = (
        Vec::new(),
        situation
            .bands
            .iter()
            .flat_map(|band| band.reach.clone())
            .filter(|hex| situation.stacks.contains_key(hex))
            .sorted()
            .dedup()
            .collect_vec(),
    );
    loop {
        let attacks = open
            .iter()
            .filter_map(|&hex| best_against(situation, hex))
            .filter(|attack| attack.gain > 0.0)
            .collect_vec();
        open = attacks.iter().map(|attack| attack.hex).collect();
        let Some(Attack { hex, bands, win, .. }) =
            attacks.into_iter().max_by(|one, other| one.gain.total_cmp(&other.gain))
        else {
            return moves;
        };
        open.retain(|&other| other != hex);
        let mut entries = Vec::new();
        for index in bands.into_iter().sorted().rev() {
            let band = situation.bands.remove(index);
            moves.extend(
                band.forces
                    .iter()
                    .map(|force| march(force, hex, way_in(situation, force, hex, &mut entries), Motive::Attack)),
            );
            situation.place(band.strength, hex);
        }
        situation.foes.iter_mut().filter(|foe| foe.force.hex == hex).for_each(|foe| foe.free *= 1.0 - win);
        situation.stacks.remove(&hex);
    }
}

fn best_against(situation: &Situation, hex: Hex) -> Option<Attack> {
    let ((theirs, bounty), threat, care) = (situation.stacks[&hex], situation.threat(hex, hex), situation.care);
    // What is given up by leaving a post.
    let cost = |band: &Band| {
        let (post, others) = (situation.threat(band.hex, hex), situation.placed_at(band.hex));
        let shared = situation.bands.iter().filter(|other| other.hex == band.hex).count() as f32;
        let guarding = situation.standing(others + band.strength, 0.0, band.hex, post)
            - situation.standing(others, 0.0, band.hex, post);
        0.5 * guarding.max(0.0) / shared + 0.3 * situation.pace * band.strength.worth
    };
    let able = situation.bands.iter().enumerate().filter(|(_, band)| band.reach.contains(&hex) && band.may_attack());
    let ranked = |(_, band, cost): &(usize, &Band, f32)| {
        (cost + situation.ransom(band)) / band.strength.worth - 1e-4 * band.strength.worth
    };
    let able = able
        .map(|(index, band)| (index, band, cost(band)))
        .sorted_by(|one, other| ranked(one).total_cmp(&ranked(other)))
        .collect_vec();
    let (mut ours, mut spent, mut ransom) = (situation.placed_at(hex), 0.0, 0.0);
    let value = |ours, ransom: f32| {
        let outlook = situation.attack(ours, theirs, hex);
        let left = ours.times(1.0 - outlook.attackers_loss / ours.worth.max(1e-6));
        let prize = situation.standing(left, ransom, hex, threat) + bounty;
        (
            care * (outlook.defenders_loss - outlook.attackers_loss) + outlook.win * prize
                - (1.0 - outlook.win) * ransom,
            outlook.win,
        )
    };
    let already = value(ours, 0.0).0;
    let totals = able.iter().take(limits::ARMIES_IN_BATTLE / 2).zip(1..).map(|(&(_, band, cost), count)| {
        (ours, spent, ransom) = (ours + band.strength, spent + cost, ransom + situation.ransom(band));
        let (value, win) = value(ours, ransom);
        (count, value - already - spent, win)
    });
    let (count, gain, win) = totals.max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some(Attack { hex, bands: able[..count].iter().map(|able| able.0).collect(), gain, win })
}

/// Nobody retreats to a hex that an enemy came from (M4), so a warlord comes in from as many sides as it can today.
fn way_in(situation: &Situation, force: &ForceView, hex: Hex, entries: &mut Vec<Hex>) -> Vec<Hex> {
    let (marcher, enemies) = (situation.view.marcher(force), &situation.enemy_hexes);
    let round = |entry: Hex| {
        marcher
            .along(&[&marcher.route_to(entry, enemies)?.path[1..], &[hex]].concat())
            .filter(|route| route.total_days() == 1)
    };
    let unused = marcher.map.grid.neighbours(hex).filter(|entry| {
        situation.mind == Mind::Warlord && !entries.is_empty() && !entries.contains(entry) && !enemies.contains(entry)
    });
    let near = unused.filter(|&entry| (marcher.map.grid.distance(force.hex, entry) as i32) < marcher.points);
    let path = near
        .filter_map(round)
        .next()
        .or_else(|| marcher.route_to(hex, enemies))
        .map_or(vec![force.hex], |route| route.path);
    entries.extend(path.iter().rev().nth(1));
    path[1..].to_vec()
}
