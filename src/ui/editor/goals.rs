//! The Goals page: each team's objective, as a tree of goals.

use std::mem::discriminant;

use egui::{Frame, Margin, Ui};

use super::pages::Known;
use crate::{
    level::{Goal, LevelSetup, Objective},
    look::palette::BRASS_EDGE,
    ui::form,
};

/// Further in, there is no room for another list of goals.
const DEEPEST: usize = 3;

pub(super) fn show(ui: &mut Ui, setup: &mut LevelSetup, known: &Known) {
    if setup.objectives.is_empty() {
        form::note(ui, "With no objectives the level is a sandbox, which ends when the GM says so.");
    }
    form::each(ui, "Objective", &mut setup.objectives, 0, |ui, _, objective| {
        form::word(ui, ("Team of", "This side and its allies win by it"), &mut objective.team, &known.sides);
        lines(ui, &mut objective.goal, 0, known);
    });
    let team_of = |name: &str| setup.sides.get(known.side_named(name).0).map(|side| side.team());
    let aimless =
        known.sides.iter().find(|side| setup.objectives.iter().all(|aim| team_of(&aim.team) != team_of(side)));
    if let Some(team) = aimless
        .filter(|side| form::button(ui, (&format!("Add an objective for {side}"), "What its team must do to win")))
    {
        setup.objectives.push(Objective { team: team.clone(), goal: Goal::DestroyEnemy });
    }
}

fn name(goal: &Goal) -> &'static str {
    match goal {
        Goal::All(_) => "All of these",
        Goal::Any(_) => "Any of these",
        Goal::DestroyEnemy => "Destroy the enemy",
        Goal::Destroy(_) => "Destroy one force",
        Goal::Hold { .. } => "Hold sites",
        Goal::HoldMost(_) => "Hold the most sites",
        Goal::Reach { .. } => "Reach a hex",
        Goal::LastUntil(_) => "Last until a day",
    }
}

/// What a goal can be turned into, keeping as much of it as fits.
fn variants(goal: &Goal, depth: usize, known: &Known) -> Vec<Goal> {
    let parts = if let Goal::All(parts) | Goal::Any(parts) = goal { parts.clone() } else { vec![goal.clone()] };
    let sites = match goal {
        Goal::Hold { sites, .. } | Goal::HoldMost(sites) => sites.clone(),
        _ => known.sites.iter().take(1).cloned().collect(),
    };
    let single = [
        Goal::DestroyEnemy,
        Goal::Destroy(known.forces.last().cloned().unwrap_or_default()),
        Goal::Hold { sites: sites.clone(), count: None },
        Goal::HoldMost(sites),
        Goal::Reach { hex: known.hex, army: None },
        Goal::LastUntil(10),
    ];
    let joined = [Goal::All(parts.clone()), Goal::Any(parts)].into_iter().filter(|_| depth < DEEPEST);
    let or_itself = |other: Goal| if discriminant(&other) == discriminant(goal) { goal.clone() } else { other };
    single.into_iter().chain(joined).map(or_itself).collect()
}

fn lines(ui: &mut Ui, goal: &mut Goal, depth: usize, known: &Known) {
    let choices = variants(goal, depth, known);
    form::pick(ui, ("Goal", "All and Any join several goals"), goal, choices, |goal| name(goal).into());
    let which = ("Sites", "The sites that count");
    match goal {
        Goal::All(parts) | Goal::Any(parts) => {
            let indented = Frame::new().inner_margin(Margin { left: 12, ..Margin::ZERO }).show(ui, |ui| {
                form::each(ui, "Part", parts, 0, |ui, _, part| lines(ui, part, depth + 1, known));
                parts.extend(
                    form::button(ui, ("Add a part", "Another goal in this list")).then_some(Goal::DestroyEnemy),
                );
            });
            ui.painter().vline(
                indented.response.rect.left() + 2.0,
                indented.response.rect.y_range(),
                (2.0, BRASS_EDGE),
            );
        }
        Goal::DestroyEnemy => {}
        Goal::Destroy(force) => form::word(ui, ("Force", "It must leave the game"), force, &known.forces),
        Goal::Hold { sites, count } => {
            form::several(ui, which, sites, &known.sites);
            form::optional(ui, ("How many", "Of those sites"), count, "all");
        }
        Goal::HoldMost(sites) => form::several(ui, which, sites, &known.sites),
        Goal::Reach { hex, army } => {
            form::value(ui, ("Hex", "Where it must stand"), hex);
            form::maybe(ui, ("With", "The force that must get there"), army, &known.forces, "Any force");
        }
        Goal::LastUntil(day) => form::value(ui, ("Day", "Met when this day has ended"), day),
    }
}
