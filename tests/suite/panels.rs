//! The screens, clicked through without Bevy or a graphics card.

use egui::Key;
use egui_kittest::{Harness, kittest::Queryable};
use hexmarch::{
    files::Shelf,
    game::{Game, Order, Settings, armies::Contact, campaign::ForceId},
    level::SideId,
    play::{Request, Session},
    rules::Strategy,
    ui::{self, Desk, theme},
};

use crate::{
    catalogue::house_rules::WEDGE,
    support::{Table, army},
};

/// The table's level in hot-seat, on the game's own dice, in the smallest window.
fn screen(table: &Table, prepare: impl FnOnce(&mut Session)) -> Harness<'static, Session> {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf { folder: folder.path().into() };
    let mut session = Session::new(Game::new(table.game.level().clone(), Settings::default()), None, &shelf);
    prepare(&mut session);
    let (mut screens, mut dressed) = (ui::Table::default(), false);
    let draw = move |ui: &mut egui::Ui, session: &mut Session| {
        let _keeps_the_folder = &folder;
        if !std::mem::replace(&mut dressed, true) {
            return theme::install(ui.ctx());
        }
        let mut projector = ui::projector::Projector::default();
        let mut desk = Desk::new(&shelf, &mut projector);
        screens.show(ui, session, &mut desk);
        for request in desk.requests {
            match request {
                Request::Order(order) => session.order(order).unwrap(),
                Request::Fight(pace, order) => session.fight(pace, order),
                _ => {}
            }
        }
    };
    let mut harness = Harness::builder().with_size([1422.0, 800.0]).build_ui_state(draw, session);
    harness.run_steps(3);
    harness
}

fn click(harness: &mut Harness<Session>, label: &str) {
    harness.get_all_by_label(label).next().unwrap().click();
    harness.run_steps(10);
}

#[test]
fn a_derived_number_explains_itself_on_hover() {
    let mut harness = screen(&Table::on_map("h..", &["Blue Orcs 1.1", "Red Elves 3.1"], ""), |_| {});
    harness.get_by_label("DV +2 17").hover();
    harness.run_steps(4);
    harness.get_by_label_contains("When attacked where it stands");
}

#[test]
fn a_commander_is_moved_from_the_army_card() {
    let table =
        Table::on_map("...", &[r#"Blue Guard 1.1 commander: (name: "Maren")"#, "Blue Levy 1.1", "Red Elves 3.1"], "");
    let mut harness = screen(&table, |_| {});
    click(&mut harness, "Reassign");
    click(&mut harness, "Maren rides with Levy");
    assert_eq!(harness.state().view.armies[&table.id("Levy")].contact, Contact::InContact);
}

#[test]
fn picks_are_hidden_from_the_next_side_and_every_roll_is_shown() {
    let table = Table::battle([army("Orcs")], [army("Elves")]);
    let mut harness = screen(&table, |_| {});
    click(&mut harness, "Reckless");
    harness.get_by_label("DV −4 11");
    click(&mut harness, "Pass to Defenders");
    assert!(harness.query_by_label("DV −4 11").is_none());
    click(&mut harness, "Roll phase");
    harness.get_by_label_contains("+ 5 OM + 4 Reckless =");
    assert_eq!(harness.state().view.field().unwrap().1.fighters[&table.id("Orcs")].strategy, Some(Strategy::Reckless));
}

#[test]
fn one_of_several_battles_is_chosen_from_the_panel() {
    let table = Table::on_map(".....", &["Blue A 1.1", "Red B 1.1", "Blue C 5.1", "Red D 5.1"], "");
    let mut harness = screen(&table, |session| session.order(Order::EndTurn).unwrap());
    click(&mut harness, "Battle in hex 5.1");
    assert_eq!(harness.state().view.battle.as_ref().unwrap().still_to_pick, [SideId(0), SideId(1)]);
    harness.get_by_label("Ranks of D");
}

#[test]
fn in_fog_a_curtain_comes_between_players_and_each_turn_opens_with_a_recap() {
    let table = Table::on_map("......", &["Blue Orcs 1.1", "Red Elves 5.1"], "options: (fog: true)");
    let mut harness = screen(&table, |session| {
        session
            .order(Order::March {
                force: table.id("Orcs"),
                route: vec![crate::support::hex("2.1"), crate::support::hex("3.1")],
            })
            .unwrap()
    });
    assert!(harness.query_by_label("End turn").is_none());
    for label in ["I am ready", "Continue", "End turn"] {
        click(&mut harness, label);
    }
    assert!(harness.query_by_label("End turn").is_none());
    click(&mut harness, "I am ready");
    harness.get_by_label_contains("Orcs sighted  At hex 3.1");
}

#[test]
fn the_gms_desk_changes_an_army_in_the_middle_of_a_battle() {
    let table = Table::battle([army("Orcs")], [army("Elves")]);
    let mut harness = screen(&table, Session::seat_a_gm);
    click(&mut harness, "GM");
    click(&mut harness, "Rout");
    assert_eq!(harness.state().view.battle.as_ref().unwrap().result, Some(Some(hexmarch::level::TeamId(1))));
}

#[test]
fn a_house_ruled_tactic_is_picked_and_named_in_the_roll() {
    let table =
        Table::on_map("..", &[r#"Blue Orcs 1.1 tactics: ["Wedge"], special: ["Rage"]"#, "Red Elves 1.1"], WEDGE);
    let mut harness = screen(&table, |session| session.order(Order::EndTurn).unwrap());
    ["Tactic", "Wedge", "1 power", "Rage", "Pass to Red", "Roll phase"]
        .into_iter()
        .for_each(|label| click(&mut harness, label));
    harness.get_by_label_contains("+ 5 OM + 2 Rage + 3 Wedge =");
}

#[test]
fn a_term_on_the_card_opens_the_reference_and_an_unknown_one_says_that_it_does_nothing() {
    let mut harness = screen(
        &Table::on_map("...", &[r#"Blue Orcs 1.1 special: ["Scent", "Juggling"]"#, "Red Elves 3.1"], ""),
        |_| {},
    );
    harness.get_by_label("Juggling · no automatic effect");
    click(&mut harness, "Scent");
    harness.get_by_label_contains("Halves its OM and DV penalties");
}

#[test]
fn what_shapes_damage_is_named_and_the_aftermath_outlasts_veterans_checks() {
    let armies = [r#"Blue Orcs 1.1 om: 40, special: ["Rend"]"#, "Red Rats 1.1 current_hp: 1", "Red Elves 3.1"];
    let table = Table::on_map("...", &armies, r#"weather: "fog", options: (veterans: true)"#);
    let mut harness = screen(&table, |session| session.order(Order::EndTurn).unwrap());
    click(&mut harness, "Pass to Red");
    click(&mut harness, "Roll phase");
    harness.get_by_label_contains("over DV + 1 Rend × 1/2 for Fog");
    harness.get_by_label_contains("Orcs: victorious");
}

#[test]
fn each_strategy_shows_its_odds_unless_the_level_turns_them_off() {
    for (options, shown) in [("", true), ("options: (no_odds: true)", false)] {
        let table = Table::on_map("..", &["Blue Orcs 1.1", "Red Elves 1.1"], options);
        let mut harness = screen(&table, |session| session.order(Order::EndTurn).unwrap());
        harness.get_by_label("Standard").hover();
        let is_told = |_| {
            harness.run_steps(2);
            harness.query_by_label_contains("Wins 48.1%, loses 48.1%, and nobody wins 3.7%").is_some()
        };
        assert_eq!((0..100).any(is_told), shown);
    }
}

#[test]
fn a_list_is_picked_from_by_keyboard_and_hands_the_focus_back() {
    let mut harness = screen(&Table::battle([army("Orcs")], [army("Elves"), army("Men")]), |_| {});
    harness.get_by_label("Weakest").focus();
    harness.run_steps(2);
    for key in [Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        harness.key_press(key);
        harness.run_steps(3);
    }
    let view = &harness.state().view;
    assert_eq!(view.expected_target(ForceId(0)).map(|target| view.name(target)), Some("Men"));
    assert!(harness.query_by_label("Whoever has the fewest hp").is_none(), "the list has closed");
    assert!(harness.get_by_label("Target").is_focused());
}

#[test]
fn a_new_armys_figures_follow_its_acr_and_the_next_goes_to_the_same_side() {
    let mut harness = screen(&Table::battle([army("Orcs")], [army("Elves")]), Session::seat_a_gm);
    ["GM", "Editing", "A new army", "Side", "Defenders"].into_iter().for_each(|label| click(&mut harness, label));
    let acr = harness.get_all_by_value("3").next().unwrap();
    acr.focus();
    harness.run_steps(2);
    harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    harness.event(egui::Event::Text("8".into()));
    harness.run_steps(2);
    ["Add at the hex", "Add at the hex"].into_iter().for_each(|label| click(&mut harness, label));
    let view = &harness.state().view;
    let added = [2, 3].map(|id| (view.forces[&ForceId(id)].side, view.armies[&ForceId(id)].hp));
    assert_eq!(added, [(SideId(1), 44), (SideId(1), 16)]);
}

#[test]
fn a_list_opens_over_its_dialog_every_time() {
    let mut harness = screen(&Table::battle([army("Orcs")], [army("Elves")]), Session::seat_a_gm);
    for _ in 0..2 {
        ["GM", "Editing", "A new army"].into_iter().for_each(|label| click(&mut harness, label));
        harness.get_by_label("Add at the hex");
        click(&mut harness, "Done");
    }
}

#[test]
fn the_players_screen_draws_a_crowded_battle_in_its_largest_text() {
    let line_up = |side: &'static str| (1..=6).map(move |number| army(&format!("{side} {number}")));
    let view = Table::battle(line_up("Orcs"), line_up("Elves")).game.view(hexmarch::game::Audience::Players);
    let (ctx, screen) = (egui::Context::default(), egui::vec2(1920.0, 1080.0));
    theme::install(&ctx);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, screen / ui::projector::scale_for(screen, 130)));
    let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        ui::projector::Projection::default().show(ui, Some((&view, &[], (0, 0))), &mut Default::default());
    });
    output.textures_delta.clear();
    let names_the_last =
        |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == "Elves 6");
    assert!(output.shapes.iter().any(|clipped| names_the_last(&clipped.shape)));
}
