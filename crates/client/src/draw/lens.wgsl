// How the map lies on the texture that is being drawn. Every other shader starts with this file.
struct Lens {
    // The point of the map in the top left corner.
    origin: vec2<f32>,
    // In pixels of the texture.
    size: vec2<f32>,
    // Pixels of the texture to one map pixel.
    scale: f32,
    millis: u32,
    // Whether the texture takes linear colours.
    linear: u32,
}

@group(0) @binding(0) var<uniform> lens: Lens;

// Each instance is a strip of four vertices.
fn corner_of(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_pixels(on_map: vec2<f32>) -> vec2<f32> {
    return (on_map - lens.origin) * lens.scale;
}

fn to_clip(pixels: vec2<f32>) -> vec4<f32> {
    return vec4((pixels / lens.size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
