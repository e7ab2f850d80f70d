//! Recall, after OpenBW's `order_CastRecall`.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Order, Units, Who, in_id_order};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    bounds::Bounds,
    ids::{status, unit::*},
    tables::flag,
    troops::{Troops, teleport},
    weapons::damage::is_invincible,
};

const DELAY: u32 = 22;
/// Half the side of its square, in pixels.
const REACH: i32 = 64;
const FIELD: u16 = 379;
const SOUNDS: [u16; 2] = [550, 552];

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Recalling {
    from: Pos,
    due: u32,
}

pub(crate) fn begin(world: &mut World, arbiter: Who, from: Pos) -> Option<()> {
    world.flash(FIELD, from);
    world.sound(SOUNDS[0], from);
    world.attach(arbiter.id, Recalling { from, due: world.now() + DELAY });
    Some(())
}

pub(crate) fn recall(world: &mut World, arbiters: &mut QueryState<&SimId, With<Recalling>>) {
    for id in in_id_order(world, arbiters) {
        let Some((&Recalling { from, due }, arbiter)) = world.unit(id).zip(world.who(id)) else {
            continue;
        };
        if world.now() < due {
            continue;
        }
        world.detach::<Recalling>(id);
        world.sound(SOUNDS[1], arbiter.at);
        for body in Bounds::square(from, REACH).occupants(world) {
            let stays = matches!(body.kind, LARVA | EGG | LURKER_EGG)
                || world.row_of(body.id).is_none_or(|row| row.is(flag::BUILDING))
                || [status::BURROWED, status::HALLUCINATION]
                    .iter()
                    .any(|&it| world.has(body.id, it))
                || is_invincible(world, body.id);
            if body.owner == arbiter.owner && body.id != id && !stays {
                world.send(body.id, Order::Stop);
                // They keep their places among each other.
                let at = teleport(world, body.id, arbiter.at + (body.at - from));
                at.into_iter().for_each(|at| world.flash(FIELD, at));
            }
        }
    }
}
