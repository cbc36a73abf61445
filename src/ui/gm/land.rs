//! Overrides for the map, the calendar and the battle in hand.

use egui::Ui;
use itertools::Itertools;

use super::Orders;
use crate::{
    game::{
        Order,
        gm::{Override, Subject},
    },
    map::Hex,
    rules::{Light, Weather, signed},
    ui::theme::{Button, GAP, caption, choose, cut, heading, row, split, text_field},
};

type Reach = fn(Hex) -> Subject;

pub(super) fn show(ui: &mut Ui, hex: &Result<Hex, String>, note: &mut Option<(Hex, String)>, orders: &mut Orders) {
    let view = orders.view;
    heading(ui, "What the players know of the hex");
    for (verb, shown) in [("Reveal", true), ("Hide", false)] {
        let subjects: [(_, Reach); 4] = [
            ("the hex", Subject::Hex),
            ("all within 2", |hex| Subject::Around(hex, 2)),
            ("all within 5", |hex| Subject::Around(hex, 5)),
            ("its site", Subject::Site),
        ];
        for ((what, subject), rect) in subjects.into_iter().zip(split::<4>(row(ui, 32.0))) {
            orders.offer(
                ui,
                rect,
                Button::new(format!("{verb} {what}")),
                hex.clone().map(|hex| Override::Reveal { what: subject(hex), shown }),
            );
        }
    }
    if let &Ok(hex) = hex {
        note.take_if(|(about, _)| *about != hex);
        let (_, text) = note.get_or_insert_with(|| {
            (hex, view.table.notes.get(&Subject::Hex(hex)).map(ToString::to_string).unwrap_or_default())
        });
        let mut line = row(ui, 32.0);
        let keep = cut::right(&mut line, 110.0, GAP);
        text_field(ui, line, text, "Your private note on this hex or its site");
        orders.offer(
            ui,
            keep,
            Button::new("Keep note"),
            Ok(Override::Note { about: Subject::Hex(hex), text: text.clone() }),
        );
    }

    heading(ui, "The party, the days and the weather");
    let [mark, unmark, days, sky] = split(row(ui, 32.0));
    orders.offer(
        ui,
        mark,
        Button::new("Put the party at the hex"),
        hex.clone().map(|hex| Override::PartyMarker(Some(hex))),
    );
    let marked =
        view.table.party_marker.map(|_| Override::PartyMarker(None)).ok_or("The party has no marker.".to_owned());
    orders.offer(ui, unmark, Button::new("Take its marker away"), marked);
    orders.offer(
        ui,
        days,
        Button::new("Pass days").tip("Ends turn after turn until something happens, for 30 days at most"),
        Ok(Override::PassDays),
    );
    let mut weather = view.weather;
    choose(ui, sky, "Weather", &mut weather, Weather::ALL, |weather| weather.to_string());
    (weather != view.weather).then(|| orders.desk.order(Order::Gm(Override::Weather(weather))));

    if view.realm.is_none() {
        let ([place, ..], mut light) = (split::<4>(row(ui, 32.0)), view.light);
        choose(ui, place, "Light", &mut light, Light::ALL, |light| light.to_string());
        (light != view.light).then(|| orders.desk.order(Order::Gm(Override::Light(light))));
    }
    for (side, stock) in view.level.sides().zip(&view.stores.stock).filter_map(|(side, stock)| Some((side, (*stock)?)))
    {
        let mut line = row(ui, 30.0);
        for amount in [10, 1, -1, -10] {
            orders.offer(
                ui,
                cut::right(&mut line, 60.0, GAP),
                Button::new(signed(amount)),
                Ok(Override::Supplies { side, amount }),
            );
        }
        caption(ui, line, &format!("Supplies of {}: {stock}", view.level.side_name(side)));
    }

    let Some(battle) = &view.battle else { return };
    heading(ui, "The battle");
    let [end, _] = split(row(ui, 32.0));
    orders.offer(
        ui,
        end,
        Button::new("End the battle").tip("Nobody wins, and the attackers withdraw"),
        Ok(Override::EndBattle),
    );
    for party in battle.parties.iter().unique_by(|party| party.team).filter(|_| view.realm.is_none()) {
        let ([rect, _], team) = (split(row(ui, 32.0)), party.team);
        let button = Button::new(format!("Battlefield advantage for {}", view.level.team_name(team)))
            .chosen(party.cover.familiar);
        orders.offer(ui, rect, button, Ok(Override::Advantage { team, on: !party.cover.familiar }));
    }
    for team in battle
        .parties
        .iter()
        .map(|party| party.team)
        .unique()
        .filter(|_| view.level.setup().options.hero_moments && view.realm.is_none())
    {
        let ([bonus, won], name) = (split(row(ui, 32.0)), view.level.team_name(team));
        orders.offer(
            ui,
            bonus,
            Button::new(format!("Hero moment for {name}: OM +2 this phase")),
            Ok(Override::HeroMoment { team, won: false }),
        );
        let button =
            Button::new(format!("The heroes of {name} have won")).tip("Every enemy routs as the next phase begins");
        orders.offer(ui, won, button, Ok(Override::HeroMoment { team, won: true }));
    }
}
