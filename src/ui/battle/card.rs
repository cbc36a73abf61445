//! An army's card in battle. It folds as the lanes grow many: first its tiles go, then all but a name and a bar.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use itertools::Itertools;

use super::Fight;
use crate::{
    game::campaign::ForceId,
    look::{Pen, Type, livery, palette::*},
    rules::{Condition, Occasion, Phase, Strategy, capitalised, signed},
    ui::{
        reference::Term,
        stats,
        theme::{GAP, brackets, card_head, cut, panel, paragraph, split, stat_tile, touch},
    },
};

/// `mark` is the colour that picks it out as selected or targeted.
pub(super) fn show(ui: &Ui, rect: Rect, fight: Fight, id: ForceId, mark: Option<Color32>) {
    let (view, painter) = (fight.view, ui.painter());
    let (force, army, fighter) = (&view.forces[&id], &view.armies[&id], fight.field.fighters[&id]);
    let (colours, roomy, tiled) = (livery(force.side), rect.height() >= 124.0, rect.height() >= 196.0);
    panel(painter, rect, RULE);
    card_head(painter, rect.shrink(1.0).with_max_y(rect.top() + rect.height().min(130.0) * 0.55), colours, 7);
    if let Some(mark) = mark {
        painter.rect_stroke(rect, 8.0, Stroke::new(if roomy { 1.2 } else { 2.0 }, mark), StrokeKind::Inside);
        roomy.then(|| brackets(painter, rect, mark));
    }

    let mut body = rect.shrink2(if roomy {
        vec2(16.0, if tiled { 13.0 } else { 9.0 })
    } else {
        vec2(12.0, (rect.height() - 56.0) / 2.0)
    });
    let mut head = cut::top(
        &mut body,
        if tiled {
            52.0
        } else if roomy {
            44.0
        } else {
            22.0
        },
        if roomy { 2.0 } else { 0.0 },
    );
    let crest = head.height().min(48.0);
    colours.counter(painter, cut::left(&mut head, crest, GAP).center(), crest, Some(force.emblem));
    let lost_contact = !army.contact.takes_orders() && !fight.is_over();
    let (boons, foe) = (view.boons(id), view.expected_target(id).and_then(|foe| view.posture(foe)));
    let usual = (army.kit.dv(&boons), army.kit.om(&boons));
    let now = view.posture(id).filter(|_| fighter.fate.is_none()).map_or(usual.clone(), |posture| {
        (
            posture.dv(foe.as_ref().filter(|foe| foe.stance.target == Some(id.0)), Occasion::Usual),
            posture.om(foe.as_ref(), Occasion::Usual),
        )
    });
    let state = state(fight, id);
    touch(ui, head, "Its lists", false).on_hover_ui(|ui| lists(ui, fight, id, &state));
    let figures = format!("DV {} · OM {}", now.0.total(), signed(now.1.total()));
    if roomy {
        let commander = view.commander_of(army).map_or("Its own officers", |commander| &commander.profile.name);
        let leader = match lost_contact {
            true => Type::NOTE.tint(BAD).of("Out of contact"),
            false if state.is_empty() => Type::NOTE.of(commander),
            false => Type::NOTE.tint(BRASS).of(&state).then(Type::NOTE, format!(" · {commander}")),
        };
        painter.write_within(
            head.left_center() + vec2(0.0, 4.0),
            Align2::LEFT_BOTTOM,
            Type::serif(23.0).of(&*force.name),
            head.width(),
        );
        painter.write_within(head.left_center() + vec2(0.0, 5.0), Align2::LEFT_TOP, leader, head.width());
    } else {
        let aside = painter.write(
            head.right_center(),
            Align2::RIGHT_CENTER,
            if lost_contact { Type::SMALL.tint(BAD).of("No contact") } else { Type::SMALL.of(&figures) },
        );
        painter.write_within(
            head.left_center(),
            Align2::LEFT_CENTER,
            Type::serif(18.0).of(&*force.name),
            aside.left() - head.left() - 4.0,
        );
    }

    let hp = fight.hp(id).round() as i32;
    let line = cut::top(&mut body, 20.0, if roomy { 3.0 } else { 1.0 });
    painter.write(line.left_center(), Align2::LEFT_CENTER, stats::hp_words(hp, &army.stats));
    strategy(painter, line.right_center(), fight, id);
    let bar = cut::top(&mut body, if roomy { 14.0 } else { 10.0 }, 0.0);
    stats::hp_gauge(ui, bar, (force, army), (hp, (fighter.hp_lost as f32 * fight.harm_done()).round() as i32), roomy);
    if roomy
        && fighter.fate.is_none()
        && army.condition == Some(Condition::Wavering)
        && army.stats.acr().whole() * 4 < army.stats.max_hp()
    {
        painter.write(
            bar.right_bottom() + vec2(0.0, 3.0),
            Align2::RIGHT_TOP,
            Type::semibold(12.0).tint(BAD).of("Wavering"),
        );
    }
    if tiled {
        let [acr, dv, om, morale] = split(cut::bottom(&mut body, 54.0, 0.0));

        stats::acr_tile(ui, acr, &army.stats);
        stats::tally_tile(ui, dv, "DV", (&now.0, usual.0.total()), stats::DV_NOTE);
        stats::tally_tile(ui, om, "OM", (&now.1, usual.1.total()), stats::OM_NOTE);
        stats::explain_morale(stat_tile(ui, morale, &signed(army.morale.get()), Type::SMALL.of("Morale")), view, id);
    } else if rect.height() >= 134.0 {
        let line = format!("ACR {} · {figures} · Morale {}", army.stats.acr(), signed(army.morale.get()));
        painter.write_within(body.left_bottom(), Align2::LEFT_BOTTOM, Type::sans(13.0).of(line), body.width());
    }
}

/// The tactic that it last fought with, the powers that it has going, and what ails it.
fn state(fight: Fight, id: ForceId) -> String {
    let (Some(bearing), catalogue) = (fight.field.bearings.get(&id), fight.view.level.catalogue()) else {
        return String::new();
    };
    let entries = bearing.tactic.into_iter().chain(bearing.using.iter().map(|power| power.0));
    let ailments = [
        (!bearing.bleeding.is_empty(), "Bleeding"),
        (bearing.pinned > 0, "Pinned"),
        (bearing.afraid, "Afraid"),
        (bearing.last_stand.is_some(), "Last stand"),
    ];
    let ailments =
        ailments.into_iter().chain(stats::ailments(&fight.view.armies[&id].scars)).filter(|ailment| ailment.0);
    entries
        .filter_map(|entry| catalogue.get(entry))
        .map(|held| held.called.clone())
        .chain(ailments.map(|ailment| ailment.1.into()))
        .join(" · ")
}

fn lists(ui: &mut Ui, fight: Fight, id: ForceId, state: &str) {
    ui.set_width(360.0);
    paragraph(ui, Type::serif(18.0).of(fight.view.name(id)).then(Type::NOTE.tint(BRASS), format!("  {state}")));
    paragraph(ui, Type::NOTE.of(stats::description(&fight.view.armies[&id].stats)));
    for Term { label, note, .. } in Term::all_of(fight.view, id) {
        paragraph(ui, Type::semibold(13.0).of(label).then(Type::NOTE, format!("  {note}")));
    }
}

/// One's own pick, an enemy's last strategy, or what has become of the army.
fn strategy(painter: &Painter, right: Pos2, fight: Fight, id: ForceId) {
    let fighter = fight.field.fighters[&id];
    let plan = fighter.plan.filter(|_| fight.view.check_contact(id).is_ok());
    let (shown, words) = match (fighter.fate.filter(|_| fight.harm_done() >= 1.0), plan, fighter.strategy) {
        (Some(fate), ..) => {
            let stayed = fight.battle.party(id).is_some_and(|party| party.on_field);
            (None, Type::STRONG.tint(if stayed { GOOD } else { BAD }).of(capitalised(fate)))
        }
        (None, Some(plan), _) if plan.withdraw => (None, Type::STRONG.tint(BRASS).of("Withdrawing")),
        _ if fight.field.phase == Phase::Ranged => (
            None,
            Type::NOTE.of(if fight.view.posture(id).is_some_and(|army| army.can_attack()) {
                "Can shoot"
            } else {
                "Cannot shoot"
            }),
        ),
        (None, Some(plan), _) => (Some(plan.strategy), Type::BODY.of(plan.strategy.to_string())),
        (None, None, Some(last)) => (Some(last), Type::SMALL.of("was ").then(Type::BODY, last.to_string())),
        (None, None, None) => (None, Type::NOTE.of("Strategy hidden")),
    };
    let left = painter.write(right, Align2::RIGHT_CENTER, words).left_center() - vec2(12.0, 0.0);
    let Some(shown) = shown else { return };
    for (back, &step) in Strategy::ALL.iter().rev().enumerate() {
        let pip = Rect::from_center_size(left - vec2(back as f32 * 12.0, 0.0), vec2(9.0, 9.0));
        painter.rect_filled(pip, 2.0, if step == shown { BRASS } else { RULE });
    }
}
