//! The dead who can still be raised, eaten or carted off.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Owner, Units, Who};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::Cast;
use crate::{
    abilities::{Effect, Grimoire, Targets, recipes::ticks},
    data::{Catalog, Id},
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corpse {
    /// The id that it had.
    pub was: SimId,
    pub unit: Id,
    pub owner: Owner,
    pub at: Pos,
    until: u32,
    pub carrier: Option<SimId>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Remains(pub Vec<Corpse>);

fn decay(world: &World) -> u32 {
    let time = world.resource::<Catalog>().constants().milli("BoneDecayTime");
    world.resource::<Tick>().0 + ticks(time)
}

/// Leaves a corpse if the kind has one, and spills those that it carried.
pub fn leave_corpse(world: &mut World, who: Who, has_body: bool) {
    let (unit, until) = (Grimoire::of(world).nature(who.kind).id, decay(world));
    // The first bit says that it can be raised.
    let lasts = has_body && world.resource::<Catalog>().unit(unit).int("deathType") & 1 == 1;
    let now = world.resource::<Tick>().0;
    spill(world, who.id, who.at);
    let remains = &mut world.resource_mut::<Remains>().into_inner().0;
    remains.retain(|corpse| corpse.until > now);
    let corpse = Corpse { was: who.id, unit, owner: who.owner, at: who.at, until, carrier: None };
    remains.extend(lasts.then_some(corpse));
}

fn spill(world: &mut World, carrier: SimId, at: Pos) {
    let until = decay(world);
    for corpse in
        world.resource_mut::<Remains>().0.iter_mut().filter(|it| it.carrier == Some(carrier))
    {
        *corpse = Corpse { at, until, carrier: None, ..*corpse };
    }
}

impl Cast {
    /// Their places in the list and on the map, the strongest and then the nearest first.
    pub fn corpses(self, world: &World, radius: i32, targets: Targets) -> Vec<(usize, Pos)> {
        let (book, now) = (Grimoire::of(world), world.resource::<Tick>().0);
        let all = world.resource::<Remains>().0.iter().enumerate();
        let fit = all.filter_map(|(place, corpse)| {
            let carrier =
                corpse.carrier.map(|id| world.who(id).filter(|it| it.owner == self.owner));
            let at = carrier.map_or(Some(corpse.at), |who| Some(who?.at))?;
            let nature = book.nature(book.kind(corpse.unit)?);
            let fits = corpse.until > now
                && at.within(radius, self.at)
                && targets.fit(nature.targets.and(Targets::side(world, self.owner, corpse.owner)));
            fits.then(|| (Reverse(nature.level), at.distance(self.at), place, at))
        });
        let mut fit: Vec<_> = fit.collect();
        fit.sort_unstable();
        fit.into_iter().map(|(.., place, at)| (place, at)).collect()
    }

    pub(super) fn handle_corpses(self, world: &mut World, effect: &Effect) -> Option<()> {
        let carrier = Some(self.caster);
        let load =
            world.resource::<Remains>().0.iter().filter(|it| it.carrier == carrier).count() as i32;
        match *effect {
            Effect::Corpses { radius, targets, count, ref effects } => {
                for _ in 0..count {
                    let &(place, at) = self.corpses(world, radius, targets).first()?;
                    let corpse = Some(world.resource_mut::<Remains>().0.remove(place).unit);
                    Cast { at, corpse, target: None, ..self }.work(world, effects);
                }
            }
            Effect::Load { radius, room } if load < room => {
                let all = &world.resource::<Remains>().0;
                let mut near = self.corpses(world, radius, Targets::default()).into_iter();
                let (place, _) = near.find(|&(place, _)| all[place].carrier.is_none())?;
                let corpse = &mut world.resource_mut::<Remains>().into_inner().0[place];
                (corpse.carrier, corpse.until) = (carrier, u32::MAX);
            }
            Effect::Unload => spill(world, self.caster, self.at),
            Effect::Exhume { unit, room } if load < room => {
                let Cast { caster: was, owner, at, .. } = self;
                let corpse = Corpse { was, unit, owner, at, until: u32::MAX, carrier };
                world.resource_mut::<Remains>().0.push(corpse);
            }
            _ => {}
        }
        Some(())
    }
}
