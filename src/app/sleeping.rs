//! The app draws only when something changes, and sleeps in between.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
    time::TimeReceiver,
    winit::{UpdateMode, WinitSettings},
};

use crate::play::wake;

pub(super) fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
    // With this, a frame's time would be when the last one ended, however long the app has slept since.
    app.world_mut().remove_resource::<TimeReceiver>();
    app.sub_app_mut(RenderApp).add_systems(Render, stay_awake_for_shaders.in_set(RenderSystems::Cleanup));
}

/// Bevy's shaders load in the background, and a frame drawn before they have lacks its terrain.
fn stay_awake_for_shaders(pipelines: Res<PipelineCache>) {
    if pipelines.waiting_pipelines().next().is_some() {
        wake();
    }
}
