//! Where a map can be walked and built on, and how high it lies. Its tileset says.

use anyhow::Result;
use muster_formats::{chk::Chk, tileset};
use muster_map::Ground;
use muster_math::{Cell, Grid};
use muster_mechanics::Relief;
use muster_vfs::FileSystem;

/// In the order in which maps number them.
pub(crate) const TILESETS: [&str; 8] =
    ["badlands", "platform", "install", "ashworld", "jungle", "desert", "ice", "twilight"];

/// The flags of a piece of a tile, in `.vf4`.
const WALKABLE: u16 = 1;
const MIDDLE: u16 = 2;
const HIGH: u16 = 4;
const BLOCKS_SIGHT: u16 = 8;
/// The flags of a group of tiles, in `.cv5`.
const COVER: u16 = 0x10;
const CREEP: u16 = 0x40;
const UNBUILDABLE: u16 = 0x80;
/// The bit of a cell of `MTXM` that puts creep on any tile.
pub(crate) const CREPT: u16 = 0x8000;
/// So many of its 16 pieces give a tile their height: OpenBW's `set_mega_tile_flags`.
const MOST: usize = 12;

#[derive(Default)]
pub(crate) struct Land {
    pub ground: Grid<Ground>,
    pub relief: Relief,
    /// The height of each piece.
    pub levels: Grid<u8>,
    pub cover: Grid<bool>,
    /// Where creep lies with no building to spread it.
    pub creep: Grid<bool>,
    /// Of the two files that all this comes from.
    pub fingerprint: [u8; 32],
}

impl Land {
    pub fn survey(files: &FileSystem, chk: &Chk) -> Result<Land> {
        let mut hasher = blake3::Hasher::new();
        let name = TILESETS[usize::from(chk.tileset % 8)];
        let groups = files.open(&format!("tileset/{name}.cv5"))?.decode(|bytes| {
            hasher.update(bytes);
            tileset::starcraft_groups(bytes)
        })?;
        let pieces = files.open(&format!("tileset/{name}.vf4"))?.decode(|bytes| {
            hasher.update(bytes);
            tileset::words(bytes)
        })?;
        let (width, height) = (i32::from(chk.width), i32::from(chk.height));
        let tiles = Grid::from_fn(width, height, |cell| {
            let code = chk.tiles[(cell.y * width + cell.x) as usize];
            // An unknown group is the first.
            let group = groups.get(usize::from(code & !CREPT) / 16).or(groups.first());
            let pieces = group
                .and_then(|group| pieces.get(usize::from(group.tiles[usize::from(code % 16)])));
            // The retail game keeps units off the bottom row, which its console covers.
            let edge = cell.y == height - 1 && height > 1;
            let flags = pieces
                .copied()
                .unwrap_or_default()
                .map(|it| if edge { it & !WALKABLE } else { it });
            let crept = if code & CREPT != 0 { CREEP } else { 0 };
            (group.map_or(UNBUILDABLE, |group| group.flags) | crept, flags)
        });
        let count =
            |pieces: &[u16; 16], flags: u16| pieces.iter().filter(|&&it| it & flags != 0).count();
        let grain = Relief::GRAIN;
        let fine = Grid::from_fn(width * grain, height * grain, |Cell { x, y }| {
            tiles[Cell::new(x / grain, y / grain)].1[(y % grain * grain + x % grain) as usize]
        });
        let heights = tiles.map(|(_, pieces)| {
            let level =
                [HIGH, MIDDLE | HIGH].iter().filter(|&&it| count(pieces, it) >= MOST).count();
            level as u8 + if count(pieces, BLOCKS_SIGHT) > 0 { Relief::SCREEN } else { 0 }
        });
        let flat =
            heights.values().windows(2).all(|pair| pair[0] == pair[1] && pair[0] < Relief::SCREEN);
        Ok(Land {
            ground: tiles.map(|(flags, pieces)| match count(pieces, WALKABLE) {
                ..8 => Ground::Rock,
                walkable if flags & UNBUILDABLE == 0 && walkable > MOST => Ground::Grass,
                _ => Ground::Dirt,
            }),
            relief: Relief {
                walkable: fine.map(|it| it & WALKABLE != 0),
                heights: if flat { Grid::default() } else { heights },
            },
            levels: fine.map(|it| if it & HIGH != 0 { 2 } else { u8::from(it & MIDDLE != 0) }),
            cover: tiles.map(|(flags, _)| flags & COVER != 0),
            creep: tiles.map(|(flags, _)| flags & CREEP != 0),
            fingerprint: hasher.finalize().into(),
        })
    }
}

/// For a map that is drawn in text: level, and open by whole tiles.
pub(super) fn plain(ground: &Grid<Ground>) -> Relief {
    let grain = Relief::GRAIN;
    let open = |Cell { x, y }| ground[Cell::new(x / grain, y / grain)].walkable();
    let walkable = Grid::from_fn(ground.width() * grain, ground.height() * grain, open);
    Relief { walkable, ..Relief::default() }
}
