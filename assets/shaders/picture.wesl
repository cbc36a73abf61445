// Draws part of a picture with its texels as they are: the frame is in gamma space, and so is the picture.

import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var picture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var picture_sampler: sampler;
// The top left corner of the part, and then its size, as shares of the picture.
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var<uniform> part: vec4<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, part.xy + in.uv * part.zw, 0.0);
}
