//! The pathing cells that a destructable closes, read from its pathing texture.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use muster_formats::tga;
use muster_math::{Angle, Cell, Grid};
use muster_vfs::FileSystem;

use super::bar;

/// Marks the cells of a bridge that are joined to its middle.
pub(super) const DECK: u8 = 1;
/// The longest side of a footprint, in pathing cells.
const MAX_SIDE: u32 = 256;

pub(super) type Footprint = Arc<Grid<u8>>;

/// Each texture is read once for each way that it is turned.
#[derive(Clone)]
pub(super) struct Footprints {
    files: FileSystem,
    known: Arc<Mutex<BTreeMap<(String, u8), Footprint>>>,
}

impl Footprints {
    pub fn new(files: FileSystem) -> Footprints {
        Footprints { files, known: Arc::default() }
    }

    /// Empty if there is no such texture. One is drawn for what faces south.
    pub fn get(&self, texture: &str, facing: Angle) -> Footprint {
        let quarters = (facing.facing(4) + 2) % 4;
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let read =
            || (0..quarters).fold(self.read(texture).unwrap_or_default(), |it, _| turned(&it));
        known.entry((texture.into(), quarters)).or_insert_with(|| read().into()).clone()
    }

    fn read(&self, texture: &str) -> Option<Grid<u8>> {
        let picture = self.files.open(texture).ok()?.decode(tga::decode);
        let picture = picture.inspect_err(|error| log::warn!("{error}")).ok()?;
        let [width, height] = [picture.width(), picture.height()].map(|it| it.min(MAX_SIDE) as i32);
        let mut bars = Grid::from_fn(width, height, |cell| {
            let colours = picture[(cell.x as u32, cell.y as u32)].0;
            let meanings = [bar::WALKING, bar::FLYING, bar::BUILDING];
            colours.into_iter().zip(meanings).filter(|it| it.0 > 127).map(|it| it.1).sum::<u8>()
        });
        let mut open = vec![Cell::new(width / 2, height / 2)];
        while let Some(cell) = open.pop() {
            if let Some(bars) = bars.get_mut(cell).filter(|it| **it & (bar::WALKING | DECK) == 0) {
                *bars |= DECK;
                open.extend(cell.sides());
            }
        }
        Some(bars)
    }
}

/// By a quarter, clockwise.
fn turned(bars: &Grid<u8>) -> Grid<u8> {
    let last = bars.height() - 1;
    Grid::from_fn(bars.height(), bars.width(), |cell| bars[Cell::new(cell.y, last - cell.x)])
}
