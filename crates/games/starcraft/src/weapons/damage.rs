//! What a hit takes from a matrix, shields and hit points, after OpenBW's `weapon_deal_damage`.
//! Amounts are in 256ths of a point.

use bevy_ecs::prelude::*;
use muster_math::Angle;
use muster_mechanics::{
    Blow, Blows, Harm, Health, Owner, Players, Rules, Shield, Stats, Unit, Units, admit_harm,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    ids::{status, upgrade},
    revision::since_0_2,
    rulebook::level_of,
    sprite::direct,
    tables::Overlay,
    troops::Troops,
};

pub(crate) const POINT: i32 = 256;
/// No hit does less than half a point.
const LEAST: i32 = POINT / 2;
const SHIELD_FLARE: u16 = 424;

/// The values of a weapon's `damage_type`.
pub(crate) const EXPLOSIVE: u8 = 1;
pub(crate) const CONCUSSIVE: u8 = 2;
pub(crate) const IGNORES_ARMOUR: u8 = 4;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vitals {
    /// What is missing of the topmost hit point.
    pub wear: u8,
    /// What is missing of the topmost point of energy.
    pub(crate) drain: u8,
    /// What its defensive matrix will still take.
    pub matrix: i32,
    /// The tick on which each acid spore falls off.
    pub spores: Vec<u32>,
    /// Storms that overlap do not add up: none hurts it again before this tick.
    pub(crate) sheltered: u32,
    /// Left out while it is none, so that a match from before it was counted keeps its hashes.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) kills: u16,
}

fn is_zero(count: &u16) -> bool {
    *count == 0
}

/// Who deals a hit, and with what.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hit {
    pub amount: i32,
    pub damage_type: u8,
    pub by: Owner,
    pub source: Option<SimId>,
    /// A hallucination's hit only alarms its victim.
    pub feigned: bool,
}

/// The percentage of a damage type that a size of unit takes.
pub(crate) fn share(damage_type: u8, size: u8) -> i32 {
    match (damage_type, size) {
        (0, _) | (EXPLOSIVE | CONCUSSIVE, 0) => 0,
        (EXPLOSIVE, 1) | (CONCUSSIVE, 2) => 50,
        (EXPLOSIVE, 2) => 75,
        (CONCUSSIVE, 3) => 25,
        _ => 100,
    }
}

pub(crate) fn is_invincible(world: &World, id: SimId) -> bool {
    world.unit::<Stats>(id).is_none_or(|stats| stats.flags.invulnerable)
}

impl Hit {
    pub fn divided(self, by: i32) -> Hit {
        Hit { amount: self.amount / by, ..self }
    }

    pub fn strike(self, world: &mut World, target: SimId, heading: Angle) -> Option<()> {
        if is_invincible(world, target) {
            return None;
        }
        if self.feigned {
            return self.wound(world, target, 0);
        }
        let asked = Harm { target, source: self.source, by: self.by, amount: self.amount / POINT };
        let amount = admit_harm(world, asked)? * POINT + self.amount % POINT;
        let (owner, size) = (world.unit::<Unit>(target)?.owner, world.row_of(target)?.size);
        let armoured = self.damage_type != IGNORES_ARMOUR;
        let doubled = 1 + i32::from(world.has(target, status::HALLUCINATION));
        let vitals = world.unit_mut::<Vitals>(target)?;
        let mut damage = (amount * doubled + vitals.spores.len() as i32 * POINT).max(LEAST);
        let caught = damage.min(vitals.matrix);
        vitals.matrix -= caught;
        damage -= caught;

        let mut absorbed = 0;
        if let Some(&Shield { now }) = world.unit(target).filter(|it: &&Shield| it.now >= POINT) {
            if armoured {
                let researched = world.resource::<Players>().get(owner);
                let level = researched.map_or(0, |it| {
                    level_of(world.resource::<Rules>(), it, upgrade::PLASMA_SHIELDS)
                });
                damage = Some(damage - i32::from(level) * POINT)
                    .filter(|&left| left > 0)
                    .unwrap_or(LEAST);
            }
            absorbed = damage.min(now);
            damage -= absorbed;
            world.unit_mut::<Shield>(target)?.now -= absorbed;
            if absorbed < now {
                flare_shield(world, target, heading);
            }
        }
        if armoured {
            damage = (damage - world.unit::<Stats>(target)?.armour * POINT).max(0);
        }
        damage = (i64::from(damage) * i64::from(share(self.damage_type, size)) / 100) as i32;
        self.deal(world, target, if absorbed == 0 { damage.max(LEAST) } else { damage }, true)
    }

    /// Takes hit points, past all that protects them. The shared blow carries the whole ones.
    pub fn wound(self, world: &mut World, target: SimId, amount: i32) -> Option<()> {
        self.deal(world, target, amount, false)
    }

    fn deal(self, world: &mut World, target: SimId, amount: i32, admitted: bool) -> Option<()> {
        if let Some(source) = self.source.filter(|_| since_0_2(world)) {
            super::alarm::raise(world, target, source);
        }
        let vitals = world.unit_mut::<Vitals>(target)?;
        let total = i32::from(vitals.wear) + amount;
        vitals.wear = (total % POINT) as u8;
        if total >= POINT || self.source.is_some() {
            let blow = Blow::magic(target, total / POINT, self.by, self.source);
            world.resource_mut::<Blows>().0.push(Blow { admitted, ..blow });
        }
        Some(())
    }

    /// What a unit suffers at nobody's hand, such as fire.
    pub fn natural(by: Owner) -> Hit {
        Hit { amount: 0, damage_type: IGNORES_ARMOUR, by, source: None, feigned: false }
    }
}

fn flare_shield(world: &mut World, id: SimId, heading: Angle) {
    direct(world, id, |studio, tables, figure| {
        let side = Angle(heading.0.wrapping_add(128)).facing(32);
        let offset = figure.body.point(tables, Overlay::Shield, side.into()).unwrap_or_default();
        studio.overlay(tables, &mut figure.body, SHIELD_FLARE, offset);
    });
}

/// A unit's hit points in 256ths.
pub fn hit_points(world: &World, id: SimId) -> Option<i32> {
    Some(
        world.unit::<Health>(id)?.now * POINT
            - world.unit::<Vitals>(id).map_or(0, |it| it.wear.into()),
    )
}

/// The percentage of its hit points that a unit has, rounded down.
pub(crate) fn health_percent(world: &World, id: SimId) -> Option<i32> {
    let full = world.resource::<Rules>()[world.kind_of(id)?].health;
    Some(world.unit::<Health>(id)?.now * 100 / i32::from(full))
}
