// Draws egui's meshes. Its colours are premultiplied and in gamma space, as the frame's are, so nothing is converted.

struct Screen {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn vs_main(@location(0) at: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(at * screen.scale + screen.translation, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
    return corner.tint * textureSampleLevel(picture, picture_sampler, corner.uv, 0.0);
}
