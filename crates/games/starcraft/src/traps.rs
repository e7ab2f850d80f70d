//! The guns in the floors and walls of installations. One is hidden until an enemy comes into range,
//! and can be shot while it is out.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Attacker, Crowd, Players, Rules, Stats, Units, Vision, Who,
    rules::{Kind, Realm},
};
use muster_sim::Tick;

use crate::{
    change::{self, Outcome},
    ids::{status, unit::*},
    sprite::{animation::*, direct},
    troops::Troops,
};

pub(crate) const KINDS: [Kind; 6] = [
    FLOOR_MISSILE_TRAP,
    FLOOR_GUN_TRAP,
    LEFT_MISSILE_TRAP,
    LEFT_FLAME_TRAP,
    RIGHT_MISSILE_TRAP,
    RIGHT_FLAME_TRAP,
];
/// Frames between two looks around, and the most that opening or shutting takes.
const VIGIL: u32 = 8;
const HINGE: u32 = 24;

pub(crate) fn spring_traps(world: &mut World) {
    let traps = world.resource::<Crowd>().bodies().iter().filter(|it| KINDS.contains(&it.kind));
    for who in traps.filter_map(|body| world.who(body.id)).collect::<Vec<_>>() {
        tend(world, who);
    }
}

fn tend(world: &mut World, trap: Who) -> Option<()> {
    let id = Some(trap.id).filter(|&id| !world.has(id, status::CHANGING))?;
    let playing = direct(world, id, |_, _, figure| figure.body.animation())?;
    let shut = matches!(playing, INIT | SPECIAL_2 | DISABLE | ENABLE);
    world.set_status(id, status::CONCEALED, shut);
    let free = !world.has(id, status::DISABLED) && world.unit::<Attacker>(id)?.cooldown == 0;
    if free && world.resource::<Tick>().turn_of(id, VIGIL) && shut == has_prey(world, trap)? {
        world.set_status(id, status::CONCEALED, false);
        change::begin(world, id, Some(if shut { SPECIAL_1 } else { SPECIAL_2 }), 1, Outcome::Ready);
        change::hold(world, id, HINGE, 1, Outcome::Ready);
    }
    Some(())
}

fn has_prey(world: &World, trap: Who) -> Option<bool> {
    let reach = world.resource::<Rules>()[trap.kind].radius() + world.unit::<Stats>(trap.id)?.range;
    let (foes, vision) =
        (world.resource::<Players>().foes(trap.owner), Vision::of(world, trap.owner));
    let mut near = world.resource::<Crowd>().near(trap.at, reach);
    Some(near.any(|it| {
        foes.contains(it.owner) && it.realm == Realm::Land && !it.ignored && vision.sees(it)
    }))
}
