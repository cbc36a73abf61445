//! An army as text that reads in the same.

use itertools::Itertools;

use super::Label;
use crate::rules::{Catalogue, Commander, Held, Kit, StatBlock, Tag};

/// An army by the standard catalogue, and its commander's boons.
pub(in crate::files) fn worked_out(army: &StatBlock) -> (Kit, Vec<Held>) {
    let catalogue = Catalogue::standard();
    (catalogue.kit(&army.clone().into()), catalogue.boons(army.commander.as_ref()))
}

#[must_use]
pub fn army_as_text(army: &StatBlock) -> String {
    let (kit, boons) = worked_out(army);
    let hp = match (army.starting_hp(), army.max_hp()) {
        (current, max) if current < max => format!("{current}/{max}"),
        (_, max) => max.to_string(),
    };
    let ranged = match army.ranged_om.and(kit.shooting_om(&boons)) {
        Some(om) => format!(", ranged {om:+}"),
        None => (if kit.is(Tag::Ranged) { ", ranged" } else { "" }).to_owned(),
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
        (Label::Dv, kit.dv(&boons).total().to_string()),
        (Label::Om, format!("{:+}{ranged}", kit.om(&boons).total())),
        (Label::Tactics, army.tactics.join(", ")),
        (Label::Resources, army.resources.iter().chain(&army.gained).join(", ")),
        (Label::Special, army.special.join(", ")),
        (Label::Speed, army.speed().to_string()),
        (Label::Morale, format!("{:+}", army.morale)),
        (Label::Consumption, kit.upkeep.total().to_string()),
        (Label::Commander, army.commander.iter().map(commander).join("")),
        (Label::Boons, army.commander.iter().flat_map(|commander| &commander.boons).join(", ")),
        (Label::Emblem, army.emblem.iter().join("")),
    ];
    lines.iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| format!("{label}: {value}\n")).collect()
}
