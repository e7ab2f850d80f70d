//! A map numbers its players by slot, and a match by [`Owner`].

use bevy_ecs::prelude::*;
use muster_mechanics::Owner;
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slots {
    /// The slot of each owner. Those who were seated come first, and then the map's own.
    pub(crate) slots: Vec<u8>,
    /// How many of them take part. The others are only there to own things.
    pub(crate) playing: usize,
    /// How many slots come before the four neutral ones: 12, or 24 since version 1.29.
    pub players: u8,
}

impl Slots {
    /// The neutral slots, counted from the first of them.
    pub const HOSTILE: u8 = 0;
    pub const PASSIVE: u8 = 3;

    pub fn count(&self) -> u8 {
        self.players.saturating_add(Slots::PASSIVE + 1)
    }

    /// Nobody, for the passive slot and for one that a melee map does not have.
    pub fn owner(&self, slot: u8) -> Owner {
        let place = self.slots.iter().position(|&it| it == slot);
        place.map_or(Owner::NEUTRAL, |place| Owner(place as u8))
    }

    pub fn slot(&self, owner: Owner) -> u8 {
        self.slots.get(owner.index()).copied().unwrap_or(self.count() - 1)
    }

    /// The creeps' owner.
    pub fn hostile(&self) -> Owner {
        self.owner(self.players.saturating_add(Slots::HOSTILE))
    }

    pub fn is_playing(&self, owner: Owner) -> bool {
        owner.index() < self.playing
    }
}
