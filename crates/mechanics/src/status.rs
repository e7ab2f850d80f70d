//! What spells leave on a unit for a while.

use bevy_ecs::prelude::*;
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Owner, Rules, Units,
    combat::{
        Strikes,
        damage::{Blow, Blows},
    },
    refresh_stats,
    rules::StatusId,
    unit::in_id_order,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Status {
    pub status: StatusId,
    /// The tick on which it ends.
    pub until: u32,
    pub by: Owner,
}

/// Only units that have a status have this.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Statuses(pub Vec<Status>);

/// A status does not stack; giving it again starts it afresh.
pub fn inflict(world: &mut World, id: SimId, status: StatusId, by: Owner) {
    inflict_for(world, id, status, by, world.resource::<Rules>()[status].time.into());
}

/// The same for so many ticks. With none, until it is lifted.
pub fn inflict_for(world: &mut World, id: SimId, status: StatusId, by: Owner, time: u32) {
    let until = match time {
        0 => u32::MAX,
        time => world.resource::<Tick>().0.saturating_add(time),
    };
    let Some(mut unit) = world.unit_entity(id) else { return };
    let mut held = unit.entry::<Statuses>().or_default().into_mut();
    held.0.retain(|held| held.status != status);
    held.0.push(Status { status, until, by });
    refresh_stats(world, id);
}

pub fn lift(world: &mut World, id: SimId, status: StatusId) {
    lift_all(world, id, |held| held.status == status);
}

/// Ends what cannot outlast its bearer's striking or casting.
pub(crate) fn break_fragile(world: &mut World, rules: &Rules, id: SimId) {
    lift_all(world, id, |held| rules[held.status].fragile);
}

pub fn lift_all(world: &mut World, id: SimId, ends: impl FnMut(&mut Status) -> bool) {
    let Some(Statuses(held)) = world.unit_mut(id) else { return };
    let ended = held.extract_if(.., ends).count();
    if held.is_empty() {
        world.detach::<Statuses>(id);
    }
    if ended > 0 {
        refresh_stats(world, id);
    }
}

pub(crate) fn wear_statuses(world: &mut World, afflicted: &mut QueryState<&SimId, With<Statuses>>) {
    let (rules, now) = (world.resource::<Rules>().clone(), world.resource::<Tick>().0);
    for id in in_id_order(world, afflicted) {
        let Some(Statuses(held)) = world.unit(id) else { continue };
        let due = held.iter().filter(|held| held.until.abs_diff(now) % rules.ticks_per_second == 0);
        let blows: Vec<_> = due
            .map(|held| (i32::from(rules[held.status].damage_per_second), held.by))
            .filter(|&(amount, _)| amount > 0)
            .map(|(amount, by)| Blow::magic(id, amount, by, None))
            .collect();
        let fragile = held.iter().any(|held| rules[held.status].fragile);
        if fragile && world.resource::<Strikes>().0.iter().any(|strike| strike.by.id == id) {
            break_fragile(world, &rules, id);
        }
        lift_all(world, id, |held| held.until <= now + 1);
        world.resource_mut::<Blows>().0.extend(blows);
    }
}
