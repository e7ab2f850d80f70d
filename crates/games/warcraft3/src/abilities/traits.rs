//! What a unit's abilities, items, buffs and attributes add up to.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Bonus, Caster, Health, Rules, Unit, Units,
    rules::{Boost, Flags, UnitDef},
};
use muster_sim::{Ids, SimId};
use serde::{Deserialize, Serialize};

use super::{Grimoire, Skills, skills};
use crate::{
    creeps, heroes, items, races,
    rulebook::measure::{cells, part, short},
    space::{TICKS, UNIT},
};

/// All are in thousandths. A unit is or is not those from `MagicImmune` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    Strength,
    Agility,
    Intelligence,
    Life,
    Energy,
    Armour,
    Force,
    /// Shares of its damage.
    MeleeMight,
    RangedMight,
    /// In world units.
    Sight,
    /// In world units a second. Only the highest counts.
    Speed,
    /// Shares of its speed and of its rate of attack.
    Pace,
    Haste,
    /// Each second: in points, and as a share of the most that it can have.
    Healing,
    HealingShare,
    ManaFlow,
    ManaFlowShare,
    OwnManaFlow,
    /// A share of its mana's own flow.
    ManaHaste,
    /// Chances. Only the highest counts.
    Evasion,
    Blindness,
    /// Shares of the damage of a blow.
    LifeSteal,
    MeleeLifeSteal,
    Thorns,
    Frailty,
    Feebleness,
    PierceWard,
    SpellWard,
    Link,
    /// Points taken off a blow, and the least that is left.
    Hardness,
    HardnessFloor,
    /// Damage that a point of mana bears.
    ManaShield,
    /// Slots for items.
    Pockets,
    MagicImmune,
    /// Spells last on it as on a hero.
    Resistant,
    Ethereal,
    Silenced,
    Rooted,
    /// A flyer that is held down, where those on foot can strike it.
    Grounded,
    /// It strikes with its second weapon, a tree.
    Clubbed,
    /// Its second weapon is in use beside its first.
    Orbed,
    /// It is seen, though it be invisible.
    Exposed,
    /// While it is unseen, it starts no fight.
    Stealthy,
    /// It has spikes, if its owner has researched them.
    Barbed,
    Shelled,
    Asleep,
    Stunned,
    Disarmed,
    Invulnerable,
    Invisible,
    Detects,
    /// Nothing can be aimed at it.
    Untouchable,
    Illusion,
    UsesItems,
    DropsItems,
}

/// Of any amount, so that the sum of two cannot overflow.
pub(super) const MOST: i32 = (1 << 30) - 1;

/// Derived, and so never saved.
#[derive(Component, Clone, Debug)]
pub struct Traits {
    amounts: [i32; Trait::DropsItems as usize + 1],
    /// Whatever it does from time to time falls on a multiple of this, unless it is 0.
    pub(super) pulse: u32,
    pub(super) has_reflexes: bool,
}

impl Traits {
    pub fn get(&self, of: Trait) -> i32 {
        self.amounts[of as usize]
    }

    fn has(&self, of: Trait) -> bool {
        self.get(of) > 0
    }

    pub fn add(&mut self, of: Trait, more: i32) {
        let sum = &mut self.amounts[of as usize];
        *sum = match of {
            Trait::Speed | Trait::Evasion | Trait::Blindness | Trait::Pockets => more.max(*sum),
            _ => sum.saturating_add(more).clamp(-MOST, MOST),
        };
    }
}

pub fn amount(world: &World, id: SimId, of: Trait) -> i32 {
    world.unit::<Traits>(id).map_or(0, |traits| traits.get(of))
}

pub fn is(world: &World, id: SimId, what: Trait) -> bool {
    amount(world, id, what) > 0
}

/// Equips a unit that is new or has changed its kind, and adds up its traits.
pub fn bonus(world: &mut World, id: SimId) -> Option<Bonus> {
    let (entity, unit) = (world.resource::<Ids>().entity(id)?, *world.unit::<Unit>(id)?);
    let (book, rules) = (Grimoire::of(world).clone(), world.resource::<Rules>().clone());
    if world.get::<Skills>(entity).is_none_or(|skills| skills.kind != unit.kind) {
        skills::equip(world, entity, &book, unit.kind);
        heroes::equip(world, id);
        items::open_shop(world, id);
        creeps::post(world, id);
    }
    let mut traits = Traits { amounts: [0; _], pulse: 0, has_reflexes: false };
    for source in skills::sources(world, &book, id) {
        source.gifts.traits.iter().for_each(|&(of, more)| traits.add(of, more));
        traits.has_reflexes |= !source.gifts.reflexes.is_empty();
        let periods = source.gifts.reflexes.iter().filter_map(|(when, _)| when.period());
        traits.pulse = periods.fold(traits.pulse, common_divisor);
    }
    world.get::<Skills>(entity)?.gained.iter().for_each(|&(of, more)| traits.add(of, more));
    if book.born_with_pockets && heroes::is_hero(world, id) {
        traits.add(Trait::Pockets, items::SLOTS as i32 * 1000);
        traits.add(Trait::UsesItems, 1);
    }
    heroes::add_attributes(world, id, &mut traits);
    creeps::add_repose(world, id, &mut traits);

    let def = &rules[unit.kind];
    let base = races::bonus(world, id);
    let mut bonus =
        translate(&traits, def, base, races::arms::is_ranged(world, unit.kind), book.speeds);
    crate::script::add_tweaks(world, id, &mut bonus);
    let casts = def.mana > 0 || bonus.boost.mana > 0 || traits.has(Trait::Pockets);
    if casts || skills::knows_a_spell(world, &book, id) {
        let mana = def.first_mana.unwrap_or(def.mana).min(def.mana);
        world.entity_mut(entity).insert_if_new(Caster { mana, windup: 0 });
    }
    keep_shares(world, id, def, [bonus.health, bonus.boost.mana.into()]);
    world.entity_mut(entity).insert(traits);
    Some(bonus)
}

fn common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// When the most life or mana changes, a unit keeps its share of it.
fn keep_shares(world: &mut World, id: SimId, def: &UnitDef, new: [i32; 2]) -> Option<()> {
    let old = std::mem::replace(&mut world.unit_mut::<Skills>(id)?.vigour, new);
    let kept = |now: i32, base: u16, which: usize| {
        let [before, after] = [old, new].map(|it| (i64::from(base) + i64::from(it[which])).max(0));
        (i64::from(now) * after + before / 2).checked_div(before).unwrap_or(after) as i32
    };
    if let Some(health) = world.unit_mut::<Health>(id).filter(|it| it.now > 0 && old[0] != new[0]) {
        health.now = kept(health.now, def.health, 0).max(1);
    }
    if let Some(caster) = world.unit_mut::<Caster>(id).filter(|_| old[1] != new[1]) {
        caster.mana = kept(caster.mana.into(), def.mana, 1).min(u16::MAX.into()) as u16;
    }
    Some(())
}

/// `speeds` are the least and the most that bonuses may bring a unit to, for each tick.
fn translate(traits: &Traits, def: &UnitDef, base: Bonus, ranged: bool, speeds: [i32; 2]) -> Bonus {
    use Trait::*;
    let health = base.health.saturating_add(traits.get(Life) / 1000);
    let own = i32::from(def.speed) + base.speed;
    let shod = own + part(traits.get(Speed), UNIT) / TICKS as i32;
    let speed = match shod.saturating_add(part(shod, traits.get(Pace))) {
        _ if own <= 0 || traits.has(Rooted) => 0,
        speed => speed.min(speeds[1].max(own)).max(speeds[0].min(own)),
    };
    let boost = Boost {
        damage: short(i32::from(base.boost.damage) + traits.get(Force) / 1000),
        damage_percent: short(traits.get(if ranged { RangedMight } else { MeleeMight }) / 10),
        // The original's limits.
        haste_percent: short(
            (i32::from(base.boost.haste_percent) + traits.get(Haste) / 10).clamp(-80, 400),
        ),
        mana: short(i32::from(base.boost.mana) + traits.get(Energy) / 1000),
        sight: short(i32::from(base.boost.sight) + cells(traits.get(Sight) / 1000)),
        ..base.boost
    };
    let invulnerable = traits.has(Invulnerable) || traits.has(Untouchable);
    let flags = Flags {
        cloaked: traits.has(Invisible) && !traits.has(Exposed),
        invulnerable,
        disarmed: base.flags.disarmed || traits.has(Disarmed) || traits.has(Ethereal),
        stunned: traits.has(Stunned),
        detects: traits.has(Detects),
        ignored: invulnerable || traits.has(Asleep) || traits.has(Ethereal),
        ..base.flags
    };
    Bonus { boost, flags, health, speed: speed - i32::from(def.speed) }
}
