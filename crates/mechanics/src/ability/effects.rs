//! What a spell does once it is cast.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL};
use muster_sim::{SimId, Tick};

use super::hazard;
use crate::{
    Blow, Blows, Body, Caster, Corpses, Health, Memory, Owner, Routes, Rules, Sight, Stats,
    Terrain, Unit, Units, Who,
    death::Fallen,
    economy::doors::exit,
    inflict, kill, lift, place,
    rules::{AbilityDef, Effect, Kind},
    vitality::bring_to_life,
};

pub(super) struct Spell<'a> {
    pub rules: &'a Rules,
    pub def: &'a AbilityDef,
    pub caster: Who,
    /// The unit that it was aimed at, or only the place.
    pub aim: Body,
    pub struck: Vec<Body>,
}

impl Spell<'_> {
    pub fn work(&self, world: &mut World, effect: &Effect) {
        let (owner, at) = (self.caster.owner, self.aim.at);
        match *effect {
            Effect::Drain(amount) => self.drain(world, amount.into()),
            Effect::Summon(ref kind) => _ = self.summon(world, **kind),
            Effect::Raise(ref kind) => self.raise(world, **kind),
            Effect::Reveal(time) => {
                let until = world.resource::<Tick>().0 + u32::from(time);
                let radius = (i32::from(self.def.radius) / CELL) as u8;
                world.resource_mut::<Sight>().reveal(owner, at.cell(), radius, until);
            }
            Effect::Unleash(ref kind) => {
                let (laid, meant) = hazard::unleash(world, **kind, self.caster, &self.aim);
                if let Some(caster) = world.unit_mut::<Caster>(self.caster.id) {
                    caster.mana += self.def.mana / meant.max(1) * (meant - laid);
                }
            }
            Effect::Raze => self.raze(world),
            Effect::Perish => kill(world, self.caster.id),
            _ => self.struck.iter().for_each(|body| _ = self.touch(world, effect, body)),
        }
    }

    fn touch(&self, world: &mut World, effect: &Effect, body: &Body) -> Option<()> {
        let (def, id) = (&self.rules[body.kind], body.id);
        let now = world.unit::<Health>(id).map(|health| health.now).filter(|&now| now > 0)?;
        match *effect {
            Effect::Damage(amount) => self.wound(world, id, amount.into()),
            _ if body.building => {}
            Effect::Heal(amount) => world.unit_mut::<Health>(id)?.heal(amount.into(), def.health),
            Effect::MeteredDamage(most) => {
                let amount = self.buy(world, now.min(most.into()));
                self.wound(world, id, amount);
            }
            Effect::MeteredHeal(most) => {
                let amount = self.buy(world, (i32::from(def.health) - now).min(most.into()));
                world.unit_mut::<Health>(id)?.heal(amount, def.health);
            }
            Effect::Sap(percent) => {
                world.unit_mut::<Health>(id)?.now = (now * (100 - i32::from(percent)) / 100).max(1);
            }
            Effect::Inflict(ref status) => inflict(world, id, **status, self.caster.owner),
            Effect::Lift(ref status) => lift(world, id, **status),
            Effect::Slay(ref tag) if def.has_tag(tag) => self.slay(world, id)?,
            Effect::Replace(ref kind) => {
                self.slay(world, id)?;
                place(world, Unit { kind: **kind, owner: Owner::NEUTRAL }, body.at, 1);
            }
            _ => {}
        }
        Some(())
    }

    fn wound(&self, world: &mut World, id: SimId, amount: i32) {
        let blow = Blow::magic(id, amount, self.caster.owner, Some(self.caster.id));
        world.resource_mut::<Blows>().0.extend((amount > 0).then_some(blow));
    }

    fn slay(&self, world: &mut World, id: SimId) -> Option<()> {
        world.unit_mut::<Health>(id)?.now = 0;
        world.resource_mut::<Fallen>().0.push((id, Some(self.caster.owner)));
        Some(())
    }

    /// Pays for as many of the wanted uses as the caster can, and says how many that is.
    fn buy(&self, world: &mut World, wanted: i32) -> i32 {
        let Some(caster) = world.unit_mut::<Caster>(self.caster.id) else { return 0 };
        let affordable = caster.mana.checked_div(self.def.mana).unwrap_or(u16::MAX);
        let uses = wanted.clamp(0, affordable.into());
        caster.mana -= uses as u16 * self.def.mana;
        uses
    }

    fn drain(&self, world: &mut World, whole: i32) {
        let mortal =
            |body: &&Body| world.unit::<Stats>(body.id).is_some_and(|it| !it.flags.invulnerable);
        let health = |body: &Body| Some((world.unit::<Health>(body.id)?.now, body.id));
        let mut victims: Vec<_> = self.struck.iter().filter(mortal).filter_map(health).collect();
        victims.sort_unstable();
        let mut left = whole;
        for (now, id) in victims {
            let share = now.clamp(0, left);
            self.wound(world, id, share);
            left -= share;
        }
        if let Some(health) = world.unit_mut::<Health>(self.caster.id) {
            health.heal(whole - left, self.rules[self.caster.kind].health);
        }
    }

    fn summon(&self, world: &mut World, kind: Kind) -> Option<SimId> {
        let at = exit(world, &self.rules[kind], Area::of(self.aim.at.cell()), self.aim.at)?;
        bring_to_life(world, Unit { kind, owner: self.caster.owner }, at)
    }

    fn raise(&self, world: &mut World, kind: Kind) {
        let now = world.resource::<Tick>().0;
        let mut corpses = std::mem::take(&mut world.resource_mut::<Corpses>().0);
        corpses.retain(|&(at, until)| {
            let fresh = until > now && at.within(self.def.radius.into(), self.aim.at);
            let raised = fresh && self.buy(world, 1) == 1;
            if raised {
                bring_to_life(world, Unit { kind, owner: self.caster.owner }, at);
            }
            !raised
        });
        world.resource_mut::<Corpses>().0 = corpses;
    }

    fn raze(&self, world: &mut World) {
        let (at, radius) = (self.aim.at, i32::from(self.def.radius));
        let map = world.resource::<Terrain>().tiles().area();
        let around = Area::of(at.cell()).grown(radius / CELL + 1).clipped(map);
        for cell in around.cells().filter(|cell| at.within(radius, cell.centre())) {
            let before = world.resource::<Terrain>().tiles()[cell];
            if before.wood > 0 {
                world.resource_scope(|world, mut memory: Mut<Memory>| {
                    memory.keep(world.resource(), world.resource(), cell, before);
                });
            }
            world.resource_scope(|world, mut routes: Mut<Routes>| {
                world.resource_mut::<Terrain>().raze(&mut routes, cell);
            });
        }
    }
}
