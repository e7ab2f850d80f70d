//! The ground as the viewer last saw it. Trees felled and moss spread under fog stay unknown.

use muster_math::{Area, Cell, Grid};
use muster_view::art::CELL_PIXELS;
use muster_view::look::Scenery;
use muster_view::scene::{Paint, Sprite};
use muster_view::terrain::{Plot, Prop, REACH};

use crate::canvas::{Canvas, Storey};
use crate::wardrobe::{LAND_PALETTE, PROPS, TILES};

pub struct Land {
    scenery: Scenery,
    known: Grid<Plot>,
    /// Worked out when first in view, and again after a change nearby.
    patches: Grid<Option<Patch>>,
}

/// The tiles on a cell or on its top left corner, and what stands on the cell.
#[derive(Clone)]
struct Patch {
    tiles: Vec<u16>,
    prop: Option<Prop>,
}

impl Land {
    pub fn new(scenery: Scenery, known: Grid<Plot>) -> Land {
        let patches = Grid::filled(known.width() + 1, known.height() + 1, None);
        Land { scenery, known, patches }
    }

    fn learn(&mut self, cell: Cell, plot: Plot) {
        if self.known[cell] != plot {
            self.known[cell] = plot;
            for near in Area::of(cell).grown(REACH).clipped(self.patches.area()).cells() {
                self.patches[near] = None;
            }
        }
    }

    /// `charted` tells whether any of a cell could show through the fog.
    pub fn paint(
        &mut self,
        canvas: &mut Canvas,
        plot: impl Fn(Cell) -> Plot,
        charted: impl Fn(Cell) -> bool,
    ) {
        // Props lean in from beyond the view.
        let near = canvas.view.grown(2);
        for cell in near.grown(1).clipped(self.known.area()).cells() {
            self.learn(cell, plot(cell));
        }

        let paint = Paint::plain(LAND_PALETTE);
        let mut litter = Vec::new();
        let (tiled, shift, origin) = match &self.scenery {
            Scenery::Layered(tileset) => {
                (self.patches.area(), CELL_PIXELS / 2, tileset.prop_origin)
            }
            _ => (self.known.area(), 0, (0, 0)),
        };
        for cell in near.clipped(tiled).cells().filter(|&cell| charted(cell)) {
            let patch = self.patches[cell].get_or_insert_with(|| match &self.scenery {
                Scenery::Layered(tileset) => Patch {
                    tiles: tileset.tiles_at(&self.known, cell),
                    prop: tileset.prop_on(&self.known, cell),
                },
                Scenery::Tiled(tiling) => {
                    let under = [tiling.tiler.frame(&self.known, cell)].into_iter();
                    let tiles = under.chain(tiling.tiler.overlay(&self.known, cell)).collect();
                    Patch { tiles, prop: None }
                }
                Scenery::Solid(_) => Patch { tiles: Vec::new(), prop: None },
            });
            let [left, top] = [cell.x, cell.y].map(|cells| cells * CELL_PIXELS);
            let corner = [left - shift, top - shift];
            let tile =
                |&frame: &u16| Sprite { sheet: TILES, frame, corner, mirrored: false, paint };
            canvas.scene.ground.extend(patch.tiles.iter().map(tile));

            let Some(Prop { frame, offset, flat }) = patch.prop else { continue };
            let foot = top + CELL_PIXELS / 2 + i32::from(offset.1);
            let x = left + CELL_PIXELS / 2 + i32::from(offset.0) - i32::from(origin.0);
            let corner = [x, foot - i32::from(origin.1)];
            let sprite = Sprite { sheet: PROPS, frame, corner, mirrored: false, paint };
            if flat {
                litter.push(sprite);
            } else {
                canvas.stand(Storey::Ground, foot as f32, sprite);
            }
        }
        canvas.scene.ground.append(&mut litter);
    }
}
