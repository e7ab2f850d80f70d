//! Gathering, building and producing.

pub(crate) mod construction;
pub(crate) mod cover;
pub(crate) mod doors;
pub(crate) mod harvest;
pub(crate) mod morph;
pub(crate) mod placement;
pub(crate) mod production;
pub(crate) mod site;

use bevy_ecs::prelude::*;
use muster_math::{Area, CELL, Pos};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use crate::{
    Gait, Goal, Motion, Order, Orders, Source,
    rules::{ResourceId, UnitDef},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Load {
    pub resource: ResourceId,
    pub amount: u16,
}

/// A worker is at work, and not on its way, while its gait is [`Gait::at_work`].
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Worker {
    pub load: Option<Load>,
    /// Where it gathered last. It goes back there after a delivery or a building job.
    pub source: Option<Source>,
    /// In hundredths of a tick of work.
    pub effort: u32,
    depot: Option<SimId>,
}

impl Worker {
    pub(crate) fn interrupt(&mut self, by: Order) {
        (self.effort, self.depot) = (0, None);
        if !matches!(by, Order::Return | Order::Build { .. } | Order::Repair(_)) {
            self.source = None;
        }
    }

    /// Ends a job, and goes back to gathering if there is nothing else to do.
    fn finish(&mut self, orders: &mut Orders, motion: &mut Motion) {
        self.effort = 0;
        orders.finish(motion);
        if let Some(source) = self.source.filter(|_| orders.is_idle()) {
            orders.current = Order::Gather(source).into();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    There,
    OnTheWay,
    Unreachable,
}

/// Walks a worker up to some cells, and sets it to work when it touches them.
fn approach(def: &UnitDef, at: Pos, motion: &mut Motion, area: Area) -> Errand {
    // Once there it may be jostled a little without having to come back.
    let settled =
        motion.gait.at_work() || motion.goal == Some(Goal::beside(area)) && motion.arrived();
    let reach = def.radius() + if settled { CELL * 3 / 4 } else { CELL / 8 };
    if at.within(reach, area.nearest_point(at)) {
        motion.stand(Gait::Toiling);
        return Errand::There;
    }
    motion.seek(Goal::beside(area), Gait::Slipping);
    if motion.arrived() { Errand::Unreachable } else { Errand::OnTheWay }
}
