//! Founding, raising and mending buildings.

use bevy_ecs::prelude::*;
use muster_math::{Area, Cell};
use muster_sim::{Ids, SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{Errand, Worker, approach, doors::evict, placement::check_true_site};
use crate::{
    Crowd, Deposit, Event, Events, Gait, Health, Motion, Order, Orders, Owner, Players, Position,
    Refusal, Rules, Shield, Source, Stats, Unit, Units, Who, check_requirements, hand_over, kill,
    place, remove,
    rules::{Craft, Kind, UnitDef},
    unit::{equip, in_id_order, spawn_bare},
};

/// Ticks between two strokes of a repair.
const STROKE: u32 = 10;
/// Mending something whole costs its price divided by this, and takes twice its building time.
const REPAIR_DISCOUNT: i32 = 3;

/// An unfinished building.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// In half ticks: the first builder adds two in a tick, and each further one adds one.
    progress: u32,
    hands: u32,
    /// Who works inside it, where builders enter.
    #[serde(default)]
    builder: Option<SimId>,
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

pub(crate) fn build_and_repair(
    world: &mut World,
    workers: &mut QueryState<(&SimId, &Orders), With<Worker>>,
) {
    let mut jobs: Vec<_> = workers
        .iter(world)
        .map(|(&id, orders)| (id, orders.current.order))
        .filter(|(_, order)| matches!(order, Order::Build { .. } | Order::Repair(_)))
        .collect();
    jobs.sort_unstable_by_key(|&(id, _)| id);
    let rules = world.resource::<Rules>().clone();
    for (id, order) in jobs {
        let Some(who) = world.who(id) else { continue };
        let done = match order {
            Order::Build { kind, at } => build(world, &rules, who, kind, at),
            Order::Repair(patient) => repair(world, &rules, who, patient),
            _ => continue,
        };
        if let Err(why) = done {
            Events::report(world, Event::Refused { owner: who.owner, why });
        }
        if done != Ok(false)
            && let Some(entity) = world.resource::<Ids>().entity(id)
            && let Ok((mut worker, mut orders, mut motion)) = world
                .entity_mut(entity)
                .get_components_mut::<(&mut Worker, &mut Orders, &mut Motion)>()
        {
            worker.finish(&mut orders, &mut motion);
        }
    }
}

/// Says whether the worker has got there.
fn walk_to(world: &mut World, rules: &Rules, who: Who, area: Area) -> Result<bool, Refusal> {
    let motion = world.unit_mut::<Motion>(who.id).ok_or(Refusal::Unable)?;
    match approach(&rules[who.kind], who.at, motion, area) {
        Errand::OnTheWay => Ok(false),
        Errand::Unreachable => Err(Refusal::Unreachable),
        Errand::There => {
            world.unit_mut::<Position>(who.id).ok_or(Refusal::Unable)?.face(area.centre());
            Ok(true)
        }
    }
}

/// Says whether the job is over, as does [`repair`].
fn build(
    world: &mut World,
    rules: &Rules,
    who: Who,
    kind: Kind,
    at: Cell,
) -> Result<bool, Refusal> {
    let (def, area) = (&rules[kind], rules[kind].area_from(at));
    if !walk_to(world, rules, who, area)? {
        return Ok(false);
    }
    check_requirements(world, who.owner, &def.requires)?;
    check_true_site(world, who.owner, kind, at)?;
    world.resource_mut::<Players>()[who.owner].pay(*def.price)?;
    let contents = def.founded_on.as_ref().and_then(|kind| cover_deposit(world, **kind, area));
    let unit = Unit { kind, owner: who.owner };
    let id = found_site(world, unit, area, Site::default()).ok_or(Refusal::Unable)?;
    let entity = world.resource::<Ids>().entity(id).ok_or(Refusal::Unable)?;

    if let Some(contents) = contents {
        world.entity_mut(entity).insert(contents);
        // Its builder stays on to work it.
        let gathers = rules[who.kind].can_work(def);
        if let Some(worker) = world.unit_mut::<Worker>(who.id).filter(|_| gathers && !def.grows) {
            worker.source = Some(Source::Deposit(id));
        }
    }
    if def.spends_builder {
        remove(world, who.id);
    } else if !def.grows {
        world.unit_mut::<Orders>(who.id).ok_or(Refusal::Unable)?.current = Order::Repair(id).into();
    }
    Ok(def.grows)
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

/// Removes the deposit of a kind that lies on some cells, and returns its contents.
fn cover_deposit(world: &mut World, kind: Kind, area: Area) -> Option<Deposit> {
    let id = world.resource::<Crowd>().near(area.centre(), 0).find(|body| body.kind == kind)?.id;
    let contents = *world.unit::<Deposit>(id)?;
    remove(world, id);
    Some(contents)
}

fn repair(world: &mut World, rules: &Rules, who: Who, patient: SimId) -> Result<bool, Refusal> {
    let (Some(target), Some(&Health { now, .. })) = (world.who(patient), world.unit(patient))
    else {
        return Ok(true);
    };
    let (def, unfinished) = (&rules[target.kind], world.unit::<Site>(patient).is_some());
    let full = world.unit::<Stats>(patient).ok_or(Refusal::Unable)?.health;
    if if unfinished { def.grows } else { now >= full || rules[who.kind].only_builds } {
        return Ok(true);
    }
    if !walk_to(world, rules, who, def.area_around(target.at))? {
        return Ok(false);
    }
    if unfinished {
        return lend_a_hand(world, rules, who, target);
    } else if rules.policy.mending.is_some() {
        let gain = pay_for_stroke(world, rules, who)?;
        world.unit_mut::<Health>(patient).ok_or(Refusal::Unable)?.heal(gain, def.health);
    } else if world.resource::<Tick>().turn_of(who.id, STROKE) {
        let (price, discount, time, percent) = match &def.repair {
            Some(repair) => (&repair.price, 1, repair.time, 100),
            None => {
                (&def.price, REPAIR_DISCOUNT, def.time, rules.policy.repair_percent.unwrap_or(200))
            }
        };
        let time = i64::from(time) * i64::from(percent);
        let gain = (i64::from(full) * i64::from(100 * STROKE) / time.max(100))
            .clamp(1, (full - now).into()) as i32;
        // The difference of two totals, so that rounding never makes a repair free.
        let worth = |health| price.scaled(health, discount * full);
        world.resource_mut::<Players>()[who.owner].pay(worth(now + gain) - worth(now))?;
        world.unit_mut::<Health>(patient).ok_or(Refusal::Unable)?.heal(gain, full);
    }
    Ok(false)
}

/// Says whether there is no work for it there.
fn lend_a_hand(world: &mut World, rules: &Rules, who: Who, at: Who) -> Result<bool, Refusal> {
    let (id, craft, mut hands) = (at.id, rules[who.kind].craft, 1);
    let mut site = *world.unit::<Site>(id).ok_or(Refusal::Unable)?;
    if craft.map_or(rules.policy.builders_enter, |craft| craft == Craft::Within) {
        let job = |builder| world.unit::<Orders>(builder).map(|orders| orders.current.order);
        site.builder = site.builder.filter(|&it| job(it) == Some(Order::Repair(id)));
        if *site.builder.get_or_insert(who.id) == who.id {
            world.unit_mut::<Motion>(who.id).ok_or(Refusal::Unable)?.stand(Gait::Inside);
        } else if craft.is_some() {
            return Ok(true);
        } else {
            pay_for_stroke(world, rules, who)?;
        }
    } else if let Some(Craft::Beside { pace, price }) = craft.filter(|_| site.hands > 0) {
        // The differences of two totals, so that no fraction is lost.
        let (def, now) = (&rules[at.kind], world.resource::<Tick>().0);
        let time = u32::from(def.time.max(1));
        let owed =
            |ticks: u32| def.price.scaled(ticks as i32 * i32::from(price), 100 * time as i32);
        world.resource_mut::<Players>()[who.owner].pay(owed(now % time + 1) - owed(now % time))?;
        let done = |ticks: u32| ticks * u32::from(pace) / 50;
        hands = done(now % 50 + 1) - done(now % 50);
    }
    site.hands = if rules.policy.lone_builders { 1 } else { site.hands + hands };
    *world.unit_mut(id).ok_or(Refusal::Unable)? = site;
    Ok(false)
}

/// The health that a worker's mending gives in this tick, where the rules fix its pace and price.
fn pay_for_stroke(world: &mut World, rules: &Rules, who: Who) -> Result<i32, Refusal> {
    let tick = *world.resource::<Tick>();
    let due = rules.policy.mending.as_ref().filter(|it| tick.turn_of(who.id, it.time.into()));
    let Some(mending) = due else { return Ok(0) };
    let player = &mut world.resource_mut::<Players>().into_inner()[who.owner];
    player.afford(*mending.price)?;
    if tick.turn_of(who.id, 2 * u32::from(mending.time)) {
        player.pay(*mending.price)?;
    }
    Ok(mending.health.into())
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
    let builds = |(_, it): &(Kind, &UnitDef)| it.builds.iter().any(|kind| **kind == who.kind);
    let builder =
        rules.all_kinds().find(builds).filter(|_| def.spends_builder && paid).map(|(kind, _)| kind);
    world.resource_mut::<Players>()[who.owner].stock += refund;
    kill(world, id);
    if let Some(kind) = builder {
        place(world, Unit { kind, owner: who.owner }, who.at, 1);
    }
    Some(())
}
