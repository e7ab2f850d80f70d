//! Ground that a game changes by rules of its own, as when a gate opens or a bridge falls.

use bevy_ecs::prelude::*;
use muster_map::Ground;
use muster_math::{Cell, Grid};

use crate::{Relief, Routes, Rules, Terrain, rules::Realm};

/// It stands in for the map's ground, together with a fine [`Relief`]. Neither is saved: the game
/// works both out from its own state before the shared systems of `Rebuild` run.
#[derive(Resource, Clone)]
pub struct Landform {
    pub ground: Grid<Ground>,
    /// Cover that needs no building to keep it there.
    pub covered: Grid<bool>,
}

/// A forest gets all its wood.
pub fn set_ground(world: &mut World, cell: Cell, ground: Ground) -> Option<()> {
    *world.get_resource_mut::<Landform>()?.ground.get_mut(cell)? = ground;
    let wood = if ground == Ground::Forest { world.resource::<Rules>().forest.wood } else { 0 };
    let terrain = world.resource_mut::<Terrain>().into_inner();
    terrain.wood_left.remove(&cell);
    let tile = terrain.tiles.get_mut(cell)?;
    (tile.ground, tile.wood) = (ground, wood);
    let open = tile.open_to(Realm::Water);
    world.resource_mut::<Routes>().set_open(Realm::Water as u8, cell, open);
    Some(())
}

/// Opens or closes a cell of the fine relief.
pub fn set_walkable(world: &mut World, fine: Cell, walkable: bool) -> Option<()> {
    *world.resource_mut::<Relief>().walkable.get_mut(fine)? = walkable;
    let open = walkable && *world.resource::<Terrain>().solids.get(fine)? == 0;
    world.resource_mut::<Routes>().set_open(Realm::Land as u8, fine, open);
    Some(())
}

pub fn set_cover(world: &mut World, cell: Cell, on: bool) -> Option<()> {
    let was = std::mem::replace(world.get_resource_mut::<Landform>()?.covered.get_mut(cell)?, on);
    let tile = world.resource_mut::<Terrain>().into_inner().tiles.get_mut(cell)?;
    tile.spreaders = tile.spreaders.wrapping_add(on.into()).wrapping_sub(was.into());
    Some(())
}
