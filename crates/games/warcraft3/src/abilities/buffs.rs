//! The buffs that a unit bears. Each is one of the shared statuses.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Statuses, Unit, Units, lift_all,
    rules::{Realm, Rules, StatusId},
};
use muster_sim::SimId;

use super::{Grimoire, grimoire::Buff};
use crate::data::Id;

pub(super) fn bears(world: &World, id: SimId, status: StatusId) -> bool {
    world.unit::<Statuses>(id).is_some_and(|all| all.0.iter().any(|held| held.status == status))
}

pub(super) fn borne(world: &World, id: SimId) -> impl Iterator<Item = &Buff> + Clone {
    let statuses = world.unit::<Statuses>(id).into_iter().flat_map(|all| &all.0);
    statuses.filter_map(|held| Grimoire::of(world).buff(held.status))
}

pub fn lift_buffs(world: &mut World, id: SimId, ends: impl Fn(&Buff) -> bool) {
    let book = Grimoire::of(world).clone();
    lift_all(world, id, |held| book.buff(held.status).is_some_and(&ends));
}

pub fn buffs(world: &World, id: SimId) -> Vec<Id> {
    borne(world, id).map(|buff| buff.id).collect()
}

pub fn remove_buffs(world: &mut World, id: SimId, good: bool, bad: bool) {
    lift_buffs(world, id, |buff| if buff.good { good } else { bad });
}

/// The kind of unit that a spell has made it look like.
pub fn disguise(world: &World, id: SimId) -> Option<Id> {
    let flies = world.resource::<Rules>()[world.unit::<Unit>(id)?.kind].realm == Realm::Air;
    borne(world, id).find_map(|buff| buff.disguise[usize::from(flies)])
}
