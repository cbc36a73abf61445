//! What is called best, and what the computer weighs.

use egui::Key;
use hexmarch::{
    ai::Player,
    game::{Audience, Game, News, Order, Settings, armies::BattleNews, gm::Mind, heroes::MusterOrder},
    level::{Options, QuickBattle, SideId, TeamId},
    odds::{Odds, Question, best, work_out},
    rules::Strategy,
    simulation::play_level,
};
use itertools::Itertools;

use crate::support::{App, Table, army, bytes_allocated, read_level};

const DEFENDERS: SideId = SideId(1);

/// Behind their walls the defenders can hardly be hurt before night, unless they come out to win.
fn town(armies_a_side: usize) -> Game {
    let options = Options { nightfall: Some(6), ..Options::default() };
    let line_up = |name: &'static str, om| {
        (0..armies_a_side).map(move |number| army(&format!("{name} {number}")).with(|army| army.om = Some(om)))
    };
    let ground = QuickBattle { defense: 2, options, ..QuickBattle::default() };
    let level = Table::battle_on(ground, line_up("Raiders", 7), line_up("Wardens", 5)).game.level().clone();
    Game::new(level, Settings { computers: [(SideId(0), Mind::Recruit)].into(), ..Settings::default() })
}

fn by_strategy(game: &Game, team: TeamId) -> Vec<Option<Odds>> {
    let battle = game.view(Audience::Gm).rehearse_battle().unwrap().held();
    let question = |&strategy: &Strategy| {
        let mut held = battle.clone();
        for army in battle.parties().iter().positions(|party| party.team == team) {
            held.hold(army, |plan| plan.strategy = strategy);
        }
        Question::Armies(held, team)
    };
    work_out(&Strategy::ALL.iter().map(question).collect_vec(), |_| true)
}

#[test]
fn holding_until_night_is_success_for_a_defender_and_not_for_an_attacker() {
    for armies_a_side in [1, 2] {
        let answers = by_strategy(&town(armies_a_side), TeamId(1));
        let [defensive, reckless] = [0, 4].map(|strategy| answers[strategy].clone().unwrap());
        assert!(reckless.win > defensive.win + 0.1 && defensive.held > 0.7, "{answers:?}");
        assert_eq!(best(&answers), Some(Strategy::Defensive as usize));

        let attacking = by_strategy(&town(armies_a_side), TeamId(0));
        assert_eq!(best(&attacking), Some(Strategy::Reckless as usize));
        assert!(attacking.iter().flatten().all(|odds| odds.success() == odds.win));
    }
}

#[test]
fn a_lead_that_sampling_could_explain_is_not_called_best() {
    let sampled =
        |win, held| Some(Odds { win, held, neither: held, defends: true, samples: Some(100), ..Odds::default() });
    assert_eq!(best(&[sampled(0.50, 0.0), sampled(0.55, 0.0)]), None);
    assert_eq!(best(&[sampled(0.05, 0.95), sampled(0.70, 0.29)]), Some(1), "equally safe, it wins more often");
}

#[test]
fn the_track_and_the_hint_both_tell_the_defenders_to_hold() {
    for armies_a_side in [1, 2] {
        let view = town(armies_a_side).view(Audience::Side(DEFENDERS));
        for seed in 0..5 {
            let advice = Player::new(DEFENDERS, Mind::Warlord, seed).advice(&view);
            // The enemy is expected to strike the first, so a second may be bold at no risk.
            assert_eq!(advice[0].1.strategy, Strategy::Defensive, "{advice:?}");
        }
    }
    let mut app = App::playing(town(1));
    app.expect("win · hold until night · lose");
    app.press(Key::Num1);
    app.expect("Chosen · best");
}

#[test]
fn the_computer_counts_a_caster_as_the_level_does() {
    let orders = |caster_points: i32, with_host: bool| {
        let level = read_level(&format!(
            r#"(version: 1, title: "Ford", rules: "heroes", map: (terrain: ["...."]), heroes: (caster_points: {caster_points}),
            sides: [(name: "Us"), (name: "Them")], objectives: [(team: "Us", goal: DestroyEnemy), (team: "Them", goal: DestroyEnemy)],
            hosts: [(side: "Us", at: "1.1", name: "Ours", points: 4,
                     heroes: [(name: "Ana", level: 9), (name: "Ode", level: 7, caster: true, with_host: {with_host})]),
                    (side: "Them", at: "2.1", name: "Theirs", points: 22)])"#
        ));
        let view = Game::new(level.unwrap(), Settings::default()).view(Audience::Side(SideId(0)));
        let mut warlord = Player::new(SideId(0), Mind::Warlord, 1);
        let attacks = warlord.moves(&view).iter().any(|planned| planned.motive == hexmarch::ai::Motive::Attack);
        (attacks, matches!(warlord.errand(&view), Some(Order::Muster(MusterOrder::Place { .. }))))
    };
    assert_eq!([orders(1, true).0, orders(30, true).0], [false, true], "it attacks only if the caster makes it strong");
    assert_eq!(
        [orders(1, false).1, orders(0, false).1],
        [true, false],
        "a caster who adds nothing stays with the party"
    );
}

#[test]
fn a_battle_ten_times_as_long_is_ten_times_the_work_for_computer_players() {
    let work_a_phase = |hp: i32| {
        let wall = |name| army(name).with(|army| (army.hp, army.dv) = (Some(hp), Some(40)));
        let level = Table::battle([wall("Oak")], [wall("Stone")]).game.level().clone();
        let mut played = None;
        let work = bytes_allocated(|| played = play_level(&level, &[Mind::Warlord; 2], 1).ok());
        let game = played.unwrap().game;
        let view = game.view(Audience::Gm);
        let phases = game.seen(&view).filter(|report| matches!(report.news, News::Battle(BattleNews::PhaseBegan(_))));
        work / phases.count()
    };
    let (short, long) = (work_a_phase(15), work_a_phase(150));
    assert!(long * 10 < short * 12, "{short} bytes a phase, and then {long}");
}
