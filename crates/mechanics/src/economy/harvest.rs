//! The endless round of a worker: source, depot, source.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use bevy_ecs::{prelude::*, system::SystemParam};
use muster_math::{Area, CELL, Cell, Pos};
use muster_sim::{Ids, SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{Errand, Load, Worker, approach};
use crate::{
    Body, Census, Crowd, Event, Events, Gait, Memory, Motion, Order, Orders, Owner, Players,
    Position, Routes, Rules, Sight, Site, Source, Stats, Stock, Terrain, Unit, Who,
    death::Fallen,
    rules::{Realm, ResourceId, UnitDef},
};

/// How far a worker looks for another tree or deposit, in cells.
const SEARCH: i32 = 40;
const NEXT_DEPOSIT: i32 = 12 * CELL;
/// How far it goes from a deposit that is taken.
const SPILL: i32 = 6 * CELL;
/// How many steps further it goes for a tree of its own.
const DETOUR: i32 = 4;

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

    /// Works a deposit, and returns the one to work next.
    fn mine(&mut self, land: &mut Countryside, claims: &mut Claims, id: SimId) -> Option<SimId> {
        let body = land.crowd.body(id).filter(|_| land.ids.entity(id).is_some());
        let Some(body) = body else { return self.another_deposit(land, id) };
        let def = self.rules[body.kind].deposit.as_ref()?;
        match approach(self.def, self.who.at, self.motion, body.area()) {
            Errand::There => self.position.face(body.at),
            Errand::OnTheWay => return Some(id),
            Errand::Unreachable => return None,
        }
        if def.spills && self.worker.effort == 0 {
            let taken = |id| claims.miners.get(&id).is_some_and(|&count| count >= def.slots.into());
            let free = |other: &&Body| {
                !taken(other.id)
                    && self.rules[other.kind]
                        .deposit
                        .iter()
                        .any(|it| it.spills && *it.resource == *def.resource)
            };
            let others = land.crowd.near(self.who.at, SPILL).filter(|_| taken(id)).filter(free);
            let mover = self.def.mover();
            let others = others
                .filter(|other| land.routes.reachable(mover, self.who.at, other.area().grown(1)));
            let chosen = others
                .min_by_key(|other| other.at.distance(self.who.at))
                .map_or(id, |other| other.id);
            *claims.miners.entry(chosen).or_default() += 1;
            if chosen != id {
                return Some(chosen);
            }
        }
        if self.def.gathering(*def.resource)?.inside {
            self.motion.stand(Gait::Inside);
        }
        let (slots, present) = (u32::from(def.slots), claims.miners.get(&id).copied().unwrap_or(1));
        let pace = if self.rules.policy.miners_queue {
            let queue =
                (id, Reverse(u32::MAX), SimId(0))..(id, Reverse(self.worker.effort), self.who.id);
            // The least of effort keeps its place in the queue.
            if claims.queues.range(queue).nth(slots.max(1) as usize - 1).is_none() {
                100
            } else {
                1
            }
        } else {
            (100 * slots / present).clamp(1, 100)
        };
        if let Some(wanted) = self.toil(*def.resource, pace) {
            let mut deposit = land.deposits.get_mut(land.ids.entity(id)?).ok()?;
            let taken = deposit.left.min(wanted.into());
            deposit.left -= taken;
            if deposit.left == 0 && def.dregs == 0 {
                land.fallen.0.push((id, None));
            }
            self.pick_up(*def.resource, (taken as u16).max(def.dregs));
        }
        Some(id)
    }

    fn another_deposit(&self, land: &Countryside, spent: SimId) -> Option<SimId> {
        let vision = land.sight.of(&land.players, self.who.owner);
        let workable = land.crowd.near(self.who.at, NEXT_DEPOSIT).filter(|body| {
            body.id != spent
                && may_work(self.def, self.who.owner, &self.rules[body.kind], body.owner)
                && land.is_finished(body.id)
                && vision.explored(body.at.cell())
        });
        workable.min_by_key(|body| body.at.distance(self.who.at)).map(|body| body.id)
    }

    /// Works a tree, and returns the one to work next.
    fn fell(&mut self, land: &mut Countryside, claims: &mut Claims, tree: Cell) -> Option<Cell> {
        let errand = approach(self.def, self.who.at, self.motion, Area::of(tree));
        // Only on the spot does it find out that its tree is gone or taken.
        let close = self.who.at.within(3 * CELL, tree.centre());
        let shared = claims.trees.get(&tree) != Some(&self.who.id)
            && errand == Errand::OnTheWay
            && land.tick.turn_of(self.who.id, 8);
        if errand == Errand::Unreachable || close && (shared || land.terrain.wood(tree) == 0) {
            let next = self.nearest_tree(&land.terrain, claims)?;
            claims.trees.entry(next).or_insert(self.who.id);
            if errand == Errand::Unreachable {
                self.motion.halt();
            }
            return Some(next);
        }
        if errand == Errand::There {
            self.position.face(tree.centre());
            let resource = *self.rules.forest.resource;
            if let Some(wanted) = self.toil(resource, self.stats.felling_percent.into()) {
                if self.def.gathers_in_place {
                    self.pick_up(resource, wanted);
                    return Some(tree);
                }
                land.memory.keep(&land.sight, &land.players, tree, land.terrain.tiles()[tree]);
                let taken = land.terrain.cut(&mut land.routes, tree, wanted);
                self.pick_up(resource, taken);
            }
        }
        Some(tree)
    }

    fn nearest_tree(&self, terrain: &Terrain, claims: &Claims) -> Option<Cell> {
        let walk = terrain.flood(Realm::Land, self.who.at.cell(), SEARCH);
        let mut trees = walk
            .flat_map(|(cell, steps)| cell.sides().map(|side| (side, steps)))
            .filter(|&(cell, _)| terrain.wood(cell) > 0)
            .peekable();
        let &(nearest, least) = trees.peek()?;
        let free = |cell: &Cell| claims.trees.get(cell).is_none_or(|&id| id == self.who.id);
        let mut close =
            trees.take_while(|&(_, steps)| steps <= least + DETOUR).map(|(cell, _)| cell);
        close.find(free).or(Some(nearest))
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

    /// Takes the load toward a depot, and says whether it has been handed over.
    fn deliver(&mut self, land: &mut Countryside) -> bool {
        let Some(load) = self.worker.load else { return true };
        if self.worker.depot.and_then(|id| land.crowd.body(id)).is_none() {
            self.worker.depot = self.nearest_depot(land, load.resource, self.who.at);
        }
        let Some(depot) = self.worker.depot.and_then(|id| land.crowd.body(id)) else {
            self.motion.halt();
            return false;
        };
        match approach(self.def, self.who.at, self.motion, depot.area()) {
            Errand::OnTheWay => return false,
            Errand::Unreachable => {
                self.worker.depot = None;
                self.motion.halt();
                return false;
            }
            Errand::There => self.motion.stand(Gait::Slipping),
        }
        let unloading = self.def.gathering(load.resource).map_or(0, |gather| gather.unloading);
        self.worker.effort += 100;
        if self.worker.effort < 100 * u32::from(unloading) {
            self.motion.stand(Gait::Inside);
            return false;
        }
        self.hand_in(land, load);
        true
    }

    fn hand_in(&mut self, land: &mut Countryside, load: Load) {
        let percent = 100 + land.census[self.who.owner].bonus(self.rules, load.resource);
        let load = Stock::of(load.resource, load.amount.into()).scaled(percent, 100);
        let player = &mut land.players[self.who.owner];
        player.stock += load;
        player.score.gathered += load;
        land.events.0.push(Event::Delivered { who: self.who, load });
        (self.worker.load, self.worker.effort) = (None, 0);
    }

    fn nearest_depot(
        &self,
        land: &mut Countryside,
        resource: ResourceId,
        from: Pos,
    ) -> Option<SimId> {
        let mut depots: Vec<_> = land.crowd.buildings().collect();
        depots.retain(|body| {
            body.owner == self.who.owner
                && self.rules[body.kind].accepts(resource)
                && land.is_finished(body.id)
        });
        depots.sort_by_key(|body| body.offset_from(from).0.length_squared());
        let mover = self.def.mover();
        let depot =
            depots.iter().find(|body| land.routes.reachable(mover, from, body.area().grown(1)));
        depot.map(|body| body.id)
    }
}
