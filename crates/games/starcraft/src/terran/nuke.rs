//! The nuclear strike, after OpenBW's `order_NukeLaunch`. An armed missile is its silo's passenger.

use bevy_ecs::prelude::*;
use muster_math::{Angle, Pos};
use muster_mechanics::{
    Crowd, Hold, Order, Orders, Owner, Position, Stats, Unit, Units, Who, in_id_order, remove,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    ids::{status, unit::*},
    locomotion::Drive,
    sprite::{PIXEL, Sprites},
    troops::{Troops, on_map, raise},
    weapons::detonate,
};

/// Frames from the launch: everybody is warned, it is out of sight, and it comes back. The last is
/// the wait of 250 in the retail missile's script.
const WARNING: u32 = 45;
const ASCENT: u32 = 90;
const REENTRY: u32 = ASCENT + 250;
/// It comes down from so many pixels above its target.
const FALL: i32 = 320;
/// A row of `weapons.dat`, of `sprites.dat`, and three of `sfxdata.dat`.
const WARHEAD: u8 = 31;
const RED_DOT: u16 = 231;
const PAINTING_SOUND: u16 = 239;
const LAUNCH_SOUND: u16 = 84;
pub const WARNING_SOUND: u16 = 127;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Strike {
    ghost: SimId,
    at: Pos,
    launched: u32,
}

pub(crate) fn arm(world: &mut World, silo: Who) -> Option<()> {
    let missile = raise(world, Unit { kind: NUCLEAR_MISSILE, owner: silo.owner }, silo.at)?;
    world.detach::<Position>(missile);
    world.unit_mut::<Hold>(silo.id).map(|hold| hold.passengers.push(missile))
}

pub(crate) fn is_armed(world: &World, silo: SimId) -> bool {
    world.unit::<Hold>(silo).is_some_and(|hold| !hold.passengers.is_empty())
}

pub(crate) fn armed_silo(world: &World, owner: Owner) -> Option<SimId> {
    let silos = world
        .resource::<Crowd>()
        .buildings()
        .filter(|it| it.kind == NUCLEAR_SILO && it.owner == owner);
    silos.map(|silo| silo.id).find(|&id| is_armed(world, id))
}

pub(crate) fn launch(world: &mut World, ghost: Who, at: Pos) -> Option<()> {
    let silo = world.who(armed_silo(world, ghost.owner)?)?;
    let missile = world.unit_mut::<Hold>(silo.id)?.passengers.pop()?;
    world.attach(missile, Strike { ghost: ghost.id, at, launched: world.now() });
    fly(world, missile, silo.at, Pos::new(silo.at.x, 0));
    world.sound(LAUNCH_SOUND, silo.at);
    world.sound(PAINTING_SOUND, ghost.at);
    world.flash(RED_DOT, at);
    world.send(ghost.id, Order::Hold);
    world.set_status(ghost.id, status::DISARMED, true);
    Some(())
}

fn fly(world: &mut World, missile: SimId, from: Pos, to: Pos) {
    let facing = Angle::of(to - from);
    world.attach(missile, (Position { at: from, facing }, Drive::launched(facing)));
    world.send(missile, Order::Move(to));
}

pub(crate) fn guide_missiles(world: &mut World, missiles: &mut QueryState<&SimId, With<Strike>>) {
    for id in in_id_order(world, missiles) {
        guide(world, id);
    }
}

fn guide(world: &mut World, id: SimId) -> Option<()> {
    let Strike { ghost, at, launched } = *world.unit(id)?;
    let age = world.now() - launched;
    if age > REENTRY {
        let landed =
            world.who(id)?.at.within(10 * PIXEL, at) || world.unit::<Orders>(id)?.is_idle();
        return landed.then(|| detonate(world, id, WARHEAD))?;
    }
    // The ghost must live, and hold its place, until the missile is on its way down.
    let painting = world.unit::<Orders>(ghost).is_some_and(|it| it.current.order == Order::Hold)
        && world.unit::<Stats>(ghost).is_some_and(|it| !it.flags.stunned);
    if !painting || age == REENTRY {
        world.set_status(ghost, status::DISARMED, false);
        world.resource_mut::<Sprites>().erase(RED_DOT, at);
    }
    match age {
        _ if !painting => remove(world, id),
        WARNING => world.sound(WARNING_SOUND, at),
        ASCENT => _ = world.detach::<Position>(id),
        REENTRY => {
            world.send(ghost, Order::Stop);
            fly(world, id, on_map(world, at - Pos::new(0, FALL * PIXEL)), at);
        }
        _ => {}
    }
    Some(())
}
