//! Workers who are called away, and the work that they go back to.

use bevy_ecs::prelude::*;
use muster_math::CELL;
use muster_mechanics::{Body, Crowd, Order, Source, Units, Who, Worker, assign, can_obey};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{rulebook::traits, space::length};

/// How far a worker with no work of its own looks for a mine.
const NEAREST_MINE: i32 = 20 * CELL;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Leave(Source);

/// A building's own units of a type within so many world units, nearest first.
pub(super) fn within_call(world: &World, by: Who, id: crate::data::Id, reach: i32) -> Vec<Who> {
    let near = world.resource::<Crowd>().near(by.at, length(reach.clamp(0, 1 << 14)));
    let called = near.filter(|it| it.owner == by.owner && traits(world, it.kind).id == id);
    let mut called: Vec<_> = called.filter_map(|it| world.who(it.id)).collect();
    called.sort_by_key(|it| (it.at.distance(by.at), it.id));
    called
}

pub(super) fn call_away(world: &mut World, id: SimId, order: Order) -> Option<()> {
    if let Some(source) = world.unit::<Worker>(id).and_then(|worker| worker.source) {
        world.attach(id, Leave(source));
    }
    assign(world, id, order.into(), false)
}

pub(super) fn back_to_work(world: &mut World, id: SimId) -> Option<()> {
    let (at, own) = (world.who(id)?.at, world.detach::<Leave>(id).map(|it| it.0));
    let mut mines: Vec<&Body> = world.resource::<Crowd>().near(at, NEAREST_MINE).collect();
    mines.retain(|body| body.building);
    mines.sort_by_key(|body| (body.at.distance(at), body.id));
    let mut jobs =
        own.into_iter().chain(mines.iter().map(|it| Source::Deposit(it.id))).map(Order::Gather);
    let job = jobs.find(|&job| can_obey(world, id, job).is_ok());
    assign(world, id, job.unwrap_or_default().into(), false)
}
