//! New kinds of soldier, upgrades and spells.

use std::cmp::Reverse;

use muster_mechanics::{
    Item,
    rules::{Kind, Realm, UpgradeId},
};

use super::plan::Planner;
use crate::{purpose::Purpose, role::Role};

impl Planner<'_, '_> {
    /// Spends a share of all income on new kinds of soldier and on upgrades.
    pub(super) fn study(&mut self) {
        let turn = self.turn;
        let allowance = turn.player.score.gathered.total() / 100
            * turn.lore.stretched(turn.habits.study_percent);
        let plenty = |sort| self.budget.spare[sort] > 5 * turn.lore.soldier;
        let rich =
            turn.habits.shrewd && plenty(turn.lore.staple) && turn.lore.wood.is_none_or(plenty);
        if self.invested() > allowance && !rich {
            return;
        }
        // Each is rated by the worth of the soldiers that it would give or improve, over its price.
        let army = turn.might(turn.soldiers()).max(6 * turn.lore.soldier);
        let shares = self.shares();
        let total: i32 = shares.iter().map(|&(_, share)| share).sum();
        let soldiers =
            shares.into_iter().filter(|&(it, _)| !self.budget.is_unlocked(Item::Unit(it)));
        let soldiers =
            soldiers.map(|(kind, share)| (Item::Unit(kind), share * 100 / total * army / 50));
        let upgrades = turn.roster.upgrades.iter();
        let upgrades = upgrades.map(|&it| (Item::Upgrade(it), self.beneficiaries(it) / 3));
        let mut options: Vec<_> = soldiers.chain(upgrades).filter(|&(_, gain)| gain > 0).collect();
        options.sort_by_cached_key(|&(item, gain)| {
            let price = self.budget.price_to_unlock(item) + item.price(turn.rules).total();
            Reverse(100 * i64::from(gain) / i64::from(price.max(1)))
        });
        options.retain(|&(item, _)| self.budget.can_raise(item.price(turn.rules)));
        for (item, _) in options.into_iter().take(if rich { 4 } else { 1 }) {
            if self.budget.unlock(item) {
                self.budget.produce(item);
            }
        }
    }

    /// The worth of those whom an upgrade would improve, or none if it is not to be had next.
    fn beneficiaries(&self, upgrade: UpgradeId) -> i32 {
        let (turn, def) = (self.turn, &self.turn.rules[upgrade]);
        let (done, item) = (&turn.player.upgrades, Item::Upgrade(upgrade));
        if done.contains(&upgrade)
            || self.budget.is_queued(item)
            || def.after.iter().any(|first| !done.contains(first))
            || self.budget.is_unlocked(item) && self.budget.idle_maker(item).is_none()
        {
            return 0;
        }
        let teaches = |kind: Kind| {
            let mut spells = turn.rules[kind].abilities.iter().map(|it| &turn.rules[**it]);
            let usable = |spell| turn.habits.shrewd && Purpose::of(turn.rules, spell).is_some();
            spells.any(|spell| spell.research.as_deref() == Some(&upgrade) && usable(spell))
        };
        let improved = |&kind: &Kind| {
            def.tags.iter().any(|tag| turn.rules[kind].has_tag(tag))
                || def.converts.iter().any(|(from, _)| **from == kind)
                || teaches(kind)
        };
        let fighters = turn.roster().filter(|&kind| turn.lore.role(kind) != Role::Carrier);
        fighters.filter(improved).map(|kind| self.worth_owned(kind)).sum()
    }

    /// The worth of its upgrades, and of the first of each building that only unlocks something.
    fn invested(&self) -> i32 {
        let (turn, rules) = (self.turn, self.turn.rules);
        let base = turn.base();
        let buildings = turn.roster().filter(|&kind| {
            matches!(turn.lore.role(kind), Role::School | Role::Annex | Role::Base)
                && Some(kind) != base
                && rules[kind].realm == Realm::Land
                && (turn.tally.has(rules, kind) || self.budget.coming(kind) > 0)
        });
        let upgrades = rules.all_upgrades().filter(|&(id, _)| {
            turn.player.upgrades.contains(&id) || self.budget.is_queued(Item::Upgrade(id))
        });
        let buildings: i32 = buildings.map(|kind| turn.lore.worth(kind)).sum();
        buildings + upgrades.map(|(_, def)| def.price.total()).sum::<i32>()
    }
}
