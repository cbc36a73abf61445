//! Levels as the game writes them.

use std::sync::Arc;

use hexmarch::{
    files::{SHIPPED, Source, level_as_text},
    level::{LevelSetup, Offer, Placement, Promotions, SideSetup},
    map::{Going, Hex, Label, Landscape, Terrain},
    rules::{Catalogue, Commander, StatBlock},
};
use proptest::prelude::*;

fn read_back(setup: &LevelSetup) -> LevelSetup {
    let text = level_as_text(setup);
    Source::new("draft.ron", &text).level_setup().unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

#[test]
fn shipped_levels_and_the_whole_catalogue_read_back_the_same() {
    for shipped in SHIPPED {
        let setup = LevelSetup { catalogue: Catalogue::standard().entries.clone(), ..shipped.level().setup().clone() };
        assert_eq!(read_back(&setup), setup);
    }
}

#[test]
fn a_level_is_written_as_a_person_would_write_it() {
    let text = r#"(
    version: 1,
    title: "The Mill",
    options: (nightfall: 12),
    map: (
        terrain: [
            "f . h",
            " . c ~",
        ],
        roads: [["1.2", "2.2"]],
    ),
    sides: [(name: "Vale"), (name: "Crag")],
    armies: [
        (side: "Vale", at: "1.2", army: (name: "Levy", size: "Huge", cr: "1/3")),
        (side: "Crag", at: "2.2", army: (
            name: "Trolls of the Long Stair", type: "trolls", acr: "4", morale: 1, tactics: ["Relentless Brutality"],
            commander: (name: "Hrunn", charisma: 1),
        )),
    ],
    objectives: [(team: "Vale", goal: All([Hold(sites: ["Mill"]), LastUntil(3)]))],
)
"#;
    assert_eq!(level_as_text(&Source::new("mill.ron", text).level_setup().unwrap()), text);
}

#[test]
fn a_commander_for_sale_reads_back_though_the_offer_has_the_name_of_a_type() {
    let mut setup = SHIPPED[0].level().setup().clone();
    let commander = Commander { name: "Oda".into(), ..Commander::default() };
    setup.sites[0].offers.push(Offer::Commander { price: 5, commander });
    assert_eq!(read_back(&setup), setup);
}

#[test]
fn an_empty_draft_reads_back() {
    assert_eq!(read_back(&LevelSetup::default()), LevelSetup::default());
}

proptest! {
    #![proptest_config(super::seeded(64))]

    #[test]
    fn any_words_and_figures_in_a_level_read_back(
        words in prop::collection::vec("(?s).{0,40}|[\"'\\\\(),:\\[\\] ]{0,9}|None", 4),
        letter in prop_oneof![any::<char>(), Just('\''), Just('\\'), Just('"')],
        (column, number, flag) in (-99..99, -2..3, any::<bool>()),
    ) {
        let (mut setup, at) = (SHIPPED[0].level().setup().clone(), Hex::new(column, number));
        (setup.title, setup.briefing, setup.heroes.speed) = (words[0].clone(), words[1].clone(), number);
        setup.sides.push(SideSetup { team: Some(words[2].clone()), gold: number, ..SideSetup::named(&words[3]) });
        setup.map.labels.push(Label { text: words[2].clone(), at, angle: number as i16 });
        let (going, look) = (Going::Clear, Landscape::Snow);
        let name = words[0].clone();
        setup.map.kinds.push(Terrain { letter, name, going, look, colour: None, high_ground: flag, conceals: false });
        let army = Arc::new(StatBlock { om: Some(number), morale: number, special: words.clone(), ..StatBlock::default() });
        setup.armies.push(Placement { cut_off: flag, hidden: !flag, promotions: Promotions { tactics: flag.into(), boons: 0 }, ..Placement::new(words[3].clone(), at, army) });
        prop_assert_eq!(read_back(&setup), setup);
    }
}
