//! The textures of the ground. Each is an atlas of 4 by 4 parts, one for each set of a tile's
//! corners that it covers. A wide one has 16 more ways to cover the whole tile.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use muster_view::diorama::{Library, Texture};

use super::depot::Depot;
use super::survey::Survey;
use crate::data::Id;
use crate::look::stand_ins;

/// The names of the files of blight, by tileset. `UI\WorldEditData.txt` lists them.
const BLIGHTS: &str = "AAshen BBarrens CFelwood DCave FLordf GDungeon IIce JDRuins KCitadel \
    LLords NNorth OOutland QVillageFall VVillage WLordw XVillage YVillage ZRuins";
/// Each part gets a rim of this many copies of its edge, which lasts for two halvings.
const RIM: u32 = 4;

pub struct Soil {
    pub texture: Arc<Texture>,
    /// From 0 to 255.
    pub colour: Vec3,
    columns: u32,
    side: u32,
}

/// Those of a map, with blight last. A later one lies on top.
pub fn of_map(survey: &Survey, depot: &Depot) -> Vec<Soil> {
    let (ground, listing) = (survey.ground(), depot.listing("TerrainArt\\Terrain.slk"));
    let own =
        ground.textures.iter().take(64).map(|&id| {
            (listing.path(&Id(id).to_string(), "dir", "file"), stand_ins::ground(Id(id)))
        });
    let blight = BLIGHTS.split_whitespace().find_map(|it| it.strip_prefix(ground.tileset));
    let blight = blight.map(|name| format!("TerrainArt\\Blight\\{name}_Blight"));
    let soils = own.chain([(blight, stand_ins::BLIGHT.into())]).map(|(retail, ours)| {
        let mut pictures = retail.iter().chain([&ours]).filter_map(|it| depot.shelf.picture(it));
        let atlas = pictures.find(|it| it.height() >= 4 && it.width() >= it.height());
        Soil::new(&atlas.unwrap_or_else(|| RgbaImage::from_pixel(4, 4, Rgba([110, 96, 64, 255]))))
    });
    soils.collect()
}

impl Soil {
    fn new(atlas: &RgbaImage) -> Soil {
        let (side, columns) =
            (atlas.height() / 4, if atlas.width() >= 2 * atlas.height() { 8 } else { 4 });
        let pitch = side + 2 * RIM;
        let source = |at: u32| at / pitch * side + (at % pitch).saturating_sub(RIM).min(side - 1);
        let picture =
            RgbaImage::from_fn(columns * pitch, 4 * pitch, |x, y| atlas[(source(x), source(y))]);
        let texels = (0..side * side).map(|at| atlas[(at % side, at / side)].0.map(f32::from));
        let colour = texels.map(|it| Vec3::from_slice(&it)).sum::<Vec3>() / (side * side) as f32;
        Soil {
            texture: Arc::new(Texture { picture, repeats: [false; 2], halvings: 2 }),
            colour,
            columns,
            side,
        }
    }

    /// The part that covers a whole tile. The rule is that of mdx-m3-viewer and HiveWE.
    pub fn whole(&self, variation: u8) -> u32 {
        match (self.columns, variation) {
            (8, 0..16) => 16 + u32::from(variation),
            (8, 16) | (4, 1..) => 15,
            _ => 0,
        }
    }

    /// The part that covers some of the corners south-west, south-east, north-west and north-east.
    pub fn partial(corners: [bool; 4]) -> u32 {
        corners.into_iter().zip([2, 1, 8, 4]).map(|(covered, bit)| u32::from(covered) * bit).sum()
    }

    /// `within` is from the tile's south-west corner, in tiles.
    pub fn uv(&self, part: u32, within: Vec2) -> Vec2 {
        let (place, pitch) =
            (UVec2::new(part % 4 + part / 16 * 4, part % 16 / 4), self.side + 2 * RIM);
        let texel =
            (place * pitch + RIM).as_vec2() + within.with_y(1.0 - within.y) * self.side as f32;
        texel / UVec2::new(self.columns * pitch, 4 * pitch).as_vec2()
    }
}
