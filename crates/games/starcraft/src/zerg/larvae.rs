//! Larvae. What a hatchery is told to train, one of its larvae becomes.

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_mechanics::{
    Event, Events, Item, Order, Orders, Players, Producer, Rules, Site, Terrain, Unit, Units, Who,
    context_order, in_id_order, kill, order_units,
};
use muster_sim::{Dice, SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    change::{self, Outcome},
    costume,
    ids::unit::{EGG, LARVA},
    revision::since_0_2,
    sprite::{PIXEL, animation, direct},
    troops::{Troops, footing, raise, settle, welcome},
};

pub(crate) const BROOD: usize = 3;
/// OpenBW's `secondary_order_SpawningLarva` counts 37 down on every ninth frame.
const PERIOD: u16 = 342;
/// The frames that an egg's script takes to open it.
const CRACKING: u16 = 17;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Nursery {
    /// Those that are still larvae.
    pub larvae: Vec<SimId>,
    /// Frames until the next.
    due: u16,
}

/// The hatchery whose rally point a larva's offspring goes to.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Parent(SimId);

fn is_free(world: &World, id: SimId) -> bool {
    world.kind_of(id) == Some(LARVA)
        && world.unit::<Producer>(id).is_some_and(|it| it.queue.is_empty())
}

/// How many more units a hatchery can be told to train now.
pub fn spare_larvae(world: &World, hatchery: SimId) -> usize {
    let larvae = world.unit::<Nursery>(hatchery).into_iter().flat_map(|it| &it.larvae);
    let queue = world.unit::<Producer>(hatchery).into_iter().flat_map(|it| &it.queue);
    let promised = queue.filter(|item| matches!(item, Item::Unit(_))).count();
    larvae.filter(|&&id| is_free(world, id)).count().saturating_sub(promised)
}

fn nest(world: &World, hatchery: Who, place: i32) -> Pos {
    let depth = world.resource::<Rules>()[hatchery.kind].area_around(hatchery.at).height();
    footing(world, LARVA, hatchery.at + Pos::new((place - 1) * CELL, depth * CELL / 2 + 6 * PIXEL))
}

pub(crate) fn spawn_larva(world: &mut World, hatchery: SimId) -> Option<()> {
    let (who, count) = (world.who(hatchery)?, world.unit::<Nursery>(hatchery)?.larvae.len());
    let larva =
        raise(world, Unit { kind: LARVA, owner: who.owner }, nest(world, who, count as i32))?;
    world.attach(larva, Parent(hatchery));
    let nursery = world.unit_mut::<Nursery>(hatchery)?;
    nursery.larvae.push(larva);
    nursery.due = PERIOD;
    Some(())
}

pub(crate) fn tend_larvae(
    world: &mut World,
    hatcheries: &mut QueryState<&SimId, (With<Nursery>, Without<Site>)>,
) {
    for id in in_id_order(world, hatcheries) {
        tend(world, id);
    }
}

fn tend(world: &mut World, id: SimId) -> Option<()> {
    let (who, mut larvae) = (world.who(id)?, world.unit::<Nursery>(id)?.larvae.clone());
    larvae.retain(|&it| world.unit::<Unit>(it) == Some(&Unit { kind: LARVA, owner: who.owner }));
    while let Some(index) =
        world.unit::<Producer>(id)?.queue.iter().position(|it| matches!(it, Item::Unit(_)))
    {
        let item @ Item::Unit(kind) = world.unit_mut::<Producer>(id)?.cancel(index)? else { break };
        match larvae.iter().find(|&&it| is_free(world, it)) {
            Some(&larva) => world.unit_mut::<Producer>(larva)?.queue.push_back(Item::Become(kind)),
            None => {
                let refund = item.price(world.resource());
                world.resource_mut::<Players>().get_mut(who.owner)?.stock += refund;
            }
        }
    }
    for (place, &larva) in (0..).zip(&larvae) {
        if world.resource::<Tick>().turn_of(larva, 64) && world.unit::<Orders>(larva)?.is_idle() {
            let mut dice = world.resource_mut::<Dice>();
            let wriggle = Pos::new(dice.between(-10, 10) * PIXEL, dice.between(0, 10) * PIXEL);
            world
                .send(larva, Order::Move(footing(world, LARVA, nest(world, who, place) + wriggle)));
        }
    }
    let nursery = world.unit_mut::<Nursery>(id)?;
    nursery.larvae = larvae;
    if nursery.larvae.len() < BROOD {
        nursery.due = nursery.due.saturating_sub(1);
        (nursery.due == 0).then(|| spawn_larva(world, id));
    }
    Some(())
}

/// A larva whose hatchery is gone lasts only as long as the creep under it.
pub(crate) fn starve_orphans(world: &mut World, wards: &mut QueryState<&SimId, With<Parent>>) {
    for id in in_id_order(world, wards) {
        let Some(who) = world.who(id).filter(|who| who.kind == LARVA) else { continue };
        let orphaned = world.unit::<Parent>(id).is_some_and(|parent| world.who(parent.0).is_none());
        if orphaned && !world.resource::<Terrain>().tiles()[who.at.cell()].covered() {
            kill(world, id);
        }
    }
}

/// An egg opens in the last frames of its time.
pub(crate) fn crack_eggs(world: &mut World, wards: &mut QueryState<&SimId, With<Parent>>) {
    for id in in_id_order(world, wards) {
        let left =
            |it: &Producer| it.queue.front()?.time(world.resource()).checked_sub(it.progress);
        if world.kind_of(id) == Some(EGG) && world.unit(id).and_then(left) == Some(CRACKING) {
            world.play(id, animation::SPECIAL_1);
        }
    }
}

/// The shared mechanics turn a unit into an egg and back. Here the newborn get their first moments.
pub(crate) fn greet_hatchlings(world: &mut World) {
    let morphed = |event: &Event| match *event {
        Event::Morphed { who, from, shell } => Some((who, from, shell)),
        _ => None,
    };
    let morphs: Vec<_> = world.resource::<Events>().0.iter().filter_map(morphed).collect();
    let rally_of = |world: &World, id| world.unit::<Producer>(world.unit::<Parent>(id)?.0)?.rally;
    let rallies: Vec<_> = morphs.iter().map(|&(_, from, _)| rally_of(world, from)).collect();
    for ((who, from, shell), rally) in morphs.into_iter().zip(rallies) {
        welcome(world, who.id);
        settle(world, who.id);
        costume::tend(world, who.id);
        if shell {
            continue;
        }
        world.detach::<Parent>(who.id);
        if let Some(order) = rally.and_then(|rally| context_order(world, who.id, rally)) {
            order_units(world, vec![who.id], order, false);
        }
        let birth = world.row_of(who.id).map_or(0, |row| row.construction_image);
        if birth != 0 {
            // One picture shows the birth of both twins.
            let twin = who.id != from && since_0_2(world);
            direct(world, who.id, |studio, tables, figure| {
                studio.dress_in(tables, &mut figure.body, birth);
                figure.body.images.iter_mut().for_each(|image| image.hidden |= twin);
            });
            change::begin(world, who.id, Some(animation::SPECIAL_1), 4, Outcome::Born);
        }
    }
}
