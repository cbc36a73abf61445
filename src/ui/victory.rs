//! The end of a game.

use egui::{Align2, Color32, Rect, Stroke, Ui, pos2, vec2};

use super::{
    table::Scene,
    theme::{Button, GAP, brackets, card_head, cut, inside, panel, split, top_bar},
};
use crate::{
    board::{self, Camera, battlefield},
    chronicle::outcome_text,
    game::{Settings, campaign::Outcome},
    level::SideId,
    look::{Pen, Type, livery, palette::*},
    map::Hex,
    play::{Offer, Request, Screen},
};

/// The ways off this screen that stay at the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parting {
    Survey,
    NextChapter,
}

pub(super) fn show(ui: &mut Ui, outcome: Outcome, scene: &mut Scene) -> Option<Parting> {
    let (session, mut screen) = (scene.session, ui.max_rect());
    let (view, level) = (&session.view, &session.view.level);
    let (headline, reason) = outcome_text(view, outcome);
    scene.desk.caption.clone_from(&headline);
    let mut bar = top_bar(ui, &mut screen, &level.setup().title, &format!("Day {}", view.day));
    scene.bar_buttons(ui, &mut bar);
    let painter = ui.painter().with_clip_rect(screen);
    let on_a_map = !level.setup().single_battle;
    if on_a_map {
        let camera = Camera::covering(level.map().grid, screen);
        scene.desk.show_terrain(ui, view, camera);
        board::draw_scenery(&painter, &camera, view);
    } else {
        battlefield::draw_backdrop(&painter, screen, view, Hex::new(1, 1));
    }
    painter.rect_filled(screen, 0.0, WELL.gamma_multiply(0.4));

    let card = Rect::from_center_size(screen.center(), vec2(680.0, 400.0 + 40.0 * level.sides().count() as f32));
    panel(&painter, card, BRASS_EDGE);
    let crest = card.center_top() + vec2(0.0, 88.0);
    if let Outcome::Victory(team) = outcome {
        let colours = livery(team.first_side());
        card_head(&painter, card.shrink(1.0).with_max_y(card.top() + 200.0), colours, 7);
        for facing in [-1.0, 1.0] {
            painter.art(
                "mark-banner",
                Some(colours.cloth),
                crest + vec2(facing * 112.0, 0.0),
                facing * 112.0,
                Color32::WHITE,
            );
        }
        let strongest = view.on_map().find(|force| level.team(force.side) == team);
        colours.counter(&painter, crest, 112.0, strongest.map(|force| force.emblem));
    } else {
        painter.art("mark-swords", None, crest, 96.0, BRASS);
    }
    brackets(&painter, card, BRASS);
    let mut body = card.shrink(28.0).with_min_y(card.top() + 156.0);
    painter.write_within(
        cut::top(&mut body, 48.0, 4.0).center(),
        Align2::CENTER_CENTER,
        Type::serif(40.0).of(headline),
        body.width(),
    );
    inside(ui, cut::top(&mut body, 46.0, GAP), "reason", |ui| {
        ui.vertical_centered(|ui| ui.label(Type::sans(15.0).tint(MUTED).of(reason)))
    });

    let columns = |line: Rect, style: Type, cells: [String; 3]| {
        for (cell, from_right) in cells.into_iter().zip([220.0, 110.0, 0.0]).take(if on_a_map { 3 } else { 2 }) {
            painter.write(
                pos2(line.right() - from_right + if on_a_map { 0.0 } else { 110.0 }, line.center().y),
                Align2::RIGHT_CENTER,
                style.of(cell),
            );
        }
        painter.hline(line.x_range(), line.bottom(), Stroke::new(1.0, RULE));
    };
    columns(cut::top(&mut body, 26.0, 0.0), Type::CAPITALS, ["STANDING", "LOST", "SITES"].map(String::from));
    for side in level.sides() {
        let line = cut::top(&mut body, 40.0, 0.0);
        let player = session.player_name(side).unwrap_or_default();
        livery(side).counter(&painter, line.left_center() + vec2(12.0, 0.0), 24.0, None);
        let name = Type::serif(20.0).of(level.side_name(side)).then(Type::NOTE, format!("   {player}"));
        painter.write_within(line.left_center() + vec2(34.0, 0.0), Align2::LEFT_CENTER, name, 290.0);
        let forces = || view.forces.values().filter(|force| force.side == side);
        let sites = view.holders.iter().filter(|&&holder| holder == Some(side)).count();
        columns(
            line,
            Type::semibold(16.0),
            [forces().filter(|force| force.on_map).count(), forces().filter(|force| force.lost).count(), sites]
                .map(|figure| figure.to_string()),
        );
    }

    buttons(ui, cut::bottom(&mut body, 42.0, 0.0), outcome, scene)
}

fn buttons(ui: &Ui, foot: Rect, outcome: Outcome, scene: &mut Scene) -> Option<Parting> {
    let (session, [survey, again, leave], mut parting) = (scene.session, split(foot), None);
    let (view, level) = (&session.view, &session.view.level);
    let settings =
        || Settings { seed: rand::random(), computers: view.table.computers.clone(), ..session.settings().clone() };
    if let Some(sequel) = view.sequel() {
        if Button::main("Next chapter")
            .tip("Your surviving armies and commanders march on, healed, with any promotions still to choose")
            .at(ui, leave)
        {
            match Offer::of_sequel(sequel, view, scene.desk.shelf) {
                Ok(next) => {
                    // Any side that the last chapter did not have goes to the same opponent.
                    let (mut settings, known) = (settings(), level.sides().count());
                    let opponent = settings.computers.values().next().copied();
                    settings
                        .computers
                        .extend(next.view.level.sides().skip(known).filter_map(|side| Some((side, opponent?))));
                    scene.desk.ask(Request::Play(next, settings));
                    parting = Some(Parting::NextChapter);
                }
                Err(trouble) => scene.desk.complain(trouble),
            }
        }
        Button::new("Main menu")
            .tip("Continue brings you back here")
            .at(ui, again)
            .then(|| scene.desk.ask(Request::CloseGame(Screen::MainMenu)));
    } else {
        // A lost chapter is tried again with the armies that began it.
        let retries = level.setup().is_a_chapter() && outcome != Outcome::Victory(level.team(SideId(0)));
        let button = |label, is_main| if is_main { (Button::main(label), leave) } else { (Button::new(label), again) };
        let ((replay, place), (menu, other_place)) = (button("Play again", retries), button("Main menu", !retries));
        if replay.tip("The same level and players, with new dice").at(ui, place) {
            scene.desk.ask(Request::Play(Offer::of_level(level.clone()), settings()));
        }
        menu.at(ui, other_place).then(|| scene.desk.ask(Request::CloseGame(Screen::MainMenu)));
    }
    parting
        .or((!level.setup().single_battle && Button::new("Look at the map").at(ui, survey)).then_some(Parting::Survey))
}
