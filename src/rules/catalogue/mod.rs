//! Tactics, boons, resources, conditions and abilities, as data. The standard ones are in `assets/catalogue`.

mod check;
mod effect;
mod kit;
mod knacks;

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};

pub use effect::{Amount, CheckKind, Effect, Figure, Primitive, Scaled, Script, Status, Tag, Trait, UseSpan, When};
pub use kit::{Held, Kit};
pub use knacks::Knacks;

use super::{Light, Weather, fold, is_default, vocabulary};

vocabulary! {
    #[strum(serialize_all = "lowercase")]
    Kind is "a kind of entry" { Tactic, Boon, Resource, Condition, Ability }
}

/// An entry, by its place in a game's catalogue. A save carries that catalogue, so the number keeps its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EntryId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CatalogueEntry {
    pub name: Arc<str>,
    pub kind: Kind,
    pub text: String,
    /// Other names for the same thing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Arc<str>>,
    /// What an army must be to use, learn or buy it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<When>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// The number and the bracket that are meant when an army's list gives none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub argument: String,
    /// For a Medium army, in build points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upkeep: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upkeep_a_use: u16,
    /// Is counted, and paid for by the piece whatever the army's size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<String>,
    /// The entry that is meant when this one is noted as magic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_magic: Option<String>,
}

impl CatalogueEntry {
    /// Whether having it changes nothing. A condition is always part of some rule.
    #[must_use]
    pub fn is_inert(&self) -> bool {
        self.effects.is_empty() && self.kind != Kind::Condition
    }

    #[must_use]
    pub fn has(&self, script: Script) -> bool {
        self.effects.iter().any(|effect| effect.does == Primitive::Script(script))
    }
}

#[derive(Debug)]
pub struct Catalogue {
    pub entries: Vec<Arc<CatalogueEntry>>,
    /// Each entry with no number or bracket of an army's own.
    plain: Vec<Held>,
    /// Every name and alias, folded.
    names: HashMap<String, Held>,
    pub(super) landmarks: Landmarks,
}

/// The entries that the rules themselves bring into a battle, looked up once.
#[derive(Debug, Default)]
pub(super) struct Landmarks {
    /// For each `Weather`, and for each `Light`.
    pub weathers: Vec<Option<Held>>,
    pub lights: Vec<Option<Held>>,
    pub high_ground: Option<Held>,
    pub familiar_ground: Option<Held>,
    pub water: Option<Held>,
    pub withdraw: Option<Held>,
    /// Of them all.
    pub knacks: Knacks,
}

impl Landmarks {
    fn of(catalogue: &Catalogue) -> Self {
        let weather = |&weather: &Weather| catalogue.find(&weather.to_string()).filter(|_| weather != Weather::Clear);
        let light = |&light: &Light| catalogue.find(&light.to_string()).filter(|_| light != Light::Normal);
        let mut found = Self {
            weathers: Weather::ALL.iter().map(weather).collect(),
            lights: Light::ALL.iter().map(light).collect(),
            high_ground: catalogue.find("Advantageous terrain"),
            familiar_ground: catalogue.find("Battlefield advantage"),
            water: catalogue.find("Water"),
            withdraw: catalogue.plain.iter().find(|held| held.entry.has(Script::Withdraw)).cloned(),
            knacks: Knacks::default(),
        };
        let others = [&found.high_ground, &found.familiar_ground, &found.water, &found.withdraw];
        found.knacks =
            found.weathers.iter().chain(&found.lights).chain(others).flatten().map(|held| held.knacks).collect();
        found
    }
}

impl Catalogue {
    #[must_use]
    pub fn new(entries: Vec<Arc<CatalogueEntry>>) -> Self {
        let plain: Vec<_> =
            (0..=u16::MAX).map(EntryId).zip(&entries).map(|(id, entry)| Held::plain(id, entry)).collect();
        let aliases = plain
            .iter()
            .flat_map(|held| held.entry.aliases.iter().map(|alias| Held { called: alias.clone(), ..held.clone() }));
        let names = aliases.chain(plain.iter().cloned()).map(|held| (fold(&held.called), held)).collect();
        let catalogue = Self { entries, plain, names, landmarks: Landmarks::default() };
        Self { landmarks: Landmarks::of(&catalogue), ..catalogue }
    }

    #[must_use]
    pub fn standard() -> &'static Arc<Self> {
        static STANDARD: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
            let files = [
                include_str!("../../../assets/catalogue/tactics.ron"),
                include_str!("../../../assets/catalogue/boons.ron"),
                include_str!("../../../assets/catalogue/resources.ron"),
                include_str!("../../../assets/catalogue/conditions.ron"),
                include_str!("../../../assets/catalogue/abilities.ron"),
            ];
            let dialect = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
            let read = |text| dialect.from_str::<Vec<_>>(text).expect("the standard catalogue is valid");
            Arc::new(Catalogue::new(files.into_iter().flat_map(read).collect()))
        });
        &STANDARD
    }

    /// With a level's own entries added, each in place of any that has its name.
    #[must_use]
    pub fn with(self: &Arc<Self>, house_rules: &[Arc<CatalogueEntry>]) -> Arc<Self> {
        if house_rules.is_empty() {
            return self.clone();
        }
        let replaced: HashSet<_> = house_rules.iter().map(|entry| fold(&entry.name)).collect();
        let kept = self.entries.iter().filter(|entry| !replaced.contains(&fold(&entry.name)));
        Arc::new(Self::new(kept.chain(house_rules).cloned().collect()))
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Held> {
        self.plain.iter().filter(move |held| held.entry.kind == kind).cloned()
    }

    #[must_use]
    pub fn get(&self, id: EntryId) -> Option<&Held> {
        self.plain.get(usize::from(id.0))
    }

    /// The entry that has just this name or alias.
    pub fn named(&self, name: &str) -> Option<&Held> {
        self.names.get(&fold(name))
    }

    /// Reads an item of an army's list, such as `bravery +2`, `3 siege engines` or `immunity (fear, poison)`.
    #[must_use]
    pub fn find(&self, written: &str) -> Option<Held> {
        let named = |name: &str| self.named(name).cloned();
        named(written).or_else(|| {
            let (name, bracket) = written
                .split_once(['(', '[', ':'])
                .map_or((written, ""), |(name, rest)| (name, rest.trim_end_matches([')', ']']).trim()));
            let is_part_of_a_number = |c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '+' | '×');
            let mut held = named(name.trim_matches(is_part_of_a_number))?;
            if let Some(magic) = held.entry.if_magic.as_ref().filter(|_| fold(bracket).contains("magic")) {
                held = named(magic)?;
            }
            let number = [name, bracket].into_iter().find_map(|text| {
                text.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<u8>().ok())
            });
            held.number = number.map_or(held.number, i32::from);
            held.argument = if bracket.is_empty() { held.argument } else { bracket.into() };
            Some(held)
        })
    }

    /// The tactic that withdraws.
    pub fn withdraw(&self) -> Option<&Held> {
        self.landmarks.withdraw.as_ref()
    }

    /// All that an army with these entries could come to do in a battle, its tactic aside.
    pub fn repertoire<'a>(&self, held: impl IntoIterator<Item = &'a Held>) -> Knacks {
        let knacks = held.into_iter().map(|held| held.knacks).collect::<Knacks>() | self.landmarks.knacks;
        if knacks.meets(Knacks::SHIFT) { Knacks::ALL } else { knacks }
    }
}
