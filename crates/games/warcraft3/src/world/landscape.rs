//! A map's land as its author left it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bevy_ecs::prelude::*;
use muster_formats::w3map::{
    W3Map,
    ground::{Corner, Ground},
    placed::Doodad,
};
use muster_math::{CELL, Cell, Grid, Pos};
use muster_vfs::FileSystem;

use super::footprint::Footprints;
use crate::{
    data::{Catalog, Id, Sort},
    space::{GRAIN, Space, TILE},
};

/// What a pathing cell forbids, as `war3map.wpm` has it.
pub mod bar {
    pub const WALKING: u8 = 2;
    pub const FLYING: u8 = 4;
    pub const BUILDING: u8 = 8;
    pub const BLIGHT: u8 = 32;
    pub const SAILING: u8 = 64;
    pub const WADING: u8 = 128;
}

/// In quarters of a world unit, as the ground's heights are.
const CLIFF_STEP: i32 = 512;
/// The cliff level that has no height.
const GROUND_LEVEL: i32 = 2;
/// Water lies this far below its corner's height in most tilesets' `Water.slk`: 0.7 of a step.
const WATER_DROP: i32 = 358;
/// Deeper water cannot be waded: 52 world units, by HiveWE.
const WADING_DEPTH: i32 = 212;

/// It never changes, and is cheap to clone.
#[derive(Resource, Clone)]
pub struct Landscape {
    pub map: Arc<W3Map>,
    /// The install, with the map's imports on top.
    pub files: FileSystem,
    pub space: Space,
    pub(super) catalog: Catalog,
    /// For each pathing cell. The editor has put the doodads into it, but no destructable.
    pub(super) bars: Arc<Grid<u8>>,
    pub(super) footprints: Footprints,
}

impl Landscape {
    pub fn new(map: Arc<W3Map>, files: FileSystem, catalog: Catalog) -> Result<Landscape> {
        let ground = map.ground.as_ref().context("the map has no ground (war3map.w3e)")?;
        let (longest, most) = (ground.width.max(ground.height), muster_map::MAX_SIDE / TILE);
        ensure!(longest as i32 <= most, "the map is {longest} tiles long, and the limit is {most}");
        ensure!(ground.origin.iter().all(|it| it.abs() < 1e6), "the map's origin is out of range");
        let space = Space::of(ground);
        let (width, height) = (space.cells.width() * GRAIN, space.cells.height() * GRAIN);
        let fitting =
            map.paths.iter().find(|it| [it.width, it.height] == [width as u32, height as u32]);
        let bars = Grid::from_fn(width, height, |cell| match fitting {
            Some(paths) => paths.cells[((height - 1 - cell.y) * width + cell.x) as usize],
            None => guess_bars(ground, cell),
        });
        let footprints = Footprints::new(files.clone());
        Ok(Landscape { bars: Arc::new(bars), map, files, space, catalog, footprints })
    }

    pub fn ground(&self) -> &Ground {
        self.map.ground.as_ref().expect("a landscape has ground")
    }

    /// What is only there to be looked at. The rest is in [`Destructables`](super::Destructables).
    pub fn doodads(&self) -> impl Iterator<Item = &Doodad> {
        self.map.doodads.iter().filter(|doodad| !self.is_destructable(doodad))
    }

    pub(super) fn is_destructable(&self, doodad: &Doodad) -> bool {
        self.catalog.find(Sort::Destructable, Id(doodad.placement.kind)).is_some()
    }

    /// The corner of a tile that is nearest to a point.
    pub fn corner_near(&self, at: Pos) -> &Corner {
        let nearest = (at + Pos::new(CELL, CELL)).scaled(1, TILE).cell();
        corner(self.ground(), nearest)
    }

    /// Of the ground, or of the water over it, in quarters of a world unit.
    pub fn height(&self, at: Pos) -> i32 {
        let (tile, side) = (at.scaled(1, TILE).cell(), CELL * TILE);
        let (right, down) = (at.x.rem_euclid(side), at.y.rem_euclid(side));
        let level = |dx, dy| {
            let corner = corner(self.ground(), tile.offset(dx, dy));
            i64::from(floor(corner) + depth(corner).max(0))
        };
        let blend = |from, to, share: i32| from + (to - from) * i64::from(share) / i64::from(side);
        let row = |dy| blend(level(0, dy), level(1, dy), right);
        blend(row(0), row(1), down) as i32
    }
}

/// By its place from the north-west.
fn corner(ground: &Ground, at: Cell) -> &Corner {
    let (width, height) = (ground.width as i32, ground.height as i32);
    let (column, row) = (at.x.clamp(0, width), height - at.y.clamp(0, height));
    &ground.corners[(row * (width + 1) + column) as usize]
}

fn floor(corner: &Corner) -> i32 {
    corner.height + (i32::from(corner.cliff_level) - GROUND_LEVEL) * CLIFF_STEP
}

fn depth(corner: &Corner) -> i32 {
    if corner.water { corner.water_height - WATER_DROP - floor(corner) } else { 0 }
}

/// For a map whose pathing file is gone or spoilt.
fn guess_bars(ground: &Ground, fine: Cell) -> u8 {
    let side = TILE * GRAIN;
    let tile = Cell::new(fine.x / side, fine.y / side);
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| corner(ground, tile.offset(x, y)));
    let near = corner(ground, Cell::new((fine.x + side / 2) / side, (fine.y + side / 2) / side));
    let sloping = corners.iter().any(|it| it.cliff_level != near.cliff_level);
    let blight = if near.blight { bar::BLIGHT } else { 0 };
    blight
        | match depth(near) {
            _ if near.map_edge || near.boundary => !bar::BLIGHT,
            _ if sloping && corners.iter().all(|it| it.ramp) => bar::BUILDING | bar::SAILING,
            _ if sloping => bar::WALKING | bar::BUILDING | bar::SAILING | bar::WADING,
            WADING_DEPTH.. => bar::WALKING | bar::BUILDING,
            1.. => bar::BUILDING,
            _ => bar::SAILING,
        }
}
