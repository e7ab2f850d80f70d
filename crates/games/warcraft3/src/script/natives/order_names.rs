//! The names and numbers by which scripts know orders.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy_ecs::world::World;
use muster_mechanics::{Order, Rules};

use super::units::id_named;
use crate::{
    data::{Catalog, Id},
    rulebook,
};

pub const SMART: i32 = 851_971;
pub const CANCEL: i32 = 851_976;
pub const ATTACK: i32 = 851_983;
pub const HARVEST: i32 = 852_018;

/// Each name has the number after the one before it. The numbers are as Warsmash lists them.
pub(super) static NAMES: LazyLock<BTreeMap<i32, &str>> = LazyLock::new(|| {
    let mut next = 0..;
    let words = include_str!("orders.txt").split_whitespace();
    words
        .filter_map(|word| {
            word.parse().map(|first| next = first..).err().and_then(|_| Some((next.next()?, word)))
        })
        .collect()
});
static NUMBERS: LazyLock<BTreeMap<&str, i32>> =
    LazyLock::new(|| NAMES.iter().map(|(&number, &name)| (name, number)).collect());

pub(super) fn number(name: &str) -> Option<i32> {
    NUMBERS.get(&*name.to_ascii_lowercase()).copied().or_else(|| id_named(name).map(Into::into))
}

pub fn number_of(world: &World, order: Order) -> i32 {
    let rules = world.resource::<Rules>();
    let name = match order {
        Order::Stop => "stop",
        Order::Hold => "holdposition",
        Order::Move(_) | Order::Follow(_) => "smart",
        Order::AttackMove(_) | Order::Attack(_) | Order::Guard(_) => "attack",
        Order::Patrol(_) => "patrol",
        Order::Gather(_) => "harvest",
        Order::Return => "returnresources",
        Order::Build { kind, .. } => return rulebook::id_of(rules, kind).into(),
        Order::Repair(_) => "repair",
        Order::Board(_) => "board",
        Order::Unload(_) => "unloadall",
        Order::AttackGround(_) => "attackground",
        Order::Cast { ability, .. } => {
            let id = rules[ability].id.get(..4).and_then(Id::parse).unwrap_or_default();
            world.resource::<Catalog>().ability(id).text("Order")
        }
    };
    // What has no name, such as picking an item up, comes of a plain click.
    number(name).unwrap_or(SMART)
}
