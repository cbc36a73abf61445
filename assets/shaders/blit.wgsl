// Copies a finished frame to its target, pixel for pixel.

@group(0) @binding(0) var frame: texture_2d<f32>;

@fragment
fn fs_main(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let gamma = textureLoad(frame, vec2<i32>(at.xy), 0).rgb;
#ifdef SRGB_TO_LINEAR
    // A window takes linear colours. This fits the sRGB curve to a seventh of a step in 255, without the cost of `pow`.
    let curve = 0.001153 + gamma * (0.026304 + gamma * (0.570553 + gamma * (0.510375 - 0.108975 * gamma)));
    return vec4(select(curve, gamma / 12.92, gamma < vec3(0.04045)), 1.0);
#else
    return vec4(gamma, 1.0);
#endif
}
