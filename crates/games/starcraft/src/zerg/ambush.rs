//! The burrowed surface when they are hit (OpenBW's `on_hit_change_target`). Those of a map's
//! computers also do when an enemy comes near.

use bevy_ecs::prelude::*;
use muster_math::CELL;
use muster_mechanics::{Body, Crowd, Event, Events, Owner, Players, Rules, Stats, Units, Vision};
use muster_sim::Tick;

use crate::{
    change,
    ids::{
        status,
        unit::{LURKER, SPIDER_MINE},
    },
    scenario::{Mode, Scenario, slots},
    troops::Troops,
};

/// Frames between two looks around, and how close an enemy must be. Both are guesses.
const VIGIL: u32 = 16;
const POUNCE: i32 = 3 * CELL;

pub(crate) fn surface(world: &mut World) {
    let (players, crowd) = (world.resource::<Players>(), world.resource::<Crowd>());
    let hit = world.resource::<Events>().0.iter().filter_map(|event| match *event {
        Event::Hurt { who, by, .. } if by != who.owner => crowd.body(who.id),
        _ => None,
    });
    let tempted = |body: &&Body| {
        let prey = |it: &Body| {
            players.foes(body.owner).contains(it.owner)
                && world.resource::<Rules>()[body.kind]
                    .weapon_against(it.realm)
                    .is_some_and(|weapon| weapon.hits(it.realm))
                && !it.ignored
                && Vision::of(world, body.owner).sees(it)
        };
        body.cloaked
            && world.resource::<Tick>().turn_of(body.id, VIGIL)
            && lies_in_wait(world, body.owner)
            && crowd.near(body.at, POUNCE).any(prey)
    };
    let roused = hit.chain(crowd.bodies().iter().filter(tempted));
    let roused = roused.filter(|it| it.cloaked && !matches!(it.kind, LURKER | SPIDER_MINE));
    for id in roused.map(|body| body.id).collect::<Vec<_>>() {
        // What ails it underground is no reason to come up.
        let ailing = world.has(id, status::IRRADIATED) || world.has(id, status::PLAGUED);
        let able = world.unit::<Stats>(id).is_some_and(|it| !it.flags.stunned);
        if world.has(id, status::BURROWED) && able && !ailing {
            change::unburrow(world, id);
        }
    }
}

fn lies_in_wait(world: &World, owner: Owner) -> bool {
    let scenario = world.resource::<Scenario>();
    let chk = scenario.chk.as_deref().filter(|_| scenario.mode == Mode::MapSettings);
    chk.is_some_and(|chk| {
        slots::COMPUTERS.contains(&slots::controller(chk, scenario.slot_of(owner)))
    })
}
