//! A match keeps the behaviour with which it began, so that its replay stays true.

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
    /// It added the systems that [`is_revised`] guards, and what [`Revision::restore`] takes back.
    pub const LATEST: Revision = Revision(1);

    /// Makes today's rules those of this revision.
    pub fn restore(self, rules: Rules) -> Result<Rules, String> {
        match self {
            Revision::LATEST => Ok(rules),
            Revision(0) => {
                let mut book = Rulebook::clone(&rules);
                (book.policy.cover_steps, book.policy.flyers_rescue) = (None, false);
                let traps =
                    (0..).map(Kind).zip(&mut book.units).filter(|it| traps::KINDS.contains(&it.0));
                traps.for_each(|(_, def)| def.cloaked = true);
                Rules::try_from(book).map_err(|error| error.to_string())
            }
            _ => Err("it was played with a later release".into()),
        }
    }
}

pub(crate) fn is_revised(world: &World) -> bool {
    *world.resource::<Revision>() >= Revision::LATEST
}
