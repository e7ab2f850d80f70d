//! Work in the forest.

use muster_math::{Area, CELL, Cell};

use super::{Claims, Countryside, Shift};
use crate::{
    Terrain,
    economy::{Errand, approach},
    rules::Realm,
};

/// How far a worker looks for another tree, in cells.
const SEARCH: i32 = 40;
/// How many steps further it goes for a tree of its own.
const DETOUR: i32 = 4;

impl Shift<'_> {
    /// Works a tree, and returns the one to work next.
    pub(super) fn fell(
        &mut self,
        land: &mut Countryside,
        claims: &mut Claims,
        tree: Cell,
    ) -> Option<Cell> {
        let errand = approach(self.def, self.who.at, self.motion, Area::of(tree));
        // Only on the spot does it find out that its tree is gone or taken.
        let close = self.who.at.within(3 * CELL, tree.centre());
        let shared = claims.trees.get(&tree) != Some(&self.who.id)
            && errand == Errand::OnTheWay
            && land.tick.turn_of(self.who.id, 8);
        if errand == Errand::Unreachable || close && (shared || land.terrain.wood(tree) == 0) {
            let next = self.nearest_tree(&land.terrain, claims)?;
            claims.trees.entry(next).or_insert(self.who.id);
            if errand == Errand::Unreachable {
                self.motion.halt();
            }
            return Some(next);
        }
        if errand == Errand::There {
            self.position.face(tree.centre());
            let resource = *self.rules.forest.resource;
            if let Some(wanted) = self.toil(resource, self.stats.felling_percent.into()) {
                if self.def.gathers_in_place {
                    self.pick_up(resource, wanted);
                    return Some(tree);
                }
                land.memory.keep(&land.sight, &land.players, tree, land.terrain.tiles()[tree]);
                let taken = land.terrain.cut(&mut land.routes, tree, wanted);
                self.pick_up(resource, taken);
            }
        }
        Some(tree)
    }

    fn nearest_tree(&self, terrain: &Terrain, claims: &Claims) -> Option<Cell> {
        let walk = terrain.flood(Realm::Land, self.who.at.cell(), SEARCH);
        let mut trees = walk
            .flat_map(|(cell, steps)| cell.sides().map(|side| (side, steps)))
            .filter(|&(cell, _)| terrain.wood(cell) > 0)
            .peekable();
        let &(nearest, least) = trees.peek()?;
        let free = |cell: &Cell| claims.trees.get(cell).is_none_or(|&id| id == self.who.id);
        let mut close =
            trees.take_while(|&(_, steps)| steps <= least + DETOUR).map(|(cell, _)| cell);
        close.find(free).or(Some(nearest))
    }
}
