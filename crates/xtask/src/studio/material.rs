//! What a surface is made of.

use glam::{Vec3, vec3};

use super::{hash, noise};

/// Five colours as 0xRRGGBB, from deepest shade to brightest glint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp(pub [u32; 5]);

impl Ramp {
    /// The colour at a level of light in 0..=1.
    pub fn rgb(self, level: f32) -> [u8; 3] {
        let place = level.clamp(0., 1.) * 4.;
        let key = (place as usize).min(3);
        [16, 8, 0].map(|shift| {
            let [low, high] = [key, key + 1].map(|key| f32::from((self.0[key] >> shift) as u8));
            (low + (high - low) * (place - key as f32)).round() as u8
        })
    }
}

/// A pattern of light and dark on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    Plain,
    Rough,
    Masonry,
    Shingles,
    Thatch,
    /// Upright boards.
    Planks,
    /// Level boards.
    Strakes,
    Bark,
    Leaves,
    Fur,
    Scales,
    Folds,
}

impl Grain {
    /// The change in light at a place on the surface, whose y runs up or along it.
    pub fn relief(self, at: Vec3) -> f32 {
        match self {
            Self::Plain => 0.,
            Self::Rough => noise(at * 0.22) * 0.09 + noise(at * 0.7) * 0.08,
            Self::Masonry => {
                let (across, up, shade) = course(at, 8., 5.2);
                let joint = if up < 0.22 || across < 0.13 { -0.2 } else { up * 0.09 };
                joint + shade * 0.17 + noise(at * 0.09) * 0.05
            }
            Self::Shingles => {
                let (across, up, shade) = course(at, 4.5, 4.6);
                let gap = if up > 0.72 || across < 0.15 { -0.16 } else { 0.1 - up * 0.15 };
                gap + shade * 0.13 + noise(at * 0.1) * 0.05
            }
            Self::Thatch => {
                let layer = (at.y / 8. + noise(at * 0.4) * 0.12).rem_euclid(1.);
                0.09 - layer * layer * 0.3 + noise(at * vec3(0.9, 0.12, 0.9)) * 0.14
            }
            Self::Planks => Self::Strakes.relief(vec3(at.y, at.x, at.z)),
            Self::Strakes => {
                let (_, up, shade) = course(at, 30., 3.6);
                shade * 0.14 + if up < 0.27 { -0.2 } else { 0.03 }
            }
            Self::Bark => {
                let furrow = noise(at * vec3(0.42, 0.07, 0.42)).abs();
                (furrow.min(0.45) - 0.3) * 0.7 + noise(at * 0.5) * 0.05
            }
            Self::Leaves => {
                let clump = |at: Vec3| noise(at * 0.42);
                (clump(at) - clump(at + vec3(-0.8, 0., 1.2))) * 0.24 + clump(at) * 0.1
            }
            Self::Fur => noise(at * vec3(0.9, 0.3, 0.5)) * 0.1,
            Self::Scales => {
                let (across, up, _) = course(at, 3.6, 3.2);
                0.09 - ((across - 0.5).powi(2) * 0.7 + up * up * 0.17)
            }
            Self::Folds => noise(at * vec3(0.55, 0.05, 0.55)) * 0.14,
        }
    }
}

/// Where a point lies within its brick of a staggered bond, and that brick's own shade.
fn course(at: Vec3, width: f32, height: f32) -> (f32, f32, f32) {
    let row = (at.y / height).floor();
    let along = at.x / width + row * 0.5;
    let shade = hash(along.floor() as i32, row as i32, 0) - 0.5;
    (along.rem_euclid(1.), at.y / height - row, shade)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub ramp: Ramp,
    pub grain: Grain,
    /// Added to the light.
    pub tone: f32,
    /// From 0 for cloth to 1 for polished metal.
    pub gloss: f32,
    /// Shines by itself, brightest where it faces the eye, and casts no shadow.
    pub glows: bool,
    pub outlined: bool,
    /// The share of pixels left out, for smoke and mist.
    pub sheer: f32,
    /// How strongly it claims a pixel that it shares, so that eyes and bowstrings survive.
    pub weight: f32,
}

impl Material {
    pub const fn new(ramp: Ramp) -> Self {
        let grain = Grain::Plain;
        Self {
            ramp,
            grain,
            tone: 0.,
            gloss: 0.,
            glows: false,
            outlined: true,
            sheer: 0.,
            weight: 1.,
        }
    }

    pub const fn grain(self, grain: Grain) -> Self {
        Self { grain, ..self }
    }

    pub const fn tone(self, change: f32) -> Self {
        Self { tone: self.tone + change, ..self }
    }

    pub const fn gloss(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub const fn glowing(self) -> Self {
        Self { glows: true, outlined: false, weight: 1.6, ..self }
    }

    /// Without an outline, to blend with the ground.
    pub const fn soft(self) -> Self {
        Self { outlined: false, ..self }
    }

    pub const fn sheer(self, sheer: f32) -> Self {
        Self { sheer, outlined: false, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { weight: 2.4, ..self }
    }
}
