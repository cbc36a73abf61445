//! The second window. The players' screen is drawn into a picture, which that window shows turned as the GM likes.
//! The same picture is the GM's preview, and freezing is simply not drawing it again.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{CursorOptions, Monitor, PrimaryMonitor, RequestRedraw, WindowMode, WindowRef},
};
use bevy_egui::{EguiContext, EguiSchedule, EguiTextureHandle, EguiUserTextures};

use super::compositing::{picture_camera, window_camera};
use crate::{
    board::{AS_PAINTED, PictureMaterial, UnitSquare, Viewfinder},
    files::Preferences,
    look::palette::PARCHMENT,
    play::{Artwork, Play},
    ui::{
        self,
        projector::{Projection, Projector, scale_for},
    },
};

const PICTURE_LAYER: usize = 1;
const WINDOW_LAYER: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (list_monitors, keep_the_window.run_if(resource_exists::<Artwork>)).chain())
        .add_systems(ProjectorPass, draw);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ProjectorPass;

/// On the camera that draws the picture.
#[derive(Component, Default)]
struct Lens {
    projection: Projection,
    /// It has to draw a few frames before freezing leaves anything to show.
    frames: u32,
}

struct Rig {
    window: Entity,
    window_camera: Entity,
    screen: Entity,
    lens: Entity,
    picture: Handle<Image>,
    mode: WindowMode,
}

fn list_monitors(monitors: Query<(Entity, &Monitor)>, mut projector: ResMut<Projector>) {
    projector.monitors = monitors.iter().map(|(entity, monitor)| name_of(entity, monitor)).collect();
}

fn name_of(entity: Entity, monitor: &Monitor) -> String {
    monitor.name.clone().unwrap_or_else(|| format!("Monitor {entity}"))
}

/// With no second monitor to fill, it is an ordinary window, so that it never covers the GM's.
fn wanted_mode(monitors: &Query<(Entity, &Monitor, Has<PrimaryMonitor>)>, preferences: &Preferences) -> WindowMode {
    let chosen = monitors.iter().find(|(entity, monitor, _)| preferences.monitor == Some(name_of(*entity, monitor)));
    let second = monitors.iter().find(|(.., primary)| !primary).filter(|_| monitors.count() > 1);
    match chosen.or(second).filter(|_| preferences.full_screen) {
        Some((monitor, ..)) => WindowMode::BorderlessFullscreen(MonitorSelection::Entity(monitor)),
        None => WindowMode::Windowed,
    }
}

fn keep_the_window(
    mut commands: Commands,
    (mut projector, mut images, mut textures): (ResMut<Projector>, ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
    monitors: Query<(Entity, &Monitor, Has<PrimaryMonitor>)>,
    (mut windows, mut lenses): (Query<&mut Window>, Query<(&mut Camera, &Lens)>),
    (mut screens, mut materials, square): (Query<&mut Transform>, ResMut<Assets<PictureMaterial>>, Res<UnitSquare>),
    mut redraw: MessageWriter<RequestRedraw>,
    mut rig: Local<Option<Rig>>,
) {
    // The window may have been closed by hand, or gone with its monitor.
    projector.open &= rig.as_ref().is_none_or(|rig| windows.contains(rig.window));
    if let Some(closed) = rig.take_if(|_| !projector.open) {
        textures.remove_image(&closed.picture);
        [closed.window, closed.window_camera, closed.screen, closed.lens]
            .into_iter()
            .for_each(|entity| commands.entity(entity).try_despawn());
        (projector.preview, projector.frame, projector.frozen) = (None, None, false);
        redraw.write(RequestRedraw);
    }
    let mode = wanted_mode(&monitors, &projector.preferences);
    let Some(rig) = &mut *rig else {
        if projector.open {
            *rig = Some(open(&mut commands, &mut images, &mut materials, &square, mode));
            redraw.write(RequestRedraw);
        }
        return;
    };
    let (Ok(mut window), Ok((mut camera, lens)), Ok(mut transform)) =
        (windows.get_mut(rig.window), lenses.get_mut(rig.lens), screens.get_mut(rig.screen))
    else {
        return;
    };
    if std::mem::replace(&mut rig.mode, mode) != mode {
        window.mode = mode;
    }
    let turns = projector.preferences.quarter_turns;
    let upright = |size: Vec2| if turns % 2 == 1 { size.yx() } else { size };
    let (wanted, Some(mut size)) = (
        upright(window.physical_size().as_vec2()).as_uvec2().max(UVec2::ONE),
        images.get(&rig.picture).map(Image::size),
    ) else {
        return;
    };
    camera.is_active = !projector.frozen || lens.frames < 4;
    if size != wanted && camera.is_active {
        images.insert(&rig.picture, blank(wanted)).ok();
        size = wanted;
        redraw.write(RequestRedraw);
    }
    transform.scale = (size.as_vec2() * (upright(window.size()) / size.as_vec2()).min_element()).extend(1.0);
    transform.rotation = Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2 * turns as f32);
    projector.preview = Some((
        textures.add_image(EguiTextureHandle::Strong(rig.picture.clone())),
        egui::vec2(size.x as f32, size.y as f32),
    ));
}

fn blank(size: UVec2) -> Image {
    Image::new_target_texture(size.x, size.y, AS_PAINTED, None)
}

fn open(
    commands: &mut Commands,
    images: &mut Assets<Image>,
    materials: &mut Assets<PictureMaterial>,
    square: &UnitSquare,
    mode: WindowMode,
) -> Rig {
    let picture = images.add(blank(UVec2::new(1280, 720)));
    let window = Window {
        title: "The players' screen".into(),
        name: Some("projector".into()),
        resolution: (1280, 720).into(),
        focused: false,
        mode,
        ..default()
    };
    let window = commands.spawn((window, CursorOptions { visible: false, ..default() })).id();
    let shows_the_picture = Camera { clear_color: Color::BLACK.into(), order: 1, ..default() };
    // Nothing converts this camera's colours, so its ground is given as it is to be stored.
    let ground = LinearRgba::from_u8_array(PARCHMENT.to_array());
    let lens = (
        Camera { order: -1, clear_color: Color::from(ground).into(), ..default() },
        RenderTarget::Image(picture.clone().into()),
        EguiSchedule::new(ProjectorPass),
    );
    Rig {
        window,
        window_camera: commands
            .spawn((
                window_camera(),
                shows_the_picture,
                RenderTarget::Window(WindowRef::Entity(window)),
                RenderLayers::layer(WINDOW_LAYER),
            ))
            .id(),
        screen: commands
            .spawn((
                square.0.clone(),
                MeshMaterial2d(materials.add(PictureMaterial::whole(picture.clone()))),
                RenderLayers::layer(WINDOW_LAYER),
            ))
            .id(),
        lens: commands
            .spawn((picture_camera(), lens, Lens::default(), Viewfinder::default(), RenderLayers::layer(PICTURE_LAYER)))
            .id(),
        picture,
        mode,
    }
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
    if lens.frames <= 4 {
        ctx.request_repaint();
    }
    if lens.frames > 2 && camera.is_active {
        viewfinder.0 = ui::project(&ui::root(ctx), &mut lens.projection, play.session.as_ref(), &mut projector);
    }
}
