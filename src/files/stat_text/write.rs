//! An army as text that reads in the same.

use itertools::Itertools;

use super::Label;
use crate::rules::{Commander, StatBlock};

#[must_use]
pub fn army_as_text(army: &StatBlock) -> String {
    let hp = match (army.starting_hp(), army.max_hp()) {
        (current, max) if current < max => format!("{current}/{max}"),
        (_, max) => max.to_string(),
    };
    let ranged = match army.ranged_om {
        Some(om) => format!(", ranged {om:+}"),
        None => (if army.ranged { ", ranged" } else { "" }).to_owned(),
    };
    let commander = |commander: &Commander| {
        let Commander { name, charisma, ranks, leadership, message_magic, .. } = commander;
        let magic = if *message_magic { ", message magic" } else { "" };
        format!("{name} (Cha {charisma:+}, Profession [soldier] {ranks}, Leadership {leadership}{magic})")
    };
    let lines = [
        (Label::Name, army.name.clone()),
        (Label::Alignment, army.alignment.to_string()),
        (Label::Size, army.size.to_string()),
        (Label::Type, army.kind.clone()),
        (Label::Hp, hp),
        (Label::Acr, army.acr().to_string()),
        (Label::Dv, army.dv().total().to_string()),
        (Label::Om, format!("{:+}{ranged}", army.om().total())),
        (Label::Tactics, army.tactics.join(", ")),
        (Label::Resources, army.resources.join(", ")),
        (Label::Special, army.special.join(", ")),
        (Label::Speed, army.speed().to_string()),
        (Label::Morale, format!("{:+}", army.morale)),
        (Label::Consumption, army.consumption().to_string()),
        (Label::Commander, army.commander.iter().map(commander).join("")),
        (Label::Boons, army.commander.iter().flat_map(|commander| &commander.boons).join(", ")),
        (Label::Emblem, army.emblem.iter().join("")),
    ];
    lines.iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| format!("{label}: {value}\n")).collect()
}
