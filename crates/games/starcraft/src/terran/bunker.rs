//! Bunkers. The bunker picks a target as any tower would, and those inside fire their own weapons.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Attacker, Crowd, Health, Hold, Order, Orders, Rules, Stats, Units, in_id_order,
};
use muster_sim::SimId;

use crate::{
    ids::{
        status,
        unit::{BUNKER, FIREBAT, GUI_MONTAG},
    },
    revision::since_0_2,
    sprite::{Figure, PIXEL, Sprite, direct, pixels},
    tables::Overlay,
    troops::{Troops, put_out},
    weapons::{Gun, engage, stand_down},
};

/// OpenBW's `weapon_max_range`.
const EXTRA_RANGE: i32 = 64 * PIXEL;
/// A row of `sprites.dat`. The next is a firebat's flame.
const MUZZLE_FLASH: u16 = 377;

fn garrison(world: &World, id: SimId) -> Vec<SimId> {
    world.unit::<Hold>(id).map_or(Vec::new(), |hold| hold.passengers.clone())
}

/// How far a passenger fires, from the bunker's centre.
fn reach(world: &World, id: SimId) -> Option<i32> {
    let def = &world.resource::<Rules>()[world.kind_of(id)?];
    (!def.is_worker() && def.weapon.is_some())
        .then_some(def.radius() + world.unit::<Stats>(id)?.range + EXTRA_RANGE)
}

/// Empties the bunkers that are told to, and gives the others the range of those inside.
pub(crate) fn man_bunkers(
    world: &mut World,
    holds: &mut QueryState<&SimId, (With<Hold>, With<Attacker>)>,
) {
    for id in in_id_order(world, holds) {
        let Some(who) = world.who(id).filter(|who| who.kind == BUNKER) else { continue };
        if world.unit::<Orders>(id).is_some_and(|it| matches!(it.current.order, Order::Unload(_))) {
            put_out(world, id, who);
            world.send(id, Order::Stop);
        }
        let inside = garrison(world, id);
        let furthest = inside.iter().filter_map(|&it| reach(world, it)).max();
        world.set_status(id, status::DISARMED, furthest.is_none());
        let radius = world.resource::<Rules>()[BUNKER].radius();
        world
            .unit_mut::<Stats>(id)
            .into_iter()
            .for_each(|it| [it.range, it.air_range] = [furthest.unwrap_or(0) - radius; 2]);
        for passenger in inside {
            // The shared mechanics count down only for those on the map.
            world
                .unit_mut::<Attacker>(passenger)
                .into_iter()
                .for_each(|it| it.cooldown = it.cooldown.saturating_sub(1));
            direct(world, passenger, |_, _, figure| figure.body.at = who.at);
        }
    }
}

pub(crate) fn fire_from(world: &mut World, id: SimId, target: Option<SimId>) -> Option<()> {
    world.attach(id, Gun { target });
    let (at, body) =
        (world.who(id)?.at, target.and_then(|it| world.resource::<Crowd>().body(it)).copied());
    for passenger in garrison(world, id) {
        let def = &world.resource::<Rules>()[world.kind_of(passenger)?];
        let armed = body.filter(|body| def.weapon_against(body.realm).is_some());
        match armed
            .filter(|body| reach(world, passenger).is_some_and(|reach| body.within(reach, at)))
        {
            Some(body) => {
                let loaded =
                    |world: &World| world.unit::<Attacker>(passenger).map(|it| it.cooldown == 0);
                let before = loaded(world);
                engage(world, passenger, body.id, true);
                if before != loaded(world) && since_0_2(world) {
                    flash(world, id, passenger);
                }
            }
            None => stand_down(world, passenger),
        }
    }
    Some(())
}

/// Shows a shot at the slit that faces its way (OpenBW's `create_bunker_fire_animation`).
fn flash(world: &mut World, bunker: SimId, passenger: SimId) -> Option<()> {
    let flames = matches!(world.kind_of(passenger)?, FIREBAT | GUI_MONTAG);
    let facing = direct(world, passenger, |_, _, figure| figure.body.facing)?;
    direct(world, bunker, |studio, tables, Figure { body, .. }| {
        let slit = body.point(tables, Overlay::Attack, facing.facing(8).into()).unwrap_or_default();
        let (kind, at) = (MUZZLE_FLASH + u16::from(flames), body.at + pixels(slit));
        studio
            .release(tables, Sprite::new(kind, body.owner, at, facing, body.elevation.max(4) + 1));
    })
}

/// Those inside a bunker outlive it.
pub(crate) fn flee_ruins(
    world: &mut World,
    holds: &mut QueryState<&SimId, (With<Hold>, With<Attacker>)>,
) {
    for id in in_id_order(world, holds) {
        if let Some(who) =
            world.who(id).filter(|_| world.unit::<Health>(id).is_some_and(|it| it.now <= 0))
        {
            put_out(world, id, who);
        }
    }
}
