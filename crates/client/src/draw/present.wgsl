// Enlarges the canvas to the window and lays the fog over it.

@group(1) @binding(0) var canvas: texture_2d<f32>;
@group(1) @binding(1) var fog: texture_2d<f32>;
@group(1) @binding(2) var blended: sampler;

// The parts of the map that the two textures cover: corner, then size.
struct Spans {
    @location(0) canvas: vec4<f32>,
    @location(1) fog: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) texel: vec2<f32>,
    @location(1) @interpolate(linear) in_fog: vec2<f32>,
    // One texel of the canvas: as a part of the whole, then in pixels of the window.
    @location(2) @interpolate(flat) grain: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, spans: Spans) -> Pixel {
    let pixels = corner_of(index) * lens.size;
    let on_map = lens.origin + pixels / lens.scale;
    let texels = vec2<f32>(textureDimensions(canvas));
    return Pixel(
        to_clip(pixels),
        (on_map - spans.canvas.xy) / spans.canvas.zw * texels,
        (on_map - spans.fog.xy) / spans.fog.zw,
        vec3(1.0 / texels, max(lens.scale * spans.canvas.z / texels.x, 1.0)),
    );
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
    let light = textureSampleLevel(fog, blended, pixel.in_fog, 0.0).rg;
    let explored = smoothstep(0.3, 0.85, light.x);
    if explored == 0.0 {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }

    // Texels stay flat and blend only in the one window pixel that a seam crosses, so that at any
    // zoom they are crisp and do not shimmer.
    let seam = floor(pixel.texel + 0.5);
    let texel = seam + clamp((pixel.texel - seam) * pixel.grain.z, vec2(-0.5), vec2(0.5));
    var painted = textureSampleLevel(canvas, blended, texel * pixel.grain.xy, 0.0);
    let ripple = round((1.0 - painted.a) * 255.0);
    if ripple > 1.0 && ripple < 16.0 {
        painted = textureSampleLevel(canvas, blended, (texel + vec2(ripple, 0.0)) * pixel.grain.xy, 0.0);
    }
    let lit = painted.rgb;

    let grey = dot(lit, vec3(0.3, 0.55, 0.15));
    let remembered = mix(lit, vec3(grey), 0.4) * vec3(0.56, 0.58, 0.67);
    let colour = mix(remembered, lit, smoothstep(0.2, 0.8, light.y)) * explored;
    return vec4(to_linear(colour), 1.0);
}
