//! The battle screen: the stage above, and the deck of orders, dice and buttons below.

mod aftermath;
pub(super) mod buttons;
mod card;
mod dice;
mod orders;
mod phases;
mod stage;
mod tactics;
mod volleys;

use egui::Ui;

pub(super) use dice::{TUMBLE, die, ink_of};
pub(super) use stage::{columns, plaque};

use super::{
    stats,
    table::Scene,
    theme::{PADDING, cut, top_bar},
};
use crate::{
    chronicle::battle_title,
    game::{
        Audience, Awaiting, BattleView, News, Order, View,
        armies::{BattleNews, FieldView, Plan},
        campaign::ForceId,
    },
    look::{ease_out, palette::NIGHT},
    play::Session,
    rules::Phase,
    ui::Desk,
};

pub(super) const DECK: f32 = 296.0;

#[derive(Default)]
pub(super) struct BattleScreen {
    /// The army that orders are being given to.
    selected: Option<ForceId>,
    /// An earlier phase whose dice are being looked at.
    reviewing: Option<Phase>,
    /// Whether the last change rolled a phase.
    rolled: bool,
}

/// The battle as one frame shows it.
#[derive(Clone, Copy)]
pub(super) struct Fight<'a> {
    pub view: &'a View,
    pub battle: &'a BattleView,
    pub field: &'a FieldView,
    /// Seconds into the animation of the last phase.
    pub elapsed: f32,
}

impl<'a> Fight<'a> {
    fn dice_have_landed(self) -> bool {
        self.elapsed >= TUMBLE
    }

    /// Out and back.
    fn lunge(self) -> f32 {
        ease_out(self.elapsed, TUMBLE, 0.2) - ease_out(self.elapsed, 0.65, 0.3)
    }

    pub fn harm_done(self) -> f32 {
        ease_out(self.elapsed, 0.65, 0.35)
    }

    fn flight(self) -> f32 {
        ease_out(self.elapsed, 1.05, 0.6)
    }

    fn is_over(self) -> bool {
        self.battle.result.is_some()
    }

    /// An army's hp as the animation has them, before any are regained in the aftermath.
    pub fn hp(self, army: ForceId) -> f32 {
        let on_the_field = match self.aftermath(army) {
            Some(BattleNews::Aftermath { hp, .. }) if *hp != (0, 0) => hp.0,
            _ => self.view.armies[&army].hp,
        };
        on_the_field as f32 + self.field.fighters[&army].hp_lost as f32 * (1.0 - self.harm_done())
    }

    fn aftermath(&self, army: ForceId) -> Option<&BattleNews> {
        self.last_phase().find(|news| matches!(news, BattleNews::Aftermath { army: other, .. } if *other == army))
    }

    /// The last phase's news, the latest first.
    pub fn last_phase(self) -> impl Iterator<Item = &'a BattleNews> {
        self.news().rev().take_while(|news| !matches!(news, BattleNews::PhaseBegan(_)))
    }

    /// Whether an army is on the field, or left it in the last phase.
    pub fn is_present(self, id: ForceId) -> bool {
        self.battle.party(id).is_some_and(|party| party.on_field)
            || self.last_phase().any(|news| matches!(news, BattleNews::LeftField { army, .. } if *army == id))
    }

    fn news(self) -> impl DoubleEndedIterator<Item = &'a BattleNews> {
        self.battle
            .reports
            .iter()
            .filter_map(|report| if let News::Battle(news) = &report.news { Some(news) } else { None })
    }

    /// The armies that whoever is at the keyboard gives orders to.
    fn own_armies(self) -> impl Iterator<Item = ForceId> {
        let gives_orders = move |side| {
            (self.view.audience == Audience::Gm || self.view.awaiting == Awaiting::BattleOrders(side))
                && !self.view.table.computers.contains_key(&side)
        };
        let own = self
            .battle
            .parties
            .iter()
            .filter(move |party| party.on_field && gives_orders(party.side) && !self.is_over());
        own.map(|party| party.force)
    }

    /// The order that changes one part of an army's plan.
    fn replan(self, army: ForceId, change: impl FnOnce(&mut Plan)) -> Order {
        let mut plan = self.field.fighters[&army].plan.unwrap_or_default();
        change(&mut plan);
        Order::Plan { army, plan }
    }

    fn give(self, order: Order, desk: &mut Desk) {
        if self.view.check(&order).is_ok() {
            desk.order(order);
        }
    }
}

impl BattleScreen {
    /// Takes in a change of the game.
    pub fn follow(&mut self, session: &Session) {
        (self.rolled, self.reviewing) = (session.latest.iter().any(|report| report.news.is_detail()), None);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let view = &scene.session.view;
        let Some((battle, field)) = view.field() else { return };
        let fight = Fight { view, battle, field, elapsed: if self.rolled { scene.elapsed } else { f32::INFINITY } };
        self.selected =
            fight.own_armies().find(|&army| Some(army) == self.selected).or_else(|| fight.own_armies().next());
        scene.desk.projector.attention = self.selected;
        let concluded = fight.is_over() && fight.elapsed.is_infinite();

        let (mut screen, title) = (ui.max_rect(), battle_title(view, battle.hex));
        scene.desk.caption = match view.awaiting {
            Awaiting::BattleOrders(side) => format!("{title}: {}, {}", field.phase, view.level.side_name(side)),
            _ if !fight.is_over() => format!("{title}: {}", field.phase),
            _ => format!("{title}: {}", if concluded { "Aftermath" } else { "Last phase" }),
        };
        let day = if view.level.setup().single_battle { String::new() } else { format!("Day {} · ", view.day) };
        let note = format!(
            "{day}{} · {}",
            view.map.terrain(battle.hex).name,
            stats::sky(battle.ground.weather, battle.ground.light)
        );
        let mut bar = top_bar(ui, &mut screen, &title, &note);
        scene.bar_buttons(ui, &mut bar);
        scene.hint_button(ui, &mut bar, self.selected.map(|army| view.forces[&army].side));
        phases::show(ui, bar, fight, &mut self.reviewing);

        let deck = cut::bottom(&mut screen, DECK, 0.0);
        self.stage(ui, screen, fight, scene.desk);
        ui.painter().rect_filled(deck, 0.0, NIGHT);
        let mut deck = deck.shrink(PADDING);
        buttons::show(ui, cut::right(&mut deck, 240.0, 12.0), fight, &mut self.selected, scene);
        let dice_width = deck.width() * 0.47;
        dice::show(ui, cut::right(&mut deck, dice_width, 12.0), fight, &mut self.reviewing);
        match self.selected {
            Some(army) => orders::show(ui, deck, fight, army, scene.desk),
            None if fight.is_over() => aftermath::show(ui, deck, fight, concluded),
            None => orders::none_to_give(ui, deck),
        }
    }
}
