//! Objectives and outcomes in words.

use itertools::Itertools;

use crate::{
    game::{
        View,
        campaign::{Draw, Outcome, Progress},
    },
    level::{Goal, SiteSetup, TeamId},
    rules::{capitalised, fold, list},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalLine {
    pub depth: usize,
    pub text: String,
    /// `None` for a heading over other goals.
    pub met: Option<bool>,
}

/// A team's goal as an indented list, with how it stands if that is known.
#[must_use]
pub fn goal_lines(view: &View, team: TeamId) -> Vec<GoalLine> {
    let teller = Teller { view, team, as_a_threat: false };
    view.level.goal(team).map_or(Vec::new(), |goal| teller.lines(goal, teller.progress()))
}

/// The ways in which a team can lose, to follow the words "You lose if".
#[must_use]
pub fn loss_text(view: &View, team: TeamId) -> String {
    let level = &view.level;
    let mut lines = vec![format!("you have no {} left", level.setup().rules.force_nouns().0)];
    let rivals = level.teams().filter(|&other| other != team && level.goal(other).is_some());
    let (alike, others): (Vec<_>, Vec<_>) = rivals.partition(|&other| level.goal(other) == level.goal(team));
    // A team's name may be singular or plural, so it is never the subject.
    let has_one_enemy = level.teams().count() == 2;
    let enemy = |name: String| if has_one_enemy { "the enemy".into() } else { format!("an enemy ({name})") };
    // Destroying every enemy is the first way over again.
    if !alike.is_empty() && level.goal(team) != Some(&Goal::DestroyEnemy) {
        let names = list(alike.into_iter().map(|other| level.team_name(other)), "or");
        lines.push(format!("{} meets this objective in your place", enemy(names)));
    }
    for other in others {
        let teller = Teller { view, team: other, as_a_threat: true };
        let ways = match level.goal(other) {
            Some(Goal::Any(goals)) => {
                goals.iter().zip(0..).map(|(goal, index)| (goal, part(teller.progress(), index))).collect()
            }
            goal => Vec::from_iter(goal.map(|goal| (goal, teller.progress()))),
        };
        for (goal, progress) in ways.into_iter().filter(|(goal, _)| **goal != Goal::DestroyEnemy) {
            lines.push(format!("{} {}", enemy(level.team_name(other)), teller.sentence(goal, progress)));
        }
    }
    lines.into_iter().unique().join(", or if ") + "."
}

fn part(progress: Option<&Progress>, index: usize) -> Option<&Progress> {
    progress?.parts.get(index)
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

/// Words one team's goal for a view's audience.
#[derive(Clone, Copy)]
struct Teller<'a> {
    view: &'a View,
    team: TeamId,
    /// As what the team does ("holds the ford"), and not as an order to it ("Hold the ford").
    as_a_threat: bool,
}

impl<'a> Teller<'a> {
    fn progress(self) -> Option<&'a Progress> {
        self.view.objectives.iter().find(|(team, _)| *team == self.team).map(|(_, progress)| progress)
    }

    fn lines(self, goal: &Goal, progress: Option<&Progress>) -> Vec<GoalLine> {
        let (text, goals) = match goal {
            Goal::Any(goals) if goals.len() > 1 => ("Any one of", goals),
            Goal::All(goals) if dated(goal).is_none() => ("All of", goals),
            _ => {
                let met = Some(progress.is_some_and(|progress| progress.met));
                return vec![GoalLine { depth: 0, text: self.sentence(goal, progress), met }];
            }
        };
        let parts = goals.iter().enumerate().flat_map(|(index, goal)| self.lines(goal, part(progress, index)));
        let heading = GoalLine { depth: 0, text: text.into(), met: None };
        [heading].into_iter().chain(parts.map(|line| GoalLine { depth: line.depth + 1, ..line })).collect()
    }

    fn sentence(self, goal: &Goal, progress: Option<&Progress>) -> String {
        let level = &self.view.level;
        let verb = |verb: &str| if self.as_a_threat { format!("{verb}s") } else { capitalised(verb) };
        if self.names_a_secret(goal) {
            return format!("{} a secret objective", verb("meet"));
        }
        let joined = |goals: &[Goal], word| {
            list(goals.iter().enumerate().map(|(index, goal)| self.sentence(goal, part(progress, index))), word)
        };
        if let Some((first, day)) = dated(goal) {
            let first = self.sentence(first, part(progress, 0));
            return match self.as_a_threat {
                true => format!("{first} when day {day} ends"),
                false => format!("When day {day} ends: {}{}", first[..1].to_lowercase(), &first[1..]),
            };
        }
        let with_tally = |sites: &[String]| {
            let held = progress
                .filter(|_| sites.len() > 1)
                .map(|progress| progress.parts.iter().filter(|site| site.met).count());
            format!("{}{}", list(sites, "and"), held.map_or(String::new(), |held| format!(" ({held} held)")))
        };
        match goal {
            Goal::All(goals) => joined(goals, "and"),
            Goal::Any(goals) => joined(goals, "or"),
            Goal::DestroyEnemy => format!("{} every enemy {}", verb("destroy"), level.setup().rules.force_nouns().0),
            Goal::Destroy(army) => format!("{} {army}", verb("destroy")),
            Goal::LastUntil(day) => format!("{} until day {day} ends", verb("last")),
            Goal::Reach { hex, army } => {
                let site = level.site_at(*hex).filter(|site| !site.hidden);
                let place = site.map_or(format!("hex {hex}"), |site| site.name.clone());
                format!("{} {} to {place}", verb("bring"), army.as_deref().unwrap_or("an army"))
            }
            Goal::Hold { sites, count } => {
                let some =
                    count.filter(|&count| count < sites.len()).map_or(String::new(), |count| format!("{count} of "));
                format!("{} {some}{}", verb("hold"), with_tally(sites))
            }
            Goal::HoldMost(sites) if self.as_a_threat => format!("holds the most of {}", with_tally(sites)),
            Goal::HoldMost(sites) => {
                format!("Hold the most of {}; in a tie, the earliest of these decides", with_tally(sites))
            }
        }
    }

    /// Whether it is another team's goal, and speaks of a hidden site or army that this audience has not found.
    fn names_a_secret(self, goal: &Goal) -> bool {
        let (view, level) = (self.view, &self.view.level);
        if view.teams.has(self.team) {
            return false;
        }
        let is_unfound = |site: &SiteSetup| site.hidden && view.site_at(site.at).is_none();
        let is_unmet = |name: &String| {
            let is_called_so = |other: &str| fold(other) == fold(name);
            level.placements().any(|placed| placed.hidden && is_called_so(&placed.army.name))
                && !view.forces.values().any(|force| is_called_so(&force.name))
        };
        match goal {
            Goal::Hold { sites, .. } | Goal::HoldMost(sites) => sites
                .iter()
                .filter_map(|name| level.site_named(name))
                .any(|site| is_unfound(&level.setup().sites[site])),
            Goal::Reach { hex, army } => level.site_at(*hex).is_some_and(is_unfound) || army.iter().any(is_unmet),
            Goal::Destroy(army) => is_unmet(army),
            _ => false,
        }
    }
}

/// The headline of a finished game, and the reason for it.
#[must_use]
pub fn outcome_text(view: &View, outcome: Outcome) -> (String, String) {
    let level = &view.level;
    match outcome {
        Outcome::Victory(team) => {
            let lines = goal_lines(view, team);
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
