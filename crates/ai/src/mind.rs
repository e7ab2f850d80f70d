//! One computer player.

use bevy_ecs::prelude::*;
use muster_math::Pos;
use muster_mechanics::{Action, Owner, Rules};
use muster_sim::Tick;
use serde::{Deserialize, Serialize};

use crate::{
    Level,
    chart::Chart,
    economy::Economy,
    intel::Intel,
    lore::Lore,
    role::Role,
    roster::Roster,
    turn::{Own, Turn},
    war::{Ventures, War},
};

/// Seconds between two looks at the lie of the land, on a map of `SURVEYED_CELLS` or fewer.
const SURVEY_TIME: u32 = 12;
const SURVEYED_CELLS: usize = 256 * 256;

#[derive(Serialize, Deserialize)]
pub(crate) struct Mind {
    pub level: Level,
    turns: u32,
    next_survey: u32,
    chart: Chart,
    intel: Intel,
    economy: Economy,
    war: War,
    #[serde(default)]
    roster: Roster,
    /// How many finished depots there were at the last survey.
    #[serde(default)]
    depots: Option<usize>,
}

impl Mind {
    /// `whim` gives it tastes of its own, so that no two matches go alike.
    pub fn new(level: Level, whim: u32) -> Mind {
        Mind {
            level,
            turns: 0,
            next_survey: 0,
            chart: Chart::default(),
            intel: Intel::default(),
            economy: Economy::new(whim),
            war: War::new(whim),
            roster: Roster::default(),
            depots: None,
        }
    }

    /// Players take their turns on different ticks, and none before it has had its first look.
    pub fn is_due(&self, world: &World, owner: Owner) -> bool {
        let period = self.level.habits().reaction * world.resource::<Rules>().ticks_per_second / 10;
        let since = world.resource::<Tick>().0.checked_sub(1 + u32::from(owner.0));
        since.is_some_and(|ticks| ticks.is_multiple_of(period.max(1)))
    }

    pub fn think(
        &mut self,
        world: &World,
        lore: &Lore,
        owner: Owner,
        ventures: &mut Ventures,
    ) -> Vec<Action> {
        let Mind { level, turns, next_survey, chart, intel, economy, war, roster, depots } = self;
        let (habits, router) = (level.habits(), chart.take_router(world));
        let mut turn = Turn::new(world, lore, habits, owner, std::mem::take(roster), router);
        let had_targets = !intel.targets.is_empty();
        intel.watch(&turn);
        if lore.counsel.is_some() {
            ventures.camps.watch(&turn);
            turn.camps = ventures.camps.all().iter().map(|camp| camp.at).collect();
        }
        let of_use = |it: &&Own| !it.def.depot.is_empty() || it.role == Role::Pithead;
        let standing = turn.own.iter().filter(|it| it.finished).filter(of_use).count();
        let mut crossings = [economy.sources.crossing, war.crossing].into_iter().flatten();
        let changed = depots.replace(standing) != Some(standing)
            || had_targets && intel.targets.is_empty()
            || crossings.any(|it| it.is_outdated(&turn));
        if changed || turn.now >= *next_survey {
            let cells = (turn.bounds.width() * turn.bounds.height()) as usize;
            *next_survey = turn.now + SURVEY_TIME * cells.div_ceil(SURVEYED_CELLS).isqrt() as u32;
            chart.update(&turn);
            turn.roster = Roster::of(&turn);
            intel.survey(&turn, chart);
            economy.survey(&turn, chart, intel);
            if let Some(limit) = economy.sources.wells.limit(&turn) {
                turn.roster = turn.roster.within(&turn, limit);
            }
            war.survey(&turn, chart, intel);
        }
        economy.run_errands(&turn);
        war.wage(&turn, intel, economy, ventures);
        // Fights need every turn; building and gathering do with fewer.
        if turns.is_multiple_of(2) || !turn.habits.shrewd {
            economy.manage(&turn, intel, war);
        }
        *turns = turns.wrapping_add(1);
        (chart.router, *roster) = (Some(turn.router.into_inner()), turn.roster);
        turn.actions.into_inner()
    }

    pub fn plans(&self, rules: &Rules) -> Vec<(Pos, String)> {
        self.economy.plans(rules).chain(self.war.plans()).collect()
    }
}
