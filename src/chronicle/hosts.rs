//! What hosts report, in words.

use itertools::Itertools;

use super::Line;
use crate::{
    game::{
        View,
        campaign::ForceId,
        heroes::{HostNews, Reforming, Round},
    },
    level::Level,
    rules::count,
};

pub(super) fn line(view: &View, news: &HostNews) -> Option<Line> {
    let level = &view.level;
    let of_host = |host: &ForceId, deed: &str, detail| Line::of_force(view, *host, deed, detail);
    let points = |points: &i32| count(*points, "Army Point", "Army Points");
    Some(match news {
        HostNews::CalledToArms { side, at } => {
            let detail = format!("{} gather there each day", points(&level.setup().heroes.gathered_a_day));
            Line::of_side(Some(*side), format!("{} called to arms", view.place_name(*at)), detail)
        }
        HostNews::AllyAsked { side, ally, roll, agreed } => {
            let ally = level.setup().allies.get(*ally)?;
            let detail =
                roll.as_ref().map_or("By the GM's word".into(), |roll| format!("{roll} against DC {}", ally.dc));
            Line::of_side(
                Some(*side),
                format!("{} {}", ally.name, if *agreed { "will come" } else { "refused" }),
                detail,
            )
        }
        HostNews::Joined { host, line, gold } => {
            let paid = if *gold > 0 { format!(", for {gold} gp") } else { String::new() };
            of_host(
                host,
                if line.points < 0 { "shrank" } else { "grew" },
                format!("{}: {}{paid}", line.name, points(&line.points)),
            )
        }
        HostNews::Merged { host, other } => of_host(host, "grew", format!("{} joined it", view.name(*other))),
        HostNews::Split { host, new, points: taken } => {
            of_host(host, "split", format!("{} has {}", view.name(*new), points(taken)))
        }
        HostNews::HeroMoved { hero, to } => Line {
            headline: format!("{hero} changed hosts"),
            ..of_host(to, "", format!("Now with {}", view.name(*to)))
        },
        HostNews::Reformed { host, from, to } => of_host(host, "reformed", format!("From {from} to {}", points(to))),
        HostNews::Fate { host, trapped: true, .. } => {
            of_host(host, "is gone", "With nowhere to retreat to, it cannot be kept together".into())
        }
        HostNews::Fate { host, points: 0, .. } => of_host(host, "is gone", "It has no Army Points left".into()),
        HostNews::Fate { host, points: now, reformed, retreat, .. } if retreat.is_some() || now < reformed => {
            let to = retreat.map_or(String::new(), |hex| format!(" to {}", view.place_name(hex)));
            of_host(host, "fell back", format!("Retreats{to} with {now}, and has {reformed} after a day's rest"))
        }
        HostNews::Fate { host, reformed, .. } => of_host(host, "reformed", format!("It has {}", points(reformed))),
        HostNews::Round(_) | HostNews::Reforming(_) => return None,
    })
}

/// The sum that gives a team's reformed strength, with the reason for each part.
#[must_use]
pub fn reforming_text(&Reforming { start, left, routed, casters, rabble, loss, reformed, .. }: &Reforming) -> String {
    let base = reformed + loss;
    let why = match (routed, if routed { base / 5 } else { base / 10 }) {
        _ if loss == 0 => "it lost nothing",
        (_, 0) => "the least that a host loses",
        (true, _) => "a fifth, since it routed",
        (false, tenth) if start - left < tenth => "all that it lost in the battle",
        (false, _) => "a tenth, since it held",
    };
    let aside = [(casters, "for casters"), (rabble, "rabble who leave")].into_iter().filter(|(points, _)| *points > 0);
    format!(
        "{start} at the start{} − {loss} ({why}) = {reformed}",
        aside.map(|(points, what)| format!(" − {points} {what}")).join("")
    )
}

/// A round as sentences: each roll with its arithmetic, and then what came of them.
#[must_use]
pub fn round_text(level: &Level, round: &Round) -> Vec<String> {
    let name = |team| level.team_name(team);
    let duels =
        round.duels.iter().map(|duel| format!("The heroes of {}, {}: {}", name(duel.team), duel.gambit, duel.roll));
    let result = match round.loser {
        Some((team, points)) => Some(format!("{} loses {}", name(team), count(points, "Army Point", "Army Points"))),
        None if round.checks.is_empty() => {
            (round.routed.is_empty() && round.duels.is_empty()).then(|| "No Army Checks: a host has routed".into())
        }
        None => Some("A tie costs nothing".into()),
    };
    duels
        .chain(round.tired.map(|team| format!("The heroes of {} lose 1 Stamina", name(team))))
        .chain(round.heroes_won.map(|team| format!("The heroes of {} win their fight", name(team))))
        .chain(round.checks.iter().map(|(team, roll)| format!("{}: {roll}", name(*team))))
        .chain(result)
        .chain(round.routed.iter().map(|&team| format!("{} routs", name(team))))
        .collect()
}
