//! The SVG art, rasterised at the size and in the livery that it is wanted in.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

/// Each file's path under `assets`, and its text.
pub const ART_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/art.rs"));

const DRAWN_SIZE: f32 = 64.0;
/// A long pinch asks for ever more sizes, so the caches start afresh when they pass this.
const MOST_KEPT: usize = 1_000;

type Key = (String, Option<Color32>, u32);

#[derive(Clone, Default)]
pub struct Art(Arc<Store>);

#[derive(Default)]
struct Store {
    drawings: HashMap<String, String>,
    pictures: Mutex<HashMap<Key, Arc<Pixmap>>>,
}

#[derive(Clone, Default)]
struct Textures(Arc<Mutex<[HashMap<Key, TextureHandle>; 2]>>);

impl Art {
    /// From each drawing's name and SVG text.
    pub fn new(drawings: impl IntoIterator<Item = (String, String)>) -> Self {
        Self(Arc::new(Store { drawings: drawings.into_iter().collect(), pictures: Mutex::default() }))
    }

    /// For drawing with no app to load it.
    #[must_use]
    pub fn embedded() -> Self {
        Self::new(ART_FILES.iter().map(|(path, svg)| {
            (path.trim_start_matches("art/").trim_end_matches(".svg").to_owned(), (*svg).to_owned())
        }))
    }

    /// Lets every painter of this context draw the art.
    pub fn install(&self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    /// A square picture, with `livery` as the drawing's `currentColor`.
    #[must_use]
    pub fn picture(&self, name: &str, livery: Option<Color32>, pixels: u32) -> Option<Arc<Pixmap>> {
        let key = (name.to_owned(), livery, pixels);
        let pictures = || self.0.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(picture) = pictures().get(&key) {
            return Some(picture.clone());
        }
        let picture = Arc::new(self.rasterise(name, livery, pixels)?);
        let mut pictures = pictures();
        if pictures.len() > MOST_KEPT {
            pictures.clear();
        }
        Some(pictures.entry(key).or_insert(picture).clone())
    }

    fn rasterise(&self, name: &str, livery: Option<Color32>, pixels: u32) -> Option<Pixmap> {
        let mut svg = self.0.drawings.get(name)?.clone();
        if let Some(livery) = livery {
            svg = svg.replace("currentColor", &livery.to_hex());
        }
        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
        let (mut picture, scale) = (Pixmap::new(pixels, pixels)?, pixels as f32 / DRAWN_SIZE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
        Some(picture)
    }

    pub(super) fn texture(ctx: &Context, name: &str, livery: Option<Color32>, pixels: u32) -> Option<TextureId> {
        let textures = ctx.data_mut(|data| data.get_temp_mut_or_default::<Textures>(Id::NULL).clone());
        // The older generation lives on until the next one fills, since this frame may have drawn from it.
        let [newer, older] = &mut *textures.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (name.to_owned(), livery, pixels);
        if let Some(texture) = newer.get(&key) {
            return Some(texture.id());
        }
        let texture = older.remove(&key).or_else(|| {
            let picture = ctx.data(|data| data.get_temp::<Self>(Id::NULL))?.rasterise(name, livery, pixels)?;
            let image = ColorImage::from_rgba_premultiplied([pixels as usize; 2], picture.data());
            Some(ctx.load_texture(name, image, TextureOptions::LINEAR))
        })?;
        if newer.len() > MOST_KEPT {
            *older = std::mem::take(newer);
        }
        Some(newer.entry(key).or_insert(texture).id())
    }
}
