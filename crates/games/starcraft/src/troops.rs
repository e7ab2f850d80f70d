//! Small things that all parts of the game do with units, and what each unit is given at birth.

use bevy_ecs::prelude::*;
use muster_math::{Angle, CELL, Pos};
use muster_mechanics::{
    Event, Events, Hold, Order, Owner, Players, Position, Routes, Rules, Statuses, Unit, Units,
    Who, assign, exit, inflict, lift, relocate,
    rules::{Kind, StatusId, UpgradeId},
    spawn,
};
use muster_sim::{Dice, SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    costume::{self, Guise},
    ids::{status, unit::*},
    locomotion::Drive,
    powerups::Powerup,
    protoss::{battery::Battery, hangar::Hangar},
    sprite::{Sprites, direct},
    tables::{Tables, UnitRow, flag},
    terran::mines::Mine,
    weapons::{Gun, damage::Vitals},
    zerg::larvae::Nursery,
};

/// The spider mines that a vulture is built with.
const MINES: u8 = 3;

/// Mines, scarabs, or interceptors at home.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ammunition(pub u8);

pub(crate) trait Troops {
    fn now(&self) -> u32;
    fn kind_of(&self, id: SimId) -> Option<Kind>;
    fn row_of(&self, id: SimId) -> Option<&UnitRow>;
    fn has(&self, id: SimId, status: StatusId) -> bool;
    fn has_researched(&self, owner: Owner, upgrade: UpgradeId) -> bool;
    /// Gives or lifts a status, unless that would change nothing.
    fn set_status(&mut self, id: SimId, status: StatusId, on: bool);
    /// Replaces a unit's orders, unchecked.
    fn send(&mut self, id: SimId, order: Order);
    /// Starts an animation of a unit's body.
    fn play(&mut self, id: SimId, animation: u8) -> Option<()>;
    fn sound(&mut self, sound: u16, at: Pos);
    /// Plays a loose sprite over the units.
    fn flash(&mut self, sprite: u16, at: Pos);
}

impl Troops for World {
    fn now(&self) -> u32 {
        self.resource::<Tick>().0
    }

    fn kind_of(&self, id: SimId) -> Option<Kind> {
        self.unit::<Unit>(id).map(|unit| unit.kind)
    }

    fn row_of(&self, id: SimId) -> Option<&UnitRow> {
        Some(self.resource::<Tables>().unit(self.kind_of(id)?))
    }

    fn has(&self, id: SimId, status: StatusId) -> bool {
        holds(self.unit(id), status)
    }

    fn has_researched(&self, owner: Owner, upgrade: UpgradeId) -> bool {
        self.resource::<Players>().get(owner).is_some_and(|it| it.upgrades.contains(&upgrade))
    }

    fn set_status(&mut self, id: SimId, status: StatusId, on: bool) {
        match self.unit::<Unit>(id).filter(|_| self.has(id, status) != on) {
            Some(&Unit { owner, .. }) if on => inflict(self, id, status, owner),
            Some(_) => lift(self, id, status),
            None => {}
        }
    }

    fn send(&mut self, id: SimId, order: Order) {
        assign(self, id, order.into(), false);
    }

    fn play(&mut self, id: SimId, animation: u8) -> Option<()> {
        direct(self, id, |studio, tables, it| _ = studio.play(tables, &mut it.body, animation))
    }

    fn sound(&mut self, sound: u16, at: Pos) {
        self.resource_mut::<Sprites>().studio.sound(sound, at);
    }

    fn flash(&mut self, sprite: u16, at: Pos) {
        let tables = self.resource::<Tables>().clone();
        self.resource_mut::<Sprites>().studio.flash(&tables, sprite, at, 17);
    }
}

#[inline]
pub(crate) fn holds(statuses: Option<&Statuses>, status: StatusId) -> bool {
    statuses.is_some_and(|all| all.0.iter().any(|held| held.status == status))
}

/// The nearest point that is on the map.
pub(crate) fn on_map(world: &World, at: Pos) -> Pos {
    world.resource::<muster_mechanics::Terrain>().tiles().area().nearest_point(at)
}

/// The nearest place to a point where a kind can be.
pub(crate) fn footing(world: &World, kind: Kind, at: Pos) -> Pos {
    let (at, mover) = (on_map(world, at), world.resource::<Rules>()[kind].mover());
    world.resource::<Routes>().nearest_fit(mover, at).unwrap_or(at)
}

/// Spawns a finished unit that is at once ready for all that the game does with it.
pub(crate) fn raise(world: &mut World, unit: Unit, at: Pos) -> Option<SimId> {
    let id = spawn(world, unit, on_map(world, at))?;
    welcome(world, id);
    Some(id)
}

/// The shared mechanics spawn units too, and know nothing of this game's components.
pub(crate) fn welcome_newcomers(
    world: &mut World,
    new: &mut QueryState<&SimId, (With<Unit>, Without<Guise>)>,
) {
    for id in muster_mechanics::in_id_order(world, new) {
        welcome(world, id);
    }
}

pub(crate) fn welcome(world: &mut World, id: SimId) -> Option<()> {
    let (kind, row) = (world.kind_of(id)?, world.row_of(id)?.clone());
    if world.unit::<Guise>(id).is_some() {
        return None;
    }
    world.attach(id, (Guise::default(), Vitals::default(), Drive::default(), Gun::default()));
    let step = if row.direction < 32 {
        row.direction
    } else {
        world.resource_mut::<Dice>().below(32) as u8
    };
    world.unit_mut::<Position>(id).into_iter().for_each(|it| it.facing = Angle(8 * step));
    match kind {
        VULTURE | RAYNOR_VULTURE => world.attach(id, Ammunition(MINES)),
        REAVER | WARBRINGER => world.attach(id, Ammunition(0)),
        NUCLEAR_SILO => world.attach(id, Hold::default()),
        SHIELD_BATTERY => world.attach(id, Battery::default()),
        _ if row.is(flag::POWERUP) => world.attach(id, Powerup::default()),
        CARRIER | GANTRITHOR => world.attach(id, (Ammunition(0), Hangar::default())),
        HATCHERY | LAIR | HIVE => world.attach(id, Nursery::default()),
        SPIDER_MINE => world.attach(id, Mine::laid(world.now())),
        _ => {}
    }

    settle(world, id);
    costume::tend(world, id);
    Some(())
}

/// Keeps from moving or striking what by its kind, or by being underground, cannot.
pub(crate) fn settle(world: &mut World, id: SimId) -> Option<()> {
    let (kind, row) = (world.kind_of(id)?, world.row_of(id)?);
    let rooted = !row.is(flag::MOVES | flag::BUILDING) || is_scenery(kind);
    let burrowed = world.has(id, status::BURROWED);
    // Mines, scarabs and interceptors have weapons, but choose their targets in their own ways.
    let unarmed = matches!(kind, SPIDER_MINE | SCARAB | INTERCEPTOR)
        || burrowed != (kind == LURKER)
        || kind == BUNKER;
    world.set_status(id, status::ROOTED, rooted);
    world.set_status(id, status::DISARMED, unarmed);
    Some(())
}

/// The table calls these buildings, but they take up no ground.
pub(crate) fn is_scenery(kind: Kind) -> bool {
    (ZERG_MARKER..=PROTOSS_FLAG_BEACON).contains(&kind) || kind == START_LOCATION
}

/// Moves a unit to the nearest place where it can be, and says where that is.
pub fn teleport(world: &mut World, id: SimId, to: Pos) -> Option<Pos> {
    let kind = world.who(id)?.kind;
    let at = if world.resource::<Rules>()[kind].is_building() {
        on_map(world, to)
    } else {
        footing(world, kind, to)
    };
    relocate(world, id, at)
}

/// Lets all of a unit's passengers out beside a building, and says how many they were.
pub(crate) fn put_out(world: &mut World, carrier: SimId, beside: Who) -> usize {
    let passengers = world
        .unit_mut::<Hold>(carrier)
        .map_or(Vec::new(), |hold| std::mem::take(&mut hold.passengers));
    let rules = world.resource::<Rules>().clone();
    for (place, &id) in (0..).zip(&passengers) {
        let Some(kind) = world.kind_of(id) else { continue };
        let toward = beside.at + Pos::new((place - 2) * CELL, 2 * CELL);
        let door = exit(world, &rules[kind], rules[beside.kind].area_around(beside.at), toward);
        let at = door.unwrap_or_else(|| footing(world, kind, beside.at));
        world.attach(id, Position { at, facing: Angle::SOUTH });
        Events::report(world, Event::Landed(Who { id, kind, owner: beside.owner, at }));
    }
    passengers.len()
}
