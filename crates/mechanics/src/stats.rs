//! A unit's numbers after upgrades and statuses. They are derived, and so never saved.

use bevy_ecs::prelude::*;
use muster_sim::{Ids, SimId};

use crate::{
    Bonus, Customs, Owner, Players, Rules, Statuses, Unit, Units,
    rules::{Boost, Flags, Realm, WeaponDef},
    sight::MAX_SIGHT,
};

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stats {
    /// The most that it can have.
    pub health: i32,
    pub speed: i32,
    pub armour: i32,
    pub damage: i32,
    pub range: i32,
    pub cooldown: u16,
    /// In cells.
    pub sight: u8,
    pub felling_percent: u16,
    /// Added to each load of wood.
    pub wood: u8,
    /// The part of the damage that armour does not lessen.
    pub piercing: u16,
    /// Health regained in a thousand ticks.
    pub healing: u16,
    pub flags: Flags,
    /// The most that it can have.
    pub mana: u16,
    pub air_cooldown: u16,
    pub air_damage: i32,
    pub air_range: i32,
}

impl Stats {
    #[inline]
    pub fn range_against(&self, realm: Realm) -> i32 {
        if realm == Realm::Air { self.air_range } else { self.range }
    }

    #[inline]
    pub fn damage_against(&self, realm: Realm) -> i32 {
        if realm == Realm::Air { self.air_damage } else { self.damage }
    }
}

pub(crate) fn derive(
    world: &World,
    unit: Unit,
    statuses: Option<&Statuses>,
    bonus: Bonus,
) -> Stats {
    let rules = world.resource::<Rules>();
    let def = &rules[unit.kind];
    let researched = world.resource::<Players>().get(unit.owner).into_iter();
    let upgrades = researched.flat_map(|player| &player.upgrades).map(|&id| &rules[id]);
    let boosts: Vec<Boost> = upgrades
        .filter(|upgrade| upgrade.tags.iter().any(|tag| def.has_tag(tag)))
        .map(|upgrade| upgrade.boost)
        .chain(statuses.iter().flat_map(|all| &all.0).map(|held| rules[held.status].boost))
        .chain([bonus.boost])
        .collect();
    let sum =
        |part: fn(&Boost) -> i16| boosts.iter().map(|boost| i32::from(part(boost))).sum::<i32>();
    let percent = |part| (100 + sum(part)).clamp(0, 1000);
    let unarmed = WeaponDef::default();
    let weapon = def.weapon.as_ref().unwrap_or(&unarmed);
    let air = def.air_weapon.as_ref().unwrap_or(weapon);
    let strengthened = |amount: i32| (amount.max(0) * percent(|it| it.damage_percent) + 50) / 100;
    let held = statuses.iter().flat_map(|all| &all.0).map(|held| rules[held.status].flags);
    let innate = Flags {
        invulnerable: def.invulnerable,
        cloaked: def.cloaked && def.stays_cloaked,
        ..Flags::default()
    };
    let flags = held.fold(innate.with(bonus.flags), Flags::with);
    let speed = if flags.stunned { 0 } else { (i32::from(def.speed) + bonus.speed).max(0) };
    let word = |amount: i32| amount.clamp(0, u16::MAX.into()) as u16;
    let damage = |weapon: &WeaponDef| {
        let steps = i32::from(weapon.step).saturating_mul(sum(|it| it.steps)).min(1 << 20);
        strengthened(i32::from(weapon.damage) + steps + sum(|it| it.damage))
    };
    let range = |weapon: &WeaponDef, more: i32| {
        i32::from(word(i32::from(weapon.range) + sum(|it| it.range) + more))
    };
    let cooldown = |weapon: &WeaponDef| {
        word(i32::from(weapon.cooldown) * 100 / percent(|it| it.haste_percent).max(10)).max(1)
    };
    let sight = i32::from(def.sight) + sum(|boost| boost.sight);
    Stats {
        health: i32::from(def.health).saturating_add(bonus.health).max(1),
        speed: (speed * percent(|boost| boost.speed_percent) / 100).min(120),
        armour: i32::from(def.armour) + sum(|boost| boost.armour),
        damage: damage(weapon),
        air_damage: damage(air),
        piercing: word(strengthened(i32::from(weapon.piercing) + sum(|boost| boost.piercing))),
        healing: word(i32::from(def.healing) + sum(|boost| boost.healing)),
        flags,
        range: range(weapon, 0),
        air_range: range(air, sum(|boost| boost.air_range)),
        cooldown: cooldown(weapon),
        air_cooldown: cooldown(air),
        mana: word(i32::from(def.mana) + sum(|boost| boost.mana)),
        sight: sight.clamp(0, if flags.blind { 2 } else { MAX_SIGHT }) as u8,
        wood: sum(|boost| boost.wood).clamp(0, 255) as u8,
        felling_percent: percent(|boost| boost.felling_percent) as u16,
    }
}

/// Call it whenever a unit's kind, owner or statuses change.
pub fn refresh_stats(world: &mut World, id: SimId) {
    let (Some(entity), Some(&unit)) = (world.resource::<Ids>().entity(id), world.unit(id)) else {
        return;
    };
    let customs = world.get_resource::<Customs>().copied();
    let bonus = customs.map_or_else(Bonus::default, |it| (it.bonus)(world, id));
    let stats = derive(world, unit, world.get(entity), bonus);
    world.entity_mut(entity).insert(stats);
}

pub(crate) fn refresh_army(world: &mut World, owner: Owner) {
    for id in crate::army(world, owner) {
        refresh_stats(world, id);
    }
}

pub(crate) fn refresh_all_stats(world: &mut World) {
    for id in world.resource::<Ids>().living().collect::<Vec<_>>() {
        refresh_stats(world, id);
    }
}
