//! A game on scripted dice, with armies called by name.

use std::{collections::VecDeque, sync::Arc};

use hexmarch::{
    game::{
        Audience, Awaiting, Game, News, Order, Refusal, Reply, Settings, View,
        armies::{ArmyView, CommanderId, Plan},
        campaign::ForceId,
    },
    level::{Level, QuickBattle},
    rules::{Catalogue, Commander, Fate, Kind, StatBlock},
};

use super::{hex, read_level};

/// ACR 5: 27 hp, DV 15, OM +5, and a rout check at 5 hp or less.
pub fn army(name: &str) -> Army {
    Army(StatBlock { name: name.into(), acr: "5".parse().ok(), ..StatBlock::default() })
}

pub struct Army(StatBlock);

impl Army {
    pub fn with(mut self, change: impl FnOnce(&mut StatBlock)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn hp(self, hp: i32) -> Self {
        self.with(|army| army.current_hp = Some(hp))
    }

    pub fn morale(self, morale: i32) -> Self {
        self.with(|army| army.morale = morale)
    }

    pub fn ranged(self) -> Self {
        self.with(|army| army.ranged = true)
    }

    /// Gives it entries of the catalogue, and a commander if any is a boon. Conditions and other words are passed over.
    pub fn has(mut self, names: &[&str]) -> Self {
        for (name, held) in names.iter().filter_map(|&name| Some((name.to_owned(), Catalogue::standard().find(name)?)))
        {
            let leader =
                || Commander { name: format!("Lord of the {}", self.0.name), leadership: 6, ..Commander::default() };
            match held.entry.kind {
                Kind::Boon => self.0.commander.get_or_insert_with(leader).boons.push(name),
                Kind::Tactic => self.0.tactics.push(name),
                Kind::Resource => self.0.resources.push(name),
                Kind::Ability => self.0.special.push(name),
                Kind::Condition => {}
            }
        }
        self
    }

    pub fn led(self, charisma: i32, ranks: i32) -> Self {
        self.with(|army| {
            army.commander = Some(Commander { name: "Maren".into(), charisma, ranks, ..Commander::default() })
        })
    }
}

pub struct Table {
    pub game: Game,
    /// Everything reported so far.
    pub news: Vec<News>,
}

impl Table {
    pub fn new(level: Arc<Level>) -> Self {
        Self { game: Game::new(level, Settings { table_dice: true, ..Settings::default() }), news: Vec::new() }
    }

    pub fn battle(attackers: impl IntoIterator<Item = Army>, defenders: impl IntoIterator<Item = Army>) -> Self {
        Self::battle_on(QuickBattle::default(), attackers, defenders)
    }

    pub fn battle_on(
        ground: QuickBattle,
        attackers: impl IntoIterator<Item = Army>,
        defenders: impl IntoIterator<Item = Army>,
    ) -> Self {
        let line_ups =
            [attackers.into_iter().map(|army| army.0).collect(), defenders.into_iter().map(|army| army.0).collect()];
        Self::new(Arc::new(QuickBattle { line_ups, ..ground }.level().unwrap()))
    }

    /// `map` is rows of terrain with `/` between them, and may go on with `;` and more of the map's fields.
    /// Each army is `side name hex`, and may go on with fields of its stat block, then `;` and fields of its placement.
    /// The sides are Blue and Red unless `rest`, the level's other fields, says otherwise.
    pub fn on_map(map: &str, armies: &[&str], rest: &str) -> Self {
        let placement = |line: &&str| {
            let (line, placed) = line.split_once(';').unwrap_or((line, ""));
            let words: Vec<_> = line.splitn(4, ' ').collect();
            let stats = words.get(3).unwrap_or(&"");
            format!(
                "(side: {:?}, at: {:?}, army: (name: {:?}, acr: 5, {stats}), {placed}),",
                words[0], words[2], words[1]
            )
        };
        let (rows, ways) = map.split_once(';').unwrap_or((map, ""));
        let (rows, armies): (Vec<_>, String) = (rows.split('/').collect(), armies.iter().map(placement).collect());
        let sides = if rest.contains("sides:") { "" } else { r#"sides: [(name: "Blue"), (name: "Red")],"# };
        let text = format!(
            r#"(version: 1, title: "Test", map: (terrain: {rows:?}, {ways}), {sides} armies: [{armies}], {rest})"#
        );
        Self::new(read_level(&text).unwrap_or_else(|faults| panic!("{faults}")))
    }

    pub fn view(&self) -> View {
        self.game.view(Audience::Gm)
    }

    pub fn id(&self, name: &str) -> ForceId {
        self.view().forces.values().find(|force| &*force.name == name).unwrap_or_else(|| panic!("no {name}")).id
    }

    pub fn commander(&self, name: &str) -> CommanderId {
        self.view().commanders.iter().find(|commander| commander.profile.name == name).unwrap().id
    }

    pub fn army(&self, name: &str) -> ArmyView {
        self.view().armies[&self.id(name)].clone()
    }

    pub fn hp(&self, name: &str) -> i32 {
        self.army(name).hp
    }

    pub fn at(&self, name: &str) -> String {
        self.view().forces[&self.id(name)].hex.to_string()
    }

    pub fn fate(&self, name: &str) -> Option<Fate> {
        self.view().field().unwrap().1.fighters[&self.id(name)].fate
    }

    /// The winners of the battle, which must be over.
    pub fn winner(&self) -> Option<String> {
        let view = self.view();
        view.battle.as_ref().unwrap().result.expect("the battle is over").map(|team| view.level.team_name(team))
    }

    /// A roll too many or too few is a rules bug.
    #[track_caller]
    pub fn order(&mut self, order: Order, dice: &[u8]) {
        let mut dice = VecDeque::from(dice.to_vec());
        let mut reports = self.game.apply(order).unwrap();
        loop {
            let reply = match self.game.awaiting() {
                Awaiting::Die(question) => {
                    Reply::Die(dice.pop_front().unwrap_or_else(|| panic!("no die for {question:?}")))
                }
                Awaiting::Gm(_) => Reply::Yes,
                _ => break,
            };
            reports = self.game.answer(reply).unwrap();
        }
        assert!(dice.is_empty(), "dice left over: {dice:?}");
        self.news.extend(reports.iter().map(|report| report.news.clone()));
    }

    #[track_caller]
    pub fn refusal(&mut self, order: Order) -> String {
        let before = self.game.snapshot();
        let Refusal(reason) = self.game.apply(order).unwrap_err();
        assert_eq!(self.game.snapshot(), before, "a refused order changes nothing");
        reason
    }

    #[track_caller]
    pub fn fight(&mut self, dice: &[u8]) {
        self.order(Order::Fight, dice);
    }

    #[track_caller]
    pub fn plan(&mut self, name: &str, plan: Plan) {
        self.order(Order::Plan { army: self.id(name), plan }, &[]);
    }

    #[track_caller]
    pub fn march(&mut self, name: &str, to: &str) {
        let (view, force) = (self.view(), self.id(name));
        let route = view.route(&view.forces[&force], hex(to)).unwrap().path[1..].to_vec();
        self.order(Order::March { force, route }, &[]);
    }

    #[track_caller]
    pub fn end_turns(&mut self, turns: usize) {
        for _ in 0..turns {
            self.order(Order::EndTurn, &[]);
        }
    }
}
