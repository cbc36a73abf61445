//! Finds what is wrong with a level's own entries.

use super::{Amount, Catalogue, CatalogueEntry, Effect, Figure, Primitive, Scaled, Trait, When};
use crate::rules::{Faults, Strategy};

const MOST_EFFECTS: usize = 32;

impl Catalogue {
    pub fn check(&self, entry: &CatalogueEntry, faults: &mut Faults) {
        if entry.name.trim().is_empty() || entry.text.trim().is_empty() {
            faults.add("name", "an entry needs a name, and a line of text that says what it does");
        }
        entry.replaces.iter().chain(&entry.if_magic).for_each(|name| self.require("replaces", name, faults));
        faults.each("needs", &entry.needs, |faults, when| self.check_when(when, faults));
        self.check_effects(&entry.effects, false, faults);
    }

    fn require(&self, field: &str, name: &str, faults: &mut Faults) {
        if name != "?" && self.find(name).is_none_or(|held| !held.is_called(name)) {
            faults.add(field, format!("the catalogue has no entry called \"{name}\""));
        }
    }

    fn check_effects(&self, effects: &[Effect], in_a_use: bool, faults: &mut Faults) {
        faults.in_range("effects", effects.len(), 0..=MOST_EFFECTS);
        faults.each("effects", effects, |faults, effect| {
            faults.each("when", &effect.when, |faults, when| self.check_when(when, faults));
            if effect.always
                && (in_a_use
                    || !effect.when.is_empty()
                    || !matches!(effect.does, Primitive::Mod(Figure::Om | Figure::Dv, _)))
            {
                faults.add("always", "only a Mod to Om or Dv, with no `when` and outside a Use, can be always on");
            }
            match &effect.does {
                Primitive::Mod(Figure::Damage, Amount::Die(faces)) => faults.in_range("does", *faces, 2..=100),
                Primitive::Mod(_, amount)
                | Primitive::Foe(_, amount)
                | Primitive::Heal(amount)
                | Primitive::Resist(_, amount) => match amount {
                    Amount::Die(_) => faults.add("does", "only an army's own Damage can be a die"),
                    Amount::A(_, 0) | Amount::X(_, 0) => faults.add("does", "a fraction cannot have 0 below the line"),
                    _ => {}
                },
                Primitive::Scale(_, _, 0) => faults.add("does", "a fraction cannot have 0 below the line"),
                Primitive::Scale(Scaled::Penalties(names) | Scaled::Theirs(_, names), ..) => {
                    names.iter().for_each(|name| self.require("does", name, faults))
                }
                Primitive::Bars(names) => names
                    .iter()
                    .filter(|name| name.parse::<Strategy>().is_err())
                    .for_each(|name| self.require("does", name, faults)),
                Primitive::Immune(name) | Primitive::Knows(name) => self.require("does", name, faults),
                Primitive::Gains(_) | Primitive::Loses(_) if !in_a_use => {
                    faults.add("does", "Gains and Loses belong inside a Use")
                }
                Primitive::Gains(name) | Primitive::Loses(name) => self.require("does", name, faults),
                Primitive::Use { .. } if in_a_use => faults.add("does", "a Use cannot hold another"),
                Primitive::Use { effects, .. } => {
                    faults.within("does", |faults| self.check_effects(effects, true, faults))
                }
                _ => {}
            }
        });
    }

    fn check_when(&self, when: &When, faults: &mut Faults) {
        match when {
            When::Not(inner) => self.check_when(inner, faults),
            When::Any(inner) => inner.iter().for_each(|inner| self.check_when(inner, faults)),
            When::In(name) | When::Using(name) | When::Own(Trait::Has(name)) | When::Foe(Trait::Has(name)) => {
                self.require("", name, faults)
            }
            _ => {}
        }
    }
}
