//! Buildings that have been decided on but not yet founded.

use std::collections::BTreeMap;

use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{Order, Refusal, Rules, Source, check_site, rules::Kind};
use muster_sim::SimId;
use serde::{Deserialize, Serialize};

use super::siting::{Plot, Surveyor};
use crate::{
    role::Role,
    turn::{Own, Turn, builds},
};

/// Seconds before an errand is given up, and before its site is tried again.
const PATIENCE: u32 = 120;
/// Seconds before a building for which there was no room is tried again.
const RETRY_TIME: u32 = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Errand {
    pub kind: Kind,
    pub at: Cell,
    worker: SimId,
    since: u32,
    /// The worker has been told to build, and not only to go and look.
    ordered: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Works {
    pub errands: Vec<Errand>,
    /// When each site was last tried.
    tried: BTreeMap<Cell, u32>,
    /// When each kind last found no room.
    crowded_out: BTreeMap<Kind, u32>,
    /// Ground that is being made fit for such a kind, and since when.
    clearings: Vec<(Kind, Area, u32)>,
}

impl Works {
    pub fn run_errands(&mut self, turn: &Turn) {
        self.errands.retain_mut(|errand| errand.run(turn).is_some());
        self.tried.retain(|_, then| turn.now < *then + PATIENCE);
        self.clearings.retain(|&(.., since)| turn.now < since + 2 * PATIENCE);
    }

    /// Sends a worker to found a building, and says whether there was a worker and a site.
    pub fn found(&mut self, turn: &Turn, kind: Kind, plot: Plot) -> bool {
        let planned = self.errands.iter().map(|it| (it.kind, turn.rules[it.kind].area_from(it.at)));
        let kept = self.clearings.iter().map(|&(kind, area, _)| (kind, area));
        let planned = planned.chain(kept.filter(|&(other, _)| other != kind)).collect();
        let accessible = |&site: &Area| {
            turn.own.iter().any(|it| builds(it.def, kind) && turn.comes_to(it, site))
        };
        let surveyor = Surveyor::new(turn, kind, planned, &self.tried);
        let Some(site) = surveyor.site(plot).filter(accessible) else {
            let tameable = turn.lore.wood.is_some() || turn.rules[kind].needs_cover;
            // A first base is worth a clearing of any length, so its own lasts until it is bare.
            let first = turn.base() == Some(kind)
                && turn.all(Role::Base).next().is_none()
                && turn.all(Role::Camp).next().is_some();
            if let Some(area) = self.clearing(kind).filter(|_| first) {
                let unfinished = area.cells().any(|cell| turn.is_wooded(cell));
                self.clearings.retain(|&(other, ..)| other != kind);
                self.clearings.extend(unfinished.then_some((kind, area, turn.now)));
            }
            if (first || matches!(plot, Plot::Town)) && tameable && self.clearing(kind).is_none() {
                self.clearings.extend(surveyor.clearing().map(|area| (kind, area, turn.now)));
            }
            self.crowded_out.insert(kind, turn.now);
            return false;
        };
        let Some(worker) = spare_worker(turn, site, |it| builds(it.def, kind)) else {
            return false;
        };
        let (at, since) = (site.min, turn.now);
        let mut errand = Errand { kind, at, worker: worker.id, since, ordered: false };
        self.tried.insert(at, turn.now);
        self.crowded_out.remove(&kind);
        self.clearings.retain(|&(other, ..)| other != kind);
        self.errands.extend(errand.run(turn).map(|()| errand));
        true
    }

    pub fn lacks_room_for(&self, turn: &Turn, kind: Kind) -> bool {
        self.crowded_out.get(&kind).is_some_and(|then| turn.now < then + RETRY_TIME)
    }

    pub fn was_crowded_out(&self, kind: Kind) -> bool {
        self.crowded_out.contains_key(&kind)
    }

    pub fn clearing(&self, kind: Kind) -> Option<Area> {
        self.clearings.iter().find(|&&(other, ..)| other == kind).map(|&(_, area, _)| area)
    }

    /// The trees that stand where something is to be built.
    pub fn trees_in_the_way(&self, turn: &Turn) -> impl Iterator<Item = Cell> {
        let cells = self.clearings.iter().flat_map(|(_, area, _)| area.cells());
        cells.filter(|&cell| turn.is_wooded(cell))
    }

    pub fn plans(&self, rules: &Rules) -> impl Iterator<Item = (Pos, String)> {
        self.errands.iter().map(|errand| {
            let def = &rules[errand.kind];
            (def.area_from(errand.at).centre(), format!("build {}", def.name))
        })
    }
}

impl Errand {
    /// Returns `None` once it is over, for better or worse.
    fn run(&mut self, turn: &Turn) -> Option<()> {
        let worker = turn.unit(self.worker).filter(|_| turn.now < self.since + PATIENCE)?;
        let (def, order) = (&turn.rules[self.kind], Order::Build { kind: self.kind, at: self.at });
        if self.ordered {
            return (worker.task.order == order).then(|| worker.take());
        }
        match check_site(turn.world, turn.owner, self.kind, self.at) {
            Ok(()) if turn.player.afford(*def.price).is_ok() => {
                turn.order([worker], order);
                self.ordered = true;
            }
            Ok(()) | Err(Refusal::Unexplored) => {
                turn.order([worker], Order::Move(def.area_from(self.at).centre()));
            }
            Err(_) => return None,
        }
        Some(())
    }
}

/// The nearest worker who is able to do a job, can be spared for it and can get there.
pub(super) fn spare_worker<'t, 'w>(
    turn: &'t Turn<'w>,
    job: Area,
    able: impl Fn(&Own) -> bool,
) -> Option<&'t Own<'w>> {
    let spare = turn.own.iter().filter(|worker| {
        worker.role.works()
            && worker.is_free()
            && matches!(worker.task.order, Order::Stop | Order::Gather(_))
            && able(worker)
            && turn.comes_to(worker, job)
    });
    // Where felling is slow, a tree half cut is too much to lose.
    let loss = |it: &Own| match it.task.order {
        Order::Gather(Source::Tree(_)) if it.is_at_work() => (turn.lore.toil - 100) * CELL / 4,
        _ => 0,
    };
    spare.min_by_key(|worker| worker.at.distance(job.centre()) + loss(worker))
}
