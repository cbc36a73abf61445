//! The board: what is drawn on it, and what the pointer does there.

use egui::{Painter, Rect, Sense, Ui};

use super::{
    MapScreen,
    hover::{self, Intent},
    legend, objectives,
};
use crate::{
    board::{self, Camera, Counters, Marches, Spot},
    game::{Awaiting, ForceView, Order, View},
    look::{
        Pen, Type,
        palette::{CREAM, NAVY, SELECTED, TARGETED},
    },
    map::Hex,
    rules::Gait,
    ui::{
        projector::Projector,
        table::Scene,
        theme::{Action, keys_live, pressed_with},
    },
};

impl MapScreen {
    pub(super) fn board_area(&mut self, ui: &mut Ui, frame: Rect, marches: &Marches, scene: &mut Scene) {
        let view = &scene.session.view;
        let response = ui.interact(frame, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        let start = self.selected.and_then(|id| view.forces.get(&id)).map(|force| force.hex);
        let kept = self.camera.filter(|camera| camera.steered || camera.frame == frame);
        let mut camera = kept.unwrap_or_else(|| Camera::opening(view.map.grid, frame, start, 0.6));
        let marching = scene.elapsed < marches.seconds();
        if let Some(hex) = self.look_at.take_if(|_| !marching) {
            // A glide that began long ago is over at once.
            let still = scene.desk.projector.preferences.motion == crate::files::Motion::Off;
            camera.bring_into_view(hex, ui.input(|input| input.time) - f64::from(still));
        }
        self.move_cursor(ui, &mut camera, start);
        let (shift, among_controls) =
            (ui.input(|input| input.modifiers.shift), ui.memory(|memory| memory.focused().is_some()));
        let steered = camera.steer(&response, keys_live(ui) && !among_controls && !(shift && self.cursor.is_some()));
        scene.desk.show_terrain(ui, view, camera);

        let pointer = self
            .cursor
            .map(|hex| camera.centre_of(hex))
            .or(response.hover_pos())
            .filter(|_| !response.dragged() && !marching);
        let on_tray = self.fanned.filter(|(_, tray)| {
            self.cursor.is_none() && tray.zip(pointer).is_some_and(|(tray, pointer)| tray.contains(pointer))
        });
        let hovered = on_tray.map(|(hex, _)| hex).or_else(|| camera.hex_at(pointer?));
        let selected = self.selected.and_then(|id| view.forces.get(&id)).filter(|_| !marching);
        let mover = selected.filter(|force| view.commandable(force.id).is_ok());
        self.route.take_if(|(goal, _)| Some(*goal) != hovered || mover.is_none());
        if let Some((force, goal)) = mover.zip(hovered).filter(|(force, goal)| force.hex != *goal) {
            self.route.get_or_insert_with(|| (goal, view.route(force, goal)));
        }

        let painter = ui.painter().with_clip_rect(frame);
        let number_the_days = self.draw_ground(&painter, &camera, view, selected, hovered);
        let counters = Counters {
            view,
            camera: &camera,
            selected: self.selected,
            fanned: hovered,
            marches: (marches, scene.elapsed),
        };
        let (spots, tray) = counters.draw(&painter);
        number_the_days.into_iter().filter(|_| tray.is_none()).for_each(|draw| draw(&painter));
        self.fanned = hovered.map(|hex| (hex, tray));

        if let Some((hex, pointer)) = hovered.zip(pointer) {
            let spot = spots
                .iter()
                .rev()
                .find(|spot| spot.hex == hex && (self.cursor.is_some() || spot.rect.contains(pointer)));
            let intent = self.intent(view, hex, spot, mover);
            let subject = tray.unwrap_or(Rect::from_center_size(
                camera.centre_of(hex),
                egui::Vec2::splat(2.0 * camera.radius().max(20.0)),
            ));
            hover::show(ui, &camera, view, (hex, subject), spot.map(|spot| spot.force), &intent);
            let space =
                if self.cursor.is_some() && !among_controls { pressed_with(ui, egui::Key::Space) } else { None };
            let shifted = space.map(|modifiers| modifiers.shift);
            let order = self.click(
                (response.clicked() || shifted == Some(false), response.secondary_clicked() || shifted == Some(true)),
                &intent,
            );
            scene.desk.requests.extend(order.map(crate::play::Request::Order));
        } else if response.clicked() && !marching {
            self.select(None);
        }

        if view.gm {
            mind_the_projector(ui, &painter, &camera, hovered, scene.desk.projector);
        }
        if legend::show(ui, &mut camera, view, hovered, &mut self.hex_numbers) || steered {
            scene.desk.projector.gm_frame = Some(camera.seen());
        }
        objectives::on_map(ui, &camera, view, &mut self.objectives_folded);
        self.camera = Some(camera);
    }

    /// Everything under the counters. Gives what is left to draw over them.
    fn draw_ground(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        view: &View,
        selected: Option<&ForceView>,
        hovered: Option<Hex>,
    ) -> Option<impl FnOnce(&Painter) + use<>> {
        if let Some(force) = selected
            .filter(|force| view.check_contact(force.id).is_ok() && matches!(view.awaiting, Awaiting::Marches(_)))
        {
            let reach = self.reach.get_or_insert_with(|| view.reach(force));
            // A teleporter's reach has no edge to draw.
            if reach.len() > 1 && view.marcher(force).gait != Gait::Teleports {
                board::draw_reach(painter, camera, reach);
            }
        }

        let standing_route = |force: &ForceView| {
            view.marcher(force).along(&force.march.as_ref()?.route).filter(|route| !route.days.is_empty())
        };
        let mut faint = painter.clone();
        faint.multiply_opacity(0.5);
        let others = view
            .on_map()
            .filter(|force| force.side == view.turn && Some(force.id) != self.selected && camera.is_near(force.hex));
        others.filter_map(standing_route).for_each(|route| drop(board::draw_path(&faint, camera, &route, &|_| false)));

        let proposed = self.route.as_ref().and_then(|(_, route)| route.clone().ok());
        let route = proposed.or_else(|| standing_route(selected?));
        let goal = route.as_ref().and_then(|route| route.path.last().copied());
        let attacked = goal.filter(|&goal| selected.is_some_and(|force| view.enemy_hexes(force.side).contains(&goal)));
        let rings = selected.map(|force| (force.hex, SELECTED)).into_iter();
        let rings = rings.chain(attacked.iter().chain(&view.battles_to_fight).map(|&hex| (hex, TARGETED)));
        hovered.iter().for_each(|&hex| board::draw_ring(painter, camera, hex, CREAM.gamma_multiply(0.7)));
        rings.for_each(|(hex, colour)| board::draw_ring(painter, camera, hex, colour));
        board::draw_scenery(painter, camera, view);
        if self.hex_numbers {
            board::draw_hex_numbers(painter, camera);
        }
        route.map(|route| {
            board::draw_path(painter, camera, &route, &|hex| {
                view.site_at(hex).is_some() || view.on_map().any(|force| force.hex == hex)
            })
        })
    }

    fn intent(&self, view: &View, hex: Hex, spot: Option<&Spot>, mover: Option<&ForceView>) -> Intent {
        if view.battles_to_fight.contains(&hex) {
            return Intent::OpenBattle(hex);
        }
        let under_pointer = spot.map(|spot| &view.forces[&spot.force]);
        let march = mover.zip(self.route.as_ref()).map(|(force, (_, route))| (force, route.clone()));
        match (under_pointer, march) {
            (Some(force), _) if Some(force.id) == self.selected => Intent::Selected,
            (Some(other), Some((force, route))) if !view.level.are_enemies(force.side, other.side) => {
                Intent::Select { force: other.id, or_join: route.ok().map(|route| (force.id, route)) }
            }
            (_, Some((force, Ok(route)))) => Intent::March { force: force.id, route },
            (_, Some((_, Err(refusal)))) => Intent::Barred(refusal),
            (Some(other), None) => Intent::Select { force: other.id, or_join: None },
            (None, None) => Intent::Look,
        }
    }

    fn click(&mut self, (left, right): (bool, bool), intent: &Intent) -> Option<Order> {
        let march = |force, route: &crate::map::Route| Some(Order::March { force, route: route.path[1..].to_vec() });

        match *intent {
            Intent::OpenBattle(hex) if left => return Some(Order::OpenBattle(hex)),
            Intent::March { force, ref route } if left || right => return march(force, route),
            Intent::Select { or_join: Some((force, ref route)), .. } if right => return march(force, route),
            Intent::Select { force, .. } if left => self.select(Some(force)),
            Intent::Selected if right => self.select(None),
            Intent::Look if left => self.select(None),
            _ => {}
        }
        None
    }
}

/// Passes the GM's pings on, and outlines what the players see.
fn mind_the_projector(ui: &Ui, painter: &Painter, camera: &Camera, hovered: Option<Hex>, projector: &mut Projector) {
    if let Some(hex) = hovered.filter(|_| Action::Ping.pressed(ui)) {
        projector.ping = Some((hex, projector.ping.map_or(0, |(_, number)| number + 1)));
    }
    if let Some(seen) = projector.frame.filter(|_| projector.open) {
        let outline = Rect::from_min_max(camera.to_screen(seen.min), camera.to_screen(seen.max))
            .intersect(camera.frame.shrink(2.0));
        for (width, colour) in [(4.0, NAVY), (1.5, CREAM)] {
            painter.rect_stroke(outline, 2.0, egui::Stroke::new(width, colour), egui::StrokeKind::Middle);
        }
        painter.pill(
            outline.center_top() + egui::vec2(0.0, 4.0),
            egui::Align2::CENTER_TOP,
            Type::semibold(12.0).of("The players' frame"),
            NAVY,
        );
    }
}
