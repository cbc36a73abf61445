//! Each round's rolls with their arithmetic, and the choices that come before the first.

use egui::{Align2, Rect, ScrollArea, Stroke, Ui, pos2, vec2};
use itertools::Itertools;

use super::Contest;
use crate::{
    chronicle::round_text,
    game::{
        Order,
        heroes::{ClashOrder, Round},
    },
    level::TeamId,
    look::{Pen, Type, Words, livery, palette::*},
    rules::{Roll, Source, earliest_rout},
    ui::{
        Desk,
        battle::die,
        heroes::sheet,
        theme::{Button, GAP, PADDING, cut, heading, inside, panel, paragraph, row, touch},
    },
};

const ROW: f32 = 40.0;
/// Older rounds stay in the log, but not in this list.
const MOST_SHOWN: usize = 200;

pub(super) fn show(ui: &mut Ui, rect: Rect, contest: Contest, desk: &mut Desk) {
    panel(ui.painter(), rect, RULE);
    let mut body = rect.shrink2(vec2(PADDING, 6.0));
    if contest.clash.rounds == 0 {
        return inside(ui, body, "before", |ui| {
            _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| before_the_dice(ui, contest, desk))
        });
    }
    let level = &contest.view.level;
    let (first, teams, last) = columns(cut::top(&mut body, 30.0, 0.0).with_max_x(body.right() - 10.0), contest);
    ui.painter().write(first.left_center(), Align2::LEFT_CENTER, Type::CAPITALS.of("ROUND"));
    ui.painter().write(last.right_center(), Align2::RIGHT_CENTER, Type::CAPITALS.of("LOSES"));
    for (team, cell) in teams {
        let name = Type::CAPITALS.tint(livery(team.first_side()).bright).of(level.team_name(team).to_uppercase());
        ui.painter().write_within(cell.left_center(), Align2::LEFT_CENTER, name, cell.width() - 4.0);
    }
    inside(ui, body, "rounds", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (age, round) in contest.rounds().take(MOST_SHOWN).enumerate() {
                let lines = usize::from(!round.duels.is_empty()) + usize::from(!round.checks.is_empty());
                let rect = row(ui, ROW * lines.max(1) as f32).with_max_x(body.right() - 10.0);
                if ui.is_rect_visible(rect) {
                    round_rows(
                        ui,
                        rect,
                        Contest { elapsed: if age == 0 { contest.elapsed } else { f32::INFINITY }, ..contest },
                        round,
                        age == 0,
                    );
                }
            }
        });
    });
}

fn columns(mut line: Rect, contest: Contest) -> (Rect, Vec<(TeamId, Rect)>, Rect) {
    let (first, last) = (cut::left(&mut line, 54.0, 4.0), cut::right(&mut line, 84.0, 0.0));
    let width = line.width() / contest.clash.ranks.len() as f32;
    (
        first,
        contest.players_first().into_iter().map(|rank| (rank.team, cut::left(&mut line, width, 0.0))).collect(),
        last,
    )
}

fn round_rows(ui: &Ui, mut rect: Rect, contest: Contest, round: &Round, latest: bool) {
    let (painter, level) = (ui.painter(), &contest.view.level);
    painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), 6.0, if latest { RAISED } else { PANEL });
    painter.hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, RAISED));
    let story = round_text(level, round).join("\n");
    touch(ui, rect, &story, false).on_hover_text(Type::sans(13.0).of(&story));
    let duels = (
        round.duels.iter().map(|duel| (duel.team, &duel.roll, Some(duel.gambit))).collect_vec(),
        round.tired.map(|team| (team, "1 Stamina".to_owned())),
    );
    let checks = (
        round.checks.iter().map(|(team, roll)| (*team, roll, None)).collect_vec(),
        round.loser.map(|(team, points)| (team, crate::rules::count(points, "point", "points"))),
    );
    painter.write(
        pos2(rect.left() + 22.0, rect.center().y),
        Align2::CENTER_CENTER,
        Type::STRONG.of(round.number.to_string()),
    );
    if duels.0.is_empty() && checks.0.is_empty() {
        painter.write_within(
            rect.left_center() + vec2(58.0, 0.0),
            Align2::LEFT_CENTER,
            Type::NOTE.of(story.replace('\n', ". ")),
            rect.width() - 58.0,
        );
    }
    for (rolls, loser) in [duels, checks].into_iter().filter(|(rolls, _)| !rolls.is_empty()) {
        let (_, cells, last) = columns(cut::top(&mut rect, ROW, 0.0), contest);
        for (&(team, roll, gambit), mut cell) in
            rolls.iter().filter_map(|rolled| Some((rolled, cells.iter().find(|cell| cell.0 == rolled.0)?.1)))
        {
            die(
                painter,
                cut::left(&mut cell, 34.0, 4.0).center(),
                36.0,
                team.first_side(),
                (roll.die, contest.elapsed),
            );
            let kept = loser.as_ref().is_none_or(|loser| loser.0 != team);
            let total = contest.dice_have_landed().then(|| {
                (
                    if kept { Type::bold(14.0) } else { Type::BODY.tint(MUTED) },
                    format!(" = {}", roll.total()).replace('-', "−"),
                )
            });
            let (sum, names) = (
                total.into_iter().fold(figures(roll), |words, (style, text)| words.then(style, text)),
                gambit.map_or("Army Check".into(), |gambit| format!("Heroes: {gambit}")),
            );
            painter.write_within(cell.left_center() + vec2(0.0, 1.0), Align2::LEFT_BOTTOM, sum, cell.width());
            painter.write_within(
                cell.left_center() + vec2(0.0, 1.0),
                Align2::LEFT_TOP,
                Type::SMALL.of(names),
                cell.width(),
            );
        }
        match loser.filter(|_| contest.dice_have_landed()) {
            Some((team, what)) => {
                let name = Type::semibold(13.0).tint(livery(team.first_side()).bright).of(level.team_name(team));
                painter.write_within(last.right_center(), Align2::RIGHT_BOTTOM, name, last.width() + 10.0);
                painter.write(last.right_center(), Align2::RIGHT_TOP, Type::SMALL.of(what));
            }
            None => {
                _ = painter.write(
                    last.right_center(),
                    Align2::RIGHT_CENTER,
                    Type::NOTE.of(if contest.dice_have_landed() { "A tie" } else { "" }),
                )
            }
        }
    }
}

/// What is added to the die. A bonus is in brass; the row's tooltip names each amount.
fn figures(roll: &Roll) -> Words {
    roll.bonus.parts().fold(Words::default(), |words, (source, amount)| {
        let style = if matches!(source, Source::ArmyPoints | Source::Prowess) {
            Type::BODY
        } else {
            Type::STRONG.tint(if amount < 0 { BAD } else { BRASS })
        };
        words.then(style, format!("{} {} ", if amount < 0 { '−' } else { '+' }, amount.unsigned_abs()))
    })
}

fn before_the_dice(ui: &mut Ui, contest: Contest, desk: &mut Desk) {
    let (view, clash) = (contest.view, contest.clash);
    heading(ui, "Before the first round");
    let earliest = |swift| clash.ranks.iter().map(|rank| earliest_rout(rank.start, swift)).min().unwrap_or(1);
    let warning = if view.gm && earliest(clash.swift) > 5 {
        " A party's fight usually ends by round 5, so the hosts may never count."
    } else {
        ""
    };
    paragraph(
        ui,
        Type::STRONG
            .of(format!("The earliest rout is in round {}.", earliest(clash.swift)))
            .then(Type::BODY.tint(MUTED), warning),
    );
    let note = format!("A lost check costs a sixth of a host: a rout from round {}", earliest(true));
    let switch = sheet::entry(ui, ("Swift battle", &note), 84.0);
    desk.offer(
        switch,
        ui,
        view,
        Button::new(if clash.swift { "On" } else { "Off" }).chosen(clash.swift),
        Order::Clash(ClashOrder::Swift(!clash.swift)),
    );
    ui.add_space(GAP / 2.0);
    let picking = |side| view.gm || contest.battle.still_to_pick.first() == Some(&side);
    for party in contest.battle.parties.iter().filter(|party| picking(party.side)) {
        for (index, hero) in view.hosts[&party.force].heroes.iter().enumerate().filter(|(_, hero)| hero.caster) {
            let order = Order::Clash(ClashOrder::Place { host: party.force, hero: index, with_host: !hero.with_host });
            let allowed = view.check(&order);
            let note = allowed.as_ref().map_or_else(|refusal| refusal.0.clone(), |()| sheet::hero_note(hero));
            let rest = sheet::entry(ui, (&hero.name, &note), 84.0);
            if sheet::placing(ui, rest, hero, allowed) {
                desk.order(order);
            }
        }
    }
}
