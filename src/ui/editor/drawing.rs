//! What the editor draws over the terrain.

use egui::{Align2, Painter, vec2};
use itertools::Itertools;

use super::{
    draft::Draft,
    faults,
    pages::{Page, side_among},
    screen::Editor,
    tools::Tool,
};
use crate::{
    board::{self, Camera},
    look::{Pen, Type, livery, palette::*},
    rules::Emblem,
    ui::armoury,
};

const WET_STEPS: usize = 4;

impl Editor {
    pub(super) fn draw(&self, painter: &Painter, camera: &Camera) {
        let Draft { setup, map, faults, .. } = &self.draft;
        let secret = setup.map.gm_only.hexes.iter().filter(|&&hex| camera.is_near(hex));
        for &hex in secret {
            painter.art("mark-cloud", None, camera.centre_of(hex), camera.radius() * 1.6, CREAM.gamma_multiply(0.75));
        }
        if self.tools.tool == Tool::Example {
            self.tools.examples.draw(painter, camera, &self.draft);
        }
        let at_fault = faults.iter().filter_map(|fault| faults::locate(fault, setup).1);
        at_fault.unique().for_each(|hex| board::draw_ring(painter, camera, hex, TARGETED));
        if self.page == Page::Hex || self.page == Page::Goals || self.page == Page::Events {
            board::draw_ring(painter, camera, self.selected, SELECTED);
        }
        if let Some(hex) = self.canvas.hovered {
            // Tiles take a few frames to repaint, so the end of a stroke is shown at once as flat colour.
            let paints = matches!(self.tools.tool, Tool::Brush | Tool::Fill | Tool::Example);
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
        self.canvas.cursor.iter().for_each(|&hex| board::draw_ring(painter, camera, hex, CREAM));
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
        let keys = Type::NOTE.of(self.keys_at_hand());
        painter.pill(camera.frame.right_bottom() - vec2(12.0, 12.0), Align2::RIGHT_BOTTOM, keys, PANEL);
    }
}
