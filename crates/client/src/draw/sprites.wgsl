// Turns palette indices into colours: team colours, shadows and colour cycling all happen here.

@group(1) @binding(0) var atlas: texture_2d<u32>;
// Two rows for each palette. The first holds its colours, with their roles for alpha; the
// second holds their cycles: first index, length, and milliseconds a step in two bytes. For colours
// that glow, it holds how much each hides of what lies behind.
@group(1) @binding(1) var palettes: texture_2d<u32>;

const CLEAR = 0u;
const CYCLES = 1u;
const SHADOW = 2u;
const GLOWS = 4u;

struct Sprite {
    @location(0) corner: vec2<i32>,
    // Its place and size in the atlas.
    @location(1) slot: vec4<u32>,
    @location(2) tint: vec4<f32>,
    // Palette, opacity, shadow, and whether it is mirrored.
    @location(3) paint: vec4<u32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) texel: vec2<f32>,
    @location(1) @interpolate(flat) tint: vec4<f32>,
    // Of the body and of its shadow.
    @location(2) @interpolate(flat) opacity: vec2<f32>,
    @location(3) @interpolate(flat) row: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Pixel {
    let inside = corner_of(index) * vec2<f32>(sprite.slot.zw);
    let across = select(inside.x, f32(sprite.slot.z) - inside.x, sprite.paint.w != 0u);
    let strength = vec2<f32>(sprite.paint.yz) / 255.0;
    return Pixel(
        to_clip(to_pixels(vec2<f32>(sprite.corner) + inside)),
        vec2<f32>(sprite.slot.xy) + vec2(across, inside.y),
        sprite.tint,
        vec2(strength.x, strength.x * strength.y),
        sprite.paint.x * 2u,
    );
}

fn entry_of(index: u32, row: u32) -> vec4<u32> {
    var entry = textureLoad(palettes, vec2(index, row), 0);
    if (entry.a & CYCLES) != 0u {
        let cycle = textureLoad(palettes, vec2(index, row + 1u), 0);
        let length = f32(cycle.g);
        // In floats, since software renderers divide integers one pixel at a time.
        let steps = floor(f32(lens.millis) / f32(cycle.b + (cycle.a << 8u)));
        let place = f32(index - cycle.r) - steps;
        let wrapped = place - length * floor((place + 0.5) / length);
        entry = textureLoad(palettes, vec2(cycle.r + u32(wrapped), row), 0);
    }
    return entry;
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
    let index = textureLoad(atlas, vec2<i32>(pixel.texel), 0).r;
    if index == CLEAR {
        return vec4(0.0);
    }
    let entry = entry_of(index, pixel.row);
    if entry.a == SHADOW {
        return vec4(0.0, 0.0, 0.0, pixel.opacity.y);
    }
    let colour = mix(vec3<f32>(entry.rgb) / 255.0, pixel.tint.rgb, pixel.tint.a);
    var cover = 1.0;
    if (entry.a & GLOWS) != 0u {
        cover = f32(textureLoad(palettes, vec2(index, pixel.row + 1u), 0).r) / 255.0;
    }
    return vec4(colour, cover) * pixel.opacity.x;
}

// Writes only alpha, whose steps below opaque are the texels by which the picture is displaced.
@fragment
fn ripple(pixel: Pixel) -> @location(0) vec4<f32> {
    let index = textureLoad(atlas, vec2<i32>(pixel.texel), 0).r;
    if index == CLEAR {
        discard;
    }
    return vec4(1.0 - f32(2u + (index & 7u)) / 255.0);
}
