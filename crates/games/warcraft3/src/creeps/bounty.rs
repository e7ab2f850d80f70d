//! What the dead are worth to whoever killed them.

use bevy_ecs::prelude::*;
use muster_mechanics::{Owner, Players, Stock, Who};
use muster_sim::Dice;

use crate::{
    abilities::{Happening, Happenings, earn},
    data::Catalog,
    heroes::Tallies,
    rulebook::type_of,
    slots::Slots,
};

/// Only the creeps' units do, unless a script has said otherwise.
pub fn gives_bounty(world: &World, owner: Owner) -> bool {
    let told = world.resource::<Tallies>()[owner].gives_bounty;
    told.unwrap_or(owner == world.resource::<Slots>().hostile())
}

pub fn pay_bounty(world: &mut World, victim: Who, killer: Owner) -> Option<()> {
    let gives = gives_bounty(world, victim.owner);
    (gives && world.resource::<Players>().foes(killer).contains(victim.owner)).then_some(())?;
    let catalog = world.resource::<Catalog>().clone();
    let row = catalog.unit(type_of(world, victim.id)?);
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
