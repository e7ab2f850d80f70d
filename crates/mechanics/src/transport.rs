//! Boarding, carrying and landing.

use bevy_ecs::prelude::*;
use muster_map::MAX_SIDE;
use muster_math::{Angle, Area, CELL, Cell, Pos};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Event, Events, Gait, Goal, Motion, Order, Orders, Position, Refusal, Routes, Rules, Terrain,
    Unit, Units, Who, can_obey,
    order::{assign, finish_order},
    rules::Realm,
};

/// The widest gap that a passenger steps across.
const GANGPLANK: i32 = 2 * CELL;
/// Ticks between two passengers going ashore, and between two hails of a carrier.
const PACE: u32 = 6;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hold {
    pub passengers: Vec<SimId>,
    pub(crate) landing: Option<Landing>,
}

/// Two cells side by side, one for the carrier and one for its passengers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Landing {
    berth: Cell,
    shore: Cell,
}

impl Hold {
    /// How many more cells' worth of passengers a carrier takes.
    pub fn room(world: &World, carrier: SimId) -> i32 {
        let def = |id| world.unit::<Unit>(id).map(|unit| &world.resource::<Rules>()[unit.kind]);
        let aboard = world.unit::<Hold>(carrier).into_iter().flat_map(|hold| &hold.passengers);
        let used: i32 = aboard.filter_map(|&id| def(id)).map(|def| def.room_taken()).sum();
        def(carrier).map_or(0, |def| i32::from(def.hold)) - used
    }
}

pub(crate) fn ferry(
    world: &mut World,
    carriers: &mut QueryState<(), With<Hold>>,
    units: &mut QueryState<(&SimId, &Orders), With<Position>>,
) {
    let any_carrier = carriers.iter(world).next().is_some();
    let mut jobs = Vec::new();
    // With no carrier left, stranded boarders can wait a moment to be told.
    if any_carrier || world.resource::<Tick>().every(64) {
        let all = units.iter(world).map(|(&id, orders)| (id, orders.current.order));
        jobs.extend(all.filter(|(_, order)| matches!(order, Order::Board(_) | Order::Unload(_))));
    }
    jobs.sort_unstable_by_key(|&(id, _)| id);
    let rules = world.resource::<Rules>().clone();
    for (id, order) in jobs {
        let Some(who) = world.who(id) else { continue };
        let done = match order {
            Order::Board(carrier) => board(world, &rules, who, carrier),
            Order::Unload(at) => unload(world, &rules, who, at),
            _ => continue,
        };
        if let Err(why) = done {
            Events::report(world, Event::Refused { owner: who.owner, why });
        }
        if done != Ok(false) {
            world.unit_mut::<Hold>(id).into_iter().for_each(|hold| hold.landing = None);
            finish_order(world, id);
        }
    }
}

/// Says whether the order is over, as does [`unload`].
fn board(world: &mut World, rules: &Rules, who: Who, carrier: SimId) -> Result<bool, Refusal> {
    can_obey(world, who.id, Order::Board(carrier))?;
    let ship = world.who(carrier).ok_or(Refusal::BadTarget)?;
    let (def, ship_def) = (&rules[who.kind], &rules[ship.kind]);
    if who.at.within(def.radius() + ship_def.radius() + GANGPLANK, ship.at) {
        assign(world, who.id, Order::Stop.into(), false);
        world.detach::<Position>(who.id);
        world.unit_mut::<Hold>(carrier).ok_or(Refusal::BadTarget)?.passengers.push(who.id);
        Events::report(world, Event::Boarded(who));
        return Ok(true);
    }
    let idle = world.unit::<Orders>(carrier).is_some_and(Orders::is_idle);
    let quay = ship_def.area_around(ship.at).grown(1);
    if idle
        && world.resource::<Tick>().turn_of(who.id, PACE)
        && !world.resource_mut::<Routes>().reachable(def.mover(), who.at, quay)
    {
        let landing = find_landing(world, rules, ship, who.at).ok_or(Refusal::Unreachable)?;
        let berth = world.resource_mut::<Routes>().nearest_reachable(
            ship_def.mover(),
            ship.at,
            landing.berth.centre(),
        );
        assign(world, carrier, Order::Move(berth).into(), false);
    }
    let motion = world.unit_mut::<Motion>(who.id).ok_or(Refusal::Unable)?;
    // Whoever has come as close as it can sets off again only when the carrier has moved.
    motion.seek(Goal::beside(quay), Gait::Slipping);
    Ok(false)
}

fn unload(world: &mut World, rules: &Rules, ship: Who, at: Pos) -> Result<bool, Refusal> {
    let hold = world.unit::<Hold>(ship.id).ok_or(Refusal::Unable)?;
    let (Some(&passenger), landing) = (hold.passengers.last(), hold.landing) else {
        return Ok(true);
    };
    let landing =
        landing.or_else(|| find_landing(world, rules, ship, at)).ok_or(Refusal::Unreachable)?;
    world.unit_mut::<Hold>(ship.id).ok_or(Refusal::Unable)?.landing = Some(landing);

    let motion = world.unit_mut::<Motion>(ship.id).ok_or(Refusal::Unable)?;
    let reach = rules[ship.kind].radius() + GANGPLANK;
    if !ship
        .at
        .within(if motion.arrived() { reach + 2 * CELL } else { reach }, landing.shore.centre())
    {
        motion.seek(Goal::at(landing.berth.centre()), Gait::Marching);
        return if motion.arrived() { Err(Refusal::Unreachable) } else { Ok(false) };
    }
    if !motion.arrived() {
        motion.stand(Gait::Planted);
    }
    if !world.resource::<Tick>().turn_of(ship.id, PACE) {
        return Ok(false);
    }
    let unit = *world.unit::<Unit>(passenger).ok_or(Refusal::Unable)?;
    let ashore =
        world.resource::<Routes>().nearest_fit(rules[unit.kind].mover(), landing.shore.centre());
    let ashore = ashore
        .filter(|place| place.within(3 * CELL, landing.shore.centre()))
        .ok_or(Refusal::Blocked)?;
    world.attach(passenger, Position { at: ashore, facing: Angle::of(ashore - ship.at) });
    world.unit_mut::<Hold>(ship.id).ok_or(Refusal::Unable)?.passengers.pop();
    Events::report(world, Event::Landed(Who::new(passenger, unit, ashore)));
    Ok(false)
}

/// The place where a carrier can touch land that is the shortest walk from a point.
fn find_landing(world: &mut World, rules: &Rules, ship: Who, near: Pos) -> Option<Landing> {
    let def = &rules[ship.kind];
    world.resource_scope(|world, mut routes: Mut<Routes>| {
        let terrain = world.resource::<Terrain>();
        let mut rings = (0..MAX_SIDE).flat_map(|ring| Area::of(near.cell()).grown(ring).rim());
        let start = rings.find(|&cell| terrain.open_to(Realm::Land, cell))?;
        terrain.flood(Realm::Land, start, MAX_SIDE).find_map(|(shore, _)| {
            let afloat = |&cell: &Cell| {
                terrain.open_to(def.realm, cell)
                    && routes.reachable(def.mover(), ship.at, Area::of(cell))
            };
            shore.sides().into_iter().find(afloat).map(|berth| Landing { berth, shore })
        })
    })
}
