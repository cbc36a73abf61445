//! The map screen: the board, the bar of sides, and the panel beside them.

mod army_card;
mod board_area;
mod command;
pub(super) mod cursor;
mod hover;
mod legend;
pub(super) mod lists;
pub(super) mod objectives;
mod side_panel;
pub(super) mod supply;
mod turn_order;

use egui::Ui;

use super::{
    dialogs::Dialog,
    heroes::muster::MusterPage,
    table::Scene,
    theme::{Action, Button, GAP, cut, top_bar},
};
use crate::{
    board::{Camera, Marches},
    game::{Awaiting, Order, Refusal, View, campaign::ForceId},
    level::SideId,
    map::{Hex, Route},
    play::Request,
};

const SIDE_PANEL: f32 = 340.0;

#[derive(Default)]
pub(super) struct MapScreen {
    camera: Option<Camera>,
    selected: Option<ForceId>,
    /// A hex for the camera to bring into view.
    look_at: Option<Hex>,
    /// The day and side that the selection was made for.
    turn: Option<(u32, SideId)>,
    /// The stack that is spread out, and the tray that it lies on.
    fanned: Option<(Hex, Option<egui::Rect>)>,
    /// Worked out once for each selection, and for each hex hovered over.
    reach: Option<Vec<Hex>>,
    route: Option<(Hex, Result<Route, Refusal>)>,
    /// The hex that the keyboard points at, in place of the mouse.
    cursor: Option<Hex>,
    hex_numbers: bool,
    objectives_folded: bool,
    showing_roster: bool,
}

impl MapScreen {
    /// Takes in a change of the game.
    pub fn follow(&mut self, view: &View) {
        (self.reach, self.route) = (None, None);
        self.selected.take_if(|id| view.forces.get(id).is_none_or(|force| !force.on_map));
        if let Awaiting::Marches(side) = view.awaiting
            && self.turn.replace((view.day, side)) != Some((view.day, side))
        {
            self.selected = None;
            if !view.table.computers.contains_key(&side) {
                self.select_next(view);
            }
        } else if let Some(&first) = view.battles_to_fight.first().filter(|_| !view.waits_for_the_computer()) {
            self.look_at = Some(first);
        }
    }

    /// The hex under the pointer.
    pub fn pointed_at(&self) -> Option<Hex> {
        self.fanned.map(|(hex, _)| hex)
    }

    fn select(&mut self, force: Option<ForceId>) {
        (self.selected, self.reach, self.route) = (force, None, None);
    }

    fn select_and_show(&mut self, view: &View, force: ForceId) {
        self.select(Some(force));
        self.cursor = None;
        self.look_at = view.forces.get(&force).map(|force| force.hex);
    }

    /// The next army with no orders or, once all have some, simply the side's next.
    fn select_next(&mut self, view: &View) {
        let after = |id: &ForceId| (Some(*id) <= self.selected, *id);
        let idle = view.without_orders().map(|force| force.id).min_by_key(after);
        let any = || view.on_map().filter(|force| force.side == view.turn).map(|force| force.id).min_by_key(after);
        if let Some(next) = idle.or_else(any) {
            self.select_and_show(view, next);
        }
    }

    /// Gives whether the player asked for the victory screen back.
    pub fn show(&mut self, ui: &mut Ui, marches: &Marches, scene: &mut Scene) -> bool {
        let (view, mut screen) = (&scene.session.view, ui.max_rect());
        let day =
            view.level.last_day().map_or(format!("Day {}", view.day), |last| format!("Day {} of {last}", view.day));
        scene.desk.caption = format!("Day {}, {}", view.day, view.level.side_name(view.turn));
        let mut bar = top_bar(
            ui,
            &mut screen,
            &view.level.setup().title,
            &format!("{day} · {}", crate::ui::stats::sky(view.weather, view.light)),
        );
        scene.bar_buttons(ui, &mut bar);
        if view.realm.is_some()
            && Button::of(Action::Muster).unless(view.check(&Order::EndTurn)).at(ui, cut::right(&mut bar, 100.0, GAP))
        {
            *scene.dialog = Some(Dialog::Muster(MusterPage::of(self.selected)));
        }
        scene.hint_button(ui, &mut bar, Some(view.turn).filter(|&side| view.awaiting == Awaiting::Marches(side)));
        Action::Chronicle.pressed(ui).then(|| scene.desk.ask(Request::Review(Some(0))));
        scene.desk.projector.attention = self.selected;
        turn_order::show(ui, bar, scene.session);
        let panel = cut::right(&mut screen, SIDE_PANEL, 0.0);
        self.board_area(ui, screen, marches, scene);
        self.side_panel(ui, panel, scene)
    }
}
