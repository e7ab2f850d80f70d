//! When a computer's tanks plant themselves and its lurkers dig in.

use bevy_ecs::prelude::*;
use muster_ai::Sentry;
use muster_math::CELL;
use muster_mechanics::{
    Crowd, Order, Players, Rules, Stats, Target, Units, Vision, Who,
    rules::{AbilityId, Realm},
};

use super::{due, order};
use crate::{
    ids::{ability, status, unit::*},
    tech::spell,
    troops::Troops,
};

/// In tiles: how close an enemy makes a lurker dig in or a tank plant itself.
const LURKER_REACH: i32 = 6;
const TANK_REACH: i32 = 11;
/// A planted tank cannot hit what is this close.
const TANK_BLIND_SPOT: i32 = 3;

pub(crate) fn take_stances(world: &mut World) {
    for who in due(world, &[LURKER, SIEGE_TANK, SIEGED_TANK], 16) {
        act(world, who);
    }
}

fn act(world: &mut World, who: Who) -> Option<()> {
    let (foes, vision) =
        (world.resource::<Players>().foes(who.owner), Vision::of(world, who.owner));
    let threatened = |tiles: i32| {
        let mut near = world.resource::<Crowd>().near(who.at, tiles * CELL);
        let mortal = |id| world.unit::<Stats>(id).is_some_and(|it| !it.flags.invulnerable);
        near.any(|it| {
            it.realm == Realm::Land && foes.contains(it.owner) && mortal(it.id) && vision.sees(it)
        })
    };
    // Each gives its stance up only a tile further out, so that it does not dither.
    let stance = match who.kind {
        LURKER if world.has(who.id, status::BURROWED) => {
            (!threatened(LURKER_REACH + 1)).then_some(ability::UNBURROW)
        }
        LURKER => threatened(LURKER_REACH).then_some(ability::BURROW),
        SIEGE_TANK => {
            (threatened(TANK_REACH) && !threatened(TANK_BLIND_SPOT)).then_some(ability::SIEGE_MODE)
        }
        _ => (!threatened(TANK_REACH + 1)).then_some(ability::TANK_MODE),
    };
    // A guard that a map has posted keeps the stance that it was given.
    let wanted = stance.filter(|_| world.unit::<Sentry>(who.id).is_none())?;
    let is_wanted = |known: &AbilityId| spell(*known).is_some_and(|it| it.ability == wanted);
    let ability =
        world.resource::<Rules>()[who.kind].abilities.iter().map(|it| **it).find(is_wanted)?;
    order(world, who, Order::Cast { ability, target: Target::Unit(who.id) })
}
