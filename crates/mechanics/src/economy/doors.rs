//! Where units stand when they leave a building, or make way for one.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Pos};
use muster_sim::SimId;

use crate::{Crowd, Order, Orders, Position, Routes, Rules, Terrain, Units, rules::UnitDef};

/// A nook with fewer cells than this is no place to leave a unit.
const ROOMY: usize = 48;

fn is_roomy(world: &World, def: &UnitDef, at: Pos) -> bool {
    world.resource::<Terrain>().flood(def.realm, at.cell(), 12).nth(ROOMY).is_some()
}

/// The best place beside a building for a unit to appear: not shut in, not taken, and on its way.
pub fn exit(world: &World, def: &UnitDef, building: Area, toward: Pos) -> Option<Pos> {
    let (routes, terrain) = (world.resource::<Routes>(), world.resource::<Terrain>());
    let (size, crowd) = (i32::from(def.size), world.resource::<Crowd>());
    let places = (0..5).flat_map(|gap| {
        let corners =
            Area { min: building.min.offset(-size, -size), max: building.max.offset(1, 1) };
        corners.grown(gap).rim().map(move |corner| (gap, def.area_from(corner).centre()))
    });
    // It may squeeze past other buildings, but not through a forest or over a river.
    let passable = |at: Pos| {
        let tile = terrain.tiles().get(at.cell());
        tile.is_some_and(|tile| tile.built || tile.open_to(def.realm))
    };
    let adjoins = |at: Pos| {
        let way = building.nearest_point(at) - at;
        (0..16).all(|step| passable(at + way.scaled(step, 16)))
    };
    let places = places.filter(|&(_, at)| routes.fits(def.mover(), at) && adjoins(at));
    let mut places: Vec<_> = places.collect();
    let taken = |at| crowd.near(at, 0).any(|body| !body.building && body.realm == def.realm);
    places.sort_by_cached_key(|&(gap, at)| (gap, taken(at), at.distance(toward)));
    let mut places = places.into_iter().map(|(_, at)| at).peekable();
    let any = places.peek().copied();
    places.find(|&at| is_roomy(world, def, at)).or(any)
}

/// Moves whoever stands where a building now does to the nearest open ground. Neither they nor its
/// builder are left shut in behind it.
pub fn evict(world: &mut World, area: Area) {
    let near = world.resource::<Crowd>().near(area.centre(), (area.width() + 2) * CELL);
    for id in near.filter(|body| !body.building).map(|body| body.id).collect::<Vec<_>>() {
        make_way(world, id, area);
    }
}

fn make_way(world: &mut World, id: SimId, building: Area) -> Option<()> {
    let (who, rules) = (world.who(id)?, world.resource::<Rules>().clone());
    // The crowd is a tick old, and does not know that it may have become the building.
    let def = Some(&rules[who.kind]).filter(|def| !def.is_building())?;
    let mut free = world.resource::<Routes>().nearest_fit(def.mover(), who.at)?;
    let order = world.unit::<Orders>(id)?.current.order;
    let founded_it = matches!(order, Order::Build { at, .. } if at == building.min);
    if (founded_it || free != who.at)
        && !is_roomy(world, def, free)
        && let Some(door) = exit(world, def, building, free).filter(|&it| is_roomy(world, def, it))
        && !world.resource_mut::<Routes>().reachable(def.mover(), free, Area::of(door.cell()))
    {
        free = door;
    }
    world.unit_mut::<Position>(id)?.at = free;
    Some(())
}
