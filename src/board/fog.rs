//! What the board draws of secrets: ground out of sight, enemies last seen, and the GM's marks.

use egui::{Align2, Color32, Mesh, Painter, Stroke, vec2};

use super::{Camera, geometry};
use crate::{
    game::{Audience, View, gm::Subject},
    look::{
        Pen, Type, livery,
        palette::{BRASS, CREAM, INK, NIGHT, PANEL, rgb},
    },
    map::Hex,
};

/// Dims known ground that nobody watches. For the GM it is darker still where the players have not been.
pub(super) fn draw_gloom(painter: &Painter, camera: &Camera, view: &View) {
    let Some(sight) = view.sight.as_ref().filter(|_| camera.zoom >= 0.2) else { return };
    let grid = camera.grid;
    let gloom = |hex: Hex| match (sight.watched[grid.index(hex)], sight.explored[grid.index(hex)]) {
        (true, _) => 0.0,
        (false, true) => 0.26,
        (false, false) => {
            if view.audience == Audience::Gm {
                0.42
            } else {
                0.0
            }
        }
    };
    let mut mesh = Mesh::default();
    let shade = |amount: f32| rgb(0x25355c).gamma_multiply(amount);
    for hex in camera.hexes_seen() {
        let (own, around, first) = (gloom(hex), grid.around(hex).map(gloom), mesh.vertices.len() as u32);
        if own == 0.0 && (view.map.is_uncharted(hex) || around == [0.0; 6]) {
            continue;
        }
        mesh.colored_vertex(camera.centre_of(hex), shade(own));
        for (index, corner) in geometry::corners(grid, hex).into_iter().enumerate() {
            mesh.colored_vertex(camera.to_screen(corner), shade((own + around[index] + around[(index + 5) % 6]) / 3.0));
            mesh.add_triangle(first, first + 1 + index as u32, first + 1 + (index as u32 + 1) % 6);
        }
    }
    painter.add(mesh);
}

pub(super) fn draw_marks(painter: &Painter, camera: &Camera, view: &View) {
    let (size, caption) = (camera.counter_size(), Type::semibold(camera.small_print()));
    let mut faded = painter.clone();
    faded.multiply_opacity(0.7);
    for (force, day) in view
        .forces
        .values()
        .filter_map(|force| Some((force, force.last_seen?)))
        .filter(|(force, _)| camera.is_near(force.hex))
    {
        let at = camera.centre_of(force.hex);
        livery(force.side).counter(&faded, at, size * 0.85, Some(force.emblem));
        // A site's name has the place below.
        let (down, anchor) =
            if view.site_at(force.hex).is_some() { (-0.45, Align2::CENTER_BOTTOM) } else { (0.45, Align2::CENTER_TOP) };
        painter.pill(at + vec2(0.0, size * down), anchor, caption.of(format!("Seen day {day}")), PANEL);
    }
    for &hex in view.secret_sites.iter().filter(|&&hex| camera.is_near(hex) && camera.zoom >= 0.4) {
        painter.pill(
            camera.centre_of(hex) + vec2(0.0, camera.radius() * 0.8 + 20.0),
            Align2::CENTER_TOP,
            caption.of("Not found"),
            rgb(0x25355c),
        );
    }
    let place = |subject: &Subject| match *subject {
        Subject::Hex(hex) | Subject::Around(hex, _) | Subject::Site(hex) => Some(hex),
        Subject::Force(force) => view.forces.get(&force).filter(|force| force.on_map).map(|force| force.hex),
    };
    for hex in view.table.notes.keys().filter_map(place).filter(|&hex| camera.is_near(hex)) {
        painter.pill(
            camera.centre_of(hex) - vec2(0.7, 0.55) * camera.radius(),
            Align2::CENTER_CENTER,
            caption.tint(INK).of("Note"),
            CREAM,
        );
    }
    if let Some(hex) = view.table.party_marker {
        let at = camera.centre_of(hex) + vec2(-0.62, 0.1) * camera.radius();
        painter.art("mark-banner", Some(BRASS), at + vec2(0.28, -0.42) * size, size, Color32::WHITE);
        painter.circle(at, size * 0.2, NIGHT, Stroke::new(2.0, BRASS));
        painter.art("mark-swords", None, at, size * 0.26, BRASS);
    }
}
