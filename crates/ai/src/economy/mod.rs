//! Gathering, building and training.

mod altar;
mod budget;
mod errand;
mod expedition;
mod fellers;
mod labour;
mod plan;
mod recruiting;
mod siting;
mod sources;
mod spacing;
mod study;
mod tree;
mod upkeep;
mod wells;

use budget::Budget;
use errand::Works;
use muster_math::{Area, Pos};
use muster_mechanics::Rules;
use serde::{Deserialize, Serialize};
pub(crate) use sources::Sources;

use crate::{chart::Chart, crossing::Crossing, intel::Intel, turn::Turn, war::War};

#[derive(Serialize, Deserialize)]
pub(crate) struct Economy {
    whim: u32,
    pub sources: Sources,
    works: Works,
}

impl Economy {
    pub fn new(whim: u32) -> Economy {
        Economy { whim, sources: Sources::default(), works: Works::default() }
    }

    pub fn survey(&mut self, turn: &Turn, chart: &Chart, intel: &Intel) {
        self.sources.survey(turn, chart, intel);
    }

    pub fn run_errands(&mut self, turn: &Turn) {
        self.works.run_errands(turn);
        fellers::draft(turn, &self.sources);
    }

    pub fn manage(&mut self, turn: &Turn, intel: &Intel, war: &War) {
        let Economy { whim, sources, works } = self;
        upkeep::finish_and_repair(turn);
        let budget = Budget::new(turn, sources, works, war.rally);
        let mut planner = plan::Planner { turn, intel, war, budget, whim: *whim };
        planner.spend();
        let awaited = planner.budget.awaited;
        wells::man(turn);
        let crossings = [sources.crossing, war.crossing.filter(|_| war.wants_a_road(turn))];
        let [to_a_mine, to_the_enemy] =
            crossings.map(|crossing| crossing.and_then(Crossing::obstacle));
        let obstacles = to_a_mine.into_iter().chain(works.trees_in_the_way(turn));
        labour::clear(turn, sources, obstacles.chain(to_the_enemy));
        labour::assign(turn, sources, awaited);
    }

    /// The mine that it would open now.
    pub fn next_mine(&self, turn: &Turn) -> Option<Area> {
        self.sources.prospect.filter(|_| self.sources.lacks_a_mine(turn, self.whim))
    }

    pub fn plans(&self, rules: &Rules) -> impl Iterator<Item = (Pos, String)> {
        let next_mine = self.sources.prospect.map(|mine| (mine.centre(), "next mine".to_owned()));
        self.works.plans(rules).chain(next_mine).chain(self.sources.crossing.map(|it| it.plan()))
    }
}
