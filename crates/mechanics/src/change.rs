//! Units that change their kind or their owner and stay themselves.

use bevy_ecs::prelude::*;
use muster_math::{Angle, CELL, Pos};
use muster_sim::{SimId, Tick};

use crate::{
    Attacker, Body, Caster, Crowd, Event, Events, Gait, Health, Hold, Motion, Order, Owner, Owners,
    Players, Position, Producer, Rules, Site, Spread, Stats, Unit, Units, army,
    order::assign,
    refresh_stats,
    rules::{Kind, Realm, UpgradeId},
    set_spread, stats, terrain,
    unit::equip,
};

/// Ticks between two looks for a rescuer.
const LOOKOUT: u32 = 5;

/// Turns a unit into another kind where it stands. It keeps its wounds and its orders.
pub fn transform(world: &mut World, id: SimId, kind: Kind) -> Option<()> {
    let rules = world.resource::<Rules>().clone();
    let old = std::mem::replace(&mut world.unit_mut::<Unit>(id)?.kind, kind);
    if let Some(who) = world.who(id) {
        // The new first, so that ground which stays closed is never opened.
        for (def, built) in
            [(&rules[kind], true), (&rules[old], false)].into_iter().filter(|it| it.0.blocks())
        {
            terrain::set_built(world, def, who.at, built);
        }
    }
    let mut unit = world.unit_entity(id)?;
    if rules[kind].weapon.is_none() {
        unit.remove::<Attacker>();
    }
    if rules[kind].abilities.is_empty() {
        unit.remove::<Caster>();
    }
    let gain = i32::from(rules[kind].health) - i32::from(rules[old].health);
    let full = world.unit::<Stats>(id)?.health.saturating_add(gain).max(1);
    world.unit_mut::<Health>(id)?.heal(gain.max(0), full);
    if world.unit::<Site>(id).is_none() {
        equip(world, id);
    }
    refresh_stats(world, id);
    Some(())
}

/// Puts a unit somewhere else, with no questions asked, and says where. A building snaps to its cells.
pub fn relocate(world: &mut World, id: SimId, mut to: Pos) -> Option<Pos> {
    let (who, rules) = (world.who(id)?, world.resource::<Rules>().clone());
    let (def, spread) = (&rules[who.kind], world.unit::<Spread>(id).map_or(0, |it| it.radius));
    if def.is_building() {
        to = world
            .resource::<crate::Terrain>()
            .tiles()
            .area()
            .nearest_point(def.area_around(to).centre());
    }
    set_spread(world, id, 0);
    if def.blocks() {
        terrain::set_built(world, def, who.at, false);
        terrain::set_built(world, def, to, true);
    }
    world.unit_mut::<Position>(id)?.at = to;
    world.unit_mut::<Motion>(id)?.halt();
    set_spread(world, id, spread);
    Some(to)
}

/// Takes a unit off the map, but not out of the match.
pub fn withdraw(world: &mut World, id: SimId) -> Option<()> {
    let (who, rules) = (world.who(id)?, world.resource::<Rules>().clone());
    assign(world, id, Order::Stop.into(), false);
    set_spread(world, id, 0);
    if rules[who.kind].blocks() {
        terrain::set_built(world, &rules[who.kind], who.at, false);
    }
    world.detach::<Position>(id);
    Some(())
}

/// Puts a unit that was withdrawn back, as near a point as it fits.
pub fn reappear(world: &mut World, id: SimId, near: Pos) -> Option<Pos> {
    let rules = world.resource::<Rules>().clone();
    let def = &rules[world.unit::<Unit>(id).filter(|_| world.who(id).is_none())?.kind];
    let near = world.resource::<crate::Terrain>().tiles().area().nearest_point(near);
    let mut at = near;
    if def.blocks() {
        terrain::set_built(world, def, at, true);
    } else {
        at = world.resource::<crate::Routes>().nearest_fit(def.mover(), near).unwrap_or(near);
    }
    world.attach(id, Position { at, facing: Angle::SOUTH });
    Some(at)
}

/// The kind that a unit has once its owner's upgrades have converted it.
pub fn promoted(world: &World, unit: Unit) -> Kind {
    let rules = world.resource::<Rules>();
    let done = world.resource::<Players>().get(unit.owner).into_iter().flat_map(|it| &it.upgrades);
    let mut conversions = done.flat_map(|&upgrade| &rules[upgrade].converts);
    conversions.find(|(from, _)| **from == unit.kind).map_or(unit.kind, |(_, to)| **to)
}

fn promote(world: &mut World, id: SimId) -> Option<()> {
    let unit = *world.unit::<Unit>(id)?;
    transform(world, id, Some(promoted(world, unit)).filter(|&kind| kind != unit.kind)?)
}

/// Gives a player an upgrade at once.
pub fn research(world: &mut World, owner: Owner, upgrade: UpgradeId) {
    world.resource_mut::<Players>()[owner].upgrades.insert(upgrade);
    if !world.resource::<Rules>()[upgrade].converts.is_empty() {
        army(world, owner).into_iter().for_each(|id| _ = promote(world, id));
    }
    stats::refresh_army(world, owner);
}

/// Gives a unit and its passengers to another owner. The old one is refunded its queue.
pub fn hand_over(world: &mut World, id: SimId, owner: Owner) {
    let Some(unit) = world.unit_mut::<Unit>(id).filter(|unit| unit.owner != owner) else { return };
    let old = std::mem::replace(&mut unit.owner, owner);
    let rules = world.resource::<Rules>().clone();
    let queue = world.unit_mut::<Producer>(id).map(std::mem::take).unwrap_or_default().queue;
    if let Some(player) = world.resource_mut::<Players>().get_mut(old) {
        queue.into_iter().for_each(|item| player.stock += item.price(&rules));
    }
    assign(world, id, Order::Stop.into(), false);
    promote(world, id);
    refresh_stats(world, id);
    for passenger in world.unit::<Hold>(id).map_or(Vec::new(), |hold| hold.passengers.clone()) {
        hand_over(world, passenger, owner);
    }
}

/// Units that wait for rescue go over to whoever comes next to them. A base brings its whole side.
pub(crate) fn rescue(world: &mut World) {
    let (players, crowd) = (world.resource::<Players>(), world.resource::<Crowd>());
    let rescuers = |owner| players.get(owner).map_or(Owners(0), |player| player.rescuers);
    if !world.resource::<Tick>().every(LOOKOUT) || players.iter().all(|it| it.1.rescuers.0 == 0) {
        return;
    }
    let rules = world.resource::<Rules>().clone();
    let rescuer = |captive: &Body| {
        let (welcome, beside) = (rescuers(captive.owner), captive.area().grown(1));
        let mut near = crowd.near(captive.at, i32::from(captive.radius) * 3 / 2 + 2 * CELL);
        let found = near.find(|body| {
            welcome.contains(body.owner)
                && !body.building
                && (body.realm != Realm::Air || rules.policy.flyers_rescue)
                && body.gait != Gait::Inside
                && beside.overlaps(body.area())
        });
        Some((captive.id, captive.owner, found?.owner))
    };
    let captives = crowd.bodies().iter().filter(|body| rescuers(body.owner).0 != 0);
    for (id, from, to) in captives.filter_map(rescuer).collect::<Vec<_>>() {
        let Some(kind) = world.who(id).filter(|who| who.owner == from).map(|who| who.kind) else {
            continue;
        };
        let is_base = rules.factions.iter().any(|it| rules.line_of(*it.base).any(|it| it == kind));
        for id in if is_base { army(world, from) } else { vec![id] } {
            hand_over(world, id, to);
            if let Some(who) = world.who(id) {
                Events::report(world, Event::Rescued { who, from });
            }
        }
    }
}
