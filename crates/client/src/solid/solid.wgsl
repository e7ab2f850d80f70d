// Ground, models, particles and decals. Light and fog are worked out for each vertex, as the games
// did, so a pixel costs one look at one texture. All colours are in gamma space.

struct Frame {
    clip_from_space: mat4x4<f32>,
    right: vec4<f32>,
    up: vec4<f32>,
    toward_light: vec4<f32>,
    direct: vec4<f32>,
    ambient: vec4<f32>,
    // The corner of the fog's texture in space, and the share of it to a unit.
    fog: vec4<f32>,
    // Its colour and the depth at which it begins, and how much a unit of depth adds.
    haze: vec4<f32>,
    thickness: f32,
    unexplored: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Each holds the rows of its matrix.
@group(0) @binding(1) var<storage> joints: array<mat3x4<f32>>;
@group(0) @binding(2) var fog: texture_2d<f32>;
@group(0) @binding(3) var blended: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var sampled: sampler;

const LIT = 1u;
const MIRROR = 2u;
const FOGGED = 4u;
const GLOWING = 8u;
const FLAT = 16u;
const REMEMBERED = vec3(0.46, 0.48, 0.58);

struct Vertex {
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) joint: u32,
}

struct Instance {
    @location(5) tint: vec4<f32>,
    @location(6) uv_axes: vec4<f32>,
    @location(7) uv_shift: vec2<f32>,
    @location(8) first_joint: u32,
    @location(9) flags: u32,
}

struct Pixel {
    // Layers lie exactly on each other, whichever pipeline draws them.
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) haze: vec3<f32>,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Pixel {
    let joint = joints[instance.first_joint + vertex.joint];
    var at = vec4(vertex.at, 1.0) * joint;
    if (instance.flags & FLAT) != 0u {
        at -= frame.toward_light.xyz * max(at.z - instance.tint.x, 0.0) / frame.toward_light.z;
        at.z = instance.tint.x;
    }
    let turned = vec4(vertex.normal, 0.0) * joint;
    let normal = turned / max(length(turned), 1e-6);

    var shade = vec3(1.0);
    if (instance.flags & LIT) != 0u {
        let facing = max(dot(normal, frame.toward_light.xyz), 0.0);
        shade = min(frame.ambient.rgb + frame.direct.rgb * facing, vec3(1.0));
    }
    let clip = frame.clip_from_space * vec4(at, 1.0);
    var haze = vec3(0.0);
    if (instance.flags & FOGGED) != 0u {
        let light = textureSampleLevel(fog, blended, (at.xy - frame.fog.xy) * frame.fog.zw, 0.0).rg;
        let seen = mix(REMEMBERED, vec3(1.0), smoothstep(0.1, 0.8, light.y)) * mix(frame.unexplored, 1.0, smoothstep(0.15, 0.9, light.x));
        let hazy = saturate((clip.w - frame.haze.w) * frame.thickness);
        shade *= seen * (1.0 - hazy);
        if (instance.flags & GLOWING) == 0u {
            haze = frame.haze.rgb * seen * hazy;
        }
    }
    var uv = vertex.uv;
    if (instance.flags & MIRROR) != 0u {
        uv = vec2(dot(normal, frame.right.xyz), -dot(normal, frame.up.xyz)) * 0.5 + 0.5;
    }
    return Pixel(
        clip,
        instance.uv_axes.xy * uv.x + instance.uv_axes.zw * uv.y + instance.uv_shift,
        vertex.colour * instance.tint * vec4(shade, 1.0),
        haze,
    );
}

fn colour_of(pixel: Pixel) -> vec4<f32> {
    return textureSample(picture, sampled, pixel.uv) * pixel.colour + vec4(pixel.haze, 0.0);
}

@fragment
fn whole(pixel: Pixel) -> @location(0) vec4<f32> {
    return colour_of(pixel);
}

// What is clear leaves no trace, in colour or in depth.
@fragment
fn trimmed(pixel: Pixel) -> @location(0) vec4<f32> {
    let colour = colour_of(pixel);
    if colour.a < 0.02 { discard; }
    return colour;
}

@fragment
fn cut_out(pixel: Pixel) -> @location(0) vec4<f32> {
    let colour = colour_of(pixel);
    if colour.a < 0.75 { discard; }
    return colour;
}

@fragment
fn shadow(pixel: Pixel) -> @location(0) vec4<f32> {
    if textureSample(picture, sampled, pixel.uv).a < 0.75 { discard; }
    return vec4(pixel.haze, pixel.colour.a);
}
