//! The armies on the field: a lane for each pairing, with a card at each end and the damage in the middle.

use egui::{Align2, Painter, Pos2, Rect, ScrollArea, Shape, Stroke, StrokeKind, Ui, pos2, vec2};
use itertools::Itertools;

use super::{BattleScreen, Fight, card};
use crate::{
    board::battlefield::{self, Ranks},
    game::{
        armies::BattleNews,
        campaign::{ForceId, Party},
        gm::Disclosure,
    },
    look::{Pen, Type, palette::*},
    rules::{Emblem, Fate, capitalised},
    ui::{
        Desk,
        theme::{PADDING, cut, inside, row, touch},
    },
};

const CARD_WIDTH: f32 = 300.0;
const LANE_HEIGHTS: (f32, f32) = (68.0, 226.0);
const PLAQUE: f32 = 76.0;

impl BattleScreen {
    pub(super) fn stage(&mut self, ui: &mut Ui, stage: Rect, fight: Fight, desk: &mut Desk) {
        let painter = ui.painter().with_clip_rect(stage);
        battlefield::draw_backdrop(&painter, stage, fight.view, fight.battle.hex);
        let columns = columns(&fight.battle.parties);
        let lanes = columns[0].len().max(columns[1].len());
        let room = stage.shrink2(vec2(PADDING, 6.0));
        let lane_height = (room.height() / lanes as f32).clamp(LANE_HEIGHTS.0, LANE_HEIGHTS.1).floor();
        let spare = (room.height() - lane_height * lanes as f32).max(0.0);
        let lanes_area = room.with_min_y(room.top() + if lanes == 1 { spare * 0.7 } else { spare });
        let ground_top = stage.top() + stage.height() * battlefield::HORIZON - 16.0;
        let scrolls = lane_height * lanes as f32 > room.height();

        inside(ui, lanes_area, "stage", |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_clip_rect(stage);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let all = row(ui, lane_height * lanes as f32);
                // Figures keep off the sky, so their lanes are a little tighter than the cards'.
                let ground = if scrolls {
                    all
                } else {
                    all.with_min_y(all.top().max(ground_top)).with_max_y(all.bottom() - 4.0)
                };
                let strip = |of: Rect, lane: usize| {
                    let height = of.height() / lanes as f32;
                    Rect::from_min_size(of.min + vec2(0.0, lane as f32 * height), vec2(of.width(), height))
                };
                let (mut fronts, mut plaques) = (Vec::new(), Vec::new());
                for lane in (0..lanes).filter(|&lane| stage.intersects(strip(all, lane))) {
                    let armies = columns
                        .each_ref()
                        .map(|column| column.get(lane.checked_sub((lanes - column.len()) / 2)?).copied());
                    self.lane(ui, (strip(all, lane), strip(ground, lane)), fight, armies, &mut fronts, desk);
                    plaques.push((strip(ground, lane).center(), armies));
                }
                self.aim(ui.painter(), fight, &fronts);
                fight.draw_volleys(ui.painter(), &fronts);
                plaques.into_iter().for_each(|(middle, armies)| plaque(ui.painter(), middle, fight, armies));
            });
        });
        if fight.view.is_deadlocked() {
            let warning = "Neither side can hurt the other except on a natural 20. Try a bolder strategy, or withdraw.";
            painter.pill(
                stage.center_top() + vec2(0.0, 10.0),
                Align2::CENTER_TOP,
                Type::STRONG.tint(DAMAGE_TEXT).of(warning),
                DAMAGE,
            );
        }
    }

    fn lane(
        &mut self,
        ui: &Ui,
        (mut cards, ground): (Rect, Rect),
        fight: Fight,
        armies: [Option<ForceId>; 2],
        fronts: &mut Vec<(ForceId, Pos2)>,
        desk: &mut Desk,
    ) {
        let ends = [cut::left(&mut cards, CARD_WIDTH, 12.0), cut::right(&mut cards, CARD_WIDTH, 12.0)];
        let middle = ground.center();
        let halves = [
            ground.with_min_x(cards.left()).with_max_x(middle.x - PLAQUE),
            ground.with_min_x(middle.x + PLAQUE).with_max_x(cards.right()),
        ];
        let target = self.selected.and_then(|army| fight.view.expected_target(army));
        for (column, army) in armies.into_iter().enumerate().filter_map(|(column, army)| Some((column, army?))) {
            let (area, facing) = (halves[column], [1.0, -1.0][column]);
            let rect = ends[column].shrink2(vec2(0.0, if cards.height() > 150.0 { 7.0 } else { 3.0 }));
            let name = fight.view.name(army);
            let clicked =
                touch(ui, rect, name, true).clicked() | touch(ui, area, &format!("Ranks of {name}"), true).clicked();
            self.ranks(ui.painter(), fight, army, area, facing);
            card::show(
                ui,
                rect,
                fight,
                army,
                [(self.selected, BRASS), (target, TARGETED)]
                    .into_iter()
                    .find(|(who, _)| *who == Some(army))
                    .map(|mark| mark.1),
            );
            fronts.push((army, pos2(middle.x - facing * (PLAQUE + 10.0), middle.y)));
            match self.selected {
                Some(own) if clicked && fight.view.foes(own).contains(&army) && !fight.own_armies().contains(&army) => {
                    fight.give(fight.replan(own, |plan| plan.target = Some(army)), desk);
                }
                _ if clicked && fight.own_armies().contains(&army) => self.selected = Some(army),
                _ => {}
            }
        }
    }

    fn ranks(&self, painter: &Painter, fight: Fight, id: ForceId, area: Rect, facing: f32) {
        fight.draw_ranks(painter, id, area, facing);
        let on_field = fight.battle.party(id).is_some_and(|party| party.on_field);

        let fighter = fight.field.fighters[&id];
        let held = || {
            fight.last_phase().any(|news| matches!(news, BattleNews::RoutCheck { army, held: true, .. } if *army == id))
        };
        let word = match fighter.fate.filter(|_| !on_field) {
            Some(fate) => Some((capitalised(fate), DAMAGE)),
            None if fight.is_over() => None,
            None if fighter.set_back => Some(("Set back: no attack".to_owned(), PANEL)),
            None => held().then(|| ("Rout check passed".to_owned(), PANEL)),
        };
        if let Some((word, fill)) = word.filter(|_| fight.harm_done() >= 1.0) {
            painter.pill(
                area.center_bottom() - vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                Type::semibold(13.0).of(word),
                fill,
            );
        }
    }

    /// An arrow from the selected army to its target.
    fn aim(&self, painter: &Painter, fight: Fight, fronts: &[(ForceId, Pos2)]) {
        let front = |army| fronts.iter().find(|(other, _)| Some(*other) == army).map(|(_, at)| *at + vec2(0.0, 27.0));
        let ends = front(self.selected).zip(front(self.selected.and_then(|army| fight.view.expected_target(army))));
        let Some((from, to)) = ends.filter(|_| fight.elapsed.is_infinite()) else { return };
        let along = (to - from).normalized();
        let neck = to - along * 14.0;
        painter.line_segment([from, neck], Stroke::new(6.0, INK));
        painter.add(Shape::convex_polygon(
            vec![to, neck + along.rot90() * 9.0, neck - along.rot90() * 9.0],
            SELECTED,
            Stroke::new(1.5, INK),
        ));
        painter.line_segment([from + along, neck + along], Stroke::new(3.0, SELECTED));
    }
}

impl Fight<'_> {
    pub fn draw_ranks(self, painter: &Painter, id: ForceId, area: Rect, facing: f32) {
        let (force, army) = (&self.view.forces[&id], &self.view.armies[&id]);
        let attacked = self.last_phase().any(|news| matches!(news, BattleNews::Attack { army, .. } if *army == id));
        let charge =
            if matches!(force.emblem, Emblem::Cavalry | Emblem::Beasts | Emblem::Flyers) { 70.0 } else { 34.0 };
        let gone = match self.battle.party(id).is_some_and(|party| party.on_field) {
            true => 0.0,
            false => {
                if self.is_present(id) {
                    self.flight()
                } else {
                    1.0
                }
            }
        };
        let lost = self.field.fighters[&id].hp_lost as f32;
        let after = (self.hp(id) - lost * (1.0 - self.harm_done())).round();
        Ranks {
            force,
            army,
            hp: [after + lost, after],
            fallen: self.harm_done(),
            breaks: self.field.fighters[&id].fate == Some(Fate::Routed),
            area,
            facing,
            lunge: if attacked && !self.was_a_volley() { charge * self.lunge() } else { 0.0 },
            gone,
        }
        .draw(painter);
    }
}

/// The first attackers stand on the left, and each further team joins the shorter column.
pub(in crate::ui) fn columns(parties: &[Party]) -> [Vec<ForceId>; 2] {
    let mut columns = [Vec::new(), Vec::new()];
    for team in parties.iter().sorted_by_key(|party| !party.attacker).map(|party| party.team).unique() {
        let shorter = usize::from(columns[1].len() < columns[0].len());
        columns[shorter].extend(parties.iter().filter(|party| party.team == team).map(|party| party.force));
    }
    columns
}

/// What the lane's two armies lost in the last phase.
pub(in crate::ui) fn plaque(painter: &Painter, middle: Pos2, fight: Fight, armies: [Option<ForceId>; 2]) {
    let blows = |army| {
        fight.last_phase().filter_map(move |news| {
            if let BattleNews::Attack { target, damage, .. } = news {
                (*target == army).then_some(damage)
            } else {
                None
            }
        })
    };
    let lost = |army: ForceId| {
        fight.is_present(army).then(|| {
            (blows(army).sum::<i32>(), fight.view.disclosure(fight.view.forces[&army].side) != Disclosure::Nothing)
        })
    };
    let losses = armies.map(|army| lost(army?));
    if fight.phases().next().is_none() || fight.harm_done() == 0.0 || losses == [None; 2] {
        return;
    }
    for (side, (lost, told)) in [-1.0, 1.0].into_iter().zip(losses).filter_map(|(side, lost)| Some((side, lost?))) {
        let rect = Rect::from_center_size(middle + vec2(side * 35.0, 0.0), vec2(76.0, 36.0));
        let (fill, ink, text) = if lost > 0 {
            (DAMAGE, DAMAGE_TEXT, if told { format!("−{lost}") } else { "Hit".to_owned() })
        } else {
            (PANEL, MUTED, "0".to_owned())
        };
        painter.rect(rect, 18.0, fill, Stroke::new(1.5, ink), StrokeKind::Inside);
        painter.write_within(
            middle + vec2(side * 46.0, 0.0),
            Align2::CENTER_CENTER,
            Type::bold(21.0).tint(ink).of(text),
            44.0,
        );
    }
    painter.circle(middle, 22.0, PANEL, Stroke::new(2.0, BRASS));
    painter.art("mark-swords", None, middle, 26.0, BRASS);
}
