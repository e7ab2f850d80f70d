//! A match keeps the behaviour with which it began, so that its replay stays true.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Rules,
    rules::{Kind, Rulebook},
};
use serde::{Deserialize, Serialize};

use crate::traps;

/// Saved with the rules. A save that names none is of the first.
#[derive(
    Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
pub(crate) struct Revision(u8);

impl Revision {
    /// Each added what its `since` function guards, and what [`Revision::restore`] takes back.
    pub const V0_2: Revision = Revision(1);
    pub const V0_3: Revision = Revision(2);
    pub const LATEST: Revision = Revision::V0_3;

    /// Makes today's rules those of this revision.
    pub fn restore(self, rules: Rules) -> Result<Rules, String> {
        match self.cmp(&Revision::LATEST) {
            Ordering::Equal => return Ok(rules),
            Ordering::Greater => return Err("it was played with a later release".into()),
            Ordering::Less => {}
        }
        let mut book = Rulebook::clone(&rules);
        if self < Revision::V0_3 {
            book.policy.miners_settle = false;
        }
        if self < Revision::V0_2 {
            (book.policy.cover_steps, book.policy.flyers_rescue) = (None, false);
            let traps =
                (0..).map(Kind).zip(&mut book.units).filter(|it| traps::KINDS.contains(&it.0));
            traps.for_each(|(_, def)| def.cloaked = true);
        }
        Rules::try_from(book).map_err(|error| error.to_string())
    }
}

pub(crate) fn since_0_2(world: &World) -> bool {
    *world.resource::<Revision>() >= Revision::V0_2
}

pub(crate) fn since_0_3(world: &World) -> bool {
    *world.resource::<Revision>() >= Revision::V0_3
}
