//! Overrides for one army or host: its figures, its fate, its modifiers and the GM's note on it.

use std::sync::Arc;

use egui::{Context, Rect, Ui};
use itertools::Itertools;

use super::Orders;
use crate::{
    files::army_as_text,
    game::{
        ForceView, Order,
        campaign::ForceId,
        gm::{Override, Subject},
    },
    level::SideId,
    look::Type,
    map::Hex,
    play::Request,
    rules::{Acr, Catalogue, Commander, Kind, Modifier, Span, Stat, StatBlock, Switch, Tag, signed},
    ui::{
        armoury::{self, Armoury},
        theme::{
            Button, GAP, caption, captioned, choose, cut, described_option, dropdown, heading, paragraph, row, split,
            text_field,
        },
    },
};

/// What is being typed, until a button makes an order of it.
#[derive(Default)]
pub(super) struct Drafts {
    force: Option<ForceId>,
    /// The force and the revision of the game that the drafts were filled in from.
    filled: Option<(Option<ForceId>, u64)>,
    stats: StatBlock,
    acr: String,
    commander: Commander,
    /// hp now, hp at most, DV, OM and Speed; or, first, a host's points.
    figures: [i32; 5],
    /// hp now and at most, as they were last filled in or typed. A new ACR keeps their proportion.
    health: (i32, i32),
    /// Which of hp at most, DV and OM are the rules' own, and so follow the ACR.
    derived: [bool; 3],
    side: SideId,
    modifier: (String, i32),
    applies: Option<(Stat, Span)>,
    note: String,
    /// With the hex that its armies are for.
    armoury: Option<(Box<Armoury>, Hex)>,
}

impl Drafts {
    pub fn about(force: Option<ForceId>) -> Self {
        Self { force, ..Self::default() }
    }

    /// Gives whether the army chooser is open, in place of the desk.
    pub fn choose_armies(&mut self, ctx: &Context, Orders { view, desk }: &mut Orders) -> bool {
        let Some((armoury, at)) = &mut self.armoury else { return false };
        if let Some(armies) = armoury.show(ctx, view.level.catalogue(), desk) {
            let add = |army| Order::Gm(Override::AddArmy { side: self.side, at: *at, stats: Arc::new(army) });
            let orders = armies.into_iter().map(add).collect_vec();
            if let Err(refusal) = orders.iter().try_for_each(|order| view.check(order)) {
                desk.complain(refusal);
                return true;
            }
            desk.requests.extend((!orders.is_empty()).then_some(Request::Orders(orders)));
            self.armoury = None;
        }
        true
    }

    fn armoury_buttons(&mut self, ui: &Ui, line: &mut Rect, hex: &Result<Hex, String>, orders: &mut Orders) {
        let [add, copy] = [130.0, 120.0].map(|width| cut::right(line, width, GAP));
        let at = hex.clone().and_then(|at| orders.view.map.grid.require(at).map(|()| at));
        let button = Button::new("Add armies").key(Some(egui::Key::A));
        let tip = "Paste, pick or build armies for this side, at the hex";
        let wanted = button.tip(tip).unless(at.clone()).at(ui, add) || orders.desk.dropped.is_some();
        let armoury = armoury::pasted(ui).map(|text| Armoury::of_text(self.side, text));
        match (armoury.or_else(|| wanted.then(|| Armoury::new(self.side))), at) {
            (Some(armoury), Ok(at)) => self.armoury = Some((armoury.into(), at)),
            (Some(_), Err(cause)) => orders.desk.complain(cause),
            (None, _) => {}
        }
        let army = self.force.and_then(|id| orders.view.army_as_it_stands(id)).ok_or("Choose an army to copy.");
        if Button::new("Copy as text").tip("Put its stat block on the clipboard").unless(army.clone()).at(ui, copy) {
            army.iter().for_each(|army| ui.ctx().copy_text(army_as_text(army)));
        }
        if self.armoury.is_some() {
            ui.ctx().request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, (hex, revision): (&Result<Hex, String>, u64), orders: &mut Orders) {
        let view = orders.view;
        let choices = view.on_map().map(|force| Some(force.id)).chain([None]).collect_vec();
        self.force.take_if(|id| !choices.contains(&Some(*id)));
        let mut line = row(ui, 34.0);
        if view.realm.is_none() {
            self.armoury_buttons(ui, &mut line, hex, orders);
        }
        let [which, whose] = split(line);
        let noun = view.level.setup().rules.force_nouns().0;
        choose(ui, which, "Editing", &mut self.force, &choices, |force| {
            force.map_or(format!("A new {noun}"), |id| view.name(id).to_owned())
        });
        let filled = self.filled.replace((self.force, revision));
        if filled != Some((self.force, revision)) {
            let side = self.side;
            self.fill_in(orders);
            // One new force after another goes to the same side.
            if self.force.is_none() && filled.is_some_and(|(force, _)| force.is_none()) {
                self.side = side;
            }
        }
        choose(ui, whose, "Side", &mut self.side, &view.level.sides().collect_vec(), |side| {
            view.level.side_name(side).to_owned()
        });
        let force = self.force.map(|id| &view.forces[&id]);
        self.figures(ui, force, hex, orders);
        let Some(force) = force else { return };
        self.fate(ui, force, hex, orders);
        self.modifiers(ui, force, orders);
        heading(ui, "Your private note");
        let mut line = row(ui, 32.0);
        let keep = cut::right(&mut line, 110.0, GAP);
        text_field(ui, line, &mut self.note, "Only the GM's view and chronicle have it");
        orders.offer(
            ui,
            keep,
            Button::new("Keep note"),
            Ok(Override::Note { about: Subject::Force(force.id), text: self.note.clone() }),
        );
    }

    fn fill_in(&mut self, orders: &Orders) {
        let view = orders.view;
        let (force, army) = (self.force.map(|id| &view.forces[&id]), self.force.and_then(|id| view.armies.get(&id)));
        let fresh = StatBlock {
            name: force.map_or("Newcomers", |force| &force.name).into(),
            acr: "3".parse().ok(),
            ..StatBlock::default()
        };
        self.commander = army
            .and_then(|army| view.commander_of(army))
            .map(|commander| Commander::clone(&commander.profile))
            .unwrap_or_default();
        let catalogue = view.level.catalogue();
        let (kit, boons) = (
            army.map_or_else(|| catalogue.kit(&fresh.into()).into(), |army| army.kit.clone()),
            catalogue.boons(Some(&self.commander)),
        );
        // The figures are stated as they are now, so what it has gained becomes part of what they include.
        self.stats = StatBlock {
            current_hp: army.map(|army| army.hp),
            morale: army.map_or(0, |army| army.morale.get()),
            special: [kit.stats.special.clone(), kit.stats.gained.clone()].concat(),
            gained: Vec::new(),
            ranged: kit.is(Tag::Ranged),
            ranged_om: kit.stats.ranged_om.and(kit.shooting_om(&boons)),
            consumption: kit.stats.consumption.map(|_| kit.upkeep.total()),
            ..StatBlock::clone(&kit.stats)
        };
        let stats = &self.stats;
        self.figures =
            [stats.starting_hp(), stats.max_hp(), kit.dv(&boons).total(), kit.om(&boons).total(), stats.speed()];
        if view.realm.is_some() {
            self.figures[0] = self.force.map_or(5, |id| view.hosts[&id].points());
        }
        self.acr = stats.acr().to_string();
        self.health = (self.figures[0], self.figures[1]);
        let by_the_rules = self.figures_at(stats.acr(), catalogue);
        self.derived = std::array::from_fn(|figure| self.figures[1 + figure] == by_the_rules[figure]);
        self.side = force.map_or(view.turn, |force| force.side);
        self.note = self
            .force
            .and_then(|id| view.table.notes.get(&Subject::Force(id)))
            .map(ToString::to_string)
            .unwrap_or_default();
    }

    fn figures(&mut self, ui: &mut Ui, force: Option<&ForceView>, hex: &Result<Hex, String>, orders: &mut Orders) {
        let (side, mut first) = (self.side, row(ui, 32.0));
        let apply = cut::right(&mut first, 130.0, GAP);
        let ruling = if orders.view.realm.is_some() {
            captioned(ui, &mut first, "Army Points", &mut self.figures[0]);
            force.is_none().then(|| text_field(ui, first, &mut self.stats.name, "Name"));
            let points = self.figures[0];
            force.map_or_else(
                || hex.clone().map(|at| Override::AddHost { side, at, name: self.stats.name.clone(), points }),
                |force| Ok(Override::Points { host: force.id, points }),
            )
        } else {
            let stats = self.stat_block(ui, first, orders.view.level.catalogue()).map(Arc::new);
            stats.and_then(|stats| {
                force.map_or_else(
                    || hex.clone().map(|at| Override::AddArmy { side, at, stats: stats.clone() }),
                    |force| Ok(Override::Restat { army: force.id, stats: stats.clone() }),
                )
            })
        };
        let button = if force.is_some() {
            Button::new("Apply figures")
        } else {
            Button::new("Add at the hex").tip("It joins a battle that is being fought there")
        };
        orders.offer(ui, apply, button, ruling);
    }

    fn stat_block(&mut self, ui: &mut Ui, mut first: Rect, catalogue: &Catalogue) -> Result<StatBlock, String> {
        self.stats.ranged ^=
            Button::new("Ranged").chosen(self.stats.is_stated_ranged()).at(ui, cut::right(&mut first, 90.0, GAP));
        let rerated = text_field(ui, cut::right(&mut first, 54.0, 6.0), &mut self.acr, "1/2").changed();
        if rerated && let Ok(acr) = self.acr.parse() {
            self.rerate(acr, catalogue);
        }
        caption(ui, cut::right(&mut first, 36.0, GAP), "ACR");
        text_field(ui, first, &mut self.stats.name, "Name");
        let mut line = row(ui, 32.0);
        captioned(ui, &mut line, "Morale", &mut self.stats.morale);
        let before = self.figures;
        for (name, figure) in ["hp", "of", "DV", "OM", "Speed"].into_iter().zip(&mut self.figures).rev() {
            captioned(ui, &mut line, name, figure);
        }
        for (figure, derived) in self.derived.iter_mut().enumerate() {
            *derived &= self.figures[1 + figure] == before[1 + figure];
        }
        if self.figures[..2] != before[..2] {
            self.health = (self.figures[0], self.figures[1]);
        }
        self.gifts(ui, line, catalogue);
        let (mut line, commander) = (row(ui, 32.0), &mut self.commander);
        for (name, figure) in [
            ("Leadership", &mut commander.leadership),
            ("Soldier ranks", &mut commander.ranks),
            ("Cha", &mut commander.charisma),
        ] {
            captioned(ui, &mut line, name, figure);
        }
        text_field(ui, line, &mut commander.name, "Commander; blank for its own officers");
        let [current_hp, hp, dv, om, speed] = self.figures.map(Some);
        let commander = Some(commander.clone()).filter(|commander| !commander.name.trim().is_empty());
        Ok(StatBlock { acr: Some(self.acr.parse()?), current_hp, hp, dv, om, speed, commander, ..self.stats.clone() })
    }

    /// The hp, DV and OM that the rules give this army at an ACR.
    fn figures_at(&self, acr: Acr, catalogue: &Catalogue) -> [i32; 3] {
        let unstated =
            StatBlock { acr: Some(acr), hp: None, dv: None, om: None, gained: Vec::new(), ..self.stats.clone() };
        let (kit, boons) = (catalogue.kit(&unstated.into()), catalogue.boons(Some(&self.commander)));
        [kit.max_hp, kit.dv(&boons).total(), kit.om(&boons).total()]
    }

    fn rerate(&mut self, acr: Acr, catalogue: &Catalogue) {
        let om_before = self.figures[3];
        for (figure, value) in self.figures_at(acr, catalogue).into_iter().enumerate() {
            if self.derived[figure] {
                self.figures[1 + figure] = value;
            }
        }
        if let Some(ranged_om) = &mut self.stats.ranged_om {
            *ranged_om += self.figures[3] - om_before;
        }
        let (now, most) = self.health;
        let share = f64::from(now) / f64::from(most.max(1));
        self.figures[0] = ((share * f64::from(self.figures[1])).round() as i32).max(1);
    }

    /// Loot and lessons, whose bonuses come on top of the stated figures.
    fn gifts(&mut self, ui: &Ui, rect: Rect, catalogue: &Catalogue) {
        let gained = &mut self.stats.gained;
        let shown = if gained.is_empty() { "Nothing".to_owned() } else { gained.join(", ") };
        dropdown(ui, rect, ("Give it", &shown), None, |ui| {
            for held in
                [Kind::Resource, Kind::Tactic, Kind::Ability].into_iter().flat_map(|kind| catalogue.of_kind(kind))
            {
                let given = gained.iter().position(|name| *name == *held.called);
                if described_option(
                    ui,
                    (&held.called, &held.entry.kind.to_string(), &held.entry.text),
                    given.is_some(),
                    Ok(()),
                ) {
                    match given {
                        Some(index) => drop(gained.remove(index)),
                        None => gained.push(held.called.to_string()),
                    }
                }
            }
        });
    }

    fn fate(&self, ui: &mut Ui, force: &ForceView, hex: &Result<Hex, String>, orders: &mut Orders) {
        heading(ui, "Its fate");
        let (id, cut_off) = (
            force.id,
            orders.view.armies.get(&force.id).is_some_and(|army| army.contact == crate::game::armies::Contact::CutOff),
        );
        let reveal = |shown| Ok(Override::Reveal { what: Subject::Force(id), shown });
        let buttons = [
            (
                Button::new("Move to the hex").tip("It joins a battle that is being fought there"),
                hex.clone().map(|to| Override::Move { force: id, to }),
            ),
            (
                Button::new("Hand over").tip("To the side chosen above"),
                Ok(Override::HandOver { force: id, to: self.side }),
            ),
            (Button::new("Remove"), Ok(Override::Remove(id))),
            (Button::new("Rout"), Ok(Override::Rout(id))),
            (Button::new("Rally"), Ok(Override::Rally(id))),
            (
                Button::new(if cut_off { "Restore contact" } else { "Cut contact" }),
                Ok(Override::Contact { army: id, cut: !cut_off }),
            ),
            (
                Button::new("Hidden")
                    .chosen(force.hidden == Some(true))
                    .tip("Its enemies do not see it until they meet it"),
                reveal(false),
            ),
            (
                Button::new("Revealed").chosen(force.hidden == Some(false)).tip("Its enemies see it wherever it is"),
                reveal(true),
            ),
            (
                Button::new("By sight").chosen(force.hidden.is_none()).tip("It is seen or not by the rules"),
                Ok(Override::Unveil(id)),
            ),
        ];
        for line in &buttons.into_iter().chunks(5) {
            for ((button, ruling), rect) in line.zip(split::<5>(row(ui, 32.0))) {
                orders.offer(ui, rect, button, ruling);
            }
        }
    }

    fn modifiers(&mut self, ui: &mut Ui, force: &ForceView, orders: &mut Orders) {
        heading(ui, "Modifiers");
        for (index, modifier) in force.modifiers.iter().enumerate() {
            let mut line = row(ui, 28.0);
            let switch = |to| Ok(Override::Switch { force: force.id, modifier: index, to });
            orders.offer(ui, cut::right(&mut line, 84.0, GAP), Button::new("Remove"), switch(None));
            for &to in Switch::ALL.iter().rev() {
                let tip = if to == Switch::Counted {
                    "It is already counted in the printed figure, so it adds nothing"
                } else {
                    ""
                };
                orders.offer(
                    ui,
                    cut::right(&mut line, 84.0, 4.0),
                    Button::new(to.to_string()).chosen(modifier.switch == to).tip(tip),
                    switch(Some(to)),
                );
            }
            let about = format!("   {} {} for {}", modifier.stat, signed(modifier.amount.into()), modifier.span);
            crate::ui::theme::inside(ui, line, &index.to_string(), |ui| {
                paragraph(ui, Type::STRONG.of(&*modifier.name).then(Type::NOTE, about))
            });
        }
        let stats: &[Stat] = if orders.view.realm.is_some() {
            &[Stat::ArmyCheck, Stat::Speed]
        } else {
            &[Stat::Om, Stat::Dv, Stat::Morale, Stat::Speed]
        };
        let (mut line, (stat, span)) = (row(ui, 32.0), self.applies.get_or_insert((stats[0], Span::Battle)));
        let add = cut::right(&mut line, 84.0, GAP);
        choose(ui, cut::right(&mut line, 170.0, GAP), "For", span, Span::ALL, |span| span.to_string());
        choose(ui, cut::right(&mut line, 180.0, GAP), "To", stat, stats, |stat| stat.to_string());
        captioned(ui, &mut line, "Amount", &mut self.modifier.1);
        text_field(ui, line, &mut self.modifier.0, "A name for it, such as Blessed");
        let amount = self.modifier.1.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let modifier =
            Modifier { name: self.modifier.0.trim().into(), stat: *stat, amount, span: *span, switch: Switch::On };
        if orders.offer(ui, add, Button::new("Add"), Ok(Override::Modify { force: force.id, modifier })) {
            self.modifier = Default::default();
        }
    }
}
