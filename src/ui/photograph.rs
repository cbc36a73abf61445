//! Draws a screen into a picture, with no window and no graphics card.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Context, ImageData, Mesh, Pos2, RawInput, Rect, Rgba, Vec2, ViewportId, ViewportInfo,
    epaint::Primitive, pos2, vec2,
};
use itertools::iproduct;
use resvg::tiny_skia::Pixmap;

use super::{
    projector::{self, Projection, Projector},
    theme,
};
use crate::{board, game::View, look::Art};

/// What the projector would show of a view.
#[must_use]
pub fn photograph(view: &View, [width, height]: [u32; 2]) -> Option<Pixmap> {
    let (ctx, art, pixels) = (Context::default(), Art::embedded(), vec2(width as f32, height as f32));
    theme::install(&ctx);
    art.install(&ctx);
    let (mut projector, mut framing) = (Projector::default(), None);
    let scale = projector::scale_for(pixels, 100);
    let viewport = ViewportInfo { native_pixels_per_point: Some(scale), ..ViewportInfo::default() };
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, pixels / scale)),
        viewports: [(ViewportId::ROOT, viewport)].into_iter().collect(),
        max_texture_side: Some(8_192),
        ..RawInput::default()
    };
    let mut draw = || {
        ctx.run_ui(input.clone(), |ui| {
            framing = Projection::default().show(ui, Some((view, &[], (0, 0))), &mut projector)
        })
    };
    // The first pass finds the letters that need a font of the system's.
    let mut output = draw();
    output.shapes.clear();
    output.append(draw());

    let mut picture = Pixmap::new(width, height)?;
    framing.inspect(|framing| board::paint_terrain_into(&mut picture, framing, &art));
    let mut textures: HashMap<_, ColorImage> = HashMap::new();
    for (id, deltas) in output.textures_delta.set.drain() {
        for delta in deltas {
            let (ImageData::Color(patch), texture) = (delta.image, textures.entry(id).or_default());
            match delta.pos {
                None => *texture = ColorImage::clone(&patch),
                Some([left, top]) => iproduct!(0..patch.width(), 0..patch.height())
                    .for_each(|(x, y)| texture[(left + x, top + y)] = patch[(x, y)]),
            }
        }
    }
    output.textures_delta.clear();
    for clipped in ctx.tessellate(std::mem::take(&mut output.shapes), scale) {
        if let Primitive::Mesh(mut mesh) = clipped.primitive {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.pos *= scale);
            let clip = (clipped.clip_rect * scale).intersect(Rect::from_min_size(Pos2::ZERO, pixels));
            fill(&mut picture, &mesh, textures.get(&mesh.texture_id)?, clip);
        }
    }
    Some(picture)
}

/// Text and art are drawn pixel for pixel, so the nearest texel will do.
fn fill(picture: &mut Pixmap, mesh: &Mesh, texture: &ColorImage, clip: Rect) {
    let cross = |one: Vec2, other: Vec2| f64::from(one.x) * f64::from(other.y) - f64::from(one.y) * f64::from(other.x);
    let as_floats = |colour: Color32| {
        Rgba::from_rgba_premultiplied(colour.r().into(), colour.g().into(), colour.b().into(), colour.a().into())
    };
    let (width, pixels) = (picture.width() as usize, picture.data_mut());
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
        let (area, bounds) =
            (cross(b.pos - a.pos, c.pos - a.pos), Rect::from_points(&[a.pos, b.pos, c.pos]).intersect(clip));
        let span = |from: f32, to: f32| from.floor() as usize..to.ceil() as usize;
        for (y, x) in
            iproduct!(span(bounds.min.y, bounds.max.y), span(bounds.min.x, bounds.max.x)).filter(|_| area != 0.0)
        {
            // A little off the centre, so that no pixel lies on the edge between two triangles.
            let point = pos2(x as f32 + 0.503, y as f32 + 0.507);
            let weights =
                [(b, c), (c, a), (a, b)].map(|(from, to)| (cross(from.pos - point, to.pos - point) / area) as f32);
            if weights.iter().any(|&weight| weight < 0.0) {
                continue;
            }
            let uv = a.uv.to_vec2() * weights[0] + b.uv.to_vec2() * weights[1] + c.uv.to_vec2() * weights[2];
            let along = |share: f32, size: usize| ((share * size as f32) as usize).min(size - 1);
            let texel = as_floats(texture[(along(uv.x, texture.width()), along(uv.y, texture.height()))]);
            let colour =
                (as_floats(a.color) * weights[0] + as_floats(b.color) * weights[1] + as_floats(c.color) * weights[2])
                    * texel
                    * (1.0 / 255.0);
            for (channel, under) in pixels[4 * (y * width + x)..][..4].iter_mut().enumerate() {
                *under = (colour[channel] + f32::from(*under) * (1.0 - colour.a() / 255.0)).round() as u8;
            }
        }
    }
}
