//! What each team must do to win, how far it has got, and how it can lose.

use egui::{Align2, Area, Frame, Pos2, Rect, ScrollArea, Stroke, Ui, vec2};

use crate::{
    board::Camera,
    chronicle::{goal_lines, loss_text},
    game::{Audience, View},
    level::{SideId, TeamId},
    look::{Pen, Type, livery, palette::*},
    ui::theme::{GAP, heading, paragraph, row, touch},
};

/// The level's story, its objectives and the options that are on.
pub(in crate::ui) fn briefing(ui: &mut Ui, view: &View) {
    let level = &view.level;
    ui.spacing_mut().item_spacing.y = 4.0;
    for part in level.setup().briefing.lines().filter(|part| !part.trim().is_empty()) {
        paragraph(ui, Type::BODY.of(part.trim()));
        ui.add_space(4.0);
    }
    if !level.setup().single_battle {
        heading(ui, "Objectives");
    }
    for team in level.teams().filter(|&team| level.goal(team).is_some()) {
        let line = row(ui, 26.0);
        livery(team.first_side()).counter(ui.painter(), line.left_center() + vec2(9.0, 0.0), 18.0, None);
        ui.painter().write_within(
            line.left_center() + vec2(24.0, 0.0),
            Align2::LEFT_CENTER,
            Type::serif(18.0).of(level.team_name(team)),
            line.width() - 24.0,
        );
        goals(ui, view, team);
    }
    let limits = [
        level.is_sandbox().then(|| "A sandbox: it has no objectives, and is ended from the menu.".to_owned()),
        level
            .last_day()
            .filter(|_| !level.setup().single_battle)
            .map(|day| format!("If nobody has won when day {day} ends, the game is drawn.")),
        level.setup().sequel.is_some().then(|| {
            format!("If {} wins, its surviving armies march on to the next chapter.", level.side_name(SideId(0)))
        }),
        level.setup().options.fog.then(|| "Fog hides what your armies and sites cannot see.".to_owned()),
        level
            .setup()
            .options
            .swift_battle
            .then(|| "Battles are swift: a lost Army Check costs a sixth of a host.".to_owned()),
        level.setup().options.nightfall.map(|phases| format!("Night ends a battle after {phases} Melee phases.")),
    ];
    ui.add_space(GAP);
    paragraph(ui, Type::NOTE.of(limits.into_iter().flatten().collect::<Vec<_>>().join(" ")));
}

/// The objectives of whoever is at the keyboard, at the left of the map.
pub(super) fn on_map(ui: &Ui, camera: &Camera, view: &View, folded: &mut bool) {
    let team = view.level.team(if let Audience::Side(side) = view.audience { side } else { view.turn });
    if view.level.goal(team).is_none() {
        return;
    }
    let id = ui.id().with("objectives");
    let place = clear_place(ui.memory(|memory| memory.area_rect(id)), camera, view);
    Area::new(id).fade_in(false).fixed_pos(place).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke(Stroke::new(1.0, RULE)).inner_margin(vec2(12.0, 8.0)).show(ui, |ui| {
            ui.set_width(if *folded { 130.0 } else { 250.0 });
            let head = row(ui, 18.0);
            ui.painter().write(head.left_center(), Align2::LEFT_CENTER, Type::CAPITALS.of("OBJECTIVES"));
            ui.painter().write(
                head.right_center(),
                Align2::RIGHT_CENTER,
                Type::SMALL.of(if *folded { "Show" } else { "Hide" }),
            );
            if !*folded {
                ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).show(ui, |ui| {
                    goals(ui, view, team);
                    paragraph(ui, Type::SMALL.tint(BAD).of("You lose if ").then(Type::SMALL, loss_text(view, team)));
                });
            }
            *folded ^= touch(ui, head, "Objectives", true).clicked();
        });
    });
}

/// It begins in the top corner, and moves down the edge only to uncover a counter. Once the player has panned, it stays.
fn clear_place(last: Option<Rect>, camera: &Camera, view: &View) -> Pos2 {
    // The legend has the bottom corner.
    let room = camera.frame.shrink(16.0).with_max_y(camera.frame.bottom() - 64.0);
    let Some(last) = last else { return room.min };
    let at = |share: f32| room.min + vec2(0.0, share * (room.height() - last.height()).max(0.0));
    let here = room.with_max_y(at(1.0).y).with_max_x(room.left()).clamp(last.min);
    if camera.steered {
        return here;
    }
    let hidden = |corner: &Pos2| {
        let covered = Rect::from_min_size(*corner, last.size()).expand(camera.counter_size() / 2.0);
        view.on_map().filter(|force| covered.contains(camera.centre_of(force.hex))).count()
    };
    [here, at(0.0), at(1.0), at(0.5)].into_iter().min_by_key(hidden).unwrap_or(here)
}

fn goals(ui: &mut Ui, view: &View, team: TeamId) {
    for line in goal_lines(view, team) {
        ui.horizontal_top(|ui| {
            ui.add_space(line.depth.saturating_sub(1).min(6) as f32 * 14.0);
            let Some(met) = line.met else { return drop(paragraph(ui, Type::SMALL.of(&line.text))) };
            let mark = ui.allocate_space(vec2(10.0, 16.0)).1.center();
            ui.painter().diamond(
                mark,
                4.5,
                if met { GOOD } else { PANEL },
                Stroke::new(1.2, if met { GOOD } else { BRASS }),
            );
            paragraph(ui, Type::sans(13.0).tint(if met { GOOD } else { TEXT }).of(&line.text));
        });
    }
}
