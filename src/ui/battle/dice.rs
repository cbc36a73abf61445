//! Every roll of a phase, with its arithmetic.

use egui::{Align2, Color32, Painter, Rect, ScrollArea, Stroke, Ui, pos2, vec2};
use itertools::Itertools;

use super::Fight;
use crate::{
    chronicle::{RollLine, Tone, roll_lines},
    game::armies::BattleNews,
    level::SideId,
    look::{Pen, Type, Words, livery, palette::*},
    rules::{Cover, Phase, Roll, list},
    ui::{
        stats,
        theme::{Button, GAP, PADDING, cut, heading, inside, panel, paragraph, row, touch},
    },
};

const LINE: f32 = 14.0;
/// The seconds until the dice of a phase or a round have landed.
pub(in crate::ui) const TUMBLE: f32 = 0.45;

pub(super) fn show(ui: &mut Ui, rect: Rect, fight: Fight, reviewing: &mut Option<Phase>) {
    panel(ui.painter(), rect, RULE);
    let mut body = rect.shrink2(vec2(PADDING, 6.0));
    let mut head = cut::top(&mut body, 28.0, 2.0);
    let Some(phase) = reviewing.or(fight.phases().next()) else {
        inside(ui, head, "dice heading", |ui| heading(ui, "Before the dice"));
        return inside(ui, body, "opening", |ui| opening(ui, fight));
    };
    let (earlier, later) =
        (fight.phases().find(|&other| other < phase), fight.phases().take_while(|&other| other > phase).last());
    for (label, tip, other) in [("›", "The next phase's dice", later), ("‹", "The dice of the phase before", earlier)]
    {
        if Button::new(label)
            .tip(tip)
            .unless(other.ok_or("There is no such phase."))
            .at(ui, cut::right(&mut head, 28.0, 4.0).shrink2(vec2(0.0, 3.0)))
        {
            *reviewing = other;
        }
    }
    inside(ui, head.with_max_x(head.right() - 4.0), "dice heading", |ui| heading(ui, &format!("{phase} · the dice")));

    let since = fight.news().rev().take_while(|news| **news != BattleNews::PhaseBegan(phase)).collect_vec();
    let news = since.into_iter().rev().take_while(|news| !matches!(news, BattleNews::PhaseBegan(_)));
    let lines = news
        .flat_map(|news| roll_lines(fight.view, news))
        .filter(|line| fight.dice_have_landed() || line.roll.is_some())
        .collect_vec();
    // Names, die, total and result take the rest of a row.
    let room = body.width() * 0.8 - 276.0;
    let sums = lines
        .iter()
        .map(|line| line.roll.as_ref().map_or(Vec::new(), |roll| modifiers(ui.painter(), roll, room)))
        .collect_vec();
    let tallest = sums.iter().map(Vec::len).max().unwrap_or(0) as f32 * LINE + 4.0;
    let height = (body.height() / lines.len() as f32).clamp(32.0, 44.0).floor().max(tallest);
    inside(ui, body, "dice", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt(phase.to_string()).auto_shrink(false).show_rows(
            ui,
            height,
            lines.len(),
            |ui, rows| {
                for index in rows {
                    let rect = row(ui, height);
                    if index > 0 {
                        ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, RAISED));
                    }
                    roll_row(ui, rect, fight, &lines[index], sums[index].clone());
                }
            },
        );
    });
}

fn opening(ui: &mut Ui, fight: Fight) {
    ui.spacing_mut().item_spacing.y = GAP;
    let advantages = fight.battle.parties.iter().unique_by(|party| party.team).filter_map(|party| {
        let ground = stats::cover_text(fight.view.level.catalogue(), Cover { ambush: false, ..party.cover });
        let held = party.cover.ambush.then(|| "an ambush".to_owned()).into_iter().chain(ground).collect_vec();
        (!held.is_empty()).then(|| format!("For {}, {}.", fight.view.level.team_name(party.team), list(held, "and")))
    });
    let cover = Some(advantages.format(" ").to_string()).filter(|text| !text.is_empty());
    let notes = [
        Some("Each army rolls d20 + OM against its target's DV, and deals as much as it rolls over. All damage lands together.".to_owned()),
        (fight.field.phase == Phase::Ranged).then(|| "The battle opens with one Ranged phase, in which only ranged armies attack.".to_owned()),
        cover,
        Some("An army that is hurt at or below the pin on its bar must pass a Morale check, or rout.".to_owned()),
    ];
    notes.into_iter().flatten().for_each(|note| drop(paragraph(ui, Type::BODY.tint(MUTED).of(note))));
}

/// Die, named modifiers, total, target, result.
fn roll_row(ui: &Ui, mut rect: Rect, fight: Fight, line: &RollLine, sum: Vec<Words>) {
    let (painter, middle, spare) = (ui.painter(), rect.center().y, rect.width() - 490.0);
    let force = line.force.and_then(|id| fight.view.forces.get(&id));
    let bright = force.map_or(TEXT, |force| livery(force.side).bright);
    if fight.dice_have_landed() {
        touch(ui, rect, &line.to_string(), false).on_hover_text(Type::sans(13.0).of(line.to_string()));
    }
    let badge = cut::left(&mut rect, 24.0, GAP).center();
    force.inspect(|force| livery(force.side).counter(painter, badge, 24.0, Some(force.emblem)));
    let names = cut::left(&mut rect, if line.roll.is_some() { 162.0 + spare * 0.2 } else { 300.0 }, 2.0);
    painter.write_within(
        pos2(names.left(), middle),
        Align2::LEFT_BOTTOM,
        Type::sans(13.0).of(&line.who),
        names.width(),
    );
    painter.write_within(pos2(names.left(), middle), Align2::LEFT_TOP, Type::SMALL.of(&line.what), names.width());

    let result = cut::right(&mut rect, 74.0, 6.0);
    let colour = ink_of(line.tone, bright);
    if fight.dice_have_landed() {
        stacked(
            ui,
            result.right_center(),
            Align2::RIGHT_CENTER,
            line.result.split(", ").map(|part| Type::semibold(13.0).tint(colour).of(part)).collect(),
            90.0,
        );
    }
    let Some(roll) = &line.roll else { return };
    let side = force.map_or(SideId(0), |force| force.side);
    die(
        painter,
        cut::left(&mut rect, 34.0, 4.0).center(),
        (rect.height() - 2.0).min(38.0),
        side,
        (roll.die, fight.elapsed),
    );
    let total = cut::right(&mut rect, 52.0, 2.0);
    if fight.dice_have_landed() {
        let sum = Type::bold(14.0).of(format!("= {}", roll.total()).replace('-', "−"));
        stacked(
            ui,
            total.left_center(),
            Align2::LEFT_CENTER,
            vec![sum, Type::SMALL.of(format!("vs {}", line.against))],
            66.0,
        );
    }
    stacked(ui, rect.left_center(), Align2::LEFT_CENTER, sum, rect.width());
}

/// On as many lines as they need.
fn modifiers(painter: &Painter, roll: &Roll, width: f32) -> Vec<Words> {
    let mut lines: Vec<Words> = Vec::new();
    for (source, amount) in roll.bonus.parts() {
        let mut figure = format!("{} {} ", if amount < 0 { '−' } else { '+' }, amount.unsigned_abs());
        for word in source.to_string().split(' ') {
            let figure = std::mem::take(&mut figure);
            let after = |words: Words| words.then(Type::semibold(12.0), &figure).then(Type::SMALL, format!("{word} "));
            match lines.last_mut() {
                Some(last) if painter.lay_out(after(last.clone())).size().x <= width => *last = after(last.clone()),
                _ => lines.push(after(Words::default())),
            }
        }
    }
    lines
}

fn stacked(ui: &Ui, at: egui::Pos2, anchor: Align2, lines: Vec<Words>, width: f32) {
    let first = -LINE / 2.0 * (lines.len() as f32 - 1.0);
    for (index, words) in lines.into_iter().enumerate() {
        ui.painter().write_within(at + vec2(0.0, first + LINE * index as f32), anchor, words, width);
    }
}

/// The colour of a roll's result. `own` is that of the side that rolled.
pub(in crate::ui) fn ink_of(tone: Tone, own: Color32) -> Color32 {
    match tone {
        Tone::Hit => own,
        Tone::Good => GOOD,
        Tone::Plain => MUTED,
        Tone::Bad => BAD,
    }
}

/// A d20 in a side's colour. It tumbles for the first moments after it was rolled.
pub(in crate::ui) fn die(painter: &Painter, at: egui::Pos2, size: f32, side: SideId, (face, elapsed): (u8, f32)) {
    let shown = if elapsed >= TUMBLE {
        usize::from(face)
    } else {
        ((elapsed * 16.0) as usize * 7 + (at.x + at.y) as usize) % 20 + 1
    };
    let (tint, rolling) =
        (livery(side).bright.lerp_to_gamma(Color32::WHITE, 0.35), 1.0 - crate::look::ease_out(elapsed, 0.0, TUMBLE));
    let at = at - vec2(0.5, 0.3 * (rolling * 9.0).sin().abs()) * size * rolling;
    if rolling > 0.0 {
        painter.turned_art("mark-d20", None, (at, size), -7.0 * rolling, tint);
    } else {
        painter.art("mark-d20", None, at, size, tint);
    }
    painter.write(
        at + vec2(0.0, size / 36.0),
        Align2::CENTER_CENTER,
        Type::bold((size * 0.43).round().max(14.0)).tint(NIGHT).of(shown.to_string()),
    );
}
