//! Tells the projector which monitors there are.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{self, HasWindows, PrimaryMonitor, PrimaryWindow},
    winit::{WINIT_WINDOWS, WinitMonitors},
};
use itertools::Itertools;

use crate::{
    play::wake,
    ui::projector::{Monitor, Projector},
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(target_os = "linux")]
    hear_of_monitors_on_x11(app.world());
    // Plugging a TV in sends no window an event, so the app would sleep through it.
    app.init_resource::<MonitorEntities>()
        .add_observer(|_: On<Add<window::Monitor>>| wake())
        .add_observer(|_: On<Remove<window::Monitor>>| wake())
        .add_systems(PreUpdate, (forget_moved_monitors, list_monitors).chain());
}

/// winit asks X11 for news of monitors, but Xlib throws that away until its RandR library has been used on the display.
/// Without this, winit's list stays as it was when the game began.
#[cfg(target_os = "linux")]
fn hear_of_monitors_on_x11(world: &World) -> Option<()> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    let handle = world.get_resource::<bevy::winit::DisplayHandleWrapper>()?.0.display_handle().ok()?;
    let RawDisplayHandle::Xlib(xlib) = handle.as_raw() else { return None };
    // Xlib keeps pointers into the library, so it must never be closed.
    let randr = Box::leak(Box::new(x11_dl::xrandr::Xrandr::open().ok()?));
    let (mut first_event, mut first_error) = (0, 0);
    // SAFETY: the display is open for as long as its handle is held, and the other two are places to write to.
    unsafe { (randr.XRRQueryExtension)(xlib.display?.as_ptr().cast(), &raw mut first_event, &raw mut first_error) };
    Some(())
}

/// Bevy keeps the place and size that a monitor had when it was first seen. Emptying its list has it look again.
fn forget_moved_monitors(
    mut commands: Commands,
    monitors: Query<(Entity, &window::Monitor)>,
    mut handles: ResMut<WinitMonitors>,
    main_window: Single<Entity, With<PrimaryWindow>>,
    _main_thread: NonSendMarker,
) {
    let connected =
        WINIT_WINDOWS.with_borrow(|windows| Some(windows.get_window(*main_window)?.available_monitors().collect_vec()));
    let has_moved = |(entity, listed): (Entity, &window::Monitor)| {
        let now = connected.iter().flatten().find(|handle| handles.find_entity(entity).as_ref() == Some(handle));
        now.is_some_and(|now| {
            listed.physical_position.to_array() != <[i32; 2]>::from(now.position())
                || listed.physical_size().to_array() != <[u32; 2]>::from(now.size())
        })
    };
    if monitors.iter().any(has_moved) {
        *handles = WinitMonitors::default();
        for (entity, _) in &monitors {
            // Its windows would otherwise go with it.
            commands.entity(entity).remove::<HasWindows>().despawn();
        }
    }
}

/// Bevy's entity for each of the projector's monitors, in their order.
#[derive(Resource, Default)]
pub(super) struct MonitorEntities(Vec<Entity>);

impl MonitorEntities {
    pub fn select(&self, monitors: &[Monitor], name: &str) -> MonitorSelection {
        let place = monitors.iter().position(|monitor| monitor.name == name);
        place.map_or(MonitorSelection::Current, |place| MonitorSelection::Entity(self.0[place]))
    }
}

fn list_monitors(
    monitors: Query<(Entity, &window::Monitor, Has<PrimaryMonitor>)>,
    handles: Res<WinitMonitors>,
    main_window: Single<Entity, With<PrimaryWindow>>,
    mut entities: ResMut<MonitorEntities>,
    mut projector: ResMut<Projector>,
    _main_thread: NonSendMarker,
) {
    if monitors.is_empty() {
        // They are being looked for again, and none has been unplugged for that.
        return;
    }
    let current = WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*main_window)?.current_monitor());
    let from_the_left =
        monitors.iter().sorted_by_key(|(_, monitor, _)| monitor.physical_position.to_array()).collect_vec();
    let shows_it =
        from_the_left.iter().position(|(entity, ..)| current.is_some() && handles.find_entity(*entity) == current);
    let primary = from_the_left.iter().position(|(.., is_primary)| *is_primary);
    let main = shows_it.or(primary).unwrap_or(0);
    entities.0.clear();
    projector.monitors.clear();
    for (place, (entity, monitor, _)) in from_the_left.into_iter().enumerate() {
        entities.0.push(entity);
        projector.monitors.push(Monitor {
            name: monitor.name.clone().unwrap_or_else(|| "Monitor".into()),
            position: monitor.physical_position.to_array(),
            size: monitor.physical_size().to_array(),
            has_the_main_window: place == main,
        });
    }
    Monitor::tell_apart(&mut projector.monitors);
}
