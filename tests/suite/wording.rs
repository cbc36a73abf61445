//! The screens say what is so, and their keys and clicks do what they say.

use std::sync::Arc;

use egui::{Key, Modifiers, PointerButton, Pos2};
use hexmarch::{
    chronicle::{goal_lines, loss_text},
    files::level_as_text,
    game::{Audience, Awaiting, Game, Order, Settings, armies::Upkeep, gm::Override},
    level::{Level, SideId, TeamId},
    rules::StatBlock,
};
use itertools::Itertools;

use crate::support::{App, Table, army, read_level};

fn played_by(table: &Table, gm: bool) -> App {
    App::playing(Game::new(table.game.level().clone(), Settings { gm, ..Settings::default() }))
}

/// The players' host is attacked, so it is the second in the battle.
fn defending_host(gm: bool) -> App {
    let level = read_level(
        r#"(version: 1, title: "Ford", rules: "heroes", map: (terrain: ["..."]), sides: [(name: "Them"), (name: "Us")],
        sites: [(name: "Dun", kind: "fort", at: "1.1", holder: "Us")],
        hosts: [(side: "Them", at: "1.1", name: "Theirs", points: 12, heroes: [(name: "Grak", level: 5)]),
                (side: "Us", at: "1.1", name: "Ours", points: 12, heroes: [(name: "Ana", level: 5)])])"#,
    );
    let mut game = Game::new(level.unwrap(), Settings { gm, ..Settings::default() });
    game.apply(Order::Gm(Override::Players(vec![SideId(1)]))).ok();
    game.apply(Order::EndTurn).unwrap();
    App::playing(game)
}

#[test]
fn keys_1_and_4_are_the_players_though_they_defend() {
    let mut app = defending_host(true);
    assert_eq!(app.view().clash().unwrap().1.ranks[0].team, TeamId(0));
    app.press(Key::Num1);
    let favoured = |report: &Arc<hexmarch::game::Report>| match &report.news {
        hexmarch::game::News::Host(hexmarch::game::heroes::HostNews::Round(round)) => {
            round.checks.iter().find(|(_, roll)| roll.bonus.total() == 12 + 5).map(|(team, _)| *team)
        }
        _ => None,
    };
    assert_eq!(app.session().latest.iter().find_map(favoured), Some(TeamId(1)));
    app.press(Key::Num4);
    assert_eq!(app.view().clash().unwrap().1.heroes_won, Some(TeamId(1)));
}

#[test]
fn a_heroes_fight_that_is_lost_says_who_won_it() {
    let mut app = defending_host(true);
    app.press(Key::Num5);
    app.press(Key::Space);
    app.expect("Reforming");
    app.expect("The heroes of Them have won");
}

#[test]
fn in_hot_seat_no_key_rolls_until_the_last_side_has_the_keyboard() {
    for mut app in [played_by(&Table::battle([army("Orcs")], [army("Elves")]), false), defending_host(false)] {
        let before = app.session().revision;
        [Key::Space, Key::R, Key::A].into_iter().for_each(|key| app.press(key));
        if app.view().field().is_some() {
            app.press(Key::H);
            app.expect(": Hint");
            [Key::A, Key::Escape].into_iter().for_each(|key| app.press(key));
        }
        assert_eq!((app.session().revision, &app.view().awaiting), (before, &Awaiting::BattleOrders(SideId(0))));
        app.press(Key::Enter);
        app.press(Key::Space);
        assert!(app.session().latest.iter().any(|report| report.news.is_detail()));
    }
}

#[test]
fn no_chord_does_what_its_bare_key_does_but_the_usual_ones() {
    let mut app = played_by(&Table::battle([army("Orcs")], [army("Elves")]), true);
    for modifiers in [Modifiers::CTRL | Modifiers::COMMAND, Modifiers::MAC_CMD | Modifiers::COMMAND, Modifiers::ALT] {
        for key in [Key::V, Key::W, Key::A, Key::P, Key::R, Key::Num1, Key::Space] {
            app.harness.key_press_modifiers(modifiers, key);
            app.harness.run_steps(3);
        }
    }
    assert!(app.session().revision == 0 && !app.state().projector.in_main_window && !app.state().projector.open);
}

/// The middle of the board, where a map of one hex is.
const BOARD: Pos2 = Pos2::new(541.0, 428.0);

fn click_the_board(app: &mut App, button: PointerButton) {
    app.harness.hover_at(BOARD);
    app.harness.run_steps(3);
    for pressed in [true, false] {
        app.harness.event(egui::Event::PointerButton { pos: BOARD, button, pressed, modifiers: Modifiers::NONE });
    }
    app.harness.run_steps(4);
}

#[test]
fn a_click_on_the_selected_army_leaves_it_selected_and_the_card_says_how_to_let_go() {
    let mut app = played_by(&Table::on_map(".", &["Blue Orcs 1.1"], ""), false);
    let selected = |app: &App| app.state().projector.attention.is_some();
    click_the_board(&mut app, PointerButton::Primary);
    assert!(selected(&app) && app.text().contains("Selected  Right-click to let go"));
    click_the_board(&mut app, PointerButton::Secondary);
    assert!(!selected(&app) && app.text().contains("Click to select"));
    click_the_board(&mut app, PointerButton::Primary);
    assert!(selected(&app));
}

#[test]
fn a_town_in_hills_is_said_to_give_all_that_it_does() {
    let town = r#"sites: [(name: "Dun", kind: "town", at: "1.1", holder: "Red")]"#;
    let mut app = played_by(&Table::on_map("h", &["Blue Orcs 1.1", "Red Elves 1.1"], town), false);
    app.harness.hover_at(BOARD);
    app.expect("Its holder has DV +4: +2 ");
    app.press(Key::Enter);
    app.expect("For Red, DV +4: +2 ");
}

#[test]
fn at_the_desk_derived_figures_follow_a_new_acr_and_stated_ones_stay() {
    let rerated = |change: fn(&mut StatBlock)| {
        let mut app = played_by(&Table::battle([army("Orcs").with(change)], [army("Elves")]), true);
        app.click("GM");
        for (old, new) in [("5", "12"), ("12", "10")] {
            // The OM's field may show the same, but comes later.
            app.retype(old, new);
            app.click("Apply figures");
        }
        let orcs = app.view().armies.values().next().unwrap();
        [orcs.hp, orcs.kit.max_hp, orcs.kit.dv(&[]).total(), orcs.kit.om(&[]).total()]
    };
    assert_eq!(rerated(|_| {}), [55, 55, 20, 10]);
    assert_eq!(rerated(|orcs| (orcs.current_hp, orcs.dv) = (Some(9), Some(30))), [18, 55, 30, 10]);
    assert_eq!(rerated(|orcs| orcs.resources = vec!["Improved Armor".into()]), [55, 55, 21, 10]);
}

const AMBUSH: &str = r#"last_day: 9, sites: [(name: "Ford", kind: "town", at: "3.1"), (name: "Lair", kind: "ruin", at: "6.1", hidden: true)],
    objectives: [(team: "Blue", goal: Hold(sites: ["Ford"])),
                 (team: "Red", goal: Any([All([Hold(sites: ["Ford"]), LastUntil(6)]), Hold(sites: ["Lair"]), Reach(hex: "1.1", army: "Shades"), DestroyEnemy]))]"#;

#[test]
fn the_objectives_say_how_a_side_can_lose_and_name_nothing_hidden() {
    let table = Table::on_map("......", &["Blue Orcs 1.1", "Red Shades 5.1; hidden: true"], AMBUSH);
    let view = table.game.view(Audience::Side(SideId(0)));
    assert_eq!(
        loss_text(&view, TeamId(0)),
        "you have no army left, or if the enemy holds Ford when day 6 ends, or if the enemy meets a secret objective."
    );
    let told =
        |audience| goal_lines(&table.game.view(audience), TeamId(1)).into_iter().map(|line| line.text).join("; ");
    for (audience, knows) in
        [(Audience::Gm, true), (Audience::Side(SideId(1)), true), (Audience::Players, false), (Audience::Public, false)]
    {
        assert_eq!(["Lair", "Shades"].map(|name| told(audience).contains(name)), [knows; 2], "{audience:?}");
    }
    let mut app = played_by(&table, false);
    app.click("I am ready");
    app.expect("You lose if you have no army left, or if the enemy holds Ford");
}

#[test]
fn the_manual_gives_the_d100_for_a_commanders_fate() {
    let rules = include_str!("../../docs/rules.md");
    assert!(["d100", "1 to 20", "21 to 70", "71 to 100"].iter().all(|part| rules.contains(part)));
}

#[test]
fn promotions_that_are_not_yet_chosen_go_on_to_the_next_chapter() {
    let armies = [r#"Blue Guard 1.1 om: 40, commander: (name: "Maren", leadership: 6)"#, "Red Rats 1.1 current_hp: 1"];
    let mut table =
        Table::on_map("..", &armies, r#"options: (veterans: true), objectives: [(team: "Blue", goal: DestroyEnemy)]"#);
    table.end_turns(1);
    table.fight(&[10, 1, 20, 20]);
    table.order(Order::LeaveField, &[]);
    assert!(table.view().outcome().is_some());

    for place in ["Blue Guard 1.1", "Blue Scouts 1.1"] {
        let next =
            table.view().carry_over(Table::on_map("...", &[place, "Red Orcs 3.1"], "").game.level().setup().clone());
        let level = hexmarch::files::Source::new("next.ron", level_as_text(&next)).level_setup().unwrap();
        let mut next = Table::new(Level::new(level).unwrap().into());
        assert_eq!(next.army("Guard").upkeep, Upkeep { tactics_earned: 1, boons_earned: 1, ..Upkeep::default() });
        let lesson = next.view().lessons(next.id("Guard"))[0];
        next.order(Order::Learn(lesson), &[]);
        assert_eq!(next.army("Guard").kit.tactics.len(), 1);
    }
}

#[test]
fn words_that_run_from_the_right_are_set_down_in_that_order_and_their_numbers_are_not() {
    let drawn = |text: &str| hexmarch::look::Type::serif(20.0).of(text).text().chars().collect::<Vec<_>>();
    let pieces = |pieces: &[&str]| pieces.concat().chars().collect::<Vec<_>>();
    let [army, north, digits] = ["צבא", "הצפון", "123"];
    assert_eq!(drawn(&format!("{army}, {north} {digits}")), pieces(&[digits, " ", north, " ,", army]));
    assert_eq!(drawn(&format!("{army} {north} routs\n\n{army}")), pieces(&[north, " ", army, " routs\n\n", army]));
}
