//! Effects that make, change and move units.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{
    Crowd, Expiry, Health, Order, Orders, Phantom, Players, Routes, Rules, Stats, Terrain, Unit,
    Units, assign, kill, place, reappear, refresh_stats, relocate, remove, rules::Kind, transform,
    withdraw,
};
use muster_sim::{Ids, SimId, Tick};

use super::Cast;
use crate::{
    abilities::{Effect, Grimoire, Happening, Happenings, Skills, mana, set_mana},
    data::Catalog,
    heroes::Hero,
    space::TICKS,
};

/// The most units that one effect makes.
const MOST: i32 = 64;

impl Cast {
    pub(super) fn change_bodies(self, world: &mut World, effect: &Effect) -> Option<()> {
        let (target, book) = (self.target, Grimoire::of(world).clone());
        match *effect {
            Effect::Summon { unit, count, time, limit, ref effects } => {
                for id in self.summon(world, book.kind(unit)?, count, Some(time)) {
                    self.on(world, id).work(world, effects);
                }
                let brood = self.brood(world);
                let excess = if limit > 0 { brood.len().saturating_sub(limit as usize) } else { 0 };
                brood[..excess].iter().for_each(|&id| kill(world, id));
            }
            Effect::Tether(radius) => {
                let home = world.who(self.master(world)?)?.at;
                let order = match world.unit::<Orders>(self.caster)?.current.order {
                    _ if !self.from.within(radius, home) => Order::Move(home),
                    Order::Stop if !self.from.within(radius / 4, home) => Order::AttackMove(home),
                    _ => return None,
                };
                assign(world, self.caster, order.into(), false);
            }
            Effect::Raise { time, ref effects } => {
                let life = (time > 0).then_some(time);
                let id = *self.summon(world, book.kind(self.corpse?)?, 1, life).first()?;
                self.on(world, id).work(world, effects);
            }
            Effect::Mirror { count, status, time } => {
                self.brood(world)
                    .into_iter()
                    .filter(|_| target == Some(self.caster))
                    .for_each(|id| kill(world, id));
                for image in self.summon(world, world.who(target?)?.kind, count, Some(time)) {
                    self.on(world, image).buff(world, status, 0);
                    mimic(world, image, target?);
                }
            }
            Effect::Morph(normal, other) => {
                let now = book.nature(world.unit::<Unit>(target?)?.kind).id;
                change(world, target?, book.kind(if now == other { normal } else { other })?)?;
            }
            Effect::Become(unit) => change(world, target?, book.kind(unit)?)?,
            Effect::Couple(unit) => {
                let kind = book.kind(unit)?;
                remove(world, target.filter(|&id| id != self.caster)?);
                change(world, self.caster, kind)?;
            }
            Effect::Split(one, other) => {
                self.summon(world, book.kind(one)?, 1, None);
                change(world, self.caster, book.kind(other)?)?;
            }
            Effect::Blink(most) => {
                shift(world, self.caster, self.from + (self.at - self.from).capped(most))?
            }
            Effect::Fetch => {
                let girth = i32::from(world.resource::<Crowd>().body(target?)?.radius);
                let apart = (self.at - self.from).capped(8 * girth);
                shift(world, target?, self.aim + apart)?;
                assign(world, target?, Order::Stop.into(), false);
                self.on(world, target?).show(world);
            }
            Effect::Homeward(ref effects) => {
                Cast { aim: self.nearest_hall(world)?, ..self }.work(world, effects)
            }
            Effect::Hither(ref effects) => {
                Cast { aim: self.from, from: self.at, ..self }.work(world, effects)
            }
            Effect::Vanish => withdraw(world, target?)?,
            Effect::Return(life) => {
                reappear(world, target?, self.at);
                let full = world.unit::<Stats>(target?)?.health;
                let life = if life > 0 { self.points(life).clamp(1, full) } else { full };
                world.unit_mut::<Health>(target?)?.now = life;
                self.show(world);
            }
            Effect::Digest(amount) => {
                let (eater, health) = (world.who(self.caster), world.unit_mut::<Health>(target?)?);
                let (at, bite) = (eater.map_or(self.at, |it| it.at), self.points(amount));
                if eater.is_some() && health.now > bite {
                    health.now -= bite;
                    let again = Effect::After(TICKS, vec![effect.clone()]);
                    Cast { at, ..self }.put_off(world, &again);
                } else {
                    reappear(world, target?, at);
                    eater.and(target).into_iter().for_each(|id| kill(world, id));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// With no time they are ordinary units. Otherwise they need no food, and 0 is for ever.
    fn summon(self, world: &mut World, kind: Kind, count: i32, time: Option<u32>) -> Vec<SimId> {
        let at = world.resource::<Terrain>().tiles().area().nearest_point(self.at);
        let made =
            place(world, Unit { kind, owner: self.owner }, at, count.clamp(0, MOST) as usize);
        let now = world.resource::<Tick>().0;
        for &unit in &made {
            if let Some((time, entity)) = time.zip(world.resource::<Ids>().entity(unit)) {
                let mut body = world.entity_mut(entity);
                body.insert(Phantom);
                if time > 0 {
                    body.insert(Expiry(now.saturating_add(time)));
                }
                body.get_mut::<Skills>()
                    .into_iter()
                    .for_each(|mut it| it.summoner = Some((self.caster, self.ability)));
            }
            Happenings::report(world, Happening::Summoned { summoner: self.caster, unit });
            self.on(world, unit).show(world);
        }
        made
    }

    pub(super) fn master(self, world: &World) -> Option<SimId> {
        Some(world.unit::<Skills>(self.caster)?.summoner?.0)
    }

    /// What the caster has called up with this ability, those nearest their end first.
    pub fn brood(self, world: &World) -> Vec<SimId> {
        let mark = Some((self.caster, self.ability));
        let ours = |&id: &SimId| world.unit::<Skills>(id).is_some_and(|it| it.summoner == mark);
        let mut brood: Vec<_> = world.resource::<Ids>().living().filter(ours).collect();
        brood.sort_by_key(|&id| (world.unit::<Expiry>(id).map(|it| it.0), id));
        brood
    }

    pub fn nearest_hall(self, world: &World) -> Option<Pos> {
        let (book, catalog) = (Grimoire::of(world), world.resource::<Catalog>());
        let allies = world.resource::<Players>().allies(self.owner);
        let halls = world.resource::<Crowd>().buildings().filter(|it| {
            allies.contains(it.owner)
                && catalog.unit(book.nature(it.kind).id).lists("type", "townhall")
        });
        halls.map(|it| it.at).min_by_key(|&at| (at.distance(self.aim), at))
    }
}

fn mimic(world: &mut World, image: SimId, model: SimId) -> Option<()> {
    if let Some(hero) = world.unit::<Hero>(model).cloned() {
        *world.unit_mut(image)? = hero;
    }
    refresh_stats(world, image);
    let life = world.unit::<Health>(model)?.now.min(world.unit::<Stats>(image)?.health);
    world.unit_mut::<Health>(image)?.now = life;
    set_mana(world, image, mana(world, model))
}

/// It keeps its mana, and comes down where it can stand.
pub fn change(world: &mut World, id: SimId, kind: Kind) -> Option<()> {
    let (before, old) = (mana(world, id), world.unit::<Unit>(id)?.kind);
    transform(world, id, Some(kind).filter(|&it| it != old)?)?;
    set_mana(world, id, before);
    shift(world, id, world.who(id)?.at)
}

fn shift(world: &mut World, id: SimId, to: Pos) -> Option<()> {
    let def = &world.resource::<Rules>()[world.who(id)?.kind];
    let to = world.resource::<Terrain>().tiles().area().nearest_point(to);
    let to =
        world.resource::<Routes>().nearest_fit(def.mover(), to).filter(|_| !def.is_building())?;
    relocate(world, id, to).map(drop)
}
