//! A1.

use hexmarch::rules::{Catalogue, Faults, Kit, Size, StatBlock};

use crate::support::read_level;

fn built(cr: &str, size: Size, hit_die: &str) -> StatBlock {
    StatBlock {
        name: "Built".into(),
        cr: cr.parse().ok(),
        size,
        hit_die: hit_die.parse().unwrap(),
        ..StatBlock::default()
    }
}

fn kit(army: &StatBlock) -> Kit {
    Catalogue::standard().kit(&army.clone().into())
}

fn figures(army: &StatBlock) -> (String, i32, i32, i32, i32) {
    let kit = kit(army);
    (army.acr().to_string(), army.max_hp(), kit.dv(&[]).total(), kit.om(&[]).total(), kit.upkeep.total())
}

#[test]
fn an_army_is_built_from_its_unit() {
    let cases = [
        (built("1/3", Size::Huge, "10"), ("3", 16, 13, 3, 1)),
        (built("1/2", Size::Medium, "8"), ("1/2", 2, 10, 0, 1)),
        (built("1/8", Size::Medium, "6"), ("1/8", 1, 10, 0, 1)),
        (built("3", Size::Tiny, "12"), ("1/3", 2, 10, 0, 1)),
        (built("2", Size::Colossal, "6"), ("10", 35, 20, 10, 5)),
    ];
    for (army, (acr, hp, dv, om, consumption)) in cases {
        assert_eq!(figures(&army), (acr.into(), hp, dv, om, consumption));
    }
}

#[test]
fn what_falls_off_the_ladder_is_no_army() {
    for (army, cause) in
        [(built("1/2", Size::Fine, "8"), "below ACR 1/8"), (built("99", Size::Large, "8"), "past the limit")]
    {
        let mut faults = Faults::default();
        army.check(&mut faults);
        assert!(faults.finish(()).unwrap_err()[0].cause.contains(cause));
    }
}

#[test]
fn stated_figures_stand_in_place_of_the_formula() {
    let army = StatBlock { hp: Some(9), dv: Some(18), om: Some(1), ranged: true, ..built("3", Size::Medium, "10") };
    assert_eq!(figures(&army), ("3".into(), 9, 18, 1, 1));
    assert_eq!(kit(&army).dv(&[]).to_string(), "+ 10 base + 3 ACR + 5 in its stat block");
    assert_eq!(kit(&army).shooting_om(&[]), Some(1));
}

#[test]
fn a_missing_acr_comes_from_the_class_level_or_else_from_the_hp() {
    let acr = |kind: &str, hp| StatBlock { kind: kind.into(), hp, ..StatBlock::default() }.acr().to_string();
    assert_eq!(acr("humans (paladin 4)", Some(50)), "3");
    assert_eq!(acr("humans (warrior 1)", None), "1/3");
    assert_eq!(acr("snow apes", Some(23)), "4");
}

#[test]
fn the_most_extreme_figures_are_refused_before_they_can_overflow() {
    for field in ["hp", "current_hp", "dv", "om", "ranged_om", "speed", "morale", "consumption"] {
        for value in [i32::MIN, i32::MAX] {
            let level = format!(
                r#"(version: 1, title: "Test", map: (terrain: [".."]), sides: [(name: "Blue"), (name: "Red")],
                    armies: [(side: "Blue", at: "1.1", army: (name: "Orcs", acr: 5, {field}: {value}))])"#
            );
            let fault = read_level(&level).unwrap_err().to_string();
            assert!(fault.contains(&format!("{field} is {value}")), "{fault}");
        }
    }
}
