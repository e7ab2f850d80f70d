//! Food that a script has given or taken, beside what the units make and eat.

use bevy_ecs::prelude::*;
use muster_mechanics::{Census, Owner, Rules};
use serde::{Deserialize, Serialize};

use super::{run::Run, sides::Sides};
use crate::slots::Slots;

/// The highest ceiling that the game allows.
const MOST: i32 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Food {
    made: i32,
    eaten: i32,
    pub ceiling: Option<i32>,
}

impl Food {
    /// How much a player's finished buildings make.
    fn of_buildings(census: &Census, rules: &Rules, owner: Owner) -> i32 {
        let kinds = rules.all_kinds().filter(|(_, def)| def.feeds > 0);
        kinds.map(|(kind, def)| i32::from(def.feeds) * census[owner].finished(kind) as i32).sum()
    }

    fn amend(self, census: &mut Census, rules: &Rules, owner: Owner, eaten: i32) {
        let made = Food::of_buildings(census, rules, owner) + self.made;
        census[owner].supply = made.clamp(0, self.ceiling.unwrap_or(rules.supply_limit.into()));
        census[owner].supply_used += eaten;
    }
}

pub(super) fn amend_census(
    (sides, slots, rules): (Res<Sides>, Res<Slots>, Res<Rules>),
    mut census: ResMut<Census>,
) {
    for (owner, &slot) in (0..).map(Owner).zip(&slots.slots) {
        let food = sides.all.get(usize::from(slot)).map(|side| side.food);
        if let Some(food) = food.filter(|&food| food != Food::default()) {
            food.amend(&mut census, &rules, owner, food.eaten);
        }
    }
}

impl Run<'_> {
    /// Sets those that are given, of the food that there is, that is eaten, and that there can be.
    pub fn set_food(&mut self, slot: u8, amounts: [Option<i32>; 3]) -> Option<()> {
        let [cap, used, ceiling] = amounts.map(|amount| amount.map(|it| it.clamp(0, MOST)));
        let (owner, rules, census) = (self.owner(slot), self.rules().clone(), self.get::<Census>());
        let made = cap.map(|cap| cap - Food::of_buildings(census, &rules, owner));
        let more = used.map_or(0, |used| used - census[owner].supply_used);
        let old = &mut self.side(slot)?.food;
        let (made, ceiling) = (made.unwrap_or(old.made), ceiling.or(old.ceiling));
        *old = Food { made, eaten: old.eaten + more, ceiling };
        let food = *old;
        food.amend(self.get_mut(), &rules, owner, more);
        Some(())
    }
}
