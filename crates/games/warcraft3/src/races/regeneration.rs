//! Health that returns always, by night or on blight.

use bevy_ecs::prelude::*;
use muster_mechanics::{Health, Position, Site, Stats, Terrain, Unit};
use muster_sim::Tick;

use super::study;
use crate::{
    daylight::is_night,
    rulebook::{Regeneration, traits},
    space::TICKS,
};

/// Ticks between two reckonings.
const PULSE: u32 = 10;

pub(super) fn regenerate(
    world: &mut World,
    units: &mut QueryState<(Entity, &Unit, &Position, &Health, &Stats), Without<Site>>,
) {
    let tick = *world.resource::<Tick>();
    if !tick.every(PULSE) {
        return;
    }
    let (night, tiles) = (is_night(world), world.resource::<Terrain>().tiles());
    let hurt = units.iter(world).filter(|(.., health, stats)| health.now < stats.health);
    let gains = hurt.filter_map(|(entity, &unit, position, _, stats)| {
        let traits = traits(world, unit.kind);
        let due = match traits.regenerates {
            Regeneration::Never => false,
            Regeneration::Always => true,
            Regeneration::OnBlight => tiles.get(position.at.cell())?.covered(),
            Regeneration::ByDay => !night,
            Regeneration::ByNight => night,
        };
        // The upgrade's amount is in points a second.
        let rate = i64::from(traits.regeneration) + i64::from(study::sum(world, unit, "rhpr"));
        // The difference of two totals, so that no fraction is lost.
        let total = |ticks: u32| i64::from(ticks) * rate.max(0) / i64::from(1000 * TICKS);
        due.then(|| (entity, (total(tick.0 + PULSE) - total(tick.0)) as i32, stats.health))
    });
    for (entity, gain, full) in gains.collect::<Vec<_>>() {
        world.get_mut::<Health>(entity).into_iter().for_each(|mut it| it.heal(gain, full));
    }
}
