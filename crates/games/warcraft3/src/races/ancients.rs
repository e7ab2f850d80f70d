//! Night elf buildings that walk, and the mines that their trees entangle.

use bevy_ecs::prelude::*;
use muster_math::{Angle, Area, Pos};
use muster_mechanics::{
    Crowd, Deposit, Order, Owner, Position, Refusal, Rules, Site, Unit, Units, Who, assign,
    check_site, evict, found_site, in_id_order, kill, relocate, remove, spawn, transform,
};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::rites::{Rite, row_of};
use crate::{
    data::Id,
    rulebook::{self, Form, form_of, traits, work},
    space::length,
};

/// A mine that lasts only while this tree stays rooted.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Entangled(SimId);

/// A tree and its one mine.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Entangles(SimId);

pub(super) fn uproot(world: &mut World, who: Who) -> Option<()> {
    world.detach::<Entangles>(who.id);
    transform(world, who.id, form_of(world, who.kind, Form::Uprooted)?)
}

pub(super) fn rooting_site(world: &World, who: Who, at: Pos) -> Result<Area, Refusal> {
    let kind = form_of(world, who.kind, Form::Plain).ok_or(Refusal::Unable)?;
    let site = world.resource::<Rules>()[kind].area_around(at);
    check_site(world, who.owner, kind, site.min).map(|()| site)
}

pub(super) fn root(world: &mut World, who: Who, at: Pos) -> Option<()> {
    let site = rooting_site(world, who, at).ok()?;
    assign(world, who.id, Order::Stop.into(), false);
    relocate(world, who.id, site.centre());
    transform(world, who.id, form_of(world, who.kind, Form::Plain)?);
    world.unit_mut::<Position>(who.id)?.facing = Angle::SOUTH;
    evict(world, site);
    entangle(world, world.who(who.id)?, None, false)
}

pub(super) fn check_mine(world: &World, tree: Who, mine: SimId) -> Result<(), Refusal> {
    let (rules, mine) = (world.resource::<Rules>(), world.who(mine).ok_or(Refusal::BadTarget)?);
    let reach = row_of(world, tree, Rite::Entangle).ok_or(Refusal::Unable)?.int("Rng");
    let edge = |of: Who, toward: Who| rules[of.kind].area_around(of.at).nearest_point(toward.at);
    match () {
        _ if world.unit::<Entangles>(tree.id).is_some_and(|it| world.who(it.0).is_some()) => {
            Err(Refusal::AlreadyOrdered)
        }
        _ if mine.owner != Owner::NEUTRAL || !rules[mine.kind].has_tag(work::OPEN) => {
            Err(Refusal::BadTarget)
        }
        _ if edge(tree, mine).distance(edge(mine, tree)) > length(reach) => {
            Err(Refusal::Unreachable)
        }
        _ => Ok(()),
    }
}

/// With no mine named, the nearest that it can. Scripts may do it at once, and from any distance.
pub(super) fn entangle(
    world: &mut World,
    tree: Who,
    mine: Option<SimId>,
    at_once: bool,
) -> Option<()> {
    let rules = world.resource::<Rules>().clone();
    let kind = rulebook::kind(
        &rules,
        row_of(world, tree, Rite::Entangle)?.first_id("UnitID").unwrap_or(Id::of("egol")),
    )?;
    let allowed = |&id: &SimId| match check_mine(world, tree, id) {
        Err(Refusal::Unreachable) => at_once && mine.is_some(),
        verdict => verdict.is_ok(),
    };
    let known = world.resource::<Crowd>().buildings().map(|body| body.id);
    let mines = mine.into_iter().chain(known.filter(|_| mine.is_none())).filter(allowed);
    let mine =
        mines.filter_map(|id| world.who(id)).min_by_key(|it| (it.at.distance(tree.at), it.id))?;
    let (gold, unit) = (*world.unit::<Deposit>(mine.id)?, Unit { kind, owner: tree.owner });
    remove(world, mine.id);
    let id = match at_once {
        true => spawn(world, unit, mine.at)?,
        false => found_site(world, unit, rules[kind].area_around(mine.at), Site::gratis())?,
    };
    world.attach(id, gold);
    world.attach(id, Entangled(tree.id));
    world.attach(tree.id, Entangles(id));
    Some(())
}

pub(super) fn free_mines(world: &mut World, mines: &mut QueryState<&SimId, With<Entangled>>) {
    for id in in_id_order(world, mines) {
        let tree = world.unit::<Entangled>(id).and_then(|it| world.who(it.0));
        if tree.is_none_or(|tree| traits(world, tree.kind).form == Form::Uprooted) {
            kill(world, id);
        }
    }
}
