//! The panel beside the map: the selected army, the lists, and the turn's buttons.

use egui::{Align2, Rect, ScrollArea, Stroke, Ui, vec2};

use super::{MapScreen, army_card, lists, supply};
use crate::{
    chronicle::battle_title,
    game::{Awaiting, Order, View},
    look::{Pen, Type, livery, palette::*},
    rules::count,
    ui::{
        Desk,
        dialogs::Dialog,
        table::Scene,
        theme::{Action, Button, GAP, card_head, cut, heading, inside, paragraph, row, split, touch},
    },
};

const MARGIN: f32 = 20.0;
/// However long an army's card is, the lists keep this much.
const LEAST_FOR_LISTS: f32 = 130.0;

impl MapScreen {
    /// Gives whether the player asked for the victory screen back.
    pub(super) fn side_panel(&mut self, ui: &mut Ui, mut panel: Rect, scene: &mut Scene) -> bool {
        let view = &scene.session.view;
        ui.painter().rect_filled(panel, 0.0, PANEL);
        let selected = self.selected.and_then(|id| view.forces.get(&id)).filter(|_| view.battles_to_fight.is_empty());
        if let Some(force) = selected {
            card_head(ui.painter(), panel.with_max_y(panel.top() + 100.0), livery(force.side), 0);
        }
        let footer = cut::bottom(&mut panel, 80.0, 4.0);
        ui.painter().rect_filled(footer, 0.0, NIGHT);
        ui.painter().vline(panel.left(), panel.top()..=footer.bottom(), Stroke::new(1.0, BRASS_EDGE));

        inside(ui, panel.shrink2(vec2(MARGIN, 0.0)).with_min_y(panel.top() + 12.0), "side panel", |ui| {
            let stock = supply::summary(view).filter(|_| matches!(view.awaiting, Awaiting::Marches(_)));
            let room = ui.available_height() - LEAST_FOR_LISTS - if stock.is_some() { 88.0 } else { 48.0 };
            ScrollArea::vertical().id_salt("card").max_height(room).show(ui, |ui| match selected {
                Some(force) => army_card::show(ui, view, force, scene.desk),
                None if view.battles_to_fight.is_empty() => {
                    let advice = match view.gm && view.on_map().next().is_none() {
                        true => "Point at a hex and press G to add armies.",
                        false => "Select a counter to see its card.",
                    };

                    drop(paragraph(ui, Type::italic(19.0).tint(MUTED).of(advice)))
                }
                None => battle_choice(ui, view, scene.desk),
            });
            if matches!(view.awaiting, Awaiting::Marches(_)) {
                ui.add_space(4.0);
                self.army_buttons(ui, view, scene.desk);
            }
            if stock
                .is_some_and(|stock| Button::of(Action::Supply).label(stock).show(ui, vec2(ui.available_width(), 36.0)))
            {
                *scene.dialog = Some(Dialog::Supply);
            }
            self.tabs(ui);
            let picked =
                if self.showing_roster { lists::roster(ui, view, self.selected) } else { lists::chronicle(ui, view) };
            if let Some(force) = picked.filter(|id| view.forces[id].on_map) {
                self.select_and_show(view, force);
            }
        });
        turn_buttons(ui, footer.shrink2(vec2(MARGIN, 10.0)), scene)
    }

    fn army_buttons(&mut self, ui: &mut Ui, view: &View, desk: &mut Desk) {
        let [rest, next] = split(row(ui, 36.0));
        let order = self.selected.map(|force| Order::Rest { force }).ok_or("Select an army first.".into());
        let order = order.and_then(|order| view.check(&order).map(|()| order));
        let resting = self.selected.and_then(|id| view.forces[&id].march.as_ref()).is_some_and(|march| march.resting);
        let rested = Button::of(Action::Rest).chosen(resting).unless(order.as_ref()).at(ui, rest);
        let noun = view.level.setup().rules.force_nouns().0;
        if Button::of(Action::NextArmy).label(format!("Next {noun}")).at(ui, next)
            || (rested && view.without_orders().any(|force| Some(force.id) != self.selected))
        {
            self.select_next(view);
        }
        order.into_iter().filter(|_| rested).for_each(|order| desk.order(order));
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let mut strip = row(ui, 32.0);
        ui.painter().hline(strip.x_range(), strip.bottom(), Stroke::new(1.0, RULE));
        for (roster, name) in [(false, "CHRONICLE"), (true, "ROSTER")] {
            let chosen = roster == self.showing_roster;
            let words = Type::CAPITALS.tint(if chosen { BRASS } else { MUTED }).of(name);
            let written = ui.painter().write(strip.left_bottom() - vec2(0.0, 6.0), Align2::LEFT_BOTTOM, words);
            let tab = cut::left(&mut strip, written.width(), 24.0);
            if chosen {
                ui.painter().hline(tab.x_range(), tab.bottom(), Stroke::new(2.0, BRASS));
            }
            if touch(ui, tab, name, true).clicked() {
                self.showing_roster = roster;
            }
        }
    }
}

fn battle_choice(ui: &mut Ui, view: &View, desk: &mut Desk) {
    heading(ui, "Choose the next battle");
    ui.spacing_mut().item_spacing.y = GAP;
    for &hex in view.battles_to_fight.iter().take(50) {
        if Button::new(battle_title(view, hex)).tip(format!("Hex {hex}")).show(ui, vec2(ui.available_width(), 38.0)) {
            desk.order(Order::OpenBattle(hex));
        }
    }
}

/// Gives whether the player asked for the victory screen back.
fn turn_buttons(ui: &Ui, mut footer: Rect, scene: &mut Scene) -> bool {
    let view = &scene.session.view;
    let (one, several) = view.level.setup().rules.force_nouns();
    let mut buttons = cut::bottom(&mut footer, 38.0, 4.0);
    scene.undo_and_redo(ui, [cut::left(&mut buttons, 74.0, 6.0), cut::left(&mut buttons, 74.0, 6.0)]);
    let (note, button, order) = match view.awaiting {
        Awaiting::Nothing(_) => return Button::main("Result").at(ui, buttons),
        _ if scene.session.computer_has_the_move() => {
            let playing = format!("The computer is playing {}", view.level.side_name(view.turn));
            ui.painter().write(footer.left_center(), Align2::LEFT_CENTER, Type::NOTE.tint(BRASS).of(&playing));
            return Button::of(Action::EndTurn).brass(true).unless::<()>(Err(playing)).at(ui, buttons);
        }
        Awaiting::BattleChoice(_) => {
            let note = count(view.battles_to_fight.len(), "battle is to be fought", "battles are to be fought");
            (
                note,
                Button::main("Fight"),
                view.battles_to_fight.first().map_or(Order::EndTurn, |&hex| Order::OpenBattle(hex)),
            )
        }
        _ => {
            let note = match view.without_orders().count() {
                0 if view.on_map().all(|force| force.side != view.turn) => {
                    format!("This side has no {several} in the field")
                }
                0 => format!("Every {one} has its orders"),
                idle => count(idle, &format!("{one} still has no orders"), &format!("{several} still have no orders")),
            };
            (note, Button::of(Action::EndTurn), Order::EndTurn)
        }
    };
    ui.painter().write_within(footer.left_center(), Align2::LEFT_CENTER, Type::NOTE.of(note), footer.width());
    scene.desk.offer(buttons, ui, view, button.brass(true), order);
    false
}
