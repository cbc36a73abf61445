//! A warlord's advice to a person, from that person's own view.

use egui::{Context, ScrollArea};

use super::{
    Desk,
    theme::{Action, Button, GAP, cut, dialog, paragraph, row},
};
use crate::{
    ai::{Motive, Move, Player},
    game::{
        Order, View,
        armies::{Plan, SupplyOrder},
        campaign::ForceId,
        gm::Mind,
        heroes::MusterOrder,
    },
    level::{Offer, SideId},
    look::{Type, livery, palette::*},
    play::{Pace, Request, Session, Task},
    rules::list,
};

/// A longer list is cut short, though following it gives every order.
const MOST_LISTED: usize = 40;

/// Whom it is for, what they should do, and the order that does it.
type Advice = (String, String, Option<Order>);

pub(super) struct Hint {
    side: SideId,
    thinking: Option<Task<Vec<Advice>>>,
    advice: Vec<Advice>,
}

impl Hint {
    pub fn new(session: &Session, side: SideId) -> Self {
        let (view, seed) = (session.view_for(side), session.revision);
        Self {
            side,
            thinking: Some(Task::spawn(move || advise(&view, Player::new(side, Mind::Warlord, seed)))),
            advice: Vec::new(),
        }
    }

    /// Gives whether it was closed.
    pub fn show(&mut self, ctx: &Context, session: &Session, desk: &mut Desk) -> bool {
        let view = &session.view;
        match Task::finished(&mut self.thinking) {
            Some(Ok(advice)) => self.advice = advice,
            Some(Err(crash)) => {
                desk.complain(format!("The warlord has no advice. {crash}"));
                return true;
            }
            None => {}
        }
        desk.caption += if self.thinking.is_none() { ": Hint" } else { "" };
        dialog(ctx, "The warlord's advice", 600.0, |ui| {
            let room = ctx.content_rect().height() - 260.0;
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                for (whom, what, _) in self.advice.iter().take(MOST_LISTED) {
                    paragraph(
                        ui,
                        Type::STRONG.tint(livery(self.side).bright).of(whom).then(Type::BODY, format!("  {what}.")),
                    );
                }
            });
            let note = match (&self.thinking, self.advice.is_empty()) {
                (Some(_), _) => "Thinking…",
                (None, true) => "There is nothing more to be done.",
                (None, false) => "It knows only what you know.",
            };
            paragraph(ui, Type::italic(17.0).tint(MUTED).of(note));
            let mut line = row(ui, 40.0);
            let orders = || self.advice.iter().filter_map(|advice| advice.2.clone());
            let followed = Button::main("Do it")
                .unless(orders().next().ok_or("It would change no order."))
                .at(ui, cut::right(&mut line, 150.0, GAP));
            followed.then(|| desk.ask(Request::Orders(orders().collect())));
            let hand_over = Button::new("Let it fight this battle")
                .tip("The warlord makes your picks, and every phase is rolled")
                .key(Some(egui::Key::A))
                .unless(session.may_roll());
            let handed = view.field().is_some() && hand_over.at(ui, cut::right(&mut line, 220.0, GAP));
            handed.then(|| desk.ask(Request::Fight(Pace::HandedOver(self.side), Order::Fight)));
            Button::of(Action::Back).at(ui, cut::left(&mut line, 110.0, 0.0)) || followed || handed
        })
    }
}

fn advise(view: &View, mut warlord: Player) -> Vec<Advice> {
    if view.battle.is_some() {
        let picks = |(army, plan): (ForceId, Plan)| {
            (view.name(army).to_owned(), pick_in_words(view, plan), Some(Order::Plan { army, plan }))
        };
        return warlord.advice(view).into_iter().map(picks).collect();
    }
    let errand =
        warlord.errand(view).and_then(|order| Some(("First".to_owned(), errand_in_words(view, &order)?, Some(order))));
    errand.map_or_else(
        || {
            warlord
                .moves(view)
                .into_iter()
                .map(|planned| (view.name(planned.force).to_owned(), move_in_words(view, &planned), planned.order))
                .collect()
        },
        |errand| vec![errand],
    )
}

fn pick_in_words(view: &View, plan: Plan) -> String {
    let entries = plan.tactic.into_iter().chain(plan.uses.into_iter().flatten().map(|power| power.0));
    let named = entries.filter_map(|entry| view.level.catalogue().get(entry)).map(|held| held.called.to_string());
    match plan.target.filter(|_| !plan.withdraw) {
        Some(target) => format!(
            "{}, against {}",
            list([plan.strategy.to_string()].into_iter().chain(named), "and"),
            view.name(target)
        ),
        None => "Withdraw: this battle is all but lost".to_owned(),
    }
}

fn move_in_words(view: &View, &Move { force, to, motive, .. }: &Move) -> String {
    let stays = view.forces[&force].hex == to;
    let purpose = match motive {
        Motive::Attack => return format!("Attack at {}", view.place_name(to)),
        Motive::Rest => return "Rest, and recover".to_owned(),
        Motive::Take(hex) | Motive::Hold(hex) if hex == to => {
            if matches!(motive, Motive::Take(_)) { "to take it" } else { "to hold it" }.to_owned()
        }
        Motive::Take(hex) => format!("on the way to take {}", view.place_name(hex)),
        Motive::Hold(hex) => format!("to cover {}", view.place_name(hex)),
        Motive::Hunt(hex) => format!("to close on the enemy at {}", view.place_name(hex)),
        Motive::Reach(hex) => format!("to reach {}", view.place_name(hex)),
        Motive::Scout => "to scout".to_owned(),
        Motive::Rejoin => "to get back in contact with its other armies".to_owned(),
        Motive::Shelter => "where the enemy can do it least harm".to_owned(),
    };
    format!("{} {}, {purpose}", if stays { "Stay at" } else { "March to" }, view.place_name(to))
}

fn errand_in_words(view: &View, order: &Order) -> Option<String> {
    let setup = view.level.setup();
    Some(match *order {
        Order::Learn(lesson) => {
            format!("Have {} learn {}", view.name(lesson.army), view.level.catalogue().get(lesson.entry)?.called)
        }
        Order::Supply(SupplyOrder::Forage(army)) => format!("Have {} forage", view.name(army)),
        Order::Supply(SupplyOrder::Buy { site, offer, army }) => {
            let name = match &setup.sites[site].offers[offer] {
                Offer::Army { army, .. } => &army.name,
                Offer::Commander { commander, .. } => &commander.name,
                Offer::Resource { name, .. } => name,
            };
            format!(
                "Pay for {name} at {}{}",
                setup.sites[site].name,
                army.map_or(String::new(), |army| format!(", for {}", view.name(army)))
            )
        }
        Order::Muster(MusterOrder::CallToArms { site }) => format!("Call {} to arms", setup.sites[site].name),
        Order::Muster(MusterOrder::Ask { ally, .. }) => format!("Send to {}", setup.allies[ally].name),
        Order::Muster(MusterOrder::Hire { company, points, host }) => {
            format!("Hire {points} of {} for {}", setup.mercenaries[company].name, view.name(host))
        }
        Order::Muster(MusterOrder::Place { host, hero, .. }) => {
            format!("Have {} join the host", view.hosts.get(&host)?.heroes.get(hero)?.name)
        }
        _ => return None,
    })
}
