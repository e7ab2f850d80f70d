//! What scripts set for each player about heroes and bounties.

use bevy_ecs::prelude::*;
use muster_mechanics::Owner;
use serde::{Deserialize, Serialize};

/// What scripts set for one player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// So many of its heroes cost nothing.
    pub hero_tokens: i32,
    /// With none, only the creeps' units do.
    pub gives_bounty: Option<bool>,
    pub xp_percent: i32,
    /// The most heroes that it may have.
    pub hero_limit: Option<i32>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Tallies(std::collections::BTreeMap<Owner, Tally>);

const USUAL: Tally =
    Tally { hero_tokens: 0, gives_bounty: None, xp_percent: 100, hero_limit: None };

impl std::ops::Index<Owner> for Tallies {
    type Output = Tally;
    fn index(&self, owner: Owner) -> &Tally {
        self.0.get(&owner).unwrap_or(&USUAL)
    }
}

impl std::ops::IndexMut<Owner> for Tallies {
    fn index_mut(&mut self, owner: Owner) -> &mut Tally {
        self.0.entry(owner).or_insert(USUAL)
    }
}
