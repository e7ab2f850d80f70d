//! Soldiers who fell trees, for a side whose workers cannot.

use muster_math::CELL;
use muster_mechanics::{Item, Order, Source, rules::UnitDef};

use super::{
    labour::{tree_for, workers_fell},
    plan::Planner,
    sources::Sources,
};
use crate::{role::Role, turn::Turn};

/// One further from home than this is left to the war.
const AT_HOME: i32 = 30 * CELL;

fn fells(turn: &Turn, def: &UnitDef) -> bool {
    def.militant && turn.lore.wood.is_some_and(|wood| def.gathering(wood).is_some())
}

/// More while wood is short, and none while it piles up.
fn wanted(turn: &Turn, sources: &Sources) -> usize {
    let needed = turn.lore.wood.filter(|_| !sources.groves.is_empty() && !workers_fell(turn));
    needed.map_or(0, |wood| match turn.player.stock[wood] / turn.lore.soldier {
        _ if sources.is_spent() => 0,
        0 => 4,
        1..=2 => 3,
        3..=5 => 2,
        _ => 0,
    })
}

/// It comes before the war, which would otherwise take every soldier.
pub(super) fn draft(turn: &Turn, sources: &Sources) {
    let (wanted, at_work) = (wanted(turn, sources), turn.all(Role::Feller).count());
    // One to spare, or they would come and go with every load.
    let spare = turn.all(Role::Feller).skip(wanted + 1).filter(|it| !it.is_laden());
    turn.order(spare, Order::Stop);
    let recruits = turn.soldiers().filter(|it| {
        fells(turn, it.def) && it.quarry().is_none() && it.at.within(AT_HOME, turn.home)
    });
    for soldier in recruits.take(wanted.saturating_sub(at_work)) {
        if let Some(tree) = tree_for(turn, sources, soldier) {
            turn.order([soldier], Order::Gather(Source::Tree(tree)));
        }
    }
}

impl Planner<'_, '_> {
    pub(super) fn train_fellers(&mut self) {
        let turn = self.turn;
        if let Some(kind) = turn.roster().find(|&kind| fells(turn, &turn.rules[kind]))
            && self.budget.count(kind) < wanted(turn, self.budget.sources)
            && self.budget.unlock(Item::Unit(kind))
        {
            self.budget.produce(Item::Unit(kind));
        }
    }
}
