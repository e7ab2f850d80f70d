//! Finds workers with a job, and other units on the march, who get nowhere.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use muster_math::{CELL, Pos};
use muster_mechanics::{
    Attacker, Body, Crowd, Event, Load, Motion, Order, Orders, Owner, Rules, Site, Stats, Terrain,
    Units, Worker,
};
use muster_sim::SimId;

use crate::Match;

/// Seconds without headway after which a unit is stuck.
const PATIENCE: u32 = 120;
/// Going no further than this is no headway.
const RUT: i32 = 5 * CELL;

/// A worker with fewer cells than this to walk on is shut in.
const NOOK: usize = 24;

/// When and where a unit last got anywhere, what it carried and what it was told.
struct Headway {
    tick: u32,
    at: Pos,
    load: Option<Load>,
    order: Order,
    /// The most that it has done toward a load. Starting over is no headway.
    effort: u32,
    reported: bool,
}

#[derive(Default)]
pub struct Stalls {
    units: BTreeMap<SimId, Headway>,
    /// One line for each time that a unit got stuck.
    pub reports: Vec<String>,
    /// Set it where anybody may be walled in on purpose. A worker with no way to go is then only counted.
    pub cut_off: Option<usize>,
}

impl Stalls {
    /// Call it after every tick.
    pub fn watch(&mut self, current: &Match) {
        let (world, rules, tick) = (current.world(), current.rules(), current.tick());
        // A load may be carried for less than a second, or not at all.
        for event in current.events() {
            if let Event::Delivered { who, .. } = event {
                self.units.remove(&who.id);
            }
        }
        if !tick.is_multiple_of(rules.ticks_per_second) {
            return;
        }
        let crowd = world.resource::<Crowd>();
        self.units.retain(|&id, _| crowd.body(id).is_some());
        for body in crowd.bodies().iter().filter(|it| it.owner != Owner::NEUTRAL && !it.building) {
            let (id, at, worker) = (body.id, body.at, world.unit::<Worker>(body.id));
            let Some(order) = world.unit::<Orders>(id).map(|it| it.current.order) else { continue };
            let load = worker.and_then(|it| it.load);
            let effort = worker.map_or(0, |it| it.effort);
            let now = || Headway { tick, at, load, order, effort, reported: false };
            let last = self.units.entry(id).or_insert_with(now);
            let excused = match worker {
                Some(_) => excuses_worker(current, body, order, load),
                None => order != last.order || !is_marching(world, id, order),
            };
            if excused || last.load != load || effort > last.effort || !last.at.within(RUT, at) {
                *last = now();
            } else if tick - last.tick >= PATIENCE * rules.ticks_per_second && !last.reported {
                last.reported = true;
                if let Some(count) = &mut self.cut_off
                    && worker.is_some()
                    && load.map_or(order == Order::Stop, |load| !has_a_way(world, body, load))
                {
                    *count += 1;
                    continue;
                }
                let (kind, owner, cell) = (&rules[body.kind].id, body.owner.0, at.cell());
                self.reports.push(format!(
                    "tick {tick}: player {owner}'s {kind} {id} at {cell}, on {order:?}"
                ));
            }
        }
    }
}

fn excuses_worker(current: &Match, body: &Body, order: Order, load: Option<Load>) -> bool {
    let world = current.world();
    let has_never_worked = || current.players()[body.owner].score.gathered.total() == 0;
    match order {
        Order::Gather(_) | Order::Return => {
            load.is_some_and(|load| depots(world, body, load).next().is_none())
        }
        Order::Repair(_) => world.unit::<Motion>(body.id).is_some_and(|it| it.gait.at_work()),
        Order::Build { .. } | Order::Move(_) | Order::Board(_) => false,
        // An order that fails at once, again and again, leaves it idle most of the time.
        Order::Stop => has_never_worked() || !is_shut_in(world, body),
        _ => true,
    }
}

/// One that has lifted off is no building.
fn depots<'w>(world: &'w World, worker: &'w Body, load: Load) -> impl Iterator<Item = &'w Body> {
    world.resource::<Crowd>().buildings().filter(move |it| {
        it.owner == worker.owner
            && world.resource::<Rules>()[it.kind].accepts(load.resource)
            && world.unit::<Site>(it.id).is_none()
    })
}

/// Whether open ground joins it to a depot. The router is not asked, as it may be what is at fault.
fn has_a_way(world: &World, worker: &Body, load: Load) -> bool {
    let terrain = world.resource::<Terrain>();
    let doors: Vec<_> = depots(world, worker, load).map(|it| it.area().grown(1)).collect();
    let reach = terrain.tiles().width().max(terrain.tiles().height());
    let mut ground = terrain.flood(worker.realm, worker.at.cell(), reach).peekable();
    // On a fine relief it may stand in a cell that counts as built on, and then this cannot tell.
    ground.peek().is_none() || ground.any(|(cell, _)| doors.iter().any(|it| it.contains(cell)))
}

/// Whether it has somewhere to go, and nothing that should keep it.
fn is_marching(world: &World, id: SimId, order: Order) -> bool {
    matches!(order, Order::Move(_) | Order::AttackMove(_))
        && world.unit::<Attacker>(id).is_none_or(|it| it.target.is_none())
        && world.unit::<Stats>(id).is_some_and(|it| it.speed > 0 && !it.flags.stunned)
}

/// Whether buildings have closed round it.
fn is_shut_in(world: &World, worker: &Body) -> bool {
    let terrain = world.resource::<Terrain>();
    let nook: Vec<_> =
        terrain.flood(worker.realm, worker.at.cell(), NOOK as i32).take(NOOK).collect();
    let built = |cell| terrain.tiles().get(cell).is_some_and(|tile| tile.built);
    nook.len() < NOOK && nook.iter().any(|(cell, _)| cell.sides().into_iter().any(built))
}
