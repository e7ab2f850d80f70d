//! Two templar walk up to each other and become an archon.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Health, Order, Orders, Rules, Shield, Units, Who, in_id_order, remove, transform,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    bounds::Bounds,
    change::{self, Outcome},
    costume,
    ids::unit::*,
    sprite::animation,
    troops::Troops,
    weapons::{damage::POINT, kills},
};

/// The pixels between two who are near enough.
const TOUCH: i32 = 12;

/// One of each pair has it.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Merging {
    with: SimId,
    at: Pos,
}

/// Pairs each with the nearest that is left.
pub(crate) fn pair(world: &mut World, mut templar: Vec<Who>) {
    while let Some(one) = templar.pop() {
        let own = templar.iter().enumerate().filter(|(_, other)| other.owner == one.owner);
        let Some((index, _)) = own.min_by_key(|(_, other)| other.at.distance(one.at)) else {
            continue;
        };
        let other = templar.remove(index);
        let at = (one.at + other.at).scaled(1, 2);
        [one.id, other.id].into_iter().for_each(|id| world.send(id, Order::Move(at)));
        world.attach(other.id, Merging { with: one.id, at });
    }
}

pub(crate) fn merge_templar(world: &mut World, pairs: &mut QueryState<&SimId, With<Merging>>) {
    for id in in_id_order(world, pairs) {
        if merge(world, id).is_none() {
            world.detach::<Merging>(id);
        }
    }
}

/// Returns `None` once they have merged, or never will.
fn merge(world: &mut World, id: SimId) -> Option<()> {
    let Merging { with, at } = *world.unit(id)?;
    let (one, other) = (world.who(id)?, world.who(with)?);
    let orders =
        [world.unit::<Orders>(id)?.current.order, world.unit::<Orders>(with)?.current.order];
    let willing = orders.iter().all(|order| [Order::Move(at), Order::Stop].contains(order));
    (willing && (one.kind, one.owner) == (other.kind, other.owner)).then_some(())?;
    let [here, there] = [one, other].map(|who| Bounds::of(world.resource(), who.kind, who.at));
    if here.gap(there) > TOUCH {
        return orders.contains(&Order::Move(at)).then_some(());
    }
    let kind = if one.kind == HIGH_TEMPLAR { ARCHON } else { DARK_ARCHON };
    let def = world.resource::<Rules>()[kind].clone();
    kills::credit(world, id, kills::kills(world, with));
    remove(world, with);
    world.send(id, Order::Stop);
    transform(world, id, kind)?;
    world.attach(
        id,
        (
            Health { now: def.health.into(), hurt: None },
            Shield { now: i32::from(def.shields) * POINT },
        ),
    );
    costume::tend(world, id);
    world.play(id, animation::SPECIAL_1);
    change::hold(world, id, def.time.into(), 0, Outcome::Born);
    None
}
