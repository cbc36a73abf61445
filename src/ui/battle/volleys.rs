//! Arrows in the air, in the Ranged phase.

use egui::{Painter, Pos2, Stroke, vec2};

use super::Fight;
use crate::{
    game::{armies::BattleNews, campaign::ForceId},
    look::palette::*,
    rules::Phase,
};

const ARROWS: usize = 14;
/// When the first is loosed, and how long each flies.
const LOOSED: f32 = 0.2;
const FLIGHT: f32 = 0.42;

impl Fight<'_> {
    pub fn was_a_volley(self) -> bool {
        self.phases().next() == Some(Phase::Ranged)
    }

    /// `fronts` has the middle of each army's front rank.
    pub fn draw_volleys(self, painter: &Painter, fronts: &[(ForceId, Pos2)]) {
        let front = |army: &ForceId| fronts.iter().find(|front| front.0 == *army).map(|front| front.1);
        let shot = |news: &BattleNews| {
            if let BattleNews::Attack { army, target, .. } = news { front(army).zip(front(target)) } else { None }
        };
        for (from, to) in self.last_phase().filter(|_| self.was_a_volley()).filter_map(shot) {
            let onward = (to.x - from.x).signum();
            for arrow in 0..ARROWS {
                let [depth, file] = [5, 3].map(|stride| (arrow * stride % ARROWS) as f32 / ARROWS as f32);
                let offset = |way: f32| vec2(way * (20.0 + 130.0 * depth), 60.0 * (file - 0.6));
                let at = |share: f32| {
                    (from + offset(-onward)).lerp(to + offset(onward), share) - vec2(0.0, 300.0 * share * (1.0 - share))
                };
                let share = (self.elapsed - LOOSED - 0.1 * file) / FLIGHT;
                if (0.0..1.0).contains(&share) {
                    let (head, along) = (at(share), (at(share + 0.01) - at(share)).normalized());
                    painter.line_segment([head - along * 18.0, head], Stroke::new(1.8, INK));
                    painter.line_segment([head - along * 19.0, head - along * 14.0], Stroke::new(3.5, CREAM));
                }
            }
        }
    }
}
