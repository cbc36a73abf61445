//! `odds`: the chances of a battle, between armies or between hosts.

use serde_json::json;

use super::{Outcome, Output, battle, heroic};
use crate::{
    chronicle::{certainty, percent},
    game::{Audience, Settings},
    level::TeamId,
    odds::{HostBattle, Question, work_out},
    rules::fold,
};

const A: TeamId = TeamId(0);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Arguments {
    /// The attacking armies; with --heroic, the Army Points of host A
    a: String,
    /// The defending armies; with --heroic, the Army Points of host B
    b: String,
    #[command(flatten)]
    terms: battle::Terms,
    /// A battle between hosts, under the Heroes rules
    #[arg(long, conflicts_with = "Terms")]
    heroic: bool,
    /// The host that has the hero bonus in every round: a or b
    #[arg(long, requires = "heroic", value_parser = host)]
    bonus: Option<TeamId>,
    /// A lost Army Check costs a sixth of the starting points
    #[arg(long, requires = "heroic")]
    swift: bool,
}

fn host(text: &str) -> Result<TeamId, &'static str> {
    ["a", "b"].iter().position(|name| fold(text) == *name).map(TeamId).ok_or("write a or b")
}

pub(super) fn run(Arguments { a, b, terms, heroic, bonus, swift }: &Arguments) -> Outcome {
    let (question, notes) = if *heroic {
        let view =
            heroic::set_up([heroic::points(a)?, heroic::points(b)?], *swift, Settings::default())?.view(Audience::Gm);
        (HostBattle::at_hand(&view, A).map(|battle| Question::Hosts(battle.favouring(*bonus))), Vec::new())
    } else {
        let (game, notes) = battle::set_up([a.as_ref(), b.as_ref()], terms, Settings::default())?;
        (game.view(Audience::Gm).rehearse_battle().map(|battle| Question::Armies(battle.held(), A)), notes)
    };
    let odds = work_out(question.as_slice(), |_| true).pop().flatten();
    let odds = odds.ok_or(
        "these armies hurt each other so slowly that no battle between them could be fought out: set --nightfall",
    )?;
    let ([ours, theirs], (unit, steps)) =
        (&odds.losses, if *heroic { ("Army Points", "rounds") } else { ("hp", "phases") });
    let percent = |chance| percent(chance, odds.margin());
    let lines = [
        format!("A wins   {:>6}   and loses {:.1} of {} {unit} on average", percent(odds.win), ours.mean, ours.of),
        format!("B wins   {:>6}   and loses {:.1} of {} {unit} on average", percent(odds.lose), theirs.mean, theirs.of),
        format!(
            "Neither  {:>6}   B holds the field in {}, and both are wiped out in {}",
            percent(odds.neither),
            percent(odds.held),
            percent(odds.wiped_out)
        ),
        format!("{}. It lasts {:.1} {steps} on average.", certainty(&odds), odds.length),
    ];
    let losses = |side: &crate::odds::Losses| json!({ "of": side.of, "mean": side.mean, "tenths": side.bars });
    Ok(Output {
        text: [&notes[..], &lines].concat().join("\n"),
        json: json!({
            "a": odds.win.min(1.0), "b": odds.lose.min(1.0), "neither": odds.neither.min(1.0), "exact": odds.samples.is_none(), "margin": odds.margin(),
            "samples": odds.samples, "wiped_out": odds.wiped_out, "held": odds.held, "length": odds.length,
            "losses": { "a": losses(ours), "b": losses(theirs) }, "notes": notes,
        }),
    })
}
