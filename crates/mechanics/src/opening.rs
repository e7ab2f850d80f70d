//! Setting up: the map's mines, each player's first base, and units that scripts place.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use muster_map::{Ground, Map};
use muster_math::{Area, CELL, Cell, Pos};
use muster_sim::{Phase, Rebuild, SimId};

use crate::{
    Battlefield, Deposit, Memory, Owner, Players, Routes, Rules, Sight, Terms, Terrain, Unit,
    Units,
    economy::{
        cover::set_spread,
        doors::{evict, exit},
        placement::{DEPOT_GAP, bears},
    },
    movement::formation::{spacing, spots_around},
    rules::UnitDef,
    spawn,
};

/// How far from the wished-for place a building may end up, in cells.
const LEEWAY: i32 = 10;
/// A player starts out knowing the land this far around their base, so that its woods are in view.
const HOMELAND: u8 = 16;

/// Lays out the ground and its mines in a fresh world.
pub fn survey_map(world: &mut World, rules: Rules, map: Map, players: Players, terms: Terms) {
    let (mine, map) = (Unit { kind: *rules.mine, owner: Owner::NEUTRAL }, Arc::new(map));
    world.insert_resource(Memory::new(players.count()));
    world.insert_resource(Battlefield(map.clone()));
    world.insert_resource(rules);
    world.insert_resource(players);
    world.insert_resource(terms);
    world.run_schedule(Rebuild);
    for lode in &map.mines {
        if let Some(id) = spawn(world, mine, lode.area().centre())
            && let Some(deposit) = world.unit_mut::<Deposit>(id)
        {
            deposit.left = lode.gold;
        }
    }
}

/// Where a base goes: as near its start as there is room. If there is none, room is cleared.
pub fn base_site(map: &mut Map, start: Cell, side: i32, taken: &[Area]) -> Option<Area> {
    let corners = (0..=LEEWAY).flat_map(|ring| {
        let mut rim: Vec<_> = Area::of(start).grown(ring).rim().collect();
        rim.sort_by_key(|corner| corner.distance_squared(start));
        rim
    });
    let whole = map.ground.area();
    let sites = corners.map(|corner| Area::new(corner, side, side)).filter(|site| {
        site.clipped(whole) == *site && taken.iter().all(|other| !other.grown(1).overlaps(*site))
    });
    let apart =
        |site: &Area, gap| map.mines.iter().all(|mine| !mine.area().grown(gap).overlaps(*site));
    // Not across a river or a ridge, which would be another player's land or nobody's.
    let beside = |site: &Area| {
        let steps = 2 * start.centre().distance(site.min.centre()) / CELL + 1;
        let line = (0..=steps)
            .map(|step| start.centre() + (site.min.centre() - start.centre()).scaled(step, steps));
        line.filter_map(|at| map.ground.get(at.cell())).all(|ground| ground.walkable())
    };
    let open = |site: &Area| site.cells().all(|cell| map.ground[cell].buildable()) && beside(site);
    let found = [DEPOT_GAP, 1]
        .into_iter()
        .find_map(|gap| sites.clone().find(|site| open(site) && apart(site, gap)));
    if found.is_some() {
        return found;
    }
    let clear_of_mines = |gap| sites.clone().find(|site| apart(site, gap));
    let site = clear_of_mines(DEPOT_GAP).or_else(|| clear_of_mines(0)).or(sites.clone().next())?;
    map.mines.retain(|mine| !mine.area().overlaps(site));
    for cell in site.grown(1).clipped(whole).cells() {
        if !map.ground[cell].buildable() {
            map.ground[cell] = Ground::Dirt;
        }
    }
    Some(site)
}

/// Gives a player their faction's standard opening.
pub fn found_base(world: &mut World, owner: Owner, site: Area) {
    let rules = world.resource::<Rules>().clone();
    let player = &mut world.resource_mut::<Players>().into_inner()[owner];
    let faction = &rules[player.faction];
    (player.stock, player.home) = (*faction.stock, site.centre().cell());
    if let Some(base) = spawn(world, Unit { kind: *faction.base, owner }, site.centre()) {
        set_spread(world, base, rules[*faction.base].spreads);
    }
    world.resource_mut::<Sight>().reveal(owner, site.centre().cell(), HOMELAND, 1);
    let mines = world.resource::<Battlefield>().0.mines.iter().map(|mine| mine.area().centre());
    let toward = mines.min_by_key(|at| at.distance(site.centre())).unwrap_or(site.centre());
    for kind in &faction.units {
        // Each looks for a free place, so the crowd must hold those before it.
        world.run_schedule(Phase::Sight);
        if let Some(at) = exit(world, &rules[**kind], site, toward) {
            spawn(world, Unit { kind: **kind, owner }, at);
        }
    }
}

/// Spawns finished units or buildings as near a point as there is room, and returns those that fit.
pub fn place(world: &mut World, unit: Unit, at: Pos, count: usize) -> Vec<SimId> {
    let rules = world.resource::<Rules>().clone();
    let def = &rules[unit.kind];
    if def.is_building() {
        return (0..count).map_while(|_| place_building(world, unit, def, at)).collect();
    }
    let routes = world.resource::<Routes>();
    let Some(middle) = routes.nearest_fit(def.mover(), at) else { return Vec::new() };
    let spots = spots_around(routes, def.mover(), middle, spacing(&rules, def, CELL / 8), count);
    spots.into_iter().filter_map(|spot| spawn(world, unit, spot)).collect()
}

fn place_building(world: &mut World, unit: Unit, def: &UnitDef, at: Pos) -> Option<SimId> {
    let tiles = world.resource::<Terrain>().tiles();
    let corners = (0..=LEEWAY).flat_map(|ring| Area::of(def.area_around(at).min).grown(ring).rim());
    let firm = |cell| tiles.get(cell).is_some_and(|&tile| bears(def, tile).is_ok());
    let site = corners.map(|corner| def.area_from(corner)).find(|site| site.cells().all(firm))?;
    let id = spawn(world, unit, site.centre())?;
    set_spread(world, id, def.spreads);
    evict(world, site);
    Some(id)
}
