//! The hosts on the field, with the heroes at the centre.

use egui::{Align2, Painter, Rect, Ui, pos2, vec2};
use itertools::Itertools;

use super::{Contest, card};
use crate::{
    board::battlefield::{self, MOST_STANDS, Stands},
    game::{Audience, heroes::Rank},
    level::SideId,
    look::{Pen, Type, ease_out, palette::*},
    rules::{Emblem, Hero, list},
    ui::{
        heroes::sheet::emblem_of,
        theme::{GAP, PADDING, cut},
    },
};

pub(super) fn show(ui: &mut Ui, stage: Rect, contest: Contest) {
    let mut field = stage.shrink2(vec2(PADDING, 10.0));
    let cards = [cut::left(&mut field, 300.0, GAP), cut::right(&mut field, 300.0, GAP)];
    contest.draw_field(&ui.painter().with_clip_rect(stage), stage, field);
    for (column, mut cards) in cards.into_iter().enumerate() {
        let ranks = contest.column(column).collect_vec();
        cards.min.y = cards.min.y.max(cards.bottom() - 452.0 * ranks.len() as f32);
        let height = (cards.height() + GAP) / ranks.len() as f32 - GAP;
        ranks.into_iter().for_each(|rank| card::show(ui, cut::top(&mut cards, height, GAP), contest, rank));
    }
}

impl<'a> Contest<'a> {
    /// The teams on the left, or on the right.
    pub fn column(self, column: usize) -> impl Iterator<Item = &'a Rank> {
        self.players_first().into_iter().skip(column).step_by(2)
    }

    /// The backdrop fills `stage`, and the hosts stand within `field`.
    pub fn draw_field(self, painter: &Painter, stage: Rect, field: Rect) {
        battlefield::draw_backdrop(painter, stage, self.view, self.battle.hex);
        let worth = self.clash.ranks.iter().map(|rank| (rank.start as usize).div_ceil(MOST_STANDS)).max().unwrap_or(1);
        let ground =
            field.with_min_y(stage.top() + stage.height() * battlefield::HORIZON).with_max_y(field.bottom() - 70.0);
        let last = self.rounds().next();
        for (column, facing) in [1.0, -1.0].into_iter().enumerate() {
            let ranks = self.column(column).collect_vec();
            let mut half = if column == 0 {
                ground.with_max_x(ground.center().x - 44.0)
            } else {
                ground.with_min_x(ground.center().x + 44.0)
            };
            let height = half.height() / ranks.len() as f32;
            for rank in ranks {
                let (area, just_routed) =
                    (cut::top(&mut half, height, 0.0), last.is_some_and(|round| round.routed.contains(&rank.team)));
                let lost = self.just_lost(rank);
                let left = rank.left() + if self.dice_have_landed() { 0 } else { lost };
                let gone = if just_routed { ease_out(self.elapsed, 0.8, 0.6) } else { f32::from(rank.routed) };
                Stands { stands: &self.stands(rank, left, worth), area, facing, gone: gone * 0.6 }.draw(painter);
                if lost > 0 && self.dice_have_landed() {
                    let at = pos2(ground.center().x - facing * 30.0, area.center().y - 30.0);
                    painter.pill(
                        at,
                        Align2::CENTER_CENTER,
                        Type::bold(21.0).tint(DAMAGE_TEXT).of(format!("−{lost}")),
                        DAMAGE,
                    );
                }
            }
        }
        self.draw_ring(painter, pos2(field.center().x, field.bottom() - 58.0));
        let scale =
            if worth == 1 { "One stand is one Army Point".into() } else { format!("One stand is {worth} Army Points") };
        // The caption that names the winners may need the whole line.
        if self.view.audience != Audience::Players && self.clash.heroes_won.is_none() {
            painter.pill(
                field.left_bottom() + vec2(6.0, 0.0),
                Align2::LEFT_BOTTOM,
                Type::sans(self.small_print).of(scale),
                PANEL,
            );
        }
        if let Some(notice) = self.notice().filter(|_| self.dice_have_landed()) {
            let galley = painter.layout(
                notice,
                Type::semibold(self.small_print + 3.0).font(),
                DAMAGE_TEXT,
                field.width() - 60.0,
            );
            let text = Align2::CENTER_TOP.anchor_size(field.center_top() + vec2(0.0, 12.0), galley.size());
            painter.rect(text.expand(10.0), 8.0, DAMAGE, egui::Stroke::new(1.5, DAMAGE_TEXT), egui::StrokeKind::Inside);
            painter.galley(text.min, galley, DAMAGE_TEXT);
        }
    }

    /// What the GM must be told.
    fn notice(self) -> Option<String> {
        let name = |rank: &Rank| self.view.level.team_name(rank.team);
        let routed = list(self.clash.ranks.iter().filter(|rank| rank.routed).map(name), "and");
        match (self.clash.heroes_won, self.clash.standing().exactly_one()) {
            _ if self.is_over() => None,
            (Some(team), Ok(last)) if last.team == team => None,
            (Some(team), _) => Some(format!(
                "The heroes of {} have won. The host of {} routs in the next round.",
                self.view.level.team_name(team),
                list(self.clash.standing().filter(|rank| rank.team != team).map(name), "and")
            )),
            (None, Ok(victors)) => Some(format!(
                "The host of {routed} has routed. The rampant warriors of {} now join the heroes' fight.",
                name(victors)
            )),
            (None, Err(_)) => None,
        }
    }

    fn stands(self, rank: &Rank, left: i32, worth: usize) -> Vec<(SideId, Emblem, bool)> {
        let of_host = |(id, _): &(_, i32)| {
            let (force, host) = (&self.view.forces[id], &self.view.hosts[id]);
            let casters = host.heroes.iter().filter(|hero| hero.with_host).map(|_| Emblem::Casters);
            let troops = host.lines.iter().flat_map(|line| {
                // A host's own troops are of mixed arms, its own kind most of all.
                let arms = emblem_of(line.source)
                    .map_or([force.emblem, force.emblem, Emblem::Pikes, force.emblem, Emblem::Archers], |kind| {
                        [kind; 5]
                    });
                arms.into_iter().cycle().take(line.points.max(0) as usize)
            });
            casters.chain(troops).map(|emblem| (force.side, emblem))
        };
        let leader = &self.view.forces[&rank.hosts[0].0];
        let points = rank
            .hosts
            .iter()
            .flat_map(of_host)
            .chain(std::iter::repeat((leader.side, leader.emblem)))
            .take(rank.start as usize);
        (0..).zip(points).step_by(worth).map(|(point, (side, emblem))| (side, emblem, point < left)).collect()
    }

    fn draw_ring(self, painter: &Painter, centre: egui::Pos2) {
        // At a table the party need not be written down for its fight to go on.
        let unnamed = Hero { name: String::new(), level: 1, caster: false, with_host: false };
        let party = |column| {
            let beaten =
                |rank: &Rank| self.dice_have_landed() && self.clash.heroes_won.is_some_and(|team| team != rank.team);
            let heroes = |rank: &'a Rank| {
                let named = rank.hosts.iter().flat_map(|(id, _)| {
                    self.view.hosts[id].heroes.iter().map(|hero| (self.view.forces[id].side, hero))
                });
                let stand_in = (self.view.gm && self.view.level.setup().single_battle && rank.prowess.is_none())
                    .then_some((rank.team.first_side(), &unnamed));
                named.filter(|(_, hero)| !hero.with_host).chain(stand_in)
            };
            self.column(column).filter(|rank| !beaten(rank)).flat_map(heroes).collect_vec()
        };
        let parties = [party(0), party(1)];
        let victors = self.clash.heroes_won.filter(|_| self.dice_have_landed());
        let caption = match (parties.iter().filter(|party| !party.is_empty()).count(), victors) {
            (0, _) => return,
            (_, Some(team)) => &format!("The heroes of {} have won", self.view.level.team_name(team)),
            _ if self.is_over() && self.dice_have_landed() => "The battle is over",
            _ if self.view.gm => "The heroes fight on at your table",
            (1, _) => "Unopposed heroes earn the bonus",
            _ => "The heroes fight on",
        };
        battlefield::draw_heroes(
            painter,
            centre,
            parties,
            14.0 * (ease_out(self.elapsed, 0.2, 0.2) - ease_out(self.elapsed, 0.45, 0.3)),
        );
        painter.pill(centre + vec2(0.0, 58.0), Align2::CENTER_BOTTOM, Type::sans(self.small_print).of(caption), PANEL);
    }
}
