//! What the shared computer player knows nothing of. These commands are given on its behalf.

pub(crate) mod bunkers;
pub(crate) mod lurkers;
pub(crate) mod stances;

use bevy_ecs::prelude::*;
use muster_ai::Level;
use muster_mechanics::{
    Action, Census, Command, Crowd, Inbox, Order, Owner, Units, Who, check, rules::Kind,
};
use muster_sim::Tick;

/// The computers' units of some kinds whose turn it is to think. Each has one in every `period`.
fn due(world: &World, kinds: &[Kind], period: u32) -> Vec<Who> {
    let (tick, bodies) = (world.resource::<Tick>(), world.resource::<Crowd>().bodies().iter());
    let bodies = bodies.filter(|body| kinds.contains(&body.kind) && tick.turn_of(body.id, period));
    let led = bodies.filter(|body| muster_ai::level(world, body.owner).is_some());
    led.filter_map(|body| world.who(body.id)).collect()
}

fn is_easy(world: &World, owner: Owner) -> bool {
    muster_ai::level(world, owner) == Some(Level::Easy)
}

fn count(world: &World, owner: Owner, kind: Kind) -> u32 {
    world.resource::<Census>()[owner].finished(kind)
}

/// Gives a command, if it would be obeyed.
fn command(world: &mut World, owner: Owner, action: Action) -> Option<()> {
    let command = Command { owner, action };
    check(world, &command).ok()?;
    world.resource_mut::<Inbox>().0.push(command);
    Some(())
}

fn order(world: &mut World, who: Who, order: Order) -> Option<()> {
    command(world, who.owner, Action::Order { units: vec![who.id], order, queued: false })
}
