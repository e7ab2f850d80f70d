//! The sheets of the ground, and the textures that say where nothing may walk or be built.

use image::{Rgba, RgbaImage};
use muster_formats::tga;

use super::Files;
use super::sheets::sylk;
use crate::look::stand_ins::tiles;

/// Red bars walking, green flying and blue building.
const SOLID: [u8; 3] = [255, 0, 255];
const UNBUILDABLE: [u8; 3] = [0, 0, 255];

/// A name, its size, what it bars, and how wide a rim of it bars only building.
#[rustfmt::skip]
const FOOTPRINTS: &[(&str, [u32; 2], [u8; 3], [u32; 2])] = &[
    ("2x2Default", [2, 2], SOLID, [0; 2]), ("4x4Default", [4, 4], SOLID, [0; 2]),
    ("8x8Default", [8, 8], SOLID, [0; 2]), ("4x4SimpleSolid", [4, 4], SOLID, [0; 2]),
    ("6x6SimpleSolid", [6, 6], SOLID, [0; 2]), ("8x8SimpleSolid", [8, 8], SOLID, [0; 2]),
    ("10x10SimpleSolid", [10, 10], SOLID, [0; 2]), ("8x8Round", [8, 8], SOLID, [1; 2]),
    ("8x8Simple", [8, 8], SOLID, [1; 2]), ("10x10Simple", [10, 10], SOLID, [2; 2]),
    ("12x12Simple", [12, 12], SOLID, [2; 2]), ("12x12TreeOfLife", [12, 12], SOLID, [2; 2]),
    ("16x16Simple", [16, 16], SOLID, [2; 2]), ("UndeadNecropolis", [16, 16], SOLID, [2; 2]),
    ("16x16Goldmine", [16, 16], SOLID, [4; 2]), ("2x2Unflyable", [2, 2], [255; 3], [0; 2]),
    ("4x4Unflyable", [4, 4], [255; 3], [0; 2]), ("2x2Cyan", [2, 2], [0, 255, 255], [0; 2]),
    ("4x4Cyan", [4, 4], [0, 255, 255], [0; 2]), ("4x4Unbuildable", [4, 4], UNBUILDABLE, [0; 2]),
    ("Gate1Path", [20, 4], SOLID, [0; 2]), ("Gate1PathDeath", [20, 4], UNBUILDABLE, [0; 2]),
    ("Gate2Path", [14, 14], SOLID, [2; 2]), ("Gate2PathDeath", [14, 14], UNBUILDABLE, [0; 2]),
    ("Bridge", [22, 10], UNBUILDABLE, [0; 2]),
];

pub fn files() -> Files {
    let (mut ground, mut cliffs, mut waters) = (Vec::new(), Vec::new(), Vec::new());
    for tile in tiles() {
        let (id, (set, kind)) = (tile.id, tile.id.split_at(1));
        let buildable = u8::from(!["rock", "lava", "vines", "ice"].contains(&tile.surface));
        ground.push(format!("{id} TerrainArt\\{} {} {buildable} 1 1", tile.folder, tile.file));
        if kind == "drt" {
            let green = tiles().find(|it| it.id.starts_with(set) && it.id[1..].starts_with('g'));
            let tops = [("di", 0, id), ("gr", 1, green.map_or(id, |it| it.id))];
            cliffs.extend(tops.map(|(kind, number, top)| {
                format!(
                    "C{set}{kind} Cliffs CliffTrans ReplaceableTextures\\Cliff Cliff{number} {top}"
                )
            }));
            waters.push(format!(
                "{set}Sha -0.7 ReplaceableTextures\\Water\\Water {WATER_FRAMES} 6 {WATER_TINTS}"
            ));
        }
    }
    let tints = ["Smin", "Smax", "Dmin", "Dmax"].map(|it| format!("{it}_A {it}_R {it}_G {it}_B"));
    let sheets = [
        ("Terrain", "tileID dir file buildable walkable flyable".into(), ground),
        (
            "CliffTypes",
            "cliffID cliffModelDir rampModelDir texDir texFile groundTile".into(),
            cliffs,
        ),
        ("Water", format!("waterID height texFile numTex texRate {}", tints.join(" ")), waters),
    ];
    let sheets = sheets.into_iter().map(|(name, columns, rows): (_, String, _)| {
        let rows = [&columns].into_iter().chain(&rows).map(|row| row.split(' ').collect());
        (format!("TerrainArt/{name}.slk"), sylk(rows).into_bytes())
    });
    let footprints = FOOTPRINTS.iter().map(|&(name, [width, height], bars, [side, end])| {
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            let inside = (side..width - side).contains(&x) && (end..height - end).contains(&y);
            let [red, green, blue] = if inside { bars } else { UNBUILDABLE };
            Rgba([red, green, blue, u8::MAX])
        });
        (format!("PathTextures/{name}.tga"), tga::encode(&picture))
    });
    sheets.chain(footprints).collect()
}

pub const WATER_FRAMES: u32 = 12;
/// Alpha, red, green and blue at the shallowest and deepest of shallow water, and then of deep.
const WATER_TINTS: &str = "60 255 255 255 225 215 255 245 225 215 255 245 245 130 160 190";
