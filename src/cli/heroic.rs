//! `heroic`: fights a Heroes battle between two numbers.

use std::sync::Arc;

use serde_json::json;

use super::{Outcome, Output, battle::DiceArguments, causes};
use crate::{
    chronicle::{reforming_text, round_text},
    game::{
        Audience, Game, News, Order, Settings,
        heroes::{HostNews, Word},
    },
    level::{Muster, TeamId},
    rules::{check_army_points, fold},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Arguments {
    /// The Army Points of host A
    #[arg(value_parser = points)]
    a: i32,
    /// The Army Points of host B
    #[arg(value_parser = points)]
    b: i32,
    /// The GM's word for each round: a, b, - for neither, a-wins or b-wins
    #[arg(long, value_name = "a,-,b,a-wins", value_delimiter = ',', value_parser = word, allow_hyphen_values = true)]
    heroes: Vec<Word>,
    /// A lost Army Check costs a sixth of the starting points
    #[arg(long)]
    swift: bool,
    #[command(flatten)]
    dice: DiceArguments,
}

pub(super) fn points(text: &str) -> Result<i32, String> {
    check_army_points(text.parse().map_err(|_| "Army Points are a whole number from 1 to 1000.")?)
}

fn word(text: &str) -> Result<Word, &'static str> {
    Ok(match fold(&text.replace(['–', '—', '−'], "-")).as_str() {
        "a" => Word::Bonus(TeamId(0)),
        "b" => Word::Bonus(TeamId(1)),
        "" | "neither" => Word::Neither,
        "awins" => Word::HeroesWon(TeamId(0)),
        "bwins" => Word::HeroesWon(TeamId(1)),
        _ => return Err("write a, b, - for neither, a-wins or b-wins"),
    })
}

pub(super) fn set_up([a, b]: [i32; 2], swift: bool, settings: Settings) -> Outcome<Game> {
    let musters = [("A", a), ("B", b)].map(|(name, points)| Muster { name: name.into(), points, ..Muster::default() });
    let level = Muster::battle(&musters, swift).map_err(causes)?;
    Ok(Game::new(Arc::new(level), Settings { gm: true, ..settings }))
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut game = set_up([arguments.a, arguments.b], arguments.swift, arguments.dice.settings())?;
    let mut words = arguments.heroes.iter().copied();
    arguments.dice.play_out(&mut game, |game| {
        let can_end = || game.check(&Order::Call(Word::Enough)).is_ok();
        Order::Call(words.next().unwrap_or_else(|| if can_end() { Word::Enough } else { Word::Neither }))
    })?;

    let view = game.view(Audience::Gm);
    let (mut text, mut hosts, mut rounds, mut winner) = (Vec::new(), Vec::new(), 0, String::new());
    for report in view.battle.iter().flat_map(|battle| &battle.reports) {
        match &report.news {
            News::Host(HostNews::Round(round)) => {
                rounds = round.number;
                text.push(format!("Round {rounds}\n  {}", round_text(&view.level, round).join("\n  ")));
            }
            News::Host(HostNews::Reforming(host)) => {
                text.push(format!(
                    "{} ends with {}, and reforms: {}",
                    view.level.team_name(host.team),
                    host.left,
                    reforming_text(host)
                ));
                hosts.push(
                    json!({ "start": host.start, "left": host.left, "routed": host.routed, "reformed": host.reformed }),
                );
            }
            News::BattleEnded { winner: Some(team), .. } => winner = view.level.team_name(*team),
            _ => {}
        }
    }
    text.push(format!("{winner} wins the battle."));
    Ok(Output {
        text: text.join("\n"),
        json: json!({ "winner": winner.to_lowercase(), "hosts": hosts, "rounds": rounds }),
    })
}
