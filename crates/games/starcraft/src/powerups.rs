//! Flags, crystals and the like. A worker that walks onto one carries it until the worker dies.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Position, Units, Worker, hand_over, in_id_order};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{bounds::Bounds, ids::unit::FLAG, revision::since_0_2, sprite::PIXEL, troops::on_map};

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Powerup {
    bearer: Option<SimId>,
}

pub(crate) fn carry_powerups(world: &mut World, powerups: &mut QueryState<&SimId, With<Powerup>>) {
    let all = in_id_order(world, powerups);
    for &id in &all {
        carry(world, id, &all);
    }
}

fn carry(world: &mut World, id: SimId, all: &[SimId]) -> Option<()> {
    let (who, bearer) = (world.who(id)?, world.unit::<Powerup>(id)?.bearer);
    if let Some(bearer) = bearer.filter(|&it| world.unit::<Worker>(it).is_some()) {
        let bearer = world.who(bearer)?;
        world.unit_mut::<Position>(id)?.at = on_map(world, bearer.at - Pos::new(0, 8 * PIXEL));
        // Triggers count it as its bearer's, unless it is a flag (OpenBW's `execute_trigger_struct`).
        if who.kind != FLAG && since_0_2(world) {
            hand_over(world, id, bearer.owner);
        }
    } else if world.resource::<Tick>().turn_of(id, 8) {
        let laden = |worker| {
            all.iter()
                .any(|&it| world.unit::<Powerup>(it).is_some_and(|it| it.bearer == Some(worker)))
        };
        let near = Bounds::of(world.resource(), who.kind, who.at)
            .occupants(world)
            .into_iter()
            .map(|body| body.id);
        let mut free =
            near.filter(|&it| world.unit::<Worker>(it).is_some_and(|worker| worker.load.is_none()));
        world.unit_mut::<Powerup>(id)?.bearer = free.find(|&it| !laden(it));
    }
    Some(())
}
