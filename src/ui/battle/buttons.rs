//! The buttons that move a battle on.

use egui::{Rect, Ui};

use super::Fight;
use crate::{
    game::{BattleView, Order, campaign::ForceId},
    play::{Pace, Request},
    ui::{
        table::Scene,
        theme::{Action, Button, GAP, cut, split},
    },
};

pub(super) fn show(ui: &Ui, mut column: Rect, fight: Fight, selected: &mut Option<ForceId>, scene: &mut Scene) {
    let Some(main) = frame(ui, &mut column, fight.battle, fight.elapsed.is_infinite(), scene) else { return };
    let mut slot = cut::bottom(&mut column, 38.0, GAP);
    if let Some(army) = *selected {
        let next = fight.own_armies().min_by_key(|&other| (other <= army, other)).filter(|&next| next != army);
        let button = Button::of(Action::NextArmy).label("Next").tip("Give orders to your next army");
        if button.unless(next.ok_or("This is your only army on the field.")).at(ui, cut::left(&mut slot, 92.0, GAP)) {
            *selected = next;
        }
        let withdrawing = fight.view.expected_plan(army).is_some_and(|plan| plan.withdraw);
        let order = fight.replan(army, |plan| plan.withdraw ^= true);
        scene.desk.offer(slot, ui, fight.view, Button::of(Action::Withdraw).chosen(withdrawing), order);
    }
    let mut to_the_end = cut::bottom(&mut column, 38.0, GAP);
    let onward = cut::left(&mut to_the_end, 92.0, GAP);
    for (action, rect, pace) in
        [(Action::RollOn, onward, Pace::ToATurningPoint), (Action::AutoResolve, to_the_end, Pace::ToTheEnd)]
    {
        if Button::of(action).unless(scene.session.may_roll()).at(ui, rect) {
            scene.desk.ask(Request::Fight(pace, Order::Fight));
        }
    }
    pass_or_roll(ui, (main, cut::bottom(&mut column, 38.0, 0.0)), "Roll phase", scene);
}

/// Undo and redo, and the way out of a finished battle once it has `settled`. While the battle goes on, gives the place of
/// the brass button, unless that is Stop.
pub(in crate::ui) fn frame(
    ui: &Ui,
    column: &mut Rect,
    battle: &BattleView,
    settled: bool,
    scene: &mut Scene,
) -> Option<Rect> {
    let main = cut::top(column, 60.0, GAP);
    scene.undo_and_redo(ui, split(cut::bottom(column, 38.0, GAP)));
    let label = if scene.session.view.level.setup().single_battle { "Finish" } else { "To the map" };
    if battle.result.is_some() && settled && Button::main(label).at(ui, main) {
        scene.desk.order(Order::LeaveField);
    }
    if scene.session.is_rolling_on() {
        if Button::of(Action::Stop).brass(true).at(ui, main) {
            scene.desk.ask(Request::StopRolling);
        }
        return None;
    }
    battle.result.is_none().then_some(main)
}

/// In hot-seat each side hides its picks and passes on, and the last one rolls.
pub(in crate::ui) fn pass_or_roll(ui: &Ui, (main, spare): (Rect, Rect), label: &str, scene: &mut Scene) {
    let (view, roll) = (&scene.session.view, Button::of(Action::RollPhase).label(label));
    let rolled = match view.battle.as_ref().map_or(&[][..], |battle| &battle.still_to_pick) {
        &[side, next, ..] if !view.gm => {
            let pass = Button::main(format!("Pass to {}", scene.session.player(next)));
            scene.desk.offer(
                main,
                ui,
                view,
                pass.tip("Hide your picks, and let the next side make its own"),
                Order::Seal(side),
            );
            roll.unless(scene.session.may_roll()).at(ui, spare)
        }
        _ => roll.brass(true).at(ui, main) || Action::Confirm.pressed(ui),
    };
    if rolled {
        scene.desk.order(Order::Fight);
    }
}
