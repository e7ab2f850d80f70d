//! Changes of state that take a while: siege mode, burrowing, hatching and summoning. The unit is
//! helpless until its script gives a signal.

use bevy_ecs::prelude::*;
use muster_mechanics::{Units, in_id_order, rules::Kind, transform};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    costume,
    ids::{status, unit::*},
    sprite::{Sprite, animation, direct},
    tables::Tables,
    troops::{Troops, settle},
};

/// Frames after which a change is over, should a script never say so.
const PATIENCE: u32 = 96;
const BURROW_SOUND: u16 = 16;
const UNBURROW_SOUND: u16 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Ready,
    Become(Kind),
    Burrowed,
    /// It puts on its own looks.
    Born,
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    outcome: Outcome,
    signal: u8,
    until: u32,
}

/// Plays an animation, and waits for its signal. With no such animation there is no wait.
pub(crate) fn begin(
    world: &mut World,
    id: SimId,
    animation: Option<u8>,
    signal: u8,
    outcome: Outcome,
) {
    let plays = direct(world, id, |studio, tables, figure| {
        let Some(animation) = animation else { return true };
        (figure.body.signals, figure.body.unbreakable) = (0, false);
        figure.turret.iter_mut().for_each(|turret| _ = studio.play(tables, turret, animation));
        studio.play(tables, &mut figure.body, animation)
    });
    hold(world, id, if plays == Some(true) { PATIENCE } else { 0 }, signal, outcome);
}

/// Waits so many frames, or for a signal.
pub(crate) fn hold(world: &mut World, id: SimId, frames: u32, signal: u8, outcome: Outcome) {
    world.set_status(id, status::CHANGING, true);
    world.attach(id, Change { outcome, signal, until: world.now() + frames });
}

pub(crate) fn finish_changes(world: &mut World, changing: &mut QueryState<&SimId, With<Change>>) {
    for id in in_id_order(world, changing) {
        let Some(&Change { outcome, signal, until }) = world.unit(id) else { continue };
        let signalled = direct(world, id, |_, _, figure| figure.body.take_signal(signal));
        if signalled == Some(false) && world.now() < until {
            continue;
        }
        world.detach::<Change>(id);
        world.set_status(id, status::CHANGING, false);
        match outcome {
            Outcome::Ready => {}
            Outcome::Become(kind) => _ = transform(world, id, kind),
            Outcome::Burrowed => set_burrowed(world, id, true),
            Outcome::Born => costume::shed(world, id),
        }
        settle(world, id);
    }
}

pub(crate) fn siege(world: &mut World, id: SimId) -> Option<()> {
    transform(world, id, if world.kind_of(id)? == DUKE_TANK { DUKE_SIEGED } else { SIEGED_TANK })?;
    settle(world, id);
    // Its new sprite's first animation is the one that plants it.
    costume::tend(world, id);
    begin(world, id, None, 1, Outcome::Ready);
    Some(())
}

pub(crate) fn unsiege(world: &mut World, id: SimId) -> Option<()> {
    let tank = if world.kind_of(id)? == DUKE_SIEGED { DUKE_TANK } else { SIEGE_TANK };
    begin(world, id, Some(animation::SPECIAL_2), 1, Outcome::Become(tank));
    Some(())
}

pub(crate) fn burrow(world: &mut World, id: SimId) -> Option<()> {
    world.sound(BURROW_SOUND, world.who(id)?.at);
    begin(world, id, Some(animation::BURROW), 4, Outcome::Burrowed);
    Some(())
}

pub(crate) fn unburrow(world: &mut World, id: SimId) -> Option<()> {
    world.sound(UNBURROW_SOUND, world.who(id)?.at);
    set_burrowed(world, id, false);
    begin(world, id, Some(animation::UNBURROW), 4, Outcome::Ready);
    Some(())
}

/// Underground it shows only what a cloak would not hide.
pub(crate) fn set_burrowed(world: &mut World, id: SimId, burrowed: bool) {
    world.set_status(id, status::BURROWED, burrowed);
    settle(world, id);
    let conceal = |tables: &Tables, sprite: &mut Sprite| {
        let main = sprite.main().map(|image| image.kind);
        for image in sprite.images.iter_mut().filter(|image| Some(image.kind) != main) {
            image.hidden =
                burrowed && tables.image(image.kind).is_none_or(|row| !row.drawn_cloaked);
        }
    };
    direct(world, id, |_, tables, figure| conceal(tables, &mut figure.body));
}
