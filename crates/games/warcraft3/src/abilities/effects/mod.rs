//! Carrying out effects.

mod bodies;
mod buffs;
pub mod corpses;
mod land;
mod reach;
pub mod works;

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Health, Order, Owner, Players, Rules, Stats, Stock, Unit, Units, hand_over, kill, lift,
    order_units, refresh_stats, rules::StatusId,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

pub(super) use bodies::change;

use super::{
    Effect, Grimoire, Happening, Happenings, Measure, Skills, Targets, Trait,
    blows::{Wound, Wounds},
    buffs::borne,
    is, is_summoned,
    mana::{give_mana, mana},
};
use crate::{
    data::{Catalog, Id},
    heroes,
    rulebook::{measure::part, type_of},
};

/// One use of an ability, as it reaches one target or place.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cast {
    pub caster: SimId,
    pub owner: Owner,
    pub ability: Id,
    /// Where the caster stood, and what it aimed at.
    pub from: Pos,
    pub aim: Pos,
    pub at: Pos,
    pub target: Option<SimId>,
    /// Of all amounts.
    pub scale: i32,
    /// The damage of the blow that set it off.
    pub blow: i32,
    /// Immunity stops it.
    pub magic: bool,
    /// It is a spell, and so its art is played.
    pub shown: bool,
    /// The buff that it comes from.
    pub status: Option<StatusId>,
    pub corpse: Option<Id>,
}

impl Cast {
    /// By a unit on itself.
    pub fn new(world: &World, caster: SimId, ability: Id) -> Option<Cast> {
        let who = world.who(caster)?;
        Some(Cast {
            caster,
            owner: who.owner,
            ability,
            from: who.at,
            aim: who.at,
            at: who.at,
            target: Some(caster),
            scale: 1000,
            blow: 0,
            magic: false,
            shown: false,
            status: None,
            corpse: None,
        })
    }

    pub fn on(self, world: &World, target: SimId) -> Cast {
        Cast { target: Some(target), at: world.who(target).map_or(self.at, |it| it.at), ..self }
    }

    pub fn work(self, world: &mut World, effects: &[Effect]) {
        effects.iter().for_each(|effect| _ = self.apply(world, effect));
    }

    pub fn admits(self, world: &World, targets: Targets, id: SimId) -> bool {
        targets.admit(world, (self.caster, self.owner), id, self.magic)
    }

    /// Whole points of an amount.
    fn points(self, amount: i32) -> i32 {
        part(amount, self.scale).saturating_add(500 * amount.signum()) / 1000
    }

    pub fn show(self, world: &mut World) {
        if self.shown {
            let Cast { ability, at, target: on, .. } = self;
            Happenings::report(world, Happening::Shown { ability, at, on });
        }
    }

    fn wound(self, world: &mut World, amount: i32) -> Option<()> {
        let (target, source, by) = (self.target?, Some(self.caster), self.owner);
        let wound = Wound { target, source, by, amount, magic: self.magic };
        world.resource_mut::<Wounds>().0.extend((amount > 0).then_some(wound));
        self.show(world);
        Some(())
    }

    /// Half of what it has goes on each, unless the target needs less of one.
    fn quench(self, world: &mut World, life_price: i32, mana_price: i32) -> Option<()> {
        let (id, well) = (self.target?, mana(world, self.caster));
        let stats = *world.unit::<Stats>(id)?;
        let thirst = part(i32::from(stats.mana) - mana(world, id), mana_price).max(0);
        let for_life = part(stats.health - world.unit::<Health>(id)?.now, life_price)
            .min(well - thirst.min(well / 2))
            .max(0);
        let for_mana = thirst.min(well - for_life);
        heal(world, id, (for_life * 1000).checked_div(life_price).unwrap_or(0));
        give_mana(world, id, (for_mana * 1000).checked_div(mana_price).unwrap_or(0));
        give_mana(world, self.caster, -for_life - for_mana);
        self.show(world);
        Some(())
    }

    fn apply(self, world: &mut World, effect: &Effect) -> Option<()> {
        let target = self.target;
        match *effect {
            Effect::Damage(amount) => self.wound(world, self.points(amount))?,
            Effect::Sicken(amount) => {
                let spare = world.unit::<Health>(target?)?.now - 1;
                self.wound(world, self.points(amount).min(spare))?
            }
            Effect::Heal(amount) => {
                heal(world, target?, self.points(amount));
                self.show(world);
            }
            Effect::Mana(amount) => _ = give_mana(world, target?, self.points(amount)),
            Effect::Burn { most, share } => {
                let burnt = -give_mana(world, target?, -self.points(most));
                self.wound(world, part(burnt, share))?;
            }
            Effect::Backlash { share, most } => {
                self.wound(world, part(self.blow, share).min(self.points(most)))?
            }
            Effect::Drain { life, mana } => {
                let life = self.points(life).min(world.unit::<Health>(target?)?.now);
                let taken = -give_mana(world, target?, -self.points(mana));
                give_mana(world, self.caster, taken);
                heal(world, self.caster, life);
                self.wound(world, life)?;
            }
            Effect::Put { status, time, hero_time } => {
                let hardy = heroes::is_hero(world, target?) || is(world, target?, Trait::Resistant);
                self.buff(world, status, if hardy && hero_time > 0 { hero_time } else { time })?;
            }
            Effect::Toggle(status) => self.toggle(world, status)?,
            Effect::Upkeep(price) if mana(world, self.caster) >= self.points(price) => {
                give_mana(world, self.caster, -self.points(price));
            }
            Effect::End | Effect::Upkeep(_) => lift(world, self.caster, self.status?),
            Effect::Dispel(damage) => {
                super::lift_buffs(world, target?, |buff| buff.magic);
                let damage = if is_summoned(world, target?) { self.points(damage) } else { 0 };
                self.wound(world, damage)?;
            }
            Effect::Steal(radius) => self.steal(world, radius)?,
            Effect::Shell(amount) => {
                world.unit_mut::<Skills>(target?)?.shell = self.points(amount).max(0)
            }
            Effect::Hone(blows) => world.unit_mut::<Skills>(target?)?.blows = self.points(blows),
            Effect::Wear => {
                let skills = world.unit_mut::<Skills>(self.caster)?;
                skills.blows -= 1;
                (skills.blows <= 0).then(|| self.apply(world, &Effect::End))??
            }
            Effect::Kill => kill(world, target?),
            Effect::Charm => {
                hand_over(world, target?, self.owner);
                self.show(world);
            }
            Effect::Taunt => order_units(world, vec![target?], Order::Attack(self.caster), false),
            Effect::Gain(of, amount) => gain(world, target?, of, amount)?,
            Effect::Experience(amount) => heroes::add_xp(world, target?, self.points(amount))?,
            Effect::Levels(more) => {
                let level = world.unit::<heroes::Hero>(target?)?.level;
                heroes::set_level(world, target?, level + self.points(more))?;
            }
            Effect::Retrain => heroes::retrain(world, target?)?,
            Effect::Money { gold, lumber } => {
                earn(world, self.owner, Stock([self.points(gold), self.points(lumber), 0, 0]));
            }
            Effect::Plunder(share) => {
                let def = &world.resource::<Rules>()[world.unit::<Unit>(target?)?.kind];
                let loot = def.price.scaled(part(self.blow, share), def.health.into());
                earn(world, self.owner, loot);
            }
            Effect::Reveal { .. }
            | Effect::Survey(_)
            | Effect::Fell(_)
            | Effect::Trees { .. }
            | Effect::Blight(_)
            | Effect::Hour(..)
            | Effect::Hasten(_)
            | Effect::Erect { .. } => self.change_land(world, effect)?,
            Effect::Quench { life, mana } => self.quench(world, life, mana)?,
            Effect::IfKind(kind, ref effects) if type_of(world, target?)? == kind => {
                self.work(world, effects)
            }
            Effect::IfEnchanted(ref effects) if borne(world, target?).any(|it| it.magic) => {
                self.work(world, effects)
            }
            Effect::OnGround(ref effects) => Cast { target: None, ..self }.work(world, effects),
            Effect::OnMaster(ref effects) => {
                self.on(world, self.master(world)?).work(world, effects)
            }
            Effect::Invoke(ability) => {
                let book = Grimoire::of(world).clone();
                let spell = book.ability(ability)?.at(1).recipe.spell.as_ref()?;
                let cast = Cast { ability, magic: !spell.physical, shown: true, ..self };
                cast.admits(world, spell.targets, target?)
                    .then(|| cast.work(world, &spell.effects))?
            }
            Effect::If(targets, ref then, ref otherwise) => {
                self.work(
                    world,
                    if self.admits(world, targets, target?) { then } else { otherwise },
                );
            }
            Effect::OnCaster(ref effects) => self.on(world, self.caster).work(world, effects),
            Effect::Scaled(measure, ref effects) => {
                let points = match measure {
                    Measure::Blow => self.blow,
                    Measure::Life => world.unit::<Health>(target?)?.now,
                    Measure::Gold => {
                        world.resource::<Rules>()[world.unit::<Unit>(target?)?.kind]
                            .price
                            .scaled(1, 1)
                            .0[0]
                    }
                    Measure::FullLife => world.unit::<Stats>(target?)?.health,
                };
                Cast { scale: self.scale.saturating_mul(points), ..self }.work(world, effects);
            }
            Effect::Area(reach, ref effects) => self.spread(world, reach, effects),
            Effect::Chain { reach, loss, ref effects } => {
                self.chain(world, reach, loss, effects)?
            }
            Effect::Missile(..) | Effect::After(..) | Effect::Repeat { .. } => {
                self.put_off(world, effect)
            }
            Effect::Corpses { .. }
            | Effect::Load { .. }
            | Effect::Unload
            | Effect::Exhume { .. } => {
                self.handle_corpses(world, effect)?;
            }
            _ => self.change_bodies(world, effect)?,
        }
        Some(())
    }
}

pub(super) fn heal(world: &mut World, id: SimId, mut amount: i32) -> Option<()> {
    if is(world, id, Trait::Ethereal) {
        amount = part(amount, world.resource::<Catalog>().constants().milli("EtherealHealBonus"));
    }
    let full = world.unit::<Stats>(id)?.health;
    world.unit_mut::<Health>(id)?.heal(amount.max(0), full);
    Some(())
}

pub fn earn(world: &mut World, owner: Owner, stock: Stock) {
    world.resource_mut::<Players>().get_mut(owner).into_iter().for_each(|it| it.stock += stock);
}

fn gain(world: &mut World, id: SimId, of: Trait, amount: i32) -> Option<()> {
    if let Some(attribute) = heroes::Attribute::ALL.into_iter().find(|it| it.as_trait() == of) {
        let now = heroes::attribute(world, id, attribute, false);
        return heroes::set_attribute(world, id, attribute, now + amount / 1000);
    }
    let gained = &mut world.unit_mut::<Skills>(id)?.gained;
    match gained.iter_mut().find(|it| it.0 == of) {
        Some((_, sum)) => *sum = sum.saturating_add(amount),
        None => gained.push((of, amount)),
    }
    refresh_stats(world, id);
    Some(())
}
