//! Odds, against arithmetic done by hand and against the battle steps themselves.

use hexmarch::{
    game::{Audience, Order, armies::Rehearsal, gm::Override, heroes::Word},
    level::{Options, QuickBattle, SideId, TeamId},
    odds::{HostBattle, Odds, Question, duel, sample, work_out},
    rules::{Light, Strategy, Weather},
};
use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};
use serde_json::json;

use crate::{
    commands::json_of,
    heroes,
    support::{Table, army, hex},
};

const A: TeamId = TeamId(0);

fn rehearsal(table: &Table) -> Rehearsal {
    table.view().rehearse_battle().unwrap().held()
}

fn answer(question: Question) -> Odds {
    work_out(&[question], |_| true).remove(0).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

#[test]
fn a_duel_to_the_first_blow_counts_setbacks_and_nightfall() {
    let frail = |name| army(name).hp(1);
    let dusk = QuickBattle { options: Options { nightfall: Some(2), ..Options::default() }, ..QuickBattle::default() };
    let odds = duel(&rehearsal(&Table::battle_on(dusk, [frail("A")], [frail("B")])), A).unwrap();

    // Each hits on 11 to 20. After a miss on 2 to 10 it tries again, and after a natural 1 it cannot.
    let (first, second, never) = (0.5, 0.45 * 0.5, 0.05 + 0.45 * 0.5);
    assert_near(odds.win, first * 0.5 + second * never, 1e-12);
    assert_near(odds.wiped_out, first * first + second * second, 1e-12);
    assert_near(odds.neither - odds.wiped_out, never * never, 1e-12);
    assert_near(odds.length, 1.25, 1e-12);
}

/// Entries that leave a duel exact.
const STEADY: [&str; 14] = [
    "Rend",
    "Breath Weapon",
    "Flurry of Blows",
    "Hold the Line",
    "Mindless",
    "Grab",
    "Trip",
    "Swarm",
    "Bravery 3",
    "Merciless",
    "Rock Throwing",
    "Invisibility",
    "Triage",
    "Sneak Attack",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sampled_odds_agree_with_exact_ones(
        sides in [0, 1].map(|_| (1..9_i32, 1..=100_i32, -4..=4_i32, any::<bool>(), 0..5_usize, subsequence(&STEADY[..], 0..3))),
        (defense, nightfall, weather, light, strategy_damage) in (0..5_i32, proptest::option::of(1..12_u32), 0..8_usize, 0..4_usize, any::<bool>()),
    ) {
        let [a, b] = [0, 1].map(|side| {
            let (acr, share, morale, ranged, _, entries) = &sides[side];
            army(["A", "B"][side]).morale(*morale).has(entries).with(|army| {
                (army.acr, army.ranged) = (acr.to_string().parse().ok(), *ranged);
                army.current_hp = Some((army.max_hp() * share / 100).max(1));
            })
        });
        let options = Options { nightfall, strategy_damage, ..Options::default() };
        let ground = QuickBattle { defense, weather: Weather::ALL[weather], light: Light::ALL[light], options, ..QuickBattle::default() };
        let mut battle = rehearsal(&Table::battle_on(ground, [a], [b]));
        (0..2).for_each(|army| battle.hold(army, |plan| plan.strategy = Strategy::ALL[sides[army].4]));

        let (exact, sampled) = (duel(&battle, A).unwrap(), sample(&battle, A, 1, 100_000).unwrap());

        let within = 2.0 * sampled.margin() + 0.002;
        assert_near(exact.win + exact.lose + exact.neither, 1.0, 1e-9);
        for (exact, sampled) in [(exact.win, sampled.win), (exact.lose, sampled.lose), (exact.wiped_out, sampled.wiped_out)] {
            assert_near(sampled, exact, within);
        }
        assert_near(sampled.length, exact.length, 0.08 * exact.length);
        for (exact, sampled) in exact.losses.iter().zip(&sampled.losses) {
            assert_near(exact.bars.iter().sum(), 1.0, 1e-9);
            assert_near(sampled.mean, exact.mean, 0.04 * f64::from(exact.of));
        }
    }
}

#[test]
fn a_rehearsal_is_fought_as_the_real_battle_is() {
    let line_ups = || {
        let ours = [army("A").has(&["Poison", "Fear"]), army("B").ranged().hp(12).has(&["Ferocity"])];
        Table::battle(ours, [army("C").has(&["Regeneration 2", "Hold the Line"]), army("D").has(&["Paralysis"])])
    };
    let (level, battle) = (line_ups().game.level().clone(), rehearsal(&line_ups()));
    for seed in 0..20 {
        let (mut real, mut rehearsed) = (
            hexmarch::game::Game::new(level.clone(), hexmarch::game::Settings { seed, ..Default::default() }),
            battle.perform(seed),
        );
        while rehearsed.fight() {
            real.apply(Order::Fight).unwrap();
            let hp: Vec<_> = real.view(Audience::Gm).armies.values().map(|army| army.hp).collect();
            assert_eq!(hp, (0..4).map(|army| rehearsed.hp_left(army)).collect::<Vec<_>>());
        }
        real.apply(Order::Fight).unwrap();
        assert_eq!(real.view(Audience::Gm).battle.unwrap().result, Some(rehearsed.winner()));
    }
}

#[test]
fn whatever_depends_on_the_course_of_the_battle_is_sampled() {
    for entry in ["Poison", "Fast Healing 2", "Bloodied but Unbroken", "Ferocity", "Energy Drain"] {
        assert_eq!(duel(&rehearsal(&Table::battle([army("A").has(&[entry])], [army("B")])), A), None, "{entry}");
    }
    let odds = answer(Question::Armies(rehearsal(&Table::battle([army("A"), army("B")], [army("C"), army("D")])), A));
    assert!(odds.samples == Some(10_000) && odds.margin() < 0.01);
    assert_near(odds.win, odds.lose, 0.03);
}

#[test]
fn armies_that_barely_hurt_each_other_or_heal_it_all_still_get_an_answer() {
    let walled = |name| army(name).with(|army| army.dv = Some(60));
    let odds = duel(&rehearsal(&Table::battle([walled("A")], [walled("B")])), A).unwrap();
    assert!(odds.length > 300.0 && odds.win > 0.45);

    let troll = |name| walled(name).has(&["Fast Healing 10"]);
    let odds = sample(&rehearsal(&Table::battle([troll("A")], [troll("B")])), A, 0, 20_000).unwrap();
    assert_eq!(odds.neither, 1.0, "night falls on a stalemate");
}

#[test]
fn odds_from_the_map_count_walls_and_high_ground_and_no_hidden_army() {
    let site = r#"sites: [(name: "Fort", kind: "town", at: "2.1", holder: "Red")]"#;
    let table = Table::on_map(".h.", &["Blue A 1.1", "Red B 2.1", "Red Lurkers 2.1 ;hidden: true"], site);
    let seen =
        table.game.view(Audience::Side(SideId(0))).rehearse_attack(&[table.id("A")], hex("1.1"), hex("2.1")).unwrap();

    let same = Table::battle_on(QuickBattle { defense: 4, ..QuickBattle::default() }, [army("A")], [army("B")]);
    assert_eq!(duel(&seen.held(), A).unwrap().win, duel(&rehearsal(&same), A).unwrap().win);
}

#[test]
fn a_level_or_its_gm_turns_the_odds_off() {
    let mut table = Table::on_map("..", &["Blue A 1.1", "Red B 2.1"], "options: (no_odds: true)");
    assert!(!table.view().shows_odds());
    table.game.seat_a_gm();
    table.order(Order::Gm(Override::Odds(true)), &[]);
    assert!(table.view().shows_odds() && !table.game.view(Audience::Players).shows_odds());
}

#[test]
fn hosts_have_exact_odds_for_each_hero_bonus_from_any_round() {
    let mut table = heroes::battle("points: 14", "points: 16");
    for dice in [[1, 20], [1, 20], [20, 1], [20, 1], [20, 1]] {
        table.order(Order::Call(Word::Neither), &dice);
    }
    let battle = HostBattle::at_hand(&table.view(), A).unwrap();
    let percent = |bonus| format!("{:.1}", 100.0 * answer(Question::Hosts(battle.favouring(bonus))).win);
    assert_eq!([Some(A), None, Some(TeamId(1))].map(percent), ["87.9", "38.1", "4.2"]);
}

#[test]
fn the_command_gives_the_same_figures() {
    let files = [("a", "Name: A\nACR: 5"), ("b", "Name: B\nACR: 5")];
    let printed = json_of(&files, "odds a b --defense 2 --strategy reckless,standard");
    let mut battle =
        rehearsal(&Table::battle_on(QuickBattle { defense: 2, ..QuickBattle::default() }, [army("A")], [army("B")]));
    battle.hold(0, |plan| plan.strategy = Strategy::Reckless);
    assert_near(printed["a"].as_f64().unwrap(), duel(&battle, A).unwrap().win, 1e-12);
    assert_eq!((&printed["exact"], &printed["margin"]), (&json!(true), &json!(0.0)));

    let even = json_of(&[], "odds --heroic 1000 1000");
    assert_near(even["a"].as_f64().unwrap(), 0.5, 1e-9);
    assert!(json_of(&[], "odds --heroic 10 12 --bonus a")["a"].as_f64().unwrap() > 0.5 && even["exact"] == true);
}
