//! Health that returns by itself, and lives that run out.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{Health, Position, Rules, Site, Stats, Unit, Units, death::Fallen, spawn};

/// Ticks between two reckonings of regained health.
const PULSE: u32 = 10;

/// The tick on which a unit dies of itself.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Expiry(pub u32);

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shield {
    /// In 256ths of a point.
    pub now: i32,
}

impl Shield {
    pub fn of(points: u16) -> Shield {
        Shield { now: i32::from(points) << 8 }
    }

    pub fn points(self) -> i32 {
        self.now >> 8
    }

    /// Takes what it can of a blow, and says how much that is.
    pub(crate) fn absorb(&mut self, damage: i32) -> i32 {
        let taken = damage.clamp(0, self.points());
        self.now -= taken << 8;
        taken
    }
}

/// A site's shields grow with it.
pub(crate) fn restore_shields(
    rules: Res<Rules>,
    mut units: Query<(&Unit, &mut Shield, Has<Site>)>,
) {
    for (unit, mut shield, rising) in &mut units {
        let (def, gain) = (&rules[unit.kind], i32::from(rules.policy.shield_gain));
        let full = Shield::of(def.shields).now;
        shield.now = full
            .min(shield.now + gain + if rising { full / i32::from(def.time.max(1)) } else { 0 });
    }
}

/// Spawns a unit that was trained or summoned, and starts its lifetime if it has one.
pub(crate) fn bring_to_life(world: &mut World, unit: Unit, at: Pos) -> Option<SimId> {
    let id = spawn(world, unit, at)?;
    let lifetime = world.resource::<Rules>()[unit.kind].lifetime;
    if lifetime > 0 {
        let expiry = Expiry(world.resource::<Tick>().0.saturating_add(lifetime));
        world.attach(id, expiry);
    }
    Some(id)
}

pub(crate) fn expire(
    tick: Res<Tick>,
    mut fallen: ResMut<Fallen>,
    mortals: Query<(&SimId, &Expiry), With<Position>>,
) {
    let spent = mortals.iter().filter(|(_, expiry)| expiry.0 <= tick.0);
    let mut spent: Vec<_> = spent.map(|(&id, _)| (id, None)).collect();
    spent.sort_unstable();
    fallen.0.append(&mut spent);
}

pub(crate) fn regenerate(
    (tick, rules): (Res<Tick>, Res<Rules>),
    mut units: Query<(&Stats, &mut Health), Without<Site>>,
) {
    let boosts = rules.upgrades.iter().map(|it| it.boost);
    let mut boosts = boosts.chain(rules.statuses.iter().map(|it| it.boost));
    if !tick.every(PULSE)
        || !(rules.units.iter().any(|def| def.healing > 0) || boosts.any(|it| it.healing > 0))
    {
        return;
    }
    for (stats, mut health) in units.iter_mut().filter(|(stats, _)| stats.healing > 0) {
        // The difference of two totals, so that no fraction is lost.
        let total = |ticks: u32| u64::from(ticks) * u64::from(stats.healing) / 1000;
        health.heal((total(tick.0 + PULSE) - total(tick.0)) as i32, stats.health);
    }
}
