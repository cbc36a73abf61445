//! Sites, and the lettering on the map.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, Pos2, Rect, Vec2, epaint::TextShape, vec2};
use itertools::Itertools;

use super::{Camera, geometry};
use crate::{
    level::{SideId, SiteKind, SiteSetup},
    look::{
        Pen, Type, livery,
        palette::{INK, PANEL, rgb},
    },
    map::{Hex, Label, Landscape, Map},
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

/// Lettering keeps its size on screen, so the lesser gives way as the map shrinks. What has given way is shown under the
/// pointer.
pub(super) fn draw_labels(painter: &Painter, camera: &Camera, map: &Map, sites: &Sites, occupied: &HashSet<Hex>) {
    let pointer = painter.ctx().pointer_hover_pos().filter(|&point| camera.frame.contains(point));
    let mut page =
        Page { taken: Vec::new(), hovered: pointer.and_then(|point| camera.hex_at(point)), waiting: Vec::new() };
    let near = sites.iter().filter(|(site, _)| camera.is_near(site.at));
    for &(site, holder) in
        near.sorted_by(|(one, _), (other, _)| least_zoom(one.kind).total_cmp(&least_zoom(other.kind)))
    {
        let size = if site.kind == SiteKind::City { 20.0 } else { 16.0 };
        let words = Type::serif(f32::max(size, camera.small_print())).tint(INK).of(&site.name);
        if camera.zoom < least_zoom(site.kind) * if camera.from_afar { 0.7 } else { 1.0 } {
            continue;
        }
        let places = places_of_a_name(camera, site.at, painter.lay_out(words.clone()).size(), occupied);
        let with_its_holder =
            |place: Rect| place.with_min_x(place.left() - if holder.is_some() { HOLDER } else { 0.0 });
        let Some(rect) = places.into_iter().find(|&place| page.take(&[with_its_holder(place)])) else {
            page.keep_waiting(site.at, &site.name);
            continue;
        };
        painter.letter(rect.center(), words, 0.0);
        if let Some(side) = holder {
            livery(side).counter(painter, rect.left_center() - vec2(12.0, 0.0), 16.0, None);
        }
    }
    for label in map.labels.iter().filter(|label| camera.is_near(label.at) && camera.zoom >= 0.1) {
        if !draw_a_label(painter, camera, map, label, &mut page) {
            page.keep_waiting(label.at, &label.text);
        }
    }
    if let Some(hex) = page.hovered.filter(|_| !page.waiting.is_empty()) {
        painter.pill(
            camera.centre_of(hex),
            Align2::CENTER_CENTER,
            Type::italic(20.0).of(page.waiting.join(" · ")),
            PANEL,
        );
    }
}

fn least_zoom(kind: SiteKind) -> f32 {
    match kind {
        SiteKind::City => 0.1,
        SiteKind::Village => 0.7,
        _ => 0.4,
    }
}

/// The lettering so far.
struct Page<'a> {
    taken: Vec<Rect>,
    hovered: Option<Hex>,
    /// What has no room in the hovered hex.
    waiting: Vec<&'a str>,
}

impl<'a> Page<'a> {
    /// Claims some room, if it is all free.
    fn take(&mut self, room: &[Rect]) -> bool {
        // A line of type is taller than its letters, and two that are end to end would read as one.
        let room = room.iter().map(|rect| rect.shrink2(vec2(-6.0, 2.0)));
        let is_free = !room.clone().cartesian_product(&self.taken).any(|(wanted, taken)| wanted.intersects(*taken));
        self.taken.extend(room.filter(|_| is_free));
        is_free
    }

    fn keep_waiting(&mut self, at: Hex, text: &'a str) {
        self.waiting.extend((self.hovered == Some(at)).then_some(text));
    }
}

/// Gives whether there was room for it, in the middle of its hex or a line above or below.
fn draw_a_label(painter: &Painter, camera: &Camera, map: &Map, label: &Label, page: &mut Page) -> bool {
    let (middle, angle) = (camera.centre_of(label.at), f32::from(label.angle).to_radians());
    let style = Type::italic(if camera.zoom < 0.6 { 18.0 } else { 23.0 });
    let is_afloat = map.terrain(label.at).look == Landscape::Water;
    let words = if is_afloat { style.tint(rgb(0xe4f1ec)).tracked(2.5) } else { style.tint(rgb(0x4a3620)).tracked(0.8) }
        .of(&label.text);
    let galley = painter.lay_out(words.clone());
    let size = galley.size();
    // A slanted label takes a row of squares along its line.
    let room = |at: Pos2| match label.angle {
        0 => vec![Rect::from_center_size(at, size)],
        _ => {
            let squares = (size.x / size.y).ceil();
            let along = |square: u32| Vec2::angled(angle) * ((square as f32 + 0.5) / squares - 0.5) * size.x;
            (0..squares as u32).map(|square| Rect::from_center_size(at + along(square), Vec2::splat(size.y))).collect()
        }
    };
    let lines = [0.0, -size.y, size.y].into_iter().filter(|down| down.abs() < camera.radius());
    let Some(at) = lines.map(|down| middle + vec2(0.0, down)).find(|&at| page.take(&room(at))) else { return false };
    if is_afloat {
        let corner = Rect::from_center_size(at, size).min;
        painter.add(TextShape::new(corner, galley, INK).with_angle_and_anchor(angle, Align2::CENTER_CENTER));
    } else {
        painter.letter(at, words, angle);
    }
    true
}

/// The best first: under its site or, where counters would hide it there, over it or to one side.
fn places_of_a_name(camera: &Camera, site: Hex, size: Vec2, occupied: &HashSet<Hex>) -> [Rect; 4] {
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
    let mut places = places.map(|offset| Rect::from_center_size(middle + offset, size));
    places.sort_by_key(hidden);
    places
}
