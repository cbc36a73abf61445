//! A sky, the hex's own glyphs under a haze, and dabbed ground.

use std::ops::Mul;

use egui::{Color32, Painter, Rect, pos2, vec2};

use crate::{
    board::{geometry::noise, terrain::glyph_name},
    game::View,
    look::{
        Pen, livery,
        palette::{self, rgb},
    },
    map::{Hex, Landscape},
    rules::Weather,
};

/// How far down the stage the ground begins, as a share of its height.
pub const HORIZON: f32 = 0.2;

pub fn draw_backdrop(painter: &Painter, stage: Rect, view: &View, hex: Hex) {
    let at_sunset = view.realm.is_some();
    let terrain = view.map.terrain(hex);
    let horizon = stage.top() + stage.height() * HORIZON;
    let (zenith, haze) = match view.weather {
        Weather::Clear | Weather::StrongWind if at_sunset => (rgb(0x4f4a78), rgb(0xf0a878)),
        Weather::Clear | Weather::StrongWind => (rgb(0x7fb0c4), rgb(0xe9e4c4)),
        Weather::Sandstorm => (rgb(0xc79e62), rgb(0xe8d0a0)),
        _ => (rgb(0x77848f), rgb(0xcfd2cb)),
    };
    let chance = |salt: &str, index: u32| noise((hex, salt, index));
    let sky = stage.with_max_y(horizon);
    painter.fade(sky, 0.0, zenith, haze);
    for (radius, strength) in [(1.0, 0.14), (0.72, 0.2), (0.44, 1.0)].into_iter().filter(|_| at_sunset) {
        let sun = sky.center_bottom() - vec2(0.0, sky.height() * 0.36);
        painter.circle_filled(sun, sky.height() * radius * 0.85, rgb(0xffe6a8).gamma_multiply(strength));
    }
    for cloud in 0..5 {
        let at =
            sky.lerp_inside(vec2((cloud as f32 + chance("cloud", cloud)) / 5.0, 0.2 + 0.25 * chance("height", cloud)));
        painter.art(
            "mark-cloud",
            None,
            at,
            if cloud % 2 == 0 { 140.0 } else { 100.0 },
            Color32::from_white_alpha(if at_sunset { 60 } else { 190 }),
        );
    }

    let (far, near) = match terrain.look {
        Landscape::Desert => (Landscape::Hills, Landscape::Hills),
        Landscape::Jungle | Landscape::Hills | Landscape::Snow | Landscape::Mountains => {
            (Landscape::Mountains, terrain.look)
        }
        _ => (Landscape::Mountains, Landscape::Forest),
    };
    let peaks = (stage.width() / 58.0) as u32;
    for peak in 0..=peaks {
        let across = peak as f32 / peaks as f32;
        let size =
            sky.height() * (0.62 + ((across - 0.5).abs() * 1.1 + chance("peak", peak) * 0.3).mul(4.0).round() / 7.0);
        let at = pos2(stage.lerp_inside(vec2(across, 0.0)).x, horizon - size * 0.32);
        painter.art(&glyph_name(far, chance("far", peak)), None, at, size, Color32::WHITE);
    }
    painter.fade(sky, 0.0, haze.gamma_multiply(0.0), haze.gamma_multiply(0.5));

    let lush = matches!(terrain.look, Landscape::Plains | Landscape::Farmland | Landscape::Hills | Landscape::Water);
    let own = if terrain.look == Landscape::Water {
        palette::of_look(Landscape::Plains)
    } else {
        palette::of_terrain(terrain)
    };
    let soil = own.lerp_to_gamma(rgb(0xa9b866), if lush { 0.55 } else { 0.1 });
    let soil = soil.lerp_to_gamma(rgb(0xb39a3e), if at_sunset { 0.5 } else { 0.0 });
    let ground = stage.with_min_y(horizon);
    painter.fade(ground, 0.0, soil.lerp_to_gamma(haze, 0.25), soil.lerp_to_gamma(rgb(0x6d7c3c), 0.25));
    let dab = |salt, index| ground.lerp_inside(vec2(chance(salt, index), 0.15 + 0.85 * chance(salt, index + 99)));
    let on_ground = painter.with_clip_rect(ground.intersect(painter.clip_rect()));
    for index in 0..20 {
        let shade = if index % 2 == 0 { rgb(0xfff6cf).gamma_multiply(0.1) } else { rgb(0x4d5a28).gamma_multiply(0.1) };
        on_ground.dab(Rect::from_center_size(dab("dab", index), vec2(300.0, 70.0)), shade);
    }
    for index in 0..5 {
        let trodden = ground.lerp_inside(vec2(0.47 + 0.06 * chance("dust", index), 0.25 + 0.17 * index as f32));
        on_ground.dab(Rect::from_center_size(trodden, vec2(380.0, 170.0)), rgb(0xdcbd7e).gamma_multiply(0.4));
    }
    let tuft =
        if matches!(terrain.look, Landscape::Desert | Landscape::Marsh) { terrain.look } else { Landscape::Plains };
    for index in 0..40 {
        painter.art(
            &glyph_name(tuft, chance("tuft", index)),
            None,
            dab("place", index),
            56.0,
            Color32::from_white_alpha(170),
        );
    }

    let trees = (stage.width() / 30.0) as u32;
    let clearing = if matches!(terrain.look, Landscape::Forest | Landscape::Jungle) { 0.04 } else { 0.13 };
    for tree in (0..=trees).filter(|&tree| (tree as f32 / trees as f32 - 0.5).abs() > clearing) {
        let at = pos2(stage.left() + tree as f32 * 30.0, horizon - 6.0 + 12.0 * chance("tree", tree));
        painter.art(&glyph_name(near, chance("near", tree)), None, at, 54.0, Color32::WHITE);
    }
    if let Some(site) = view.site_at(hex) {
        let flag = view.holder(hex).map(|side| livery(side).cloth);
        painter.art(
            &format!("site-{}", site.kind),
            flag,
            pos2(stage.center().x + if at_sunset { 300.0 } else { 40.0 }, horizon - 18.0),
            92.0,
            Color32::WHITE,
        );
    }
    if !matches!(view.weather, Weather::Clear | Weather::StrongWind) {
        painter.fade(stage, 0.0, haze.gamma_multiply(0.4), haze.gamma_multiply(0.08));
    }
}
