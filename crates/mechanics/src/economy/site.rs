//! A building from its founding until it is finished or given up.

use bevy_ecs::prelude::*;
use muster_math::Area;
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::doors::evict;
use crate::{
    Event, Events, Health, Owner, Players, Rules, Shield, Stats, Unit, Units, Who, hand_over, kill,
    place,
    rules::UnitDef,
    unit::{equip, in_id_order, spawn_bare},
};

/// An unfinished building.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// In half ticks: the first builder adds two in a tick, and each further one adds one.
    progress: u32,
    /// How many have worked on it in this tick.
    pub(super) hands: u32,
    /// Who works inside it, where builders enter.
    #[serde(default)]
    pub(super) builder: Option<SimId>,
    /// Nothing was paid for it, so nothing is refunded.
    #[serde(default)]
    gratis: bool,
}

impl Site {
    pub fn gratis() -> Site {
        Site { gratis: true, ..Site::default() }
    }

    pub fn percent(self, def: &UnitDef) -> u32 {
        (self.progress * 50 / u32::from(def.time.max(1))).min(100)
    }

    /// Says how much health it gains by that.
    pub fn set_percent(&mut self, def: &UnitDef, percent: u32) -> i32 {
        let before = self.strength(def);
        self.progress = (percent.min(100) * u32::from(def.time.max(1))).div_ceil(50);
        self.strength(def) - before
    }

    /// The health that it has gained so far. It starts with a tenth.
    fn strength(self, def: &UnitDef) -> i32 {
        let (full, work) = (i64::from(def.health), 2 * i64::from(def.time.max(1)));
        let start = (full / 10).max(1);
        (start + (full - start) * i64::from(self.progress).min(work) / work) as i32
    }
}

/// Starts a building, with no questions asked and nothing paid.
pub fn found_site(world: &mut World, unit: Unit, area: Area, site: Site) -> Option<SimId> {
    let (id, rules) = (spawn_bare(world, unit, area.centre())?, world.resource::<Rules>().clone());
    let (def, mut entity) = (&rules[unit.kind], world.unit_entity(id)?);
    entity.insert((site, Health { now: site.strength(def), hurt: None }));
    if def.shields > 0 {
        entity.insert(Shield::of(def.shields / 10));
    }
    crate::refresh_stats(world, id);
    Events::report(world, Event::Founded(Who::new(id, unit, area.centre())));
    evict(world, area);
    Some(id)
}

pub(crate) fn raise_buildings(world: &mut World, sites: &mut QueryState<&SimId, With<Site>>) {
    let rules = world.resource::<Rules>().clone();
    for id in in_id_order(world, sites) {
        raise(world, &rules, id);
    }
}

fn raise(world: &mut World, rules: &Rules, id: SimId) -> Option<()> {
    let who = world.who(id)?;
    let (def, site) = (&rules[who.kind], world.unit_mut::<Site>(id)?);
    let (before, hands) =
        (site.strength(def), std::mem::take(&mut site.hands).max(def.grows.into()));
    site.progress += hands + hands.min(1);
    let site = *site;
    let full = world.unit::<Stats>(id)?.health;
    world.unit_mut::<Health>(id)?.heal(site.strength(def) - before, full);
    if site.percent(def) == 100 {
        world.detach::<Site>(id);
        equip(world, id);
        world.resource_mut::<Players>().get_mut(who.owner)?.score.built += 1;
        Events::report(world, Event::Built(who));
        if def.ownerless {
            hand_over(world, id, Owner::NEUTRAL);
        }
    }
    Some(())
}

/// Gives up a site for a refund.
pub(crate) fn abandon(world: &mut World, id: SimId) -> Option<()> {
    let (who, rules) = (world.who(id)?, world.resource::<Rules>());
    let def = &rules[who.kind];
    let (left, whole) = match rules.policy.site_refund_percent {
        Some(percent) => (percent.into(), 100),
        None => (world.unit::<Health>(id)?.now, world.unit::<Site>(id)?.strength(def)),
    };
    let paid = !world.unit::<Site>(id)?.gratis;
    let refund = def.price.scaled(left * i32::from(paid), whole);
    let builder = rules.all_kinds().find(|(_, it)| it.can_build(who.kind));
    let builder = builder.filter(|_| def.spends_builder && paid).map(|(kind, _)| kind);
    world.resource_mut::<Players>()[who.owner].stock += refund;
    kill(world, id);
    if let Some(kind) = builder {
        place(world, Unit { kind, owner: who.owner }, who.at, 1);
    }
    Some(())
}
