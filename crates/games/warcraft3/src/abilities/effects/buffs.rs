//! Putting buffs on units. Two with the same id never add up.

use bevy_ecs::prelude::*;
use muster_mechanics::{Statuses, Units, inflict_for, lift, rules::StatusId};
use muster_sim::Tick;

use super::Cast;
use crate::abilities::{
    Grimoire, Reach, Targets,
    buffs::{bears, borne},
    lift_buffs,
};

impl Cast {
    pub(super) fn buff(self, world: &mut World, status: StatusId, time: u32) -> Option<()> {
        let (id, now) = (self.target?, world.resource::<Tick>().0);
        let mut all = world.unit_mut::<Statuses>(id).into_iter().flat_map(|all| &mut all.0);
        // An aura comes here twice a second, and changes nothing.
        if let Some(held) = all.find(|held| held.status == status && time > 0) {
            held.until = held.until.max(now.saturating_add(time));
            return Some(());
        }
        let buff = Grimoire::of(world).buff(status)?;
        let (name, level) = (buff.id, buff.level);
        if !self.shown && borne(world, id).any(|it| it.id == name && it.level >= level && it.good) {
            return None;
        }
        lift_buffs(world, id, |other| other.id == name);
        inflict_for(world, id, status, self.owner, time);
        Some(())
    }

    pub(super) fn toggle(self, world: &mut World, status: StatusId) -> Option<()> {
        let (id, name) = (self.target?, Grimoire::of(world).buff(status)?.id);
        if borne(world, id).any(|buff| buff.id == name) {
            lift_buffs(world, id, |buff| buff.id == name);
            return Some(());
        }
        self.buff(world, status, 0)
    }

    pub(super) fn steal(self, world: &mut World, radius: i32) -> Option<()> {
        let (id, now) = (self.target?, world.resource::<Tick>().0);
        let from_foe = Targets::side(world, self.owner, world.who(id)?.owner).has("enemy");
        let book = Grimoire::of(world);
        let loose = |status| book.buff(status).is_some_and(|it| it.magic && it.good == from_foe);
        let held = *world.unit::<Statuses>(id)?.0.iter().find(|held| loose(held.status))?;
        lift(world, id, held.status);
        let side = if from_foe { "air ground friend self" } else { "air ground enemy" };
        let takers = self.reached(world, Reach::new(radius, Targets::default().only(side)));
        let taker = takers.into_iter().find(|&it| !bears(world, it, held.status))?;
        self.on(world, taker).buff(world, held.status, held.until.saturating_sub(now).max(1))
    }
}
