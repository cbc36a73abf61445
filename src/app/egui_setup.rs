//! Sets bevy_egui up.

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        // New glyphs and pictures must reach the graphics card in the frame that first draws them.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.world_mut().resource_mut::<bevy_egui::EguiGlobalSettings>().auto_create_primary_context = false;
}
