//! Single units that wait for rescue. A whole side that does is a matter for the shared rules.

use bevy_ecs::prelude::*;
use muster_mechanics::{Crowd, Event, Events, Owners, Units, hand_over, in_id_order};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::space::length;

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Captive {
    pub rescuers: Owners,
    pub reach: i32,
}

impl Default for Captive {
    /// The reach is a guess.
    fn default() -> Captive {
        Captive { rescuers: Owners(0), reach: length(384) }
    }
}

pub(super) fn rescue(world: &mut World, captives: &mut QueryState<&SimId, With<Captive>>) {
    in_id_order(world, captives).into_iter().for_each(|id| _ = free(world, id));
}

fn free(world: &mut World, id: SimId) -> Option<()> {
    let (before, &Captive { rescuers, reach }) = (world.who(id)?, world.unit(id)?);
    let near = world.resource::<Crowd>().near(before.at, reach).map(|it| it.owner);
    let owner = near.filter(|&it| rescuers.contains(it) && it != before.owner).min()?;
    world.detach::<Captive>(id);
    hand_over(world, id, owner);
    Events::report(world, Event::Rescued { who: world.who(id)?, from: before.owner });
    Some(())
}
