// Draws egui's meshes. egui premultiplies in gamma space while the target blends in linear space, so each colour is
// divided by its alpha before it is converted. Without that, pale translucent shapes come out dark.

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

// A polynomial fit of the sRGB curve, within two steps in 255. A software renderer takes several times as long over `pow`.
fn to_linear(gamma: vec3<f32>) -> vec3<f32> {
    return gamma * (0.0500 + gamma * (0.4560 + gamma * (0.6940 - 0.2000 * gamma)));
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
    let texel = textureSample(picture, picture_sampler, corner.uv);
    let unmixed = min(texel.rgb / max(to_linear(texel.aaa), vec3(1e-5)), vec3(1.0));
    let colour = unmixed * to_linear(min(corner.tint.rgb / max(corner.tint.a, 1e-5), vec3(1.0)));
    // Linear blending weakens shadows and dark text, so a dark colour covers more.
    let alpha = saturate(texel.a * corner.tint.a);
    let cover = mix(alpha * (2.0 - alpha), alpha, min(1.0, 2.0 * max(colour.r, colour.g)));
    return vec4(colour * cover, cover);
}
