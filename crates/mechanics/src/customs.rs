//! Where a game's units differ from their kinds and from each other, as heroes do.

use bevy_ecs::prelude::*;
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    Item, Order, Owner, Refusal, Rules, Stock, Target, Who,
    rules::{Boost, Flags},
};

/// A game that needs none of these leaves the resource out.
#[derive(Resource, Clone, Copy)]
pub struct Customs {
    /// Asked whenever a unit's stats are derived, the first time as it is spawned.
    pub bonus: fn(&mut World, SimId) -> Bonus,
    /// Sees a unit die, and says whether it is to be [withdrawn](crate::withdraw) and not removed.
    pub dying: fn(&mut World, Who, Option<Owner>) -> bool,
    /// What a plain click means, before the shared meanings are tried.
    pub context: fn(&World, Who, Target) -> Option<Order>,
    /// Whether an item would cost nothing to queue now.
    pub is_free: fn(&World, Owner, Item) -> bool,
    pub check: fn(&World, Owner, Deed) -> Result<(), Refusal>,
    /// Carries out a deed that has passed the check.
    pub obey: fn(&mut World, Owner, Deed),
}

/// What one unit has beyond its kind, upgrades and statuses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bonus {
    pub boost: Boost,
    pub flags: Flags,
    pub health: i32,
    /// Added before any percentage.
    pub speed: i32,
}

/// Something done at once, which interrupts no order. The game says what the numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub unit: SimId,
    pub verb: u8,
    pub object: u32,
    pub with: Option<SimId>,
}

/// What a player would pay to queue an item now.
pub fn price_for(world: &World, owner: Owner, item: Item) -> Stock {
    let free = world.get_resource::<Customs>().is_some_and(|it| (it.is_free)(world, owner, item));
    if free { Stock::default() } else { item.price(world.resource::<Rules>()) }
}
