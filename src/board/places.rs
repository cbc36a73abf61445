//! Sites, and the lettering on the map.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, Rect, Vec2, epaint::TextShape, vec2};
use itertools::Itertools;

use super::{Camera, geometry};
use crate::{
    level::{SideId, SiteKind, SiteSetup},
    look::{
        Pen, Type, livery,
        palette::{INK, rgb},
    },
    map::{Hex, Landscape, Map},
};

/// A site makes room for the counters in its hex by moving this far, at zoom 1.
const ASIDE: Vec2 = vec2(-15.0, -9.0);
/// The room that the holder's mark takes before a name.
const HOLDER: f32 = 20.0;
/// A name does not move for fewer hidden square points than this.
const TRIFLE: u32 = 60;

type Sites<'a> = [(&'a SiteSetup, Option<SideId>)];

pub(super) fn draw_sites(painter: &Painter, camera: &Camera, sites: &Sites, occupied: &HashSet<Hex>) {
    for &(site, holder) in sites.iter().filter(|(site, _)| camera.is_near(site.at)) {
        let size = match site.kind {
            SiteKind::City | SiteKind::Castle => 80.0,
            SiteKind::Village | SiteKind::Camp | SiteKind::Ruin => 58.0,
            _ => 68.0,
        };
        let offset = if occupied.contains(&site.at) { ASIDE } else { vec2(0.0, -5.0) };
        let (at, flag) = (camera.centre_of(site.at) + offset * camera.zoom, holder.map(|side| livery(side).cloth));
        painter.art(&format!("site-{}", site.kind), flag, at, (size * camera.zoom).max(14.0), Color32::WHITE);
    }
}

/// Labels keep their size on screen, so the lesser ones give way as the map shrinks.
pub(super) fn draw_labels(painter: &Painter, camera: &Camera, map: &Map, sites: &Sites, occupied: &HashSet<Hex>) {
    for label in map.labels.iter().filter(|label| camera.is_near(label.at) && camera.zoom >= 0.1) {
        let (at, angle) = (camera.centre_of(label.at), f32::from(label.angle).to_radians());
        let style = Type::italic(if camera.zoom < 0.6 { 18.0 } else { 23.0 });
        if map.terrain(label.at).look == Landscape::Water {
            let galley = painter.lay_out(style.tint(rgb(0xe4f1ec)).tracked(2.5).of(&label.text));
            let corner = Rect::from_center_size(at, galley.size()).min;
            painter.add(TextShape::new(corner, galley, INK).with_angle_and_anchor(angle, Align2::CENTER_CENTER));
        } else {
            painter.letter(at, style.tint(rgb(0x4a3620)).tracked(0.8).of(&label.text), angle);
        }
    }
    let mut taken: Vec<Rect> = Vec::new();
    for &(site, holder) in sites.iter().filter(|(site, _)| camera.is_near(site.at)) {
        let (least_zoom, size) = match site.kind {
            SiteKind::City => (0.1, 20.0),
            SiteKind::Village => (0.7, 16.0),
            _ => (0.4, 16.0),
        };
        let words = Type::serif(f32::max(size, camera.small_print())).tint(INK).of(&site.name);

        if camera.zoom < least_zoom * if camera.from_afar { 0.7 } else { 1.0 } {
            continue;
        }
        let rect = place_of_a_name(camera, site.at, painter.lay_out(words.clone()).size(), occupied);
        if camera.zoom < 0.7 && taken.iter().any(|other| other.intersects(rect)) {
            continue;
        }
        taken.push(painter.letter(rect.center(), words, 0.0));
        if let Some(side) = holder {
            livery(side).counter(painter, rect.left_center() - vec2(12.0, 0.0), 16.0, None);
        }
    }
}

/// Under its site or, where counters would hide it there, over it or to one side.
fn place_of_a_name(camera: &Camera, site: Hex, size: Vec2, occupied: &HashSet<Hex>) -> Rect {
    let (middle, counter) = (camera.centre_of(site), camera.counter_size());
    let reach = (camera.zoom * 36.0).max(counter * 0.68) + 9.0;
    let aside = reach - 4.0 + size.x / 2.0;
    let places = [vec2(0.0, reach), vec2(0.0, -reach - 4.0), vec2(-aside, 0.0), vec2(aside + HOLDER, 0.0)];
    let near = Rect::from_center_size(camera.to_board(middle), Vec2::splat(2.0 * (aside + size.x) / camera.zoom));
    let counters = geometry::hexes_in(camera.grid, near).filter(|hex| *hex != site && occupied.contains(hex));
    let counters =
        counters.map(|hex| Rect::from_center_size(camera.centre_of(hex), Vec2::splat(counter * 0.9))).collect_vec();
    let hidden = |place: &Rect| {
        let with_its_holder = place.shrink2(vec2(0.0, 3.0)).with_min_x(place.left() - HOLDER);
        counters.iter().map(|counter| counter.intersect(with_its_holder).area()).sum::<f32>() as u32 / TRIFLE
    };
    let places = places.map(|offset| Rect::from_center_size(middle + offset, size));
    places.into_iter().min_by_key(hidden).unwrap_or(places[0])
}
