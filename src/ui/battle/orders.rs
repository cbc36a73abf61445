//! The selected army's orders: the strategy track and its target.

use egui::{Align2, Key, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use itertools::Itertools;

use super::{Fight, tactics};
use crate::{
    chronicle::percent,
    game::campaign::ForceId,
    look::{Pen, Type, Words, livery, palette::*},
    odds::{Odds, best},
    rules::{Occasion, Phase, STRATEGY_DC, Stance, Strategy, chance_to_reach, count, signed},
    ui::{
        Desk, odds,
        theme::{
            Action, CONTROL_RADIUS, DISABLED, GAP, PADDING, cut, dropdown, explain, option, panel, pressed, split,
            touch,
        },
    },
};

const KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

pub(super) fn show(ui: &Ui, rect: Rect, fight: Fight, army: ForceId, desk: &mut Desk) {
    let (view, painter) = (fight.view, ui.painter());
    let (force, mut body) = (&view.forces[&army], rect.shrink2(vec2(PADDING, 12.0)));
    panel(painter, rect, RULE);
    let mut head = cut::top(&mut body, 32.0, GAP);
    livery(force.side).counter(painter, cut::left(&mut head, 28.0, GAP).center(), 28.0, Some(force.emblem));
    let rehearsal = view.rehearse_battle().filter(|_| view.shows_odds());
    let mut answers =
        rehearsal.map_or(Vec::new(), |battle| odds::by_strategy(ui, battle, &[army], view.level.team(force.side)));
    // The new odds would give away dice that are still rolling.
    if !fight.dice_have_landed() {
        answers.fill(None);
    }
    let note = match (view.check_contact(army), fight.field.phase) {
        (Err(_), _) => Type::NOTE.tint(BAD).of("Out of contact: it takes no orders"),
        (_, Phase::Ranged) if answers.is_empty() => Type::NOTE.of("It applies once the melee begins"),
        _ if fight.field.fighters[&army].set_back => Type::NOTE.tint(BAD).of("Set back: it cannot attack this phase"),
        _ if answers.is_empty() => Type::NOTE.of("Chance to wound; mean hp out and in"),
        _ => outlook_note(fight, army, &answers),
    };
    let note = painter.write(head.right_center(), Align2::RIGHT_CENTER, note);
    let title = Type::serif(21.0).of(format!("Strategy for {}", force.name));
    painter.write_within(head.left_center(), Align2::LEFT_CENTER, title, note.left() - head.left() - GAP);

    let mut controls = cut::bottom(&mut body, 34.0, 12.0);
    for ((&strategy, key), step) in Strategy::ALL.iter().zip(KEYS).zip(split::<5>(body)) {
        if strategy_step(ui, step, fight, (army, strategy), &answers) || pressed(ui, key) {
            fight.give(fight.replan(army, |plan| plan.strategy = strategy), desk);
        }
    }
    tactics::powers(ui, cut::right(&mut controls, 108.0, GAP), fight, army, desk);
    let [aim, tactic] = split(controls);
    target(ui, aim, fight, army, desk);
    tactics::tactic(ui, tactic, fight, army, desk);
}

pub(super) fn none_to_give(ui: &Ui, rect: Rect) {
    panel(ui.painter(), rect, RULE);
    ui.painter().write(
        rect.center(),
        Align2::CENTER_CENTER,
        Type::italic(19.0).tint(MUTED).of("The computer picks for the armies on the field."),
    );
}

/// What the figures and the bars on the track stand for.
fn outlook_note(fight: Fight, army: ForceId, answers: &[Option<Odds>]) -> Words {
    let defends = fight.battle.party(army).is_some_and(|party| !party.attacker);
    let certainty = odds::certainty_of(answers);
    let assumption = format!("\nif {}", assumed(fight, army));
    if answers.iter().flatten().all(|odds| odds.held < 0.005) {
        return Type::SMALL.of(format!("{certainty}: chance to win{assumption}"));
    }
    let holding = if defends { "hold until night" } else { "held off" };
    odds::bar_key(holding).then(Type::SMALL, format!("   {certainty}{assumption}"))
}

/// What the odds take the enemy to do.
fn assumed(fight: Fight, army: ForceId) -> String {
    let strategies = fight.view.foes(army).filter_map(|foe| fight.view.expected_plan(foe)).map(|plan| plan.strategy);
    strategies
        .dedup()
        .exactly_one()
        .map_or("every army keeps its orders".into(), |strategy| format!("kept up, with the enemy at {strategy}"))
}

/// `answers` has the odds for each strategy, or is empty where none are shown. Gives whether the step was clicked.
fn strategy_step(
    ui: &Ui,
    rect: Rect,
    fight: Fight,
    (army, strategy): (ForceId, Strategy),
    answers: &[Option<Odds>],
) -> bool {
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
    painter.multiply_opacity(if allowed.is_ok() || chosen { 1.0 } else { DISABLED });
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
    write(17.0, Type::serif(19.0).tint(ink).of(strategy.to_string()));
    write(
        36.0,
        Type::SMALL.of(format!(
            "DV {} · OM {}",
            own.dv(Some(&foe), Occasion::Usual).total(),
            signed(own.om(Some(&foe), Occasion::Usual).total())
        )),
    );
    let track = Rect::from_center_size(pos2(rect.center().x, rect.top() + 82.0), vec2(rect.width() - 28.0, 5.0));
    let wounding = Odds { win: f64::from(deals.percent) / 100.0, ..Odds::default() };
    let (chances, is_best) =
        (answers.get(strategy as usize).map(Option::as_ref), best(answers) == Some(strategy as usize));
    let (figure, lines) = match chances {
        _ if own.may_adopt(strategy).is_err() => ("–".to_owned(), String::new()),
        Some(odds) => (odds::chance(odds), odds.map_or(String::new(), small_print)),
        None => {
            (format!("{}%", deals.percent), format!("{:.1} hp out\n{:.1} hp in", deals.mean_damage, takes.mean_damage))
        }
    };
    write(61.0, Type::semibold(27.0).tint(if is_best && !chosen { GOOD } else { ink }).of(figure));
    odds::bar(&painter, track, chances.unwrap_or(Some(&wounding)));
    lines.lines().zip([96.0, 110.0]).for_each(|(line, down)| _ = write(down, Type::SMALL.of(line)));

    if strategy.needs_check_from(current) {
        let chance = chance_to_reach(view.morale_check(army).total(), STRATEGY_DC);
        write(128.0, Type::semibold(12.0).tint(BAD).of(format!("DC {STRATEGY_DC} Morale")));
        write(142.0, Type::SMALL.of(format!("{chance}% to obey")));
    } else {
        write(
            135.0,
            match current {
                _ if chosen => Type::semibold(12.0).tint(BRASS).of(if is_best { "Chosen · best" } else { "Chosen" }),
                _ if is_best => Type::semibold(12.0).tint(GOOD).of("Best"),
                Some(current) if current == strategy => Type::semibold(12.0).of("Current"),
                Some(_) => Type::SMALL.of("One step: free"),
                None => Type::SMALL.of("Free"),
            },
        );
    }
    let clicked = response.clicked();
    let outlook = chances.flatten().map_or(String::new(), |odds| {
        format!("{} That is if it obeys, and all orders then stand.\n\n", odds::in_full(odds, ("hp", "phases")))
    });
    let forecast = format!(
        "{outlook}Against {} at {}, it deals {:.1} hp a phase on average, and takes {:.1} if that army strikes back. Key {}.",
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

/// The two lines under a step's bar. A defender's figure counts holding, so the first says how much of it is winning.
fn small_print(odds: &Odds) -> String {
    if odds.defends && odds.held >= 0.005 {
        format!("to win or hold\n{} to win", percent(odds.win, odds.margin()))
    } else {
        format!("costs {:.0} hp\n{}", odds.losses[0].mean, count(odds.length.round() as i32, "phase", "phases"))
    }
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
