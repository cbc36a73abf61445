// Draws a sprite's texels as they are, with no tint.

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// The first field of Bevy's view.
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4<f32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) to_x: vec4<f32>,
    @location(1) to_y: vec4<f32>,
    @location(2) to_z: vec4<f32>,
    @location(4) part: vec4<f32>,
) -> Corner {
    let corner = vec4(f32(index % 2u), f32(index / 2u % 2u), 0.0, 1.0);
    let in_the_world = vec4(dot(to_x, corner), dot(to_y, corner), dot(to_z, corner), 1.0);
    return Corner(clip_from_world * in_the_world, part.xy + corner.xy * part.zw);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, corner.uv, 0.0);
}
