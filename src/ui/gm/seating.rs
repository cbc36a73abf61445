//! Who sits where: whose dice are real, who rolls for which army, and what the players see.

use egui::{Align2, Rect, Ui};
use itertools::Itertools;

use super::Orders;
use crate::{
    game::{
        Audience, Order, View,
        gm::{Disclosure, Mind, Override, Seating},
    },
    look::{Pen, Type},
    play::{Request, Session},
    rules::capitalised,
    ui::{
        Desk,
        theme::{Button, GAP, choose, cut, dropdown, heading, option, paragraph, row, split, text_field},
    },
};

/// Longer rosters are given out by side.
const MOST_LISTED: usize = 60;

pub(super) fn for_the_gm(ui: &mut Ui, session: &Session, orders: &mut Orders) {
    let (view, level) = (orders.view, &orders.view.level);
    heading(ui, "The players' sides");
    for (side, rect) in level.sides().zip(split::<6>(row(ui, 32.0))) {
        let chosen = view.table.players.contains(&side);
        let players = level.sides().filter(|other| view.table.players.contains(other) != (*other == side)).collect();
        orders.offer(ui, rect, Button::new(level.side_name(side)).chosen(chosen), Ok(Override::Players(players)));
    }
    let [learn, eyes] = split(row(ui, 34.0));
    let (mut disclosure, mut audience) = (view.table.disclosure, session.view.audience);
    choose(ui, learn, "Of the enemy they learn", &mut disclosure, Disclosure::ALL, |disclosure| disclosure.to_string());
    (disclosure != view.table.disclosure).then(|| orders.desk.order(Order::Gm(Override::Disclose(disclosure))));
    let name =
        |audience| if let Audience::Side(side) = audience { level.side_name(side).to_owned() } else { "the GM".into() };
    choose(
        ui,
        eyes,
        "On this screen, view as",
        &mut audience,
        &[Audience::Gm].into_iter().chain(level.sides().map(Audience::Side)).collect_vec(),
        name,
    );
    (audience != session.view.audience).then(|| orders.desk.ask(Request::ViewAs(audience)));
    let [odds, ..] = split::<4>(row(ui, 32.0));
    let button =
        Button::new("Show odds").chosen(!view.table.no_odds).tip("The chances of each fight, on the map and in battle");
    orders.offer(ui, odds, button, Ok(Override::Odds(view.table.no_odds)));
    for_everyone(ui, view, orders.desk);
}

/// A drop-down list of who can play a side.
pub(in crate::ui) fn seat(ui: &Ui, rect: Rect, label: &str, mind: &mut Option<Mind>) {
    let name = |mind: Option<Mind>| mind.map_or("A person".to_owned(), capitalised);
    dropdown(ui, rect, (label, &name(*mind)), None, |ui| {
        let notes = ["", "the computer, as a beginner", "the computer, with a plan", "the computer, at its best"];
        for (choice, note) in [None].into_iter().chain(Mind::OPPONENTS.map(Some)).zip(notes) {
            if option(ui, &name(choice), note, choice == *mind) {
                *mind = choice;
            }
        }
    });
}

pub(in crate::ui) fn for_everyone(ui: &mut Ui, view: &View, desk: &mut Desk) {
    heading(ui, "Who plays");
    for sides in &view.level.sides().chunks(3) {
        for (side, rect) in sides.zip(split::<3>(row(ui, 32.0))) {
            let mut mind = view.table.computers.get(&side).copied();
            seat(ui, rect, view.level.side_name(side), &mut mind);
            (mind.as_ref() != view.table.computers.get(&side))
                .then(|| desk.order(Order::Seat(Seating::Computer { side, mind })));
        }
    }
    dice(ui, view, desk);
}

fn dice(ui: &mut Ui, view: &View, desk: &mut Desk) {
    heading(ui, "Sides that roll real dice");
    for (side, rect) in view.level.sides().zip(split::<6>(row(ui, 32.0))) {
        let on = view.table.table_dice.contains(&side);
        desk.offer(
            rect,
            ui,
            view,
            Button::new(view.level.side_name(side)).chosen(on),
            Order::Seat(Seating::TableDice { side, on: !on }),
        );
    }
    paragraph(
        ui,
        Type::NOTE.of(
            "The game asks for each of their rolls by name. Name a player for an army, and it says whose roll it is.",
        ),
    );
    for force in view.on_map().filter(|force| view.table.table_dice.contains(&force.side)).take(MOST_LISTED) {
        let (mut line, id) = (row(ui, 30.0), ui.id().with(force.id));
        let kept = view.table.rolled_by.get(&force.id).cloned().unwrap_or_default();
        let mut name = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| kept.clone());
        let field = text_field(ui, cut::right(&mut line, 260.0, GAP), &mut name, "Player's name");
        ui.painter().write_within(line.left_center(), Align2::LEFT_CENTER, Type::BODY.of(&*force.name), line.width());
        if field.changed() && name.trim() != kept {
            desk.order(Order::Seat(Seating::Player { force: force.id, name: name.clone() }));
        }
        let typing = field.has_focus();
        ui.data_mut(|data| if typing { _ = data.insert_temp(id, name) } else { data.remove::<String>(id) });
    }
}
