//! The GM's overrides, in words.

use crate::{
    game::{
        View,
        gm::{Override, Subject},
    },
    rules::{list, signed},
};

pub(super) fn describe(view: &View, ruling: &Override) -> String {
    let (level, name) = (&view.level, |force: &_| view.name(*force));
    let subject = |subject: &Subject| match *subject {
        Subject::Hex(hex) => format!("hex {hex}"),
        Subject::Around(hex, radius) => format!("all within {radius} of hex {hex}"),
        Subject::Force(force) => view.name(force).to_owned(),
        Subject::Site(hex) => view.place_name(hex),
    };
    match ruling {
        Override::Restat { army, .. } => format!("Changed the stat block of {}", name(army)),
        Override::Points { host, points } => format!("Set {} to {points} Army Points", name(host)),
        Override::AddArmy { side, at, stats } => {
            format!("Added {} to {}, at {}", stats.name, level.side_name(*side), view.place_name(*at))
        }
        Override::AddHost { side, at, name, .. } => {
            format!("Added {name} to {}, at {}", level.side_name(*side), view.place_name(*at))
        }
        Override::Move { force, to } => format!("Moved {} to {}", name(force), view.place_name(*to)),
        Override::HandOver { force, to } => format!("Handed {} over to {}", name(force), level.side_name(*to)),
        Override::Remove(force) => format!("Removed {}", name(force)),
        Override::Modify { force, modifier } => format!(
            "Gave {} the modifier {}: {} {} for {}",
            name(force),
            modifier.name,
            modifier.stat,
            signed(modifier.amount.into()),
            modifier.span
        ),
        Override::Switch { force, to, .. } => {
            format!("{} a modifier of {}", if to.is_some() { "Switched" } else { "Removed" }, name(force))
        }
        Override::Contact { army, cut } => {
            format!("{} the contact of {}", if *cut { "Cut" } else { "Restored" }, name(army))
        }
        Override::Rout(force) => format!("Routed {}", name(force)),
        Override::Rally(force) => format!("Rallied {}", name(force)),
        Override::EndBattle => "Ended the battle".into(),
        Override::HeroMoment { team, won } => format!(
            "The heroes of {} {}",
            level.team_name(*team),
            if *won { "have won" } else { "have the upper hand" }
        ),
        Override::Light(light) => format!("Set the light: {light}"),
        Override::Advantage { team, on } => {
            format!("{} {} Battlefield advantage", level.team_name(*team), if *on { "has" } else { "has lost" })
        }
        Override::Supplies { side, amount } => {
            format!("Changed the stock of {} by {}", level.side_name(*side), signed(*amount))
        }
        Override::Weather(weather) => format!("Set the weather to {weather}"),
        Override::PartyMarker(hex) => hex
            .map_or("Took the party's marker away".into(), |hex| format!("Put the party at {}", view.place_name(hex))),
        Override::Odds(shown) => format!("Turned the odds {}", if *shown { "on" } else { "off" }),
        Override::PassDays => "Let days pass".into(),
        Override::Reveal { what, shown } => format!("{} {}", if *shown { "Revealed" } else { "Hid" }, subject(what)),
        Override::Unveil(force) => format!("Left {} to the rules of sight", name(force)),
        Override::Note { about, text } => format!("A note on {}: {text}", subject(about)),
        Override::Players(sides) if sides.is_empty() => "No side is the players'".into(),
        Override::Players(sides) => {
            format!("The players are {}", list(sides.iter().map(|&side| level.side_name(side)), "and"))
        }
        Override::Disclose(disclosure) => format!("Of the enemy, the players learn {disclosure}"),
    }
}
