//! Sites, and the lettering on the map.

use std::collections::HashSet;

use egui::{Align2, Color32, Painter, Rect, epaint::TextShape, vec2};

use super::Camera;
use crate::{
    level::{SideId, SiteKind, SiteSetup},
    look::{
        Pen, Type, livery,
        palette::{INK, rgb},
    },
    map::{Hex, Landscape, Map},
};

/// A site makes room for the counters in its hex by moving this far, at zoom 1.
const ASIDE: egui::Vec2 = vec2(-15.0, -9.0);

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
pub(super) fn draw_labels(painter: &Painter, camera: &Camera, map: &Map, sites: &Sites) {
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
        let at = camera.centre_of(site.at) + vec2(0.0, (camera.zoom * 36.0).max(camera.counter_size() * 0.68) + 9.0);
        if camera.zoom < least_zoom * if camera.from_afar { 0.7 } else { 1.0 } {
            continue;
        }
        let rect = Rect::from_center_size(at, painter.lay_out(words.clone()).size());
        if camera.zoom < 0.7 && taken.iter().any(|other| other.intersects(rect)) {
            continue;
        }
        taken.push(painter.letter(at, words, 0.0));
        if let Some(side) = holder {
            livery(side).counter(painter, rect.left_center() - vec2(12.0, 0.0), 16.0, None);
        }
    }
}
