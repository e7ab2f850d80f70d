//! What the dead are worth to whoever killed them.

use bevy_ecs::prelude::*;
use muster_mechanics::{Owner, Players, Stock, Who};
use muster_sim::Dice;

use crate::{
    abilities::{Happening, Happenings, earn, id_of},
    data::Catalog,
    heroes::Tallies,
    slots::Slots,
};

pub(crate) fn pay_bounty(world: &mut World, victim: Who, killer: Owner) -> Option<()> {
    let gives = world.resource::<Tallies>()[victim.owner].gives_bounty;
    let gives = gives.unwrap_or(victim.owner == world.resource::<Slots>().hostile());
    (gives && world.resource::<Players>().foes(killer).contains(victim.owner)).then_some(())?;
    let catalog = world.resource::<Catalog>().clone();
    let row = catalog.unit(id_of(world, victim.id)?);
    let mut dice = world.resource_mut::<Dice>();
    let [gold, lumber] = ["bounty", "lumberbounty"].map(|stem| {
        let [count, sides, plus] =
            ["dice", "sides", "plus"].map(|it| row.int(&format!("{stem}{it}")));
        let throws = (0..count.min(100)).map(|_| dice.between(sides.clamp(0, 1), sides.max(0)));
        throws.fold(plus, i32::saturating_add)
    });
    earn(world, killer, Stock([gold, lumber, 0, 0]));
    Happenings::report(world, Happening::Bounty { owner: killer, at: victim.at, gold });
    Some(())
}
