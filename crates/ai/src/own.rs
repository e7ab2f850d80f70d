//! One of the player's own units, as it is in one turn.

use std::cell::Cell as Shared;

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{
    Attacker, Body, Health, Item, Motion, Order, Orders, Owner, Producer, Rules, Site, Stats, Task,
    Who, Worker,
    rules::{Kind, UnitDef},
};
use muster_sim::{Ids, SimId};

use crate::{Sentry, lore::Lore, role::Role};

/// A unit that is on its way to within this of a place needs no new order to go there.
const NEAR_ENOUGH: i32 = 3 * CELL;

/// One of the player's own units or buildings. Passengers are not among them.
pub(crate) struct Own<'w> {
    pub id: SimId,
    owner: Owner,
    pub kind: Kind,
    pub at: Pos,
    pub def: &'w UnitDef,
    pub role: Role,
    pub task: Task,
    pub health: Health,
    pub finished: bool,
    pub entity: EntityRef<'w>,
    /// It has its job for this turn.
    taken: Shared<bool>,
}

impl<'w> Own<'w> {
    /// None for one that is not the computer's to command.
    pub fn new(
        world: &'w World,
        rules: &'w Rules,
        lore: &Lore,
        ids: &Ids,
        body: &Body,
    ) -> Option<Own<'w>> {
        let entity =
            Some(world.entity(ids.entity(body.id)?)).filter(|it| !it.contains::<Sentry>())?;
        let task = entity.get::<Orders>()?.current;
        let role = match lore.role(body.kind) {
            _ if rules[body.kind].militant && matches!(task.order, Order::Gather(_)) => {
                Role::Feller
            }
            Role::Melee if lore.counsel.is_some_and(|it| (it.is_levied)(world, body.id)) => {
                Role::Levy
            }
            role => role,
        };
        Some(Own {
            id: body.id,
            owner: body.owner,
            kind: body.kind,
            at: body.at,
            def: &rules[body.kind],
            role,
            task,
            health: *entity.get::<Health>()?,
            finished: !body.building || !entity.contains::<Site>(),
            entity,
            taken: Shared::new(false),
        })
    }

    pub fn who(&self) -> Who {
        Who { id: self.id, kind: self.kind, owner: self.owner, at: self.at }
    }

    pub fn area(&self) -> Area {
        self.def.area_around(self.at)
    }

    pub fn is_idle(&self) -> bool {
        self.task.order == Order::Stop
    }

    pub fn is_free(&self) -> bool {
        !self.taken.get()
    }

    pub fn take(&self) {
        self.taken.set(true);
    }

    pub fn is_laden(&self) -> bool {
        self.entity.get::<Worker>().is_some_and(|worker| worker.load.is_some())
    }

    /// It is gathering or building, and not on its way to.
    pub fn is_at_work(&self) -> bool {
        self.entity.get::<Motion>().is_some_and(|motion| motion.gait.at_work())
    }

    pub fn health_percent(&self) -> i32 {
        let full = self.entity.get::<Stats>().map_or(1, |stats| stats.health.max(1));
        (100 * i64::from(self.health.now) / i64::from(full)) as i32
    }

    /// Whom it is fighting.
    pub fn quarry(&self) -> Option<SimId> {
        self.entity.get::<Attacker>()?.target
    }

    pub fn queue(&self) -> impl Iterator<Item = Item> {
        self.entity.get::<Producer>().into_iter().flat_map(|it| it.queue.iter().copied())
    }

    /// From its centre to the furthest cell that it can strike, in cells.
    pub fn reach(&self) -> i32 {
        self.def.weapon.as_ref().map_or(1, |weapon| (i32::from(weapon.range) / CELL).max(1))
    }

    pub fn obeys(&self, order: Order) -> bool {
        match (self.task.order, order) {
            (Order::Move(spot), Order::Move(to))
            | (Order::AttackMove(spot), Order::AttackMove(to)) => {
                self.task.via.map_or(spot, Cell::centre).within(NEAR_ENOUGH, to)
            }
            (current, _) => current == order,
        }
    }
}
