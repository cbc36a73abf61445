//! The second window. The players' screen is drawn into a picture, which that window shows turned as the GM likes.
//! The same picture is the GM's preview, and freezing is simply not drawing it again.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{CursorOptions, WindowCloseRequested, WindowMode, WindowRef},
};
use bevy_egui::{EguiContext, EguiSchedule, EguiTextureHandle, EguiUserTextures};

use super::{
    compositing::{picture_camera, window_camera},
    monitors::MonitorEntities,
};
use crate::{
    board::{AS_PAINTED, PictureMaterial, UnitSquare, Viewfinder},
    look::palette::PARCHMENT,
    play::{Artwork, Play, wake},
    ui::{
        self,
        projector::{MonitorWatch, Projection, Projector, WindowPlace, scale_for},
    },
};

const PICTURE_LAYER: usize = 1;
const WINDOW_LAYER: usize = 2;
/// The picture must be drawn this often before freezing leaves anything to show.
const FIRST_FRAMES: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let keep_up = (close_by_hand, keep_the_picture, keep_the_window, fit_the_picture).chain();
    app.add_systems(Update, keep_up.run_if(resource_exists::<Artwork>)).add_systems(ProjectorPass, draw);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ProjectorPass;

/// On the camera that draws the picture, for as long as the projector is open.
#[derive(Component, Default)]
struct Lens {
    picture: Handle<Image>,
    projection: Projection,
    frames: u32,
    monitors: MonitorWatch,
}

/// On the window, which comes and goes with its monitor while the picture, frozen or not, stays.
#[derive(Component)]
struct PlayersWindow {
    place: WindowPlace,
    /// Where its monitor was. A window stays behind when the monitors are rearranged.
    origin: Option<[i32; 2]>,
    camera: Entity,
    /// The picture, as this window shows it.
    screen: Entity,
}

fn close_by_hand(
    mut requests: MessageReader<WindowCloseRequested>,
    windows: Query<(), With<PlayersWindow>>,
    mut projector: ResMut<Projector>,
) {
    if requests.read().any(|request| windows.contains(request.window)) {
        projector.open = false;
    }
}

fn keep_the_picture(
    mut commands: Commands,
    lens: Option<Single<(Entity, &Lens)>>,
    mut projector: ResMut<Projector>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    match (projector.open, lens.as_deref()) {
        (true, None) => {
            let picture = images.add(blank(UVec2::new(1280, 720)));
            textures.add_image(EguiTextureHandle::Strong(picture.clone()));
            // Nothing converts this camera's colours, so its ground is given as it is to be stored.
            let ground = LinearRgba::from_u8_array(PARCHMENT.to_array());
            commands.spawn((
                picture_camera(),
                Camera { order: -1, clear_color: Color::from(ground).into(), ..default() },
                RenderTarget::Image(picture.clone().into()),
                EguiSchedule::new(ProjectorPass),
                Lens { picture, ..default() },
                Viewfinder::default(),
                RenderLayers::layer(PICTURE_LAYER),
            ));
        }
        (false, Some((camera, lens))) => {
            textures.remove_image(&lens.picture);
            commands.entity(*camera).despawn();
            projector.preview = None;
            projector.frame = None;
            projector.frozen = false;
        }
        _ => return,
    }
    wake();
}

fn keep_the_window(
    mut commands: Commands,
    mut lens: Option<Single<&mut Lens>>,
    shown: Option<Single<(Entity, &PlayersWindow)>>,
    mut projector: ResMut<Projector>,
    entities: Res<MonitorEntities>,
    mut materials: ResMut<Assets<PictureMaterial>>,
    square: Res<UnitSquare>,
) {
    let wanted = lens.as_mut().map(|lens| lens.monitors.place(&projector.monitors, &projector.preferences));
    let origin =
        lens.as_ref().and_then(|lens| lens.monitors.taken(&projector.monitors)).map(|monitor| monitor.position);
    projector.unplugged = wanted == Some(WindowPlace::Unplugged);
    if let Some((window, shown)) = shown.as_deref() {
        if Some(&shown.place) != wanted.as_ref() || shown.origin != origin {
            for entity in [*window, shown.camera, shown.screen] {
                commands.entity(entity).despawn();
            }
            wake();
        }
        return;
    }
    let (Some(lens), Some(place)) = (lens, wanted) else { return };
    let select = |name: &str| entities.select(&projector.monitors, name);
    let mut window = Window {
        title: "The players' screen".into(),
        name: Some("projector".into()),
        resolution: (1280, 720).into(),
        focused: false,
        ..default()
    };
    match &place {
        WindowPlace::Unplugged => return,
        WindowPlace::Filling(monitor) => window.mode = WindowMode::BorderlessFullscreen(select(monitor)),
        WindowPlace::Movable(Some(monitor)) => window.position = WindowPosition::Centered(select(monitor)),
        WindowPlace::Movable(None) => {}
    }
    let window = commands.spawn((window, CursorOptions { visible: false, ..default() })).id();
    let camera = (
        window_camera(),
        Camera { clear_color: Color::BLACK.into(), order: 1, ..default() },
        RenderTarget::Window(WindowRef::Entity(window)),
        RenderLayers::layer(WINDOW_LAYER),
    );
    let camera = commands.spawn(camera).id();
    let material = MeshMaterial2d(materials.add(PictureMaterial::whole(lens.picture.clone())));
    let screen = commands.spawn((square.0.clone(), material, RenderLayers::layer(WINDOW_LAYER))).id();
    commands.entity(window).insert(PlayersWindow { place, origin, camera, screen });
    wake();
}

/// Keeps the picture the size of its window, and turns it.
fn fit_the_picture(
    lens: Single<(&mut Camera, &Lens)>,
    window: Option<Single<(&Window, &PlayersWindow)>>,
    mut screens: Query<(&mut Transform, &MeshMaterial2d<PictureMaterial>)>,
    mut projector: ResMut<Projector>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
    textures: Res<EguiUserTextures>,
) {
    let (mut camera, lens) = lens.into_inner();
    let Some(mut size) = images.get(&lens.picture).map(Image::size) else { return };
    camera.is_active = !projector.frozen || lens.frames < FIRST_FRAMES;
    if let Some((window, shown)) = window.as_deref()
        && let Ok((mut transform, material)) = screens.get_mut(shown.screen)
    {
        let turns = projector.preferences.quarter_turns;
        let upright = |size: Vec2| if turns % 2 == 1 { size.yx() } else { size };
        let wanted = upright(window.physical_size().as_vec2()).as_uvec2().max(UVec2::ONE);
        if size != wanted && camera.is_active {
            images.insert(&lens.picture, blank(wanted)).ok();
            // A material holds on to the texture that it was made with.
            materials.insert(material, PictureMaterial::whole(lens.picture.clone())).ok();
            size = wanted;
            wake();
        }
        let fit = (upright(window.size()) / size.as_vec2()).min_element();
        transform.scale = (size.as_vec2() * fit).extend(1.0);
        transform.rotation = Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2 * turns as f32);
    }
    projector.preview = textures.image_id(&lens.picture).map(|id| (id, egui::vec2(size.x as f32, size.y as f32)));
}

fn blank(size: UVec2) -> Image {
    Image::new_target_texture(size.x, size.y, AS_PAINTED, None)
}

fn draw(
    lens: Single<(&mut EguiContext, &mut Lens, &mut Viewfinder, &Camera)>,
    play: Res<Play>,
    artwork: Res<Artwork>,
    mut projector: ResMut<Projector>,
) {
    let (mut context, mut lens, mut viewfinder, camera) = lens.into_inner();
    let (ctx, pixels) = (context.get_mut(), camera.physical_viewport_size().unwrap_or(UVec2::ONE).as_vec2());
    ctx.set_zoom_factor(scale_for(egui::vec2(pixels.x, pixels.y), projector.preferences.text_percent));
    lens.frames = lens.frames.saturating_add(1);
    if lens.frames == 1 {
        // Fonts and the scale take effect in the next pass.
        ui::theme::install(ctx);
        artwork.0.install(ctx);
    }
    if lens.frames <= FIRST_FRAMES {
        ctx.request_repaint();
    }
    if lens.frames > 2 && camera.is_active {
        viewfinder.0 = ui::project(&ui::root(ctx), &mut lens.projection, play.session.as_ref(), &mut projector);
    }
}
