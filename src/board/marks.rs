//! What the rules draw on the map: reach, paths, rings and hex numbers.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use itertools::Itertools;

use super::{Camera, geometry};
use crate::{
    look::{
        Pen, Type,
        palette::{CREAM, INK, NAVY},
    },
    map::{Hex, Route},
};

fn corners(camera: &Camera, hex: Hex) -> [Pos2; 6] {
    geometry::corners(camera.grid, hex).map(|corner| camera.to_screen(corner))
}

/// Hard-edged, since it is a rule.
pub fn draw_reach(painter: &Painter, camera: &Camera, reach: &[Hex]) {
    let seen = reach.iter().copied().filter(|&hex| camera.is_near(hex)).collect_vec();
    draw_patch(painter, camera, &seen, Color32::from_white_alpha(61));
    for &hex in seen.iter().filter(|_| camera.zoom >= 0.4) {
        painter.circle(camera.centre_of(hex), 4.0, CREAM, Stroke::new(1.5, NAVY));
    }
}

/// Some hexes under a veil of one colour, with a line around them.
pub fn draw_patch(painter: &Painter, camera: &Camera, hexes: &[Hex], colour: Color32) {
    let mut veil = Mesh::default();
    for &hex in hexes {
        let first = veil.vertices.len() as u32;
        corners(camera, hex).into_iter().for_each(|corner| veil.colored_vertex(corner, colour));
        (1..5).for_each(|corner| veil.add_triangle(first, first + corner, first + corner + 1));
    }
    painter.add(veil);
    for border in geometry::outline(camera.grid, hexes) {
        let points = border.into_iter().map(|point| camera.to_screen(point)).collect_vec();
        painter.add(Shape::closed_line(points.clone(), Stroke::new(5.0, NAVY)));
        painter.add(Shape::closed_line(points, Stroke::new(2.4, CREAM)));
    }
}

pub fn draw_ring(painter: &Painter, camera: &Camera, hex: Hex, colour: Color32) {
    let middle = camera.centre_of(hex);
    let points = corners(camera, hex).map(|corner| middle.lerp(corner, 0.96)).to_vec();
    painter.add(Shape::convex_polygon(points.clone(), colour.gamma_multiply(0.22), Stroke::NONE));
    painter.add(Shape::closed_line(points.clone(), Stroke::new(5.5, INK.gamma_multiply(0.8))));
    painter.add(Shape::closed_line(points, Stroke::new(3.2, colour)));
}

/// Solid today and dotted after. Gives the discs that number each day's end, to be drawn over the counters.
pub fn draw_path(
    painter: &Painter,
    camera: &Camera,
    route: &Route,
    has_a_counter: &dyn Fn(Hex) -> bool,
) -> impl FnOnce(&Painter) + use<> {
    let points = route.path.iter().map(|&hex| camera.centre_of(hex)).collect_vec();
    let today = route.days.iter().take_while(|&&day| day == 1).count();
    for stroke in [Stroke::new(8.0, NAVY), Stroke::new(4.0, CREAM)] {
        painter.line(points[..=today].to_vec(), stroke);
    }
    for (from, &to) in
        points[today..].iter().tuple_windows().filter(|(from, _)| camera.frame.expand(160.0).contains(**from))
    {
        let dots = (from.distance(to) / 12.5).round().max(1.0);
        for dot in 0..dots as u8 {
            painter.circle(from.lerp(to, f32::from(dot) / dots), 3.0, CREAM, Stroke::new(1.8, NAVY));
        }
    }

    let day_ends = route.days.iter().enumerate().filter(|&(step, day)| route.days.get(step + 1) != Some(day));
    let disc = |(step, &day): (usize, &i32)| {
        let short = if has_a_counter(route.path[step + 1]) { 0.6 } else { 0.0 };
        (points[step + 1].lerp(points[step], short), day)
    };
    let (discs, radius) = (day_ends.map(disc).collect_vec(), (camera.radius() * 0.5).clamp(10.0, 14.0));
    move |painter| {
        for (at, day) in discs.into_iter().filter(|(at, _)| painter.clip_rect().expand(radius).contains(*at)) {
            let (fill, ink) = if day == 1 { (CREAM, NAVY) } else { (NAVY, CREAM) };
            painter.circle(at, radius, fill, Stroke::new(2.0, ink));
            painter.write(
                at,
                Align2::CENTER_CENTER,
                Type::bold((radius + 1.0).max(12.0)).tint(ink).of(day.to_string()),
            );
        }
    }
}

pub fn draw_hex_numbers(painter: &Painter, camera: &Camera) {
    // Far out there is room for only some of them.
    let every = if camera.zoom < 0.5 { 3 } else { 1 };
    for hex in camera.hexes_seen().filter(|hex| hex.column % every == 0 && hex.row % every == 0) {
        let at = camera.centre_of(hex) - vec2(0.0, if every == 1 { camera.radius() * 0.6 } else { 0.0 });
        let galley = painter.lay_out(Type::semibold(12.0).tint(INK).of(hex.to_string()));
        let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
        painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 4.0, CREAM.gamma_multiply(0.75));
        painter.galley(rect.min, galley, INK);
    }
}
