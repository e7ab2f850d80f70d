//! Work at a deposit.

use std::cmp::Reverse;

use muster_math::CELL;
use muster_sim::SimId;

use super::{Claims, Countryside, Shift, may_work};
use crate::{
    Body, Gait,
    economy::{Errand, approach},
};

/// How far a worker looks for another deposit.
const NEXT_DEPOSIT: i32 = 12 * CELL;
/// How far it goes from a deposit that is taken.
const SPILL: i32 = 6 * CELL;

impl Shift<'_> {
    /// Works a deposit, and returns the one to work next.
    pub(super) fn mine(
        &mut self,
        land: &mut Countryside,
        claims: &mut Claims,
        id: SimId,
    ) -> Option<SimId> {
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
}
