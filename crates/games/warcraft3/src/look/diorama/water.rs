//! The water: its colours by depth, and its moving texture.

use std::{f32::consts::TAU, sync::Arc};

use glam::{UVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage};
use muster_math::Cell;
use muster_view::diorama::{Library, Mesh, Texture, Vertex};

use super::depot::{Depot, Listing};
use super::survey::{Survey, TILE};
use crate::look::stand_ins;

/// `MinDepth`, `DeepLevel` and `MaxDepth` of `UI\MiscData.txt`.
const DEPTHS: [f32; 3] = [10.0, 64.0, 72.0];
/// The columns for the ends of the shallow range and of the deep one, and our own colours for them.
const COLOURS: [(&str, [f32; 4]); 4] = [
    ("smin", [255.0, 255.0, 255.0, 20.0]),
    ("smax", [200.0, 225.0, 240.0, 180.0]),
    ("dmin", [200.0, 225.0, 240.0, 180.0]),
    ("dmax", [150.0, 180.0, 220.0, 235.0]),
];
const RIPPLE_FRAMES: u16 = 32;

pub struct Water {
    pub frames: Arc<[Arc<Texture>]>,
    pub frames_per_second: f32,
    /// To a repeat of the texture.
    tiles: f32,
    colours: [Vec4; 4],
}

pub fn listing(depot: &Depot, tileset: char) -> (Listing, String) {
    (depot.listing("TerrainArt\\Water.slk"), format!("{tileset}Sha"))
}

/// From a corner's water to its surface. Most tilesets have this one.
pub fn offset((listing, id): &(Listing, String)) -> f32 {
    listing.number(id, "height").unwrap_or(-0.7) * TILE
}

impl Water {
    pub fn new(depot: &Depot, tileset: char) -> Water {
        let (listing, id) = listing(depot, tileset);
        let count = listing.number(&id, "numtex").unwrap_or(0.0).min(100.0) as u32;
        let frame =
            |number| depot.shelf.picture(&format!("{}{number:02}", listing.get(&id, "texfile")?));
        let (mut frames, mut tiles): (Vec<_>, _) = ((0..count).map_while(frame).collect(), 1.0);
        if frames.len() < 2 {
            let still = frames.pop().or_else(|| depot.shelf.picture(stand_ins::WATER));
            let still =
                still.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([50, 100, 150, 255])));
            (frames, tiles) =
                ((0..RIPPLE_FRAMES).map(|frame| ripple(&still, frame)).collect(), 3.0);
        }
        let colours = COLOURS.map(|(column, ours)| {
            let part = |at: usize| listing.number(&id, &format!("{column}_{}", &"rgba"[at..=at]));
            Vec4::from(std::array::from_fn(|at| part(at).unwrap_or(ours[at])))
        });
        Water {
            frames: frames.into_iter().map(|it| Texture::new(it, [true; 2])).collect(),
            frames_per_second: listing.number(&id, "texrate").unwrap_or(12.0),
            tiles,
            colours,
        }
    }

    /// From 0 to 255.
    pub fn colour(&self, depth: f32) -> Vec4 {
        let deep = usize::from(depth > DEPTHS[1]);
        let share = ((depth - DEPTHS[deep]) / (DEPTHS[deep + 1] - DEPTHS[deep])).clamp(0.0, 1.0);
        self.colours[2 * deep].lerp(self.colours[2 * deep + 1], share)
    }

    pub fn pour(&self, survey: &Survey, tile: Cell, shade: impl Fn(Vec2) -> f32, mesh: &mut Mesh) {
        if survey.water(tile, survey.place(tile)).is_none() {
            return;
        }
        let steps = if survey.is_level(tile) { 2 } else { 4 };
        mesh.add_sheet([steps; 2], |column, row| {
            let at = survey.place(tile) + UVec2::new(column, row).as_vec2() * TILE / steps as f32;
            let surface = survey.water(tile, at).unwrap_or_default();
            let colour =
                self.colour(surface - survey.height(at)) * Vec4::splat(shade(at)).with_w(1.0);
            let uv = at * Vec2::new(1.0, -1.0) / (TILE * self.tiles);
            Vertex::new(at.extend(surface), uv, colour.to_array().map(|part| part as u8))
        });
    }
}

/// A still picture, with waves running through it.
fn ripple(still: &RgbaImage, frame: u16) -> RgbaImage {
    let (side, phase) =
        (still.width().min(still.height()).min(256), f32::from(frame) / f32::from(RIPPLE_FRAMES));
    let wave = |at: u32| ((at as f32 / side as f32 * 3.0 + phase) * TAU).sin() * side as f32 / 60.0;
    let shifts: Vec<_> = (0..side).map(|at| (side as f32 + wave(at)).round() as u32).collect();
    let shifted = |at: u32, by: u32| (at + shifts[by as usize]) % side;
    RgbaImage::from_fn(side, side, |x, y| still[(shifted(x, y), shifted(y, x))])
}
