//! Bringing a load home.

use muster_math::Pos;
use muster_sim::SimId;

use super::{Countryside, Shift};
use crate::{
    Event, Gait, Stock,
    economy::{Errand, Load, approach},
    rules::ResourceId,
};

impl Shift<'_> {
    /// Takes the load toward a depot, and says whether it has been handed over.
    pub(super) fn deliver(&mut self, land: &mut Countryside) -> bool {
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

    pub(super) fn hand_in(&mut self, land: &mut Countryside, load: Load) {
        (self.worker.load, self.worker.effort) = (None, 0);
        // A script may set a worker of nobody's to work.
        let Some(player) = land.players.get_mut(self.who.owner) else { return };
        let percent = 100 + land.census[self.who.owner].bonus(self.rules, load.resource);
        let load = Stock::of(load.resource, load.amount.into()).scaled(percent, 100);
        player.stock += load;
        player.score.gathered += load;
        land.events.0.push(Event::Delivered { who: self.who, load });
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
