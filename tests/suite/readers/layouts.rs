//! One army, in the layouts that people post.

use hexmarch::{
    files::{Source, army_as_json, army_as_text},
    level::ready_made,
    rules::{Commander, StatBlock},
};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;

use super::{faults, read};

const BOOK: &str = "Fen Wardens XP 800
LN Large army of humans (ranger 2)
hp 16; ACR 3
DV 14; OM +3, ranged
Tactics false retreat, sniper support
Resources improved armor
Speed 2; Morale -1; Consumption 3
Commander Oda Vell (Cha +2, Profession [soldier] 5, Leadership 7)
";

const LAYOUTS: [&str; 11] = [
    "## Fen Wardens (XP 800)\n\n*LN Large army of [humans](https://example.org/h) (ranger 2)*\n\n- **hp:** 16\n- **ACR**: 3\n\
     - **DV** 14; **OM** \\+3, ranged\n- **Tactics**\n  - false retreat\n  - sniper support\n- __Resources__ improved armor\n\
     > **Speed** 2; **Morale** \\-1; **Consumption** 3\n**Commander** Oda Vell (Cha +2, Profession \\[soldier\\] 5, Leadership 7)",
    "[quote][size=150][b]Fen Wardens[/b][/size]\n[i]Lawful Neutral Large army of humans (ranger 2)[/i]\n[list][*][b]hp[/b] 16\
     [*][b]ACR[/b] 3[*][b]DV[/b] 14[*][b]OM[/b] +3 (ranged)[/list]\n[b]Tactics:[/b] false retreat, sniper support\n\
     [b]Resources:[/b] improved armor\nSpeed 2, Morale –1, Consumption 3\nCommander: Oda Vell, Cha +2, 5 ranks, Leadership 7[/quote]",
    "<h2>Fen Wardens</h2><p>LN Large army of humans (ranger 2)<br><b>hp</b>&nbsp;16; <b>ACR</b> 3<br/><b>DV</b> 14; <b>OM</b> +3 \
     ranged<br>Tactics false retreat, sniper support<br>Resources improved armor<br>Speed 2; Morale &minus;1; Consumption 3</p>\
     <p>Commander Oda Vell (Charisma 15 (+2), Profession (soldier) +5, Leadership score 7)</p>",
    "Fen Wardens\nXP 800\nLN Large army of\nhumans (ranger 2)\nhp 16; ACR 3\nDV 14; OM +3,\nranged\nTactics false re-\ntreat, sniper\n\
     support\nResources improved\narmor\nSpeed 2; Morale\n−1; Consumption 3\nCommander Oda Vell (Cha +2, Profession\n[soldier] 5, Leadership 7)",
    "Fen Wardens XP 800 LN Large army of humans (ranger 2) hp 16; ACR 3 DV 14; OM +3, ranged Tactics false retreat, sniper \
     support Resources improved armor Speed 2; Morale -1; Consumption 3 Commander Oda Vell (Cha +2, Profession [soldier] 5, Leadership 7)",
    "| Army | AL | Size | Type | hp | ACR | DV | OM | Tactics | Resources | Speed | Morale | Consumption | Commander |\n|---|:-:|\n\
     | Fen Wardens | LN | Large | humans (ranger 2) | 16 | 3 | 14 | +3, ranged | false retreat, sniper support | improved armor \
     | 2 | -1 | 3 | Oda Vell (Cha +2, Profession [soldier] 5, Leadership 7) |",
    "| Name | Fen Wardens |\n|---|---|\n| Alignment | LN |\n| Size | Large (200) |\n| Type | humans (ranger 2) |\n| Hit Points | 16 |\n\
     | ACR | 3 |\n| DV | 14 |\n| OM | +3, ranged |\n| Tactics | false retreat, sniper support |\n| Resources | improved armor |\n\
     | Speed | 2 |\n| Morale | -1 |\n| Consumption | 3 |\n| Commander | Oda Vell |\n| Cha | +2 |\n| Profession (soldier) | 5 |\n| Leadership | 7 |",
    "### Fen Wardens\nLN Large army of humans (ranger 2)\n\n| hp | ACR | DV | OM | Speed | Morale | Consumption |\n|--|--|--|--|--|--|--|\n\
     | 16 | 3 | 14 | +3 ranged | 2 | -1 | 3 |\n\nTactics: false retreat; sniper support\nResources: improved armor.\n\
     Commander: Oda Vell\nCha +2, Profession (soldier) 5 ranks, Leadership 7",
    "=== Fen Wardens ===\n'''Alignment''' LN | '''Size''' Large | '''Type''' [[Human|humans]] (ranger 2)\nHP=16 ACR=3 DV=14 OM=+3, ranged\n\
     Tactics - false retreat, sniper support\nResources - improved armor\nSpeed 30 ft. • Morale ‑1 • Consumption 3 BP\n\
     Leader: Oda Vell (Cha+2; Prof. Soldier 5; Leadership 7)",
    "Fen Wardens\nAlignment\nLN\nSize\nLarge\nType\nhumans (ranger 2)\nhp\n16\nACR\n3\nDV\n14\nOM\n+3, ranged\nTactics\nfalse retreat, \
     sniper support\nResources\nimproved armor\nSpeed\n2\nMorale\n-1\nConsumption\n3\nCommander\nOda Vell (Cha +2, ranks 5, Leadership 7)",
    "Here is what the duke sends us this spring.\n\nFen Wardens — CR 3\nThey have kept the causeway for nine winters.\n\
     LN Large army of humans (ranger 2)\nhp 16 (3d10)\nDefense Value 14; Offense Modifier +3, ranged\nTactics false retreat, sniper support\n\
     Resources improved armor\nSpeed 2; Morale -1; Consumption 3\nCommander Oda Vell (Cha +2, Profession [soldier] 5, Leadership 7)\nGood luck!",
];

#[test]
fn every_layout_gives_the_same_army_alone_or_twice_over_and_in_any_case() {
    let expected = &read(BOOK)[0];
    assert_eq!(
        json!([expected.name, expected.kind, expected.tactics]),
        json!(["Fen Wardens", "humans (ranger 2)", ["false retreat", "sniper support"]])
    );
    let shout =
        |armies: &[StatBlock]| armies.iter().map(|army| army_as_json(army).to_string().to_uppercase()).collect_vec();
    let outcome = |text: &str| Source::new("post", text).armies().map(|read| shout(&read.armies));
    let wrong = LAYOUTS.into_iter().chain([BOOK]).flat_map(|text| {
        [
            (text.to_owned(), 1),
            (text.to_uppercase().replace("&NBSP;", " ").replace("&MINUS;", "-"), 1),
            (format!("{text}\n\n{text}"), 2),
        ]
    });
    let wrong = wrong.filter(|(text, armies)| outcome(text) != Ok(shout(&vec![expected.clone(); *armies])));
    let wrong = wrong.map(|(text, _)| format!("{text}\n{:?}", outcome(&text))).join("\n\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_table_may_hold_an_army_in_each_row_or_in_each_column() {
    let rows = "Name\tACR\thp\tDV\nOwls\t½\t2\t11\nBats\t0.33\t1\t10";
    let columns = "| Figure | Owls | Bats |\n|-|-|-|\n| ACR | 1/2 | 1/3 |\n| hp | 2 | 1 |\n| DV | 11 | 10 |";
    for table in [rows, columns] {
        let found = read(table).into_iter().map(|army| json!([army.name, army.acr, army.hp, army.dv])).collect_vec();
        assert_eq!(found, [json!(["Owls", "1/2", 2, 11]), json!(["Bats", "1/3", 1, 10])]);
    }
}

#[test]
fn wounds_and_a_second_om_are_read_in_any_wording() {
    for hp in ["9/22", "9 of 22", "9 (22 max)", "9 (max 22)", "22 (9 current)", "22 (currently 9)", "22\nCurrent hp: 9"]
    {
        let army = &read(&format!("Owls\nhp: {hp}"))[0];
        assert_eq!((army.current_hp, army.hp), (Some(9), Some(22)), "{hp}");
    }
    for om in ["+3, ranged +5", "+3 melee, +5 ranged", "+3 (+5 ranged)", "+3 (ranged +5)", "+3; Ranged OM +5"] {
        let army = &read(&format!("Owls\nhp 9; OM {om}"))[0];
        assert_eq!((army.om, army.ranged_om), (Some(3), Some(5)), "{om}");
    }
}

#[test]
fn section_headings_colour_codes_and_labels_after_numbers_change_nothing() {
    let sections = BOOK.replace("hp 16", "DEFENSE\nhp 16").replace("Speed", "STATISTICS\nSpeed");
    let (coloured, reversed) = (BOOK.replace("LN", "\x1b[32mLN\x1b[0m"), BOOK.replace("hp 16; ACR 3", "16 hp, 3 ACR"));
    for text in [sections, coloured, reversed] {
        assert_eq!(read(&text), read(BOOK), "{text}");
    }
}

#[test]
fn a_name_may_begin_like_a_label() {
    for name in ["Special Levy", "Commander's Own", "Speed of the Wind", "Large Army of Oda", "Army of the Fens"] {
        for heading in [format!("{name} XP 800"), name.into()] {
            let text = format!("{BOOK}\n{}", BOOK.replace("Fen Wardens XP 800", &heading));
            assert_eq!(read(&text).iter().map(|army| &army.name).collect_vec(), ["Fen Wardens", name]);
        }
    }
}

#[test]
fn remarks_and_prose_get_a_note_on_their_own_army() {
    let text = format!(
        "{BOOK}They want Morale +1 for marching at night.\n\n{}",
        BOOK.replace("DV 14", "DV 17 (behind stakes)")
    );
    let notes =
        Source::new("post", text).armies().unwrap().remarks.into_iter().map(|remarks| remarks.join("\n")).collect_vec();
    assert!(
        notes[0].contains("XP 800") && notes[0].contains("marching at night") && !notes[0].contains("DV"),
        "{notes:?}"
    );
    assert!(notes[1].contains("behind stakes") && notes[1].contains("DV 17 is kept as stated; the formula gives 14"));
}

#[test]
fn a_block_from_another_game_is_refused_with_the_reason() {
    for block in [
        "Bog Troll CR 5\nArmor Class 15\nHit Points 84 (8d10 + 40)\nSpeed 30 ft.",
        "Levy\nAttack +2 Power +1\nToughness 11",
    ] {
        assert!(
            faults(block).starts_with("armies.txt:2: this block is from another game system: it gives A"),
            "{}",
            faults(block)
        );
    }
}

#[test]
fn a_derived_figure_that_is_then_edited_counts_as_stated() {
    let text = army_as_text(&read("Name: Owls\nACR: 2")[0]);
    assert_eq!(read(&text)[0].dv, None);
    assert_eq!(read(&text.replace("DV: 12 (derived)", "DV: 15 (derived)"))[0].dv, Some(15));
}

fn any_army() -> impl Strategy<Value = StatBlock> {
    let name = "[A-Za-zÀ-ÿ]([a-z'*_;:,|<&#-]| [A-Z\\[(]|]| hp 3| Tactics| XP 2){0,12}";
    let figures = prop::collection::vec(prop::option::of(1..40), 6);
    let commander = prop::option::of(("[A-Z][a-z]{2,6}(, the Bold)?", -5..9, 0..20, any::<bool>()));
    (prop::sample::select(ready_made()), name, figures, commander).prop_map(|(army, name, figures, commander)| {
        let commander = commander.map(|(name, charisma, ranks, message_magic)| {
            let boons = vec!["Defensive Tactics".into(), "Bonus Tactic (Taunt)".into()];
            Commander {
                name: format!("Sir {name}"),
                charisma,
                ranks,
                leadership: ranks + charisma,
                boons,
                message_magic,
            }
        });
        let (dv, om, ranged_om, hp, consumption) =
            (figures[0], figures[1].map(|om| om - 9), figures[2], figures[3], figures[4]);
        StatBlock { name, dv, om, ranged_om, hp, current_hp: figures[5].map(|_| 1), consumption, commander, ..army }
    })
}

proptest! {
    #![proptest_config(super::seeded(200))]

    #[test]
    fn armies_copy_out_as_text_that_reads_in_the_same(armies in prop::collection::vec(any_army(), 1..3)) {
        let copies = read(&armies.iter().map(army_as_text).join("\n"));
        prop_assert_eq!(copies.iter().map(army_as_json).collect_vec(), armies.iter().map(army_as_json).collect_vec());
    }

    #[test]
    fn no_mangled_block_panics(text in prop::sample::select(&LAYOUTS[..]).prop_flat_map(super::mangled)) {
        if let Ok(read) = Source::new("post", text).armies() {
            prop_assert_eq!(read.armies.iter().map(army_as_text).count(), read.remarks.len());
        }
    }
}

#[test]
fn a_labelled_name_ends_where_a_list_of_figures_begins() {
    let clean = read("Name: Wardens, the Second\nACR: 5\nhp: 27\nDV: 15");
    assert_eq!(read("Name: Wardens, the Second, ACR 5, hp 27, DV 15"), clean);
    let odd = StatBlock { name: "Wardens, ACR 9".into(), ..clean[0].clone() };
    assert_eq!(read(&army_as_text(&odd))[0].name, odd.name);
}
