//! Everything is blended in gamma space, as egui and the art expect, and converted once on its way to the window.
//! bevy_egui blends in linear light, which thins text and pales shadows, so it is given a shader and a format of ours.

use bevy::{
    asset::AssetEventSystems,
    camera::CompositingSpace,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, SpecializedRenderPipelines, TextureViewDescriptor},
    },
    shader::Shader,
};
use bevy_egui::{
    EguiManagedTextures, EguiPostUpdateSet,
    render::{
        EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey,
        systems::{EguiPipelines, queue_pipelines_system},
    },
};

use crate::board::AS_PAINTED;

pub(super) fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../assets/shaders/egui.wgsl"), "egui.wgsl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&EGUI_SHADER_HANDLE, shader).expect("the handle is a fixed id");
    let keep = keep_egui_textures_as_painted.after(EguiPostUpdateSet::PostProcessOutput).before(AssetEventSystems);
    app.add_systems(PostUpdate, keep);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, aim_egui_at_the_frame.in_set(RenderSystems::Queue).after(queue_pipelines_system));
}

/// bevy_egui takes every frame to be in an sRGB format.
fn aim_egui_at_the_frame(
    mut chosen: ResMut<EguiPipelines>,
    mut variants: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
) {
    let key = EguiPipelineKey { target_format: AS_PAINTED };
    chosen.0.values_mut().for_each(|id| *id = variants.specialize(&cache, &pipeline, key));
}

/// One that draws into a picture in the format [`AS_PAINTED`], and so converts nothing.
pub(super) fn picture_camera() -> impl Bundle {
    (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled)
}

pub(super) fn window_camera() -> impl Bundle {
    (picture_camera(), CompositingSpace::Srgb)
}

/// Only the view changes, since bevy_egui goes by a texture's own format when it adds glyphs to it.
fn keep_egui_textures_as_painted(textures: Res<EguiManagedTextures>, mut images: ResMut<Assets<Image>>) {
    for texture in textures.values() {
        if let Some(mut image) = images.get_mut(&texture.handle).filter(|image| image.texture_view_descriptor.is_none())
        {
            image.texture_descriptor.view_formats = &[AS_PAINTED];
            image.texture_view_descriptor = Some(TextureViewDescriptor { format: Some(AS_PAINTED), ..default() });
        }
    }
}
