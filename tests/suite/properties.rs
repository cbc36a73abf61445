//! What holds for any game.

use hexmarch::{
    chronicle,
    files::{SHIPPED, Source},
    game::{Audience, Game, Reply, Settings, View},
    level::{Level, Options, QuickBattle, SideId},
    rules::{Catalogue, Light, Morale, Weather},
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::{Table, army, random_order, read_save, save_text};

pub fn play(game: &mut Game, seed: u64, orders: usize, mut after_each: impl FnMut(&mut Game, bool)) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..orders {
        let view = game.view(Audience::Gm);
        let other = game.view([Audience::Players, Audience::Public, Audience::Side(SideId(1))][view.day as usize % 3]);
        for view in [&view, &other] {
            view.recent.iter().take(5).for_each(|report| drop(chronicle::line(view, &report.news)));
        }
        let Some(order) = random_order(&view, &mut dice) else { return };
        let accepted = game.apply(order).is_ok();
        while game.answer(Reply::Yes).is_ok() {}
        after_each(game, accepted);
    }
}

pub fn shipped(level: usize, seed: u64) -> Game {
    let mut setup = SHIPPED[level].level().setup().clone();
    setup.options.fog = seed.is_multiple_of(3);
    Game::new(Level::new(setup).unwrap().into(), Settings { seed, gm: true, ..Settings::default() })
}

/// Only an army in its last stand is on the map with no hp.
fn assert_in_range(view: &View) {
    for (id, army) in view.on_map().filter_map(|force| view.armies.get_key_value(&force.id)) {
        let bearing =
            view.field().filter(|(battle, _)| battle.result.is_none()).and_then(|(_, field)| field.bearings.get(id));
        assert!(
            (i32::from(bearing.is_none_or(|bearing| bearing.last_stand.is_none()))..=army.stats.max_hp())
                .contains(&army.hp)
        );
        assert!((Morale::LOWEST..=Morale::HIGHEST).contains(&army.morale.get()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_games_end_stay_in_range_undo_exactly_and_replay(level in 0..SHIPPED.len(), seed: u64) {
        let mut game = shipped(level, seed);
        let mut before = game.snapshot();
        play(&mut game, seed, 5_000, |game, accepted| {
            let (view, after) = (game.view(Audience::Gm), game.snapshot());
            assert_in_range(&view);
            assert!(view.on_map().filter_map(|force| view.hosts.get(&force.id)).all(|host| host.points() > 0));
if accepted {
game.undo().unwrap();
            }
            assert_eq!(game.snapshot(), before);
            if accepted {
                game.redo().unwrap();
            }
            assert_eq!(game.snapshot(), after);
            before = after;
        });
        prop_assert!(game.view(Audience::Gm).outcome().is_some());
        prop_assert!(game.replay().is_ok());
    }

    #[test]
fn battles_of_armies_with_random_entries_end_in_range(lists: [[usize; 9]; 4], seed: u64) {
let entries = &Catalogue::standard().entries;
let [a, b, c, d] = [0, 1, 2, 3].map(|index| army(&index.to_string()).has(&lists[index].map(|pick| &*entries[pick % entries.len()].name)));
let ground = QuickBattle {
defense: seed as i32 & 3,
weather: Weather::ALL[seed as usize % Weather::ALL.len()],
light: Light::ALL[(seed >> 8) as usize % Light::ALL.len()],
options: Options { veterans: true, strategy_damage: seed & 4 == 0, ..Options::default() },
..QuickBattle::default()
};
let mut game = Game::new(Table::battle_on(ground, [a, b], [c, d]).game.level().clone(), Settings { seed, ..Settings::default() });
play(&mut game, seed, 5_000, |game, _| assert_in_range(&game.view(Audience::Gm)));
prop_assert!(game.view(Audience::Gm).outcome().is_some());
prop_assert!(read_save(&save_text(&game)).unwrap().replay().is_ok());
}

#[test]
fn a_save_opens_as_the_same_game(level in 0..SHIPPED.len(), seed: u64, orders in 0..200_usize) {
        let mut game = shipped(level, seed);
        play(&mut game, seed, orders, |_, _| {});
        let mut loaded = read_save(&save_text(&game)).unwrap();
        for game in [&mut game, &mut loaded] {
            play(game, seed, 30, |_, _| {});
        }
        prop_assert_eq!(save_text(&loaded), save_text(&game));
    }

    #[test]
    fn a_save_with_any_number_changed_is_refused_or_plays_on(level in 0..SHIPPED.len(), seed: u64, edits: [(usize, u8); 12]) {
        let mut game = shipped(level, seed);
        play(&mut game, seed, seed as usize % 120, |_, _| {});
        let text = save_text(&game);
        let state = text.find("\nstate:").unwrap()..text.find("\nlog:").unwrap() + 2_000;
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).filter(|at| state.contains(at)).collect();
        for (place, number) in edits {
            let at = digits[place % digits.len()];
            if let Ok(mut game) = read_save(&format!("{}{}{}", &text[..at], number % 40, &text[at + 1..])) {
                play(&mut game, seed, 40, |_, _| {});
            }
        }
    }

    #[test]
    fn no_reader_panics_on_mangled_text(cuts: [(usize, u8); 3], noise in "[-0-9(),:\"\\[\\]−é\n ]{0,4}") {
        let block = "Name: A\nType: men (warrior 3)\nhp: 9/22\nOM: +3, ranged +5\nCommander: B (Cha +2, Leadership 7)\nBoons: x";
        for (clean, (at, length)) in [include_str!("../../levels/ember-coast.ron"), block].into_iter().flat_map(|text| cuts.map(|cut| (text, cut))) {
            let (start, end) = (clean.floor_char_boundary(at % clean.len()), clean.floor_char_boundary(at % clean.len() + usize::from(length % 9)));
            if let Err(faults) = Source::new("mangled", format!("{}{noise}{}", &clean[..start], &clean[end..])).document() {
                prop_assert!(faults.to_string().starts_with("mangled:"));
            }
        }
    }
}
