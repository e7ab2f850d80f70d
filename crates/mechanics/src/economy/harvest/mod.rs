//! The endless round of a worker: source, depot, source.

mod carrying;
mod felling;
mod mining;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use bevy_ecs::{prelude::*, system::SystemParam};
use muster_math::Cell;
use muster_sim::{Ids, SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{Load, Worker};
use crate::{
    Census, Crowd, Events, Memory, Motion, Order, Orders, Owner, Players, Position, Routes, Rules,
    Sight, Site, Source, Stats, Terrain, Unit, Who,
    death::Fallen,
    rules::{ResourceId, UnitDef},
};

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Deposit {
    pub left: u32,
}

/// Whether a worker may gather from a finished building.
pub(crate) fn may_work(worker: &UnitDef, owner: Owner, source: &UnitDef, holder: Owner) -> bool {
    (holder == owner || holder == Owner::NEUTRAL) && worker.can_work(source)
}

#[derive(SystemParam)]
pub(crate) struct Countryside<'w, 's> {
    tick: Res<'w, Tick>,
    ids: Res<'w, Ids>,
    crowd: Res<'w, Crowd>,
    sight: Res<'w, Sight>,
    census: Res<'w, Census>,
    terrain: ResMut<'w, Terrain>,
    routes: ResMut<'w, Routes>,
    memory: ResMut<'w, Memory>,
    players: ResMut<'w, Players>,
    events: ResMut<'w, Events>,
    fallen: ResMut<'w, Fallen>,
    deposits: Query<'w, 's, &'static mut Deposit>,
    sites: Query<'w, 's, (), With<Site>>,
}

impl Countryside<'_, '_> {
    fn is_finished(&self, id: SimId) -> bool {
        self.ids.entity(id).is_some_and(|entity| !self.sites.contains(entity))
    }
}

/// One worker's turn.
struct Shift<'a> {
    who: Who,
    rules: &'a Rules,
    def: &'a UnitDef,
    stats: &'a Stats,
    position: &'a mut Position,
    worker: &'a mut Worker,
    orders: &'a mut Orders,
    motion: &'a mut Motion,
}

/// Who works where.
#[derive(Default)]
struct Claims {
    miners: BTreeMap<SimId, u32>,
    /// Where miners queue: each deposit's, those who have been there longest first.
    queues: BTreeSet<(SimId, Reverse<u32>, SimId)>,
    trees: BTreeMap<Cell, SimId>,
}

pub(crate) fn harvest(
    rules: Res<Rules>,
    mut land: Countryside,
    mut workers: Query<(
        &SimId,
        &Unit,
        &Stats,
        &mut Position,
        &mut Worker,
        &mut Orders,
        &mut Motion,
    )>,
) {
    let mut shifts = Vec::new();
    for (&id, &unit, stats, position, worker, orders, motion) in &mut workers {
        if matches!(orders.current.order, Order::Gather(_) | Order::Return) && !stats.flags.stunned
        {
            shifts.push(Shift {
                who: Who::new(id, unit, position.at),
                rules: &rules,
                def: &rules[unit.kind],
                stats,
                position: position.into_inner(),
                worker: worker.into_inner(),
                orders: orders.into_inner(),
                motion: motion.into_inner(),
            });
        }
    }
    shifts.sort_unstable_by_key(|shift| shift.who.id);
    let mut claims = Claims::default();
    for shift in &shifts {
        match shift.orders.current.order {
            Order::Gather(Source::Tree(cell)) => {
                _ = claims.trees.entry(cell).or_insert(shift.who.id)
            }
            Order::Gather(Source::Deposit(id)) if shift.motion.gait.at_work() => {
                *claims.miners.entry(id).or_default() += 1;
                if rules.policy.miners_queue {
                    claims.queues.insert((id, Reverse(shift.worker.effort), shift.who.id));
                }
            }
            _ => {}
        }
    }
    shifts.iter_mut().for_each(|shift| shift.work(&mut land, &mut claims));
}

impl Shift<'_> {
    fn work(&mut self, land: &mut Countryside, claims: &mut Claims) {
        let Order::Gather(source) = self.orders.current.order else {
            if self.worker.load.is_none() || self.deliver(land) {
                self.worker.finish(self.orders, self.motion);
            }
            return;
        };
        self.worker.source = Some(source);
        if self.worker.load.is_some() {
            if self.deliver(land) && !self.orders.queue.is_empty() {
                self.orders.finish(self.motion);
            }
            return;
        }
        let next = match source {
            Source::Deposit(id) => self.mine(land, claims, id).map(Source::Deposit),
            Source::Tree(cell) => self.fell(land, claims, cell).map(Source::Tree),
        };
        self.worker.source = next;
        if let Some(load) = self.worker.load.filter(|_| self.def.gathers_in_place) {
            self.hand_in(land, load);
        }
        match next {
            Some(next) if next == source => {}
            Some(next) => {
                self.orders.current = Order::Gather(next).into();
                self.motion.halt();
            }
            None => self.orders.finish(self.motion),
        }
    }

    /// Works for a tick, and returns the size of a load once one is due.
    fn toil(&mut self, resource: ResourceId, percent: u32) -> Option<u16> {
        let gather = self.def.gathering(resource)?;
        self.worker.effort += percent;
        let more = if resource == *self.rules.forest.resource { self.stats.wood } else { 0 };
        let (time, more) = (u32::from(gather.time), u16::from(more));
        let time = time + time * u32::from(more) / u32::from(gather.load.max(1));
        (self.worker.effort >= 100 * time).then_some(gather.load.saturating_add(more))
    }

    fn pick_up(&mut self, resource: ResourceId, amount: u16) {
        self.worker.load = (amount > 0).then_some(Load { resource, amount });
        (self.worker.effort, self.worker.depot) = (0, None);
        if !self.def.gathers_in_place {
            self.motion.halt();
        }
    }
}
