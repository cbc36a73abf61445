//! An army's own picture, as a medallion on its counter.

use std::{collections::HashMap, f32::consts::TAU, sync::Arc};

use egui::{Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Stroke, TextureHandle, TextureId, Vec2, pos2};

use crate::{look::palette::CREAM, map::Picture};

const RIM_POINTS: u32 = 32;

/// By the address of a picture's text, which each entry keeps alive. A damaged picture has no texture.
#[derive(Clone, Default)]
struct Textures(HashMap<usize, (Arc<str>, Option<TextureHandle>)>);

/// Draws `StatBlock::picture`. A damaged one draws nothing.
pub fn draw_portrait(painter: &Painter, picture: &Arc<str>, centre: Pos2, radius: f32) {
    let Some(texture) = texture(painter.ctx(), picture) else { return };
    let mut disc = Mesh::with_texture(texture);
    for point in 0..RIM_POINTS {
        let outward = Vec2::angled(TAU * point as f32 / RIM_POINTS as f32);
        let (pos, uv) = (centre + outward * radius, pos2(0.5, 0.5) + outward / 2.0);
        disc.vertices.push(egui::epaint::Vertex { pos, uv, color: Color32::WHITE });
    }
    (2..RIM_POINTS).for_each(|point| disc.add_triangle(0, point - 1, point));
    painter.add(disc);
    painter.circle_stroke(centre, radius - 0.5, Stroke::new(1.2, CREAM));
}

fn texture(ctx: &Context, picture: &Arc<str>) -> Option<TextureId> {
    let address = picture.as_ptr().addr();
    let id_of = |(_, texture): &(_, Option<TextureHandle>)| texture.as_ref().map(TextureHandle::id);
    let known = ctx.data_mut(|data| data.get_temp_mut_or_default::<Textures>(Id::NULL).0.get(&address).map(id_of));
    known.unwrap_or_else(|| {
        let entry = (picture.clone(), load(ctx, picture));
        let id = id_of(&entry);
        ctx.data_mut(|data| {
            let textures = &mut data.get_temp_mut_or_default::<Textures>(Id::NULL).0;
            textures.retain(|_, (picture, _)| Arc::strong_count(picture) > 1);
            textures.insert(address, entry);
        });
        id
    })
}

fn load(ctx: &Context, text: &str) -> Option<TextureHandle> {
    let picture = Picture::of_a_counter(text).ok()?;
    let pixels = picture.shrunk_to(u32::MAX).ok()?;
    let image = ColorImage::from_rgb(picture.size().map(|side| side as usize), pixels);
    Some(ctx.load_texture("portrait", image, egui::TextureOptions::LINEAR))
}
