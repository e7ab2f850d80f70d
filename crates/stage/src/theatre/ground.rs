//! The blocks of ground that are in view, each made when first seen and again after a change.

use std::collections::BTreeMap;

use glam::Vec3;
use muster_math::{Area, Cell};
use muster_view::diorama::{BLOCK, Coat, Diorama, Light, Patch};

use super::tableau::{Draw, GLAZE, Rank, SOLID, Tableau};
use crate::witness::Witness;

/// With more than this many, those out of view are forgotten.
const KEPT: usize = 1024;

#[derive(Default)]
pub struct Ground(BTreeMap<Cell, Block>);

struct Block {
    stamp: u64,
    patches: Vec<Patch>,
    corners: [Vec3; 2],
}

impl Ground {
    /// `near` must lie on the map.
    pub fn paint(
        &mut self,
        diorama: &dyn Diorama,
        witness: &Witness,
        near: Area,
        to: &mut Tableau,
    ) {
        let block_of = |cell: Cell| Cell::new(cell.x / BLOCK, cell.y / BLOCK);
        let blocks = Area { min: block_of(near.min), max: block_of(near.max) };
        if self.0.len() > KEPT {
            self.0.retain(|&place, _| blocks.contains(place));
        }
        let known = |cell| witness.plot(cell);
        for place in blocks.cells() {
            let area = Area::new(Cell::new(place.x * BLOCK, place.y * BLOCK), BLOCK, BLOCK);
            // The mist spills a little beyond what is explored.
            let is_explored = |cell| witness.light(cell)[0];
            if to.unexplored == 0.0 && !area.grown(4).cells().step_by(5).any(is_explored) {
                continue;
            }
            let stamp = diorama.stamp(witness.world, area, &known);
            if self.0.get(&place).is_none_or(|block| block.stamp != stamp) {
                self.0
                    .insert(place, Block::new(stamp, diorama.ground(witness.world, area, &known)));
            }
            let Block { patches, corners: [low, high], .. } = &self.0[&place];
            if to.eye.sees(low.midpoint(*high), low.distance(*high) / 2.0) {
                to.draws.extend(patches.iter().map(|patch| draw(patch, witness.millis, &to.light)));
            }
        }
    }
}

impl Block {
    fn new(stamp: u64, patches: Vec<Patch>) -> Block {
        let points = patches.iter().flat_map(|it| &it.mesh.vertices).map(|it| Vec3::from(it.at));
        let corners =
            points.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        Block { stamp, patches, corners }
    }
}

fn draw(patch: &Patch, millis: u32, light: &Light) -> Draw {
    let step = (f64::from(millis) / 1000.0 * f64::from(patch.frames_per_second)) as usize;
    let (style, rank) = match patch.coat {
        Coat::Solid => (SOLID, Rank::Ground),
        Coat::Glaze => (GLAZE, Rank::Glaze),
        Coat::Water => (GLAZE, Rank::Water),
    };
    let draw = Draw::new(&patch.mesh, &patch.frames[step % patch.frames.len()], style, rank);
    Draw { tint: light.water.filter(|_| rank == Rank::Water).unwrap_or(draw.tint), ..draw }
}
