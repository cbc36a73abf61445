//! The catalogue in words, for the reference in the game and the page in the manual.

use itertools::Itertools;

use crate::rules::{Catalogue, CatalogueEntry, Kind, catalogue::When, list};

pub const NO_EFFECT: &str = "No automatic effect";

#[must_use]
pub fn heading_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Tactic => "Tactics",
        Kind::Boon => "Commanders' boons",
        Kind::Resource => "Resources",
        Kind::Condition => "Battlefield conditions",
        Kind::Ability => "Special abilities",
    }
}

/// What there is to say of an entry beside its description, as sentences.
#[must_use]
pub fn small_print(entry: &CatalogueEntry) -> String {
    let leadership = entry.needs.iter().filter_map(|need| match need {
        When::Leadership(least) => Some(format!("Needs Leadership {least}.")),
        _ => None,
    });
    let notes = [
        entry.is_inert().then(|| format!("{NO_EFFECT}.")),
        (entry.price > 0)
            .then(|| format!("Costs {} BP {}.", entry.price, if entry.each { "each" } else { "for a Medium army" })),
        (entry.upkeep > 0).then(|| format!("Consumption +{}.", entry.upkeep)),
        (entry.upkeep_a_use > 0).then(|| format!("Consumption +{} for each use.", entry.upkeep_a_use)),
        (!entry.aliases.is_empty()).then(|| format!("Also called {}.", list(&entry.aliases, "or"))),
    ];
    leadership.chain(notes.into_iter().flatten()).join(" ")
}

/// The entries of a kind in which every word of a search occurs, by name.
pub fn search<'a>(catalogue: &'a Catalogue, kind: Kind, words: &str) -> impl Iterator<Item = &'a CatalogueEntry> {
    let words = words.to_lowercase();
    let matches = |entry: &&CatalogueEntry| {
        let all = format!("{} {kind} {} {}", entry.name, entry.text, small_print(entry)).to_lowercase();
        entry.kind == kind && words.split_whitespace().all(|word| all.contains(word))
    };
    catalogue
        .entries
        .iter()
        .map(|entry| &**entry)
        .filter(matches)
        .sorted_by_key(|entry| (entry.name.to_lowercase() != words, entry.name.clone()))
}

/// `docs/catalogue.md`.
#[must_use]
pub fn manual_page() -> String {
    let section = |&kind: &Kind| {
        let row = |entry: &CatalogueEntry| format!("| {} | {} | {} |", entry.name, entry.text, small_print(entry));
        let rows = search(Catalogue::standard(), kind, "").map(row).join("\n");
        format!("## {}\n\n| Name | Effect | Notes |\n|---|---|---|\n{rows}\n", heading_of(kind))
    };
    let opening = "# The catalogue\n\nEvery name that a stat block's lists can use. F1 opens the same list in the game, and\n\
                   [House rules](house-rules.md) says how a level adds to it. This page is generated from `assets/catalogue`\n\
                   by `cargo test --test suite -- --ignored write_the_catalogue_page`.\n";
    format!("{opening}\n{}", Kind::ALL.iter().map(section).join("\n"))
}
