//! Each unit's count of the enemies that it has finished off.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_mechanics::{Blows, Health, Players, Unit, Units};
use muster_sim::SimId;

use super::damage::Vitals;
use crate::protoss::hangar;

/// Of the blows that are about to fall, the one that takes the last hit point has the credit.
pub(crate) fn count_kills(world: &mut World) {
    let (mut health_left, mut killers) = (BTreeMap::new(), Vec::new());
    for blow in &world.resource::<Blows>().0 {
        let victim = world.unit::<Unit>(blow.target).zip(world.unit::<Health>(blow.target));
        let Some((victim, health)) = victim else { continue };
        let left = health_left.entry(blow.target).or_insert(health.now);
        let hostile = world.resource::<Players>().foes(blow.by).contains(victim.owner);
        killers.extend(blow.source.filter(|_| hostile && (1..=blow.amount).contains(left)));
        *left = left.saturating_sub(blow.amount);
    }
    for killer in killers {
        // An interceptor's go to its carrier, since it is no unit once it is home.
        credit(world, hangar::parent_of(world, killer).unwrap_or(killer), 1);
    }
}

pub(crate) fn kills(world: &World, id: SimId) -> u16 {
    world.unit::<Vitals>(id).map_or(0, |it| it.kills)
}

pub(crate) fn credit(world: &mut World, id: SimId, kills: u16) {
    if let Some(vitals) = world.unit_mut::<Vitals>(id) {
        vitals.kills = vitals.kills.saturating_add(kills);
    }
}
