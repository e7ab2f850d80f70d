//! Buildings that lift off and land.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Event, Events, Order, Orders, Owner, Position, Rules, Unit, Units, Who, check_site, evict,
    in_id_order, transform,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::addons;
use crate::{
    change::{self, Outcome},
    ids::unit,
    locomotion::Drive,
    sprite::{PIXEL, animation},
    troops::Troops,
};

/// In pixels. It rises and sinks by one in a frame.
pub(crate) const ALTITUDE: u8 = 42;

/// Where a flying building is going to land.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Descent(Pos);

pub(crate) fn lift_off(world: &mut World, id: SimId) -> Option<()> {
    let who = world.who(id)?;
    transform(world, id, unit::lifted(who.kind)?)?;
    addons::pass_on(world, who, Owner::NEUTRAL);
    shift(world, id, animation::LIFT_OFF)
}

fn shift(world: &mut World, id: SimId, animation: u8) -> Option<()> {
    change::hold(world, id, ALTITUDE.into(), 0, Outcome::Ready);
    world.play(id, animation)
}

pub(crate) fn approach(world: &mut World, who: Who, near: Pos) -> Option<()> {
    let at = world.resource::<Rules>()[unit::grounded(who.kind)].area_around(near).centre();
    world.send(who.id, Order::Move(at));
    world.attach(who.id, Descent(at));
    Some(())
}

pub(crate) fn land_buildings(world: &mut World, landing: &mut QueryState<&SimId, With<Descent>>) {
    for id in in_id_order(world, landing) {
        land(world, id);
    }
}

fn land(world: &mut World, id: SimId) -> Option<()> {
    let (&Descent(at), who) = (world.unit(id)?, world.who(id)?);
    if world.unit::<Orders>(id)?.current.order == Order::Move(at) {
        return None;
    }
    world.detach::<Descent>(id);
    let kind = Some(unit::grounded(who.kind)).filter(|_| who.at.within(16 * PIXEL, at))?;
    let area = world.resource::<Rules>()[kind].area_around(at);
    if let Err(why) = check_site(world, who.owner, kind, area.min) {
        Events::report(world, Event::Refused { owner: who.owner, why });
        return None;
    }
    world.unit_mut::<Position>(id)?.at = at;
    world.send(id, Order::Stop);
    transform(world, id, kind)?;
    evict(world, area);
    addons::pass_on(world, world.who(id)?, who.owner);
    shift(world, id, animation::LAND)
}

pub(crate) fn rise_and_sink(mut units: Query<(&Unit, &mut Drive)>) {
    for (unit, mut drive) in &mut units {
        if unit::is_lifted(unit.kind) {
            drive.altitude = (drive.altitude + 1).min(ALTITUDE);
        } else if drive.altitude > 0 {
            drive.altitude -= 1;
        }
    }
}
