//! The armies that come with the game.

use std::sync::Arc;

use hexmarch::{
    level::ready_made,
    rules::{Catalogue, Emblem, Faults},
};
use itertools::Itertools;

#[test]
fn every_ready_made_army_keeps_the_rules_of_building() {
    for army in ready_made() {
        let (mut faults, catalogue) = (Faults::default(), Catalogue::standard());
        army.check(&mut faults);
        assert_eq!(faults.finish(()), Ok(()));
        assert_eq!(catalogue.without_effect(army), [""; 0], "{}", army.name);
        assert!(catalogue.kit(&Arc::new(army.clone())).tactics.len() as i32 <= army.acr().whole() / 2, "{}", army.name);
        assert!(army.commander.is_none());
    }
}

#[test]
fn the_ready_made_armies_are_varied_and_many_are_of_a_match() {
    let armies = ready_made();
    assert!(armies.len() >= 40 && armies.iter().map(|army| &army.name).all_unique());
    assert!(armies.is_sorted_by_key(|army| army.acr()), "{:?}", armies.iter().map(|army| army.acr()).collect_vec());
    assert!(Emblem::ALL.iter().all(|&emblem| armies.iter().any(|army| army.emblem == Some(emblem))));
    let middling =
        armies.iter().filter(|army| (3..=6).contains(&army.acr().whole()) && (2..=3).contains(&army.speed()));
    assert!(middling.count() >= 20);
}
