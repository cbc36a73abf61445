//! The selected army's orders: the strategy track and its target.

use egui::{Align2, Key, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use itertools::Itertools;

use super::{Fight, tactics};
use crate::{
    game::campaign::ForceId,
    look::{Pen, Type, Words, livery, palette::*},
    rules::{Occasion, Phase, STRATEGY_DC, Stance, Strategy, chance_to_reach, signed},
    ui::{
        Desk,
        theme::{Action, CONTROL_RADIUS, GAP, PADDING, cut, dropdown, explain, option, panel, pressed, split, touch},
    },
};

const KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

pub(super) fn show(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, desk: &mut Desk) {
    let (view, painter) = (fight.view, ui.painter());
    let (force, mut body) = (&view.forces[&army], rect.shrink2(vec2(PADDING, 12.0)));
    panel(painter, rect, RULE);
    let mut head = cut::top(&mut body, 32.0, GAP);
    livery(force.side).counter(painter, cut::left(&mut head, 28.0, GAP).center(), 28.0, Some(force.emblem));
    let note = match (view.check_contact(army), fight.field.phase) {
        (Err(_), _) => Type::NOTE.tint(BAD).of("Out of contact: it takes no orders"),
        (_, Phase::Ranged) => Type::NOTE.of("It applies once the melee begins"),
        _ if fight.field.fighters[&army].set_back => Type::NOTE.tint(BAD).of("Set back: it cannot attack this phase"),
        _ => Type::NOTE.of("Chance to wound; mean hp out and in"),
    };
    let note = painter.write(head.right_center(), Align2::RIGHT_CENTER, note);
    let title = Type::serif(21.0).of(format!("Strategy for {}", force.name));
    painter.write_within(head.left_center(), Align2::LEFT_CENTER, title, note.left() - head.left() - GAP);

    let mut controls = cut::bottom(&mut body, 34.0, 12.0);
    for ((&strategy, key), step) in Strategy::ALL.iter().zip(KEYS).zip(split::<5>(body)) {
        if strategy_step(ui, step, fight, army, strategy) || pressed(ui, key) {
            fight.give(fight.replan(army, |plan| plan.strategy = strategy), desk);
        }
    }
    tactics::powers(ui, cut::right(&mut controls, 108.0, GAP), fight, army, desk);
    let [aim, tactic] = split(controls);
    target(ui, aim, fight, army, desk);
    tactics::tactic(ui, tactic, fight, army, desk);
}

/// Gives whether the step was clicked.
fn strategy_step(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, strategy: Strategy) -> bool {
    let view = fight.view;
    let in_melee = |army| {
        view.posture(army).map(|posture| Stance { phase: posture.stance.phase.max(Phase::Melee(1)), ..posture.stance })
    };
    let (Some(now), Some(foe)) = (in_melee(army), view.expected_target(army).and_then(in_melee)) else { return false };
    let foe = foe.posture();
    let (own, current, chosen) =
        (Stance { strategy, ..now }.posture(), fight.field.fighters[&army].strategy, now.strategy == strategy);
    let (deals, takes) = (own.blow_against(&foe), foe.blow_against(&own));
    let allowed = view.check_contact(army).and_then(|()| Ok(own.may_adopt(strategy)?));
    let response = touch(ui, rect, &strategy.to_string(), allowed.is_ok());
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if allowed.is_ok() || chosen { 1.0 } else { 0.3 });
    if strategy != Strategy::Reckless {
        painter.hline(rect.right()..=rect.right() + GAP, rect.center().y, Stroke::new(2.0, BRASS_EDGE));
    }
    let (fill, edge, ink) = match chosen {
        true => (CHOSEN, Stroke::new(2.0, BRASS), BRASS),
        false => (
            if response.hovered() { RULE } else { RAISED },
            Stroke::new(f32::from(current == Some(strategy)), CONTROL_EDGE),
            TEXT,
        ),
    };
    painter.rect(rect, CONTROL_RADIUS, fill, edge, StrokeKind::Inside);
    let write = |down: f32, words: Words| {
        painter.write_within(pos2(rect.center().x, rect.top() + down), Align2::CENTER_CENTER, words, rect.width() - 8.0)
    };
    write(19.0, Type::serif(19.0).tint(ink).of(strategy.to_string()));
    write(
        39.0,
        Type::SMALL.of(format!(
            "DV {} · OM {}",
            own.dv(Some(&foe), Occasion::Usual).total(),
            signed(own.om(Some(&foe), Occasion::Usual).total())
        )),
    );
    write(67.0, Type::semibold(29.0).tint(ink).of(format!("{}%", deals.percent)));
    let track = Rect::from_center_size(pos2(rect.center().x, rect.top() + 89.0), vec2(rect.width() - 28.0, 5.0));
    painter.rect_filled(track, 3.0, WELL);
    painter.rect_filled(
        track.with_max_x(track.left() + track.width() * deals.percent as f32 / 100.0),
        3.0,
        if chosen { BRASS } else { rgb(0x8794a2) },
    );
    write(104.0, Type::SMALL.of(format!("{:.1} out · {:.1} in", deals.mean_damage, takes.mean_damage)));

    if strategy.needs_check_from(current) {
        let chance = chance_to_reach(view.morale_check(army).total(), STRATEGY_DC);
        write(125.0, Type::semibold(12.0).tint(BAD).of(format!("DC {STRATEGY_DC} Morale")));
        write(140.0, Type::SMALL.of(format!("{chance}% to obey")));
    } else {
        write(
            132.0,
            match current {
                _ if chosen => Type::semibold(12.0).tint(BRASS).of("Chosen"),
                Some(current) if current == strategy => Type::semibold(12.0).of("Current"),
                Some(_) => Type::SMALL.of("One step: free"),
                None => Type::SMALL.of("Free"),
            },
        );
    }
    let clicked = response.clicked();
    let forecast = format!(
        "Against {} at {}, it deals {:.1} hp a phase on average, and takes {:.1} if that army strikes back. Key {}.",
        foe.stance.kit.stats.name,
        foe.stance.strategy,
        deals.mean_damage,
        takes.mean_damage,
        strategy as u8 + 1
    );
    let title = format!("{strategy}: DV {}, OM {}", signed(strategy.dv()), signed(strategy.om()));
    explain(response, &title, None, &allowed.map_or_else(|refusal| refusal.0, |()| forecast));
    clicked
}

fn target(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, desk: &mut Desk) {
    let view = fight.view;
    let Some(aimed_at) = view.expected_target(army) else { return };
    let by_name = view.expected_plan(army).and_then(|plan| plan.target).filter(|&target| target == aimed_at);
    let label = if by_name.is_none() && view.foes(army).count() > 1 { "Weakest" } else { "Target" };
    let mut picked = Action::NextTarget.pressed(ui).then(|| view.foes(army).min_by_key(|&foe| (foe <= aimed_at, foe)));
    dropdown(ui, rect, (label, view.name(aimed_at)), view.check_contact(army).err().map(|refusal| refusal.0), |ui| {
        for choice in [None].into_iter().chain(view.foes(army).map(Some)).collect_vec() {
            let (label, note) = choice.map_or(("Whoever has the fewest hp", String::new()), |foe| {
                (view.name(foe), format!("{} hp", view.armies[&foe].hp))
            });
            if option(ui, label, &note, choice == by_name) {
                picked = Some(choice);
            }
        }
    });
    picked.into_iter().for_each(|target| fight.give(fight.replan(army, |plan| plan.target = target), desk));
}
