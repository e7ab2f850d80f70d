//! What a unit has been told to do.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use muster_math::{Cell, Pos};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    Attacker, Caster, Gait, Hold, Motion, Units, Worker,
    rules::{AbilityId, Kind},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Stand by: make way for friends, and go for enemies that come close.
    #[default]
    Stop,
    /// Stay on the spot, and strike only what is in range.
    Hold,
    Move(Pos),
    AttackMove(Pos),
    /// Fight near a post and then return to it. Idle units take this order by themselves.
    Guard(Pos),
    /// Go back and forth between here and there, or round all the queued points.
    Patrol(Pos),
    Attack(SimId),
    Follow(SimId),
    Gather(Source),
    /// Deliver the load, then go back to work.
    Return,
    /// Found a building with its top left on a cell.
    Build {
        kind: Kind,
        at: Cell,
    },
    /// Mend a building or a machine, or work on a building site.
    Repair(SimId),
    Cast {
        ability: AbilityId,
        target: Target,
    },
    Board(SimId),
    /// Land the passengers where they can walk to a point.
    Unload(Pos),
    /// Fire at a point until told otherwise.
    AttackGround(Pos),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Deposit(SimId),
    Tree(Cell),
}

/// What was pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Ground(Pos),
    Unit(SimId),
}

impl Order {
    pub fn target(self) -> Option<Target> {
        use Order::*;
        match self {
            Stop | Hold | Return => None,
            Move(to) | AttackMove(to) | Guard(to) | Patrol(to) | Unload(to) | AttackGround(to) => {
                Some(Target::Ground(to))
            }
            Attack(id) | Follow(id) | Repair(id) | Board(id) | Gather(Source::Deposit(id)) => {
                Some(Target::Unit(id))
            }
            Gather(Source::Tree(at)) | Build { at, .. } => Some(Target::Ground(at.centre())),
            Cast { target, .. } => Some(target),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub order: Order,
    /// The middle of the formation, when a group was sent. All its members share one flow field.
    pub via: Option<Cell>,
}

impl From<Order> for Task {
    fn from(order: Order) -> Task {
        Task { order, via: None }
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Orders {
    pub current: Task,
    pub queue: VecDeque<Task>,
}

impl Orders {
    /// The longest queue.
    pub const LIMIT: usize = 32;

    pub fn is_idle(&self) -> bool {
        self.current.order == Order::Stop && self.queue.is_empty()
    }

    /// Goes on to the next order, or stands by.
    pub(crate) fn finish(&mut self, motion: &mut Motion) {
        self.current = self.queue.pop_front().unwrap_or_default();
        motion.halt();
    }

    /// Does something else first.
    pub(crate) fn interrupt(&mut self, motion: &mut Motion, order: Order) {
        let resumed = std::mem::replace(&mut self.current, order.into());
        if resumed.order != Order::Stop {
            self.queue.push_front(resumed);
        }
        motion.halt();
    }
}

/// Gives one unit a task, unchecked.
pub fn assign(world: &mut World, id: SimId, task: Task, queued: bool) -> Option<()> {
    let here = world.who(id)?.at;
    let inside = world.unit::<Motion>(id)?.gait == Gait::Inside;
    let orders = world.unit_mut::<Orders>(id)?;
    // A builder does not leave the site that it has entered. The order waits until it is out.
    let committed = inside && matches!(orders.current.order, Order::Repair(_));
    if committed && !queued {
        orders.queue.clear();
    }
    let queued = queued || committed;
    // Orders that never end by themselves do not hold up a queue.
    let endless = matches!(orders.current.order, Order::Stop | Order::Hold | Order::Guard(_));
    if queued && !(endless && orders.queue.is_empty()) {
        if orders.queue.len() < Orders::LIMIT {
            orders.queue.push_back(task);
        }
        return Some(());
    }
    orders.queue.clear();
    if matches!(task.order, Order::Patrol(_)) {
        orders.queue.push_back(Order::Patrol(here).into());
    }
    // Clicking again must not restart a swing or a load.
    if std::mem::replace(&mut orders.current, task) == task {
        return Some(());
    }
    world.unit_mut::<Motion>(id)?.halt();
    if let Some(attacker) = world.unit_mut::<Attacker>(id) {
        attacker.interrupt(task.order);
    }
    if let Some(worker) = world.unit_mut::<Worker>(id) {
        worker.interrupt(task.order);
    }
    if let Some(caster) = world.unit_mut::<Caster>(id) {
        caster.windup = 0;
    }
    if let Some(hold) = world.unit_mut::<Hold>(id) {
        hold.landing = None;
    }
    Some(())
}

/// Ends a unit's order, and lets it go on to the next.
pub fn finish_order(world: &mut World, id: SimId) {
    change_orders(world, id, |orders, motion| orders.finish(motion));
}

/// Makes a unit do something else first, unchecked.
pub fn interject(world: &mut World, id: SimId, order: Order) {
    change_orders(world, id, |orders, motion| orders.interrupt(motion, order));
    world.unit_mut::<Attacker>(id).into_iter().for_each(|it| it.interrupt(order));
}

fn change_orders(world: &mut World, id: SimId, change: impl FnOnce(&mut Orders, &mut Motion)) {
    if let Some(mut unit) = world.unit_entity(id)
        && let Ok((mut orders, mut motion)) =
            unit.get_components_mut::<(&mut Orders, &mut Motion)>()
    {
        change(&mut orders, &mut motion);
    }
}
