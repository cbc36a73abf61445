//! Shipped levels, the campaign and skirmishes, played to their ends.

use std::sync::Arc;

use hexmarch::{
    files::{Playable, SHIPPED, level_as_text},
    game::{
        Audience, Order,
        campaign::Outcome,
        gm::{Mind, Override},
    },
    level::{Level, RuleSet, SideId, TeamId},
    map::Marcher,
    simulation::play_level,
    skirmish::Skirmish,
};
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::{
    commands::{json_of, run},
    support::{Table, read_level, read_save, save_text},
};

#[test]
fn every_shipped_level_plays_to_an_end_under_simulate() {
    for shipped in SHIPPED {
        let played = json_of(&[], &format!("simulate {} --games 2 --seed 1", shipped.id));
        let level = shipped.level();
        let wins: u64 = level.teams().map(|team| played["wins"][team.0].as_u64().unwrap()).sum();
        assert_eq!((&played["games"], wins + played["draws"].as_u64().unwrap()), (&json!(2), 2), "{}", shipped.id);
        assert!(!level.setup().options.strategy_damage);
    }
    assert!(run(&[], "simulate three-bridges --players warlord").unwrap_err().contains("has 2 sides"));
}

#[test]
fn every_player_finishes_every_kind_of_skirmish_in_a_game_that_replays() {
    for (seed, (&mind, &rules, fog)) in (0..).zip(iproduct!(Mind::ALL, RuleSet::ALL, [false, true])) {
        let sides = 2 + seed as usize % 3;
        let level = Arc::new(
            Level::new(Skirmish { seed, size: [13, 11], sides, armies: Some(3 * sides), rules, fog }.setup().unwrap())
                .unwrap(),
        );
        let minds = [mind, Mind::Warlord, mind, Mind::Captain];
        let game = play_level(&level, &minds, seed).unwrap().game;
        read_save(&save_text(&game)).unwrap().replay().unwrap();
        assert_eq!(game.snapshot(), play_level(&level, &minds, seed).unwrap().game.snapshot(), "a seed gives one game");
    }
}

#[test]
fn the_warlord_beats_random_play() {
    for seed in 0..6 {
        let level = Arc::new(Level::new(Skirmish { seed, ..Skirmish::default() }.setup().unwrap()).unwrap());
        assert_eq!(
            play_level(&level, &[Mind::Random, Mind::Warlord], seed).unwrap().outcome,
            Outcome::Victory(TeamId(1))
        );
    }
}

#[test]
fn a_skirmish_of_any_shape_is_a_sound_level_whose_sites_can_all_be_reached() {
    for (seed, (size, sides)) in (0..).zip(iproduct!([[6, 6], [6, 40], [17, 12], [40, 30]], 2..=6)) {
        let armies = [sides, 4 * sides + 1, 300][seed as usize % 3];
        let text = level_as_text(
            &Skirmish { seed, size, sides, armies: Some(armies), ..Skirmish::default() }.setup().unwrap(),
        );
        let level = read_level(&text).unwrap_or_else(|faults| panic!("{size:?}, {sides} sides: {faults}"));
        let setup = level.setup();
        assert_eq!((setup.armies.len(), setup.sides.len()), (armies, sides));
        let places = setup.sites.iter().map(|site| site.at).chain(setup.armies.iter().map(|placed| placed.at)).unique();
        for place in places {
            assert!(
                Marcher::fresh(level.map(), place, 2).route_to(setup.sites[0].at, &Default::default()).is_some(),
                "{size:?}, {sides} sides"
            );
        }
    }
    assert!(run(&[], "generate --size 600x20 -o level.ron").unwrap_err().contains("from 6 to 512"));
}

#[test]
fn two_sides_have_the_same_armies_and_the_same_marches_to_make() {
    for seed in 0..10 {
        let level = Level::new(
            Skirmish { seed, size: [20 + seed as usize, 14 + seed as usize], ..Skirmish::default() }.setup().unwrap(),
        )
        .unwrap();
        let [west, east] = [0, 1].map(|side| {
            let armies = level.placements().filter(|placed| level.side_named(&placed.side) == Some(SideId(side)));
            let days =
                |from, to| Marcher::fresh(level.map(), from, 1).route_to(to, &Default::default()).unwrap().total_days();
            let marches = |from| level.setup().sites.iter().map(|site| days(from, site.at)).sorted().collect_vec();
            armies.map(|placed| (placed.army.kind.clone(), marches(placed.at))).collect_vec()
        });
        assert_eq!(west, east, "seed {seed}");
    }
}

#[test]
fn the_campaign_has_five_chapters_that_can_be_won_one_after_another() {
    let (mut level, mut chapters) = (Playable::open("fords-of-sarn".as_ref()).unwrap().level().clone(), 1);
    loop {
        let games = (0..20).map(|seed| play_level(&level, &[Mind::Warlord, Mind::Recruit], seed).unwrap());
        let won = games
            .into_iter()
            .find(|played| played.outcome == Outcome::Victory(TeamId(0)))
            .unwrap()
            .game
            .view(Audience::Gm);
        let Some(sequel) = won.sequel() else { break };
        level = Arc::new(
            Level::new(won.carry_over(Playable::open(sequel.as_ref()).unwrap().level().setup().clone())).unwrap(),
        );
        chapters += 1;
    }
    assert_eq!(chapters, 5);
}

#[test]
fn survivors_carry_over_with_their_gains_and_the_fallen_do_not() {
    let first = [
        r#"Blue Guard 1.1 dv: 16, current_hp: 9, morale: 3, gained: ["Taunt"]"#,
        r#"Blue Doomed 1.1 commander: (name: "Maren", leadership: 6, boons: ["Defensive Tactics"])"#,
        "Blue Hired 1.1",
        "Red Foe 3.1",
    ];
    let mut table = Table::on_map("...", &first, "");
    table.game.seat_a_gm();
    table.game.apply(Order::Gm(Override::Remove(table.id("Doomed")))).unwrap();
    table.game.answer(hexmarch::game::Reply::No).unwrap();
    let second = ["Blue Guard 2.1", "Blue Doomed 1.1", "Blue Fresh 1.1", "Red Foe 3.1"];
    let next = Table::on_map("...", &second, r#"carried_over: ["Guard", "Doomed"]"#).game.level().setup().clone();

    let next = Table::new(Arc::new(Level::new(table.view().carry_over(next)).unwrap()));

    assert_eq!(next.view().forces.values().map(|force| &*force.name).collect_vec(), ["Guard", "Fresh", "Foe", "Hired"]);
    let guard = next.army("Guard");
    assert_eq!((guard.hp, guard.morale.get(), guard.kit.tactics.len(), next.at("Hired")), (27, 3, 1, "2.1".into()));
    assert_eq!(
        guard.kit.dv(&next.view().boons(next.id("Guard"))).total(),
        18,
        "the spared commander leads it, and her boon comes on top"
    );
}
