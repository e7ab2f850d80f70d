//! Ground, cliff and water textures.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use crate::studio::Ramp;
use crate::terrain::pattern::{Noise, ease};

const TILE: u32 = 64;
const SHADES: f32 = 22.;

#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    Soil,
    Gravel,
    Turf,
    Drifts,
    Crags,
    Cobbles,
    /// Of so many pixels across and down.
    Slabs(f32, f32),
    Cracks,
}

#[rustfmt::skip]
const SURFACES: [(&str, Pattern, [u32; 5]); 19] = [
    ("dirt", Pattern::Soil, [0x40301c, 0x644a2c, 0x80643c, 0x98794c, 0xb49868]),
    ("rough", Pattern::Gravel, [0x281e14, 0x4c3824, 0x6a5134, 0x866c48, 0xac9870]),
    ("sod", Pattern::Turf, [0x443420, 0x625030, 0x6c6c34, 0x6c8438, 0x90a44c]),
    ("grass", Pattern::Turf, [0x1c3c14, 0x346020, 0x4c802c, 0x689c38, 0x98c054]),
    ("darkgrass", Pattern::Turf, [0x102810, 0x20461c, 0x326226, 0x487c30, 0x6c9c44]),
    ("moss", Pattern::Turf, [0x0c2420, 0x1c4434, 0x2c6048, 0x447c58, 0x70a474]),
    ("straw", Pattern::Turf, [0x443010, 0x6c5420, 0x907830, 0xac9440, 0xd0b860]),
    ("vines", Pattern::Gravel, [0x0c1810, 0x1c341c, 0x345028, 0x507038, 0x88984c]),
    ("sand", Pattern::Drifts, [0x846438, 0xa88850, 0xc4a468, 0xd8bc80, 0xecd8a4]),
    ("clay", Pattern::Soil, [0x502818, 0x7c4424, 0x9c6034, 0xb47c48, 0xd0a06c]),
    ("snow", Pattern::Drifts, [0x8094b8, 0xacbcd8, 0xd0dcec, 0xe8f0f8, 0xffffff]),
    ("ice", Pattern::Cracks, [0x306088, 0x5888b0, 0x80b0d0, 0xb0d8ec, 0xf0fcff]),
    ("lava", Pattern::Cracks, [0x180c0c, 0x301814, 0x54201c, 0xd04810, 0xffc030]),
    ("rock", Pattern::Crags, [0x242424, 0x484844, 0x6c6c64, 0x8c8c80, 0xb4b4a4]),
    ("cobbles", Pattern::Cobbles, [0x302820, 0x585044, 0x80786c, 0xa09888, 0xc4bca8]),
    ("bricks", Pattern::Slabs(16., 8.), [0x302c20, 0x5c5840, 0x88805c, 0xa49c78, 0xc4bc98]),
    ("marble", Pattern::Slabs(32., 32.), [0x505058, 0x84848c, 0xacacb0, 0xccccc8, 0xecece4]),
    ("darkstone", Pattern::Slabs(32., 16.), [0x0c0c14, 0x202430, 0x343c4c, 0x4c5868, 0x748090]),
    ("blight", Pattern::Gravel, [0x201a24, 0x383040, 0x504858, 0x64646c, 0x808c7c]),
];

pub fn surfaces() -> impl Iterator<Item = &'static str> {
    SURFACES.iter().map(|surface| surface.0)
}

impl Pattern {
    fn light(self, noise: Noise, at: Vec2) -> f32 {
        let stones = |size: f32, depth: f32| {
            let site = noise.site(at, size);
            let face = (site.luck - 0.5) * 0.25 - site.offset.dot(vec2(0.14, 0.26)) / size;
            face - (1. - ease(0., 1.8, site.margin)) * depth
        };
        let mottle = noise.clouds(at, 16., 16.) * 0.09;
        0.5 + mottle
            + match self {
                Pattern::Soil => noise.bumps(at, 4., 4.) * 0.12 + noise.grit(at) * 0.04,
                Pattern::Gravel => noise.bumps(at, 4., 4.) * 0.25 + stones(8., 0.1) * 0.6,
                Pattern::Turf => {
                    noise.bumps(at, 2., 4.) * 0.17 + noise.other(3).blobs(at, 4., 8.) * 0.08
                }
                Pattern::Drifts => noise.bumps(at, 16., 8.) * 0.4 + 0.08,
                Pattern::Crags => stones(16., 0.3) + noise.bumps(at, 4., 4.) * 0.1 + 0.06,
                Pattern::Cobbles => stones(8., 0.35) + 0.12,
                Pattern::Cracks => (1. - ease(0., 1.6, noise.site(at, 16.).margin)) * 0.5 - 0.12,
                Pattern::Slabs(wide, tall) => {
                    let row = (at.y / tall).floor();
                    let along = at.x + if wide > tall { row * wide / 2. } else { 0. };
                    let shade = noise.grit(vec2((along / wide).floor() * wide, row * tall)) * 0.09;
                    if (along % wide).min(at.y % tall) < 1. { -0.36 } else { shade + 0.06 }
                }
            }
    }
}

fn paint(ramp: Ramp, light: f32, alpha: f32) -> Rgba<u8> {
    let [red, green, blue] = ramp.rgb((light * SHADES).round() / SHADES);
    Rgba([red, green, blue, ((alpha * 5.).round() * 51.) as u8])
}

/// Sixteen tiles that cover some corners each, by a bit for south-east, south-west, north-east and
/// north-west. With `varied`, open ground has sixteen whole tiles beside them, alike at their edges.
pub fn atlas(surface: &str, varied: bool) -> RgbaImage {
    let seed = surfaces().position(|it| it == surface).expect("a known surface");
    let (_, pattern, colours) = SURFACES[seed];
    let noise = Noise { period: TILE as f32, seed: seed as u32 };
    let place = |index: u32| vec2((index % TILE) as f32, (index / TILE) as f32) + 0.5;
    let common = |at| (pattern.light(noise, at), noise.other(9).clouds(at, 16., 16.));
    let common: Vec<_> = (0..TILE * TILE).map(place).map(common).collect();
    let varied = varied && [Pattern::Soil, Pattern::Turf, Pattern::Gravel].contains(&pattern);
    RgbaImage::from_fn(TILE * if varied { 8 } else { 4 }, TILE * 4, |x, y| {
        let index = y % TILE * TILE + x % TILE;
        let (at, (light, ragged)) = (place(index), common[index as usize]);
        let (cell, along) = (y / TILE * 4 + x / TILE % 4, at / TILE as f32);
        if x >= TILE * 4 {
            let inward = ease(0., 0.15, along.min(1. - along).min_element());
            let own = pattern.light(noise.other(20 + cell), at);
            return paint(Ramp(colours), light + (own - light) * inward, 1.);
        }
        let corner = |bit: u32| f32::from(cell == 0 || cell & bit != 0);
        let (east, south) = (ease(0., 1., along.x), ease(0., 1., along.y));
        let edge = |west_bit, east_bit| corner(west_bit) * (1. - east) + corner(east_bit) * east;
        let cover = edge(8, 4) * (1. - south) + edge(2, 1) * south;
        paint(Ramp(colours), light, ease(0.34, 0.62, cover + ragged * 0.28))
    })
}

/// Beds of rock, seamless both ways.
pub fn cliff() -> RgbaImage {
    let noise = Noise { period: 128., seed: 77 };
    RgbaImage::from_fn(128, 128, |x, y| {
        let at = vec2(x as f32, y as f32);
        let site = noise.site(at + noise.blobs(at, 8., 8.) * 2., 32.);
        let face =
            site.luck * 0.2 - site.offset.y * 0.012 - (1. - ease(0., 3., site.margin)) * 0.28;
        let light = 0.45 + face + noise.bumps(at, 16., 4.) * 0.22;
        paint(Ramp([0x201a14, 0x443a2c, 0x6c604c, 0x908468, 0xbcb090]), light, 1.)
    })
}

/// At a time in 0..1 round its loop.
pub fn water(time: f32) -> RgbaImage {
    let noise = Noise { period: 64., seed: 5 };
    RgbaImage::from_fn(64, 64, |x, y| {
        let (at, sway) = (vec2(x as f32, y as f32), Vec2::from_angle(time * TAU) * 3.);
        let swell = noise.blobs(at + sway, 16., 8.) + noise.other(1).blobs(at - sway, 8., 8.) * 0.6;
        let light = 0.4 + (1. - ease(0., 0.35, swell.abs())) * 0.2 + swell * 0.06;
        paint(Ramp([0x185c88, 0x2c88b4, 0x48acd0, 0x88d4e8, 0xe8fcff]), light, 1.)
    })
}
