//! The map's tiles and the creep on them, gathered into one sheet.

use std::collections::BTreeMap;
use std::sync::Arc;

use muster_formats::chk::Chk;
use muster_formats::grp::{self, Frame, Grp};
use muster_formats::tileset::{TILE_SIDE, Tileset};
use muster_map::Ground;
use muster_math::{Cell, Grid};
use muster_vfs::{FileSystem, Result};
use muster_view::art::Rgb;
use muster_view::look::{Look, Scenery, Tiler, Tiling};
use muster_view::terrain::{Plot, hash};

use super::colours::Colours;
use super::{creep, stars};
use crate::scenario::CREPT;

const SHEET: &str = "the map's tiles";
/// Creep is group 1. Six of its tiles are common, and seven more share 4% (OpenBW's `ui.h`).
const CREEP: std::ops::Range<u16> = 16..29;
const COMMON_CREEP: usize = 6;

/// Each number is a frame of the sheet.
struct Mosaic {
    cells: Grid<u16>,
    creep: Vec<u16>,
    first_fringe: u16,
    /// By frame.
    averages: Vec<Rgb>,
}

pub fn lay(look: &mut Look, files: &FileSystem, colours: &Colours, chk: &Chk) -> Result<()> {
    let read = |ending| files.read(&colours.file(ending));
    let parts = [&read(".vx4")?[..], &read(".vr4")?, &read(".cv5")?, &read(".vf4")?];
    let tileset = files
        .open(&colours.file(".cv5"))?
        .decode(|_| Tileset::starcraft(colours.entries.clone(), parts))?;

    let (mut frames, mut placed) = (Vec::new(), BTreeMap::new());
    let mut frame_of = |cell: u16| {
        *placed.entry(tileset.tile_of(cell & !CREPT).unwrap_or(0)).or_insert_with_key(|&tile| {
            let pixels = (0..TILE_SIDE * TILE_SIDE).map(|at| tileset.pixel(tile, at).or(Some(0)));
            let side = TILE_SIDE as u16;
            frames.push(Frame { x: 0, y: 0, width: side, height: side, pixels: pixels.collect() });
            (frames.len() - 1) as u16
        })
    };
    let mut cells = Grid::filled(chk.width.into(), chk.height.into(), 0);
    for (cell, &number) in cells.area().cells().zip(&chk.tiles) {
        cells[cell] = frame_of(number);
    }
    let creep = CREEP.map(frame_of).collect();
    if colours.tileset == stars::TILESET {
        hang_stars(&mut cells, &mut frames, stars::tiles(files)?);
    }
    let averages = frames.iter().map(|frame| average(frame, colours)).collect();
    let mosaic = Mosaic { cells, creep, first_fringe: frames.len() as u16, averages };
    frames.extend(files.open(&colours.file(".grp"))?.decode(grp::decode)?.frames);

    let side = TILE_SIDE as u16;
    look.made.insert(SHEET.into(), Grp { width: side, height: side, frames });
    let (sheet, palette) = (SHEET.into(), colours.for_ground());
    look.scenery = Scenery::Tiled(Tiling { sheet, palette, tiler: Arc::new(mosaic), fog: None });
    Ok(())
}

fn hang_stars(cells: &mut Grid<u16>, frames: &mut Vec<Frame>, sky: BTreeMap<Cell, Frame>) {
    let empty: Vec<_> = frames.iter().map(|it| it.pixels.iter().all(|&it| it == Some(0))).collect();
    let starry: BTreeMap<_, _> = sky.keys().zip(frames.len() as u16..).collect();
    for cell in cells.area().cells() {
        let stars = starry.get(&stars::place(cell)).filter(|_| empty[usize::from(cells[cell])]);
        cells[cell] = stars.copied().unwrap_or(cells[cell]);
    }
    frames.extend(sky.into_values());
}

/// It keeps off ramps, rocks and the rims of cliffs, where nothing can be built (OpenBW's
/// `tile_can_have_creep`).
fn has_creep(plot: Plot) -> bool {
    plot.moss && plot.ground == Ground::Grass
}

fn average(frame: &Frame, colours: &Colours) -> Rgb {
    std::array::from_fn(|channel| {
        let levels = frame.pixels.iter().flatten().map(|&it| usize::from(colours.of(it)[channel]));
        (levels.sum::<usize>() / frame.pixels.len()) as u8
    })
}

impl Mosaic {
    fn shown(&self, cell: Cell, plot: Plot) -> u16 {
        if !has_creep(plot) {
            return self.cells.get(cell).copied().unwrap_or(0);
        }
        let (roll, (common, rare)) = (hash(cell, 0) as usize, self.creep.split_at(COMMON_CREEP));
        let tiles = if roll % 100 < 4 { rare } else { common };
        tiles[roll / 100 % tiles.len()]
    }
}

impl Tiler for Mosaic {
    fn frame(&self, land: &Grid<Plot>, cell: Cell) -> u16 {
        self.shown(cell, land[cell])
    }

    fn overlay(&self, land: &Grid<Plot>, cell: Cell) -> Option<u16> {
        let crept =
            |&(x, y): &(i32, i32)| land.get(cell.offset(x, y)).is_some_and(|&it| has_creep(it));
        let around = creep::AROUND.iter().rfold(0, |mask, side| mask << 1 | u8::from(crept(side)));
        let fringe = creep::fringe(around).filter(|_| !has_creep(land[cell]))?;
        Some(self.first_fringe + fringe as u16)
    }

    fn colour(&self, cell: Cell, plot: Plot) -> Rgb {
        self.averages[usize::from(self.shown(cell, plot))]
    }
}
