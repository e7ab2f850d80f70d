//! The index of a game's sprites, as `art.ron` holds it. Paths are relative to that file.

use std::collections::BTreeMap;

use muster_math::Angle;
use serde::{Deserialize, Serialize};

/// Pixels along one side of a cell, at a zoom of one.
pub const CELL_PIXELS: i32 = 32;
/// The palette index that usually darkens what lies under it.
pub const SHADOW: u8 = 1;
/// The first of the palette indices that usually take the owner's colour, darkest first.
pub const TEAM_FIRST: u8 = 8;
pub const TEAM_SHADES: usize = 8;

pub type Rgb = [u8; 3];

/// Squared.
pub fn distance_between(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Art {
    pub palette: Palette,
    pub team_colours: Vec<TeamColour>,
    /// By the id of the unit, building, projectile or effect.
    pub sheets: BTreeMap<String, Sheet>,
    /// By the id of the unit, building, upgrade, ability or order.
    pub icons: Pictures,
    pub portraits: Pictures,
    /// Units are drawn in the middle of their cells, not standing on it. They are marked by squares,
    /// and it is a flyer's shadow that is moved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub centred: bool,
    /// Palettes of light, which is added to what lies behind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub glows: Vec<Glow>,
    /// Moving faces, by the id of the unit.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub faces: BTreeMap<String, Takes>,
}

/// Smacker videos, which play one after another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Takes {
    pub idle: Vec<String>,
    pub talking: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// 256 colours, in any format that the retail games use.
    pub file: String,
    pub cycles: Vec<Cycle>,
    #[serde(default, skip_serializing_if = "Roles::are_usual")]
    pub roles: Roles,
}

/// For each index the light that it adds, and as alpha how much it hides of what lies behind.
pub type Glow = Vec<[u8; 4]>;

/// The indices that are more than a colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    /// Each index that takes the owner's colour, and which of its shades.
    pub team: Vec<(u8, u8)>,
    pub shadow: Option<u8>,
}

impl Default for Roles {
    fn default() -> Roles {
        Roles { team: (TEAM_FIRST..).zip(0..TEAM_SHADES as u8).collect(), shadow: Some(SHADOW) }
    }
}

impl Roles {
    fn are_usual(&self) -> bool {
        *self == Roles::default()
    }

    pub fn dye(&self, colours: &mut [Rgb; 256], shades: &[Rgb; TEAM_SHADES]) {
        for &(index, shade) in &self.team {
            colours[usize::from(index)] = shades[usize::from(shade) % TEAM_SHADES];
        }
    }
}

/// A run of palette entries that rotates by one place every `millis`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    pub first: u8,
    pub length: u8,
    pub millis: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TeamColour {
    pub name: String,
    pub shades: [Rgb; TEAM_SHADES],
}

impl TeamColour {
    /// The one shade that stands for it: on the minimap, in menus and on models.
    pub fn pure(&self) -> Rgb {
        self.shades[5]
    }
}

/// A GRP file of named stills.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pictures {
    pub file: String,
    pub frames: BTreeMap<String, u16>,
}

/// A GRP file of animations.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub file: String,
    /// The canvas pixel that lies on the ground at the thing's centre.
    pub origin: (i16, i16),
    /// How far the thing rises above its origin, in pixels: for health bars and for picking.
    pub height: i16,
    pub clips: BTreeMap<String, Clip>,
}

/// An animation. Each step holds one frame for every facing, clockwise from north.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub first: u16,
    pub steps: u16,
    pub facings: u8,
    pub millis_per_step: u16,
    /// A step holds only the facings from north to south, and the others are their mirror images.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mirrored: bool,
    /// The frame with which each step starts, counted from `first`, if they do not simply follow
    /// one another.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<u16>,
}

impl Clip {
    /// The frame for a step, and whether it is flipped. Steps past the end show the last.
    pub fn frame(&self, step: u32, heading: Angle) -> (u16, bool) {
        let step = step.min(u32::from(self.steps.saturating_sub(1))) as u16;
        let (all, facing) = (u16::from(self.facings), u16::from(heading.facing(self.facings)));
        let held = if self.mirrored { all / 2 + 1 } else { all };
        let flipped = self.mirrored && facing >= held;
        let row = self.order.get(usize::from(step)).copied().unwrap_or(step.saturating_mul(held));
        let column = if flipped { all - facing } else { facing };
        (self.first.saturating_add(row).saturating_add(column), flipped)
    }
}

#[cfg(test)]
mod tests {
    use muster_math::Pos;

    use super::*;

    #[test]
    fn western_facings_are_the_eastern_ones_flipped() {
        let clip =
            Clip { steps: 2, facings: 8, mirrored: true, order: vec![0, 15], ..Clip::default() };
        let ways = [(0, -9), (9, -9), (9, 0), (9, 9), (0, 9), (-9, 9), (-9, 0), (-9, -9)];
        let frames = ways.map(|(x, y)| clip.frame(1, Angle::of(Pos::new(x, y))));
        assert_eq!(frames.map(|(frame, _)| frame), [15, 16, 17, 18, 19, 18, 17, 16]);
        assert_eq!(frames.map(|(_, flipped)| u8::from(flipped)), [0, 0, 0, 0, 0, 1, 1, 1]);
    }
}
