// Copies the canvas to a target of its size that takes linear colours.

@group(0) @binding(0) var canvas: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let srgb = textureLoad(canvas, vec2<i32>(pixel.xy), 0).rgb;
    return vec4(to_linear(srgb), 1.0);
}
