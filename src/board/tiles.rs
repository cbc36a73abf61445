//! Shows the painted terrain as sprites: tiles at the screen's own resolution, over an overview of the whole map.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, Weak},
};

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::visibility::{RenderLayers, VisibilitySystems},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::EguiPostUpdateSet;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{Camera, geometry, terrain};
use crate::{
    game::{View, campaign::Teams},
    look::{Art, palette::PARCHMENT},
    map::Map,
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
        .add_systems(PostUpdate, follow);
}

/// What terrain a camera shows in this frame, if any.
#[derive(Component, Default)]
#[require(Mosaic)]
pub struct Viewfinder(pub Option<Framing>);

#[derive(Clone)]
pub struct Framing {
    map: Arc<Map>,
    /// Whose map it is. Tiles of one are never shown for another, not even while the new ones are painted.
    owner: (usize, Teams),
    camera: Camera,
    pixels_per_point: f32,
}

impl Framing {
    #[must_use]
    pub fn of(view: &View, camera: Camera, pixels_per_point: f32) -> Self {
        let teams = if view.sight.is_some() { view.teams } else { Teams::ALL };
        Self { map: view.map.clone(), owner: (Arc::as_ptr(&view.level).addr(), teams), camera, pixels_per_point }
    }

    /// The board's origin on screen, put on a whole pixel so that tiles meet exactly and stay sharp.
    fn origin(&self) -> egui::Vec2 {
        (self.camera.to_screen(egui::Pos2::ZERO).to_vec2() * self.pixels_per_point).round()
    }
}

/// Paints what a framing shows straight into a picture of the whole screen.
pub fn paint_terrain_into(picture: &mut Pixmap, framing: &Framing, art: &Art) {
    let (scale, origin, side) = (framing.camera.zoom * framing.pixels_per_point, framing.origin(), TILE_PIXELS as i32);
    let span =
        |origin: f32, pixels: u32| (-origin as i32).div_euclid(side)..=(pixels as i32 - origin as i32).div_euclid(side);
    let places = iproduct!(span(origin.x, picture.width()), span(origin.y, picture.height())).collect_vec();
    let tiles: Vec<_> = places
        .par_iter()
        .map(|&place| terrain::paint(&framing.map, art, area_of(place, scale), TILE_PIXELS, framing.camera.zoom))
        .collect();
    for ((across, down), tile) in places.into_iter().zip(tiles) {
        picture.draw_pixmap(
            across * side + origin.x as i32,
            down * side + origin.y as i32,
            tile.as_ref(),
            &default(),
            default(),
            None,
        );
    }
}

/// A sprite that covers this part of the board.
#[derive(Component)]
struct Covers {
    viewfinder: Entity,
    area: egui::Rect,
    depth: f32,
}

enum Tile {
    /// Dropping it calls the painting off.
    Painting(Arc<OnceLock<Pixmap>>),
    Shown(Entity),
}

#[derive(Component, Default)]
struct Mosaic {
    owner: Option<(usize, Teams)>,
    map: Weak<Map>,
    /// Pixels for each unit of the board, in `tiles`.
    scale: f32,
    tiles: HashMap<(i32, i32), Tile>,
    /// Tiles of other scales, which stand in until the new ones are painted.
    stale: Vec<Entity>,
    overview: Option<Entity>,
    depth: f32,
}

type Sprites<'w, 's> = Query<'w, 's, (Entity, &'static Covers, &'static mut Transform, &'static mut Visibility)>;

fn follow_the_viewfinder(
    mut commands: Commands,
    artwork: Res<Artwork>,
    mut cameras: Query<(Entity, &Viewfinder, &mut Mosaic, &bevy::prelude::Camera, Option<&RenderLayers>)>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Sprites,
) {
    for (sprite, covers, _, mut visibility) in &mut sprites {
        *visibility = Visibility::Hidden;
        (!cameras.contains(covers.viewfinder)).then(|| commands.entity(sprite).despawn());
    }
    for (viewfinder, Viewfinder(framing), mut mosaic, lens, layers) in &mut cameras {
        let Some(framing) = framing else { continue };
        let screen = (lens.logical_viewport_size().unwrap_or(Vec2::ONE), lens.target_scaling_factor().unwrap_or(1.0));
        let mut spawn = |commands: &mut Commands, picture: &Pixmap, area, depth| {
            let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
            let (pixels, format) = (picture.data().to_vec(), TextureFormat::Rgba8UnormSrgb);
            let image =
                images.add(Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::RENDER_WORLD));
            let (sprite, covers) =
                (Sprite { image, custom_size: Some(Vec2::ONE), ..default() }, Covers { viewfinder, area, depth });
            commands
                .spawn((sprite, covers.on_screen(framing, screen), covers, layers.cloned().unwrap_or_default()))
                .id()
        };
        mosaic.take_up(framing, &mut commands);
        let complete = mosaic.order_tiles(framing, &artwork.0, &mut commands);
        let (scale, depth) = (mosaic.scale, mosaic.depth);
        for (&place, tile) in &mut mosaic.tiles {
            if let Tile::Painting(slot) = tile
                && let Some(picture) = slot.get()
            {
                *tile = Tile::Shown(spawn(&mut commands, picture, area_of(place, scale), depth));
            }
        }
        if !complete && mosaic.overview.is_none() {
            mosaic.overview = Some(spawn(
                &mut commands,
                &terrain::overview(&framing.map),
                geometry::sheet(framing.camera.grid),
                -1.0,
            ));
        }
        for (_, covers, mut transform, mut visibility) in
            sprites.iter_mut().filter(|(_, covers, ..)| covers.viewfinder == viewfinder)
        {
            *transform = covers.on_screen(framing, screen);
            if (covers.depth >= 0.0 || !complete) && covers.area.intersects(framing.camera.seen()) {
                *visibility = Visibility::Inherited;
            }
        }
    }
}

fn area_of((across, down): (i32, i32), scale: f32) -> egui::Rect {
    let side = TILE_PIXELS as f32 / scale;
    egui::Rect::from_min_size(egui::pos2(across as f32 * side, down as f32 * side), egui::Vec2::splat(side))
}

impl Covers {
    /// `size` is the screen's in logical pixels.
    fn on_screen(&self, framing: &Framing, (size, scale_factor): (Vec2, f32)) -> Transform {
        let logical =
            (self.area * framing.camera.zoom * framing.pixels_per_point).translate(framing.origin()) / scale_factor;
        let middle = Vec2::new(logical.center().x, logical.center().y) - size / 2.0;
        Transform::from_xyz(middle.x, -middle.y, self.depth).with_scale(Vec3::new(
            logical.width(),
            logical.height(),
            1.0,
        ))
    }
}

impl Mosaic {
    /// Newly explored ground is painted over the old tiles. Anyone else's map starts from nothing.
    fn take_up(&mut self, framing: &Framing, commands: &mut Commands) {
        if self.map.ptr_eq(&Arc::downgrade(&framing.map)) {
            return;
        }
        self.retire_tiles();
        self.overview.take().into_iter().for_each(|sprite| commands.entity(sprite).despawn());
        if self.owner.replace(framing.owner) != Some(framing.owner) || framing.owner.1 == Teams::ALL {
            self.stale.drain(..).for_each(|sprite| commands.entity(sprite).despawn());
            self.scale = 0.0;
        }
        (self.map, self.depth) = (Arc::downgrade(&framing.map), self.depth + 0.01);
    }

    fn retire_tiles(&mut self) {
        let shown =
            self.tiles.drain().filter_map(|(_, tile)| if let Tile::Shown(sprite) = tile { Some(sprite) } else { None });
        self.stale.extend(shown);
    }

    /// Has the missing tiles painted and the distant ones dropped. Gives whether the screen is covered.
    fn order_tiles(&mut self, framing: &Framing, art: &Art, commands: &mut Commands) -> bool {
        let Framing { map, camera, pixels_per_point, .. } = framing;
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
            let (map, art) = (map.clone(), art.clone());
            move |place| terrain::paint(&map, &art, area_of(place, scale), TILE_PIXELS, zoom)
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
