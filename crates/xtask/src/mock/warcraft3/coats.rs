//! The textures that stand for the studio's materials.
//!
//! Most shapes read their colour off one small chart of every ramp. Broad walls and roofs get a
//! repeating picture of their grain. What shows the team's colour is only light and shade.

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};
use muster_warcraft3::look::stand_ins::FOLDER;

use crate::art::palette::{RAMPS, TEAM, row};
use crate::studio::{Grain, Material, Ramp, Vertex};

const PLAIN_LIGHT: f32 = 0.6;
const TONE_STEP: f32 = 0.2;
const CHART: [u32; 2] = [8, 64];
const GRAIN_SIDE: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Coat {
    Plain,
    Team,
    Glow,
    /// Adds its light to what is behind it.
    Haze,
    /// With its tone in steps.
    Grained(Ramp, Grain, i8),
}

impl Coat {
    pub fn plain(material: &Material) -> Coat {
        match material {
            Material { glows: true, sheer, .. } if *sheer > 0. => Coat::Haze,
            Material { glows: true, .. } => Coat::Glow,
            Material { ramp: TEAM, .. } => Coat::Team,
            _ => Coat::Plain,
        }
    }

    pub fn grained(material: &Material) -> Option<Coat> {
        let tone = (material.tone / TONE_STEP).round() as i8;
        let shows = !material.glows && material.grain != Grain::Plain;
        shows.then_some(Coat::Grained(material.ramp, material.grain, tone))
    }

    pub fn is_team(self) -> bool {
        matches!(self, Coat::Team | Coat::Grained(TEAM, ..))
    }

    pub fn path(self) -> String {
        let name = match self {
            Coat::Grained(ramp, grain, tone) => format!("{grain:?}{}_{tone}", row(ramp)),
            _ => "Ramps".into(),
        };
        format!("{FOLDER}\\{name}.blp")
    }

    /// Where on its texture a corner lies.
    pub fn place(self, material: &Material, vertex: &Vertex) -> Vec2 {
        if let Coat::Grained(_, grain, _) = self {
            return vec2(vertex.grain.x, -vertex.grain.y - vertex.grain.z) / period(grain);
        }
        let up = vertex.normal.z;
        let light = match self {
            Coat::Glow => 0.66 + up * 0.1,
            Coat::Haze => 0.55 - material.sheer * 0.4,
            _ => PLAIN_LIGHT + up * (0.09 + material.gloss * 0.16) + vertex.normal.x.abs() * 0.04,
        };
        let level = ((light + material.tone).clamp(0., 1.) * 32.).round() / 8.;
        vec2(0.5 + level, row(material.ramp) as f32 * 2. + 1.)
            / vec2(CHART[0] as f32, CHART[1] as f32)
    }

    pub fn picture(self) -> RgbaImage {
        let Coat::Grained(ramp, grain, tone) = self else {
            let ramp = |y: u32| RAMPS[(y as usize / 2).min(RAMPS.len() - 1)];
            return RgbaImage::from_fn(CHART[0], CHART[1], |x, y| paint(ramp(y), x as f32 / 4.));
        };
        RgbaImage::from_fn(GRAIN_SIDE, GRAIN_SIDE, |x, y| {
            let at = vec2(x as f32 + 0.5, (GRAIN_SIDE - y) as f32 - 0.5) / GRAIN_SIDE as f32;
            let relief = grain.relief((at * period(grain)).extend(0.));
            let level = PLAIN_LIGHT + f32::from(tone) * TONE_STEP + relief * 1.1;
            paint(ramp, (level * 32.).round() / 32.)
        })
    }
}

/// A whole number of its bricks, shingles or boards each way.
fn period(grain: Grain) -> Vec2 {
    match grain {
        Grain::Masonry => vec2(32., 31.2),
        Grain::Shingles => vec2(31.5, 27.6),
        Grain::Strakes => vec2(30., 28.8),
        Grain::Planks => vec2(28.8, 30.),
        Grain::Scales => vec2(32.4, 32.),
        _ => vec2(32., 32.),
    }
}

fn paint(ramp: Ramp, level: f32) -> Rgba<u8> {
    if ramp != TEAM {
        let [red, green, blue] = ramp.rgb(level);
        return Rgba([red, green, blue, u8::MAX]);
    }
    let level = level.clamp(0., 1.);
    let grey = (level.powi(3) * 255.) as u8;
    Rgba([grey, grey, grey, ((0.2 + (0.75 - level).abs()).min(0.95) * 255.) as u8])
}
