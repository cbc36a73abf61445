//! bevy_egui, and our ways around it.

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};

pub(super) fn plugin(app: &mut App) {
    let quieten = drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        .add_systems(PreUpdate, quieten)
        // New glyphs and pictures must reach the graphics card in the frame that first draws them.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.world_mut().resource_mut::<bevy_egui::EguiGlobalSettings>().auto_create_primary_context = false;
}

/// bevy_egui reports the modifier keys as changed in every frame, which would keep the app from ever sleeping.
fn drop_unchanged_modifiers(mut contexts: Query<(&mut EguiInput, &mut EguiContext)>) {
    for (mut input, mut context) in &mut contexts {
        let held = context.get_mut().input(|state| state.modifiers);
        input.events.retain(|event| *event != egui::Event::ModifiersChanged(held));
    }
}
