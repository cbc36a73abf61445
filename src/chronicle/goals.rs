//! Objectives and outcomes in words.

use itertools::Itertools;

use crate::{
    game::{
        View,
        campaign::{Draw, Outcome, Progress},
    },
    level::{Goal, Level},
    rules::list,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalLine {
    pub depth: usize,
    pub text: String,
    /// `None` for a heading over other goals.
    pub met: Option<bool>,
}

/// A goal as an indented list, with how it stands if `progress` is known.
#[must_use]
pub fn goal_lines(level: &Level, goal: &Goal, progress: Option<&Progress>) -> Vec<GoalLine> {
    let heading = match goal {
        Goal::Any(goals) if goals.len() > 1 => Some(("Any one of", goals)),
        Goal::All(goals) if dated(goal).is_none() => Some(("All of", goals)),
        _ => None,
    };
    let Some((text, goals)) = heading else {
        let met = Some(progress.is_some_and(|progress| progress.met));
        return vec![GoalLine { depth: 0, text: sentence(level, goal, progress), met }];
    };
    let parts = goals
        .iter()
        .enumerate()
        .flat_map(|(index, goal)| goal_lines(level, goal, progress.and_then(|all| all.parts.get(index))));
    let heading = GoalLine { depth: 0, text: text.into(), met: None };
    [heading].into_iter().chain(parts.map(|line| GoalLine { depth: line.depth + 1, ..line })).collect()
}

/// One goal that must hold when a day ends reads better as a single sentence.
fn dated(goal: &Goal) -> Option<(&Goal, u32)> {
    match goal {
        Goal::All(goals) => match &goals[..] {
            [first @ (Goal::Hold { .. } | Goal::HoldMost(_) | Goal::Reach { .. }), Goal::LastUntil(day)] => {
                Some((first, *day))
            }
            _ => None,
        },
        _ => None,
    }
}

fn sentence(level: &Level, goal: &Goal, progress: Option<&Progress>) -> String {
    let part = |index: usize| progress.and_then(|progress| progress.parts.get(index));
    let joined = |goals: &[Goal], word| {
        list(goals.iter().enumerate().map(|(index, goal)| sentence(level, goal, part(index))), word)
    };
    if let Some((first, day)) = dated(goal) {
        let first = sentence(level, first, part(0));
        return format!("When day {day} ends: {}{}", first[..1].to_lowercase(), &first[1..]);
    }
    let with_tally = |sites: &[String]| {
        let held =
            progress.filter(|_| sites.len() > 1).map(|progress| progress.parts.iter().filter(|site| site.met).count());
        format!("{}{}", list(sites, "and"), held.map_or(String::new(), |held| format!(" ({held} held)")))
    };
    match goal {
        Goal::All(goals) => joined(goals, "and"),
        Goal::Any(goals) => joined(goals, "or"),
        Goal::DestroyEnemy => format!("Destroy every enemy {}", level.setup().rules.force_nouns().0),
        Goal::Destroy(army) => format!("Destroy {army}"),
        Goal::LastUntil(day) => format!("Last until day {day} ends"),
        Goal::Reach { hex, army } => {
            format!(
                "Bring {} to {}",
                army.as_deref().unwrap_or("an army"),
                level.site_at(*hex).filter(|site| !site.hidden).map_or(format!("hex {hex}"), |site| site.name.clone())
            )
        }
        Goal::Hold { sites, count } => {
            let some = count.filter(|&count| count < sites.len()).map_or(String::new(), |count| format!("{count} of "));
            format!("Hold {some}{}", with_tally(sites))
        }
        Goal::HoldMost(sites) => {
            format!("Hold the most of {}; in a tie, the earliest of these decides", with_tally(sites))
        }
    }
}

/// The headline of a finished game, and the reason for it.
#[must_use]
pub fn outcome_text(view: &View, outcome: Outcome) -> (String, String) {
    let level = &view.level;
    match outcome {
        Outcome::Victory(team) => {
            let progress = view.objectives.iter().find(|(other, _)| *other == team).map(|(_, progress)| progress);
            let lines = level.goal(team).map(|goal| goal_lines(level, goal, progress)).unwrap_or_default();
            let met = lines.into_iter().filter(|line| line.met == Some(true)).map(|line| line.text).join(". ");
            (
                format!("Victory for {}", level.team_name(team)),
                if met.is_empty() { "The last on the field".into() } else { met },
            )
        }
        Outcome::Drawn(Draw::CalledOff) => {
            ("The war is over".into(), format!("The game was ended on day {}", view.day))
        }
        Outcome::Drawn(Draw::SeveralWon) => ("A draw".into(), "Several teams met their objectives at once".into()),
        Outcome::Drawn(Draw::AllOut) => ("A draw".into(), "No team has an army left".into()),
        Outcome::Drawn(Draw::LastDay) => ("A draw".into(), format!("Day {} ended with no objective met", view.day)),
        Outcome::Drawn(Draw::NoVictor) => ("A draw".into(), "Neither side was left alone on the field".into()),
    }
}
