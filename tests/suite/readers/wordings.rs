//! The words and figures in a stat block, as people and other programs write them.

use hexmarch::{
    files::{Source, army_as_json},
    level::ready_made,
    rules::{Catalogue, Size, StatBlock},
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{LEVY, faults, read};

/// An army with one more line, and its doubts.
fn with(line: &str) -> (StatBlock, String) {
    let mut read = Source::new("a", format!("Name: Owls\nACR: 3\n{line}")).armies().unwrap();
    assert_eq!(read.armies.len(), 1, "{line}");
    (read.armies.remove(0), read.doubts[0].join("\n"))
}

fn figures(text: &str, keys: &str) -> Value {
    let armies = read(text).into_iter().map(|army| army_as_json(&army));
    armies.map(|army| keys.split(' ').map(|key| army[key].clone()).collect::<Value>()).collect()
}

#[test]
fn no_means_no() {
    for line in [
        "Ranged: No",
        "Ranged no",
        "OM +3; Ranged: false",
        "OM +3, ranged: no",
        "OM +3 (ranged: no)",
        "Ranged: —",
        "OM +2, ranged —",
        "OM +2 Ranged: N",
        "OM +2 (+4 vs. ranged armies)",
        "Ranged OM: 0",
    ] {
        assert!(!with(line).0.ranged, "{line}");
    }
    for line in ["Ranged: Yes", "OM +3; Ranged: ✓", "DV 13 Ranged: y", "OM +3, ranged: +5"] {
        assert!(with(line).0.ranged, "{line}");
    }
    assert_eq!(with("Resources: mounts: no, improved armor (yes)").0.resources, ["improved armor"]);
    assert!(faults("Name: Owls\nACR: 3\nRanged: perhaps").contains("expected yes or no"));
}

#[test]
fn what_an_army_is_immune_or_vulnerable_to_is_not_what_it_inflicts() {
    for (line, special) in [
        ("Special: immune to fear, poison and disease, trample", "immunity (fear, poison, disease)|trample"),
        ("Special trample; Immunities: fear, poison", "trample|immunity (fear, poison)"),
        ("Special immunity to fear, disease, and poison; bleed", "immunity (fear, disease, poison)|bleed"),
        ("Special: poison immunity, fear", "immunity (poison)|fear"),
        ("Special: immunities - fear, bleed or poison", "immunity (fear, bleed, poison)"),
        ("Immune fear; poison", "immunity (fear, poison)"),
        ("Special: undead: immune to fear, bleed and poison", "undead|immunity (fear, bleed, poison)"),
        ("Special: vulnerable to fire, poison; spell resistance", "vulnerable to fire, poison|spell resistance"),
    ] {
        let (army, doubts) = with(line);
        assert_eq!((army.special.join("|"), doubts), (special.into(), String::new()));
    }
    for text in [
        r#"{"name": "Owls", "acr": 2, "immunities": ["fear", "bleed", "poison"]}"#,
        "Name,ACR,Special\nOwls,2,\"Immune to:\nfear\nbleed\npoison\"",
        "Owls\nACR 2\nSpecial fear, bleed and poison immunity",
        "Owls\nACR 2\nSpecial immune to fear and bleed, poison",
    ] {
        assert_eq!(read(text)[0].special, ["immunity (fear, bleed, poison)"], "{text}");
    }
    let (army, doubts) = with("Special: immune to fear, trample");
    assert!(army.special == ["immunity (fear, trample)"] && doubts.starts_with("line 3: Special: all of"), "{doubts}");
}

#[test]
fn a_value_that_could_be_meant_otherwise_is_told_with_its_line() {
    for (line, pointer, value, doubt) in [
        ("Commander: Oda (Cha 17)", "/commander/charisma", json!(3), "Cha 17 is read as a score"),
        ("Commander: Oda (Charisma 8)", "/commander/charisma", json!(-1), "modifier is -1"),
        ("Speed: 45’", "/speed", json!(3), "read as 3 hexes a day"),
        ("Speed: 24 miles", "/speed", json!(2), "read as 2 hexes a day"),
        ("Speed: 30", "/speed", json!(30), "if it is feet"),
        ("hp: 12 x 3 (36)", "/hp", json!(36), "is read as 36"),
        ("DV: 10 + 3 + 2 armour = 15", "/dv", json!(15), "is read as 15"),
        ("Upkeep: 2,500gp a month", "/consumption", json!(1), "in gold"),
        ("DV: 13/15", "/dv", json!(13), "only its first number"),
        ("Soldiers: 450", "/size", json!("huge"), "head count of 450"),
        ("Size: Gargantuen", "/size", json!("gargantuan"), "is read as Gargantuan"),
    ] {
        let (army, doubts) = with(line);
        assert_eq!(army_as_json(&army).pointer(pointer), Some(&value), "{line}");
        assert!(doubts.starts_with("line 3: ") && doubts.contains(doubt), "{doubts}");
    }
    for line in ["Commander: Oda (Cha +9)", "Commander: Oda (Cha 3)", "Units: 1,000", "hp: 9/22", "Speed: 3"] {
        assert_eq!(with(line).1, "", "{line}");
    }
    assert_eq!((with("Size: 50").0.size, with("hp: 1.6E+01").0.hp), (Size::Small, Some(16)));
    assert!(faults("Name: Owls\nhp: 9\nMorale: 1-").contains("sign at the end"));
    assert!(faults("Name: Owls\nhp: 12 × 3").contains("give its result"));
}

#[test]
fn a_colon_inside_an_entry_begins_no_label() {
    let army = with("Commander Boons: Loyalty, Bonus Tactic: Taunt, Triage").0;
    assert!(army.tactics.is_empty() && Catalogue::standard().without_effect(&army).is_empty());
    assert_eq!(army.commander.unwrap().boons.len(), 3);
}

#[test]
fn a_subtitle_is_not_the_name_and_nor_is_a_heading_over_several() {
    let body = "LN Large army of humans\nhp 16; ACR 3";
    for head in [
        "## Reed Guard\n*Sworn to the Dyke*",
        "**Reed Guard**\nSworn To The Dyke",
        "Reed Guard\nThe last of the marsh levies",
        "Reed Guard\n\"Never Dry\"",
        "Reed Guard XP 800\nSworn to the Dyke",
        "# Northern armies\nReed Guard",
        "# The Fens\n\n## Reed Guard",
        "> [!note]- Reed Guard",
    ] {
        assert_eq!(
            figures(&format!("{head}\n{body}\n\n{head}\n{body}"), "name"),
            json!([["Reed Guard"], ["Reed Guard"]]),
            "{head}"
        );
    }
}

#[test]
fn notes_on_abilities_and_talk_of_figures_change_no_figure() {
    let notes = "SPECIAL ABILITIES\nTrample (Ex) OM +2, DV −2 in the first phase\nMounts: OM +2, DV +2\n\
                 Poison: The enemy takes 1d6 damage if it fails a check; DV 12 is the least that it may have.\n\
                 DV 20 is what it has when it stands on a wall.\n\n## Fair fights\n\n\
                 A force of ACR 4 is a match for two of ACR 2, and ACR 9 is a match for any.\n";
    let others = "In forest: DV +2; Speed 3\n\nLieutenant Bram\nCha -1, Leadership 3\nResources ~~mounts~~\n";
    assert_eq!(read(&format!("{LEVY}{others}{notes}{LEVY}")), read(&format!("{LEVY}Special: Trample\n{LEVY}")));
}

#[test]
fn a_notes_properties_are_an_army_or_fill_in_the_one_below() {
    let head =
        "---\ntags: [army]\nacr: 1/2\nranged: no\ntactics:\n  - \"[[Taunt]]\"\n  - Full Defense\nmorale: -1\n---\n";
    let expected = json!([["Owls", "1/2", false, ["Taunt", "Full Defense"], -1]]);
    for body in ["# Owls\nThey hunt by night, and sleep in the day.", "Owls\nhp 2; ACR 1/2"] {
        assert_eq!(figures(&format!("{head}{body}"), "name acr ranged tactics morale"), expected, "{body}");
    }
    assert_eq!(Source::new("vault/Owls.md", head.replace('\n', "  \r\n")).armies().unwrap().armies[0].name, "Owls");
    assert_eq!(read(&format!("---\ntags: [war]\n---\n{LEVY}")), read(LEVY));
    assert_eq!(figures("---\nname: Spring\ntype: diary\n---\n## Owls\nhp 9", "name type"), json!([["Owls", ""]]));
    assert_eq!(figures("---\nname: Bats\nacr: 2\n---\n## Owls\nhp 9", "name"), json!([["Bats"], ["Owls"]]));
    assert!(faults("---\nname: Owls\nacr: lots\n---\n").starts_with("armies.txt:3: ACR"));
}

#[test]
fn other_editions_labels_are_read_and_the_french_dv_is_a_hit_die() {
    for block in [
        "Hiboux (FPA 3)\nArmée d'elfes, taille très grande, CB\nDV : d8\nVDéf : 14 MA : +4\nMoral : +1",
        "Nom;FPA;pv;DV;CD;CO;Moral\nHiboux;3;13;d8;14;+4;1",
        "Name: Hiboux\nTP 13; ACR 3\nVW 14; OM +4\nMoral +1",
        "Hiboux\nVDE 3; pg 13\nDefensa 14; Ofensiva +4\nMoral +1",
        "Nome: Hiboux\nAllineamento: CB\nTaglia: Enorme\nGSA 3; pf 13\nVD 14; OM +4\nMorale +1",
    ] {
        assert_eq!(figures(block, "name acr hp dv om morale"), json!([["Hiboux", "3", 13, 14, 4, 1]]), "{block}");
        if block.contains("CB") {
            assert_eq!(figures(block, "size alignment"), json!([["huge", "CG"]]));
        }
    }
    assert_eq!(figures("Name: PV Guard\nACR 3; DV 14", "dv"), json!([[14]]));
}

#[test]
fn our_own_json_reads_back_the_same() {
    let mut led = read(LEVY).remove(0);
    (led.current_hp, led.ranged_om) = (Some(4), Some(6));
    led.commander.as_mut().unwrap().boons = vec!["Loyalty".into(), "Bonus Tactic (Taunt)".into()];
    let without_derived = |army: &StatBlock| {
        let mut json = army_as_json(army);
        json["derived"].take();
        json
    };
    let armies = ready_made().iter().cloned().chain([led]).collect_vec();
    let copies = read(&format!("{:#}", armies.iter().map(army_as_json).collect::<Value>()));
    for (copy, army) in copies.iter().zip_eq(&armies) {
        assert_eq!(without_derived(copy), without_derived(army));
    }
    assert_eq!(copies.last().unwrap().consumption, None, "a derived figure stays derived");
}

#[test]
fn flat_json_names_the_line_of_an_army_that_cannot_be_read() {
    let owls = r#"{"Name": "Owls", "type": "army", "creature_type": "birds", "ACR": 2, "om": "+2, ranged"}"#;
    assert_eq!(figures(&format!(r#"{{"armies": [{owls}]}}"#), "type ranged"), json!([["birds", true]]));
    assert!(
        faults(&format!("[{owls},\n\n{{\"name\": \"Imps\", \"acr\": \"lots\"}}]")).starts_with("armies.txt:3: ACR")
    );
    assert!(faults(&format!("[{owls},\n")).contains("JSON is damaged"));
}

#[test]
fn a_foundry_actor_has_the_figures_that_foundry_works_out() {
    let change = |formula: &str, target: &str| json!({ "formula": formula, "target": target, "operator": "add" });
    let actor = json!({
        "name": "Owls", "type": "pf1-kingdom-sheet.army",
        "system": {
            "acr": 5, "size": "3", "hd": "d8", "alignment": "tn", "strategy": "4", "hp": { "current": 0 },
            "morale": { "base": -1 }, "resources": { "mounts": true, "impWeapons": false, "seCount": 2 },
        },
        "items": [
            { "name": "Taunt", "type": "pf1-kingdom-sheet.tactic", "system": { "changes": [change("9", "pf1ks_dv")] } },
            { "name": "Stone Hide", "type": "pf1-kingdom-sheet.special",
              "system": { "changes": [change("3", "pf1ks_dv"), change("@acr / 2", "pf1ks_om")] } },
        ],
    });
    let text = actor.to_string();
    assert_eq!(
        figures(&text, "hp current_hp dv om size morale tactics"),
        json!([[22, 22, 20, 9, "small", -1, ["Taunt"]]])
    );
    assert!(Source::new("a", text).armies().unwrap().doubts[0][0].contains("@acr / 2"));
}

#[test]
fn armies_that_give_different_figures_are_not_merged_in_silence() {
    assert_eq!(figures("Orcs\nACR 2\n\nImps\nhp 5; DV 11", "name hp"), json!([["Orcs", 11], ["Imps", 5]]));
    assert!(with("\nRabble\nMorale -2").1.contains("what stands under \"Rabble\""));
    assert_eq!(figures(r#"{"Bats": {"acr": 2}, "Owls": {"acr": 3}}"#, "name"), json!([["Bats"], ["Owls"]]));
}
