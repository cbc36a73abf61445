//! The chronicle: stepping back and forth through a game on its map, and exporting it.

use egui::{Align2, Key, Sense, Ui};

use super::{
    map::lists,
    table::Scene,
    theme::{Action, Button, GAP, PADDING, choose, cut, heading, inside, keys_live, paragraph, row, split, top_bar},
};
use crate::{
    board::{self, Camera, Marches},
    game::Audience,
    look::{Pen, Type, palette::*},
    play::{Export, Past, Request},
};

#[derive(Default)]
pub(super) struct ReviewScreen {
    camera: Option<Camera>,
    for_the_players: bool,
}

impl ReviewScreen {
    pub fn show(&mut self, ui: &mut Ui, past: &Past, scene: &mut Scene) {
        let (view, mut screen) = (&past.view, ui.max_rect());
        scene.desk.caption = format!("Chronicle, day {}", view.day);
        let mut bar = top_bar(ui, &mut screen, &view.level.setup().title, &format!("The chronicle · Day {}", view.day));
        if Button::of(Action::Back).at(ui, cut::right(&mut bar, 96.0, 0.0)) {
            scene.desk.ask(Request::Review(None));
        }
        let panel = cut::right(&mut screen, 340.0, 0.0);
        let mut camera = self.camera.filter(|camera| camera.frame == screen).unwrap_or_else(|| {
            Camera::opening(view.map.grid, screen, view.on_map().next().map(|force| force.hex), 0.6)
        });
        camera.steer(&ui.interact(screen, ui.id().with("past"), Sense::DRAG), false);
        self.camera = Some(camera);
        scene.desk.show_terrain(ui, view, camera);
        board::draw_still(&ui.painter().with_clip_rect(screen), &camera, view, (&Marches::default(), 0.0));

        ui.painter().rect_filled(panel, 0.0, PANEL);
        let mut body = panel.shrink(PADDING);
        let steps = [
            ("First", Key::Home, isize::MIN),
            ("Back", Key::ArrowLeft, -1),
            ("On", Key::ArrowRight, 1),
            ("Last", Key::End, isize::MAX),
        ];
        for ((label, key, step), rect) in steps.into_iter().zip(split::<4>(cut::bottom(&mut body, 38.0, GAP))) {
            let room = if step < 0 { past.step > 0 } else { past.step < past.steps };
            let held = room && keys_live(ui) && ui.input(|input| input.key_pressed(key));
            if Button::new(label)
                .tip(format!("Key: {}", key.name()))
                .unless(room.then_some(()).ok_or("The chronicle ends here."))
                .at(ui, rect)
                || held
            {
                scene.desk.ask(Request::Review(Some(step)));
            }
        }
        let place = Type::NOTE.of(if past.is_replaying() {
            "Finding the place…".into()
        } else {
            format!("After order {} of {}", past.step, past.steps)
        });
        ui.painter().write(cut::bottom(&mut body, 18.0, GAP).left_center(), Align2::LEFT_CENTER, place);
        inside(ui, body, "past", |ui| {
            self.exports(ui, scene);
            heading(ui, "So far");
            lists::chronicle(ui, view);
        });
    }

    fn exports(&mut self, ui: &mut Ui, scene: &mut Scene) {
        heading(ui, "Export the whole game");
        let own = scene.session.view.audience;
        if own == Audience::Gm {
            let rect = row(ui, 32.0);
            choose(ui, rect, "As known to", &mut self.for_the_players, &[false, true], |players| {
                if players { "the players" } else { "the GM" }.into()
            });
        }
        let audience = if own == Audience::Gm && self.for_the_players { Audience::Players } else { own };
        for ((label, format), rect) in
            [("Markdown", Export::Markdown), ("HTML", Export::Html), ("Picture", Export::Picture)]
                .into_iter()
                .zip(split::<3>(row(ui, 32.0)))
        {
            if Button::new(label).at(ui, rect) {
                let path = scene.desk.shelf.export(&scene.session.view.level.setup().title, format.ending());
                let bytes = match format {
                    Export::Picture => super::photograph(scene.session.view_of(audience), [1920, 1080])
                        .and_then(|picture| picture.encode_png().ok())
                        .unwrap_or_default(),
                    _ => scene.session.story(audience, format).into_bytes(),
                };
                match crate::files::replace(&path, &bytes) {
                    Ok(()) => ui.data_mut(|data| _ = data.insert_temp(ui.id(), path.display().to_string())),
                    Err(trouble) => scene.desk.complain(trouble),
                }
            }
        }
        ui.data(|data| data.get_temp::<String>(ui.id()))
            .map(|path| paragraph(ui, Type::SMALL.tint(GOOD).of(format!("Written to {path}"))));
    }
}
