//! What a worker does to found, build and mend.

use bevy_ecs::prelude::*;
use muster_math::{Area, Cell};
use muster_sim::{SimId, Tick};

use super::{Errand, Worker, approach, placement::check_true_site};
use crate::{
    Crowd, Deposit, Event, Events, Gait, Health, Motion, Order, Orders, Players, Position, Refusal,
    Rules, Site, Source, Stats, Unit, Units, Who, check_requirements, found_site, remove,
    rules::{Craft, Kind},
};

/// Ticks between two strokes of a repair.
const STROKE: u32 = 10;
/// Mending something whole costs its price divided by this.
const REPAIR_DISCOUNT: i32 = 3;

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
            && let Some(mut unit) = world.unit_entity(id)
            && let Ok((mut worker, mut orders, mut motion)) =
                unit.get_components_mut::<(&mut Worker, &mut Orders, &mut Motion)>()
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
    if let Some(contents) = contents {
        world.attach(id, contents);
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
    let needless = if unfinished { def.grows } else { now >= full || rules[who.kind].only_builds };
    if needless {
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
