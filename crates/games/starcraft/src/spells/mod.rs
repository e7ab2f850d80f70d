//! Abilities. The shared mechanics bring the caster into range and take its energy; the rest is here.

pub(crate) mod effects;
pub(crate) mod upkeep;

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Event, Events, Position, Target, Units, Who, in_id_order, rules::AbilityId,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    change,
    ids::{ability::*, status},
    protoss::{archon, battery, recall},
    sprite::{animation, direct},
    tables::Tables,
    tech::spell,
    terran::{flight, mines, nuke},
    troops::Troops,
    weapons::{self, bullet::Shot},
    zerg::{infestation, nydus},
};

/// Frames after which a spell goes off, should its caster's script never let it.
const PATIENCE: u32 = 96;
/// A script raises it when its spell may leave.
const SPELL_READY: u8 = 2;
/// That of decloaking follows it.
const CLOAK_SOUND: u16 = 273;

/// A spell that is paid for, and waits for its caster's script.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Casting {
    weapon: u8,
    target: Option<SimId>,
    at: Pos,
    until: u32,
}

pub(crate) fn work_spells(world: &mut World) {
    let cast = |event: &Event| match *event {
        Event::Cast { who, ability, target, at } => {
            Some((who, spell(ability)?.ability, target, at))
        }
        _ => None,
    };
    let casts: Vec<_> = world.resource::<Events>().0.iter().filter_map(cast).collect();
    for &(who, ability, target, at) in &casts {
        let target = if let Target::Unit(id) = target { Some(id) } else { None };
        work(world, who, ability, target, at);
    }
    for merger in [ARCHON_WARP, DARK_ARCHON_MELD] {
        archon::pair(
            world,
            casts.iter().filter(|cast| cast.1 == merger).map(|cast| cast.0).collect(),
        );
    }
}

fn work(
    world: &mut World,
    who: Who,
    ability: AbilityId,
    target: Option<SimId>,
    at: Pos,
) -> Option<()> {
    let id = who.id;
    match ability {
        STIM_PACKS => effects::stim(world, who),
        CLOAKING_FIELD | PERSONNEL_CLOAKING | DECLOAK => {
            world.set_status(id, status::CLOAKED, ability != DECLOAK);
            world.sound(CLOAK_SOUND + u16::from(ability == DECLOAK), who.at);
            Some(())
        }
        SIEGE_MODE => change::siege(world, id),
        TANK_MODE => change::unsiege(world, id),
        BURROW => change::burrow(world, id),
        UNBURROW => change::unburrow(world, id),
        LIFT_OFF => flight::lift_off(world, id),
        LAND => flight::approach(world, who, at),
        SPIDER_MINES => mines::lay(world, who, at),
        NUCLEAR_STRIKE => nuke::launch(world, who, at),
        SCANNER_SWEEP => effects::sweep(world, who, at),
        DEFENSIVE_MATRIX => effects::shield(world, who, target?),
        HALLUCINATION => effects::hallucinate(world, who, target?),
        MIND_CONTROL => effects::control(world, who, target?),
        FEEDBACK => effects::feed_back(world, who, target?),
        RECALL => recall::begin(world, who, at),
        RECHARGE_SHIELDS => battery::serve(world, id, target?),
        INFESTATION => infestation::infest(world, who, target?),
        NYDUS_EXIT => nydus::dig_exit(world, who, at),
        HEALING => world.play(id, animation::SPECIAL_1),
        ARCHON_WARP | DARK_ARCHON_MELD => None,
        _ => wind_up(world, who, ability, target, at),
    }
}

/// Starts a spell that is a weapon.
fn wind_up(
    world: &mut World,
    who: Who,
    ability: AbilityId,
    target: Option<SimId>,
    at: Pos,
) -> Option<()> {
    let order = world.resource::<Tables>().orders.get(usize::from(spell(ability)?.order))?.clone();
    let position = *world.unit::<Position>(who.id)?;
    world.attach(
        who.id,
        Casting { weapon: order.weapon, target, at, until: world.now() + PATIENCE },
    );
    world.set_status(who.id, status::CHANGING, true);
    let plays = direct(world, who.id, |studio, tables, figure| {
        figure.place(tables, &position, 0);
        figure.gunner().face(tables, position.facing);
        figure.body.signals = 0;
        studio.play(tables, &mut figure.body, order.animation)
    })?;
    if plays { Some(()) } else { loose(world, who.id) }
}

/// Lets the spell that a unit is casting go.
pub(crate) fn loose(world: &mut World, id: SimId) -> Option<()> {
    let Casting { weapon, target, at, .. } = world.detach(id)?;
    world.set_status(id, status::CHANGING, false);
    let shot = weapons::shot(world, id, weapon, target)?;
    let to = target.and_then(|target| world.who(target)).map_or(at, |who| who.at);
    Shot { to, ..shot }.fire(world, None);
    Some(())
}

/// A battlecruiser's script signals in place of casting.
pub(crate) fn loose_spells(world: &mut World, casters: &mut QueryState<&SimId, With<Casting>>) {
    for id in in_id_order(world, casters) {
        let ready = direct(world, id, |_, _, figure| figure.body.take_signal(SPELL_READY));
        if ready != Some(false)
            || world.unit::<Casting>(id).is_some_and(|it| it.until <= world.now())
        {
            loose(world, id);
        }
    }
}
