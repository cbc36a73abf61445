//! Shows the painted terrain as sprites: tiles at the screen's own resolution, over an overview of the whole map.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, Weak},
};

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::visibility::VisibilitySystems,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    window::PrimaryWindow,
};
use bevy_egui::EguiPostUpdateSet;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{Camera, geometry, terrain};
use crate::{
    level::Level,
    look::{Art, palette::PARCHMENT},
    play::{Artwork, wake},
};

const TILE_PIXELS: u32 = 256;
/// Further out than this, the overview is all there is.
const SMALLEST_PAINTED_ZOOM: f32 = 0.2;
/// How many tiles beyond the screen are kept.
const KEPT_AROUND: i32 = 3;

pub fn plugin(app: &mut App) {
    let follow = follow_the_viewfinder
        .run_if(resource_exists::<Artwork>)
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.insert_resource(ClearColor(Color::srgb_u8(PARCHMENT.r(), PARCHMENT.g(), PARCHMENT.b())))
        .init_resource::<Viewfinder>()
        .add_systems(PostUpdate, follow);
}

/// What terrain this frame shows, if any.
#[derive(Resource, Default)]
pub struct Viewfinder(pub Option<Framing>);

#[derive(Clone)]
pub struct Framing {
    pub level: Arc<Level>,
    pub camera: Camera,
    pub pixels_per_point: f32,
}

/// A sprite that covers this part of the board.
#[derive(Component)]
struct Covers {
    area: egui::Rect,
    depth: f32,
}

enum Tile {
    /// Dropping it calls the painting off.
    Painting(Arc<OnceLock<Pixmap>>),
    Shown(Entity),
}

#[derive(Default)]
struct Mosaic {
    level: Weak<Level>,
    /// Pixels for each unit of the board, in `tiles`.
    scale: f32,
    tiles: HashMap<(i32, i32), Tile>,
    /// Tiles of other scales, which stand in until the new ones are painted.
    stale: Vec<Entity>,
    overview: Option<Entity>,
    depth: f32,
}

type Sprites<'w, 's> = Query<'w, 's, (&'static Covers, &'static mut Transform, &'static mut Visibility)>;

fn follow_the_viewfinder(
    mut commands: Commands,
    (viewfinder, artwork): (Res<Viewfinder>, Res<Artwork>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Sprites,
    mut mosaic: Local<Mosaic>,
) {
    let Some(framing) = &viewfinder.0 else {
        return sprites.iter_mut().for_each(|(_, _, mut visibility)| *visibility = Visibility::Hidden);
    };
    let mut spawn = |commands: &mut Commands, picture: &Pixmap, covers: Covers| {
        let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
        let (pixels, format) = (picture.data().to_vec(), TextureFormat::Rgba8UnormSrgb);
        let image = images.add(Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::RENDER_WORLD));
        let sprite = Sprite { image, custom_size: Some(Vec2::ONE), ..default() };
        commands.spawn((sprite, covers.on_screen(framing, &window), covers)).id()
    };
    if !mosaic.level.ptr_eq(&Arc::downgrade(&framing.level)) {
        mosaic.retire_tiles();
        let old = std::mem::take(&mut *mosaic);
        old.stale.into_iter().chain(old.overview).for_each(|sprite| commands.entity(sprite).despawn());
        mosaic.level = Arc::downgrade(&framing.level);
    }
    let complete = mosaic.order_tiles(framing, &artwork.0, &mut commands);
    let (scale, depth) = (mosaic.scale, mosaic.depth);
    for (&place, tile) in &mut mosaic.tiles {
        if let Tile::Painting(slot) = tile
            && let Some(picture) = slot.get()
        {
            *tile = Tile::Shown(spawn(&mut commands, picture, Covers { area: area_of(place, scale), depth }));
        }
    }
    if !complete && mosaic.overview.is_none() {
        let covers = Covers { area: geometry::sheet(framing.camera.grid), depth: -1.0 };
        mosaic.overview = Some(spawn(&mut commands, &terrain::overview(framing.level.map()), covers));
    }
    for (covers, mut transform, mut visibility) in &mut sprites {
        *transform = covers.on_screen(framing, &window);
        let needed = (covers.depth >= 0.0 || !complete) && covers.area.intersects(framing.camera.seen());
        *visibility = if needed { Visibility::Inherited } else { Visibility::Hidden };
    }
}

fn area_of((across, down): (i32, i32), scale: f32) -> egui::Rect {
    let side = TILE_PIXELS as f32 / scale;
    egui::Rect::from_min_size(egui::pos2(across as f32 * side, down as f32 * side), egui::Vec2::splat(side))
}

impl Covers {
    fn on_screen(&self, framing: &Framing, window: &Window) -> Transform {
        // The board's origin is put on a whole pixel, so that tiles meet exactly and stay sharp.
        let origin = (framing.camera.to_screen(egui::Pos2::ZERO).to_vec2() * framing.pixels_per_point).round();
        let pixels = (self.area * framing.camera.zoom * framing.pixels_per_point).translate(origin);
        let logical = pixels / window.scale_factor();
        let middle = Vec2::new(logical.center().x, logical.center().y) - window.size() / 2.0;
        Transform::from_xyz(middle.x, -middle.y, self.depth).with_scale(Vec3::new(
            logical.width(),
            logical.height(),
            1.0,
        ))
    }
}

impl Mosaic {
    fn retire_tiles(&mut self) {
        let shown =
            self.tiles.drain().filter_map(|(_, tile)| if let Tile::Shown(sprite) = tile { Some(sprite) } else { None });
        self.stale.extend(shown);
    }

    /// Has the missing tiles painted and the distant ones dropped. Gives whether the screen is covered.
    fn order_tiles(&mut self, framing: &Framing, art: &Art, commands: &mut Commands) -> bool {
        let Framing { level, camera, pixels_per_point } = framing;
        let (zoom, scale, first_sight) = (camera.zoom, camera.zoom * pixels_per_point, self.scale == 0.0);
        if scale != self.scale {
            self.retire_tiles();
            (self.scale, self.depth) = (scale, if self.stale.is_empty() { 0.0 } else { self.depth + 0.01 });
        }
        let seen = camera.seen().intersect(geometry::sheet(camera.grid).expand(terrain::BORDER))
            * (scale / TILE_PIXELS as f32);
        let sheet = geometry::sheet(camera.grid).expand(terrain::BORDER);
        let within = |margin: i32| {
            let span = |from: f32, to: f32| from.floor() as i32 - margin..=to.floor() as i32 + margin;
            let places = iproduct!(span(seen.min.x, seen.max.x), span(seen.min.y, seen.max.y));
            places
                .filter(|&place| zoom >= SMALLEST_PAINTED_ZOOM && area_of(place, scale).intersects(sheet))
                .collect_vec()
        };
        let paint = {
            let (level, art) = (level.clone(), art.clone());
            move |place| terrain::paint(&level, &art, area_of(place, scale), TILE_PIXELS, zoom)
        };
        let on_screen = within(0);
        if first_sight {
            // A map first appears whole, rather than tile by tile.
            self.tiles =
                on_screen.par_iter().map(|&place| (place, Tile::Painting(Arc::new(paint(place).into())))).collect();
        }
        let ready = |tile: &Tile| !matches!(tile, Tile::Painting(slot) if slot.get().is_none());
        let covered = on_screen.iter().all(|place| self.tiles.get(place).is_some_and(ready));
        for place in if covered && !first_sight { within(1) } else { on_screen } {
            self.tiles.entry(place).or_insert_with(|| {
                let slot = Arc::new(OnceLock::new());
                let (wanted, paint) = (Arc::downgrade(&slot), paint.clone());
                rayon::spawn_fifo(move || {
                    if let Some(slot) = wanted.upgrade() {
                        slot.get_or_init(|| paint(place));
                        if !covered {
                            wake();
                        }
                    }
                });
                Tile::Painting(slot)
            });
        }
        let kept = within(KEPT_AROUND);
        for (_, tile) in self.tiles.extract_if(|place, _| !kept.contains(place)) {
            if let Tile::Shown(sprite) = tile {
                commands.entity(sprite).despawn();
            }
        }
        if covered {
            self.stale.drain(..).for_each(|sprite| commands.entity(sprite).despawn());
        }
        covered && zoom >= SMALLEST_PAINTED_ZOOM
    }
}
