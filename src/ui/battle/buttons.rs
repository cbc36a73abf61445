//! The buttons that move a battle on.

use egui::{Align2, Rect, Ui};

use super::Fight;
use crate::{
    game::{Audience, Order, campaign::ForceId},
    look::{Pen, Type},
    play::{Pace, Request},
    ui::{
        table::Scene,
        theme::{Action, Button, GAP, cut, split},
    },
};

pub(super) fn show(ui: &Ui, mut column: Rect, fight: Fight, selected: Option<ForceId>, scene: &mut Scene) {
    let (session, view, desk) = (scene.session, fight.view, &mut *scene.desk);
    let main = cut::top(&mut column, 60.0, GAP);
    let [undo, redo] = split(cut::bottom(&mut column, 38.0, GAP));
    if Button::of(Action::Undo).unless(session.can_undo()).at(ui, undo) {
        desk.ask(Request::Undo);
    }
    if Button::of(Action::Redo).unless(session.can_redo()).at(ui, redo) {
        desk.ask(Request::Redo);
    }
    if fight.is_over() {
        let label = if view.level.setup().single_battle { "Finish" } else { "To the map" };
        if fight.elapsed.is_infinite() && Button::main(label).at(ui, main) {
            desk.order(Order::LeaveField);
        }
        return;
    }

    if let Some(army) = selected {
        let order = fight.replan(army, |plan| plan.withdraw ^= true);
        let withdrawing = view.expected_plan(army).is_some_and(|plan| plan.withdraw);
        if Button::of(Action::Withdraw)
            .chosen(withdrawing)
            .unless(view.check(&order))
            .at(ui, cut::bottom(&mut column, 38.0, GAP))
        {
            desk.order(order);
        }
    }
    let mut to_the_end = cut::bottom(&mut column, 38.0, GAP);
    let onward = cut::left(&mut to_the_end, 92.0, GAP);
    let mut roll = |button: Button, rect, pace| button.at(ui, rect).then(|| desk.requests.push(Request::Fight(pace)));
    roll(Button::of(Action::RollOn), onward, Pace::ToATurningPoint);
    roll(Button::of(Action::AutoResolve), to_the_end, Pace::ToTheEnd);

    // In hot-seat each side hides its picks and passes on, and the last one rolls.
    let slot = cut::bottom(&mut column, 38.0, 0.0);
    match fight.battle.still_to_pick[..] {
        [side, next, ..] if view.audience != Audience::Gm => {
            roll(
                Button::of(Action::RollPhase).tip("Roll now, on the orders that stand for every side"),
                slot,
                Pace::OnePhase,
            );
            let player = session.settings().players.get(next.0).filter(|name| !name.is_empty());
            let pass = Button::main(format!("Pass to {}", player.map_or(view.level.side_name(next), String::as_str)));
            if pass.tip("Hide your picks, and let the next side make its own").at(ui, main) {
                desk.order(Order::Seal(side));
            }
        }
        _ => {
            roll(Button::of(Action::RollPhase).brass(true), main, Pace::OnePhase);
            if Action::Confirm.pressed(ui) {
                desk.ask(Request::Fight(Pace::OnePhase));
            }
            ui.painter().write(
                column.center_top().lerp(slot.center_bottom(), 0.4),
                Align2::CENTER_CENTER,
                Type::NOTE.of("Orders stand until changed"),
            );
        }
    }
}
