//! Undead buildings that are taken down again, for a part of their price.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Health, Players, Refusal, Site, Stats, Stock, Units, Who, in_id_order, kill,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::rites::{Rite, row_of};
use crate::{data::Catalog, rulebook::traits, space::TICKS};

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Unsummoning {
    /// The health that it loses each second.
    drain: i32,
    /// For the whole of its health.
    refund: Stock,
}

pub(super) fn check(world: &World, by: Who, id: SimId) -> Result<(), Refusal> {
    let own =
        world.who(id).filter(|it| it.owner == by.owner && traits(world, it.kind).is_structure);
    let standing = world.unit::<Site>(id).is_none() && world.unit::<Unsummoning>(id).is_none();
    own.filter(|_| standing).map(drop).ok_or(Refusal::BadTarget)
}

pub(super) fn begin(world: &mut World, by: Who, id: SimId) -> Option<()> {
    let ability = row_of(world, by, Rite::Unsummon)?;
    let building = world.resource::<Catalog>().unit(traits(world, world.who(id)?.kind).id);
    let price = Stock([building.int("goldcost"), building.int("lumbercost"), 0, 0]);
    let (refund, drain) = (price.scaled(ability.milli("DataA"), 1000), ability.int("DataB").max(1));
    world.attach(id, Unsummoning { drain, refund });
    Some(())
}

pub(super) fn take_down(world: &mut World, doomed: &mut QueryState<&SimId, With<Unsummoning>>) {
    if world.resource::<Tick>().every(TICKS) {
        in_id_order(world, doomed).into_iter().for_each(|id| _ = drain(world, id));
    }
}

fn drain(world: &mut World, id: SimId) -> Option<()> {
    let (owner, full) = (world.who(id)?.owner, world.unit::<Stats>(id)?.health);
    let Unsummoning { drain, refund } = *world.unit(id)?;
    let before = world.unit::<Health>(id)?.now;
    let after = (before - drain).max(0);
    world.unit_mut::<Health>(id)?.now = after;
    if let Some(player) = world.resource_mut::<Players>().get_mut(owner) {
        player.stock += refund.scaled(before, full) - refund.scaled(after, full);
    }
    (after == 0).then(|| kill(world, id))
}
