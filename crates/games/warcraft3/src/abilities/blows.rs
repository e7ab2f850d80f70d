//! What becomes of a blow between the striker's abilities and the victim's.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Blow, Blows, Crowd, Harm, Health, Owner, Players, Stats, Unit, Units, admit_harm,
};
use muster_sim::{Dice, SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{
    Grimoire, Happening, Happenings, Skills, Trait, When, amount,
    effects::{Cast, heal},
    is, lift_buffs, mana,
    mana::give_mana,
    reflexes,
};
use crate::{
    creeps,
    data::Catalog,
    races::{
        self,
        arms::{self, Attack},
    },
    rulebook::measure::part,
};

/// How far apart those may be who share their wounds. A guess.
const LINKED: i32 = crate::space::length(2000);

/// Damage that no weapon deals.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wound {
    pub target: SimId,
    pub source: Option<SimId>,
    pub by: Owner,
    pub amount: i32,
    /// Immunity stops it.
    pub magic: bool,
}

/// Those that fall with the next blows. They are saved, since scripts deal theirs after those.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Wounds(pub Vec<Wound>);

impl Wounds {
    pub(super) fn wither(world: &mut World, target: SimId, amount: i32) {
        let wound = Wound { target, source: None, by: Owner::NEUTRAL, amount, magic: false };
        world.resource_mut::<Wounds>().0.push(wound);
    }
}

/// Deals spell damage, as a script does.
pub fn wound(world: &mut World, source: SimId, target: SimId, amount: i32) {
    let by = world.unit::<Unit>(source).map_or(Owner::NEUTRAL, |unit| unit.owner);
    let wound = Wound { target, source: Some(source), by, amount, magic: false };
    world.resource_mut::<Wounds>().0.extend((amount > 0).then_some(wound));
}

struct Weighing<'a> {
    book: &'a Grimoire,
    /// What each victim takes in this tick.
    taken: BTreeMap<SimId, i32>,
    blows: Vec<Blow>,
}

/// Turns every blow and wound into the health that it takes.
pub(super) fn weigh(world: &mut World) {
    let book = Grimoire::of(world).clone();
    let mut weighing = Weighing { book: &book, taken: BTreeMap::new(), blows: Vec::new() };
    for blow in std::mem::take(&mut world.resource_mut::<Blows>().0) {
        let Blow { target, source, by, amount, .. } = blow;
        let wound = Wound { target, source, by, amount, magic: false };
        match blow.weapon {
            Some(shooter) => {
                let attack = arms::attack_of(world, shooter, target);
                let melee = !arms::is_ranged(world, shooter);
                weighing.strike(world, wound, attack, melee, blow.glancing)
            }
            None => weighing.settle(world, wound, Attack::Spells),
        };
    }
    for wound in std::mem::take(&mut world.resource_mut::<Wounds>().0) {
        let Wound { target, source, by, amount, .. } = wound;
        if let Some(amount) = admit_harm(world, Harm { target, source, by, amount }) {
            weighing.settle(world, Wound { amount, ..wound }, Attack::Spells);
        }
    }
    world.resource_mut::<Blows>().0 = weighing.blows;
}

fn happens(world: &mut World, chance: i32) -> bool {
    chance >= 1000 || chance > 0 && (world.resource_mut::<Dice>().below(1000) as i32) < chance
}

impl Weighing<'_> {
    /// Says what it took.
    fn strike(
        &mut self,
        world: &mut World,
        mut hit: Wound,
        attack: Attack,
        melee: bool,
        glancing: bool,
    ) -> Option<i32> {
        let (victim, now) = (hit.target, world.resource::<Tick>().0);
        hit.magic = attack == Attack::Magic;
        let Some(striker) = hit.source.filter(|&id| !glancing && world.who(id).is_some()) else {
            return self.settle(world, hit, attack);
        };
        world.unit_mut::<Skills>(striker)?.struck = now;
        let misses =
            [amount(world, striker, Trait::Blindness), amount(world, victim, Trait::Evasion)];
        if misses.into_iter().any(|chance| happens(world, chance)) {
            return None;
        }
        let mut riders =
            reflexes::of(world, self.book, striker, |it| matches!(it, When::Striking(_)));
        riders.retain(|reflex| {
            let When::Striking(rider) = reflex.when else { return false };
            let level =
                self.book.ability(reflex.cast.ability).map(|it| it.at(reflex.held.skill.level));
            let price = level.filter(|_| rider.paid).map_or(0, |level| level.mana.into());
            let rides = reflex.cast.admits(world, rider.targets, victim)
                && (!rider.paid || reflex.held.skill.switched_on && mana(world, striker) >= price)
                && happens(world, rider.chance);
            if rides {
                give_mana(world, striker, -price);
                hit.amount = part(hit.amount, rider.factor).saturating_add(rider.bonus / 1000);
            }
            rides
        });
        hit.amount = part(hit.amount, 1000 - amount(world, striker, Trait::Feebleness));
        let taken =
            self.settle(world, hit, attack).filter(|_| !super::is_illusion(world, striker))?;
        for reflex in riders {
            Cast { blow: hit.amount, ..reflex.cast.on(world, victim) }.work(world, reflex.effects);
        }
        let of_flesh = !world.resource::<Crowd>().body(victim)?.building;
        let steal = amount(world, striker, Trait::LifeSteal)
            + i32::from(melee) * amount(world, striker, Trait::MeleeLifeSteal);
        heal(world, striker, i32::from(of_flesh) * part(taken, steal));
        if melee {
            let spikes = if is(world, victim, Trait::Barbed) {
                races::studied(world, victim, "rspi") / 1000
            } else {
                0
            };
            wound(
                world,
                victim,
                striker,
                part(hit.amount, amount(world, victim, Trait::Thorns)).saturating_add(spikes),
            );
            for reflex in
                reflexes::of(world, self.book, victim, |when| matches!(when, When::Jabbed))
            {
                reflex.cast.on(world, striker).work(world, reflex.effects);
            }
        }
        Some(taken)
    }

    fn settle(&mut self, world: &mut World, hit: Wound, attack: Attack) -> Option<i32> {
        let id = world.who(hit.target)?.id;
        let has = |what| amount(world, id, what);
        if world.unit::<Stats>(id)?.flags.invulnerable || hit.magic && has(Trait::MagicImmune) > 0 {
            return None;
        }
        let mut damage = hit.amount;
        if attack != Attack::Spells && has(Trait::Hardness) > 0 {
            damage = (damage - has(Trait::Hardness) / 1000)
                .max(damage.min(has(Trait::HardnessFloor) / 1000));
        }
        let ward = match attack {
            Attack::Pierce => has(Trait::PierceWard),
            Attack::Spells | Attack::Magic => has(Trait::SpellWard),
            _ => 0,
        };
        damage =
            part(part(damage, 1000 - ward.min(1000)), has(Trait::Frailty).saturating_add(1000));
        if has(Trait::Ethereal) > 0 {
            let mut factors = world.resource::<Catalog>().constants().millis("EtherealDamageBonus");
            damage = part(damage, factors.nth(attack as usize).unwrap_or(0));
        }
        damage = arms::dealt(world, damage, attack, id, has(Trait::Armour));
        damage -= absorb(world, id, damage, attack);
        let shared = self.share(world, hit, part(damage, amount(world, id, Trait::Link).min(1000)));
        self.take(world, Wound { amount: damage - shared, ..hit })
    }

    /// Spreads some damage over the victim and the friends who are linked, and says how much they took.
    fn share(&mut self, world: &mut World, hit: Wound, damage: i32) -> i32 {
        let Some(who) = world.who(hit.target).filter(|_| damage > 0) else { return 0 };
        let allies = world.resource::<Players>().allies(who.owner);
        let near = world
            .resource::<Crowd>()
            .near(who.at, LINKED)
            .filter(|it| it.id != who.id && allies.contains(it.owner));
        let linked: Vec<_> =
            near.map(|it| it.id).filter(|&it| is(world, it, Trait::Link)).collect();
        let amount = damage / (linked.len() as i32 + 1);
        linked.iter().for_each(|&target| _ = self.take(world, Wound { target, amount, ..hit }));
        amount.saturating_mul(linked.len() as i32)
    }

    fn take(
        &mut self,
        world: &mut World,
        Wound { target, source, by, amount, .. }: Wound,
    ) -> Option<i32> {
        let taken = self.taken.entry(target).or_default();
        let left = Some(world.unit::<Health>(target)?.now - *taken).filter(|&left| left > 0)?;
        Happenings::report(world, Happening::Damaged { target, source, amount });
        creeps::alarm(world, target, source);
        for reflex in reflexes::of(world, self.book, target, |when| matches!(when, When::Hurt)) {
            reflex.cast.work(world, reflex.effects);
        }
        if amount >= left && reflexes::cheat_death(world, self.book, target) {
            *taken = 0;
            self.blows.retain(|blow| blow.target != target);
        } else {
            *taken = taken.saturating_add(amount);
            self.blows.push(Blow::magic(target, amount, by, source));
        }
        Some(amount.min(left))
    }
}

/// How much of some damage a shell or a shield of mana bears.
fn absorb(world: &mut World, id: SimId, damage: i32, attack: Attack) -> i32 {
    let mut borne = 0;
    if attack == Attack::Spells
        && is(world, id, Trait::Shelled)
        && let Some(skills) = world.unit_mut::<Skills>(id)
    {
        borne = damage.min(skills.shell);
        skills.shell -= borne;
        if skills.shell == 0 {
            lift_buffs(world, id, |buff| buff.gifts.traits.iter().any(|it| it.0 == Trait::Shelled));
        }
    }
    let rate = amount(world, id, Trait::ManaShield);
    if rate > 0 {
        let shielded = (damage - borne).min(part(mana(world, id), rate));
        give_mana(
            world,
            id,
            -((i64::from(shielded) * 1000 + i64::from(rate) - 1) / i64::from(rate)) as i32,
        );
        borne += shielded;
    }
    borne
}
