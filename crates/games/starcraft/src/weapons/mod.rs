//! Attacks. The shared mechanics choose a target and bring a unit into range. Here it turns and
//! starts its script, and the script says when each bullet leaves.

mod alarm;
pub(crate) mod bullet;
pub(crate) mod damage;
mod impact;
pub(crate) mod kills;

use bevy_ecs::prelude::*;
use bullet::Shot;
use damage::{Hit, POINT};
pub(crate) use impact::can_hit;
use muster_math::{Angle, Pos};
use muster_mechanics::{
    Attacker, Crowd, Event, Events, Gait, Motion, Position, Rules, Stats, Unit, Units, Who, kill,
    rules::Realm,
};
use muster_sim::{Dice, SimId};
use serde::{Deserialize, Serialize};

use crate::{
    bounds::Bounds,
    ids::{status, unit::*, upgrade},
    locomotion::between,
    protoss::hangar,
    spells,
    sprite::{Deed, Figure, PIXEL, animation, direct, toward},
    tables::Tables,
    terran::bunker,
    troops::Troops,
};

/// Whom a unit's script is attacking. It outlasts the shared target until the swing is over.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gun {
    pub target: Option<SimId>,
}

pub(crate) fn attack(
    world: &mut World,
    armed: &mut QueryState<(&SimId, &Attacker, &Motion, &Gun), With<Position>>,
) {
    let busy =
        armed.iter(world).filter(|(_, attacker, _, gun)| attacker.target.or(gun.target).is_some());
    let mut busy: Vec<_> = busy
        .map(|(&id, attacker, motion, _)| (id, attacker.target, motion.gait == Gait::Fighting))
        .collect();
    busy.sort_unstable_by_key(|&(id, ..)| id);
    for (id, target, in_range) in busy {
        match (world.kind_of(id), target) {
            (Some(INTERCEPTOR) | None, _) => {}
            (Some(BUNKER), _) => _ = bunker::fire_from(world, id, target),
            (Some(CARRIER | GANTRITHOR), Some(target)) if in_range => {
                _ = hangar::launch(world, id, target)
            }
            (_, Some(target)) => _ = engage(world, id, target, in_range),
            (_, None) => stand_down(world, id),
        }
    }
}

/// Forgets the target, once the script allows.
pub(crate) fn stand_down(world: &mut World, id: SimId) {
    if direct(world, id, |_, _, figure| figure.gunner().unbreakable) != Some(true) {
        world.attach(id, Gun::default());
        direct(world, id, |_, _, figure| figure.gunner().swinging = false);
    }
}

/// Turns toward a target and, if all is ready, starts an attack. A turret turns while it is still
/// out of range.
pub(crate) fn engage(world: &mut World, id: SimId, target: SimId, in_range: bool) -> Option<()> {
    let tables = world.resource::<Tables>().clone();
    let (kind, body) = (world.kind_of(id)?, *world.resource::<Crowd>().body(target)?);
    let (turret, air) = (tables.turret_of(kind), body.realm == Realm::Air);
    if !in_range && turret.is_none() {
        return Some(());
    }
    let arc = tables
        .weapon_of(kind, air)
        .and_then(|row| tables.weapon(row))
        .map_or(16, |it| it.attack_angle);
    // What cannot turn, or has no place of its own, is always on target.
    let instant = kind == LURKER || kind == INTERCEPTOR || world.who(id).is_none();
    let turn = tables.flingy_of(turret.unwrap_or(kind)).turn_rate.min(127) as i8;
    let (facing, ready) = direct(world, id, |_, tables, figure| {
        let gunner = figure.gunner();
        let wanted =
            if body.at == gunner.at { gunner.facing } else { Angle::of(body.at - gunner.at) };
        let facing =
            if instant || turn == 0 { wanted } else { gunner.facing.turned_toward(wanted, turn) };
        let free = !gunner.unbreakable;
        if free {
            gunner.face(tables, facing);
        }
        free.then_some((facing, !gunner.swinging && between(facing, wanted) <= arc))
    })??;
    world.unit_mut::<Gun>(id)?.target = Some(target);
    if let Some(position) = world.unit_mut::<Position>(id).filter(|_| turret.is_none()) {
        position.facing = facing;
    }
    if !(in_range && ready) || world.unit::<Attacker>(id)?.cooldown > 0 {
        return Some(());
    }
    if matches!(kind, REAVER | WARBRINGER) {
        return hangar::release_scarab(world, id, target);
    }
    world.unit_mut::<Attacker>(id)?.cooldown = cooldown(world, id, body.realm)?;
    if kind == INFESTED_TERRAN {
        // It stops at the edge of a building's cells, and throws itself the rest of the way.
        let Bounds { low, high } = Bounds::of(&tables, body.kind, body.at);
        direct(world, id, |_, _, Figure { body, .. }| {
            body.at = Pos::new(body.at.x.clamp(low.x, high.x), body.at.y.clamp(low.y, high.y))
        });
        return detonate(world, id, tables.weapon_of(kind, false)?);
    }
    direct(world, id, |studio, tables, figure| {
        let gunner = figure.gunner();
        (gunner.swinging, gunner.host.target) = (true, Some(body.at));
        let animation = if air { animation::AIR_REPEAT } else { animation::GROUND_REPEAT };
        if !studio.play(tables, gunner, animation) {
            gunner.swinging = false;
            gunner.deeds.push(Deed::Fire { air: None, ahead: None });
        }
    })
}

/// OpenBW's `get_modified_weapon_cooldown`, and then from a frame less to two more by chance.
fn cooldown(world: &mut World, id: SimId, realm: Realm) -> Option<u16> {
    let Unit { kind, owner } = *world.unit(id)?;
    let base = i32::from(world.resource::<Rules>()[kind].weapon_against(realm)?.cooldown);
    let spores = world.unit::<damage::Vitals>(id)?.spores.len() as i32;
    let glands = kind == DEVOURING_ONE
        || kind == ZERGLING && world.has_researched(owner, upgrade::ADRENAL_GLANDS);
    let hastened = glands || world.has(id, status::STIMMED);
    let frames = base + (base / 8).max(3) * spores;
    let frames = match (hastened, world.has(id, status::ENSNARED)) {
        (true, false) => frames / 2,
        (false, true) => frames + frames / 4,
        _ => frames,
    };
    Some((frames.clamp(5, 250) + world.resource_mut::<Dice>().between(-1, 2)) as u16)
}

/// Sets off something that is its own bomb, where it stands.
pub(crate) fn detonate(world: &mut World, id: SimId, weapon: u8) -> Option<()> {
    direct(world, id, |studio, tables, figure| {
        studio.play(tables, &mut figure.body, animation::SPECIAL_1);
        figure.body.deeds.clear();
    });
    let mut shot = shot(world, id, weapon, None)?;
    shot.hit.source = hangar::parent_of(world, id).or(shot.hit.source);
    shot.fire(world, Some(0));
    kill(world, id);
    Some(())
}

/// A unit's shot with a row of `weapons.dat`. Its own weapons have their upgrades.
pub(crate) fn shot(
    world: &mut World,
    id: SimId,
    weapon: u8,
    target: Option<SimId>,
) -> Option<Shot> {
    let tables = world.resource::<Tables>().clone();
    let (row, unit) = (tables.weapon(weapon)?, *world.unit::<Unit>(id)?);
    let (from, heading, elevation) = direct(world, id, |_, _, figure| {
        let gunner = figure.gunner();
        (gunner.at, gunner.facing, gunner.elevation)
    })?;
    let own = [Realm::Land, Realm::Air]
        .into_iter()
        .find(|&realm| tables.weapon_of(unit.kind, realm == Realm::Air) == Some(weapon));
    let (def, stats) = (&world.resource::<Rules>()[unit.kind], world.unit::<Stats>(id)?);
    let damage = own.map_or(row.damage.into(), |realm| stats.damage_against(realm));
    let hit = Hit {
        amount: damage.clamp(0, 1 << 20) * POINT,
        damage_type: row.damage_type,
        by: unit.owner,
        source: Some(id),
        feigned: world.has(id, status::HALLUCINATION),
    };
    let to = target.and_then(|target| world.who(target)).map_or(from, |who| who.at);
    Some(Shot {
        weapon,
        hit,
        from,
        heading,
        elevation,
        flying: def.realm == Realm::Air,
        target,
        to,
    })
}

/// Carries out what a unit's script has asked for.
pub(crate) fn perform(world: &mut World, id: SimId, deed: Deed) -> Option<()> {
    let (tables, unit) = (world.resource::<Tables>().clone(), *world.unit::<Unit>(id)?);
    let target = world.unit::<Gun>(id)?.target.and_then(|target| world.who(target));
    let flying = |target: Who| world.resource::<Rules>()[target.kind].realm == Realm::Air;
    let struck = |at| Event::Struck(Who { id, kind: unit.kind, owner: unit.owner, at });
    match deed {
        Deed::Cast => spells::loose(world, id),
        Deed::Use(weapon) => {
            let shot = shot(world, id, weapon, target.map(|it| it.id))?;
            // A worker's tool sparks just ahead of it.
            let at = target.map_or(shot.from + toward(shot.heading, 20 * PIXEL), |it| it.at);
            Shot { to: at, ..shot }.appear(world, at, 0);
            Some(())
        }
        Deed::Melee => {
            let shot = shot(world, id, tables.weapon_of(unit.kind, false)?, None)?;
            Events::report(world, struck(shot.from));
            shot.hit.strike(world, target?.id, shot.heading)
        }
        Deed::Fire { air, ahead } => {
            // A unit with one weapon for both names it as its first, whatever it aims at.
            let aloft = flying(target?);
            let weapon = tables
                .weapon_of(unit.kind, air.unwrap_or(aloft))
                .or(tables.weapon_of(unit.kind, aloft))?;
            let shot = shot(world, id, weapon, Some(target?.id))?;
            Events::report(world, struck(shot.from));
            shot.fire(world, ahead);
            Some(())
        }
        Deed::Hit => None,
    }
}
