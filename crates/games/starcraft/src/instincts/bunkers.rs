//! A computer builds a bunker in front of its first two bases, and keeps every bunker manned.

use bevy_ecs::prelude::*;
use muster_ai::Sentry;
use muster_math::{Area, CELL, Cell};
use muster_mechanics::{
    Crowd, Hold, Order, Orders, Rules, Terrain, Units, Who, check_site,
    rules::{Kind, Realm},
};

use super::{count, due, is_easy, order};
use crate::ids::unit::*;

const MOST: u32 = 2;
/// It wants so many marines for each bunker before it builds one.
const MARINES: u32 = 6;
/// In tiles: how far a base reaches, how far in front of it the bunker stands, and how far off that.
const TOWN: i32 = 14;
const FRONT: i32 = 7;
const LEEWAY: i32 = 3;

pub(crate) fn keep_bunkers(world: &mut World) {
    for who in due(world, &[COMMAND_CENTER, BUNKER], 64) {
        _ = if who.kind == BUNKER { man(world, who) } else { fortify(world, who) };
    }
}

/// The own units of a kind around a building, nearest first, with their orders.
fn around(world: &World, building: Who, kind: Kind) -> Vec<(Who, Order)> {
    let near = world.resource::<Crowd>().near(building.at, TOWN * CELL);
    let own = near.filter(|it| (it.kind, it.owner) == (kind, building.owner));
    let mut all: Vec<_> = own
        .filter_map(|it| Some((world.who(it.id)?, world.unit::<Orders>(it.id)?.current.order)))
        .collect();
    all.sort_by_key(|(who, _)| who.at.distance(building.at));
    all
}

fn man(world: &mut World, bunker: Who) -> Option<()> {
    world.unit::<Hold>(bunker.id)?;
    let (marines, board) = (around(world, bunker, MARINE), Order::Board(bunker.id));
    let coming = marines.iter().filter(|it| it.1 == board).count() as i32;
    let (marine, _) = *marines.iter().find(|it| !matches!(it.1, Order::Board(_)))?;
    (coming < Hold::room(world, bunker.id)).then(|| order(world, marine, board))??;
    // Or the computer player would call it back to its squad.
    world.attach(marine.id, Sentry);
    Some(())
}

fn fortify(world: &mut World, base: Who) -> Option<()> {
    let [bunkers, marines] = [BUNKER, MARINE].map(|kind| count(world, base.owner, kind));
    let wanted =
        bunkers < MOST && marines >= MARINES * (bunkers + 1) && !is_easy(world, base.owner);
    (wanted && around(world, base, BUNKER).is_empty()).then_some(())?;
    let workers = around(world, base, SCV);
    workers.iter().all(|it| !matches!(it.1, Order::Build { kind: BUNKER, .. })).then_some(())?;
    let (builder, _) = *workers.iter().find(|it| matches!(it.1, Order::Gather(_)))?;
    order(world, builder, Order::Build { kind: BUNKER, at: site(world, base)? })
}

/// Toward the middle of the map, with open ground all round so that it shuts no way.
fn site(world: &World, base: Who) -> Option<Cell> {
    let (terrain, def) = (world.resource::<Terrain>(), &world.resource::<Rules>()[BUNKER]);
    let front = base.at + (terrain.tiles().area().centre() - base.at).with_length(FRONT * CELL);
    let mut sites: Vec<_> = Area::of(def.area_around(front).min).grown(LEEWAY).cells().collect();
    sites.sort_by_key(|&at| def.area_from(at).centre().distance(front));
    sites.into_iter().find(|&at| {
        def.area_from(at).grown(1).cells().all(|cell| terrain.open_to(Realm::Land, cell))
            && check_site(world, base.owner, BUNKER, at).is_ok()
    })
}
