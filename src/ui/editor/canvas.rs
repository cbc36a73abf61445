//! The map in the editor: what is drawn on it, and what each tool does there.

use egui::{Align2, Painter, PointerButton, Rect, Response, Sense, Ui, Vec2, vec2};
use itertools::Itertools;

use super::{
    draft::Draft,
    faults,
    forces::{self, Roll, Slot},
    hex_page,
    pages::{Page, side_among},
    screen::Editor,
    tools::Tool,
};
use crate::{
    board::{self, Camera, Framing},
    level::{LevelSetup, RuleSet},
    look::{Pen, Type, livery, palette::*},
    map::Hex,
    rules::Emblem,
    ui::{
        Desk,
        armoury::{self, Armoury},
        theme::{Action, keys_live},
    },
};

const WET_STEPS: usize = 4;

#[derive(Default)]
pub(super) struct Canvas {
    camera: Option<Camera>,
    pub hovered: Option<Hex>,
    pub look_at: Option<Hex>,
    pub stroke: Option<Stroke>,
}

/// What the pointer has done since its button went down.
pub(super) struct Stroke {
    /// The hexes that it has crossed. A way that doubles back is shortened.
    trail: Vec<Hex>,
    /// What Select has picked up, by its place among [`movables`].
    carried: Option<usize>,
    /// Whether Secret is hiding hexes, rather than charting them.
    hides: bool,
    has_laid_a_way: bool,
}

/// The hex of everything that can be dragged, the topmost last.
fn movables(setup: &mut LevelSetup) -> impl Iterator<Item = &mut Hex> {
    let labels = setup.map.labels.iter_mut().chain(&mut setup.map.gm_only.labels).map(|label| &mut label.at);
    let sites = setup.sites.iter_mut().map(|site| &mut site.at);
    let armies = setup.armies.iter_mut().map(|placed| &mut placed.at);
    labels.chain(sites).chain(armies).chain(setup.hosts.iter_mut().map(|host| &mut host.at))
}

impl Editor {
    pub(super) fn board(&mut self, ui: &mut Ui, frame: Rect, desk: &mut Desk) {
        let (grid, response) =
            (self.draft.map.grid, ui.interact(frame, ui.id().with("board"), Sense::CLICK | Sense::DRAG));
        let kept = self.canvas.camera.filter(|camera| camera.grid == grid && (camera.steered || camera.frame == frame));
        let mut camera = kept.unwrap_or_else(|| {
            Some(Camera::fitting(grid, frame))
                .filter(|whole| whole.zoom >= 0.25)
                .unwrap_or(Camera::opening(grid, frame, None, 0.4))
        });
        if let Some(hex) = self.canvas.look_at.take() {
            camera.bring_into_view(grid.nearest(hex), ui.input(|input| input.time));
        }
        if Action::WholeMap.pressed(ui) {
            camera.show_all();
        }
        let empty_handed = self.tools.tool == Tool::Select
            && self.canvas.stroke.as_ref().is_some_and(|stroke| stroke.carried.is_none());
        let pans = empty_handed || !response.dragged_by(PointerButton::Primary);
        camera.steer_by(&response, keys_live(ui), if pans { response.drag_delta() } else { Vec2::ZERO });
        self.canvas.hovered = response.hover_pos().and_then(|pointer| camera.hex_at(pointer));
        self.follow_the_pointer(ui, &response, &camera);
        desk.framing = Some(Framing::of_draft(self.draft.map.clone(), camera, ui.pixels_per_point()));
        self.draw(&ui.painter().with_clip_rect(frame), &camera);
        self.canvas.camera = Some(camera);
    }

    fn follow_the_pointer(&mut self, ui: &Ui, board: &Response, camera: &Camera) {
        let (down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let (held, pointer) = (down && board.is_pointer_button_down_on(), board.interact_pointer_pos());
        let hex_at = |point| camera.hex_at(point).filter(|_| camera.frame.contains(point));
        if self.canvas.stroke.is_none()
            && (held || board.clicked())
            && let Some(hex) = [origin, pointer].into_iter().flatten().find_map(hex_at)
        {
            ui.memory_mut(egui::Memory::stop_text_input);
            self.begin_stroke(hex);
            ui.ctx().request_repaint();
        }
        let last = self.canvas.stroke.as_ref().and_then(|stroke| stroke.trail.last().copied());
        let now = pointer.and_then(hex_at);
        if let Some((last, now)) = last.zip(now).filter(|(last, now)| last != now) {
            self.extend_stroke(&camera.grid.line(last, now).skip(1).map(|hex| camera.grid.nearest(hex)).collect_vec());
        }
        if !held && self.canvas.stroke.is_some() {
            // Its last step is taken in while it is still a stroke, so that it is undone as one.
            self.draft.settle(Some(ui.id()), true);
            self.canvas.stroke = None;
            ui.ctx().request_repaint();
        }
    }

    fn begin_stroke(&mut self, hex: Hex) {
        let (tools, setup) = (&self.tools, &mut self.draft.setup);
        let carried = movables(setup).positions(|at| *at == hex).last();
        let hides = !setup.map.gm_only.hexes.contains(&hex);
        self.canvas.stroke = Some(Stroke { trail: Vec::new(), carried, hides, has_laid_a_way: false });
        match tools.tool {
            Tool::Site => setup.found_site(tools.site, hex),
            Tool::Label => hex_page::add_label(setup, hex, tools.gm_only),
            Tool::Force if setup.rules == RuleSet::Heroes => {
                let side = setup.sides.get(tools.side.0).map(|side| side.name.clone()).unwrap_or_default();
                setup.hosts.push(forces::new_host(side, hex, setup.force_names()));
            }
            Tool::Force => self.armoury = Some((Armoury::new(tools.side), Slot::new(Roll::Map, hex))),
            Tool::Fill => self.draft.paint(&self.draft.map.region(hex), tools.letter),
            _ => {}
        }
        if matches!(tools.tool, Tool::Select | Tool::Site | Tool::Label | Tool::Force) {
            (self.selected, self.page) = (hex, Page::Hex);
        }
        self.extend_stroke(&[hex]);
    }

    fn extend_stroke(&mut self, hexes: &[Hex]) {
        let (Some(stroke), tools, draft) = (&mut self.canvas.stroke, &self.tools, &mut self.draft) else { return };
        let (grid, map) = (draft.map.grid, &mut draft.setup.map);
        for &hex in hexes {
            let doubles_back = stroke.trail.iter().rev().take(2).position(|&earlier| earlier == hex);
            stroke.trail.truncate(stroke.trail.len() - doubles_back.map_or(0, |steps| steps + 1));
            stroke.trail.push(hex);
        }
        let swept: std::collections::HashSet<_> =
            hexes.iter().flat_map(|&hex| grid.within(hex, tools.reach())).collect();
        match (tools.tool, hexes.last()) {
            (Tool::Brush, _) => draft.paint(&swept.into_iter().collect_vec(), tools.letter),
            (Tool::Erase, _) => draft.setup.clear(grid, &|hex| swept.contains(&hex)),
            (Tool::Secret, _) => {
                map.gm_only.hexes.retain(|hex| !swept.contains(hex));
                map.gm_only.hexes.extend(swept.into_iter().filter(|_| stroke.hides));
                map.gm_only.hexes.sort();
            }
            (Tool::River | Tool::Road, _) => {
                let ways = match (tools.tool, tools.gm_only) {
                    (Tool::River, false) => &mut map.rivers,
                    (Tool::River, true) => &mut map.gm_only.rivers,
                    (_, false) => &mut map.roads,
                    (_, true) => &mut map.gm_only.roads,
                };
                ways.pop_if(|_| stroke.has_laid_a_way);
                stroke.has_laid_a_way = stroke.trail.len() > 1;
                ways.extend(stroke.has_laid_a_way.then(|| grid.turning_points(&stroke.trail)));
            }
            (Tool::Select, Some(&hex)) => {
                if let Some(at) = stroke.carried.and_then(|carried| movables(&mut draft.setup).nth(carried)) {
                    (*at, self.selected) = (hex, hex);
                }
            }
            _ => {}
        }
    }

    fn draw(&self, painter: &Painter, camera: &Camera) {
        let Draft { setup, map, faults, .. } = &self.draft;
        let secret = setup.map.gm_only.hexes.iter().filter(|&&hex| camera.is_near(hex));
        for &hex in secret {
            painter.art("mark-cloud", None, camera.centre_of(hex), camera.radius() * 1.6, CREAM.gamma_multiply(0.75));
        }
        let at_fault = faults.iter().filter_map(|fault| faults::locate(fault, setup).1);
        at_fault.unique().for_each(|hex| board::draw_ring(painter, camera, hex, TARGETED));
        if self.page == Page::Hex || self.page == Page::Goals || self.page == Page::Events {
            board::draw_ring(painter, camera, self.selected, SELECTED);
        }
        if let Some(hex) = self.canvas.hovered {
            // Tiles take a few frames to repaint, so the end of a stroke is shown at once as flat colour.
            let paints = matches!(self.tools.tool, Tool::Brush | Tool::Fill);
            let paint = map.kinds.iter().rfind(|kind| paints && kind.letter == self.tools.letter);
            let trail = self
                .canvas
                .stroke
                .iter()
                .filter(|_| paints)
                .flat_map(|stroke| stroke.trail.iter().rev().take(WET_STEPS));
            let hexes =
                trail.chain([&hex]).flat_map(|&hex| map.grid.within(hex, self.tools.reach())).unique().collect_vec();
            let strength = if self.canvas.stroke.is_some() { 0.7 } else { 0.35 };
            let colour = paint.map_or(CREAM.gamma_multiply(0.15), |kind| of_terrain(kind).gamma_multiply(strength));
            board::draw_patch(painter, camera, &hexes, colour);
        }
        let side = |name: &String| side_among(setup.sides.iter().map(|side| &side.name), name);
        let sites = setup.sites.iter().filter(|site| camera.is_near(site.at));
        let sites = sites.map(|site| (site, site.holder.as_ref().and_then(side))).collect_vec();
        let armies = setup.armies.iter().map(|placed| (placed.at, (&placed.side, Ok(&placed.army))));
        let hosts = setup.hosts.iter().map(|host| (host.at, (&host.side, Err(host))));
        let stacks = armies.chain(hosts).filter(|(hex, _)| camera.is_near(*hex)).into_group_map();
        board::draw_draft(painter, camera, map, &sites, &stacks.keys().copied().collect());
        if self.tools.numbers {
            board::draw_hex_numbers(painter, camera);
        }
        let size = camera.counter_size();
        for (hex, stack) in stacks.iter().sorted_by_key(|(hex, _)| **hex) {
            let centre = camera.centre_of(*hex);
            for (behind, (name, force)) in stack.iter().rev().enumerate().take(3).rev() {
                let (at, side) = (centre + vec2(7.0, -6.0) * behind as f32, side(name).unwrap_or_default());
                livery(side).shadow(painter, at, size);
                let strength = match force {
                    Ok(army) => {
                        armoury::crest(painter, at, size, side, army);
                        army.acr().to_string()
                    }
                    Err(host) => {
                        livery(side).counter(painter, at, size, host.emblem.or(Some(Emblem::Infantry)));
                        crate::rules::points_of(&host.muster()).to_string()
                    }
                };
                let label = if stack.len() > 1 { format!("×{}", stack.len()) } else { strength };
                (behind == 0).then(|| {
                    painter.pill(at + vec2(-0.36, 0.4) * size, Align2::CENTER_CENTER, Type::bold(12.0).of(label), WELL)
                });
            }
        }
        if let Some(hex) = self.canvas.hovered {
            let words = Type::STRONG.of(hex.to_string()).then(Type::BODY, format!("  {}", map.terrain(hex).name));
            painter.pill(camera.frame.left_bottom() + vec2(12.0, -12.0), Align2::LEFT_BOTTOM, words, PANEL);
        }
    }
}
