//! What each spell does. The figures are OpenBW's, from the functions of the spells' names.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Blow, Blows, Body, Caster, Expiry, Health, Owner, Phantom, Shield, Stats, Unit, Units, Vision,
    Who, hand_over, inflict, kill, lift, place,
    rules::{Kind, Realm, StatusId},
};
use muster_sim::SimId;

use crate::{
    bounds::Bounds,
    costume,
    ids::{status, unit},
    revision::since_0_2,
    sprite::{PIXEL, direct},
    tables::{WeaponRow, explosion, flag},
    troops::{Troops, footing, raise, welcome},
    weapons::{
        bullet::Shot,
        damage::{Hit, POINT, Vitals, is_invincible},
    },
};

/// In frames.
const SWARM_LIFE: u32 = 900;
const WEB_LIFE: u32 = 360;
pub(crate) const SWEEP_LIFE: u32 = 262;
const BROODLING_LIFE: u32 = 1800;
const HALLUCINATION_LIFE: u32 = 1350;
const SPORE_LIFE: u32 = 1200;
const MAX_SPORES: usize = 9;
const MATRIX: i32 = 250 * POINT;
pub(crate) const STIM_COST: i32 = 10;
const CONSUMED: u16 = 50;
/// Rows of `sprites.dat`. The first revision had others for the first two.
const STASIS_FLASH: u16 = 361;
const ENSNARING_CLOUD: u16 = 364;
const MAELSTROM_WHIRL: u16 = 514;
/// Those that no script plays.
const SOUNDS: [(u8, u16); 5] = [
    (explosion::PARASITE, 921),
    (explosion::IRRADIATE, 351),
    (explosion::RESTORATION, 998),
    (explosion::OPTICAL_FLARE, 1019),
    (explosion::MAELSTROM, 1064),
];
/// All that restoration removes.
const AILMENTS: [StatusId; 7] = [
    status::PARASITE,
    status::BLIND,
    status::ENSNARED,
    status::PLAGUED,
    status::IRRADIATED,
    status::LOCKED_DOWN,
    status::IN_MAELSTROM,
];

/// The effect of a weapon's `explosion`.
pub(crate) fn take_hold(world: &mut World, weapon: &WeaponRow, shot: Shot) -> Option<()> {
    let (Hit { by, source, .. }, at) = (shot.hit, shot.to);
    let target = shot.target.filter(|&id| !is_invincible(world, id));
    // Everybody within a square, but for the caster and those out of harm's way.
    let caught = |world: &World, pixels| -> Vec<Body> {
        let exposed = |id| {
            Some(id) != source && !is_invincible(world, id) && !world.has(id, status::BURROWED)
        };
        Bounds::square(at, pixels)
            .occupants(world)
            .into_iter()
            .filter(|it| exposed(it.id))
            .collect()
    };
    let is =
        |world: &World, body: &Body, flags| world.row_of(body.id).is_some_and(|row| row.is(flags));
    let units = |world: &World, pixels| {
        caught(world, pixels)
            .into_iter()
            .filter(|it| !is(world, it, flag::BUILDING))
            .collect::<Vec<_>>()
    };
    if let Some(&(_, sound)) = SOUNDS.iter().find(|&&(it, _)| it == weapon.explosion) {
        world.sound(sound, at);
    }
    match weapon.explosion {
        explosion::LOCKDOWN => afflict(world, target?, status::LOCKED_DOWN, by),
        explosion::PARASITE => afflict(world, target?, status::PARASITE, by),
        explosion::BROODLINGS => breed(world, target?, by)?,
        explosion::EMP => {
            let near = Bounds::square(at, weapon.inner_splash.into()).occupants(world);
            near.iter().filter(|it| Some(it.id) != source).for_each(|it| discharge(world, it.id));
        }
        explosion::IRRADIATE => afflict(world, target?, status::IRRADIATED, by),
        explosion::ENSNARE => {
            world.flash(if since_0_2(world) { ENSNARING_CLOUD } else { 378 }, at);
            units(world, 64).iter().for_each(|it| inflict(world, it.id, status::ENSNARED, by));
        }
        explosion::PLAGUE => {
            caught(world, 64).iter().for_each(|it| afflict(world, it.id, status::PLAGUED, by))
        }
        explosion::STASIS => {
            world.flash(if since_0_2(world) { STASIS_FLASH } else { 349 }, at);
            units(world, 48).iter().for_each(|it| afflict(world, it.id, status::IN_STASIS, by));
        }
        explosion::DARK_SWARM => conjure(world, unit::DARK_SWARM, Owner::NEUTRAL, at, SWARM_LIFE)?,
        explosion::CONSUME => consume(world, source?, target?)?,
        explosion::RESTORATION => {
            let target = target?;
            mark(world, target, 967);
            AILMENTS.into_iter().for_each(|ailment| lift(world, target, ailment));
            world.unit_mut::<Vitals>(target)?.spores.clear();
            dispel(world, target);
        }
        explosion::DISRUPTION_WEB => {
            conjure(world, unit::DISRUPTION_WEB, Owner::NEUTRAL, at, WEB_LIFE)?
        }
        explosion::OPTICAL_FLARE => {
            mark(world, target?, 976);
            afflict(world, target?, status::BLIND, by);
        }
        explosion::MAELSTROM => {
            world.flash(MAELSTROM_WHIRL, at);
            for body in units(world, 48) {
                if !dispel(world, body.id) && is(world, &body, flag::ORGANIC) {
                    inflict(world, body.id, status::IN_MAELSTROM, by);
                }
            }
        }
        _ => {}
    }
    Some(())
}

/// A hallucination does not survive a spell. Says whether it was one.
fn dispel(world: &mut World, id: SimId) -> bool {
    let illusory = world.has(id, status::HALLUCINATION);
    if illusory {
        kill(world, id);
    }
    illusory
}

fn afflict(world: &mut World, id: SimId, status: StatusId, by: Owner) {
    if !dispel(world, id) {
        inflict(world, id, status, by);
    }
}

/// Plays the size of an overlay that fits a unit.
pub(crate) fn mark(world: &mut World, id: SimId, smallest: u16) -> Option<()> {
    let image = smallest + world.row_of(id)?.overlay_size();
    direct(world, id, |studio, tables, figure| {
        studio.overlay(tables, figure.gunner(), image, (0, 0))
    })
}

/// Kills at a player's hand.
fn slay(world: &mut World, id: SimId, by: Owner) -> Option<()> {
    let blow = Blow::magic(id, world.unit::<Health>(id)?.now, by, None);
    world.resource_mut::<Blows>().0.push(blow);
    Some(())
}

fn conjure(world: &mut World, kind: Kind, owner: Owner, at: Pos, life: u32) -> Option<()> {
    let id = raise(world, Unit { kind, owner }, at)?;
    world.attach(id, Expiry(world.now() + life));
    Some(())
}

fn discharge(world: &mut World, id: SimId) {
    if !dispel(world, id) && !world.has(id, status::IN_STASIS) {
        world.unit_mut::<Caster>(id).into_iter().for_each(|caster| caster.mana = 0);
        world.unit_mut::<Shield>(id).into_iter().for_each(|shield| shield.now = 0);
    }
}

fn breed(world: &mut World, host: SimId, by: Owner) -> Option<()> {
    let at = world.who(host)?.at;
    if dispel(world, host) {
        return None;
    }
    for side in [-2 * PIXEL, 2 * PIXEL] {
        let at = footing(world, unit::BROODLING, at + Pos::new(side, side));
        conjure(world, unit::BROODLING, by, at, BROODLING_LIFE);
    }
    slay(world, host, by)
}

fn consume(world: &mut World, eater: SimId, meal: SimId) -> Option<()> {
    let most = world.unit::<Stats>(eater)?.mana;
    if !dispel(world, meal) {
        kill(world, meal);
        let caster = world.unit_mut::<Caster>(eater)?;
        caster.mana = (caster.mana + CONSUMED).min(most);
    }
    Some(())
}

/// A devourer's acid clings to the other side's flyers around the hit.
pub(crate) fn spatter(world: &mut World, at: Pos, by: Owner) {
    let until = world.now() + SPORE_LIFE;
    for body in Bounds::square(at, 64).occupants(world) {
        let building = world.row_of(body.id).is_none_or(|row| row.is(flag::BUILDING));
        let exposed = Vision::of(world, by).sees(&body) && !is_invincible(world, body.id);
        if body.owner != by
            && body.realm == Realm::Air
            && !building
            && exposed
            && let Some(Vitals { spores, .. }) = world.unit_mut(body.id)
        {
            spores.drain(..spores.len().saturating_sub(MAX_SPORES - 1));
            spores.push(until);
            inflict(world, body.id, status::ACID_SPORES, by);
        }
    }
}

pub(super) fn stim(world: &mut World, who: Who) -> Option<()> {
    world.sound(278, who.at);
    inflict(world, who.id, status::STIMMED, who.owner);
    Hit::natural(who.owner).wound(world, who.id, STIM_COST * POINT)
}

pub(super) fn sweep(world: &mut World, who: Who, at: Pos) -> Option<()> {
    world.sound(388, who.at);
    conjure(world, unit::SCANNER_SWEEP, who.owner, at, SWEEP_LIFE)
}

pub(super) fn shield(world: &mut World, who: Who, target: SimId) -> Option<()> {
    world.sound(349, who.at);
    world.unit_mut::<Vitals>(target)?.matrix = MATRIX;
    inflict(world, target, status::DEFENSIVE_MATRIX, who.owner);
    Some(())
}

pub(super) fn hallucinate(world: &mut World, who: Who, target: SimId) -> Option<()> {
    let original = world.who(target)?;
    world.sound(618, original.at);
    direct(world, target, |studio, tables, figure| {
        studio.overlay(tables, figure.gunner(), 545, (0, 0))
    });
    for id in place(world, Unit { kind: original.kind, owner: who.owner }, original.at, 2) {
        make_illusory(world, id);
    }
    Some(())
}

/// It takes no supply, does no harm, and fades after a while.
pub(crate) fn make_illusory(world: &mut World, id: SimId) {
    welcome(world, id);
    world.set_status(id, status::HALLUCINATION, true);
    world.attach(id, (Phantom, Expiry(world.now() + HALLUCINATION_LIFE)));
    costume::tend(world, id);
}

pub(super) fn control(world: &mut World, who: Who, target: SimId) -> Option<()> {
    world.unit_mut::<Shield>(who.id).into_iter().for_each(|shield| shield.now = 0);
    world.sound(1062, world.who(target)?.at);
    if !dispel(world, target) {
        mark(world, target, 973);
        hand_over(world, target, who.owner);
        if world.kind_of(target)? == unit::DARK_ARCHON {
            world.unit_mut::<Caster>(target)?.mana = 0;
        }
    }
    Some(())
}

pub(super) fn feed_back(world: &mut World, who: Who, target: SimId) -> Option<()> {
    let energy = i32::from(std::mem::take(&mut world.unit_mut::<Caster>(target)?.mana));
    world.sound(1061, world.who(target)?.at);
    mark(world, target, 979);
    let hit = Hit { amount: energy * POINT, source: Some(who.id), ..Hit::natural(who.owner) };
    (energy > 0).then(|| hit.strike(world, target, Default::default()))?
}
