//! What an army looks like. It changes no number.

use super::{StatBlock, vocabulary};

vocabulary! {
    #[strum(serialize_all = "lowercase")]
    Emblem is "an emblem" { Infantry, Pikes, Archers, Cavalry, Beasts, Flyers, Giants, Casters, Undead, Siege }
}

/// Beginnings of words that give an army away, the most telling kind first.
const CLUES: [(Emblem, &[&str]); 8] = [
    (Emblem::Undead, &["undead", "skeleton", "zombie", "ghoul", "wight"]),
    (Emblem::Flyers, &["flight", "dragon", "wyvern", "eagle", "griffon"]),
    (Emblem::Giants, &["giant", "troll", "ogre"]),
    (Emblem::Siege, &["engines", "catapult"]),
    (Emblem::Cavalry, &["mounts", "mounted", "rider", "horse", "lancer", "centaur"]),
    (Emblem::Casters, &["wizard", "sorcerer", "witch", "mage", "druid"]),
    (Emblem::Beasts, &["wolf", "wolves", "beast", "hound", "apes", "bears"]),
    (Emblem::Pikes, &["pike", "spear"]),
];

impl Emblem {
    pub(super) fn guess(army: &StatBlock) -> Self {
        let text = format!("{} {} {} {}", army.name, army.kind, army.resources.join(" "), army.special.join(" "))
            .to_lowercase();
        let mentions = |clue: &&str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(clue));
        match CLUES.iter().find(|(_, clues)| clues.iter().any(mentions)) {
            Some((emblem, _)) => *emblem,
            None if army.is_stated_ranged() || text.contains("ranged") => Self::Archers,
            None => Self::Infantry,
        }
    }
}
