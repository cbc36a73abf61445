//! An army as text that reads in the same.

use itertools::Itertools;

use super::{DERIVED, Label, markup::escape};
use crate::{
    files::figures::{Figure, worked_out},
    rules::{Commander, HitDie, StatBlock, Tag},
};

/// A figure that is not stated is marked as derived. The army's own picture is left out.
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
    let lines = [
        (Label::Name, escape(&army.name)),
        (Label::Alignment, army.alignment.to_string()),
        (Label::Size, army.size.to_string()),
        (Label::Type, escape(&army.kind)),
        (Label::UnitCr, army.cr.iter().join("")),
        (Label::HitDie, Some(army.hit_die).filter(|&die| die != HitDie::default()).iter().join("")),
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
        (Label::Commander, army.commander.iter().map(|commander| commander_as_text(commander, escape)).join("")),
        (Label::Boons, army.commander.iter().flat_map(|commander| &commander.boons).join(", ")),
        (Label::Emblem, army.emblem.iter().join("")),
    ];
    let derived = Figure::derived_in(army).into_iter().map(Label::from).collect_vec();
    let line = |(label, value): &(Label, String)| {
        if derived.contains(label) { format!("{label}: {value} {DERIVED}\n") } else { format!("{label}: {value}\n") }
    };
    lines.iter().filter(|(_, value)| !value.is_empty()).map(line).collect()
}

/// Without the boons.
pub(super) fn commander_as_text(commander: &Commander, written: fn(&str) -> String) -> String {
    let Commander { name, charisma, ranks, leadership, message_magic, .. } = commander;
    let magic = if *message_magic { ", message magic" } else { "" };
    format!("{} (Cha {charisma:+}, Profession [soldier] {ranks}, Leadership {leadership}{magic})", written(name))
}
