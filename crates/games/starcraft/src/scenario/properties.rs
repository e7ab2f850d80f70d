//! The state in which a map or a trigger puts a unit down.

use bevy_ecs::prelude::*;
use muster_formats::chk;
use muster_math::Pos;
use muster_mechanics::{
    Caster, Deposit, Expiry, Health, Rules, Shield, Stats, Unit, Units, set_spread, transform,
};
use muster_sim::SimId;

use crate::{
    change, costume,
    ids::{ability, status, unit},
    protoss::hangar,
    spells::effects::make_illusory,
    sprite::animation,
    tables::flag,
    tech::spell,
    troops::{Ammunition, Troops, footing, raise},
    weapons::damage::Vitals,
};

/// What is `None` is left as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    /// In percent, as are the next two.
    pub health: Option<u8>,
    pub shields: Option<u8>,
    pub energy: Option<u8>,
    pub resources: Option<u32>,
    /// Interceptors or scarabs.
    pub hangar: Option<u16>,
    pub cloaked: Option<bool>,
    pub burrowed: Option<bool>,
    pub lifted: Option<bool>,
    pub hallucinated: Option<bool>,
    pub invincible: Option<bool>,
}

impl Properties {
    /// From a record of `UNIT`. One of `UPRP` has the same fields.
    pub fn of(record: &chk::Unit) -> Properties {
        let field = |bit: u8| record.valid[1] >> bit & 1 != 0;
        let state =
            |bit: u8| (record.valid[0] >> bit & 1 != 0).then_some(record.state >> bit & 1 != 0);
        let percent =
            |place: u8| field(1 + place).then_some(record.percentages[usize::from(place)]);
        Properties {
            health: percent(0),
            shields: percent(1),
            energy: percent(2),
            resources: field(4).then_some(record.resources),
            hangar: field(5).then_some(record.hangar),
            cloaked: state(0),
            burrowed: state(1),
            lifted: state(2),
            hallucinated: state(3),
            invincible: state(4),
        }
    }

    /// Sets those of them that a unit can have.
    pub fn apply(&self, world: &mut World, id: SimId) -> Option<()> {
        let (rules, unit) = (world.resource::<Rules>().clone(), *world.unit::<Unit>(id)?);
        let (def, row, most) =
            (&rules[unit.kind], world.row_of(id)?.clone(), world.unit::<Stats>(id)?.mana);
        let share =
            |whole: i32, percent: u8| (i64::from(whole) * i64::from(percent.min(100)) / 100) as i32;
        if let Some(percent) = self.health {
            world.unit_mut::<Health>(id)?.now = share(def.health.into(), percent).max(1);
            world.unit_mut::<Vitals>(id).into_iter().for_each(|vitals| vitals.wear = 0);
        }
        if let Some((percent, shield)) = self.shields.zip(world.unit_mut::<Shield>(id)) {
            shield.now = share(Shield::of(def.shields).now, percent);
        }
        if let Some((percent, caster)) = self.energy.zip(world.unit_mut::<Caster>(id)) {
            caster.mana = share(most.into(), percent) as u16;
        }
        if let Some((amount, deposit)) = self.resources.zip(world.unit_mut::<Deposit>(id)) {
            deposit.left = amount;
        }
        if let Some((count, room @ 1..)) =
            self.hangar.map(|count| (count, hangar::capacity(world, unit)))
        {
            world.attach(id, Ammunition(usize::from(count).min(room) as u8));
        }
        let cloaks = def
            .abilities
            .iter()
            .any(|it| spell(**it).is_some_and(|it| it.ability == ability::DECLOAK));
        self.cloaked
            .filter(|_| cloaks)
            .into_iter()
            .for_each(|on| world.set_status(id, status::CLOAKED, on));
        self.invincible.into_iter().for_each(|on| world.set_status(id, status::INVINCIBLE, on));
        if self.burrowed == Some(true) && row.is(flag::BURROWS) {
            world.play(id, animation::BURROW);
            change::set_burrowed(world, id, true);
        }
        if let Some(kind) = unit::lifted(unit.kind).filter(|_| self.lifted == Some(true)) {
            transform(world, id, kind);
            world.play(id, animation::LIFT_OFF);
        }
        if self.hallucinated == Some(true) && !row.is(flag::BUILDING) {
            make_illusory(world, id);
        }
        costume::tend(world, id)
    }
}

/// Puts a finished unit down. One that walks goes to the nearest ground that bears it; a building
/// stands where it is put, whatever is there.
pub fn create(world: &mut World, unit: Unit, at: Pos, properties: &Properties) -> Option<SimId> {
    let rules = world.resource::<Rules>().clone();
    let def = rules.units.get(usize::from(unit.kind.0))?;
    let walks = !def.is_building()
        && def.extents.is_some()
        && world.resource::<crate::tables::Tables>().unit(unit.kind).is(flag::MOVES);
    let id = raise(world, unit, if walks { footing(world, unit.kind, at) } else { at })?;
    set_spread(world, id, def.spreads);
    properties.apply(world, id);
    if unit.kind == unit::SCANNER_SWEEP {
        world.attach(id, Expiry(world.now() + crate::spells::effects::SWEEP_LIFE));
    }
    Some(id)
}

/// Shuts a door or arms a trap, or does the opposite.
pub fn set_enabled(world: &mut World, id: SimId, enabled: bool) {
    world.set_status(id, status::DISABLED, !enabled);
}
