//! An army actor that has been exported from Foundry VTT's kingdom sheet.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::{Block, Label, Piece, quote};
use crate::rules::Size;

/// Each with its name here, and what Foundry adds for it to DV and to OM.
const RESOURCES: [(&str, &str, i64, i64); 7] = [
    ("potions", "Healing Potions", 0, 0),
    ("impArmor", "Improved Armor", 1, 0),
    ("magArmor", "Magic Armor", 2, 0),
    ("impWeapons", "Improved Weapons", 0, 1),
    ("magWeapons", "Magic Weapons", 0, 2),
    ("mounts", "Mounts", 2, 2),
    ("ranged", "Ranged Weapons", 0, 0),
];
const SIEGE_OM: i64 = 2;

pub(super) fn is_an_army(actor: &Map<String, Value>) -> bool {
    actor.get("type").and_then(Value::as_str) == Some("pf1-kingdom-sheet.army")
}

/// Foundry stores no hp, DV or OM. They are derived, unless the actor's abilities change them.
pub(super) fn block_of(actor: &Value, line: usize) -> Block {
    let (system, mut block) = (&actor["system"], Block::default());
    let items = actor["items"].as_array().map_or(&[][..], Vec::as_slice);
    let of_kind = |kind: &str| {
        let kind = format!("pf1-kingdom-sheet.{kind}");
        items.iter().filter(move |item| item["type"] == kind.as_str())
    };
    let names = |kind: &str| {
        of_kind(kind)
            .map(|item| text(&item["name"]).replace("Challange", "Challenge").replace("Judgement", "Judgment"))
            .join("; ")
    };
    // A tactic's changes apply only while it is in use, and the catalogue has those by its name.
    let (mut changes, mut unread) = (Vec::new(), Vec::new());
    for item in of_kind("special").chain(of_kind("boon")) {
        for change in item["system"]["changes"].as_array().into_iter().flatten() {
            let (target, formula) = (text(&change["target"]).replace("pf1ks_", ""), text(&change["formula"]));
            let adds = change["operator"].as_str().is_none_or(|operator| operator == "add");
            match formula.parse::<i16>() {
                Ok(amount) if adds && ["dv", "om", "morale", "speed"].contains(&target.as_str()) => {
                    changes.push((target, i64::from(amount)));
                }
                _ => unread.push(format!(
                    "passed over the change {} to {target}, from {}",
                    quote(&formula),
                    quote(&text(&item["name"]))
                )),
            }
        }
    }
    let change_to = |figure: &str| {
        changes.iter().filter(|(target, _)| target == figure).map(|(_, by)| *by).reduce(|sum, by| sum + by)
    };
    let changed = |figure: &str| match (system[figure]["base"].as_i64(), change_to(figure)) {
        (Some(base), Some(by)) => base.saturating_add(by).to_string(),
        _ => text(&system[figure]["base"]),
    };

    let has = RESOURCES.iter().filter(|(key, ..)| system["resources"][key] == true).collect_vec();
    let engines = system["resources"]["seCount"].as_i64().filter(|&engines| engines > 0);
    let rating = system["acr"].as_f64().unwrap_or(0.0).clamp(0.0, 1e6) as i64;
    let dv = 10 + rating + has.iter().map(|(_, _, dv, _)| dv).sum::<i64>();
    let om = rating + has.iter().map(|(.., om)| om).sum::<i64>() + engines.map_or(0, |_| SIEGE_OM);
    let resources =
        has.iter().map(|(_, name, ..)| name.to_string()).chain(engines.map(|n| format!("{n} Siege Engines")));
    let size = text(&system["size"]).parse::<usize>().ok().and_then(|index| Size::ALL.get(index));
    let values = [
        (Label::Name, text(&actor["name"])),
        (Label::Alignment, text(&system["alignment"])),
        (Label::Size, size.map_or(text(&system["size"]), Size::to_string)),
        (Label::Type, text(&system["type"])),
        (Label::Acr, text(&system["acr"])),
        (Label::HitDie, text(&system["hd"])),
        // A new actor has 0, which does not mean that it is beaten.
        (Label::CurrentHp, Some(text(&system["hp"]["current"])).filter(|hp| hp != "0").unwrap_or_default()),
        (Label::Dv, change_to("dv").map(|by| dv + by).iter().join("")),
        (Label::Om, change_to("om").map(|by| om + by).iter().join("")),
        (Label::Speed, changed("speed")),
        (Label::Morale, changed("morale")),
        (Label::Tactics, names("tactic")),
        (Label::Resources, resources.collect_vec().join("; ")),
        (Label::Special, names("special")),
        (Label::Boons, names("boon")),
    ];
    for (label, value) in values.into_iter().filter(|(_, value)| !value.is_empty()) {
        block.add(label, Piece::of_a_cell(line, Some(label), value));
    }
    block.doubts.extend(unread.into_iter().map(|doubt| (line, doubt)));
    if ["/commander/id", "/commander/actor", "/commander"]
        .iter()
        .any(|link| system.pointer(link).is_some_and(|link| !text(link).is_empty()))
    {
        block.doubts.push((line, "its commander is another actor in Foundry, and is not in this file".into()));
    }
    block
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
