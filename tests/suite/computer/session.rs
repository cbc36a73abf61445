//! The computer in a game with people.

use hexmarch::{
    files::{Shelf, Shipped, guided_settings},
    game::{
        Audience, Awaiting, Game, News, Order, Settings,
        armies::Plan,
        campaign::{ForceId, Outcome},
        gm::Mind,
    },
    level::{SideId, TeamId},
    play::{Pace, Session},
    rules::Strategy,
};
use tempfile::TempDir;

use crate::support::{Table, army, hex};

const RED: SideId = SideId(1);

fn against_a_warlord(table: &Table, gm: bool) -> (Session, TempDir) {
    let (folder, settings) =
        (TempDir::new().unwrap(), Settings { gm, computers: [(RED, Mind::Warlord)].into(), ..Settings::default() });
    (
        Session::new(Game::new(table.game.level().clone(), settings), None, &Shelf { folder: folder.path().into() }),
        folder,
    )
}

fn run_until(session: &mut Session, mut done: impl FnMut(&Session) -> bool) {
    for _ in 0..60_000 {
        if done(session) {
            return;
        }
        session.keep_going();
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the game stands at {:?}", session.awaiting());
}

const PRIZE: &str = r#"sites: [(name: "Prize", kind: "town", at: "8.1")], objectives: [(team: "Red", goal: All([Hold(sites: ["Prize"]), LastUntil(9)]))]"#;

#[test]
fn its_turn_in_fog_shows_only_what_the_person_may_see_and_cannot_be_undone() {
    let table = Table::on_map("..........", &["Blue A 1.1", "Red B 10.1"], &format!("options: (fog: true), {PRIZE}"));
    let (mut session, _folder) = against_a_warlord(&table, false);
    session.order(Order::EndTurn).unwrap();
    assert!(session.view.check(&Order::EndTurn).unwrap_err().0.contains("The computer is playing Red"));
    run_until(&mut session, |session| {
        assert_eq!((session.view.audience, session.view.forces.len()), (Audience::Side(SideId(0)), 1));
        assert!(!session.latest.iter().any(|report| matches!(report.news, News::Marched { .. })));
        session.view.day == 2
    });
    assert!(session.can_undo().is_err());
}

#[test]
fn a_gm_takes_back_the_computers_turn_with_the_order_before_it() {
    let table = Table::on_map("..........", &["Blue A 1.1", "Red B 10.1"], PRIZE);
    let (mut session, _folder) = against_a_warlord(&table, true);
    session.order(Order::EndTurn).unwrap();
    run_until(&mut session, |session| session.view.day == 2);
    let state =
        |session: &Session| (session.view.day, session.view.turn, session.view.forces[&table.id("B")].hex.to_string());
    assert_eq!(state(&session), (2, SideId(0), "8.1".into()));
    session.undo().unwrap();
    assert_eq!(state(&session), (1, SideId(0), "10.1".into()));
    session.redo().unwrap();
    assert_eq!(state(&session), (2, SideId(0), "8.1".into()));
}

#[test]
fn it_picks_unseen_as_a_person_rolls_and_can_be_handed_the_rest() {
    let table = Table::battle([army("A"), army("B")], [army("X"), army("Y")]);
    let (mut session, _folder) = against_a_warlord(&table, false);
    assert_eq!(session.view.battle.as_ref().unwrap().still_to_pick, [SideId(0)]);
    session.order(Order::Fight).unwrap();
    run_until(&mut session, |session| session.view.field().unwrap().1.phase == hexmarch::rules::Phase::Melee(2));
    let plan = |session: &Session, name| session.view.field().unwrap().1.fighters[&table.id(name)].plan;
    assert_eq!((plan(&session, "X"), plan(&session, "A")), (None, Some(Default::default())));

    session.fight(Pace::HandedOver(SideId(0)), Order::Fight);
    run_until(&mut session, |session| session.awaiting() == Awaiting::Aftermath);
    assert!(plan(&session, "A").unwrap().target.is_some());
}

#[test]
fn the_guided_battle_is_won_at_any_strategy_with_or_without_the_archers() {
    let (folder, level) = (tempfile::tempdir().unwrap(), Shipped::named("first-command".as_ref()).unwrap().level());
    for (&strategy, marchers) in itertools::iproduct!(&Strategy::ALL[1..], [1, 2]) {
        let game = Game::new(level.clone(), guided_settings(&level).unwrap());
        let mut session = Session::new(game, None, &Shelf { folder: folder.path().into() });
        while session.view.outcome().is_none() {
            let (view, armies) = (session.view.clone(), (0..marchers).map(ForceId));
            match view.awaiting {
                Awaiting::Marches(_) => {
                    let goal = hex(if view.day == 1 { "5.4" } else { "8.4" });
                    let march = |force| {
                        Some(Order::March {
                            force,
                            route: view.route(&view.forces[&force], goal).ok()?.path[1..].to_vec(),
                        })
                    };
                    session.orders(armies.filter_map(march).chain([Order::EndTurn]).collect());
                }
                Awaiting::BattleOrders(_) => {
                    session.orders(
                        armies.map(|army| Order::Plan { army, plan: Plan { strategy, ..Plan::default() } }).collect(),
                    );
                    session.fight(Pace::ToTheEnd, Order::Fight);
                    run_until(&mut session, |session| session.awaiting() == Awaiting::Aftermath);
                }
                _ => session.order(Order::LeaveField).unwrap(),
            }
            run_until(&mut session, |session| !session.computer_has_the_move());
        }
        assert_eq!(
            (session.view.outcome(), session.view.day <= 4),
            (Some(Outcome::Victory(TeamId(0))), true),
            "{strategy}, {marchers}"
        );
    }
}

#[test]
fn a_later_chapter_is_on_the_disk_before_its_first_order() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    for (id, saves) in [("three-bridges", 0), ("wolfswood", 1)] {
        let level = Shipped::named(id.as_ref()).unwrap().level();
        drop(Session::new(Game::new(level, Settings::default()), None, &shelf));
        assert_eq!(shelf.list().len(), saves);
    }
}
