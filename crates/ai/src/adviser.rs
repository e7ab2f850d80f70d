use bevy_ecs::prelude::*;
use muster_mechanics::{Action, Owner};

use crate::{Level, lore::Lore, mind::Mind, war::Ventures};

/// A computer player outside the match. Its thoughts are not saved or hashed, and its actions
/// reach the match as a person's do.
pub struct Adviser {
    owner: Owner,
    mind: Mind,
    ventures: Ventures,
    lore: Lore,
    is_owed_a_turn: bool,
}

impl Adviser {
    pub fn new(world: &World, owner: Owner, level: Level, whim: u32) -> Adviser {
        let (mind, lore) = (Mind::new(level, whim), Lore::of(world));
        Adviser { owner, mind, ventures: Ventures::default(), lore, is_owed_a_turn: false }
    }

    /// Call it after every tick. It holds back while its last actions are `under_way`, as it
    /// would otherwise spend the same stock twice.
    pub fn advise(&mut self, world: &World, under_way: bool) -> Vec<Action> {
        self.is_owed_a_turn |= self.mind.is_due(world, self.owner);
        if under_way || !std::mem::take(&mut self.is_owed_a_turn) {
            return Vec::new();
        }
        self.mind.think(world, &self.lore, self.owner, &mut self.ventures)
    }
}
