//! Carriers and reavers. What they have at home is a count; what is out is a unit.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Attacker, Crowd, Expiry, Item, Order, Orders, Producer, Rules, Shield, Stats, Unit, Units,
    in_id_order, kill, remove,
};
use muster_sim::{Dice, SimId};
use serde::{Deserialize, Serialize};

use crate::{
    bounds::Bounds,
    ids::{status, unit::*, upgrade},
    spells::effects::make_illusory,
    sprite::{PIXEL, animation, direct, toward},
    tables::Tables,
    terran::nuke,
    troops::{Ammunition, Troops, footing, on_map, raise},
    weapons::{damage::POINT, detonate, engage},
};

/// In frames: between two interceptors leaving, two passes of one, and two scarabs; a scarab's life.
const LAUNCH_PAUSE: u16 = 8;
pub(crate) const PASS: u16 = 37;
pub(crate) const RELOAD: u16 = 60;
const SCARAB_LIFE: u32 = 90;
/// In pixels: how far beyond its carrier's range an interceptor fights on, and how far it swings out.
const LEASH: i32 = 64;
const SWING: i32 = 127;
const LAUNCH_SOUND: u16 = 616;

/// A carrier's interceptors that are out.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hangar {
    pub out: Vec<SimId>,
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fighter {
    parent: SimId,
    target: Option<SimId>,
}

pub(crate) fn parent_of(world: &World, id: SimId) -> Option<SimId> {
    world.unit::<Fighter>(id).map(|fighter| fighter.parent)
}

/// How many interceptors or scarabs a unit has, at home and out.
pub fn stocked(world: &World, id: SimId) -> usize {
    let home = world.unit::<Ammunition>(id).map_or(0, |it| it.0.into());
    home + world
        .unit::<Hangar>(id)
        .map_or(0, |it| it.out.iter().filter(|&&it| world.who(it).is_some()).count())
}

/// OpenBW's `unit_max_interceptor_count` and `unit_max_scarab_count`.
pub fn capacity(world: &World, unit: Unit) -> usize {
    let enlarged = |upgrade| 1 + usize::from(world.has_researched(unit.owner, upgrade));
    match unit.kind {
        CARRIER => 4 * enlarged(upgrade::CARRIER_CAPACITY),
        REAVER => 5 * enlarged(upgrade::REAVER_CAPACITY),
        GANTRITHOR => 8,
        WARBRINGER => 10,
        _ => 0,
    }
}

/// Takes what is about to be finished off the queue, before the shared mechanics let it out.
pub(crate) fn stow_munitions(world: &mut World, makers: &mut QueryState<&SimId, With<Producer>>) {
    for id in in_id_order(world, makers) {
        let Some(producer) = world.unit::<Producer>(id) else { continue };
        let Some(&item @ Item::Unit(kind @ (INTERCEPTOR | SCARAB | NUCLEAR_MISSILE))) =
            producer.queue.front()
        else {
            continue;
        };
        if producer.progress.saturating_add(1) >= item.time(world.resource()) {
            world.unit_mut::<Producer>(id).and_then(|producer| producer.cancel(0));
            match world.who(id) {
                Some(silo) if kind == NUCLEAR_MISSILE => _ = nuke::arm(world, silo),
                _ => world
                    .unit_mut::<Ammunition>(id)
                    .into_iter()
                    .for_each(|it| it.0 = it.0.saturating_add(1)),
            }
        }
    }
}

fn send_out(
    world: &mut World,
    id: SimId,
    unit: Unit,
    at: Pos,
    target: SimId,
    pause: u16,
) -> Option<SimId> {
    let Ammunition(left) = world.unit_mut(id)?;
    *left = left.checked_sub(1)?;
    world.unit_mut::<Attacker>(id)?.cooldown = pause;
    let fighter = raise(world, unit, at)?;
    world.attach(fighter, Fighter { parent: id, target: Some(target) });
    if world.has(id, status::HALLUCINATION) {
        make_illusory(world, fighter);
    }
    Some(fighter)
}

pub(crate) fn launch(world: &mut World, id: SimId, target: SimId) -> Option<()> {
    let who =
        world.who(id).filter(|_| world.unit::<Attacker>(id).is_some_and(|it| it.cooldown == 0))?;
    let fighter = send_out(
        world,
        id,
        Unit { kind: INTERCEPTOR, owner: who.owner },
        who.at,
        target,
        LAUNCH_PAUSE,
    )?;
    world.sound(LAUNCH_SOUND, who.at);
    let mut out = std::mem::take(&mut world.unit_mut::<Hangar>(id)?.out);
    out.retain(|&it| world.who(it).is_some());
    out.push(fighter);
    world.attach(id, Hangar { out });
    Some(())
}

pub(crate) fn release_scarab(world: &mut World, id: SimId, target: SimId) -> Option<()> {
    let (who, facing) = (world.who(id)?, direct(world, id, |_, _, figure| figure.body.facing)?);
    let at = footing(world, SCARAB, who.at + toward(facing, 25 * PIXEL));
    let scarab = send_out(world, id, Unit { kind: SCARAB, owner: who.owner }, at, target, RELOAD)?;
    world.attach(scarab, Expiry(world.now() + SCARAB_LIFE));
    world.play(id, animation::GROUND_REPEAT)
}

pub(crate) fn fly_sorties(world: &mut World, fighters: &mut QueryState<&SimId, With<Fighter>>) {
    for id in in_id_order(world, fighters) {
        _ = if world.kind_of(id) == Some(SCARAB) { roll(world, id) } else { sortie(world, id) };
    }
}

/// The pixels between two units.
fn gap(world: &World, one: SimId, other: SimId) -> Option<i32> {
    let [one, other] =
        [one, other].map(|id| world.who(id).map(|it| Bounds::of(world.resource(), it.kind, it.at)));
    Some(one?.gap(other?))
}

fn roll(world: &mut World, id: SimId) -> Option<()> {
    let (tables, target) = (world.resource::<Tables>(), world.unit::<Fighter>(id)?.target?);
    let weapon = tables.weapon_of(SCARAB, false)?;
    let fuse = i32::from(tables.weapon(weapon)?.inner_splash) / 2;
    match gap(world, id, target) {
        Some(gap) if gap > fuse => world.send(id, Order::Move(world.who(target)?.at)),
        None if !world.unit::<Orders>(id)?.is_idle() => {}
        _ => detonate(world, id, weapon)?,
    }
    Some(())
}

/// An interceptor dives at its target, fires, swings out and comes round again.
fn sortie(world: &mut World, id: SimId) -> Option<()> {
    let (who, Fighter { parent, target }) = (world.who(id)?, *world.unit(id)?);
    let Some(carrier) = world.who(parent) else {
        kill(world, id);
        return None;
    };
    if carrier.owner != who.owner {
        muster_mechanics::hand_over(world, id, carrier.owner);
    }
    let (stats, full) = (world.unit::<Stats>(parent)?, world.resource::<Rules>()[who.kind].shields);
    let spent = world.unit::<Shield>(id).is_some_and(|it| it.now < i32::from(full) * POINT / 4);
    let leash = if spent || stats.flags.stunned { -1 } else { stats.range / PIXEL + LEASH };
    let visible = |&it: &SimId| {
        let body = world.resource::<Crowd>().body(it);
        body.is_some_and(|body| muster_mechanics::Vision::of(world, carrier.owner).sees(body))
    };
    let mut targets = [world.unit::<Attacker>(parent)?.target, target].into_iter().flatten();
    let target =
        targets.find(|it| visible(it) && gap(world, parent, *it).is_some_and(|gap| gap <= leash));
    world.attach(id, Fighter { parent, target });
    let Some(target) = target else {
        if who.at.within(16 * PIXEL, carrier.at) {
            remove(world, id);
            world.unit_mut::<Ammunition>(parent)?.0 += 1;
        } else {
            world.send(id, Order::Move(carrier.at));
        }
        return None;
    };
    let (at, range) = (world.who(target)?.at, world.unit::<Stats>(id)?.range / PIXEL);
    let loaded = world.unit::<Attacker>(id)?.cooldown == 0;
    if loaded && gap(world, id, target)? > range {
        world.send(id, Order::Move(at));
    } else if loaded || world.unit::<Orders>(id)?.is_idle() {
        if loaded {
            engage(world, id, target, true);
            world.unit_mut::<Attacker>(id)?.cooldown = PASS;
        }
        let mut dice = world.resource_mut::<Dice>();
        let swing =
            Pos::new(dice.between(-SWING, SWING), dice.between(-SWING, SWING)).scaled(PIXEL, 1);
        world.send(id, Order::Move(on_map(world, at + swing)));
    }
    Some(())
}
