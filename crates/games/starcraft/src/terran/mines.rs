//! Spider mines, after OpenBW's `order_SpiderMine`.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Crowd, Order, Players, Stats, Unit, Units, Who, in_id_order, rules::Realm};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    bounds::Bounds,
    change,
    ids::{status, unit::SPIDER_MINE},
    tables::Tables,
    troops::{Ammunition, Troops, footing, raise},
    weapons::{damage::is_invincible, detonate},
};

/// Frames before it digs in.
const ARMING: u32 = 60;
/// In pixels: it goes off this close to its prey, and gives up on prey this far.
const FUSE: i32 = 30;
const LEASH: i32 = 576;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mine {
    digs_at: u32,
    prey: Option<SimId>,
}

impl Mine {
    pub fn laid(now: u32) -> Mine {
        Mine { digs_at: now + ARMING, prey: None }
    }
}

pub(crate) fn lay(world: &mut World, vulture: Who, at: Pos) -> Option<()> {
    let Ammunition(left) = world.unit_mut(vulture.id)?;
    *left = left.checked_sub(1)?;
    raise(world, Unit { kind: SPIDER_MINE, owner: vulture.owner }, footing(world, SPIDER_MINE, at))
        .map(drop)
}

pub(crate) fn lurk(world: &mut World, mines: &mut QueryState<&SimId, With<Mine>>) {
    for id in in_id_order(world, mines) {
        stalk(world, id);
    }
}

fn stalk(world: &mut World, id: SimId) -> Option<()> {
    let (tables, who) = (world.resource::<Tables>().clone(), world.who(id)?);
    if world.has(id, status::CHANGING)
        || world.has(id, status::WEBBED)
        || world.unit::<Stats>(id)?.flags.stunned
    {
        return None;
    }
    let (&Mine { digs_at, prey }, own) = (world.unit(id)?, Bounds::of(&tables, who.kind, who.at));
    if let Some(prey) = prey {
        let body = world.resource::<Crowd>().body(prey).copied();
        match body.map(|body| (own.gap(Bounds::of(&tables, body.kind, body.at)), body.at)) {
            Some((..=FUSE, _)) => return detonate(world, id, tables.weapon_of(who.kind, false)?),
            Some((..=LEASH, at)) => world.send(id, Order::Move(at)),
            _ => {
                world.send(id, Order::Stop);
                world.attach(id, Mine { digs_at: 0, prey: None });
            }
        }
    } else if !world.has(id, status::BURROWED) {
        (world.now() >= digs_at).then(|| change::burrow(world, id));
    } else if world.resource::<Tick>().turn_of(id, 4) {
        // It feels even the cloaked, but not what hovers.
        let foes = world.resource::<Players>().foes(who.owner);
        let near = Bounds::square(who.at, 32 * i32::from(tables.unit(who.kind).acquisition_range))
            .occupants(world);
        let walkers = near.iter().filter(|it| {
            foes.contains(it.owner)
                && it.realm == Realm::Land
                && !it.building
                && !tables.unit(it.kind).hovers()
                && !is_invincible(world, it.id)
        });
        let prey = walkers.min_by_key(|it| it.at.distance(who.at))?.id;
        world.attach(id, Mine { digs_at, prey: Some(prey) });
        change::unburrow(world, id);
    }
    Some(())
}
