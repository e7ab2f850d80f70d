//! What a hit tells its victim, after OpenBW's `on_unit_damage`. The attacker is shown, even on high
//! ground, and a victim that is idle and cannot hit back runs away.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Crowd, Order, Orders, Players, Routes, Rules, Sight, Stats, Units, Vision, Who, can_obey,
};
use muster_sim::SimId;

use crate::{
    ids::{status, unit::MEDIC},
    sprite::{PIXEL, Sprites},
    troops::Troops,
};

/// The retail game clears what it has shown in every hundredth frame.
const GLIMPSE: u32 = 100;
/// In pixels. It takes the longest that is clear.
const FLIGHTS: [i32; 5] = [192, 128, 64, 32, 16];

pub(super) fn raise(world: &mut World, victim: SimId, attacker: SimId) -> Option<()> {
    let (who, by) = (world.who(victim)?, world.unit::<muster_mechanics::Unit>(attacker)?.owner);
    world.resource::<Players>().foes(who.owner).contains(by).then_some(())?;
    // One who fires from a bunker has no place, but its sprite has the bunker's.
    let from = world.resource::<Sprites>().of(attacker)?.body.at;
    let cloaked = world.unit::<Stats>(attacker)?.flags.cloaked;
    if !cloaked && !Vision::of(world, who.owner).sees_cell(from.cell()) {
        let until = (world.now() + 1).next_multiple_of(GLIMPSE);
        world.resource_mut::<Sight>().reveal(who.owner, from.cell(), 1, until);
    }
    let idle = world.unit::<Orders>(victim)?.current.order == Order::Stop;
    (idle && is_helpless(world, who, attacker)).then(|| flee(world, who, from))?
}

fn is_helpless(world: &World, victim: Who, attacker: SimId) -> bool {
    let def = &world.resource::<Rules>()[victim.kind];
    let answerable = world.resource::<Crowd>().body(attacker).is_none_or(|body| {
        def.weapon.iter().any(|weapon| weapon.reaches(body.realm, body.building))
            && (!body.cloaked || Vision::of(world, victim.owner).sees(body))
    });
    // A medic's idle order is not among those that `orders.dat` lets flee.
    (def.is_worker() || !answerable) && victim.kind != MEDIC
}

fn flee(world: &mut World, who: Who, from: Pos) -> Option<()> {
    let (routes, mover) = (world.resource::<Routes>(), world.resource::<Rules>()[who.kind].mover());
    let refuges = FLIGHTS.map(|pixels| who.at + (who.at - from).with_length(pixels * PIXEL));
    let refuge = refuges
        .into_iter()
        .find(|&at| routes.fits(mover, at) && routes.clear_line(mover, who.at, at))?;
    let free = !world.has(who.id, status::DISABLED) && !world.has(who.id, status::CHANGING);
    (free && can_obey(world, who.id, Order::Move(refuge)).is_ok())
        .then(|| world.send(who.id, Order::Move(refuge)))
}
