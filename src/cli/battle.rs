//! `battle`: fights two files of armies to the end, and prints every roll.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;
use serde_json::json;

use super::{Outcome, Output, army, causes};
use crate::{
    chronicle,
    game::{
        Audience, Awaiting, Game, News, Order, Reply, Settings, View,
        armies::{BattleNews, Plan},
    },
    level::{Options, QuickBattle},
    rules::{Kind, Light, Script, Strategy, Weather, fold, signed},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The attacking armies
    a: PathBuf,
    /// The defending armies
    b: PathBuf,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    dice: DiceArguments,
}

/// The orders and the ground.
#[derive(clap::Args)]
pub(super) struct Terms {
    /// A's strategy and B's, held from the first Melee phase
    #[arg(long, value_name = "S,S", value_parser = pair::<Strategy>, default_value = "standard,standard")]
    strategy: [Strategy; 2],
    /// A's tactic and B's, held from the first phase
    #[arg(long, value_name = "T,T", value_parser = pair::<String>, default_value = "standard,standard")]
    tactic: [String; 2],
    /// The Defense of the site that B defends
    #[arg(long, default_value_t = 0)]
    defense: u16,
    #[arg(long, default_value = "clear")]
    weather: Weather,
    /// normal, bright, dim or darkness
    #[arg(long, default_value = "normal", value_parser = light)]
    light: Light,
    /// Each strategy adds to Melee damage, or takes from it
    #[arg(long)]
    strategy_damage: bool,
    /// Night falls after this many Melee phases
    #[arg(long)]
    nightfall: Option<u32>,
}

#[derive(clap::Args)]
pub(super) struct DiceArguments {
    /// Roll the same dice every time
    #[arg(long, conflicts_with = "dice")]
    seed: Option<u64>,
    /// Rolls made at the table, in order
    #[arg(long, value_name = "12,7,20,…", value_delimiter = ',', value_parser = face)]
    dice: Option<Vec<u8>>,
}

fn light(text: &str) -> Result<Light, String> {
    format!("{text} light").parse().or_else(|_| text.parse())
}

fn face(text: &str) -> Result<u8, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|face| (1..=20).contains(face))
        .ok_or("no die of a battle shows that: a d20 shows 1 to 20")
}

fn pair<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<[T; 2], String> {
    let (a, b) = text.split(',').collect_tuple().ok_or("give two, A's and then B's, with a comma between them")?;
    let parse = |text: &str| text.trim().parse().map_err(|cause: T::Err| cause.to_string());
    Ok([parse(a)?, parse(b)?])
}

impl DiceArguments {
    pub fn settings(&self) -> Settings {
        Settings {
            seed: self.seed.unwrap_or_else(rand::random),
            table_dice: self.dice.is_some(),
            ..Settings::default()
        }
    }

    /// Gives `next_order` until the battle is over, answering from the typed dice.
    pub fn play_out(&self, game: &mut Game, mut next_order: impl FnMut(&Game) -> Order) -> Outcome<()> {
        let typed = self.dice.as_deref().unwrap_or_default();
        let mut dice = typed.iter();
        loop {
            match game.awaiting() {
                Awaiting::BattleOrders(_) => game.apply(next_order(game))?,
                Awaiting::Die(question) => game.answer(Reply::Die(*dice.next().ok_or_else(|| {
                    let view = game.view(Audience::Gm);
                    let phase = view.field().map(|(_, field)| format!(" in phase {}", field.phase));
                    let phase = phase
                        .or(view.clash().map(|(_, clash)| format!(" in round {}", clash.rounds + 1)))
                        .unwrap_or_default();
                    let (who, number) = (view.roller_name(question.roller), typed.len() + 1);
                    format!(
                        "too few dice: die {number} is the {} of {who}{phase}, d{}{:+}",
                        question.purpose, question.faces, question.bonus
                    )
                })?))?,
                _ => return Ok(()),
            };
        }
    }
}

pub(super) fn run(Arguments { a, b, terms, dice }: &Arguments) -> Outcome {
    let (mut game, notes) = set_up([a, b], terms, dice.settings())?;
    dice.play_out(&mut game, |_| Order::Fight)?;
    Ok(describe(&game.view(Audience::Gm), &notes))
}

/// The battle with its orders given, and notes on whatever was not as asked.
pub(super) fn set_up([a, b]: [&Path; 2], terms: &Terms, settings: Settings) -> Outcome<(Game, Vec<String>)> {
    let Terms { strategy, tactic, weather, nightfall, .. } = terms;
    let line_ups = [army::read(a)?, army::read(b)?];
    let setup = QuickBattle {
        line_ups,
        terrain: None,
        defense: terms.defense.into(),
        weather: *weather,
        light: terms.light,
        options: Options { nightfall: *nightfall, strategy_damage: terms.strategy_damage, ..Options::default() },
        catalogue: Vec::new(),
    };
    let level = setup.level().map_err(causes)?;
    let mut game = Game::new(Arc::new(level), settings);
    let (mut notes, mut plans) = (Vec::new(), Vec::new());
    let view = game.view(Audience::Gm);
    for force in view.forces.values() {
        let (Some(posture), name, wanted) = (view.posture(force.id), &force.name, &tactic[force.side.0]) else {
            continue;
        };
        let known = view
            .level
            .catalogue()
            .find(wanted)
            .filter(|held| held.entry.kind == Kind::Tactic)
            .ok_or_else(|| format!("It does not know {wanted}."));
        let usable = (fold(wanted) != "standard")
            .then(|| known.and_then(|tactic| posture.may_use(&tactic).map(|()| tactic)))
            .transpose();
        let adopted = posture.may_adopt(strategy[force.side.0]).map(|()| strategy[force.side.0]);
        notes.extend(
            [usable.as_ref().err(), adopted.as_ref().err()]
                .into_iter()
                .flatten()
                .map(|reason| format!("{name} uses Standard. {reason}")),
        );
        notes.extend(
            view.level
                .catalogue()
                .without_effect(&view.armies[&force.id].stats)
                .iter()
                .map(|unknown| format!("{name}: \"{unknown}\" has no automatic effect.")),
        );
        let (leaves, tactic): (Vec<_>, Vec<_>) =
            usable.into_iter().flatten().partition(|tactic| tactic.entry.has(Script::Withdraw));
        let plan = Plan {
            strategy: adopted.unwrap_or_default(),
            tactic: tactic.first().map(|tactic| tactic.id),
            withdraw: !leaves.is_empty(),
            ..Plan::default()
        };
        plans.push((force.id, plan));
    }
    game.apply(Order::Plans(plans))?;
    Ok((game, notes))
}

fn describe(view: &View, notes: &[String]) -> Output {
    let (mut text, mut armies, mut phases) = (notes.to_vec(), Vec::new(), 0);
    for news in view.battle.iter().flat_map(|battle| &battle.reports).map(|report| &report.news) {
        match news {
            News::Battle(BattleNews::PhaseBegan(phase)) => {
                phases += 1;
                text.push(phase.to_string());
            }
            News::Battle(aftermath @ BattleNews::Aftermath { army, fate, hp, morale, .. }) => {
                text.extend(armies.is_empty().then(|| "Aftermath".to_owned()));
                let (name, what) = (view.name(*army), chronicle::fate_text(view, aftermath).unwrap_or_default());
                let steady = if morale.0 == morale.1 && !fate.leaves_the_game() {
                    format!(", Morale {}", signed(morale.1))
                } else {
                    String::new()
                };
                text.push(format!("  {name}: {fate}. {what}{steady}."));
                armies.push(json!({ "name": name, "fate": fate.to_string(), "hp": hp.1, "morale": morale.1 }));
            }
            News::Battle(news) => text.extend(chronicle::roll_lines(view, news).iter().map(|line| format!("  {line}"))),
            News::BattleEnded { .. } => {
                text.extend(chronicle::line(view, news).map(|line| format!("{}.", line.headline)))
            }
            _ => text.extend(chronicle::line(view, news).map(|line| format!("  {}.", line.headline))),
        }
    }
    Output { text: text.join("\n"), json: json!({ "armies": armies, "phases": phases, "notes": notes }) }
}
