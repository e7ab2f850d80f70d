//! A computer with a pack of hydralisks turns a quarter of them into lurkers.

use bevy_ecs::prelude::*;
use muster_ai::Sentry;
use muster_mechanics::{Action, Attacker, Item, Units};

use super::{command, count, due, is_easy};
use crate::ids::{tech, unit::*};

const PACK: u32 = 4;

pub(crate) fn breed_lurkers(world: &mut World) {
    for who in due(world, &[HYDRALISK_DEN, HYDRALISK], 32) {
        let [hydralisks, lurkers, eggs] =
            [HYDRALISK, LURKER, LURKER_EGG].map(|it| count(world, who.owner, it));
        let busy = world.unit::<Attacker>(who.id).is_some_and(|it| it.target.is_some())
            || world.unit::<Sentry>(who.id).is_some();
        if hydralisks >= PACK.max(3 * (lurkers + eggs + 1)) && !busy && !is_easy(world, who.owner) {
            let item = match who.kind {
                HYDRALISK => Item::Become(LURKER),
                _ => Item::Upgrade(tech::LURKER_ASPECT),
            };
            command(world, who.owner, Action::Produce { at: who.id, item });
        }
    }
}
