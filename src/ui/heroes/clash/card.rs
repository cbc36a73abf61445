//! A team's card: its points, its rout line, its muster and its heroes.

use egui::{Align2, Rect, ScrollArea, Ui, pos2, vec2};
use itertools::Itertools;

use super::Contest;
use crate::{
    game::heroes::Rank,
    look::{Pen, Type, livery, palette::*},
    rules::{Levy, MusterLine, list, rout_line},
    ui::{
        heroes::sheet,
        theme::{GAP, card_head, cut, heading, hp_bar, inside, panel, paragraph, row},
    },
};

pub(super) fn show(ui: &mut Ui, rect: Rect, contest: Contest, rank: &Rank) {
    let (view, leader) = (contest.view, &contest.view.forces[&rank.hosts[0].0]);
    let (colours, painter) = (livery(leader.side), ui.painter().clone());
    panel(&painter, rect, RULE);
    card_head(&painter, rect.shrink(1.0).with_max_y(rect.top() + 76.0), colours, 7);
    let mut body = rect.shrink2(vec2(16.0, 12.0));
    let mut head = cut::top(&mut body, 48.0, 4.0);
    colours.counter(&painter, cut::left(&mut head, 46.0, GAP).center(), 48.0, Some(leader.emblem));
    let stance =
        if contest.battle.party(leader.id).is_some_and(|party| party.attacker) { "Attacking" } else { "Defending" };
    painter.write_within(
        head.left_center() + vec2(0.0, 4.0),
        Align2::LEFT_BOTTOM,
        Type::serif(23.0).of(view.level.team_name(rank.team)),
        head.width(),
    );
    let cause = view.level.setup().sides[leader.side.0].cause;
    painter.write_within(
        head.left_center() + vec2(0.0, 5.0),
        Align2::LEFT_TOP,
        Type::NOTE.of(format!("{stance} · {cause} cause")),
        head.width(),
    );

    let lost = contest.just_lost(rank);
    let (left, lost) = if contest.dice_have_landed() { (rank.left(), lost) } else { (rank.left() + lost, 0) };
    inside(ui, body, &format!("rank {}", rank.team.0), |ui| {
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            sheet::total(ui, left, &format!("of {} mustered", rank.start));
            let (bar, line) = (cut::top(&mut row(ui, 36.0), 17.0, 0.0), rout_line(rank.start));
            let pin = hp_bar(ui.painter(), bar, (left, lost, rank.start), line, colours.bright);
            let caption = if rank.routed && contest.dice_have_landed() {
                Type::semibold(12.0).tint(BAD).of("Routed")
            } else {
                Type::SMALL.of(format!("Routs at {line}"))
            };
            ui.painter().write(pos2(pin + 9.0, bar.bottom() + 3.0), Align2::LEFT_TOP, caption);
            heroes(ui, contest, rank);
            heading(ui, if contest.is_over() { "Reformed" } else { "Muster" });
            for (place, (id, _)) in rank.hosts.iter().enumerate() {
                let (force, host) = (&view.forces[id], &view.hosts[id]);
                let partner = [MusterLine {
                    source: Levy::Partners,
                    name: force.name.to_string(),
                    points: host.reformed_points(),
                }];
                sheet::lines(
                    ui,
                    if place == 0 { &host.lines } else { &partner },
                    (force.emblem, livery(force.side).bright),
                );
                if !contest.is_over() {
                    sheet::casters(ui, &host.heroes, &view.level.setup().heroes, colours.bright);
                }
            }
        });
    });
}

fn heroes(ui: &mut Ui, contest: Contest, rank: &Rank) {
    let fighters = rank
        .hosts
        .iter()
        .flat_map(|(id, _)| &contest.view.hosts[id].heroes)
        .filter(|hero| !hero.with_host)
        .collect_vec();
    let Some(prowess) = rank.prowess else { return };
    heading(ui, "Heroes");
    paragraph(ui, Type::serif(18.0).of(list(fighters.iter().map(|hero| &hero.name), "and")));
    let tiring =
        !contest.dice_have_landed() && contest.rounds().next().is_some_and(|round| round.tired == Some(rank.team));
    let note = if contest.view.gm {
        "If they fall, this host routs next round.".into()
    } else {
        format!("Prowess {prowess} · Stamina {}", rank.stamina + i32::from(tiring))
    };
    paragraph(ui, Type::NOTE.of(note));
}
