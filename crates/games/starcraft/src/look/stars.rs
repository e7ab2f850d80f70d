//! The sky behind the space platforms. Here it is part of the ground, and so does not drift.

use std::collections::BTreeMap;

use muster_formats::grp::Frame;
use muster_formats::spk;
use muster_formats::tileset::TILE_SIDE;
use muster_math::Cell;
use muster_vfs::{FileSystem, Result};

pub const FILE: &str = "parallax/star.spk";
/// The tileset whose empty tiles show it.
pub const TILESET: u8 = 1;
/// The sky is one retail screen, which repeats.
const SPAN: Cell = Cell::new(20, 15);

/// Where in the sky a cell of the map is.
pub fn place(cell: Cell) -> Cell {
    Cell::new(cell.x % SPAN.x, cell.y % SPAN.y)
}

/// A tile for each place that has a star.
pub fn tiles(files: &FileSystem) -> Result<BTreeMap<Cell, Frame>> {
    let (mut tiles, side) = (BTreeMap::new(), TILE_SIDE as u16);
    if files.which(FILE).next().is_none() {
        return Ok(tiles);
    }
    let pixels = vec![Some(0); TILE_SIDE * TILE_SIDE];
    let black = Frame { x: 0, y: 0, width: side, height: side, pixels };
    for star in files.open(FILE)?.decode(spk::decode)? {
        let width = usize::from(star.width);
        for (at, &index) in star.pixels.iter().enumerate().filter(|it| *it.1 != 0) {
            let (x, y) = (usize::from(star.x) + at % width, usize::from(star.y) + at / width);
            let cell = place(Cell::new((x / TILE_SIDE) as i32, (y / TILE_SIDE) as i32));
            let tile = tiles.entry(cell).or_insert_with(|| black.clone());
            tile.pixels[y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE] = Some(index);
        }
    }
    Ok(tiles)
}
