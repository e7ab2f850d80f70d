//! Mana, and the mana and life that abilities and attributes bring back.

use bevy_ecs::prelude::*;
use muster_mechanics::{Caster, Health, Position, Site, Stats, Unit, Units};
use muster_sim::{SimId, Tick};

use super::{Grimoire, Trait, Traits, blows::Wounds};
use crate::{daylight, races, rulebook::measure::part, space::TICKS};

pub fn mana(world: &World, id: SimId) -> i32 {
    world.unit::<Caster>(id).map_or(0, |caster| caster.mana.into())
}

pub fn set_mana(world: &mut World, id: SimId, mana: i32) -> Option<()> {
    let most = world.unit::<Stats>(id)?.mana;
    world.unit_mut::<Caster>(id)?.mana = mana.clamp(0, most.into()) as u16;
    Some(())
}

/// Says by how much its mana has changed.
pub(super) fn give_mana(world: &mut World, id: SimId, amount: i32) -> i32 {
    let before = mana(world, id);
    set_mana(world, id, before.saturating_add(amount));
    mana(world, id) - before
}

/// The whole points that a rate for each second brings in the half second from a tick.
fn accrued(tick: Tick, milli: i32) -> i32 {
    let total = |halves: u32| i64::from(halves) * i64::from(milli) / 2000;
    let halves = tick.0 / (TICKS / 2);
    (total(halves + 1) - total(halves)) as i32
}

type Finished = (With<Position>, Without<Site>);

/// Also wears away those whose rows give them less than no healing.
pub(super) fn replenish(
    world: &mut World,
    units: &mut QueryState<(&SimId, &Unit, &Stats, &Traits), Finished>,
) {
    let tick = *world.resource::<Tick>();
    if !tick.every(TICKS / 2) {
        return;
    }
    let (book, night, mut changes) = (Grimoire::of(world), daylight::is_night(world), Vec::new());
    for (&id, unit, stats, traits) in units.iter(world) {
        let nature = book.nature(unit.kind);
        let given = |points, share, most: i32| {
            traits.get(points).saturating_add(traits.get(share).saturating_mul(most))
        };
        let life = given(Trait::Healing, Trait::HealingShare, stats.health);
        let mut flow = 0;
        if stats.mana > 0 && (night || !nature.nocturnal) {
            let own = (nature.mana_flow.saturating_add(traits.get(Trait::OwnManaFlow)))
                .saturating_add(races::studied(world, id, "rmnr"));
            flow = part(own, traits.get(Trait::ManaHaste).saturating_add(1000))
                .saturating_add(given(Trait::ManaFlow, Trait::ManaFlowShare, stats.mana.into()));
        }
        let life = life.saturating_add(nature.healing.min(0));
        if flow != 0 || life != 0 {
            changes.push((id, accrued(tick, flow), accrued(tick, life), stats.health));
        }
    }
    changes.sort_unstable();
    for (id, mana, life, full) in changes {
        give_mana(world, id, mana);
        match world.unit_mut::<Health>(id) {
            Some(health) if life >= 0 => health.heal(life, full),
            _ => Wounds::wither(world, id, -life),
        }
    }
}
