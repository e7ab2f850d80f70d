//! What a trigger can wait for.

use muster_formats::chk::Condition;

use super::{
    codes::{comparison::*, condition::*, group},
    lacks::reads_memory,
    roll::Query,
    state::Slot,
    turn::{FRAMES_A_GAME_SECOND, Turn},
};

/// Something of which each player has an amount.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Measure {
    Units(Query),
    Kills(u16),
    Deaths(u16),
    Resources(u16),
    Score(u16),
    Opponents,
}

impl Turn<'_> {
    pub fn holds(&self, condition: &Condition) -> bool {
        let &Condition { kind, location, player, amount, unit, comparison, subject, .. } =
            condition;
        let compare = |value: u32| match comparison {
            AT_LEAST => value >= amount,
            AT_MOST => value <= amount,
            EXACTLY => value == amount,
            _ => false,
        };
        // "At most" counts the unfinished too (`trigger_command_count` in OpenBW).
        let unfinished = matches!(kind, COMMAND | BRING) && comparison == AT_MOST;
        let units = |location| Measure::Units(Query { class: unit, location, unfinished });
        let measure = match kind {
            ALWAYS => return true,
            SWITCH => return self.state.is_set(subject) == (comparison == IS_SET),
            COUNTDOWN => return compare(self.state.countdown),
            ELAPSED => return compare(self.state.frames / FRAMES_A_GAME_SECOND),
            DEATHS if reads_memory(player, unit) => return false,
            COMMAND | COMMAND_MOST | COMMAND_LEAST => units(None),
            BRING | COMMAND_MOST_AT | COMMAND_LEAST_AT => units(Some(location)),
            ACCUMULATE | MOST_RESOURCES | LEAST_RESOURCES => Measure::Resources(subject.into()),
            KILLS | MOST_KILLS | LEAST_KILLS => Measure::Kills(unit),
            SCORE | HIGHEST_SCORE | LOWEST_SCORE => Measure::Score(subject.into()),
            DEATHS => Measure::Deaths(unit),
            OPPONENTS => Measure::Opponents,
            NEVER | IS_BRIEFING | NONE => return false,
            _ => return false,
        };
        let amounts = |group| self.group(group).map(|slot| self.measure(measure, slot));
        let own = || self.measure(measure, self.me());
        match kind {
            // Those who tie for the first place, or the last, all have it.
            COMMAND_MOST | COMMAND_MOST_AT | MOST_KILLS | HIGHEST_SCORE | MOST_RESOURCES => {
                amounts(group::ALL).max() <= Some(own())
            }
            COMMAND_LEAST | COMMAND_LEAST_AT | LEAST_KILLS | LOWEST_SCORE | LEAST_RESOURCES => {
                amounts(group::ALL).min() >= Some(own())
            }
            COMMAND | BRING => {
                compare(self.holders(player).map(|slot| self.measure(measure, slot)).sum())
            }
            _ => compare(amounts(player).fold(0, u32::wrapping_add)),
        }
    }

    pub fn measure(&self, measure: Measure, slot: Slot) -> u32 {
        let ledger = &self.state.ledgers[usize::from(slot)];
        match measure {
            Measure::Units(query) => self.find(slot, query).count() as u32,
            Measure::Kills(class) => self.total(&ledger.kills, class),
            Measure::Deaths(class) => self.total(&ledger.deaths, class),
            Measure::Resources(which) => self.resources(slot, which),
            Measure::Score(which) => ledger.score(which),
            Measure::Opponents => self.group_of(slot, group::RIVALS).count() as u32,
        }
    }
}
