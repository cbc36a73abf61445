//! A report as a headline and a line of detail.

use super::outcome_text;
use crate::{
    game::{
        News, View,
        armies::{BattleNews, CommandChange, CommanderFate, CommanderId, SupplyNews},
        campaign::{ForceId, Halt},
    },
    level::SideId,
    map::{Hex, MILES_PER_HEX},
    rules::{Fate, RALLY_DC, count, list, signed},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub side: Option<SideId>,
    pub force: Option<ForceId>,
    pub headline: String,
    pub detail: String,
}

impl Line {
    pub(super) fn of_side(side: Option<SideId>, headline: String, detail: String) -> Self {
        Self { side, force: None, headline, detail }
    }

    pub(super) fn of_force(view: &View, force: ForceId, deed: &str, detail: String) -> Self {
        let side = view.forces.get(&force).map(|force| force.side);
        Self { side, force: Some(force), headline: format!("{} {deed}", view.name(force)), detail }
    }
}

#[must_use]
pub fn battle_title(view: &View, hex: Hex) -> String {
    let (level, map) = (&view.level, &view.map);
    let near = || map.grid.neighbours(hex).find_map(|next| view.site_at(next));
    match (view.site_at(hex), near()) {
        _ if level.setup().single_battle => level.setup().title.clone(),
        (Some(site), _) => format!("Battle of {}", site.name),
        (None, Some(site)) => format!("Battle near {}", site.name),
        (None, None) => format!("Battle in hex {hex}"),
    }
}

/// `None` for what is only bookkeeping, and for the rolls of a battle.
#[must_use]
pub fn line(view: &View, news: &News) -> Option<Line> {
    let level = &view.level;
    let of_side = Line::of_side;
    let of_force = |force, deed: &str, detail| Line::of_force(view, force, deed, detail);
    let of_commander = |id: CommanderId, deed: &str, detail: String| {
        let commander = view.commander(id)?;
        Some(Line {
            headline: format!("{} {deed}", commander.profile.name),
            ..of_force(commander.rides_with, "", detail)
        })
    };
    Some(match news {
        News::TurnBegan(_) => return None,
        News::Marched { force, path } => {
            let miles = (path.len() - 1) * MILES_PER_HEX;
            of_force(*force, "marched", format!("{miles} miles, to {}", view.place_name(*path.last()?)))
        }
        News::Glimpsed { force, path } => of_force(
            *force,
            "marched in sight",
            format!("From {} to {}", view.place_name(*path.first()?), view.place_name(*path.last()?)),
        ),
        News::Sighted { force, at } => of_force(*force, "sighted", format!("At {}", view.place_name(*at))),
        News::Override(ruling) => of_side(None, "The GM".into(), super::overrides::describe(view, ruling)),
        News::Halted { force, before, why } => {
            let why = match why {
                Halt::MayNotAttack => "cannot start a battle",
                Halt::Blocked => "finds the way barred",
                Halt::BattleFull => "finds no room in the battle",
            };
            of_force(*force, "halted", format!("It {why} at {}", view.place_name(*before)))
        }
        News::Rested { army, from, to } => {
            of_force(*army, "rested", format!("{from} + {} = {to} hp", to.saturating_sub(*from)))
        }
        News::RallyCheck { army, roll, rallied } => of_force(
            *army,
            if *rallied { "rallied" } else { "failed to rally" },
            format!("{roll} against DC {RALLY_DC}"),
        ),
        News::Command(change) => {
            let (commander, army) = change.parts();
            let army = view.name(army);
            match change {
                CommandChange::Ride { .. } => {
                    of_commander(commander, "changed armies", format!("Now rides with {army}"))
                }
                CommandChange::TakeOver { .. } => of_commander(commander, "took command", format!("Now leads {army}")),
                CommandChange::HandOver { .. } => {
                    of_commander(commander, "gave up a command", format!("{army} has its own officers"))
                }
            }?
        }
        News::CommanderLost(id) => {
            of_commander(*id, "was lost", format!("With {}", view.name(view.commander(*id)?.rides_with)))?
        }
        News::CommandersFate { commander, die, fate } => of_commander(
            *commander,
            &format!("{}{fate}", if *fate == CommanderFate::Escaped { "" } else { "was " }),
            format!("{die} on a d100"),
        )?,
        News::Learnt { army, what } => of_force(*army, "learnt a lesson", what.to_string()),
        News::Camp(news) => {
            let roll = super::roll_lines(view, news).pop()?;
            of_force(
                roll.force?,
                &roll.result.to_lowercase(),
                roll.roll
                    .map_or(roll.what.clone(), |rolled| format!("{}: {rolled} against {}", roll.what, roll.against)),
            )
        }
        News::Supply(SupplyNews::Drawn { side, income, spent, left }) => of_side(
            Some(*side),
            format!("{} drew supplies", level.side_name(*side)),
            format!("{income} came in and {spent} went out, leaving {left}"),
        ),
        News::Supply(SupplyNews::WentWithout { army, morale, disbanded }) => of_force(
            *army,
            if *disbanded { "starved and disbanded" } else { "went without" },
            format!("Its Morale is {}", signed(*morale)),
        ),
        News::Supply(SupplyNews::Bought { army, what, price }) => Line {
            headline: format!("Bought: {what}"),
            ..of_force(*army, "", format!("{price} for {}", view.name(*army)))
        },
        News::Supply(SupplyNews::Forages(army)) => {
            of_force(*army, "began to forage", "Half Consumption and Speed until the week is out".into())
        }
        News::Contact { army, cut: true } => of_force(*army, "lost contact", "No orders reach it".into()),
        News::Contact { army, cut: false } => {
            of_force(*army, "regained contact", "Its commander can reach it again".into())
        }
        News::SiteTaken { at, by } => of_side(
            Some(*by),
            format!("{} changed hands", view.place_name(*at)),
            format!("Now held by {}", level.side_name(*by)),
        ),
        News::Event(index) => {
            let text = &level.setup().events[*index].text;
            return (!text.is_empty()).then(|| of_side(None, "News".into(), text.clone()));
        }
        News::Weather(weather) => of_side(None, "The weather turned".into(), weather.to_string()),
        News::Arrived { force, at } => of_force(*force, "arrived", format!("At {}", view.place_name(*at))),
        News::BattleBegan { at, forces } => {
            let who = if forces.len() > 4 {
                let (one, many) = level.setup().rules.force_nouns();
                count(forces.len(), one, many)
            } else {
                list(forces.iter().map(|&force| view.name(force)), "and")
            };
            of_side(None, battle_title(view, *at), who)
        }
        News::Battle(news @ BattleNews::Aftermath { army, fate, .. }) => {
            of_force(*army, fate_deed(*fate), fate_text(view, news)?)
        }
        News::Battle(_) => return None,
        News::Host(news) => return super::hosts::line(view, news),
        News::BattleEnded { at, winner } => {
            let headline =
                winner.map_or("Nobody won the field".into(), |team| format!("{} won the field", level.team_name(team)));
            of_side(winner.map(|team| team.first_side()), headline, battle_title(view, *at))
        }
        News::GameEnded(outcome) => {
            let (headline, detail) = outcome_text(view, *outcome);
            of_side(None, headline, detail)
        }
    })
}

fn fate_deed(fate: Fate) -> &'static str {
    match fate {
        Fate::Victorious => "prevailed",
        Fate::Held => "held",
        Fate::Routed => "routed",
        Fate::Withdrawn => "withdrew",
        Fate::Defeated => "met defeat",
        Fate::Captured => "fell captive",
        Fate::Disbanded => "disbanded",
    }
}

/// What the aftermath did to one army, and why.
#[must_use]
pub fn fate_text(view: &View, aftermath: &BattleNews) -> Option<String> {
    let &BattleNews::Aftermath { fate, hp, morale, retreat, .. } = aftermath else { return None };
    let strength = if hp == (0, 0) {
        "Lives to fight on".to_owned()
    } else if hp.1 > hp.0 {
        format!("Regroups from {} to {} hp", hp.0, hp.1)
    } else {
        format!("{} hp left", hp.1)
    };
    let falls_back = retreat.map_or(String::new(), |hex| format!(", falls back to {}", view.place_name(hex)));
    let shaken = format!("Morale drops from {} to {}", signed(morale.0), signed(morale.1));
    Some(match fate {
        Fate::Victorious | Fate::Held => strength,
        Fate::Withdrawn => format!("{strength}{falls_back}"),
        Fate::Routed => format!("{strength}{falls_back}. {shaken}"),
        Fate::Defeated => "Brought to 0 hp".into(),
        Fate::Captured => "Routed with nowhere to retreat to".into(),
        Fate::Disbanded => format!("Routed once too often: {shaken}"),
    })
}
