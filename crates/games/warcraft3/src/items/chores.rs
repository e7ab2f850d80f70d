//! Walking over to pick an item up, or to drop, give or pawn one. These travel as casts.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Order, Players, Refusal, Target, Units, Vision, Who, demand};

use super::{ItemId, Items, Place, give, has_room, put_down, row, shops, slots};
use crate::{
    abilities::{Chore, Grimoire},
    space::length,
};

/// A click this near an item is on it.
pub const GRASP: i32 = length(48);

fn order(world: &World, chore: Chore, target: Target) -> Order {
    Order::Cast { ability: Grimoire::of(world).def_of(chore), target }
}

/// None unless it lies on the ground.
pub fn pick_up(world: &World, id: ItemId) -> Option<Order> {
    let Place::Ground(at) = world.resource::<Items>().get(id)?.place else { return None };
    Some(order(world, Chore::PickUp, Target::Ground(at)))
}

/// Drops the item in a slot on the ground, gives it to a friend or pawns it at a shop.
pub fn hand(world: &World, slot: usize, target: Target) -> Order {
    order(world, Chore::Hand(slot), target)
}

/// The nearest, and of a heap one that the unit has room for.
fn lying_at(world: &World, who: Who, target: Target) -> Option<(ItemId, Pos)> {
    let Target::Ground(at) = target else { return None };
    let near = world.resource::<Items>().lying().filter(|(_, place)| place.within(GRASP, at));
    near.min_by_key(|&(id, place)| (place.distance(at), !has_room(world, who.id, row(world, id))))
}

pub fn context(world: &World, who: Who, target: Target) -> Option<Order> {
    let (id, at) =
        lying_at(world, who, Some(target).filter(|_| !slots(world, who.id).is_empty())?)?;
    pick_up(world, id).filter(|_| Vision::of(world, who.owner).explored(at.cell()))
}

pub fn check_chore(world: &World, who: Who, chore: Chore, target: Target) -> Result<(), Refusal> {
    let room = |unit, id| demand(has_room(world, unit, row(world, id)), Refusal::InventoryFull);
    let Chore::Hand(slot) = chore else {
        slots(world, who.id).first().ok_or(Refusal::Unable)?;
        return room(who.id, lying_at(world, who, target).ok_or(Refusal::BadTarget)?.0);
    };
    let id = slots(world, who.id).get(slot).copied().flatten().ok_or(Refusal::Unable)?;
    let item =
        world.resource::<Items>().get(id).filter(|it| it.droppable).ok_or(Refusal::Unable)?;
    let Target::Unit(other) = target else { return Ok(()) };
    let other = world.who(other).filter(|it| it.id != who.id).ok_or(Refusal::BadTarget)?;
    let players = world.resource::<Players>();
    match shops::buys(world, other.id) && !players.foes(who.owner).contains(other.owner) {
        true => demand(item.pawnable, Refusal::Forbidden),
        false if players.allies(who.owner).contains(other.owner) => room(other.id, id),
        false => Err(Refusal::BadTarget),
    }
}

pub fn do_chore(world: &mut World, who: Who, chore: Chore, target: Target) -> Option<()> {
    match (chore, target) {
        (Chore::Channel, _) => None,
        (Chore::PickUp, _) => give(world, who.id, lying_at(world, who, target)?.0).then_some(()),
        (Chore::Hand(slot), _) => {
            let id = (*slots(world, who.id).get(slot)?)?;
            match target {
                Target::Ground(at) => put_down(world, id, at),
                Target::Unit(shop) if shops::buys(world, shop) => shops::pawn(world, who, shop, id),
                Target::Unit(other) => give(world, other, id).then_some(()),
            }
        }
    }
}
