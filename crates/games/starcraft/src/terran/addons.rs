//! Add-ons. A building has one in its queue for as long as the site beside it rises.

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Pos};
use muster_mechanics::{
    Body, Crowd, Event, Events, Item, Owner, Players, Producer, Rules, Site, Unit, Units, Who,
    check_site, found_site, hand_over, in_id_order, kill, rules::Kind,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    ids::unit,
    revision::since_0_2,
    sprite::{PIXEL, animation},
    tables::{Tables, flag},
    troops::Troops,
};

/// The add-on that a building is raising.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Annex(SimId);

/// The cells that an add-on would take beside a building.
pub(crate) fn site_of(world: &World, parent: Who, addon: Kind) -> Area {
    let rules = world.resource::<Rules>();
    let [x, y] =
        world.resource::<Tables>().unit(addon).addon_offset.map(|it| i32::from(it) * PIXEL / CELL);
    rules[addon]
        .area_from(rules[unit::grounded(parent.kind)].area_around(parent.at).min.offset(x, y))
}

/// The add-on that stands where a building's would, whoever owns it.
pub(crate) fn addon_of(world: &World, parent: Who) -> Option<Body> {
    let (rules, tables) = (world.resource::<Rules>(), world.resource::<Tables>());
    let kinds = rules[unit::grounded(parent.kind)].trains.iter().map(|kind| **kind);
    kinds.filter(|&kind| tables.unit(kind).is(flag::ADDON)).find_map(|kind| {
        let at: Pos = site_of(world, parent, kind).centre();
        world
            .resource::<Crowd>()
            .near(at, 0)
            .find(|body| body.kind == kind && body.at == at)
            .copied()
    })
}

/// An add-on belongs to nobody while no building is joined to it.
pub(crate) fn pass_on(world: &mut World, parent: Who, to: Owner) -> Option<()> {
    let addon =
        addon_of(world, parent).filter(|it| [parent.owner, Owner::NEUTRAL].contains(&it.owner))?;
    if world.unit::<Site>(addon.id).is_some() {
        kill(world, addon.id);
    }
    if addon.owner != to {
        couple(world, addon.id, to != Owner::NEUTRAL);
    }
    hand_over(world, addon.id, to);
    Some(())
}

/// Runs its gangway out or in (OpenBW's `connect_addon` and `building_abandon_addon`).
pub(crate) fn couple(world: &mut World, addon: SimId, joined: bool) {
    let animation = if joined { animation::LAND } else { animation::LIFT_OFF };
    if since_0_2(world) && world.unit::<Site>(addon).is_none() {
        world.play(addon, animation);
    }
}

/// For the add-ons that a map has put down beside their buildings.
pub(crate) fn couple_placed(world: &mut World) {
    let parents = world.resource::<Crowd>().buildings().filter_map(|it| world.who(it.id));
    let joined =
        parents.filter_map(|it| addon_of(world, it).filter(|addon| addon.owner == it.owner));
    joined.collect::<Vec<_>>().into_iter().for_each(|addon| couple(world, addon.id, true));
}

pub(crate) fn join_and_part(world: &mut World) {
    let change = |event: &Event| match *event {
        Event::Died { who, .. } => Some((who, Owner::NEUTRAL)),
        Event::Built(who) => Some((who, who.owner)),
        _ => None,
    };
    let changes = world.resource::<Events>().0.iter().filter_map(change);
    for (who, to) in changes.collect::<Vec<_>>() {
        if unit::lifted(who.kind).is_some() {
            pass_on(world, who, to);
        } else if unit::ADDONS.contains(&who.kind) {
            couple(world, who.id, true);
        }
    }
}

pub(crate) fn raise_addons(world: &mut World, builders: &mut QueryState<&SimId, With<Producer>>) {
    for id in in_id_order(world, builders) {
        raise(world, id);
    }
}

fn raise(world: &mut World, id: SimId) -> Option<()> {
    let is_addon = |kind| world.resource::<Tables>().unit(kind).is(flag::ADDON);
    let wanted = match world.unit::<Producer>(id)?.queue.front() {
        Some(&Item::Unit(kind)) if is_addon(kind) => Some(kind),
        _ => None,
    };
    let Some(&Annex(site)) = world.unit(id) else { return found(world, world.who(id)?, wanted?) };
    let rising = world.unit::<Site>(site).is_some();
    let producer = world.unit_mut::<Producer>(id)?;
    match wanted {
        // The site says when it is finished, so the queue must not get there first.
        Some(kind) if rising => {
            let progress = producer.progress;
            let most = world.resource::<Rules>()[kind].time.saturating_sub(2);
            world.unit_mut::<Producer>(id)?.progress = progress.min(most);
            return None;
        }
        Some(_) => _ = producer.cancel(0),
        None if rising => kill(world, site),
        None => {}
    }
    world.detach::<Annex>(id).map(drop)
}

fn found(world: &mut World, parent: Who, kind: Kind) -> Option<()> {
    let area = site_of(world, parent, kind);
    if let Err(why) = check_site(world, parent.owner, kind, area.min) {
        let refund = world.unit_mut::<Producer>(parent.id)?.cancel(0)?.price(world.resource());
        world.resource_mut::<Players>().get_mut(parent.owner)?.stock += refund;
        Events::report(world, Event::Refused { owner: parent.owner, why });
        return None;
    }
    let site = found_site(world, Unit { kind, owner: parent.owner }, area, Site::default())?;
    world.attach(parent.id, Annex(site));
    Some(())
}
