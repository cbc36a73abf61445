//! Every entry with an effect, in a battle fought with it and without it.

use hexmarch::{
    game::{
        Awaiting, News, Order, Purpose, Reply,
        armies::{BattleNews, Happening, Plan},
        campaign::ForceId,
        gm::Override,
    },
    level::{QuickBattle, TeamId},
    rules::{Catalogue, Script},
};
use itertools::Itertools;

use crate::support::{Table, army};

/// Entry | what else there is | hp dealt / hp taken by the attacker, and any status, or else the bonus of each named check.
///
/// Two ACR 5 armies fight until two Melee phases are over, and use their first tactic and power. Offense checks roll 19, other
/// d20s 2, and small dice 3, so with no entry the outcome is 18/18. What follows `!` is the defender's.
const CASES: &str = "
Cautious Combat | | 14/18
Cavalry Experts | Mounts | 26/14
Defensive Wall | | 14/14
Dirty Fighters | | 24/18
Expert Flankers | | 22/22
False Retreat | | 15/12
Full Defense | | 10/10
Relentless Brutality | | 26/26
Siegebreaker | !Siege Engines | 18/20
Sniper Support | Ranged Weapons | 31/18
Spellbreaker | !Spellcasting 1 | 16/18
Taunt | | 22/14
Withdraw | | 14/22
Bloodied but Unbroken | | 20/18
Bonus Tactic (Full Defense) | | 10/10
Defensive Tactics | | 18/14
Flexible Tactics | Taunt, tactic check | [5]
Hit and Run | | 9/9
Hold the Line | rout check | [0, 0]
Loyalty | rout check | [2]
Merciless | !Withdraw, block check | [1]
Sharpshooter | Ranged Weapons, walls | 21/18
Triage | | 14/16
Healing Potions | | 0/-2
Improved Armor | | 18/16
Magic Armor | Improved Armor | 18/14
Improved Weapons | | 20/18
Magic Weapons | Improved Weapons, !Significant Defense | 22/18
Mounts | | 22/14
Ranged Weapons | | 27/18
Siege Engines | walls | 21/18
Dim light | | 16/16
Darkness | | 20/20
Fog | | 8/8
Sandstorm | | 8/8
Rain | Ranged Weapons | 23/18
Snow | Ranged Weapons | 10/8
Strong Wind | Ranged Weapons | 25/18
Severe Wind | Ranged Weapons | 23/18
Windstorm | Ranged Weapons | 18/18
Advantageous terrain | | 14/18
Battlefield advantage | | 22/14
Animal Companion | | 20/18
Pounce | | 20/18
Powerful Charge | | 20/18
Trample | | 20/18
Shield Ally | | 18/16
Mount | | 20/16
Rake | | 20/18
Rend | | 20/18
Bravery +3 | rout check | [3]
Inspire Courage | | 20/18
Spellcasting 2 | | 33/14
Ki Pool | !Significant Defense | 18/18
Tactician | Mounts | 26/14
Aquatic | | 14/18
Favored Enemy (elves) | | 20/18
Flurry of Blows | | 21/18
Light Sensitivity | Bright light | 16/20
Light Blindness | Bright light | 14/22
Mobility (plains) | | 20/18
Order | Challenge | 22/16
Rock Catching | !Rock Throwing | 18/29
Significant Defense | | 18/0
Sneak Attack | Expert Flankers | 24/22
Spell Resistance | !Spellcasting 1 | 16/12
Track | Fog | 12/8
Trap Sense | Siegebreaker, !Siege Engines, wrecking check | [7]
Channel Positive Energy | | 14/8
Channel Negative Energy | | 24/18
!Grab | rout check | [-2]
Trip | | 20/18
Invisibility | | 22/14
Breath Weapon | | 36/18
Rock Throwing | | 31/18
Immunity (poison) | !Poison | 18/18
Divine Health | !Disease | 18/18
Plant | !Paralysis | 18/18
Construct | !Poison | 18/18
Undead | !Fear | 18/14
!Fiend | Smite Evil | 22/18
Animal | !Unnatural Aura, one phase | 9/9 Afraid
Aura of Courage | rout check | []
Mindless | rout check | []
Low-Light Vision | Dim light | 18/16
Darkvision | Darkness | 24/14
Blindsense | Darkness | 22/16
Blindsight | Darkness | 24/14
Evasion | !Spellcasting 2 | 14/30
Favored Terrain | Advantageous terrain | 16/18
Poison Resistance 4 | !Poison | 18/19 Bleeding
Incorporeal | | 20/0
Swarm | | 18/8
Climb | walls | 12/18
Earth Glide | walls | 18/18
Teleportation | walls | 18/18
Flight | | 9/9
Burrow | walls | 9/9
Fast Healing 4 | | 18/14
Regeneration 6 | | 18/12
Alchemy | | 9/8
Hex | | 18/16
Create Spawn | !dying | 9/-1
Bleed | | 21/18 Bleeding
Paralysis | | 19/18 Pinned
Vortex | Amphibious, !Amphibious, Water | 19/18 Pinned
Energy Drain | | 19/17 Drained
Fear | one phase | 9/9 Afraid
Unnatural Aura | !Animal, one phase | 9/9 Afraid
Disease | | 18/18 Diseased
Challenge | | 22/18
Combat Style | Ranged Weapons | 28/18
Create Sandstorm | | 10/10
Hunter's Bond | | 20/18
Judgment | | 20/18
Rage | | 22/20
Smite Evil | !Undead | 18/18
Weapon Specialization | | 20/18
Wild Shape | Spellcasting 2 | 18/18
Ferocity | dying | 14/22
";

/// These act away from battle, and are tested in `campaign.rs`.
const ON_THE_MAP: [&str; 4] = ["Live off the Land", "Amphibious", "Mercy", "Cannibalize"];
const CHECKS: [(&str, Purpose); 4] = [
    ("rout check", Purpose::Rout),
    ("tactic check", Purpose::Tactic),
    ("block check", Purpose::Block),
    ("wrecking check", Purpose::Wrecking),
];

fn cases() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    CASES.trim().lines().map(|line| line.split('|').map(str::trim).collect_tuple().unwrap())
}

fn line_up(words: &[&str]) -> Table {
    let has = |word: &str| words.contains(&word);
    let side = |name: &str, mark: &str| {
        let own =
            words.iter().filter_map(|word| word.strip_prefix(mark)).filter(|word| !word.starts_with('!')).collect_vec();
        let hp = [("dying", 5), ("rout check", 12)]
            .into_iter()
            .find(|(word, _)| own.contains(word))
            .map_or(100, |(_, hp)| hp);
        army(name).with(|army| (army.hp, army.kind) = (Some(200), name.to_lowercase())).hp(hp).has(&own)
    };
    let ground = QuickBattle {
        terrain: [("Advantageous terrain", 'h'), ("Water", '~')]
            .into_iter()
            .find(|(word, _)| has(word))
            .map(|(_, letter)| letter),
        defense: if has("walls") { 4 } else { 0 },
        weather: words.iter().find_map(|word| word.parse().ok()).unwrap_or_default(),
        light: words.iter().find_map(|word| word.parse().ok()).unwrap_or_default(),
        ..QuickBattle::default()
    };
    let mut table = Table::battle_on(ground, [side("Orcs", "")], [side("Elves", "!")]);
    if has("Battlefield advantage") {
        table.game.seat_a_gm();
        table.order(Order::Gm(Override::Advantage { team: TeamId(0), on: true }), &[]);
    }
    table
}

fn plan_for(table: &Table, army: ForceId, words: &[&str]) -> Plan {
    let view = table.view();
    let posture = view.posture(army).unwrap();
    let changes_its_mind = words.contains(&"tactic check") && posture.stance.bearing.engaged;
    let mut plan = Plan {
        tactic: posture
            .tactics()
            .iter()
            .find(|tactic| posture.may_use(tactic).is_ok() && !changes_its_mind)
            .map(|tactic| tactic.id),
        withdraw: words.contains(&["Withdraw", "!Withdraw"][army.0]),
        hit_and_run: posture.has(Script::HitAndRun),
        ..Plan::default()
    };
    posture.powers().iter().find(|power| power.ready).into_iter().for_each(|power| plan.toggle(power.id));
    plan
}

fn outcome(words: &[&str]) -> String {
    let (mut table, mut news, mut bonuses) = (line_up(words), Vec::new(), Vec::new());
    let (own, watched) = (table.id("Orcs"), CHECKS.iter().find(|check| words.contains(&check.0)).map(|check| check.1));
    let last =
        if words.contains(&"one phase") || matches!(watched, Some(Purpose::Rout | Purpose::Block)) { 1 } else { 2 };
    while matches!(table.game.awaiting(), Awaiting::BattleOrders(_))
        && table.view().field().unwrap().1.phase <= hexmarch::rules::Phase::Melee(last)
    {
        for name in ["Orcs", "Elves"] {
            table.plan(name, plan_for(&table, table.id(name), words));
        }
        let mut reports = table.game.apply(Order::Fight).unwrap();
        while let Awaiting::Die(question) = table.game.awaiting() {
            bonuses.extend(
                (Some(question.purpose) == watched && question.roller.force == Some(own)).then_some(question.bonus),
            );
            let face = match question.purpose {
                Purpose::Offense | Purpose::Wrecking => 19,
                _ if question.faces == 20 => 2,
                _ => 3,
            };
            reports = table.game.answer(Reply::Die(face)).unwrap();
        }
        news.extend(reports.iter().map(|report| report.news.clone()));
    }
    let (mut lost, mut statuses) = ([0, 0], Vec::new());
    for news in news {
        match news {
            News::Battle(
                BattleNews::Attack { target: army, damage, .. }
                | BattleNews::Effect { army, what: Happening::Suffers { damage, .. }, .. },
            ) => lost[army.0] += damage,
            News::Battle(BattleNews::Effect { army, what: Happening::Heals(hp), .. }) => lost[army.0] -= hp,
            News::Battle(BattleNews::Effect { what: Happening::Gains(status), .. }) => {
                statuses.push(format!(" {status}"))
            }
            _ => {}
        }
    }
    watched.map_or(format!("{}/{}{}", lost[1], lost[0], statuses.iter().unique().join("")), |_| format!("{bonuses:?}"))
}

#[test]
fn each_entry_changes_a_battle_as_its_line_says() {
    assert_eq!(outcome(&[]), "18/18");
    let fault = |(entry, others, expected): (&str, &str, &str)| {
        let others = others.split(", ").filter(|word| !word.is_empty()).collect_vec();
        let (with, without) = (outcome(&[&[entry], &others[..]].concat()), outcome(&others));
        (with != expected || without == expected)
            .then(|| format!("{entry}: {with} with it and {without} without, for {expected}"))
    };
    assert_eq!(cases().filter_map(fault).collect_vec(), [""; 0]);
}

#[test]
fn no_entry_with_an_effect_is_left_out() {
    let catalogue = Catalogue::standard();
    let names = cases().map(|case| case.0.trim_start_matches('!')).chain(ON_THE_MAP);
    let tested = names.map(|name| catalogue.find(name).unwrap().entry).collect_vec();
    let missing = catalogue.entries.iter().filter(|entry| !entry.effects.is_empty() && !tested.contains(entry));
    assert_eq!(missing.map(|entry| &*entry.name).collect_vec(), [""; 0]);
}
