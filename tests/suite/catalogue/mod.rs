//! Tactics, boons, resources, conditions and abilities.

mod campaign;
mod entries;
pub mod house_rules;
mod primitives;

use hexmarch::{chronicle::reference::manual_page, game::armies::Plan};

use crate::support::Table;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/catalogue.md");

impl Table {
    /// The plan that fights with a tactic.
    fn using(&self, tactic: &str) -> Plan {
        Plan { tactic: Some(self.game.level().catalogue().find(tactic).unwrap().id), ..Plan::default() }
    }

    /// The plan that triggers an army's first power.
    fn triggering(&self, name: &str) -> Plan {
        let mut plan = Plan::default();
        plan.toggle(self.view().posture(self.id(name)).unwrap().powers()[0].id);
        plan
    }
}

#[test]
fn the_page_in_the_manual_is_the_catalogue_as_it_is() {
    assert_eq!(std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n"), manual_page());
}

#[test]
#[ignore = "writes docs/catalogue.md"]
fn write_the_catalogue_page() {
    std::fs::write(PAGE, manual_page()).unwrap();
}
