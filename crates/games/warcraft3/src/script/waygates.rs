//! Way gates, which only a script can link to a place.

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_mechanics::{
    Crowd, Order, Orders, Routes, Rules, Target, Units, finish_order, in_id_order, relocate,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Waygate {
    pub to: Pos,
    pub is_active: bool,
}

/// Only those who were sent to a gate go through it.
pub(super) fn carry_through(world: &mut World, gates: &mut QueryState<&SimId, With<Waygate>>) {
    for id in in_id_order(world, gates) {
        let (crowd, link) =
            (world.resource::<Crowd>(), world.unit::<Waygate>(id).filter(|it| it.is_active));
        let Some((&Waygate { to, .. }, gate)) = link.zip(crowd.body(id)) else { continue };
        let is_sent = |other: &SimId| {
            let task = world.unit::<Orders>(*other).map(|it| it.current);
            task.is_some_and(|task| match (task.order, task.via) {
                (Order::Move(_), Some(middle)) => gate.area().grown(1).contains(middle),
                (Order::Move(at), None) => gate.within(CELL, at),
                (order, _) => order.target() == Some(Target::Unit(id)),
            })
        };
        let near = crowd.near(gate.at, i32::from(gate.radius) + 2 * CELL).filter(|it| !it.building);
        for traveller in near.map(|it| it.id).filter(is_sent).collect::<Vec<_>>() {
            let mover = world.who(traveller).map(|who| world.resource::<Rules>()[who.kind].mover());
            if let Some(at) =
                mover.and_then(|mover| world.resource::<Routes>().nearest_fit(mover, to))
            {
                relocate(world, traveller, at);
                finish_order(world, traveller);
            }
        }
    }
}
