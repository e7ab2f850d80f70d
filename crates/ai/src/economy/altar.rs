//! Training heroes, and reviving them.

use muster_math::Rng;
use muster_mechanics::{Item, Unit, Units, army, rules::Kind};

use super::plan::Planner;
use crate::role::Role;

impl Planner<'_, '_> {
    /// Works toward having so many heroes, the fallen first.
    pub(super) fn keep_heroes(&mut self, count: usize) {
        let turn = self.turn;
        let mut kinds: Vec<_> = turn.kinds(Role::Hero).collect();
        let Some(&any) = kinds.first() else { return };
        let all = army(turn.world, turn.owner).into_iter();
        let mut had: Vec<Kind> =
            all.filter_map(|id| Some(turn.world.unit::<Unit>(id)?.kind)).collect();
        had.retain(|&kind| turn.lore.role(kind) == Role::Hero);
        let (living, coming) = (turn.all(Role::Hero).count(), self.budget.count_all(Role::Hero));
        if living.max(coming) >= count || !self.budget.unlock(Item::Unit(any)) {
            return;
        }
        if had.len() > living {
            return self.revive();
        }
        let mut tastes = Rng::new(self.whim.into());
        kinds.retain(|kind| !had.contains(kind) && self.budget.coming(*kind) == 0);
        kinds.sort_by_cached_key(|_| tastes.below(100));
        let ready = |&kind: &Kind| self.budget.idle_maker(Item::Unit(kind)).is_some();
        if let Some(kind) = kinds.into_iter().find(ready)
            && !self.budget.produce(Item::Unit(kind))
        {
            // Soldiers would otherwise take each mouthful as it comes.
            self.budget.free_supply -= i32::from(turn.rules[kind].supply);
        }
    }

    /// A greater base is what allows more heroes, so it does not wait for the share of study.
    pub(super) fn make_room_for_heroes(&mut self) {
        let turn = self.turn;
        let Some(base) = turn.base().filter(|_| turn.kinds(Role::Hero).next().is_some()) else {
            return;
        };
        let tiers = turn.rules.line_of(base).zip(0..).take(turn.habits.most_heroes);
        let mut due =
            tiers.filter(|&(_, tier)| turn.now >= tier * tier * turn.habits.expansion_time);
        if let Some((kind, _)) = due.find(|&(kind, _)| !turn.tally.has(turn.rules, kind)) {
            self.budget.acquire(kind);
        }
    }

    fn revive(&mut self) {
        let turn = self.turn;
        let Some(counsel) = turn.lore.counsel else { return };
        let altars =
            turn.own.iter().filter(|it| it.def.is_building() && it.finished && it.is_free());
        let mut offers =
            altars.filter_map(|it| Some((it, (counsel.revive)(turn.world, it.who())?)));
        let Some((altar, (action, price, supply))) = offers.next() else { return };
        altar.take();
        if self.budget.affords(price) && i32::from(supply) <= self.budget.free_supply {
            turn.act(action);
        }
        self.budget.set_aside(price);
        self.budget.free_supply -= i32::from(supply);
    }
}
