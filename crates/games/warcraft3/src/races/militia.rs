//! Human workers who run to a hall, take up arms for a while, and go back to work.

use bevy_ecs::prelude::*;
use muster_math::CELL;
use muster_mechanics::{
    Crowd, Order, Orders, Refusal, Rules, Site, Units, Who, assign, in_id_order, rules::Kind,
    transform,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{
    leave::{back_to_work, call_away, within_call},
    rites::{Rite, row_of},
};
use crate::{
    data::{Catalog, Id},
    rulebook::{self, measure::ticks},
};

/// How near the edge of a hall arms change hands.
const AT_THE_DOOR: i32 = CELL;

/// On its way to a hall, for as long as it keeps this order.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Reporting {
    hall: SimId,
    order: Order,
}

/// Under arms until this tick.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Levied(pub u32);

pub(super) fn nearest_hall(world: &World, who: Who) -> Result<Who, Refusal> {
    let rules = world.resource::<Rules>();
    let has_bell = |kind: Kind| rules[kind].abilities.iter().any(|it| **it == Rite::Bell.ability());
    let halls = world.resource::<Crowd>().buildings().filter(|it| it.owner == who.owner);
    let halls = halls.filter(|it| has_bell(it.kind) && world.unit::<Site>(it.id).is_none());
    let nearest =
        halls.filter_map(|it| world.who(it.id)).min_by_key(|it| (it.at.distance(who.at), it.id));
    let first = rulebook::kind(rules, Id::of("htow"));
    nearest.ok_or(first.map_or(Refusal::Unable, Refusal::Requires))
}

pub(super) fn report(world: &mut World, who: Who, hall: Who) -> Option<()> {
    let door = world.resource::<Rules>()[hall.kind].area_around(hall.at).nearest_point(who.at);
    let order = Order::Move(door);
    call_away(world, who.id, order)?;
    world.attach(who.id, Reporting { hall: hall.id, order });
    Some(())
}

pub(super) fn ring(world: &mut World, hall: Who, to_arms: bool) -> Option<()> {
    let reach = row_of(world, hall, Rite::Bell)?.int("Area");
    let call = world.resource::<Catalog>().ability(Id::of("Amil")).at(1);
    let called = call.first_id(if to_arms { "DataA" } else { "DataB" })?;
    for who in within_call(world, hall, called, reach) {
        // Those who are building stay at it.
        if !matches!(world.unit::<Orders>(who.id)?.current.order, Order::Repair(_)) {
            report(world, who, hall);
        }
    }
    Some(())
}

pub(super) fn muster(
    world: &mut World,
    called: &mut QueryState<&SimId, Or<(With<Reporting>, With<Levied>)>>,
) {
    for id in in_id_order(world, called) {
        see_to(world, id);
    }
}

fn see_to(world: &mut World, id: SimId) -> Option<()> {
    let who = world.who(id)?;
    if world.unit::<Levied>(id).is_some_and(|it| it.0 <= world.resource::<Tick>().0) {
        world.detach::<Reporting>(id);
        return change(world, who);
    }
    let Reporting { hall, order } = *world.unit(id)?;
    let doing = world.unit::<Orders>(id)?.current.order;
    let hall = world.resource::<Crowd>().body(hall);
    let arrived = hall.is_some_and(|hall| hall.within(AT_THE_DOOR, who.at));
    if arrived || doing != order || hall.is_none() {
        world.detach::<Reporting>(id);
    }
    (arrived && [order, Order::Stop].contains(&doing)).then(|| change(world, who))?
}

/// From worker to militia, or back.
fn change(world: &mut World, who: Who) -> Option<()> {
    let was_levied = world.detach::<Levied>(who.id).is_some();
    let (call, own) = (row_of(world, who, Rite::Arm)?, rulebook::traits(world, who.kind).id);
    let arms = !was_levied && call.first_id("DataA") == Some(own);
    let kind = rulebook::kind(
        world.resource::<Rules>(),
        call.first_id(if arms { "DataB" } else { "DataA" })?,
    )?;
    let until = world.resource::<Tick>().0 + u32::from(ticks(call.milli("Dur")));
    transform(world, who.id, kind)?;
    if !arms {
        return back_to_work(world, who.id);
    }
    assign(world, who.id, Order::Stop.into(), false);
    world.attach(who.id, Levied(until));
    Some(())
}
