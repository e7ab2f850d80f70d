//! Orc burrows, which shelter workers and fight with their spears.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Event, Events, Health, Hold, Order, Orders, Rules, Units, Who, can_obey, in_id_order, reappear,
    refresh_stats, rules::Realm,
};
use muster_sim::SimId;

use super::{
    leave::{back_to_work, call_away, within_call},
    rites::{Rite, row_of},
};
use crate::rulebook::traits;

pub(super) fn call_in(world: &mut World, burrow: Who) -> Option<()> {
    let (crew, board) = (traits(world, burrow.kind).shelters?, Order::Board(burrow.id));
    let mut near =
        within_call(world, burrow, crew, row_of(world, burrow, Rite::Stations)?.int("Area"));
    let doing = |it: &Who| world.unit::<Orders>(it.id).map(|orders| orders.current.order);
    let coming = near.iter().filter(|it| doing(it) == Some(board)).count() as i32;
    near.retain(|it| {
        !matches!(doing(it), Some(Order::Board(_) | Order::Repair(_)))
            && can_obey(world, it.id, board).is_ok()
    });
    near.truncate((Hold::room(world, burrow.id) - coming).max(0) as usize);
    near.into_iter().try_for_each(|it| call_away(world, it.id, board))
}

pub(super) fn stand_down(world: &mut World, burrow: Who) -> Option<()> {
    let_out(world, burrow)?.into_iter().try_for_each(|id| back_to_work(world, id))
}

fn let_out(world: &mut World, carrier: Who) -> Option<Vec<SimId>> {
    let passengers = std::mem::take(&mut world.unit_mut::<Hold>(carrier.id)?.passengers);
    passengers.iter().for_each(|&id| _ = reappear(world, id, carrier.at));
    refresh_stats(world, carrier.id);
    Some(passengers)
}

/// Passengers outlive anything but a ship. A burrow's strength follows its crew.
pub(super) fn tend_holds(world: &mut World, holds: &mut QueryState<&SimId, With<Hold>>) {
    let boarded = world.resource::<Events>().0.iter().any(|it| matches!(it, Event::Boarded(_)));
    for who in
        in_id_order(world, holds).into_iter().filter_map(|id| world.who(id)).collect::<Vec<_>>()
    {
        let doomed = world.unit::<Health>(who.id).is_some_and(|health| health.now <= 0);
        if doomed && world.resource::<Rules>()[who.kind].realm != Realm::Water {
            let_out(world, who);
        } else if boarded && traits(world, who.kind).shelters.is_some() {
            refresh_stats(world, who.id);
        }
    }
}
