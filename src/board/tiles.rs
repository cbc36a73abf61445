//! Shows the painted terrain: tiles at the screen's own resolution, over an overview of the whole map.

use std::{
    collections::HashMap,
    iter::repeat,
    sync::{Arc, OnceLock},
};

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::visibility::{RenderLayers, VisibilitySystems},
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension},
};
use bevy_egui::EguiPostUpdateSet;
use egui::emath::GuiRounding;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{
    AS_PAINTED, Camera, PictureMaterial, UnitSquare, geometry,
    terrain::{self, Overview},
};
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

pub(super) fn plugin(app: &mut App) {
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

    /// A map that is being edited. Given another of the same grid, the board repaints only what differs.
    #[must_use]
    pub fn of_draft(map: Arc<Map>, camera: Camera, pixels_per_point: f32) -> Self {
        Self { map, owner: (0, Teams::ALL), camera, pixels_per_point }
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

#[derive(Default)]
struct Tile {
    sprite: Option<Entity>,
    /// Dropping it calls the painting off.
    painting: Option<Arc<OnceLock<Pixmap>>>,
    /// The map has changed here since its last painting began. The old sprite stays until there is a new one.
    outdated: bool,
}

impl Tile {
    fn has_a_picture(&self) -> bool {
        self.sprite.is_some() || self.painting.as_ref().is_some_and(|slot| slot.get().is_some())
    }
}

#[derive(Component, Default)]
struct Mosaic {
    owner: Option<(usize, Teams)>,
    map: Option<Arc<Map>>,
    /// Pixels for each unit of the board, in `tiles`.
    scale: f32,
    tiles: HashMap<(i32, i32), Tile>,
    /// Tiles of other scales, which stand in until the new ones are painted.
    stale: Vec<Entity>,
    /// With the part of it that is out of date.
    overview: Option<(Overview, egui::Rect)>,
    overview_sprite: Option<Entity>,
    depth: f32,
}

type Sprites<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static Covers,
        &'static MeshMaterial2d<PictureMaterial>,
        &'static mut Transform,
        &'static mut Visibility,
    ),
>;

fn follow_the_viewfinder(
    mut commands: Commands,
    artwork: Res<Artwork>,
    mut cameras: Query<(Entity, &Viewfinder, &mut Mosaic, &bevy::prelude::Camera, Option<&RenderLayers>)>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
    square: Res<UnitSquare>,
    mut sprites: Sprites,
) {
    for (sprite, covers, .., mut visibility) in &mut sprites {
        *visibility = Visibility::Hidden;
        if !cameras.contains(covers.viewfinder) {
            commands.entity(sprite).despawn();
        }
    }
    for (viewfinder, Viewfinder(framing), mut mosaic, lens, layers) in &mut cameras {
        let Some(framing) = framing else { continue };
        let screen = (lens.logical_viewport_size().unwrap_or(Vec2::ONE), lens.target_scaling_factor().unwrap_or(1.0));
        let mut spawn = |commands: &mut Commands, picture: &Pixmap, area, depth| {
            let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
            let pixels = picture.data().to_vec();
            let mut image = Image::new(size, TextureDimension::D2, pixels, AS_PAINTED, RenderAssetUsages::RENDER_WORLD);
            // A tile is shown pixel for pixel, and only the overview is stretched.
            image.sampler = if depth < 0.0 { ImageSampler::linear() } else { ImageSampler::nearest() };
            let covers = Covers { viewfinder, area, depth };
            let (transform, part) = covers.on_screen(framing, screen).unzip();
            let material = materials.add(PictureMaterial { image: images.add(image), part: part.unwrap_or_default() });
            let visibility = if part.is_some() { Visibility::Inherited } else { Visibility::Hidden };
            let sprite = (square.0.clone(), MeshMaterial2d(material), transform.unwrap_or_default(), visibility);
            commands.spawn((sprite, covers, layers.cloned().unwrap_or_default())).id()
        };
        mosaic.take_up(framing, &mut commands);
        let complete = mosaic.order_tiles(framing, &artwork.0, &mut commands);
        let (scale, depth) = (mosaic.scale, mosaic.depth);
        for (&place, tile) in &mut mosaic.tiles {
            if let Some(picture) = tile.painting.as_ref().and_then(|slot| slot.get()) {
                let sprite = spawn(&mut commands, picture, area_of(place, scale), depth);
                despawn(&mut commands, tile.sprite.replace(sprite));
                tile.painting = None;
                // Another frame must come, to begin the next painting.
                tile.outdated.then(wake);
            }
        }
        if !complete && mosaic.overview_sprite.is_none() {
            let (overview, outdated) =
                mosaic.overview.get_or_insert_with(|| (Overview::of(&framing.map), egui::Rect::NOTHING));
            overview.repaint(&framing.map, std::mem::replace(outdated, egui::Rect::NOTHING));
            mosaic.overview_sprite = Some(spawn(&mut commands, &overview.0, geometry::sheet(framing.map.grid), -1.0));
        }
        for (_, covers, material, mut transform, mut visibility) in &mut sprites {
            let is_needed = covers.viewfinder == viewfinder && (covers.depth >= 0.0 || !complete);
            let Some((place, part)) = covers.on_screen(framing, screen).filter(|_| is_needed) else { continue };
            *transform = place;
            *visibility = Visibility::Inherited;
            // A changed material is sent to the graphics card again, so only those at the frame's edge are touched.
            if let Some(mut material) = materials.get_mut(material)
                && material.part != part
            {
                material.part = part;
            }
        }
    }
}

fn despawn(commands: &mut Commands, sprites: impl IntoIterator<Item = Entity>) {
    sprites.into_iter().for_each(|sprite| commands.entity(sprite).despawn());
}

fn area_of((across, down): (i32, i32), scale: f32) -> egui::Rect {
    let side = TILE_PIXELS as f32 / scale;
    egui::Rect::from_min_size(egui::pos2(across as f32 * side, down as f32 * side), egui::Vec2::splat(side))
}

impl Covers {
    /// The place of what lies within the camera's frame, and which part of the picture that is. `size` is the screen's in logical pixels.
    fn on_screen(&self, framing: &Framing, (size, scale_factor): (Vec2, f32)) -> Option<(Transform, Vec4)> {
        let whole = (self.area * framing.camera.zoom * framing.pixels_per_point).translate(framing.origin());
        let shown = whole.intersect((framing.camera.frame * framing.pixels_per_point).expand(1.0).round_to_pixels(1.0));
        let corner = (shown.min - whole.min) / whole.size();
        let share = shown.size() / whole.size();
        let logical = shown / scale_factor;
        let middle = Vec2::new(logical.center().x, logical.center().y) - size / 2.0;
        let place = Transform::from_xyz(middle.x, -middle.y, self.depth).with_scale(Vec3::new(
            logical.width(),
            logical.height(),
            1.0,
        ));
        shown.is_positive().then(|| (place, Vec4::new(corner.x, corner.y, share.x, share.y)))
    }
}

impl Mosaic {
    /// Where a map has been edited or explored, it is painted again. Anyone else's map starts from nothing.
    fn take_up(&mut self, Framing { map, owner, .. }: &Framing, commands: &mut Commands) {
        if self.map.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, map)) {
            return;
        }
        despawn(commands, self.overview_sprite.take());
        let same_owner = self.owner.replace(*owner) == Some(*owner);
        let Some(earlier) = self.map.replace(map.clone()).filter(|earlier| same_owner && earlier.grid == map.grid)
        else {
            self.retire_tiles();
            despawn(commands, self.stale.drain(..));
            (self.scale, self.overview) = (0.0, None);
            return;
        };
        let (grid, changed) = (map.grid, map.changes_since(&earlier));
        for (&place, tile) in &mut self.tiles {
            let mut near = geometry::hexes_in(grid, area_of(place, self.scale).expand(terrain::REACH));
            tile.outdated |= near.any(|hex| changed[grid.index(hex)]);
        }
        self.overview.take_if(|_| map.backdrop.is_some() != earlier.backdrop.is_some());
        if let Some((_, outdated)) = &mut self.overview {
            for (hex, _) in grid.hexes().zip(changed).filter(|(_, changed)| *changed) {
                *outdated |= egui::Rect::from_pos(geometry::centre(grid, hex)).expand(terrain::REACH);
            }
        }
    }

    fn retire_tiles(&mut self) {
        self.stale.extend(self.tiles.drain().filter_map(|(_, tile)| tile.sprite));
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
            let painted = |place| Tile { painting: Some(Arc::new(paint(place).into())), ..Tile::default() };
            self.tiles = on_screen.par_iter().map(|&place| (place, painted(place))).collect();
        }
        let covered = on_screen.iter().all(|place| self.tiles.get(place).is_some_and(Tile::has_a_picture));
        let ahead = if covered && !first_sight { within(1) } else { Vec::new() };
        for (&place, is_seen) in on_screen.iter().zip(repeat(true)).chain(ahead.iter().zip(repeat(false))) {
            let tile = self.tiles.entry(place).or_insert_with(|| Tile { outdated: true, ..Tile::default() });
            // A painting under way is left to finish, or a brush that kept moving would never be seen.
            if tile.painting.is_none() && std::mem::take(&mut tile.outdated) {
                let (wanted, paint) = (Arc::downgrade(tile.painting.insert(Arc::default())), paint.clone());
                rayon::spawn_fifo(move || {
                    if let Some(slot) = wanted.upgrade() {
                        slot.get_or_init(|| paint(place));
                        is_seen.then(wake);
                    }
                });
            }
        }
        let kept = within(KEPT_AROUND);
        despawn(commands, self.tiles.extract_if(|place, _| !kept.contains(place)).filter_map(|(_, tile)| tile.sprite));
        if covered {
            despawn(commands, self.stale.drain(..));
        }
        covered && zoom >= SMALLEST_PAINTED_ZOOM
    }
}
